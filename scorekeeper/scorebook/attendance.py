"""What a change to one of a night's parties does to the night."""

from sqlmodel import Session

from scorekeeper.games.table import Table
from scorekeeper.partie.night import Drawn
from scorekeeper.review.nights import whole
from scorekeeper.store import nights
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp


def follow(session: Session, place: Drawn, before: Table, after: Table, *, is_play: bool) -> None:
    """A new line prolongs the night, and who is present follows the seats."""
    row = session.get_one(NightRow, place.night)
    if not nights.is_open(row):
        return
    if is_play:
        row.played_at = timestamp()
    if set(before.present) == set(after.present):
        return
    own = [each for each in whole(session, row).rounds if each.drawn_as == place.round]
    seated = {
        name
        for each in own
        for table in each.tables
        for side in table.standings.sides
        for name in side.players
        if not side.left
    }
    # Someone who sat out is still there when their `join` or `swap` is taken back.
    waiting = {name for each in own for name in each.sitting_out}
    gone, roster = set(before.present) - seated - waiting, Roster(session)
    there = set(nights.present(session, row.id)).difference(map(roster.id_of, gone))
    come = set(after.present).difference(before.present)
    nights.set_present(session, row.id, [*there, *map(roster.enrol, come)])
