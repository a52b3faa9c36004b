"""Scores a partie's entries one after another, which gives its sheet."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import eq

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.scoring import Stop, Win
from scorekeeper.engine.table import Setup, Table
from scorekeeper.partie.journal import (
    Action,
    Change,
    Contents,
    End,
    Journal,
    LineChange,
    SetupChange,
)
from scorekeeper.partie.line import Line, next_line, opening
from scorekeeper.partie.summary import Summary


@dataclass(frozen=True)
class Sheet:
    """A partie's scored lines, from the moment before the first."""

    opening: Moment
    lines: tuple[Line, ...]
    stop: Stop | None = None
    earlier: Summary | None = None
    """A summary of its first lines, if one is known, so that they are not summed up again."""

    def moment(self, position: int | None = None) -> Moment:
        """Give the state before the line at that position, or else after the last line."""
        position = len(self.lines) if position is None else position
        return self.lines[position - 1].after if position else self.opening

    def trying(self, entry: Entry, position: int | None = None) -> Line:
        """Score an entry as if it stood at that position, or else at the end."""
        position = len(self.lines) if position is None else position
        return next_line(self.opening, self.lines[position - 1] if position else None, entry)

    def position(self, label: str) -> int:
        """Give the index of the line with a label such as `3a`, or refuse the label."""
        for position, line in enumerate(self.lines):
            if line.label == normalise(label):
                return position
        if not self.lines:
            raise NotFoundError("There is no line {label:q}: the sheet is empty.", label=label)
        first, last = self.lines[0].label, self.lines[-1].label
        advice = Message(
            "The sheet has lines {first} to {last}: see `show`.", first=first, last=last
        )
        if first == last:
            advice = Message("The sheet has only line {last}: see `show`.", last=last)
        raise NotFoundError("There is no line {label:q}.", advice, label=label)

    @property
    def setup(self) -> Setup:
        return self.opening.table.setup

    @property
    def table(self) -> Table:
        """The table as it stands after the last line that counts."""
        return self.moment(len(self.counted)).table

    @property
    def scores(self) -> tuple[int, ...]:
        return self.moment().scores

    @property
    def contents(self) -> Contents:
        return Contents(self.setup, tuple([line.entry for line in self.lines]), self.stop)

    @property
    def is_over(self) -> bool:
        return self.stop is not None or self.moment().win is not None

    @property
    def win(self) -> Win | None:
        """Who has won, if anyone has. If the partie was ended early, its leaders have."""
        if win := self.moment().win:
            return win
        if self.stop is Stop.ENDED:
            return Win(self.table.leaders(self.scores), Stop.ENDED)
        return None

    @cached_property
    def counted(self) -> tuple[Line, ...]:
        """The lines that count, which are all but those after the win."""
        return self.lines[: bisect_left(self.lines, True, key=lambda line: not line.counted)]

    @cached_property
    def summary(self) -> Summary:
        earlier = self.earlier or Summary()
        return earlier.plus(self.counted[earlier.lines :])


def sheet_of(
    contents: Contents | Journal, cards: CardLanguage | None = ENGLISH, known: Sheet | None = None
) -> Sheet:
    """Score every entry in turn, taking the lines that have not changed from `known`."""
    first, lines, earlier = opening(Table(contents.setup, cards)), [], None
    if known and known.setup == contents.setup:
        first, lines = (
            known.opening,
            list(known.lines[: common_start(known.contents.entries, contents.entries)]),
        )
        earlier = known.summary if len(lines) == len(known.lines) else None
    for entry in contents.entries[len(lines) :]:
        lines.append(next_line(first, lines[-1] if lines else None, entry))
    return Sheet(first, tuple(lines), contents.stop, earlier)


def common_start(one: Iterable[object], other: Iterable[object]) -> int:
    """Count the values that two sequences have in common at their start."""
    return sum(takewhile(bool, map(eq, one, other)))


def changes_of(sheet: Sheet) -> list[Change]:
    """Give the changes that would make a sheet from nothing, line by line."""
    changes: list[Change] = [SetupChange(Action.NEW, sheet.setup)]
    changes += [
        LineChange(Action.ADD, at, line.label, line.entry) for at, line in enumerate(sheet.lines)
    ]
    return [*changes, End(sheet.stop)] if sheet.stop else changes
