"""Checks a change to a sheet. A change is refused only for faults that it adds."""

from itertools import chain, count
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, ImpossibleError, PartieOverError, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.counted import NumberForEachSide
from scorekeeper.engine.entry import Entry, MisplacedError, Moment, Played
from scorekeeper.engine.scoring import Stop, Verb
from scorekeeper.engine.seating import Dealer
from scorekeeper.engine.table import Setup, Table
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.doubts import game_doubts
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line, next_line, opening
from scorekeeper.partie.sheet import Sheet, common_start

_AFTER_THE_WIN = Doubt(
    "after-the-win",
    Message("The partie is won before this, so the rest would not count. Is a `new` line missing?"),
)


class RowDoubt(NamedTuple):
    """A doubt about one row of a file."""

    position: int
    """The index on the sheet of the line that the row makes."""
    row: int
    doubt: Doubt


class SheetBuilder:
    """Builds a sheet from the entries of a file, and scores and checks each of them once.

    The lines of an exported partie have been accepted already, and are taken as they stand.
    """

    def __init__(self, table: Table, *, is_exported: bool = False) -> None:
        self._first, self._is_exported = opening(table), is_exported
        self.lines: list[Line] = []
        self.doubts: list[RowDoubt] = []

    @property
    def moment(self) -> Moment:
        return self.lines[-1].after if self.lines else self._first

    def add(self, entry: Entry, row: int, typed: Played | None = None) -> Line:
        """Add the entry on that `row` of the file, which may have been `typed` as a hand."""
        moment, hand = self.moment, None if typed is entry else typed
        entry = entry if self._is_exported else entry.as_meant(moment.table)
        line = next_line(self._first, self.lines[-1] if self.lines else None, entry)
        if fault := _fault(line, is_exported=self._is_exported):
            raise fault
        if not self._is_exported:
            is_cut_off = not line.counted and self.lines[-1].counted
            doubts = game_doubts([hand, entry], moment) + [_AFTER_THE_WIN] * is_cut_off
            self.doubts += (RowDoubt(len(self.lines), row, doubt) for doubt in doubts)
        self.lines.append(line)
        return line

    def sheet(self, stop: Stop | None) -> Sheet:
        return Sheet(self._first, tuple(self.lines), stop)


def validated(line: Line) -> Line:
    """Check a scored line against the rules, and give it back. Every front end uses this check."""
    table = line.before.table
    # A line that names someone who is not seated has scored nothing.
    if not line.scored.items and (absent_players := line.entry.absent_players(table)):
        if (name := table.names.get(min(absent_players))) is None:
            raise IllegalError("Someone in it is not at the table.")
        raise IllegalError("{name} is not at the table.", name=name)
    line.entry.check(line.before)
    return line


def check_open(sheet: Sheet) -> None:
    """Refuse to play on in a partie that is over."""
    if sheet.is_over:
        raise PartieOverError(
            "This partie is over.",
            "Start another with `rematch` or `new`, or correct this one with `undo`, `edit` or "
            "`insert`.",
        )


def addition(sheet: Sheet, entry: Entry) -> tuple[LineChange, Line]:
    """Check an entry that is typed now, and give the change that adds it and the line it makes."""
    action, position = Action.ADD, len(sheet.lines)
    last = sheet.lines[-1] if sheet.lines else None
    if (
        last
        and last.won
        and last.after.win
        and (both := entry.joined_to(last.entry, last.after.win))
    ):
        action, position, entry = Action.EDIT, position - 1, both
    line = sheet.trying(entry, position)
    if not (sheet.moment().win and line.counted):
        check_open(sheet)
    try:
        validated(line)
    except MisplacedError as error:
        label = next(each.label for each in reversed(sheet.lines) if each.entry is error.earlier)
        error.advice = Message(
            "Correct the first with `edit {label} {line}`, and leave the second out.",
            label=label,
            line=write_entry(error.instead, sheet.table),
        )
        raise
    if isinstance(entry, Dealer) and (at := _before_the_penalties(sheet, entry)) < position:
        action, position, line = Action.INSERT, at, sheet.trying(entry, at)
    return LineChange(action, position, line.label, entry), line


def _before_the_penalties(sheet: Sheet, dealer: Dealer) -> int:
    """Find where a `dealer` line goes, so that this hand's penalties follow the dealer."""
    position = len(sheet.lines)
    for at in reversed(range(position)):
        line = sheet.lines[at]
        if line.entry.verb in (Verb.HAND, Verb.DEALER) or dealer.absent_players(line.before.table):
            break
        if line.entry.verb is Verb.PENALTY:
            position = at
    return position


def with_known_arrivals(sheet: Sheet, entry: Entry, position: int, *, replaces: bool) -> Entry:
    """Number the arrivals of a line in mid-sheet so that the later lines still mean them."""
    names = sheet.contents.names
    known = {normalise(name): player for player, name in names.items()}
    earlier = sheet.moment(position).table.names
    old = sheet.lines[position].entry.arrivals if replaces else {}
    freed = [
        p for p, name in old.items() if p not in earlier and name not in entry.arrivals.values()
    ]
    spare = chain(freed, count(max(names) + 1))
    numbers = {
        player: known[normalise(name)] if normalise(name) in known else next(spare)
        for player, name in entry.arrivals.items()
    }
    return entry.renumbered(lambda player: numbers.get(player, player))


def check_correction(before: Sheet, after: Sheet, *, is_exported: bool = False) -> None:
    """Refuse a correction that makes any line impossible which was possible before."""
    ours, theirs = after.contents.entries, before.contents.entries
    head = common_start(ours, theirs)
    tail = common_start(reversed(ours[head:]), reversed(theirs[head:]))
    for at in range(head if after.setup == before.setup else 0, len(ours)):
        if not (fault := _fault(line := after.lines[at], is_exported=is_exported)):
            continue
        if head <= at < len(ours) - tail:
            raise fault
        old = before.lines[at if at < head else at - len(ours)]
        # A line that an earlier, laxer release accepted must not lock its partie.
        if not _fault(old):
            gone = [old.before.table.names[p] for p in line.entry.absent_players(line.before.table)]
            why = Message("{gone} would not be at the table.", gone=gone[0]) if gone else fault.said
            if old.entry.depends_on_the_deal and old.before.hand != line.before.hand:
                why = fault.cause + Message(
                    "Every later hand would have another dealer or number of cards, so `edit` "
                    "the line instead."
                )
            raise _impossible(old, why)


def check_seating(sheet: Sheet, setup: Setup) -> None:
    """Refuse new seats at which the sheet's lines would have no meaning."""
    old, table = sheet.opening.table, Table(setup)
    sides = [set(side) for side in table.sides]
    for line in sheet.lines:
        starters = line.entry.players.intersection(old.players)
        if gone := starters.difference(table.players):
            name = old.names[min(gone)]
            raise _impossible(
                line,
                Message(
                    "It is {name}'s. Keep {name}, or put one new name in that place.", name=name
                ),
            )
        if isinstance(line.entry, NumberForEachSide) and any(
            set(old.sides[old.side_of[player]]) not in sides for player in starters
        ):
            raise _impossible(line, Message("Partnerships cannot change under counted points."))


def _fault(line: Line, *, is_exported: bool = False) -> ScorekeeperError | None:
    try:
        validated(line)
    except ScorekeeperError as error:
        return None if is_exported and isinstance(error, ImpossibleError) else error
    return None


def _impossible(line: Line, why: Message) -> IllegalError:
    return IllegalError("That would make line {label} impossible.", why, label=line.label)
