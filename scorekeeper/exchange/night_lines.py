"""This module reads, writes and stores the nights of a partie file.

Each night has a `night` line, and the `new` line of each of its parties gives a round and a table.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlmodel import Session, select

from scorekeeper.core.dates import check_unambiguous, parse_date
from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import parse_name
from scorekeeper.core.text import normalise
from scorekeeper.core.words import join, one_line
from scorekeeper.engine.table import Setup
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.night.night import WINS, NightHeading, parse_ranking
from scorekeeper.notation.setups import parse_team, parse_uid
from scorekeeper.partie.partie import NightPlace
from scorekeeper.store import nights
from scorekeeper.store.schema import DrawnRow, NightRow

NIGHT_FLAGS = ("--date", "--note", "--state", "--sat-out", "--rank", "--size", "--pair", "--uid")
PLACE_FLAGS = ("--night", "--round", "--table")
_STATES = ("open", "over")

Flags = Mapping[str, Sequence[str]]


class PlaceDraft(NamedTuple):
    """The night, round and table that a file gives a partie."""

    night: NightHeading
    round: int
    table: int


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
    return join([*words, "--uid", night.uid])


def write_place(night: NightHeading, drawn: NightPlace) -> str:
    """Write the options that put a `new` line into its night."""
    return f"--night {night.uid} --round {drawn.round} --table {drawn.table}"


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
    return NightHeading(
        parse_uid(flags["--uid"][-1]),
        games.find(words[0]).name,
        parse_date(flags["--date"][-1], datetime.date.today()),
        one_line("".join(flags["--note"][-1:])) or None,
        state == "over",
        list(map(parse_name, words[1:])),
        [(_parse_number(number), parse_name(name)) for number, _, name in pairs],
        parse_ranking([WINS, *flags["--rank"]][-1]),
        max(_parse_number(flags["--size"][-1]), 2) if flags["--size"] else None,
        list(map(parse_team, flags["--pair"])),
    )


def parse_place(flags: Flags, known: Mapping[str, NightHeading], setup: Setup) -> PlaceDraft | None:
    """Parse where a `new` line puts its partie, among the nights that are `known` by uid."""
    if not any(given := [flags[flag] for flag in PLACE_FLAGS]):
        return None
    if not all(given) or (night := known.get(parse_uid(given[0][-1]))) is None:
        raise UnreadableError("--night needs its `night` line above it, a --round and a --table.")
    if (setup.game, setup.date) != (night.game, night.date):
        raise IllegalError("A night's parties all have its game and its date.")
    return PlaceDraft(night, _parse_number(given[1][-1]), _parse_number(given[2][-1]))


def _parse_number(word: str) -> int:
    if not (word.isdecimal() and len(word) < 7 and int(word)):
        raise UnreadableError("{word:q} is not the number of a round or a table.", word=word)
    return int(word)


def store_nights(
    session: Session,
    places: Mapping[int, PlaceDraft],
    enrol: Callable[[str], int],
    *,
    as_new: bool,
    replace: bool,
) -> None:
    """Put parties, by their IDs, in their nights. A night that is known gains what it lacks.

    With `replace`, who sat out each of the file's rounds becomes what the file says.
    """
    known = {} if as_new else {row.uid: row for row in session.exec(select(NightRow))}
    placed = set(session.exec(select(DrawnRow.partie_id)))
    taken, new = set(nights.drawn(session).values()), {}
    rounds: dict[str, set[int]] = defaultdict(set)  # By a night's uid: those taken from the file.
    for partie, (night, round_, table) in places.items():
        if (row := known.get(night.uid)) is None:
            row = known[night.uid] = nights.begin(
                session, night.game, night.date, None if as_new else night.uid
            )
        row.ended, row.note = row.ended or night.is_over, row.note or night.note
        if partie not in placed:
            # Both copies of a night may have gone on to a draw of their own.
            while (place := NightPlace(row.id, round_, table)) in taken:
                table += 1
            taken.add(place)
            new[partie] = place
        if partie not in placed or replace:
            rounds[night.uid].add(round_)
    nights.seat(session, new)
    last_round = {place.night: place.round for place in sorted(taken)}
    grown = {place.night for place in new.values()}
    drafts = {place.night.uid: place.night for place in places.values()}
    for uid, numbers in rounds.items():
        night, night_id = drafts[uid], known[uid].id
        if night_id in grown or max(numbers) >= last_round.get(night_id, 0):
            nights.set_present(session, night_id, map(enrol, night.present))
        if max(numbers) >= last_round.get(night_id, 0):  # Its latest draw says how it goes on.
            known[uid].rank, known[uid].size = night.rank, night.size
            nights.pair_up(session, night_id, [list(map(enrol, pair)) for pair in night.pairs])
        if replace:
            nights.clear_sat_out(session, night_id, numbers)
        sat_out = [(number, enrol(name)) for number, name in night.sat_out if number in numbers]
        nights.sit_out(session, night_id, sat_out)


def second_nights(session: Session, drafts: Iterable[NightHeading]) -> Iterator[Doubt]:
    """Doubt each new night that has the game and the date of one that is here already."""
    ours = nights.rows(session)
    uids, by_day = {row.uid for row in ours}, {(row.game, row.date): row.id for row in ours}
    new = {(each.game, each.date) for each in drafts if each.uid not in uids}
    for day in sorted(new.intersection(by_day)):
        said = Message(
            "The file's night was drawn apart from night {night}, so it is a second night of that "
            "day. To share one night, draw it on one laptop, and import that on the other.",
            night=by_day[day],
        )
        yield Doubt("second-night", said)
