"""These use cases start, record and correct parties."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError, PartieOverError, StaleError
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Question
from scorekeeper.engine.scoring import SCORING_VERBS, Stop, Verb
from scorekeeper.engine.table import Setup
from scorekeeper.notation.entries import PART
from scorekeeper.notation.name_lists import Members, listed_names
from scorekeeper.notation.seating import parse_seating
from scorekeeper.notation.setups import (
    Options,
    amended,
    check_distinct,
    moved_to,
    parse_setup,
    parse_uid,
    rematch_setup,
    with_options,
)
from scorekeeper.partie.checks import addition, check_open, check_seating
from scorekeeper.partie.journal import (
    Action,
    Activity,
    AppliedEdit,
    Contents,
    End,
    Journal,
    LastDone,
    LineChange,
    Reversal,
    SetupChange,
)
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import StoredPart
from scorekeeper.partie.request import FrontEnd, Request
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.scorebook.attendance import how_the_night_goes_on, outside_the_night
from scorekeeper.scorebook.base import ScorebookBase
from scorekeeper.scorebook.editing import Transaction
from scorekeeper.scorebook.values import Outcome, PartieRef, PartsOutcome, Words
from scorekeeper.store import last_done, parties
from scorekeeper.store.roster import Roster

_AS_NEW = Options()


class Playing(ScorebookBase):
    """The part of the scorebook that keeps score."""

    def start(
        self, game: str, players: Words, options: Options = _AS_NEW, uid: str | None = None
    ) -> Outcome:
        """Start a partie and make it current. A `uid` makes it the copy of an exported one."""
        names = words_of(players) if uid else self.as_listed(players)
        named = self.games().find(game)
        setup = parse_setup(
            named.as_exported(options.rules) if uid else named,
            names,
            options,
            datetime.date.today(),
        )
        uid = None if uid is None else parse_uid(uid)
        with self._database.writing(create=True) as session:
            if uid and (holder := parties.holder_of(session, uid)):
                raise IllegalError(
                    "Partie {holder} already has the uid {uid}.",
                    "Leave --uid out.",
                    holder=holder,
                    uid=uid,
                )
            return self._start(session, setup, uid)

    def rematch(self, options: Options = _AS_NEW, partie: PartieRef = None) -> Outcome:
        """Start another partie for the same table, with the first deal one seat on."""
        with self._database.writing() as session:
            return self._rematch(session, self._load(session, partie).partie, options)

    def rematch_of(self, partie: int) -> int | None:
        """Give the ID of the rematch that has been started for a partie, if any."""
        with self._database.reading() as session:
            return parties.rematch_of(session, partie)

    def resume(self, partie: int) -> Partie:
        """Make a partie current, even one that was discarded."""
        with self._database.writing() as session:
            parties.find(session, partie, discarded=True).discarded = False
            parties.make_current(session, partie)
            return self._load(session, partie).partie

    def discard(self, ranges: Sequence[range]) -> list[int]:
        """Hide parties everywhere, and say which were not hidden already."""
        with self._database.writing() as session:
            parties.ids_in(session, ranges, discarded=True)
            hidden = [partie for ids in ranges for partie in parties.hide(session, ids)]
            if parties.current(session) in hidden:
                parties.make_current(session, None)
            return sorted(hidden)

    def enter(
        self,
        request: Request,
        front_end: FrontEnd,
        partie: PartieRef = None,
        seen: PartieRef = None,
    ) -> Question[Request] | Outcome | PartsOutcome:
        """Take any line from any front end, or say what must be asked first."""
        with self._editing(partie, seen) as editing:
            return editing.enter(request, front_end)

    def part(self, words: Words, partie: PartieRef = None) -> Outcome | PartsOutcome:
        """Add one side's part of the hand in progress. The last one records the hand."""
        request = Request([f"/{PART}", *words_of(words)], may_be_part=True)
        outcome = self.enter(request, FrontEnd.SHELL, partie)
        assert not isinstance(outcome, Question)
        return outcome

    def drop_parts(
        self, partie: PartieRef = None, only: Sequence[StoredPart] | None = None
    ) -> PartsOutcome:
        """Drop the parts of the hand in progress: all of them, or `only` some."""
        with self._editing(partie, None) as editing:
            given = editing.loaded.partie.parts
            return editing.drop([each for each in given if only is None or each in only])

    def record(self, entry: Words, partie: PartieRef = None) -> Outcome:
        """Add any whole line, as it would be typed in table mode."""
        return self._put(Request(words_of(entry)), partie, None)

    def seat(self, verb: Verb, words: Sequence[str], partie: PartieRef = None) -> Outcome:
        """Add a `join`, `leave`, `swap` or `dealer` line, whatever the players are called."""
        with self._editing(partie, None) as editing:
            entry = parse_seating(verb, words, editing.sheet.table, editing.stored_name)
            return editing.make(addition(editing.sheet, entry)[0])

    def edit(
        self, line: str, entry: Words, partie: PartieRef = None, seen: PartieRef = None
    ) -> Outcome:
        """Replace the line with that label, or correct only the sides that the entry names."""
        return self._put(Request(words_of(entry), Action.EDIT, line), partie, seen)

    def insert(
        self, line: str, entry: Words, partie: PartieRef = None, seen: PartieRef = None
    ) -> Outcome:
        """Put an entry before the line with that label."""
        return self._put(Request(words_of(entry), Action.INSERT, line), partie, seen)

    def delete(self, line: str, partie: PartieRef = None, seen: PartieRef = None) -> Outcome:
        """Remove the line with that label."""
        with self._editing(partie, seen) as editing:
            position = editing.sheet.position(line)
            return editing.make(
                LineChange(Action.DELETE, position, editing.sheet.lines[position].label)
            )

    def amend(
        self,
        players: Words = (),
        options: Options = _AS_NEW,
        partie: PartieRef = None,
        seen: PartieRef = None,
        *,
        game: str | None = None,
    ) -> Outcome:
        """Correct a partie's seats, game, dealer, date, note or house rules."""
        new_game = None if game is None else self.games().find(game)
        seats = self.as_listed(players)
        with self._editing(partie, seen) as editing:
            sheet, today = editing.sheet, datetime.date.today()
            on_sheet = {p for e in sheet.contents.entries for p in (*e.players, *e.arrivals)}
            table = sheet.opening.table
            setup = amended(table, seats, options, on_sheet, editing.stored_name, today)
            setup = moved_to(setup, new_game) if new_game else setup
            check_seating(sheet, setup)
            return editing.make(SetupChange(Action.AMEND, setup))

    def end(
        self, *, abandon: bool = False, partie: PartieRef = None, seen: PartieRef = None
    ) -> Outcome:
        """Stop a partie early. Its leaders win, unless it is abandoned or nothing was played."""
        with self._editing(partie, seen) as editing:
            check_open(editing.sheet)
            played = any(line.entry.verb in SCORING_VERBS for line in editing.sheet.lines)
            return editing.make(End(Stop.ABANDONED if abandon or not played else Stop.ENDED))

    def done_elsewhere(self, partie: PartieRef = None) -> LastDone | None:
        """Give the last thing that was done, unless it was done to this partie."""
        with self._database.reading() as session:
            last = last_done.fetch(session)
            if last is None or last.is_to(self._find(session, partie).id):
                return None
            # Table mode stays on its partie while another terminal starts one of its own.
            return None if last == (Activity.START, parties.current(session)) else last

    def undo(self, partie: PartieRef = None, seen: PartieRef = None) -> Outcome | PartsOutcome:
        """Take back whichever came last, a part or a change."""
        with self._editing(partie, seen) as editing:
            if isinstance(seen, Partie) and seen.parts != editing.loaded.partie.parts:
                raise _stale()
            return editing.undo()

    def redo(self, partie: PartieRef = None, seen: PartieRef = None) -> Outcome:
        """Restore the change that was last undone."""
        with self._editing(partie, seen) as editing:
            return editing.make(Reversal(Action.REDO))

    def as_listed(self, players: Words, *, at_a_night: bool = False) -> list[str]:
        """Give the names in a list such as `Ann, Ben and Cat`, or `Oma, Jürgen und Käthe`.

        At a night, a member's name of several words needs neither quotes nor commas.
        """
        with self._database.reading() as session:
            roster = Roster(session)
            members = Members(roster.members() if at_a_night else ())
            return listed_names(words_of(players), roster.known(), members)

    def _rematch(
        self, session: Session, old: Partie, options: Options, sender: str | None = None
    ) -> Outcome:
        setup = with_options(
            rematch_setup(old.sheet.table, datetime.date.today()), options, datetime.date.today()
        )
        outcome = self._start(session, setup, sender=sender)
        parties.find(session, outcome.partie.id).rematch_of = old.id
        return outcome

    def _start(
        self, session: Session, setup: Setup, uid: str | None = None, sender: str | None = None
    ) -> Outcome:
        roster = Roster(session)
        setup = Contents(setup, (), None).with_stored_names(roster.stored_name).setup
        check_distinct([seat.name for seat in setup.seats])
        new = roster.newcomers([seat.name for seat in setup.seats])
        sheet = sheet_of(Journal(setup), self._cards)
        store = parties.NewParties(session, roster.enrol)
        partie, change = store.add(sheet, uid, sender), SetupChange(Action.NEW, setup)
        store.flush()
        parties.make_current(session, partie)
        if setup.date == datetime.date.today():
            parties.mark_played(session, partie)
        started = self._load(session, partie).partie
        outcome = Outcome(started, Action.NEW, AppliedEdit(change, change), sheet, newcomers=new)
        return outcome._replace(doubt=outside_the_night(session, started))

    def _put(self, request: Request, partie: PartieRef, seen: PartieRef) -> Outcome:
        outcome = self.enter(request, FrontEnd.SHELL, partie, seen)
        assert isinstance(outcome, Outcome)  # The shell is never asked, and this is no part.
        return outcome

    @contextmanager
    def _editing(self, partie: PartieRef, seen: PartieRef) -> Iterator[Transaction]:
        with self._database.writing() as session:
            editing = Transaction(session, self._load(session, partie), self._cards)
            now = editing.loaded.partie
            if seen not in (None, now.revision) and not (
                isinstance(seen, Partie) and seen.record == now.record
            ):
                raise _stale()
            try:
                yield editing
            except PartieOverError as error:
                error.advice = how_the_night_goes_on(session, now) or error.advice
                raise
            session.flush()  # Or the version would change at the commit.
            version = self._database.version(session)
        self._remembered = version, editing.loaded


def _stale() -> StaleError:
    return StaleError("This partie has just been changed elsewhere.", "Look, and try again.")


def words_of(words: Words) -> Sequence[str]:
    """Split a line into words, unless it is words already."""
    return split(words) if isinstance(words, str) else words
