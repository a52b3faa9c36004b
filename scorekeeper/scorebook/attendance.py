"""This module keeps a night in step with its tables, and doubts a change that would upset it."""

import re
from collections.abc import Collection, Iterator, Sequence

from sqlmodel import Session

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.table import Table
from scorekeeper.night.night import Night
from scorekeeper.partie.partie import NightPlace, Partie
from scorekeeper.review.nights import load_night
from scorekeeper.store import nights
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp

_MOST_NAMED = 6


def update_attendance(
    session: Session, place: NightPlace, before: Table, after: Table, *, is_play: bool
) -> None:
    """Make who is present at a night follow a table's seats. A new line prolongs the night."""
    row = session.get_one(NightRow, place.night)
    if not nights.is_open(row):
        return
    if is_play:
        row.played_at = timestamp()
    if set(before.present) == set(after.present):
        return
    own = [each for each in load_night(session, row).rounds if each.drawn_as == place.round]
    seated = {name for each in own for name, _ in each.seats}
    # Someone who sat out is still there when their `join` or `swap` is taken back.
    waiting = {name for each in own for name in each.sitting_out}
    gone, roster = set(before.present) - seated - waiting, Roster(session)
    there = set(nights.present(session, row.id)).difference(map(roster.id_of, gone))
    come = set(after.present).difference(before.present)
    nights.set_present(session, row.id, [*there, *map(roster.enrol, come)])
    if nights.pairs(session, row.id):  # A substitute takes over the place in a pair too.
        sides = ([after.names[player] for player in after.sides[side]] for side in after.playing)
        changed = [side for side in sides if side[1:] and come.intersection(side)]
        nights.pair_up(session, row.id, [list(map(roster.enrol, side)) for side in changed])


def seated_twice(session: Session, partie: Partie, before: Table) -> Iterator[Doubt]:
    """Doubt a partie that has come to seat someone who is at another table of the same round."""
    come = set(partie.sheet.table.present).difference(before.present)
    if not (partie.drawn and come):
        return
    night = load_night(session, session.get_one(NightRow, partie.drawn.night))
    for each in (each for each in night.rounds if each.drawn_as == partie.drawn.round):
        for name, table in each.seats:
            if table.partie != partie.id and name in come:
                said = Message(
                    "{name} is at table {table} in round {round} too, so both will count.",
                    name=name,
                    table=table.number,
                    round=each.number,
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
    roster, there = Roster(session), nights.present(session, partie.drawn.night)
    for word, name in short.items():
        if roster.id_of(word) in there:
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
        if row.game != setup.game or setup.date < row.date:
            continue
        night = load_night(session, row)
        if set(night.present).isdisjoint(table.present):
            continue
        said = Message(
            "This partie would be outside night {night}, and would not count for it.", night=row.id
        )
        if any(name in table.present for name, _ in night.rounds[-1].seats):
            advice = Message("`next` goes to another table, and `draw` seats another round.")
            yield Doubt("outside-the-night", said + advice)
        else:
            names = table.side_names if night.pairs else table.present
            added = Choice(["draw", "--add", *names, "--as-given"])
            advice = Message("`draw --add` seats latecomers.")
            yield Doubt("outside-the-night", said + advice, [added])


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
