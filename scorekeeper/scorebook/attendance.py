"""Keeps a night in step with its tables, and doubts a change that would upset it."""

import re
from collections.abc import Collection, Iterator, Sequence

from sqlmodel import Session

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.table import Table
from scorekeeper.night.changes import NightChange
from scorekeeper.night.night import Night, Round
from scorekeeper.partie.partie import NightPlace, Partie
from scorekeeper.partie.standings import State
from scorekeeper.review.nights import load_night
from scorekeeper.store import night_changes, nights
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow

_MOST_NAMED = 6


def follow_seats(session: Session, partie: Partie, before: Table) -> None:
    """Note at a night who has sat down at one of its tables, and so who is present."""
    after = partie.sheet.table
    if not partie.drawn or set(before.present) == set(after.present):
        return
    row, enrol = session.get_one(NightRow, partie.drawn.night), Roster(session).enrol
    come = [name for name in after.present if name not in before.present]
    if seated := [name for name in come if before.ever_seated(name) is None]:
        night_changes.append(session, [(row.id, NightChange([partie.id], seated=seated))], enrol)
    if not nights.is_open(row):
        return
    night = load_night(session, row)
    own = _round_of(night, partie.drawn)
    # Someone who sat out is still there when their `join` or `swap` is taken back.
    staying = {*(name for name, _ in own.seats), *own.sitting_out}
    gone = [name for name in before.present if name not in staying]
    # A substitute takes over the place in a pair too, unless they only stand in.
    moved = set(come).difference(*(t.stand_ins for t in own.tables if t.partie == partie.id))
    sides = ([after.names[player] for player in after.sides[side]] for side in after.playing)
    pairs = [side for side in sides if night.pairs and side[1:] and moved.intersection(side)]
    change = NightChange([partie.id], come=come, gone=gone, pairs=pairs)
    night_changes.append(session, [(row.id, change)], enrol)


def _round_of(night: Night, place: NightPlace) -> Round:
    return next(each for each in night.rounds if each.drawn_as == place.round)


def seated_twice(session: Session, partie: Partie, before: Collection[str] = ()) -> Iterator[Doubt]:
    """Doubt each player who now has a second table in a round, but for those it seated `before`."""
    come = set(partie.sheet.table.present).difference(before)
    if not (partie.drawn and come):
        return
    own = _round_of(
        load_night(session, session.get_one(NightRow, partie.drawn.night)), partie.drawn
    )
    twice = come.intersection(name for table in own.tables for name in table.stand_ins)
    for name, table in own.seats:
        is_abandoned = table.standings.state is State.ABANDONED
        if name in twice and name not in table.stand_ins and not is_abandoned:
            said = Message(
                "{name} would have two tables in round {round}, and would count only at table "
                "{table}.",
                name=name,
                table=table.number,
                round=own.number,
            )
            yield Doubt("seated-twice", said)


def namesakes(session: Session, partie: Partie, words: Sequence[str]) -> Iterator[Doubt]:
    """Doubt a word that begins a name at this table, but is the whole name of someone elsewhere.

    `Jan` at the table of Jan de Vries may have been meant for Jan's table.
    """
    if not partie.drawn:
        return
    table, line = partie.sheet.table, normalise(" ".join(words))
    short = {
        word: table.names[found[0]]
        for word in (re.split("[,=:]", each)[0] for each in words)
        if len(found := table.matching(word)) == 1
        if not table.is_whole_name(word) and normalise(table.names[found[0]]) not in line
    }
    if not short:
        return
    night = load_night(session, session.get_one(NightRow, partie.drawn.night))
    there = set(map(normalise, night.present))
    for word, name in short.items():
        if normalise(word) in there:
            said = Message(
                "{word:q} is read as {name} here, and not as the player of that name elsewhere.",
                word=word,
                name=name,
            )
            yield Doubt("namesake", said)


def outside_the_night(session: Session, table: Table) -> Iterator[Doubt]:
    """Doubt a new partie of an open night's game, with anyone who is present at that night."""
    setup = table.setup
    for row in nights.open_rows(session):
        if row.game != setup.game_name or setup.date < row.date:
            continue
        night = load_night(session, row)
        if set(night.present).isdisjoint(table.present):
            continue
        said = Message(
            "This partie would be outside night {night}, and would not count for it.", night=row.id
        )
        if any(name in table.present for name, _ in night.rounds[-1].seats):
            advice = Message("`next` goes to another table, and `draw` seats another round.")
            yield Doubt("outside-the-night", said, advice=advice)
        else:
            names = table.side_names if night.pairs else table.present
            added = Choice(["draw", "--add", *names, "--as-given"])
            advice = Message("`draw --add` seats latecomers.")
            yield Doubt("outside-the-night", said, [added], advice=advice)


def unfinished(night: Night, consequence: Message) -> Iterator[Doubt]:
    """Doubt a change to a night while some of its tables are playing."""
    if night.playing:
        named = [
            Message("table {table} (partie {partie})", table=table.number, partie=table.partie)
            for table in night.playing[:_MOST_NAMED]
        ]
        more = len(night.playing) - len(named)
        named += [Message("{count} more", count=more)] * bool(more)
        said = Message("Still playing: {tables:and}. `resume ID` goes there.", tables=named)
        yield Doubt("still-playing", said + consequence)


def still_seated(night: Night, gone: Collection[str]) -> Iterator[Doubt]:
    """Doubt that those have gone who have a seat at a table that is playing."""
    last = night.rounds[-1]
    for name, table in last.seats:
        if name in gone and table in last.playing:
            said = Message(
                "{name} still has a seat at table {number}. `swap` there gives it to someone else.",
                name=name,
                number=table.number,
            )
            yield Doubt("still-seated", said)


def how_the_night_goes_on(session: Session, finished: Partie) -> Message | None:
    """Advise someone at a finished table of an open night, where a rematch would not count."""
    if not (finished.drawn and nights.is_open(session.get_one(NightRow, finished.drawn.night))):
        return None
    return Message(
        "Go to another table with `next`, begin another round with `draw`, or correct this "
        "partie with `undo`, `edit` or `insert`."
    )
