"""Changes one partie within one transaction."""

import datetime
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from sqlmodel import Session

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import Newcomer
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.scoring import MOVING_VERBS, Stop
from scorekeeper.notation.name_lists import Members
from scorekeeper.partie.checks import check_correction, check_open
from scorekeeper.partie.journal import Action, Activity, Change, End, LineChange, Reversal
from scorekeeper.partie.parts import (
    StoredPart,
    changed_parts,
    obsolete_parts,
    parts_still_apply,
    whose,
)
from scorekeeper.partie.request import Request
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.step import StepResult, Waiting, step
from scorekeeper.scorebook.attendance import follow_seats
from scorekeeper.scorebook.base import LoadedPartie
from scorekeeper.scorebook.changing_tables import seat_exchange
from scorekeeper.scorebook.doubts import Proposal, done_elsewhere
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.store import last_done, nights, parties, parts
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, PartieRow, timestamp


class Transaction:
    """One transaction on one partie. `loaded` follows the partie as it changes."""

    def __init__(
        self,
        session: Session,
        loaded: LoadedPartie,
        cards: CardLanguage | None,
        sender: str | None = None,
        submission: str | None = None,
    ) -> None:
        self._submission = submission
        self._session, self._cards, self._sender = session, cards, sender
        self.loaded, self._old = loaded, loaded.partie
        self.sheet = loaded.partie.sheet
        self._words: Sequence[str] = ()
        # A part is no change, so only the partie's row says when the last one came.
        part_at = session.get_one(PartieRow, self._old.id).played_at if self._old.parts else None
        changed_at = max(part_at or "", self._old.record[-1].made_at)
        self._played_at = datetime.datetime.fromisoformat(changed_at)

    def proposal(self, outcome: Outcome | PartsOutcome) -> Proposal:
        """Give what has been made in this transaction, to be judged before it is committed."""
        return Proposal(self._session, self._old, outcome, self._words, self._played_at)

    @cached_property
    def _roster(self) -> Roster:
        """All the players, which are read only when the seats change."""
        return Roster(self._session)

    def stored_name(self, name: str) -> str:
        """Give the name of someone who takes a seat, in the spelling that is stored."""
        members = Members(self._roster.members() if self.loaded.partie.drawn else ())
        return self._roster.stored_name(members.meant_by(name))

    def enter(self, request: Request) -> Outcome | PartsOutcome:
        """Take the step for a request, and make the change that it comes to."""
        self._words = request.words
        return self.store(step(self.sheet, self.loaded.partie.hand, request, self.stored_name))

    def store(self, result: StepResult) -> Outcome | PartsOutcome:
        """Make the change that a step came to: a part, or a line of the sheet."""
        if isinstance(result, Waiting):
            return self._give(result.hand)._replace(doubts=result.doubts)
        senders = [*(each.sender for each in self.loaded.partie.parts), self._sender]
        if result.hand and any(sender is not None for sender in senders):
            self._sender = ", ".join(dict.fromkeys(filter(None, senders)))
        return self.make(result.change)._replace(hand=result.hand, doubts=result.doubts)

    def delete(self, label: str) -> Outcome:
        """Remove the line with that label."""
        at = self.sheet.position(label)
        return self.make(LineChange(Action.DELETE, at, self.sheet.lines[at].label))

    def end(self, *, abandon: bool = False) -> Outcome:
        """Stop the partie early. Its leaders win, unless it is abandoned or nothing was played."""
        check_open(self.sheet)
        played = any(line.entry.verb in MOVING_VERBS for line in self.sheet.lines)
        return self.make(End(Stop.ABANDONED if abandon or not played else Stop.ENDED))

    def reverse(
        self, action: Literal[Action.UNDO, Action.REDO], *, is_named: bool
    ) -> Outcome | PartsOutcome:
        """Redo a change, or undo whichever came last, a part or a change.

        Unless the partie `is_named`, the last thing that was done anywhere may have been meant.
        """
        doubts = [] if is_named else done_elsewhere(self._session, self._old.id, action)
        if action is Action.UNDO and (last := self.loaded.partie.last_part):
            return self.drop([last])._replace(action=Action.UNDO, doubts=doubts)
        return self.make(Reversal(action))._replace(doubts=doubts)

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
        given = StoredPart(
            number, len(self.loaded.journal.done), data, self._sender, self._submission
        )
        if data:
            parts.add(self._session, old.id, given)
            obsolete = obsolete_parts([*old.parts, given])
            parts.remove(self._session, old.id, obsolete)
            self._note_the_time(is_play=True)
            self._keep([each for each in (*old.parts, given) if each not in obsolete])
        return PartsOutcome(self.loaded.partie, Action.ADD, whose([given], table), hand)

    def _keep(self, given: Sequence[StoredPart]) -> None:
        if tuple(given) != self.loaded.partie.parts:
            last_done.note(self._session, Activity.CHANGE, self._old.id)
        self.loaded = self.loaded._replace(partie=self.loaded.partie._replace(parts=tuple(given)))

    def make(self, change: Change) -> Outcome:
        """Make a change, unless it adds a fault."""
        if not (exchange := seat_exchange(self._session, self.loaded, change)):
            return self._follow(self._append(change))
        other = Transaction(self._session, exchange.other, self._cards, self._sender)
        there, here = other._append(exchange.there), self._append(exchange.here)
        return self._follow(here)._replace(other_table=other._follow(there).partie)

    def _append(self, change: Change) -> Outcome:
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
            names, earlier = after.table.names.values(), before.table.names.values()
            newcomers = self._roster.newcomers(list(names), earlier)
        if isinstance(change, Reversal):
            _check_unmerged(after)
        elif change.action is not Action.ADD:
            check_correction(before, after)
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
        if (hand := old.hand) and not parts_still_apply(hand, [made.change], before, after):
            self.drop(old.parts)
        return Outcome(self.loaded.partie, change.action, made, before, newcomers)

    def _follow(self, outcome: Outcome) -> Outcome:
        """Bring a partie's night up to date with a change, and note when it was played."""
        session, partie = self._session, outcome.partie
        if partie.sheet.setup != outcome.before.setup:
            partie = partie._replace(drawn=nights.readmit(session, partie.id))
            self.loaded = self.loaded._replace(partie=partie)
        follow_seats(session, partie, outcome.before.table)
        self._note_the_time(is_play=outcome.action is Action.ADD)
        return outcome._replace(partie=partie)

    def _note_the_time(self, *, is_play: bool) -> None:
        """Make the partie one of tonight's if it is being played, and prolong its night.

        A correction only keeps it one of tonight's, and so does a line for a night that is over.
        """
        partie = self.loaded.partie
        if partie.drawn and is_play:
            night = self._session.get_one(NightRow, partie.drawn.night)
            if is_play := nights.is_open(night):
                night.played_at = timestamp()
        is_of_today = partie.sheet.setup.date == datetime.date.today()
        parties.mark_played(self._session, partie.id, only_again=not (is_play or is_of_today))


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
