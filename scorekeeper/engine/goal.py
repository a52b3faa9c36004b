"""A goal says where the scores begin, which way is better, and when a partie ends."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Goal(NamedTuple):
    """What the sides of a partie play for."""

    target: int | None = None
    """The score at which the partie ends, if there is one."""
    last_hand: int | None = None
    """The number of the hand after which the leaders win, if there is one."""
    fewer_is_better: bool = False
    """Whether the side that earns the fewest points wins, as in Hearts."""
    start: int = 0
    """The score that every side begins with."""
    direction: int = 1
    """1 if a point that is earned raises the score, and -1 in a countdown."""

    @property
    def has_an_end(self) -> bool:
        """Whether a partie ends by itself, at a target or after a number of hands."""
        return self.target is not None or self.last_hand is not None

    def merit(self, score: int) -> int:
        """Turn a score into a number that is higher for the better score."""
        return self.direction * (-score if self.fewer_is_better else score)

    def best(self, scores: Iterable[int]) -> int:
        return max(scores) if self.merit(1) > 0 else min(scores)

    def needs(self, score: int) -> int | None:
        """Give the points that are missing from a score to the target, if there is one."""
        return None if self.target is None else max(0, self.direction * (self.target - score))

    def leaders(self, scores: Mapping[int, int]) -> tuple[int, ...]:
        """Give the sides that have the best of these scores, which are by side."""
        best = self.best(scores.values())
        return tuple([side for side, score in scores.items() if score == best])
