"""Starting, recording and correcting parties."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError, StaleError
from scorekeeper.core.model import SCORING_VERBS, Stop, Verb
from scorekeeper.core.text import normalise
from scorekeeper.core.words import split
from scorekeeper.games.entry import Entry
from scorekeeper.games.table import Setup
from scorekeeper.notation.entries import read_entry
from scorekeeper.notation.seating import Spell, read_seating
from scorekeeper.notation.setups import (
    Options,
    check_distinct,
    moved_to,
    read_setup,
    read_uid,
    rematch_setup,
    reseated,
    with_options,
)
from scorekeeper.partie.checks import (
    addition,
    check_correction,
    check_open,
    check_seating,
    with_known_arrivals,
)
from scorekeeper.partie.journal import (
    Action,
    Change,
    Contents,
    End,
    Journal,
    LineChange,
    Reversal,
    SetupChange,
    Step,
)
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.base import Base, Loaded
from scorekeeper.scorebook.values import Outcome, Which, Words
from scorekeeper.store import parties
from scorekeeper.store.roster import Roster

_LazyRoster = Callable[[], Roster]
"""Only a change of set-up needs the people read."""

_AS_NEW = Options()
_AND_ABROAD = ("und", "et", "en")


class Playing(Base):
    def start(
        self, game: str, players: Words, options: Options = _AS_NEW, uid: str | None = None
    ) -> Outcome:
        names = words_of(players) if uid else self.as_listed(players)
        named = self.games().find(game)
        setup = read_setup(named.as_exported() if uid else named, names, options)
        uid = None if uid is None else read_uid(uid)
        with self._database.writing(create=True) as session:
            if uid and (holder := parties.holder_of(session, uid)):
                raise IllegalError(f"Partie {holder} already has the uid {uid}. Leave --uid out.")
            return self._start(session, setup, uid)

    def rematch(self, options: Options = _AS_NEW, partie: Which = None) -> Outcome:
        with self._database.writing() as session:
            setup = rematch_setup(self._load(session, partie).partie.sheet.table)
            return self._start(session, with_options(setup, options))

    def resume(self, partie: int) -> Partie:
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

    def record(self, entry: Words | Entry, partie: Which = None) -> Outcome:
        """Add any line, as it would be typed in table mode."""

        def add(sheet: Sheet, roster: _LazyRoster) -> Change:
            if isinstance(entry, Entry):
                return addition(sheet, entry)[0]
            return addition(sheet, read_entry(words_of(entry), sheet.moment(), _spelling(roster)))[
                0
            ]

        return self._change(add, partie, None)

    def seat(self, verb: Verb, words: Sequence[str], partie: Which = None) -> Outcome:
        """Add a `join`, `leave`, `swap` or `dealer` line, whatever the players are called."""

        def add(sheet: Sheet, roster: _LazyRoster) -> Change:
            return addition(sheet, read_seating(verb, words, sheet.table, _spelling(roster)))[0]

        return self._change(add, partie, None)

    def edit(self, line: str, entry: Words, partie: Which = None, seen: Which = None) -> Outcome:
        return self._put(Action.EDIT, line, entry, partie, seen)

    def insert(self, line: str, entry: Words, partie: Which = None, seen: Which = None) -> Outcome:
        return self._put(Action.INSERT, line, entry, partie, seen)

    def delete(self, line: str, partie: Which = None, seen: Which = None) -> Outcome:
        def remove(sheet: Sheet, roster: _LazyRoster) -> Change:
            position = sheet.position(line)
            return LineChange(Action.DELETE, position, sheet.lines[position].label)

        return self._change(remove, partie, seen)

    def amend(
        self,
        players: Words = (),
        options: Options = _AS_NEW,
        partie: Which = None,
        seen: Which = None,
        *,
        game: str | None = None,
    ) -> Outcome:
        new_game = None if game is None else self.games().find(game)
        seats = self.as_listed(players)

        def set_up(sheet: Sheet, roster: _LazyRoster) -> Change:
            setup = sheet.setup
            if players:
                on_sheet = {player for line in sheet.lines for player in line.entry.players}
                on_sheet.update(p for line in sheet.lines for p in line.entry.arrivals)
                setup = reseated(sheet.opening.table, seats, on_sheet, roster().spell)
            setup = with_options(moved_to(setup, new_game) if new_game else setup, options)
            check_seating(sheet, setup)
            return SetupChange(Action.AMEND, setup)

        return self._change(set_up, partie, seen)

    def end(self, *, abandon: bool = False, partie: Which = None, seen: Which = None) -> Outcome:
        def stop(sheet: Sheet, roster: _LazyRoster) -> Change:
            check_open(sheet)
            played = any(line.entry.verb in SCORING_VERBS for line in sheet.lines)
            return End(Stop.ABANDONED if abandon or not played else Stop.ENDED)

        return self._change(stop, partie, seen)

    def undo(self, partie: Which = None, seen: Which = None) -> Outcome:
        return self._change(lambda *_: Reversal(Action.UNDO), partie, seen)

    def redo(self, partie: Which = None, seen: Which = None) -> Outcome:
        return self._change(lambda *_: Reversal(Action.REDO), partie, seen)

    def as_listed(self, players: Words) -> list[str]:
        """`Ann, Ben and Cat` is three players, and so is `Oma, Jürgen und Käthe`."""
        words = [word.removesuffix(",") for word in words_of(players) if word != ","]
        last_but_one = "".join(words[1:-1][-1:])
        if last_but_one == "and" or (
            last_but_one in _AND_ABROAD and last_but_one not in map(normalise, self.known_players())
        ):
            del words[-2]
        return words

    def _start(self, session: Session, setup: Setup, uid: str | None = None) -> Outcome:
        roster = Roster(session)
        setup = Contents(setup, (), None).spelt(roster.spell).setup
        check_distinct([seat.name for seat in setup.seats])
        new = roster.newcomers([seat.name for seat in setup.seats])
        sheet = sheet_of(Journal(setup), self._cards)
        store = parties.NewParties(session, roster.enrol)
        partie, change = store.add(sheet, uid), SetupChange(Action.NEW, setup)
        store.flush()
        parties.make_current(session, partie)
        step = Step(change, change)
        return Outcome(self._load(session, partie).partie, Action.NEW, step, sheet, newcomers=new)

    def _put(self, action: Action, line: str, words: Words, partie: Which, seen: Which) -> Outcome:
        def put(sheet: Sheet, roster: _LazyRoster) -> Change:
            position = sheet.position(line)
            entry = read_entry(words_of(words), sheet.moment(position), _spelling(roster))
            if entry.arrivals:
                entry = with_known_arrivals(sheet, entry, position, replaces=action is Action.EDIT)
            return LineChange(action, position, sheet.trying(entry, position).label, entry)

        return self._change(put, partie, seen)

    def _change(
        self, make: Callable[[Sheet, _LazyRoster], Change], partie: Which, seen: Which
    ) -> Outcome:
        with self._database.writing() as session:
            old, journal = self._load(session, partie)
            if seen not in (None, old.revision) and not (
                isinstance(seen, Partie) and seen.record == old.record
            ):
                raise StaleError(
                    "This partie has just been changed elsewhere. Look, and try again."
                )
            roster = cache(lambda: Roster(session))
            change = make(old.sheet, roster)
            journal = journal.copy()
            step = journal.apply(change)
            sheet = sheet_of(journal, self._cards, old.sheet)
            new = old._replace(sheet=sheet)
            outcome = _checked(Outcome(new, change.action, step, old.sheet), roster)
            added = parties.append(
                session,
                new.id,
                journal.revision,
                [change],
                old.sheet,
                sheet,
                lambda name: roster().enrol(name),
            )
            new = new._replace(record=(*old.record, *added))
            version = self._database.version(session)
        self._remembered = version, Loaded(new, journal)
        return outcome._replace(partie=new)


def _checked(outcome: Outcome, roster: _LazyRoster) -> Outcome:
    """Refuse a change for the faults that it adds, and note what deserves a second look."""
    before, after, change = outcome.before, outcome.partie.sheet, outcome.step.change
    if after.moment().table.seating != before.moment().table.seating or after.setup != before.setup:
        names = list(after.table.names.values())
        if outcome.action in (Action.UNDO, Action.REDO):
            _check_unmerged(after)
        outcome = outcome._replace(newcomers=roster().newcomers(names))
    if outcome.action in (Action.UNDO, Action.REDO):
        return outcome
    if outcome.action is not Action.ADD:
        check_correction(before, after)
    if isinstance(change, LineChange) and change.entry:
        return outcome._replace(warning=change.entry.warning(after.moment(change.position)))
    return outcome


def _check_unmerged(sheet: Sheet) -> None:
    [(name, seats)] = Counter(sheet.contents.names.values()).most_common(1)
    if seats > 1:
        raise IllegalError(
            f"That would seat {name} twice, since the name that it brings back has been merged "
            f"into {name}. Use `amend` or `edit` instead. If they are two people, `restore` the "
            "backup that was taken before the merge: `backup --list` shows it."
        )


def _spelling(roster: _LazyRoster) -> Spell:
    return lambda name: roster().spell(name)


def words_of(words: Words) -> Sequence[str]:
    return split(words) if isinstance(words, str) else words
