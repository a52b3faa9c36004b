"""One transaction in which a partie may change."""

from collections import Counter
from functools import cached_property

from sqlmodel import Session

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import Newcomer
from scorekeeper.partie.checks import check_correction
from scorekeeper.partie.journal import Action, Change, LineChange, Reversal
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.scorebook.base import Loaded
from scorekeeper.scorebook.values import Outcome
from scorekeeper.store import parties
from scorekeeper.store.roster import Roster


class Editing:
    def __init__(self, session: Session, loaded: Loaded, cards: CardLanguage) -> None:
        self._session, self._cards = session, cards
        self.loaded = loaded
        self.sheet = loaded.partie.sheet

    @cached_property
    def _roster(self) -> Roster:
        """Only a change of seats needs the people read."""
        return Roster(self._session)

    def spell(self, name: str) -> str:
        return self._roster.spell(name)

    def make(self, change: Change) -> Outcome:
        """Store a change, unless it adds a fault."""
        old, journal, before = self.loaded.partie, self.loaded.journal.copy(), self.sheet
        step = journal.apply(change)
        after = sheet_of(journal, self._cards, before)
        newcomers: tuple[Newcomer, ...] = ()
        if after.moment().table.seating != before.moment().table.seating:
            newcomers = self._roster.newcomers(list(after.table.names.values()))
        if isinstance(change, Reversal):
            _check_unmerged(after)
        elif change.action is not Action.ADD:
            check_correction(before, after)
        warning = None
        if isinstance(change, LineChange) and change.entry:
            warning = change.entry.warning(after.moment(change.position))
        added = parties.append(
            self._session,
            old.id,
            journal.revision,
            [change],
            before,
            after,
            lambda name: self._roster.enrol(name),
        )
        self.loaded = Loaded(old._replace(record=(*old.record, *added), sheet=after), journal)
        return Outcome(self.loaded.partie, change.action, step, before, warning, newcomers)


def _check_unmerged(sheet: Sheet) -> None:
    [(name, seats)] = Counter(sheet.contents.names.values()).most_common(1)
    if seats > 1:
        raise IllegalError(
            "That would seat {name} twice, since the name that it brings back has been merged into "
            "{name}.",
            "Use `amend` or `edit` instead. If they are two people, `restore` the backup that was "
            "taken before the merge: `backup --list` shows it.",
            name=name,
        )
