"""These are the arguments and options that several commands share."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from typer import Argument, BadParameter, Context, Option

from scorekeeper.cli import completion
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message, suggestion, tr
from scorekeeper.core.words import is_flag
from scorekeeper.engine.seating import AFTER
from scorekeeper.night.night import SEASON_WAYS

_IDS = re.compile(r"([0-9]{1,30})(?:-([0-9]{1,30}))?")


def parse_id(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise BadParameter(
            tr("{word:q} is not a partie's number. `history` lists them.", word=word)
        ) from None


def parse_count(word: str | int) -> int:
    if not str(word).isdecimal() or len(str(word)) > 30:
        raise BadParameter(tr("{word:q} is not a whole number, 0 or more.", word=str(word)))
    return int(word)


def no_flags(ctx: Context, words: Iterable[str] | str | None) -> Any:
    """Refuse a mistyped option among the words of an entry, where -30 has to be allowed."""
    for word in [words] if isinstance(words, str) else words or ():
        if is_flag(word) and not ctx.resilient_parsing:
            flags = [flag for each in ctx.command.params for flag in each.opts if flag[:2] == "--"]
            advice = suggestion(word.partition("=")[0], flags)
            ctx.fail(str(Message("No such option: {option}.", option=word) + advice))
    return words


def player(metavar: str) -> Any:
    """Define an argument that is any player's name."""
    return Argument(metavar=metavar, autocompletion=completion.players, help="A player's name.")


def seated(metavar: str, help: str) -> Any:
    """Define an argument that is the name of a player at the table."""
    return Argument(metavar=metavar, autocompletion=completion.seated, help=help)


def game_option(flag: str, help: str) -> Any:
    return Option(flag, metavar="GAME", autocompletion=completion.games, help=help)


def count_option(help: str) -> Any:
    return Option(metavar="N", parser=parse_count, help=help)


Json = Annotated[bool, Option("--json", help="Print JSON.")]
Yes = Annotated[
    bool,
    Option("--yes", "-y", envvar="SCOREKEEPER_YES", help="Accept any doubts without asking."),
]
Force = Annotated[bool, Option("--force", help="Overwrite the file if it exists.")]
Partie = Annotated[
    int | None,
    Option("--partie", metavar="ID", parser=parse_id, help="Not the current partie, but this."),
]
PartieId = Annotated[
    int | None, Argument(metavar="ID", parser=parse_id, help="Default: the current partie.")
]
Line = Annotated[
    str, Argument(metavar="LINE", callback=no_flags, help="As `show` numbers it: 3 or 3a.")
]
ENTRY = Argument(
    metavar="ENTRY", callback=no_flags, autocompletion=completion.entries, help="See `rules GAME`."
)
Entry = Annotated[list[str], ENTRY]
_GAME = Argument(metavar="GAME", autocompletion=completion.games, help="`games` lists them.")
GameName = Annotated[str, _GAME]
AnyGame = Annotated[str | None, _GAME]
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

Csv = Annotated[bool, Option("--csv", help="Print the ranking for a spreadsheet.")]
Separator = Annotated[
    str | None,
    Option("--separator", metavar="SIGN", help="For CSV: ';' suits German, French and Dutch."),
]
Best = Annotated[int | None, count_option(help="Count only a player's N best nights.")]
SeasonBy = Annotated[
    str | None,
    Option(
        "--by",
        metavar="WHAT",
        autocompletion=lambda: list(SEASON_WAYS),
        help="places or points. Default: points, if all the nights were ranked so.",
    ),
]

SHARED: dict[str, Any] = {"json": Json, "yes": Yes, "partie": Partie, "player": OfPlayers}
SHARED |= {"dealer": Dealer, "date": Date, "note": Note, "rule": Rules}
SHARED |= {"on": On, "since": Since, "until": Until, "csv": Csv, "separator": Separator}
SHARED |= {"of_game": Annotated[str | None, game_option("--game", help="Only this game.")]}
BUNDLES = {
    "spreadsheet": ["csv", "separator"],
    "setup": ["dealer", "date", "note", "rule"],
    "filters": ["of_game", "on", "since", "until"],
}


def after_words(name: str | None) -> list[str]:
    """Give `--after NAME` back as words of the entry, from which Typer has taken it."""
    return [] if name is None else [AFTER, name]


def parse_ranges(words: Iterable[str]) -> list[range]:
    """Parse partie IDs and ranges of them, such as `3` and `12-85`."""
    ranges = []
    for word in words:
        match = _IDS.fullmatch(word)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise UnreadableError(
                "{word:q} is not a partie's ID, or a range such as 12-85.", word=word
            )
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return ranges
