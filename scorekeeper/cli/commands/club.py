"""These commands run a club: its games, its nights and its season."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import completion
from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.cli.help import ShowingGroup
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import tr
from scorekeeper.core.words import quote
from scorekeeper.night.draw import DrawOrder
from scorekeeper.night.night import WAYS
from scorekeeper.scorebook.values import DrawOptions
from scorekeeper.table_mode.commands import ArgumentKind, CommandResult, CommandTraits, Moved
from scorekeeper.views import screen
from scorekeeper.views.csv import night_rows, season_rows
from scorekeeper.views.json.night import draw_json, night_json, nights_json, season_json
from scorekeeper.views.json.partie import game_json
from scorekeeper.views.terminal.changes import newcomer_lines
from scorekeeper.views.terminal.guide import games_lines
from scorekeeper.views.terminal.layout import Lines, prose
from scorekeeper.views.terminal.night import (
    draw_lines,
    ended_lines,
    night_lines,
    nights_lines,
    present_lines,
    season_lines,
)
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.night import (
    clock,
    not_yet_counted,
)

group = CommandGroup("A club")


@group.nest(
    "games",
    "games add whist --rule team=2 --rule target=7",
    traits=CommandTraits((ArgumentKind.GAME,)),
)
def games(call: Call) -> None:
    """List the games, or add one."""
    known = call.book.games()
    call.answer(lambda: list(map(game_json, known)), partial(games_lines, known))
    for fault in known.misnamed:
        screen.complain(str(fault))


@games.add(
    "games add whist --rule team=2 --rule target=7",
    "games add family --like treppenromme --rule target=300",
    shares="yes json",
)
def add(
    call: Call,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What you call the game.")],
    like: Annotated[
        str | None, o.game_option("--like", help="How it scores. Default: tally.")
    ] = None,
    rule: o.Rules = None,
) -> None:
    """Define a game, or replace its house rules for later parties."""
    game, accepted, _ = call.open(warn=False).add_game(name, like, rule or ())
    call.answer_change(accepted, lambda: game_json(game), partial(games_lines, [game]))
    if not call.as_json:
        screen.say(tr("`new {name} PLAYER...` starts a partie of it.", name=quote(game.name)))


_MOVES = CommandTraits(leaves_hand=True)
_BY_RANK = (DrawOrder.STANDINGS.value, DrawOrder.SWISS.value)
_Names = Annotated[list[str], o.player("NAME")]
_NightId = Annotated[
    int | None,
    typer.Argument(metavar="ID", parser=o.parse_count, help="Default: the current partie's night."),
]


@group.add(
    'draw romestecq Ann Ben Cat Dan Eve Fay Gus Hal --note "Winter cup"',
    "draw",
    "draw --by swiss",
    "draw klaverjassen Ann+Cat Ben+Dan Eve+Gus Fay+Hal --as-given",
    "draw skat --again --without Dan --rule hands=36",
    "draw --add Ivy Jo Kim Lou",
    traits=_MOVES._replace(takes=(ArgumentKind.GAME, ArgumentKind.KNOWN_PLAYER)),
    shares="date note rule yes json",
)
def draw(
    call: Call,
    game: o.AnyGame = None,
    players: Annotated[list[str] | None, o.player("PLAYER")] = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="HOW",
            autocompletion=lambda: list(_BY_RANK),
            help="standings seats the leaders at table 1. swiss also keeps earlier opponents "
            "apart, even if that repeats a partner.",
        ),
    ] = None,
    as_given: Annotated[
        bool, typer.Option("--as-given", help="Seat the names in this order, table by table.")
    ] = False,
    add: Annotated[
        bool, typer.Option("--add", help="Seat these people at more tables of the latest round.")
    ] = False,
    night_id: Annotated[
        int | None,
        typer.Option(
            "--night",
            metavar="ID",
            parser=o.parse_count,
            help="For --add: a night, even a past one.",
        ),
    ] = None,
    again: Annotated[
        bool,
        typer.Option(
            "--again", help="Begin a night with the people and the rules of the last one."
        ),
    ] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", autocompletion=completion.players, help="Leave someone out."),
    ] = None,
    rank: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT",
            autocompletion=lambda: list(WAYS),
            help="Rank the night by wins or points.",
        ),
    ] = None,
    size: Annotated[int | None, o.count_option(help="Players at a table. Default: 4.")] = None,
    seed: Annotated[int | None, o.count_option(help="To repeat a draw.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it; start nothing.")] = False,
) -> CommandResult:
    """Seat a round of tables, and start a partie at each.

    The first draw begins a night. With no names, a later one seats those who are present. It
    avoids earlier partners first, and then earlier opponents. Pairs such as Ann+Cat stay together.
    """
    if by is not None and by.lower() not in _BY_RANK:
        raise UnreadableError(
            "A draw can be --by {ways:or}, but not by {word:q}.", ways=_BY_RANK, word=by
        )
    if by and as_given:
        call.fail(tr("Give either --by or --as-given."))
    if (night_id is not None and not add) or (again and add):
        call.fail(tr("--add goes with --night, and not with --again."))
    order = DrawOrder(by.lower()) if by else DrawOrder.AS_GIVEN if as_given else DrawOrder.MIXED
    options = DrawOptions(order, size, seed, dry_run, call.given["date"], call.given["note"], rank)
    rules = call.given["rule"] or ()
    absent = [name for names in without or () for name in map(str.strip, names.split(",")) if name]
    options = options._replace(rules=rules, again=again, without=absent, night=night_id)
    book = call.open(to_record=not dry_run, warn=dry_run or add)
    if add:
        drawn = book.add_tables([*filter(None, [game]), *(players or ())], options, call.own_partie)
    else:
        drawn = book.draw(game, players or (), options)
    call.answer_change(drawn.doubts, lambda: draw_json(drawn), partial(draw_lines, drawn))
    return None if dry_run else Moved(book.partie(drawn.tables[0][0]))


@group.add("table 2", traits=_MOVES, shares="yes json")
def table(
    call: Call,
    number: Annotated[int, typer.Argument(metavar="N", parser=o.parse_count, help="Its number.")],
) -> CommandResult:
    """Go to a table of the latest round."""
    call.show_status(partie := call.book.go_to_table(number, call.own_partie))
    return Moved(partie)


@group.add("next", traits=_MOVES, shares="yes json")
def next_(call: Call) -> CommandResult:
    """Move to the next of tonight's open parties."""
    call.show_status(partie := call.book.next_table(call.own_partie))
    return Moved(partie)


@group.nest(
    "night",
    "night 3 --by points",
    "night add Fay",
    traits=CommandTraits((ArgumentKind.KNOWN_PLAYER,)),
    shares="",
    cls=ShowingGroup,
)
def night(call: Call) -> None:
    """Show who is present, the rounds and the ranking."""


@night.add("night show", "night show 3 --by points", shares="spreadsheet json")
def show(
    call: Call,
    night_id: _NightId = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT",
            autocompletion=lambda: list(WAYS),
            help="wins or points. Default: the night's own.",
        ),
    ] = None,
) -> None:
    """Show a night. The word `show` may be left out."""
    found = call.book.night(night_id, by, call.own_partie)
    if not call.answer_as_csv(night_rows(found)):
        call.answer(lambda: night_json(found), partial(night_lines, found))


@night.add("night add Fay Gus", shares="yes json")
def add_present(call: Call, names: _Names) -> None:
    """Say who has come, for the next draw."""
    found, accepted, new = call.book.add_present(names, call.own_partie)
    call.answer_change(
        accepted,
        lambda: night_json(found),
        lambda width: present_lines(found, width) + newcomer_lines(new, width),
    )


@night.add("night drop Ann", shares="yes json")
def drop_present(call: Call, names: _Names) -> None:
    """Say who has gone home, for the next draw."""
    found, accepted, _ = call.book.drop_present(names, call.own_partie)
    call.answer_change(accepted, lambda: night_json(found), partial(present_lines, found))


@night.add("night timer 50", "night timer 0", shares="yes json")
def timer(
    call: Call,
    minutes: Annotated[
        int, typer.Argument(metavar="N", parser=o.parse_count, help="Minutes, or 0 to stop it.")
    ],
) -> None:
    """Start the round's clock, for the board and the phones."""
    found = call.book.start_clock(minutes, call.own_partie)
    call.tell(night_json(found), clock(found) or tr("The clock is stopped."))


@night.add("night end", shares="yes json")
def end(call: Call, night_id: _NightId = None) -> None:
    """End the night, and give its result."""
    found, accepted, _ = call.book.end_night(night_id, call.own_partie)
    call.answer_change(accepted, lambda: night_json(found), partial(ended_lines, found))


@night.add("night list", "night list --on 2026", shares="filters json")
def list_(call: Call) -> None:
    """List the nights, the newest first."""
    found = call.book.nights(call.only)
    call.answer(
        lambda: nights_json(found),
        partial(nights_lines, found) if found else _no_nights,
    )


@group.add(
    "season --on 2026",
    "season --since 2026-09 --best 8 --by points",
    shares="filters player spreadsheet json",
)
def season(call: Call, best: o.Best = None, by: o.SeasonBy = None) -> None:
    """Rank the players over many nights."""
    rows = call.book.season(only := call.only_one, best, by)
    view = partial(season_lines, rows, phrases.period(only), best)
    if not call.answer_as_csv(season_rows(rows)):
        call.answer(lambda: season_json(rows), view if rows else _no_nights)
    if warning := not_yet_counted(call.book.unfinished_tables(only)):
        screen.complain(tr("Warning: {warning}", warning=warning))


def _no_nights(width: int) -> Lines:
    return prose(tr("No nights to show. `draw GAME PLAYER...` begins one."), width)
