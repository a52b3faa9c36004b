"""Renaming and merging people, and telling newcomers from known players."""

from collections.abc import Collection

from sqlalchemy.orm import aliased
from sqlmodel import col, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import NearNames, read_name
from scorekeeper.core.text import normalise, quoted
from scorekeeper.core.words import join
from scorekeeper.scorebook.partie import Newcomer
from scorekeeper.store import backups
from scorekeeper.store.database import Database
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import SeatRow

_MOST_SLIPS = 3


def newcomers(roster: Roster, names: Collection[str]) -> tuple[Newcomer, ...]:
    new = [name for name in names if not roster.is_known(name)]
    absent = NearNames(set(roster.known()).difference(names) if new else ())
    return tuple(Newcomer(name, tuple(absent.of(name)[:_MOST_SLIPS])) for name in new)


def rename(database: Database, old: str, new: str) -> tuple[str, str]:
    """Returns the old and the new name as they are stored."""
    new = read_name(new)
    with database.writing() as session:
        roster = Roster(session)
        player = roster.find(old, hidden=True)
        old, other = roster.names[player], roster.id_of(new)
        if other and other != player and normalise(roster.names[other]) == normalise(new):
            raise IllegalError(
                f"{quoted(new)} is already a player. "
                f"If they are one person, use `players merge {join([old, new])}`."
            )
        roster.rename(player, new)
    return old, new


def merge(database: Database, duplicate: str, into: str) -> tuple[str, str]:
    """Returns both names as they are stored."""
    with database.writing() as session:
        roster = Roster(session)
        one, other = (roster.find(name, hidden=True) for name in (duplicate, into))
        names = roster.names[one], roster.names[other]
        if one == other:
            raise IllegalError(f"{quoted(duplicate)} and {quoted(into)} are one player already.")
        theirs = aliased(SeatRow)
        shared = session.exec(
            select(SeatRow.partie_id)
            .join(theirs, col(theirs.partie_id) == SeatRow.partie_id)
            .where(SeatRow.player_id == one, theirs.player_id == other)
        ).first()
        if shared:
            raise IllegalError(
                f"{names[0]} and {names[1]} both sat in partie {shared}, so they are two people."
            )
        backups.take(database.path, backups.Reason.MERGE)
        roster.merge(one, other)
    return names
