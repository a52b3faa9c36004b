"""The fold: a set-up and its entries become scored lines."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from scorekeeper.core.errors import NotFoundError, ScorekeeperError
from scorekeeper.core.model import ON_POINTS, Scored, Stop, Verb, Win
from scorekeeper.core.text import normalise, quoted
from scorekeeper.games.entry import Entry, Moment
from scorekeeper.games.table import Setup, Table


class Line(NamedTuple):
    entry: Entry
    letter: int
    """1 for the first meld or penalty line of a hand, and so on; 0 for the `hand` line."""
    counted: bool
    scored: Scored
    points: tuple[int | None, ...]
    """What each side earned; None if it sat out."""
    before: Moment
    after: Moment

    @property
    def label(self) -> str:
        return f"{self.before.hand}{_letters(self.letter)}"

    @property
    def won(self) -> bool:
        """Whether this is the line at which the partie was first won."""
        return self.before.win is None and self.after.win is not None

    def fault(self) -> ScorekeeperError | None:
        try:
            self.entry.check(self.before)
        except ScorekeeperError as error:
            return error
        return None


class Hand(NamedTuple):
    """A hand as the statistics see it: its melds included, and its penalties not."""

    number: int
    lines: list[Line]
    points: list[int | None]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    opening: Moment
    lines: tuple[Line, ...]
    stop: Stop | None = None

    def moment(self, position: int | None = None) -> Moment:
        """The state before the line at that position, or else after the last."""
        position = len(self.lines) if position is None else position
        return self.lines[position - 1].after if position else self.opening

    def trying(self, entry: Entry, position: int | None = None) -> Line:
        """The line that an entry would make at that position, or else at the end."""
        position = len(self.lines) if position is None else position
        return next_line(self.opening, self.lines[position - 1] if position else None, entry)

    def position(self, label: str) -> int:
        for position, line in enumerate(self.lines):
            if line.label == normalise(label):
                return position
        if not self.lines:
            raise NotFoundError(f"There is no line {quoted(label)}: the sheet is empty.")
        first, last = self.lines[0].label, self.lines[-1].label
        span = f"only line {last}" if first == last else f"lines {first} to {last}"
        raise NotFoundError(f"There is no line {quoted(label)}. The sheet has {span}: see `show`.")

    @property
    def setup(self) -> Setup:
        return self.opening.table.setup

    @property
    def table(self) -> Table:
        """As it stands after the last line that counts."""
        return self.moment(len(self.counted)).table

    @property
    def scores(self) -> tuple[int, ...]:
        return self.moment().scores

    @property
    def is_over(self) -> bool:
        return self.stop is not None or self.moment().win is not None

    @property
    def win(self) -> Win | None:
        """An early end stands only where nobody had won before it."""
        if win := self.moment().win:
            return win
        if self.stop is Stop.ENDED:
            return Win(self.table.leaders(self.scores), Stop.ENDED)
        return None

    @cached_property
    def counted(self) -> tuple[Line, ...]:
        return self.lines[: bisect_left(self.lines, True, key=lambda line: not line.counted)]

    @cached_property
    def hands(self) -> list[Hand]:
        """The hands that were closed, and one whose melds won the partie."""
        return list(self._hands())

    def _hands(self) -> Iterator[Hand]:
        for number, group in groupby(self.counted, key=lambda line: line.before.hand):
            lines = [line for line in group if line.entry.verb is not Verb.PENALTY]
            if lines and (lines[-1].entry.verb is Verb.HAND or lines[-1].won):
                last = lines[-1]
                points = list(last.points)
                for side, marked in enumerate(last.before.marked):
                    points[side] = marked + (points[side] or 0)
                yield Hand(number, lines, points, last.after.scores)


def replay(
    table: Table, entries: Sequence[Entry], stop: Stop | None = None, known: Sheet | None = None
) -> Sheet:
    """Score every entry in turn, taking the lines that have not changed from `known`."""
    lines: list[Line] = []
    first = opening(table)
    if known and known.opening.table is table:
        for line, entry in zip(known.lines, entries, strict=False):
            if line.entry is not entry:
                break
            lines.append(line)
    for entry in entries[len(lines) :]:
        lines.append(next_line(first, lines[-1] if lines else None, entry))
    return Sheet(first, tuple(lines), stop)


def opening(table: Table) -> Moment:
    return Moment(table, (table.rules.start,) * len(table.sides), table.setup.dealer)


def next_line(first: Moment, last: Line | None, entry: Entry) -> Line:
    """The line that an entry makes after the `last`, or else at the `first` moment."""
    before = last.after if last else first
    table, rules, verb = before.table, before.table.rules, entry.verb
    counted = before.win is None or (last is not None and last.won and entry.overturns(table))
    scored = entry.score(before)
    if not counted:
        nothing = tuple(item._replace(points=0, notes=()) for item in scored.items)
        scored = Scored(nothing, sat_out=scored.sat_out, ending=scored.ending)
    earned, scores = [0] * len(table.sides), list(before.scores)
    for item in scored.items:
        earned[item.side] += item.points
        scores[item.side] += rules.direction * item.points
    win = scored.win or before.win
    closed = before.hand if verb is Verb.HAND else None
    if not win and (winners := rules.winners({s: scores[s] for s in table.playing}, closed)):
        win = Win(winners, ON_POINTS)
    if closed:
        dealer = table.after(before.dealer) if rules.deal_moves else before.dealer
        after, letter = Moment(table, tuple(scores), dealer, closed + 1, win=win), 0
    else:
        after = before._replace(scores=tuple(scores), win=win)
        letter = last.letter + 1 if last else 1
    if verb is Verb.MELD:
        marked = tuple(map(sum, zip(before.marked or [0] * len(earned), earned, strict=True)))
        after = after._replace(melds=(*before.melds, entry), marked=marked)
    points: list[int | None] = [*earned]
    for side in scored.sat_out:
        points[side] = None
    return Line(entry, letter, counted, scored, tuple(points), before, after)


def _letters(count: int) -> str:
    """a to z, then aa, as spreadsheets name their columns."""
    letters = ""
    while count:
        count, index = divmod(count - 1, len(ascii_lowercase))
        letters = ascii_lowercase[index] + letters
    return letters
