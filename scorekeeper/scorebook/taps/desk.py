"""Takes taps, applies those that it can, and works out the questions about the others."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlmodel import Session

from scorekeeper.core.doubts import YES, Answers, Choice, Doubt
from scorekeeper.core.errors import DoubtError, ScorekeeperError, StorageError, TooManyError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest
from scorekeeper.partie.journal import Action
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import SeenToken, line_ids
from scorekeeper.scorebook.editing import Transaction
from scorekeeper.scorebook.remote import Remote, carry_out, new_setup, read
from scorekeeper.scorebook.taps.doubts import still_playing, tap_doubts
from scorekeeper.scorebook.taps.lines import line_of, new_line
from scorekeeper.scorebook.taps.values import ABOUT, CHOICE, TARGET, Answer, Job, Pending, Tap
from scorekeeper.scorebook.taps.which_hand import Arrival, offer_the_earlier_hand
from scorekeeper.store import parties, submissions
from scorekeeper.store.connection import savepoint
from scorekeeper.store.schema import PendingRow, timestamp

_MOST_PENDING = 1000
_NOW_POSSIBLE = Doubt("now-possible", Message("The table has changed since you sent this."))


class _EarlyError(ScorekeeperError):
    """The tap's hand has not begun."""


class _TrialOver(ScorekeeperError):  # noqa: N818
    """Rolls back a transaction that only tried things out."""


class Taps(Remote):
    """The part of the scorebook that takes taps from the phones' pages."""

    def take(self, tap: Tap) -> Partie | None:
        """Apply a tap or keep it pending. Either way it is on disk, and is never taken twice.

        It gives the partie that it has changed, if no tap was or is pending.
        """
        with self._from_afar(may_create=tap.job is Job.NEW) as session:
            waiting = {row.id: row for row in submissions.pending(session)}
            if tap.id in waiting or submissions.find(session, tap.id):
                return None
            self._withdraw(session, tap)
            if tap.job is Job.ANSWER and (row := waiting.get(tap.fields.get(ABOUT, ""))):
                self._answer(session, row, tap.fields.get(CHOICE))
            if tap.job in (Job.ANSWER, Job.WITHDRAW):
                submissions.note(session, tap.id)
            elif len(waiting) >= _MOST_PENDING:
                raise TooManyError("Too many scores are being sent. Try again.")
            elif not waiting and (changed := self._attempt(session, tap, timestamp())):
                return changed
            else:  # It takes its turn behind any that came before it.
                submissions.keep_pending(
                    session, tap.id, tap.to_json(), timestamp(), is_asked=False
                )
            self._apply_pending(session)
        return None

    def pending(self) -> list[Pending]:
        """Apply the early taps whose hands have begun, and give the rest with their questions."""
        with self._database.reading() as session:
            if not submissions.pending(session):
                return []
        with self._database.writing() as session:
            self._apply_pending(session)
        found, asked = [], set()
        with suppress(_TrialOver), self._database.writing() as session:
            for row in submissions.pending(session):
                tap = Tap.from_json(row.data)
                is_next = row.is_asked and tap.phone not in asked  # A phone shows one at a time.
                found.append(self._question(session, row) if is_next else Pending(tap))
                asked |= {tap.phone} if found[-1].question else set()
            raise _TrialOver
        return found

    def _withdraw(self, session: Session, tap: Tap) -> None:
        """Make sure that no tap which this one replaces is applied from now on."""
        for other in set(tap.replaces) - {tap.id}:
            if not submissions.find(session, other):
                submissions.note(session, other)
        if tap.job is Job.WITHDRAW and tap.partie:
            with _unless_refused():
                editing = self._reach(session, tap.partie, tap.by, tap.id)
                editing.drop(
                    [part for part in editing.loaded.partie.parts if part.id in tap.replaces]
                )

    def _answer(self, session: Session, row: PendingRow, key: str | None) -> None:
        """Let a pending tap be tried as an answer has it, if that is still one of its answers."""
        for answer in self._question(session, row).answers:
            if answer.key == key:
                data = answer.tap.to_json()
                submissions.keep_pending(session, row.id, data, row.came_at, is_asked=False)

    def _apply_pending(self, session: Session) -> None:
        """Try in their order the taps that are no questions, while any can be applied."""
        while any(
            self._attempt(session, Tap.from_json(row.data), row.came_at, is_pending=True)
            for row in submissions.pending(session)
            if not row.is_asked
        ):
            pass

    def _attempt(
        self, session: Session, tap: Tap, came_at: str, *, is_pending: bool = False
    ) -> Partie | None:
        """Apply a tap if it can be, and give its partie. A pending one may become a question."""
        try:
            with self._trying(session, keeps=True):
                before, after = self._apply(session, tap, came_at)
        except _EarlyError:
            return None
        except StorageError:
            raise
        except ScorekeeperError:
            if is_pending:
                submissions.keep_pending(session, tap.id, tap.to_json(), came_at, is_asked=True)
            return None
        change = after.revision if before is None or before.record != after.record else None
        submissions.note(session, tap.id, after.id, change, phone=tap.phone)
        return after

    def _question(self, session: Session, row: PendingRow) -> Pending:
        """Work out what there is to ask about a tap now. Once asked, it never goes in by itself."""
        tap = Tap.from_json(row.data)
        try:
            with self._trying(session, keeps=False):
                self._apply(session, tap._replace(accepted=()), row.came_at, is_asked=True)
        except _EarlyError:
            pass
        except StorageError:
            raise
        except ScorekeeperError as question:
            return Pending(tap, question, list(self._answers_to(session, question, tap)))
        return Pending(tap)

    def _answers_to(
        self, session: Session, question: ScorekeeperError, tap: Tap
    ) -> Iterator[Answer]:
        is_doubted = isinstance(question, DoubtError)
        for choice in question.choices:
            if choice.keys != YES and (choice.settles or choice.replaces or not is_doubted):
                chosen, result = self._choosing(session, tap, choice)
                yield Answer(
                    digest(ascii((choice.words, sorted(choice.accepts)))), choice, chosen, result
                )
        if isinstance(question, DoubtError):
            keys = sorted(question.keys)
            yield Answer(digest(ascii(keys)), None, tap._replace(accepted=keys))

    def _choosing(self, session: Session, tap: Tap, choice: Choice) -> tuple[Tap, object]:
        """Give a tap with the line that an answer offers, and what that line would come to."""
        chosen = tap._replace(words=choice.words, accepted=sorted(choice.accepts))
        if choice.replaces:
            return chosen, None
        partie, label = self._load(session, tap.partie).partie, None
        if choice.words[0] == Action.EDIT:
            _, label, *words = choice.words
            target = line_ids(partie)[partie.sheet.position(label)].origin
            seen = str(SeenToken.of(partie, parties.epoch(session)))
            chosen = chosen._replace(
                job=Job.CORRECT,
                fields={**tap.fields, TARGET: target},
                words=words,
                seen=seen,
                ahead=0,
            )
        with _unless_refused():
            return chosen, read(partie, chosen.words, label)
        return chosen, None

    def _apply(
        self, session: Session, tap: Tap, came_at: str, *, is_asked: bool = False
    ) -> tuple[Partie | None, Partie]:
        """Make a tap's change, and give any partie that it found with the one that it leaves."""
        book = self.answering(Answers(accepted=frozenset(tap.accepted)))
        if tap.job is Job.NEW:
            with _as_whole_lines(words := new_line(tap)):
                setup = new_setup(session, words)
                doubts = still_playing(session, setup)
                return None, book._begin_another(
                    session, setup, tap.by, doubts + _at_least_one(is_asked, doubts)
                )
        if tap.job is Job.REMATCH and tap.partie and parties.rematch_of(session, tap.partie):
            partie = self._load(session, tap.partie).partie
            return partie, partie  # Whoever asks second has what they wanted.
        editing = self._reach(session, tap.partie, tap.by, tap.id)
        partie, when = editing.loaded.partie, datetime.datetime.fromisoformat(came_at)
        if tap.job is Job.REMATCH:
            return None, book._play_again(session, partie, tap.by)
        arrival = Arrival(session, tap, when, partie, parties.epoch(session))
        if arrival.lateness < 0 and not partie.sheet.is_over:
            raise _EarlyError
        return partie, book._change_as_tapped(editing, arrival, is_asked=is_asked)

    def _change_as_tapped(
        self, editing: Transaction, arrival: Arrival, *, is_asked: bool
    ) -> Partie:
        try:
            words, edit = line_of(arrival.tap, arrival.partie)
            outcome = carry_out(editing, words, edit)
        except ScorekeeperError as refusal:
            offer_the_earlier_hand(arrival, refusal)
            raise
        if outcome is None:
            self._settle(_at_least_one(is_asked, []))
            return arrival.partie
        proposal = editing.proposal(outcome)
        doubts = [*tap_doubts(arrival, outcome), *proposal.doubts]
        with _as_whole_lines(words):
            self._settle(doubts + _at_least_one(is_asked, doubts), outcome, proposal.situation)
        return outcome.partie

    @contextmanager
    def _trying(self, session: Session, *, keeps: bool) -> Iterator[None]:
        try:
            with savepoint(session, keeps=keeps):
                yield
        finally:
            self._remembered.last = None  # It may have been read from what is rolled back.


def _at_least_one(is_asked: bool, doubts: Sequence[Doubt]) -> list[Doubt]:
    """Give the doubt of a tap that was asked about, if it has no other any more."""
    return [_NOW_POSSIBLE] * (is_asked and not doubts)


@contextmanager
def _as_whole_lines(words: Sequence[str]) -> Iterator[None]:
    """Put each name that a question offers into the line that raised it."""
    try:
        yield
    except DoubtError as error:
        error.choices = [choice.instead_of(words) for choice in error.choices]
        raise


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except ScorekeeperError:
        pass
