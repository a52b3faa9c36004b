"""These use cases rename and merge players."""

from sqlalchemy.orm import aliased
from sqlmodel import col, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import parse_name
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.partie.journal import Activity
from scorekeeper.scorebook.base import ScorebookBase
from scorekeeper.store import backups, last_done
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import SeatRow


class Players(ScorebookBase):
    """The part of the scorebook that changes who is who."""

    def rename(self, old: str, new: str) -> tuple[str, str]:
        """Rename a player in every partie, and give the old and the new name as they are stored."""
        new = parse_name(new)
        with self._database.writing() as session:
            roster = Roster(session)
            player = roster.find(old, hidden=True)
            old, other = roster.names[player], roster.id_of(new)
            if other and other != player and normalise(roster.names[other]) == normalise(new):
                raise IllegalError(
                    "{new:q} is already a player.",
                    "If they are one person, use `players merge {old} {other}`.",
                    new=new,
                    old=quote(old),
                    other=quote(new),
                )
            roster.rename(player, new)
            last_done.note(session, Activity.RENAME, player)
        return old, new

    def merge(self, duplicate: str, into: str) -> tuple[str, str]:
        """Make two players one, after a backup, and give both names as they are stored."""
        with self._database.writing() as session:
            roster = Roster(session)
            one, other = (roster.find(name, hidden=True) for name in (duplicate, into))
            names = roster.names[one], roster.names[other]
            if one == other:
                raise IllegalError(
                    "{duplicate:q} and {into:q} are one player already.",
                    duplicate=duplicate,
                    into=into,
                )
            theirs = aliased(SeatRow)
            shared = session.exec(
                select(SeatRow.partie_id)
                .join(theirs, col(theirs.partie_id) == SeatRow.partie_id)
                .where(SeatRow.player_id == one, theirs.player_id == other)
            ).first()
            if shared:
                raise IllegalError(
                    "{names:and} both sat in partie {shared}, so they are two people.",
                    names=names,
                    shared=shared,
                )
            backups.take(self.path, backups.BackupReason.MERGE)
            roster.merge(one, other)
            last_done.note(session, Activity.RENAME, other)
        return names
