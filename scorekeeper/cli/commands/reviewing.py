"""These commands look back over past parties."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.messages import ngettext, tr
from scorekeeper.core.points import is_number
from scorekeeper.review.figures import Filter, RankBy
from scorekeeper.table_mode.commands import ArgumentKind, CommandTraits
from scorekeeper.views import screen
from scorekeeper.views.csv import leaderboard_rows
from scorekeeper.views.json.partie import chart_json, settlement_json, status_json
from scorekeeper.views.json.review import (
    career_json,
    chances_json,
    ranked_json,
    recap_json,
    record_json,
    stats_json,
    versus_json,
)
from scorekeeper.views.terminal.chart import career_lines, race_lines
from scorekeeper.views.terminal.history import history_lines, nothing
from scorekeeper.views.terminal.review import (
    chances_lines,
    leaderboard_lines,
    recap_lines,
    records_lines,
    stats_lines,
    versus_lines,
)
from scorekeeper.views.terminal.standings import settlement_lines
from scorekeeper.views.wording import phrases

group = CommandGroup("Review")

_MOST_ROWS = 2**62
_OF_PLAYERS = CommandTraits((ArgumentKind.KNOWN_PLAYER,))
_FILTERS = "filters player json"
_Words = Annotated[
    list[str] | None, typer.Argument(metavar="WORD", help="A word of their note, or else a period.")
]


@group.add(
    "history",
    'history --on "3 May"',
    "history christmas",
    "history --player Ann --player Ben",
    shares=_FILTERS,
)
def history(
    call: Call,
    words: _Words = None,
    limit: Annotated[int, o.count_option(help="How many; 0 for all. Default: 20.")] = 20,
) -> None:
    """List parties, the newest first."""
    limit = min(limit or _MOST_ROWS, _MOST_ROWS)
    only = call.only._replace(others=tuple(call.given["player"] or ()), words=tuple(words or ()))
    found = call.book.history(only, limit + 1)
    shown = dict(list(found.items())[:limit])
    none = nothing(tr("No parties to show."), filtered=only != Filter())
    call.answer(
        lambda: [status_json(partie, now) for partie, now in shown.items()],
        partial(history_lines, shown) if shown else none,
    )
    if len(found) > limit and not call.as_json:
        screen.say(tr("There are older ones: --limit 0 lists all."))


@group.add("stats Ann", "stats Ann --game romestecq", traits=_OF_PLAYERS, shares="filters json")
def stats(call: Call, player: Annotated[str, o.player("PLAYER")]) -> None:
    """Show one player's figures, game by game."""
    found = call.book.stats(player, call.only)
    view = partial(stats_lines, found) if found.games else nothing(tr("No parties to show."))
    call.answer(lambda: stats_json(found), view)


@group.add("versus Ann Ben", traits=_OF_PLAYERS, shares="filters json")
def versus(
    call: Call, first: Annotated[str, o.player("A")], second: Annotated[str, o.player("B")]
) -> None:
    """Compare two players, as opponents and as partners."""
    found = call.book.versus(first, second, call.only)
    call.answer(lambda: versus_json(found), partial(versus_lines, found))


@group.add(
    "leaderboard",
    "leaderboard --by wins --on today",
    "leaderboard --game romestecq --teams",
    shares=f"{_FILTERS} spreadsheet",
)
def leaderboard(
    call: Call,
    by: Annotated[
        str,
        typer.Option(
            metavar="WHAT",
            autocompletion=lambda: list(RankBy),
            help="rating (the default), wins or points.",
        ),
    ] = "rating",
    teams: Annotated[bool, typer.Option("--teams", help="Rank partnerships.")] = False,
) -> None:
    """Rank the players, game by game."""
    rows = call.book.leaderboard(only := call.only_one, teams=teams, by=by)
    if call.answer_as_csv(leaderboard_rows(rows)):
        return
    none = (
        tr("No finished parties of teams to show.") if teams else tr("No finished parties to show.")
    )
    view = partial(leaderboard_lines, rows, RankBy.parse(by), phrases.period(only))
    call.answer(
        lambda: list(map(ranked_json, rows)),
        view if rows else nothing(none, filtered=only != Filter()),
    )
    if not call.as_json and (count := call.book.count_open(only)):
        screen.say(
            ngettext(
                "{count} open partie is left out.", "{count} open parties are left out.", count
            )
        )


@group.add("records", "records --player Ann", shares=_FILTERS)
def records(call: Call) -> None:
    """List the biggest hand, the longest streak and more."""
    rows, none = call.book.records(call.only_one), nothing(tr("No parties with records to show."))
    view = partial(records_lines, rows, call.only_one.player) if rows else none
    call.answer(lambda: list(map(record_json, rows)), view)


@group.add(
    "settle",
    "settle 3-5 --stake 0.01",
    "settle --game skat --on 2026",
    shares="filters player partie json",
)
def settle(
    call: Call,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="Default: the current partie.")
    ] = None,
    stake: Annotated[
        str | None, typer.Option(metavar="VALUE", help="For one point. Default: the house rule.")
    ] = None,
    night: Annotated[
        int | None, typer.Option(metavar="ID", parser=o.parse_count, help="Only this night.")
    ] = None,
) -> None:
    """Say who pays whom."""
    ranges = o.parse_ranges([*(ids or ()), *([] if call.id() is None else [str(call.id())])])
    others = tuple(call.given["player"] or ())
    only = call.only._replace(ids=tuple(ranges), night=night, others=others)
    if only == Filter():
        only = Filter(ids=[call.book.partie(call.which()).id])
    settled = call.book.settle(only, stake)
    none = nothing(tr("No parties to show."), filtered=not only.ids)
    view = partial(settlement_lines, settled) if settled.balances else none
    call.answer(lambda: settlement_json(settled), view)


@group.add("chances", "chances 3", shares="partie json")
def chances(call: Call, partie_id: o.PartieId = None) -> None:
    """Draw each side's chance of winning, hand by hand."""
    found = call.book.chances(call.which(partie_id))
    call.answer(lambda: chances_json(found), partial(chances_lines, found))


@group.add("recap", "recap 2026", "recap last week", shares=_FILTERS)
def recap(call: Call, words: _Words = None) -> None:
    """Tell an evening, a month or a year in a few lines.

    By default it tells the latest day played.
    """
    found = call.book.recap(only := call.only_one._replace(words=tuple(words or ())))
    none = nothing(tr("No parties to show."), filtered=only != Filter())
    view = partial(recap_lines, found) if found.parties else none
    call.answer(lambda: recap_json(found), view)


@group.add("chart", "chart --player Ann", shares="filters player partie json")
def chart(
    call: Call,
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="ID",
            autocompletion=completion.players,
            help="A partie, or a player. Default: the current partie.",
        ),
    ] = None,
) -> None:
    """Draw a partie's race, or a player's rating over time."""
    player = call.only_one.player
    if what is not None and not is_number(what) and player is None:
        what, player = None, what
    partie = call.id(None if what is None else o.parse_id(what))
    if player is None:
        if call.only != Filter():
            call.fail(tr("--game, --on, --since and --until go with --player."))
        shown = call.book.partie(call.which(partie))
        call.answer(lambda: chart_json(shown), partial(race_lines, shown.id, shown.sheet))
        return
    if partie is not None:
        call.fail(tr("Chart a partie or a player, not both."))
    found, none = call.book.career(player, call.only), nothing(tr("No finished parties to show."))
    call.answer(lambda: career_json(found), partial(career_lines, found) if found.games else none)
