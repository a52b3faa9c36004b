"""Reads and writes the nights of a partie file.

Each night has a `night` line, and the `new` line of each of its parties gives a round and a table.
"""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.dates import check_unambiguous, parse_date
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.names import parse_name, parse_team
from scorekeeper.core.text import normalise
from scorekeeper.core.words import join, one_line
from scorekeeper.engine.table import Setup
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.house_rules import with_rules
from scorekeeper.night.night import WINS, NightHeading, parse_ranking
from scorekeeper.partie.partie import NightPlace
from scorekeeper.partie.setups import parse_uid

NIGHT_FLAGS: tuple[str, ...] = (
    "--date",
    "--note",
    "--state",
    "--sat-out",
    "--rank",
    "--size",
    "--pair",
    "--uid",
)
NIGHT_FLAGS += ("--rule",)
_PLACE = ("--night", "--round", "--table")
PLACE_FLAGS = (*_PLACE, "--stand-in")
_STATES = ("open", "over")

Flags = Mapping[str, Sequence[str]]


class PlaceDraft(NamedTuple):
    """The night, round and table that a file gives a partie."""

    night: NightHeading
    round: int
    table: int
    players: Sequence[str]
    """Those who were drawn there."""
    stand_ins: Sequence[str]


def write_night(night: NightHeading) -> str:
    words = [
        "night",
        night.game,
        *sorted(night.present, key=normalise),
        "--date",
        night.date.isoformat(),
    ]
    words += ["--note", night.note] if night.note else []
    words += ["--state", _STATES[night.is_over]]
    for number, name in night.sat_out:
        words += "--sat-out", f"{number}={name}"
    words += ["--rank", night.rank] if night.rank != WINS else []
    words += ["--size", str(night.size)] if night.size else []
    for pair in night.pairs:
        words += "--pair", "+".join(pair)
    for rule in night.rules:
        words += "--rule", rule
    return join([*words, "--uid", night.uid])


def write_place(night: NightHeading, partie: int, drawn: NightPlace) -> str:
    """Write the options that put a `new` line into its night."""
    words = ["--night", night.uid, "--round", str(drawn.round), "--table", str(drawn.table)]
    for name in night.stand_ins.get(partie, ()):
        words += "--stand-in", name
    return join(words)


def parse_night(words: Sequence[str], flags: Flags, games: Catalogue) -> NightHeading:
    """Parse a `night` line from its plain words and its options."""
    if not (words and flags["--date"]):
        raise UnreadableError("`night` needs a game and a --date.")
    if (state := "".join(flags["--state"][-1:]) or "over") not in _STATES:
        raise UnreadableError(
            "{key} is {choices:or}, not {word:q}.", key="--state", choices=_STATES, word=state
        )
    check_unambiguous(flags["--date"][-1], datetime.date.today())
    pairs = (word.partition("=") for word in flags["--sat-out"])
    game = games.find(words[0])
    if flags["--rule"]:
        with_rules(game.usual(0), flags["--rule"])
    return NightHeading(
        parse_uid(flags["--uid"][-1]),
        game.name,
        parse_date(flags["--date"][-1], datetime.date.today()),
        one_line("".join(flags["--note"][-1:])) or None,
        state == "over",
        list(map(parse_name, words[1:])),
        [(_parse_number(number), parse_name(name)) for number, _, name in pairs],
        parse_ranking([WINS, *flags["--rank"]][-1]),
        max(_parse_number(flags["--size"][-1]), 2) if flags["--size"] else None,
        list(map(parse_team, flags["--pair"])),
        rules=flags["--rule"],
    )


def parse_place(flags: Flags, known: Mapping[str, NightHeading], setup: Setup) -> PlaceDraft | None:
    """Parse where a `new` line puts its partie, among the nights that are `known` by uid."""
    if not any(given := [flags[flag] for flag in _PLACE]):
        return None
    if not all(given) or (night := known.get(parse_uid(given[0][-1]))) is None:
        raise UnreadableError("--night needs its `night` line above it, a --round and a --table.")
    if (setup.game_name, setup.date) != (night.game, night.date):
        raise IllegalError("A night's parties all have its game and its date.")
    round_, table = _parse_number(given[1][-1]), _parse_number(given[2][-1])
    players = [seat.name for seat in setup.seats]
    return PlaceDraft(night, round_, table, players, list(map(parse_name, flags["--stand-in"])))


def _parse_number(word: str) -> int:
    if not (word.isdecimal() and len(word) < 7 and int(word)):
        raise UnreadableError("{word:q} is not the number of a round or a table.", word=word)
    return int(word)
