"""The arguments and options that several commands share."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from typer import Argument, BadParameter, Context, Option

from scorekeeper.cli import completion
from scorekeeper.cli.groups import no_flags
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.text import quoted
from scorekeeper.games.seating import AFTER

_IDS = re.compile(r"([0-9]{1,30})(?:-([0-9]{1,30}))?")


def read_id(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise BadParameter(
            f"{quoted(word)} is not a partie's number. `history` lists them."
        ) from None


def read_count(word: str | int) -> int:
    if not str(word).isdecimal() or len(str(word)) > 30:
        raise BadParameter(f"{quoted(str(word))} is not a whole number, 0 or more.")
    return int(word)


Json = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[bool, Option("--force", help="Overwrite the file if it exists.")]
Partie = Annotated[
    int | None,
    Option("--partie", metavar="ID", parser=read_id, help="Not the current partie, but this."),
]
PartieId = Annotated[
    int | None, Argument(metavar="ID", parser=read_id, help="Default: the current partie.")
]
Line = Annotated[
    str, Argument(metavar="LINE", callback=no_flags, help="As `show` numbers it: 3 or 3a.")
]
Entry = Annotated[
    list[str],
    Argument(
        metavar="ENTRY",
        callback=no_flags,
        autocompletion=completion.entries,
        help="See `rules GAME`.",
    ),
]
GameName = Annotated[
    str, Argument(metavar="GAME", autocompletion=completion.games, help="`games` lists them.")
]
AnyGame = Annotated[
    str | None,
    Argument(metavar="GAME", autocompletion=completion.games, help="`games` lists them."),
]
Seats = Annotated[
    list[str] | None,
    Argument(
        metavar="PLAYER",
        autocompletion=completion.players,
        help="In order of play. Ann+Cat is a team.",
    ),
]
Dealer = Annotated[
    str | None,
    Option("--dealer", metavar="NAME", autocompletion=completion.seated, help="Who deals first."),
]
After = Annotated[
    str | None,
    Option(
        AFTER,
        metavar="NAME",
        autocompletion=completion.seated,
        help="For `join`: whom to sit after.",
    ),
]
Date = Annotated[
    str | None, Option("--date", metavar="DATE", help="The day played: 2024-02-29, or yesterday.")
]
Note = Annotated[str | None, Option("--note", metavar="TEXT", help="Anything worth remembering.")]
Rules = Annotated[
    list[str] | None, Option("--rule", metavar="KEY=VALUE", help="A house rule. May be repeated.")
]
OfGame = Annotated[
    str | None,
    Option("--game", metavar="GAME", autocompletion=completion.games, help="Only this game."),
]
OfPlayers = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME", autocompletion=completion.players, help="Only this player."),
]
On = Annotated[
    str | None,
    Option("--on", metavar="WHEN", help="A day, a month or a year: today, 3 May, 2026-09, 2026."),
]
Since = Annotated[str | None, Option("--since", metavar="WHEN", help="From then on.")]
Until = Annotated[str | None, Option("--until", metavar="WHEN", help="Up to and including then.")]


def one_player(names: Sequence[str] | None) -> str | None:
    if names and names[1:]:
        raise IllegalError("Give one --player here. `versus` and `history` take two.")
    return names[0] if names else None


def after_words(name: str | None) -> list[str]:
    return [] if name is None else [AFTER, name]


def read_ranges(words: Iterable[str]) -> list[range]:
    ranges = []
    for word in words:
        match = _IDS.fullmatch(word)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise UnreadableError(f"{quoted(word)} is not a partie's ID, or a range such as 12-85.")
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return ranges


def one_id(ctx: Context, argument: int | None, option: int | None) -> int | None:
    """For the commands that take an ID both as an argument and as --partie."""
    if None not in (argument, option) and argument != option:
        ctx.fail(f"Give one partie, not both {argument} and {option}.")
    return option if argument is None else argument
