"""Stores the lines that scripts post, with every check inside the transaction that writes."""

from collections.abc import Sequence

from sqlmodel import Session

from scorekeeper.core.errors import StaleError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest
from scorekeeper.core.words import split
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import SeenToken, recorded_at
from scorekeeper.scorebook.remote import (
    DELETE,
    NEW,
    REMATCH,
    UNDO,
    Remote,
    carry_out,
    command_in,
    new_setup,
)
from scorekeeper.scorebook.values import Reply, Submission
from scorekeeper.store import parties, submissions

_LOOK_AGAIN = Message("Look, and try again.")


class Scripts(Remote):
    """The part of the scorebook that takes submissions from scripts."""

    def submit(self, sent: Submission) -> Reply:
        """Store what a script has sent, or refuse it. Sending the same again changes nothing."""
        words, fingerprint = split(sent.line), digest(ascii((sent.partie, sent.line, sent.edit)))
        book, may_create = self.answering(sent.answers), command_in(words) == NEW
        if may_create and not self.path.exists():  # A refusal must not create the database.
            with self._database.writing() as in_memory:
                book._carry_out(in_memory, sent, words)
        with self._from_afar(may_create=may_create) as session:
            if known := submissions.find(session, sent.id):
                if known.digest != fingerprint:
                    raise StaleError("That id was used for another line.")
                partie = self._load(session, known.partie_id).partie
            else:
                last = parties.last_id(session)
                partie = book._carry_out(session, sent, words)
                change = 1 if partie.id > last else None
                submissions.note(session, sent.id, partie.id, change, digest=fingerprint)
            return Reply(partie, str(SeenToken.of(partie, parties.epoch(session))))

    def _carry_out(self, session: Session, sent: Submission, words: Sequence[str]) -> Partie:
        is_an_entry = sent.edit is not None or (sent.partie is not None and sent.hand is not None)
        if command_in(words) == NEW and not is_an_entry:
            return self._begin_another(session, new_setup(session, words), sent.by)
        editing = self._reach(session, sent.partie, sent.by, sent.id)
        partie = editing.loaded.partie
        command = command_in(words, partie.sheet.table) if sent.edit is None else None
        if command == NEW:
            return self._begin_another(session, new_setup(session, words), sent.by)
        _check_is_fresh(sent, command, partie, parties.epoch(session))
        if command == REMATCH and not words[1:]:
            return self._play_again(session, partie, sent.by)
        if not (outcome := carry_out(editing, words, sent.edit)):
            return partie
        proposal = editing.proposal(outcome)
        self._settle(proposal.doubts, outcome, proposal.situation)
        return outcome.partie


def _check_is_fresh(sent: Submission, command: str | None, partie: Partie, epoch: int) -> None:
    """Refuse a line that was written before the partie moved on."""
    seen, now = SeenToken.parse(sent.seen or ""), SeenToken.of(partie, epoch)
    if sent.seen is not None and not seen.still_holds(partie, epoch):
        raise StaleError("The seats have changed, or a backup was restored.", _LOOK_AGAIN)
    if sent.edit is not None or command == DELETE:
        if not seen.has_the_lines_of(partie):
            raise StaleError("The sheet has been changed since you opened that line.", _LOOK_AGAIN)
        return
    if command == UNDO and seen != now:
        raise StaleError("That is no longer the last thing entered.", _LOOK_AGAIN)
    if sent.hand is None:
        return
    serial = seen.serial + sent.hand - seen.hand
    if sent.seen and not command and recorded_at(serial, partie) is not None:
        raise StaleError(
            "That was for hand {number}, which is recorded now.", _LOOK_AGAIN, number=sent.hand
        )
    if sent.hand != (number := partie.standings.hands + 1):
        raise StaleError(
            "That was for hand {then}, and this is hand {now}.",
            _LOOK_AGAIN,
            then=sent.hand,
            now=number,
        )
