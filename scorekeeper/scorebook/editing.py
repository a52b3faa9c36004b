"""This module changes one partie within one transaction."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from sqlmodel import Session

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.names import Newcomer
from scorekeeper.engine.entry import Choice, Question, UnfinishedHand
from scorekeeper.notation.name_lists import Members
from scorekeeper.partie.checks import check_correction, overridden
from scorekeeper.partie.journal import Action, Change, LineChange, Reversal
from scorekeeper.partie.parts import (
    StoredPart,
    changed_parts,
    obsolete_parts,
    parts_still_apply,
    whose,
)
from scorekeeper.partie.request import FrontEnd, Request
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.step import Complete, Waiting, step
from scorekeeper.scorebook.attendance import namesake, seated_twice, update_attendance
from scorekeeper.scorebook.base import LoadedPartie
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.store import nights, parties, parts
from scorekeeper.store.roster import Roster


class Transaction:
    """One transaction on one partie. `loaded` follows the partie as it changes."""

    def __init__(
        self,
        session: Session,
        loaded: LoadedPartie,
        cards: CardLanguage | None,
        sender: str | None = None,
    ) -> None:
        self._session, self._cards, self._sender = session, cards, sender
        self.loaded = loaded
        self.sheet = loaded.partie.sheet

    @cached_property
    def _roster(self) -> Roster:
        """All the players, which are read only when the seats change."""
        return Roster(self._session)

    def stored_name(self, name: str) -> str:
        """Give the name of someone who takes a seat, in the spelling that is stored."""
        members = Members(self._roster.members() if self.loaded.partie.drawn else ())
        return self._roster.stored_name(members.meant_by(name))

    def enter(
        self, request: Request, front_end: FrontEnd
    ) -> Question[Request] | Outcome | PartsOutcome:
        """Take the step for a request, and store its result unless there is a question."""
        result = step(self.sheet, self.loaded.partie.hand, request, front_end, self.stored_name)
        if isinstance(result, Complete) and result.line.entry.arrivals:
            return self.store(result)  # Whoever arrives is bound to come from elsewhere.
        if found := namesake(self._session, self.loaded.partie, request.words):
            word, name = found
            doubt = Message(
                "{word:q} is read as {name} here, and not as the player of that name elsewhere.",
                word=word,
                name=name,
            )
            if not isinstance(result, Question) and front_end is FrontEnd.SHELL:
                return self.store(result._replace(doubt=doubt + result.doubt))
            return _whole_name_question(doubt, request, word, name)
        return result if isinstance(result, Question) else self.store(result)

    def store(self, result: Waiting | Complete) -> Outcome | PartsOutcome:
        """Store what a step came to: a part, or a line of the sheet."""
        if isinstance(result, Waiting):
            return self._give(result.hand)._replace(doubt=result.doubt)
        if result.hand is None:
            outcome = self.make(result.change)
            return outcome._replace(doubt=outcome.doubt or result.doubt)
        senders = [*(each.sender for each in self.loaded.partie.parts), self._sender]
        if any(sender is not None for sender in senders):
            self._sender = ", ".join(dict.fromkeys(filter(None, senders)))
        outcome = self.make(result.change)
        return outcome._replace(dropped=(), replaced=result.hand.replaced, doubt=result.doubt)

    def undo(self) -> Outcome | PartsOutcome:
        """Take back whichever came last, a part or a change."""
        if last := self.loaded.partie.last_part:
            return self.drop([last])._replace(action=Action.UNDO)
        return self.make(Reversal(Action.UNDO))

    def drop(self, dropped: Sequence[StoredPart]) -> PartsOutcome:
        """Remove some parts of the hand in progress."""
        old = self.loaded.partie
        parts.remove(self._session, old.id, dropped)
        numbers = {each.number for each in dropped}
        self._keep([each for each in old.parts if each.number not in numbers])
        return PartsOutcome(self.loaded.partie, Action.DELETE, whose(dropped, self.sheet.table))

    def _give(self, hand: UnfinishedHand) -> PartsOutcome:
        old, table = self.loaded.partie, self.sheet.table
        number = old.parts[-1].number + 1 if old.parts else 1
        data = parts.as_stored(changed_parts(old.hand, hand, table))
        given = StoredPart(number, len(self.loaded.journal.done), data, self._sender)
        if data:
            parts.add(self._session, old.id, given)
            obsolete = obsolete_parts([*old.parts, given])
            parts.remove(self._session, old.id, obsolete)
            parties.mark_played(self._session, old.id)
            self._keep([each for each in (*old.parts, given) if each not in obsolete])
        return PartsOutcome(self.loaded.partie, Action.ADD, whose([given], table), hand.replaced)

    def _keep(self, given: Sequence[StoredPart]) -> None:
        self.loaded = self.loaded._replace(partie=self.loaded.partie._replace(parts=tuple(given)))

    def make(self, change: Change) -> Outcome:
        """Store a change, unless it adds a fault."""
        old, journal, before = self.loaded.partie, self.loaded.journal.copy(), self.sheet
        if old.drawn and change.action is Action.UNDO and not journal.done:
            raise IllegalError(
                "There is nothing to undo at this table.",
                "Another table's line is undone there. "
                "To take a draw back, `discard` the parties of all its tables.",
            )
        made = journal.apply(change)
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
            self._sender,
        )
        changed = old._replace(
            record=(*old.record, *added), sheet=after, done=journal.done, undone=journal.undone
        )
        self.loaded = LoadedPartie(changed, journal)
        self._follow(change, before)
        dropped: Sequence[str] = ()
        if (hand := old.hand) and not parts_still_apply(hand, [made.change], before, after):
            dropped = self.drop(old.parts).whose
        new = self.loaded.partie
        if change.action is Action.AMEND:
            warning = seated_twice(self._session, new, before.table)
        left = old.drawn.night if old.drawn and not new.drawn else None
        outcome = Outcome(new, change.action, made, before, warning, newcomers, dropped, (), left)
        is_correction = isinstance(change, LineChange) and change.action is not Action.ADD
        return outcome._replace(doubt=overridden(before, after)) if is_correction else outcome

    def _follow(self, change: Change, before: Sheet) -> None:
        """Note when the partie was played, and bring its night up to date."""
        partie = self.loaded.partie
        parties.mark_played(self._session, partie.id)
        if partie.sheet.setup != before.setup:
            partie = partie._replace(drawn=nights.place_of(self._session, partie.id))
            self.loaded = self.loaded._replace(partie=partie)
        if partie.drawn:
            tables, is_play = (before.table, partie.sheet.table), change.action is Action.ADD
            update_attendance(self._session, partie.drawn, *tables, is_play=is_play)


def _whole_name_question(
    doubt: Message, request: Request, word: str, name: str
) -> Question[Request]:
    """Ask whether a word stands for a name, and offer the line with the name in its place."""
    pattern = re.compile(f"^{re.escape(word)}(?=$|[,=:])")
    words = [pattern.sub(lambda _: name, each) for each in request.words]
    text = Message("{warning} Record it anyway?", warning=doubt)
    return Question(text, [Choice(tr("yes, record it"), request._replace(words=words), "y")])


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
