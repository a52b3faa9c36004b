"""Every ranking treats ties alike: level rows share a rank, as in 1, 2, 2, 4."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

_T = TypeVar("_T")


def ranked(rows: Iterable[_T], merit: Callable[[_T], Any]) -> list[tuple[int, _T]]:
    """Give each row with its rank, the greatest merit first. Level rows keep their order."""
    judged = sorted(((merit(row), row) for row in rows), key=lambda pair: pair[0], reverse=True)
    ranks: dict[Any, int] = {}
    return [(ranks.setdefault(own, place), row) for place, (own, row) in enumerate(judged, 1)]
