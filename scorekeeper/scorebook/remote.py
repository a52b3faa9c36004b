"""What phones and scripts may do, and how their words are carried out."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlmodel import Session

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import (
    IllegalError,
    NotFoundError,
    OutOfReachError,
    ScorekeeperError,
    StaleError,
    StorageError,
    TooManyError,
    UnreadableError,
)
from scorekeeper.core.words import command_name
from scorekeeper.engine.scoring import SCORING_VERBS, Verb
from scorekeeper.engine.table import Setup, Table
from scorekeeper.notation.entries import names_a_player, verb_of
from scorekeeper.notation.flags import split_flags
from scorekeeper.notation.name_lists import Members, listed_names
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.request import Request
from scorekeeper.partie.setups import Options, parse_setup, rematch_setup
from scorekeeper.partie.step import Complete, StepResult, step
from scorekeeper.review import board
from scorekeeper.review.nights import load_night
from scorekeeper.scorebook.editing import Transaction
from scorekeeper.scorebook.playing import Playing
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.store import backups, nights, parties, submissions
from scorekeeper.store.games import catalogue
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow

NEW, REMATCH, END, UNDO, DELETE = COMMANDS = ("new", "rematch", "end", "undo", "delete")
"""The lines that are no entries."""
_SEATS = (Verb.JOIN, Verb.LEAVE, Verb.SWAP)
_MOST_PARTIES_IN_AN_HOUR = 60


def command_in(words: Sequence[str], table: Table | None = None) -> str | None:
    """Give the command that a line is, if it is no entry."""
    command = command_name(words[0]) if words else None
    is_a_name = table and words[1:] and names_a_player(words[0], table)
    return command if command in COMMANDS and not is_a_name else None


class Remote(Playing):
    """The part of the scorebook that scripts and the phones' pages have in common."""

    @contextmanager
    def _from_afar(self, *, may_create: bool) -> Iterator[Session]:
        """Begin a change. Only the laptop may make a database in the place of a lost one."""
        if backups.loss(self.path) if may_create else not self.path.exists():
            raise StorageError("There is no database at {path}.", path=self.path)
        with self._database.writing(create=may_create) as session:
            yield session

    def _reach(self, session: Session, partie: int | None, by: str, submission: str) -> Transaction:
        """Open a partie to be changed, and refuse one that is out of the phones' reach."""
        if not parties.is_open_tonight(session, partie):  # This spares working out the board.
            tables, earlier, _ = board.shown(session)
            if partie in earlier:
                raise StaleError("That partie is over, and its players have moved on.")
            if partie not in tables:
                raise OutOfReachError("That partie is not on the board.")
        loaded = self._load(session, partie)
        drawn = loaded.partie.drawn
        if drawn and not nights.is_open(session.get_one(NightRow, drawn.night)):
            raise StaleError("The night is over, so only the scorekeeper can change its results.")
        return Transaction(session, loaded, self._cards, by, submission)

    def _begin_another(
        self, session: Session, setup: Setup, by: str, doubts: Sequence[Doubt] = ()
    ) -> Partie:
        """Start a partie. Whoever types at the laptop stays at their own, while that is open."""
        if (
            submissions.parties_started(session, datetime.timedelta(hours=1))
            >= _MOST_PARTIES_IN_AN_HOUR
        ):
            raise TooManyError(
                "Phones may start {most} parties in an hour.", most=_MOST_PARTIES_IN_AN_HOUR
            )
        roster = Roster(session)
        names = {roster.stored_name(seat.name) for seat in setup.seats}
        for row in nights.open_rows(session):
            if not names.isdisjoint(name for name, _ in load_night(session, row).rounds[-1].seats):
                raise IllegalError("During a night, the next partie is drawn.")
        current = parties.current(session)
        is_busy = current is not None and parties.is_open(session, current)
        started = self._start(session, setup, sender=by, doubts=doubts).partie
        if is_busy:
            parties.make_current(session, current)
        return started

    def _play_again(self, session: Session, partie: Partie, by: str) -> Partie:
        if partie.drawn:
            raise IllegalError("During a night, the next partie is drawn.")
        if not partie.sheet.is_over:
            raise IllegalError("This partie is still being played.")
        if parties.rematch_of(session, partie.id):
            raise StaleError("The rematch has already begun.")
        setup = rematch_setup(partie.sheet.table, datetime.date.today())
        started = self._begin_another(session, setup, by)
        parties.find(session, started.id).rematch_of = partie.id
        return started


def new_setup(session: Session, words: Sequence[str]) -> Setup:
    """Parse a `new` line. Its partie is today's, and is of a game that the laptop has."""
    names, flags = split_flags(words[1:], NEW, ("--rule", "--dealer", "--note"))
    if not names:
        raise UnreadableError("`new` needs a game and its players.")
    dealer, note = (next(reversed(flags[flag]), None) for flag in ("--dealer", "--note"))
    players = listed_names(names[1:], Roster(session).known(), Members(()))
    options = Options(dealer, None, note, flags["--rule"])
    return parse_setup(catalogue(session).find(names[0]), players, options, datetime.date.today())


def carry_out(
    editing: Transaction, words: Sequence[str], edit: str | None = None
) -> Outcome | PartsOutcome | None:
    """Make the change that a line comes to, or give None for a correction that changes nothing."""
    partie = editing.loaded.partie
    if edit is not None:
        old, result = _scored_line(partie, edit), read(partie, words, edit)
        is_the_same = isinstance(result, Complete) and result.line.entry == old.entry
        return None if is_the_same else editing.store(result)
    match command_in(words, partie.sheet.table), words[1:]:
        case "undo", []:
            if not (partie.last_part or partie.last_scored):
                raise IllegalError("A phone can take back only a score, or a phone's correction.")
            return editing.reverse(Action.UNDO, is_named=True)
        case "delete", [label]:
            return editing.delete(_scored_line(partie, label).label)
    try:
        return _play_on(editing, words)
    except ScorekeeperError as error:
        if partie.sheet.is_over and not error.choices:
            raise StaleError("This partie is over.") from None
        raise


def _play_on(editing: Transaction, words: Sequence[str]) -> Outcome | PartsOutcome:
    partie, table = editing.loaded.partie, editing.sheet.table
    if command_in(words, table) == END and [*words[1:]] in ([], ["--abandon"]):
        return editing.end(abandon=bool(words[1:]))
    verb = verb_of(words[0], table) if words else None
    if verb is Verb.FINAL:
        raise IllegalError("Only the scorekeeper can enter a result from paper.")
    if verb in _SEATS and partie.drawn:
        raise IllegalError("At a night's table, only the scorekeeper can change the seats.")
    return editing.enter(Request(words, may_be_part=True, letters=ENGLISH))


def read(partie: Partie, words: Sequence[str], edit: str | None = None) -> StepResult:
    """Take the step for an entry or a correction, without storing anything."""
    sheet, request = partie.sheet, Request(words, may_be_part=True, letters=ENGLISH)
    if edit is None:
        return step(sheet, partie.hand, request)
    if words and verb_of(words[0], sheet.moment(sheet.position(edit)).table) not in (
        None,
        *SCORING_VERBS,
    ):
        raise _not_a_score()
    return step(sheet, partie.hand, request._replace(action=Action.EDIT, label=edit))


def _scored_line(partie: Partie, label: str) -> Line:
    try:
        line = partie.sheet.lines[partie.sheet.position(label)]
    except NotFoundError as error:
        raise StaleError(error.cause) from None
    if line.entry.verb not in SCORING_VERBS:
        raise _not_a_score()
    return line


def _not_a_score() -> IllegalError:
    return IllegalError("A phone can correct only the lines that keep the score.")
