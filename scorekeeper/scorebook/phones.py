"""This module does what a phone may do, with every check inside the transaction that writes."""

import datetime

from sqlmodel import Session, col, delete

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import (
    DoubtError,
    IllegalError,
    NotFoundError,
    OutOfReachError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest
from scorekeeper.engine.scoring import SCORING_VERBS
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import SeenToken
from scorekeeper.partie.setups import Options
from scorekeeper.partie.step import Complete
from scorekeeper.review import board
from scorekeeper.review.history import open_tonight
from scorekeeper.scorebook.editing import Transaction
from scorekeeper.scorebook.phone_doubts import Tap
from scorekeeper.scorebook.phone_lines import read_submission, too_late
from scorekeeper.scorebook.playing import Playing
from scorekeeper.scorebook.values import Outcome, PartsOutcome, Reply, Submission
from scorekeeper.store import nights, parties
from scorekeeper.store.schema import SubmissionRow, insert_rows, timestamp

_UNDO, _REMATCH = "undo", "rematch"
_IDS_ARE_KEPT = datetime.timedelta(days=7)
_LOOK_AGAIN = Message("Look, and try again.")
_NEW_SEATS = Message("The seats have changed, or a backup was restored.")
_CHANGED = Doubt("changed", Message("The table has changed since you sent this. Record it now?"))
_NO_WAY_BACK = Doubt(
    "rematch", Message("Start a rematch? Phones then cannot correct this partie any more.")
)


class Phones(Playing):
    """The part of the scorebook that takes submissions from phones and scripts."""

    def submit(self, sent: Submission) -> Reply:
        """Store what a phone has sent, or ask about it. Sending the same again changes nothing."""
        if not self.path.exists():
            raise StorageError("There is no database at {path}.", path=self.path)
        fingerprint = _fingerprint(sent)
        try:
            with self._database.writing() as session:
                known = session.get(SubmissionRow, sent.id)
                if known and known.digest != fingerprint:
                    raise StaleError("That id was used for another line.")
                if not known:
                    _check_on_the_board(session, sent.partie)
                loaded = self._load(session, known.partie_id if known else sent.partie)
                partie, epoch = loaded.partie, parties.epoch(session)
                if not known:
                    editing = Transaction(session, loaded, self._cards, sent.by)
                    partie = self.answering(sent.answers)._carry_out(session, editing, sent, epoch)
                    _note_submission(session, sent.id, fingerprint, partie.id)
        except ScorekeeperError as error:
            if not (error.choices or isinstance(error, DoubtError)):
                raise
            return Reply(partie, str(SeenToken.of(partie, epoch)), error)
        return Reply(partie, str(SeenToken.of(partie, epoch)))

    def _carry_out(
        self, session: Session, editing: Transaction, sent: Submission, epoch: int
    ) -> Partie:
        partie = editing.loaded.partie
        if partie.drawn and not nights.is_open(nights.find(session, partie.drawn.night)):
            raise StaleError("The night is over, so only the scorekeeper can change its results.")
        cause, recorded = _staleness(sent, partie, epoch)
        command = command_of(sent)
        if cause and sent.is_from_a_page and not command and sent.edit is None:
            raise too_late(partie, sent, cause, recorded)
        if cause:
            raise StaleError(cause, _LOOK_AGAIN)
        if command == _REMATCH:
            return self._play_again(session, partie, sent)
        if command == _UNDO:
            outcome = _take_back(editing, sent, epoch)
        elif sent.edit is None:
            outcome = _enter(editing, sent)
        elif corrected := _correct(editing, sent, sent.edit):
            outcome = corrected
        else:
            return partie  # There is nothing to store, to mark or to announce.
        proposal = editing.proposal(outcome)
        doubts = proposal.doubts
        if sent.is_from_a_page:
            doubts += Tap(sent, partie, outcome, _now()).doubts
        self._settle(doubts, outcome, proposal.situation)
        if "only-ask" in sent.form:  # The page is bringing a question or a refusal up to date.
            raise DoubtError([_CHANGED], proposal.situation, outcome)
        return outcome.partie

    def _play_again(self, session: Session, partie: Partie, sent: Submission) -> Partie:
        if partie.drawn:
            raise IllegalError("During a night, the next partie is drawn.")
        if not partie.sheet.is_over:
            raise IllegalError("This partie is still being played.")
        if parties.rematch_of(session, partie.id):
            raise StaleError("The rematch has already begun.")
        current, doubts = parties.current(session), [_NO_WAY_BACK] * sent.is_from_a_page
        started = self._rematch(session, partie, Options(), sent.by, doubts).partie
        if current not in (None, partie.id):  # Whoever types in the shell must stay at their table.
            parties.make_current(session, current)
        return started


def command_of(sent: Submission) -> str | None:
    """Give `undo` or `rematch`, if that is what was sent. Anything else is an entry."""
    word = sent.form.get("button") if sent.line is None else sent.line.strip().lower()
    return word if word in (_UNDO, _REMATCH) and sent.edit is None else None


def _fingerprint(sent: Submission) -> str:
    what = sorted(sent.form.items()) if sent.line is None else sent.line
    return digest(ascii((sent.partie, what, sent.edit)))


def _note_submission(session: Session, id_: str, fingerprint: str, partie: int) -> None:
    """Remember a submission, and forget those that nobody can still be sending again."""
    row = {"id": id_, "digest": fingerprint, "partie_id": partie, "made_at": timestamp()}
    insert_rows(session, SubmissionRow, [row])
    is_old = col(SubmissionRow.made_at) < timestamp(_IDS_ARE_KEPT)
    session.connection().execute(delete(SubmissionRow).where(is_old))


def _check_on_the_board(session: Session, partie: int) -> None:
    if partie in open_tonight(session):  # This spares working out the whole board.
        return
    tables, earlier, _ = board.shown(session)
    if partie in earlier:
        raise StaleError("That partie is over, and its players have moved on.")
    if partie not in tables:
        raise OutOfReachError("That partie is not on the board.")


def _staleness(sent: Submission, partie: Partie, epoch: int) -> tuple[Message | None, Line | None]:
    """Say why a submission comes too late, if it does, and find the hand that it was meant for."""
    seen = None if sent.seen is None else SeenToken.parse(sent.seen)
    if seen and not seen.still_holds(partie, epoch):
        return _NEW_SEATS, None
    if sent.hand is None or sent.edit is not None:
        return None, None
    if seen and not command_of(sent) and (recorded := seen.recorded_since(sent.hand, partie)):
        text = Message("That was for hand {number}, which is recorded now.", number=recorded.label)
        return text, recorded
    if sent.hand != (now := partie.standings.hands + 1):
        text = Message("That was for hand {then}, and this is hand {now}.", then=sent.hand, now=now)
        return text, None
    return None, None


def _take_back(editing: Transaction, sent: Submission, epoch: int) -> Outcome | PartsOutcome:
    partie = editing.loaded.partie
    if sent.seen != str(SeenToken.of(partie, epoch)):
        raise StaleError("That is no longer the last thing entered.", _LOOK_AGAIN)
    if not (partie.last_part or partie.last_scored):
        raise IllegalError(
            "A phone can take back only a part, a hand, a meld, a penalty or a phone's correction."
        )
    return editing.reverse(Action.UNDO, is_named=True)


def _enter(editing: Transaction, sent: Submission) -> Outcome | PartsOutcome:
    partie = editing.loaded.partie
    try:
        return editing.store(read_submission(partie, sent))
    except ScorekeeperError as error:
        if partie.sheet.is_over and not error.choices:
            raise StaleError("This partie is over.") from None
        raise


def _correct(editing: Transaction, sent: Submission, label: str) -> Outcome | PartsOutcome | None:
    partie = editing.loaded.partie
    if not SeenToken.parse(sent.seen or "").has_the_lines_of(partie):
        raise StaleError("The sheet has been changed since you opened that line.", _LOOK_AGAIN)
    try:
        old = partie.sheet.lines[partie.sheet.position(label)]
    except NotFoundError as error:
        raise StaleError(error.cause) from None
    if old.entry.verb not in SCORING_VERBS:
        raise IllegalError("A phone can correct only hands, melds and penalties.")
    result = read_submission(partie, sent)
    is_the_same = isinstance(result, Complete) and result.line.entry == old.entry
    return None if is_the_same else editing.store(result)


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)
