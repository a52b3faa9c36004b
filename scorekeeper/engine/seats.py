"""A table's seats, and the players who have given theirs to a substitute."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, Self, TypeVar

from scorekeeper.core.text import normalise, unmarked

_T = TypeVar("_T")


class Seat(NamedTuple):
    """One player's place at the table."""

    player: int
    """The number by which this partie's entries know the player, wherever they come to sit."""
    name: str
    side: int


class Former(NamedTuple):
    """A player who gave their seat to a substitute."""

    seat: Seat
    place: int
    """Which of its side's seats it is, counted from 0."""


class SwappedOut:
    """Everyone who has been swapped out so far, once for each time.

    A sheet keeps one of these for every line. Each is the beginning of a list that they all share,
    so that a swap costs the same however many came before it.
    """

    def __init__(self) -> None:
        self._shared: list[Former] = []
        self._first_at: dict[int | str, int] = {}
        self._count = 0
        self.highest_number = -1

    def plus(self, former: Former) -> Self:
        """Give these and one more, and leave these as they are."""
        more = type(self)()
        if self._count and self._shared[self._count : self._count + 1] in ([], [former]):
            more._shared, more._first_at = self._shared, self._first_at
        else:
            for earlier in self:
                more._append(earlier)
        if len(more._shared) == self._count:
            more._append(former)
        more._count = self._count + 1
        more.highest_number = max(self.highest_number, former.seat.player)
        return more

    def find(self, player: int | str) -> Former | None:
        """Find one by their number, or by their normalised name."""
        at = self._first_at.get(player, self._count)
        return self._shared[at] if at < self._count else None

    def __iter__(self) -> Iterator[Former]:
        return islice(self._shared, self._count)

    def __bool__(self) -> bool:
        return self._count > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SwappedOut) or self._count != other._count:
            return False
        return self._shared is other._shared or list(self) == list(other)

    def __hash__(self) -> int:
        return self._count

    def _append(self, former: Former) -> None:
        player, name, _ = former.seat
        for key in (player, normalise(name), normalise(unmarked(name))):
            self._first_at.setdefault(key, len(self._shared))
        self._shared.append(former)


class OfEveryone(Mapping[int, _T]):
    """Something about each player who has a seat, and then about each who had one."""

    def __init__(
        self, seated: Mapping[int, _T], swapped_out: SwappedOut, value: Callable[[Seat], _T]
    ) -> None:
        self._seated, self._swapped_out, self._value = seated, swapped_out, value

    def __getitem__(self, player: int) -> _T:
        former = None if player in self._seated else self._swapped_out.find(player)
        return self._value(former.seat) if former else self._seated[player]

    def __iter__(self) -> Iterator[int]:
        return iter(dict.fromkeys([*self._seated, *(f.seat.player for f in self._swapped_out)]))

    def __len__(self) -> int:
        return sum(1 for _ in self)
