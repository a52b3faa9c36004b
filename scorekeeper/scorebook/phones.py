"""The little that a phone may do. Every check is made in the transaction that writes."""

import hashlib
from contextlib import suppress

from sqlmodel import Session

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.errors import (
    IllegalError,
    OutOfReachError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.model import SCORING_VERBS
from scorekeeper.core.words import split
from scorekeeper.notation.entries import verb_of
from scorekeeper.notation.forms import UNDO, Spelt, line_of
from scorekeeper.notation.setups import Options
from scorekeeper.partie import seen
from scorekeeper.partie.entering import Asking, Choice, Complete, Typed
from scorekeeper.partie.slips import doubt, overwriting
from scorekeeper.partie.step import Stepped, step
from scorekeeper.partie.stored import Partie
from scorekeeper.review import board
from scorekeeper.review.history import open_tonight
from scorekeeper.scorebook.editing import Editing
from scorekeeper.scorebook.playing import Playing
from scorekeeper.scorebook.values import Accepted, Submission
from scorekeeper.store import nights, parties
from scorekeeper.store.schema import SubmissionRow

_REMATCH = "rematch"


class Phones(Playing):
    def submit(self, sent: Submission) -> Accepted | Asking:
        """Sending the same again changes nothing, and is accepted again."""
        if not self.path.exists():
            raise StorageError("There is no database at {path}.", path=self.path)
        what = sent.line if isinstance(sent.line, str) else sorted(sent.line.items())
        digest = hashlib.blake2b(ascii((sent.partie, what)).encode(), digest_size=8).hexdigest()
        with self._database.writing() as session:
            if known := session.get(SubmissionRow, sent.id):
                if known.digest != digest:
                    raise StaleError("That id was used for another line.")
                result: Partie | Asking = self._load(session, known.partie_id).partie
            elif isinstance(result := self._take(session, sent), Partie):
                session.add(SubmissionRow(id=sent.id, digest=digest, partie_id=result.id))
            if isinstance(result, Asking):
                return result
            return Accepted(result, seen.token(result, parties.epoch(session)))

    def _take(self, session: Session, sent: Submission) -> Partie | Asking:
        _check_on_the_board(session, sent.partie)
        editing = Editing(session, self._load(session, sent.partie), self._cards, sent.by)
        partie, epoch = editing.loaded.partie, parties.epoch(session)
        _check_in_time(session, sent, partie, epoch)
        command = (
            sent.line.strip().lower() if isinstance(sent.line, str) else sent.line.get("button")
        )
        if command == UNDO:
            return _take_back(editing, sent, is_as_seen=sent.seen == seen.token(partie, epoch))
        if command == _REMATCH:
            return self._play_again(session, partie, sent.by)
        try:
            return _enter(editing, sent)
        except StorageError:
            raise
        except ScorekeeperError:
            if partie.sheet.is_over:
                raise StaleError("This partie is over.") from None
            raise

    def _play_again(self, session: Session, partie: Partie, sender: str) -> Partie:
        if partie.drawn:
            raise IllegalError("During a night, the next partie is drawn.")
        if not partie.sheet.is_over:
            raise IllegalError("This partie is still being played.")
        if parties.rematch_of(session, partie.id):
            raise StaleError("The rematch has already begun.")
        current = parties.current(session)
        started = self._rematch(session, partie, Options(), sender).partie
        if current not in (None, partie.id):  # Whoever types in the shell must stay at their table.
            parties.make_current(session, current)
        return started


def _check_on_the_board(session: Session, partie: int) -> None:
    if partie in open_tonight(session):  # Which spares working out the whole board.
        return
    tables, earlier, _ = board.shown(session)
    if partie in earlier:
        raise StaleError("That partie is over, and its players have moved on.")
    if partie not in tables:
        raise OutOfReachError("That partie is not on the board.")


def _check_in_time(session: Session, sent: Submission, partie: Partie, epoch: int) -> None:
    again = Message("Look, and try again.")
    if sent.seen is not None and not seen.still_holds(sent.seen, partie, epoch):
        raise StaleError("The seats have changed, or a backup was restored.", again)
    if sent.hand not in (None, hand := partie.standings.hands + 1):
        raise StaleError(
            "That was for hand {then}, and this is hand {now}.", again, then=sent.hand, now=hand
        )
    night = partie.sheet.is_over and partie.drawn and nights.find(session, partie.drawn.night)
    if night and not nights.is_open(night):
        raise StaleError("The night is over, so only the scorekeeper can change its results.")


def needs_a_hand(line: object) -> bool:
    return not isinstance(line, str) or line.strip().lower() not in (UNDO, _REMATCH)


def _take_back(editing: Editing, sent: Submission, *, is_as_seen: bool) -> Partie | Asking:
    partie = editing.loaded.partie
    if not is_as_seen:
        raise StaleError("That is no longer the last thing entered.", "Look, and try again.")
    if not (partie.last_part or partie.last_scored):
        raise IllegalError("A phone can take back only a part, a hand, a meld or a penalty.")
    if not isinstance(sent.line, str) and (question := doubt(partie, None)):
        return Asking(question, [Choice("y", tr("yes, take it back"), Typed([UNDO]))])
    return editing.undo().partie


def _enter(editing: Editing, sent: Submission) -> Partie | Asking:
    table = editing.sheet.table
    line, question, whole = (
        Spelt(sent.line) if isinstance(sent.line, str) else line_of(sent.line, table)
    )
    typed = Typed(words := split(line), in_parts=True, asks=True, sure=sent.sure, letters=ENGLISH)
    if words and verb_of(words[0], table) not in (None, *SCORING_VERBS):
        raise IllegalError("A phone can enter only parts, hands, melds and penalties.")
    partie = editing.loaded.partie
    if not isinstance(sent.line, str):
        if (
            whole
            and not partie.parts
            and _tried(partie, all_of_it := typed._replace(words=split(whole)))
        ):
            yes = Choice("y", tr("yes, the whole hand"), all_of_it)
            no = Choice("n", tr("no, wait for the others"), typed)
            return Asking(Message("Is that the whole hand?"), [yes, no])
        if question := question or _slip(partie, _tried(partie, typed), sent.by):
            return Asking(question, [Choice("y", tr("yes, record it"), typed)])
    result = editing.enter(typed)
    return result if isinstance(result, Asking) else result.partie


def _tried(partie: Partie, typed: Typed) -> Stepped | None:
    with suppress(ScorekeeperError):
        return step(partie.sheet, partie.hand, typed._replace(sure=True))
    return None


def _slip(partie: Partie, tried: Stepped | None, sender: str) -> Message | None:
    if tried and tried.hand:
        return overwriting(partie, tried.hand, sender)
    return doubt(partie, tried.line.entry) if isinstance(tried, Complete) else None
