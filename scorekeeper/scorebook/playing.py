"""These use cases start, record and correct parties."""

import datetime
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from sqlmodel import Session

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import IllegalError, PartieOverError, ScorekeeperError, StaleError
from scorekeeper.core.names import check_distinct, slips
from scorekeeper.core.words import split
from scorekeeper.engine.scoring import PART, Verb
from scorekeeper.engine.table import Setup
from scorekeeper.notation.name_lists import Members, listed_names
from scorekeeper.notation.seating import parse_seating
from scorekeeper.partie.checks import addition, check_seating
from scorekeeper.partie.journal import (
    Action,
    AppliedEdit,
    Contents,
    Journal,
    SetupChange,
)
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import StoredPart
from scorekeeper.partie.request import Request
from scorekeeper.partie.setups import (
    Options,
    amended,
    moved_to,
    parse_setup,
    parse_uid,
    rematch_setup,
    with_options,
)
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.scorebook.attendance import how_the_night_goes_on, outside_the_night, seated_twice
from scorekeeper.scorebook.base import ScorebookBase, load_partie
from scorekeeper.scorebook.editing import Transaction
from scorekeeper.scorebook.values import Done, Outcome, PartieRef, PartsOutcome, Words
from scorekeeper.store import nights, parties
from scorekeeper.store.roster import Roster

_AS_NEW = Options()
_O = TypeVar("_O", bound=Outcome | PartsOutcome)


class Playing(ScorebookBase):
    """The part of the scorebook that keeps score."""

    def start(
        self, game: str, players: Words, options: Options = _AS_NEW, uid: str | None = None
    ) -> Outcome:
        """Start a partie and make it current. A `uid` makes it the copy of an exported one."""
        names = words_of(players) if uid else self.as_listed(players)
        setup = parse_setup(self.games().find(game), names, options, datetime.date.today())
        uid = None if uid is None else parse_uid(uid)
        with self._creating() as (session, lost):
            if uid and (holder := parties.holder_of(session, uid)):
                raise IllegalError(
                    "Partie {holder} already has the uid {uid}.",
                    "`resume {holder}` goes to it. For a second partie, leave --uid out.",
                    holder=holder,
                    uid=uid,
                )
            return self._start(session, setup, uid, doubts=lost)

    def rematch(self, options: Options = _AS_NEW, partie: PartieRef = None) -> Outcome:
        """Start another partie for the same table, with the first deal one seat on."""
        with self._database.writing() as session:
            return self._rematch(session, self._load(session, partie).partie, options)

    def rematch_of(self, partie: int) -> int | None:
        """Give the ID of the rematch that has been started for a partie, if any."""
        with self._database.reading() as session:
            return parties.rematch_of(session, partie)

    def resume(self, partie: int) -> Done[Partie]:
        """Make a partie current, even one that was discarded."""
        with self._database.writing() as session:
            row = parties.find(session, partie, discarded=True)
            was_discarded, row.discarded = row.discarded, False
            parties.make_current(session, partie)
            nights.readmit(session, partie)
            resumed = load_partie(session, row, self._cards).partie
            self._settle(doubts := list(seated_twice(session, resumed)) if was_discarded else [])
            return Done(resumed, doubts)

    def discard(self, ranges: Sequence[range]) -> list[int]:
        """Hide parties everywhere, and say which were not hidden already."""
        with self._database.writing() as session:
            parties.ids_in(session, ranges, discarded=True)
            hidden = [partie for ids in ranges for partie in parties.hide(session, ids)]
            if parties.current(session) in hidden:
                parties.make_current(session, None)
            return sorted(hidden)

    def enter(
        self, request: Request, partie: PartieRef = None, seen: PartieRef = None
    ) -> Outcome | PartsOutcome:
        """Store any line or part."""
        return self._change(partie, seen, lambda editing: editing.enter(request))

    def part(self, words: Words, partie: PartieRef = None) -> Outcome | PartsOutcome:
        """Add one side's part of the hand in progress. The last one records the hand."""
        return self.enter(Request([f"/{PART}", *words_of(words)], may_be_part=True), partie)

    def drop_parts(
        self, partie: PartieRef = None, only: Sequence[StoredPart] | None = None
    ) -> PartsOutcome:
        """Drop the parts of the hand in progress: all of them, or `only` some."""

        def drop(editing: Transaction) -> PartsOutcome:
            given = editing.loaded.partie.parts
            return editing.drop([each for each in given if only is None or each in only])

        return self._change(partie, None, drop)

    def record(self, entry: Words, partie: PartieRef = None) -> Outcome:
        """Add any whole line, as it would be typed in table mode."""
        return self._put(Request(words_of(entry)), partie, None)

    def seat(self, verb: Verb, words: Sequence[str], partie: PartieRef = None) -> Outcome:
        """Add a `join`, `leave`, `swap` or `dealer` line, whatever the players are called."""

        def seat(editing: Transaction) -> Outcome:
            entry = parse_seating(verb, words, editing.sheet.table, editing.stored_name)
            return editing.make(addition(editing.sheet, entry)[0])

        return self._change(partie, None, seat)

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
        return self._change(partie, seen, lambda editing: editing.delete(line))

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

        def amend(editing: Transaction) -> Outcome:
            sheet, today = editing.sheet, datetime.date.today()
            on_sheet = {p for e in sheet.contents.entries for p in (*e.players, *e.arrivals)}
            table = sheet.opening.table
            setup = amended(table, seats, options, on_sheet, editing.stored_name, today)
            setup = moved_to(setup, new_game) if new_game else setup
            check_seating(sheet, setup)
            return editing.make(SetupChange(Action.AMEND, setup))

        return self._change(partie, seen, amend)

    def end(
        self, *, abandon: bool = False, partie: PartieRef = None, seen: PartieRef = None
    ) -> Outcome:
        """Stop a partie early. Its leaders win, unless it is abandoned or nothing was played."""
        return self._change(partie, seen, lambda editing: editing.end(abandon=abandon))

    def undo(self, partie: PartieRef = None, seen: PartieRef = None) -> Outcome | PartsOutcome:
        """Take back whichever came last, a part or a change."""

        def undo(editing: Transaction) -> Outcome | PartsOutcome:
            if isinstance(seen, Partie) and seen.parts != editing.loaded.partie.parts:
                raise _stale()
            return editing.reverse(Action.UNDO, is_named=isinstance(partie, int))

        return self._change(partie, seen, undo)

    def redo(self, partie: PartieRef = None, seen: PartieRef = None) -> Outcome | PartsOutcome:
        """Restore the change that was last undone."""
        is_named = isinstance(partie, int)
        return self._change(partie, seen, lambda each: each.reverse(Action.REDO, is_named=is_named))

    def as_listed(self, players: Words, *, at_a_night: bool = False) -> list[str]:
        """Give the names in a list such as `Ann, Ben and Cat`, or `Oma, Jürgen und Käthe`.

        At a night, a member's name of several words needs neither quotes nor commas.
        """
        with self._database.reading() as session:
            roster = Roster(session)
            members = Members(roster.members() if at_a_night else ())
            return listed_names(words_of(players), roster.known(), members)

    def _rematch(
        self,
        session: Session,
        old: Partie,
        options: Options,
        sender: str | None = None,
        doubts: Sequence[Doubt] = (),
    ) -> Outcome:
        setup = with_options(
            rematch_setup(old.sheet.table, datetime.date.today()), options, datetime.date.today()
        )
        outcome = self._start(session, setup, sender=sender, doubts=doubts)
        parties.find(session, outcome.partie.id).rematch_of = old.id
        return outcome

    def _start(
        self,
        session: Session,
        setup: Setup,
        uid: str | None = None,
        sender: str | None = None,
        doubts: Sequence[Doubt] = (),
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
        doubts = [*doubts, *slips(new), *outside_the_night(session, sheet.table)]
        outcome = Outcome(
            started, Action.NEW, AppliedEdit(change, change), sheet, new, None, doubts
        )
        self._settle(doubts, outcome)
        return outcome

    def _put(self, request: Request, partie: PartieRef, seen: PartieRef) -> Outcome:
        outcome = self.enter(request, partie, seen)
        assert isinstance(outcome, Outcome)  # The request may not be a part.
        return outcome

    def _change(self, partie: PartieRef, seen: PartieRef, make: Callable[[Transaction], _O]) -> _O:
        """Make a change to a partie, and commit it if none of its doubts is open."""
        with self._database.writing() as session:
            editing = Transaction(session, self._load(session, partie), self._cards)
            now = editing.loaded.partie
            if seen not in (None, now.revision) and not (
                isinstance(seen, Partie) and seen.record == now.record
            ):
                raise _stale()
            try:
                proposal = editing.proposal(outcome := make(editing))
                outcome = cast(_O, outcome._replace(doubts=proposal.doubts))
                self._settle(outcome.doubts, outcome, proposal.situation)
            except PartieOverError as error:
                error.advice = how_the_night_goes_on(session, now) or error.advice
                raise
            except ScorekeeperError as error:
                if isinstance(partie, int):
                    error.choices = [_in_partie(choice, partie) for choice in error.choices]
                raise
            session.flush()  # Or the version would change at the commit.
            version = self._database.version(session)
        self._remembered.last = version, editing.loaded
        return outcome


def _in_partie(choice: Choice, partie: int) -> Choice:
    """Make an offered line go to the partie that was named, and not to the current one."""
    words = [*choice.words, "--partie", str(partie)]
    return choice if choice.replaces or "--partie" in choice.words else choice._replace(words=words)


def _stale() -> StaleError:
    return StaleError("This partie has just been changed elsewhere.", "Look, and try again.")


def words_of(words: Words) -> Sequence[str]:
    """Split a line into words, unless it is words already."""
    return split(words) if isinstance(words, str) else words
