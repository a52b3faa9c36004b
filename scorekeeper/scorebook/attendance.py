"""This module keeps a night in step with its tables, and warns where the two disagree."""

import re
from collections.abc import Sequence

from sqlmodel import Session

from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.core.words import join
from scorekeeper.engine.table import Table
from scorekeeper.partie.partie import NightPlace, Partie
from scorekeeper.review.nights import load_night
from scorekeeper.store import nights
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp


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


def seated_twice(session: Session, partie: Partie, before: Table) -> Message | None:
    """Warn if a partie has come to seat someone who is at another table of the same round."""
    come = set(partie.sheet.table.present).difference(before.present)
    if not (partie.drawn and come):
        return None
    night = load_night(session, session.get_one(NightRow, partie.drawn.night))
    for each in (each for each in night.rounds if each.drawn_as == partie.drawn.round):
        for name, table in each.seats:
            if table.partie != partie.id and name in come:
                return Message(
                    "{name} is at table {table} in round {round} too, so both will count.",
                    name=name,
                    table=table.number,
                    round=each.number,
                )
    return None


def namesake(session: Session, partie: Partie, words: Sequence[str]) -> tuple[str, str] | None:
    """Find a word that begins a name at this table, but is the whole name of someone elsewhere.

    `Jan` at the table of Jan de Vries may have been meant for Jan's table. The word is given with
    the name that it is read as here.
    """
    if not partie.drawn:
        return None
    table, line = partie.sheet.table, normalise(" ".join(words))
    short = {
        word: table.names[found[0]]
        for word in (re.split("[,=:]", each)[0] for each in words)
        if len(found := table.matching(word)) == 1
        if not table.is_whole_name(word) and normalise(table.names[found[0]]) not in line
    }
    if not short:
        return None
    roster, there = Roster(session), nights.present(session, partie.drawn.night)
    return next(((word, name) for word, name in short.items() if roster.id_of(word) in there), None)


def outside_the_night(session: Session, partie: Partie) -> Message | None:
    """Warn if a new partie is not part of the night at which all its players are present."""
    table = partie.sheet.table
    for row in (row for row in nights.open_rows(session) if row.game == table.setup.game):
        if set(map(Roster(session).id_of, table.present)) <= set(nights.present(session, row.id)):
            latest = load_night(session, row).rounds[-1]
            if any(name in table.present for name, _ in latest.seats):
                return Message(
                    "This partie is outside night {night}, and will not count for it. To go on "
                    "with the night, enter `discard {partie}`, and then `next` for another table "
                    "or `draw` for another round.",
                    night=row.id,
                    partie=partie.id,
                )
            is_paired = bool(nights.pairs(session, row.id))
            return Message(
                "This partie is outside night {night}, and will not count for it. To make it "
                "count, enter `discard {partie}` and then `draw --add {names} --as-given`.",
                night=row.id,
                partie=partie.id,
                names=join(table.side_names if is_paired else table.present),
            )
    return None


def how_the_night_goes_on(session: Session, finished: Partie) -> Message | None:
    """Advise someone at a finished table of an open night, where a rematch would not count."""
    if not (finished.drawn and nights.is_open(session.get_one(NightRow, finished.drawn.night))):
        return None
    return Message(
        "Go to another table with `next`, begin another round with `draw`, or correct this "
        "partie with `undo`, `edit` or `insert`."
    )
