"""Looking back over past parties."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.points import is_number
from scorekeeper.review.figures import By, Filter
from scorekeeper.table.commands import Traits, Word
from scorekeeper.views import partie_json, phrases, review, review_json, screen
from scorekeeper.views.chart import career_lines, race_lines
from scorekeeper.views.history import history_lines
from scorekeeper.views.layout import prose

group = CommandGroup("Review")

_START = "Start one with `play` or `new`, or bring some in with `import`."
_MOST_ROWS = 2**62
_OF_PLAYERS = Traits((Word.KNOWN_PLAYER,))


def player_argument(metavar: str) -> typer.models.ArgumentInfo:
    argument: typer.models.ArgumentInfo = typer.Argument(
        metavar=metavar, autocompletion=completion.players, help="A player's name."
    )
    return argument


def or_none(found: object, view: screen.View, what: str, only: Filter | None = None) -> screen.View:
    """The view, or else a word on why there is nothing to see."""
    advice = _START if only in (None, Filter()) else "`history` alone lists the latest."
    return view if found else lambda width: prose(f"No {what} to show. {advice}", width)


@group.add(
    "history", 'history --on "3 May"', "history christmas", "history --player Ann --player Ben"
)
def history(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="Only parties with it in their note.")
    ] = None,
    game: o.OfGame = None,
    players: o.OfPlayers = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    limit: Annotated[
        int, typer.Option(metavar="N", parser=o.read_count, help="How many; 0 for all.")
    ] = 20,
    as_json: o.Json = False,
) -> None:
    """List parties, the newest first."""

    limit = min(limit or _MOST_ROWS, _MOST_ROWS)
    only = Filter(game, None, since, until, (), on, tuple(players or ()), tuple(words or ()))
    found = context_of(ctx).book.history(only, limit + 1)
    shown = dict(list(found.items())[:limit])
    screen.answer(
        as_json,
        lambda: [partie_json.status(partie, now) for partie, now in shown.items()],
        or_none(shown, lambda width: history_lines(shown, width), "parties", only),
    )
    if len(found) > limit and not as_json:
        screen.say("There are older ones: --limit 0 lists all.")


@group.add("stats Ann", "stats Ann --game romestecq", traits=_OF_PLAYERS)
def stats(
    ctx: typer.Context,
    player: Annotated[str, player_argument("PLAYER")],
    game: o.OfGame = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    as_json: o.Json = False,
) -> None:
    """Show one player's figures, game by game."""

    found = context_of(ctx).book.stats(player, Filter(game, None, since, until, on=on))
    view = or_none(found.games, lambda width: review.stats_lines(found, width), "parties")
    screen.answer(as_json, lambda: review_json.stats(found), view)


@group.add("versus Ann Ben", traits=_OF_PLAYERS)
def versus(
    ctx: typer.Context,
    first: Annotated[str, player_argument("A")],
    second: Annotated[str, player_argument("B")],
    game: o.OfGame = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    as_json: o.Json = False,
) -> None:
    """Compare two players, as opponents and as partners."""

    found = context_of(ctx).book.versus(first, second, Filter(game, None, since, until, on=on))
    screen.answer(
        as_json, lambda: review_json.versus(found), lambda width: review.versus_lines(found, width)
    )


@group.add(
    "leaderboard", "leaderboard --by wins --on today", "leaderboard --game romestecq --teams"
)
def leaderboard(
    ctx: typer.Context,
    game: o.OfGame = None,
    players: o.OfPlayers = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    by: Annotated[
        str,
        typer.Option(
            metavar="WHAT", autocompletion=lambda: list(By), help="rating, wins or points."
        ),
    ] = "rating",
    teams: Annotated[bool, typer.Option("--teams", help="Rank partnerships.")] = False,
    as_json: o.Json = False,
) -> None:
    """Rank the players, game by game."""

    only = Filter(game, o.one_player(players), since, until, on=on)
    rows = context_of(ctx).book.leaderboard(only, teams=teams, by=by)
    what = "finished parties of teams" if teams else "finished parties"
    view = or_none(
        rows, partial(review.leaderboard_lines, rows, By.read(by), phrases.period(only)), what, only
    )
    screen.answer(as_json, lambda: [review_json.ranked(row) for row in rows], view)


@group.add("records", "records --player Ann")
def records(
    ctx: typer.Context,
    game: o.OfGame = None,
    players: o.OfPlayers = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    as_json: o.Json = False,
) -> None:
    """List the biggest hand, the longest streak and more."""

    player = o.one_player(players)
    rows = context_of(ctx).book.records(Filter(game, player, since, until, on=on))
    view = or_none(rows, partial(review.records_lines, rows, player), "parties with records")
    screen.answer(as_json, lambda: [review_json.record(row) for row in rows], view)


@group.add("chart", "chart --player Ann")
def chart(
    ctx: typer.Context,
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="ID",
            autocompletion=completion.players,
            help="A partie, or a player. Default: the current partie.",
        ),
    ] = None,
    players: o.OfPlayers = None,
    game: o.OfGame = None,
    on: o.On = None,
    since: o.Since = None,
    until: o.Until = None,
    partie: o.Partie = None,
    as_json: o.Json = False,
) -> None:
    """Draw a partie's race, or a player's rating over time."""

    context, player = context_of(ctx), o.one_player(players)
    if what is not None and not is_number(what) and player is None:
        what, player = None, what
    partie = o.one_id(ctx, None if what is None else o.read_id(what), partie)
    if player is None:
        if game or on or since or until:
            ctx.fail("--game, --on, --since and --until go with --player.")
        shown = context.book.partie(context.which(partie))
        screen.answer(
            as_json,
            lambda: partie_json.chart(shown.id, shown.sheet),
            lambda width: race_lines(shown.id, shown.sheet, width),
        )
        return
    if partie is not None:
        ctx.fail("Chart a partie or a player, not both.")
    found = context.book.career(player, Filter(game, None, since, until, on=on))
    view = or_none(found.games, lambda width: career_lines(found, width), "finished parties")
    screen.answer(as_json, lambda: review_json.career(found), view)
