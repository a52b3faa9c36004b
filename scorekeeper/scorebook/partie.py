"""A stored partie, and what became of one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlmodel import Session

from scorekeeper.partie.journal import Action, Step
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.standings import Standings, standings
from scorekeeper.store import changes
from scorekeeper.store.roster import names_by_id


class Partie(NamedTuple):
    id: int
    uid: str
    record: tuple[changes.Stored, ...]
    """Every change as stored. Their number can repeat after a restore, but they cannot."""
    sheet: Sheet

    @property
    def revision(self) -> int:
        """The number of its last change."""
        return len(self.record)

    def changes_shared(self, other: "Partie") -> int:
        """How many changes the two have in common, counted from the first."""
        pairs = enumerate(zip(self.record, other.record, strict=False))
        differing = (count for count, (ours, theirs) in pairs if ours != theirs)
        return next(differing, min(self.revision, other.revision))

    @property
    def standings(self) -> Standings:
        return standings(self.sheet)


class Newcomer(NamedTuple):
    name: str
    resembles: tuple[str, ...]
    """Known players whose names this may be a slip for."""


class Outcome(NamedTuple):
    """A partie after a change."""

    partie: Partie
    action: Action
    step: Step
    before: Sheet
    warning: str | None = None
    newcomers: tuple[Newcomer, ...] = ()


def load_many(session: Session, uids: Sequence[tuple[int, str]]) -> Iterator[Partie]:
    """Reads at once, but replays each partie only when asked, after the transaction if need be."""
    stored = changes.fetch(session, [partie for partie, _ in uids])
    names = names_by_id(session)

    def load(partie: int, uid: str) -> Partie:
        record = tuple(stored.pop(partie))
        return Partie(partie, uid, record, sheet_of(changes.read_journal(partie, record, names)))

    return (load(partie, uid) for partie, uid in uids)
