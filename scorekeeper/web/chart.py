"""Works out where the lines and labels of an SVG chart go, in a drawing 400 wide."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.partie.sheet import common_start
from scorekeeper.review.figures import Series
from scorekeeper.views.scales import round_ticks, spread

_TOP, _WIDTH = 16, 400
_LETTER, _LABEL_HEIGHT = 7, 14
_LONGEST_NAME, _HEAD = 13, 3
"""The most letters of a name, and those that are kept before a gap in its middle."""
_MOST_HAND_LABELS = 10


class Curve(NamedTuple):
    """One side's line on a chart, with its name at the end."""

    lines: list[str]
    """The SVG points of each stretch for which the side was at the table."""
    name: str
    end: tuple[float, int]
    label: int
    """The height of its name, which is that of its end unless names would overlap."""


class Chart(NamedTuple):
    """A chart in the drawing's coordinates, ready for its template."""

    levels: list[tuple[int, int]]
    """The value and the height of each horizontal gridline."""
    hands: list[tuple[int, int]]
    pens: list[Curve]
    target: tuple[int, int] | None
    left: int
    right: int
    bottom: int


def chart(
    series: Series,
    names: Sequence[str],
    target: int | None = None,
    include: Sequence[int] = (),
    first: int = 0,
) -> Chart:
    """Lay out a chart whose scale will `include` those values.

    Its steps are numbered from `first`.
    """
    names = _labels(names)
    values = [*include, *(score for scores in series for score in scores if score is not None)]
    ticks = round_ticks(values if target is None else [*values, target])
    left = _LETTER * max(len(str(tick)) for tick in ticks) + 10
    right = _WIDTH - (_LETTER + 1) * max(map(len, names)) - 20
    bottom = _TOP + max(150, _LABEL_HEIGHT * len(names))
    across, down = (
        (right - left) / max(len(series[0]) - 1, 1),
        (bottom - _TOP) / (ticks[-1] - ticks[0]),
    )

    def y(score: float) -> int:
        return round(bottom - down * (score - ticks[0]))

    xs = [round(left + across * hand, 1) for hand in range(len(series[0]))]
    dots = [
        [None if n is None else (x, y(n)) for x, n in zip(xs, each, strict=True)] for each in series
    ]
    ends = [next(filter(None, reversed(each)), (left, bottom)) for each in dots]
    lines = [
        [
            " ".join(f"{x},{y}" for x, y in filter(None, run))
            for seated, run in groupby(each, bool)
            if seated
        ]
        for each in dots
    ]
    return Chart(
        levels=[(tick, y(tick)) for tick in ticks],
        hands=[(first + hand, round(xs[hand])) for hand in spread(len(xs), _MOST_HAND_LABELS)],
        pens=list(map(Curve, lines, names, ends, _spread_out([y for _, y in ends], bottom))),
        target=None if target is None else (target, y(target)),
        left=left,
        right=right,
        bottom=bottom,
    )


def _labels(names: Sequence[str]) -> list[str]:
    """Shorten long names at their ends, or in their middles if they would then look alike."""
    ends = [_shortened(name, _LONGEST_NAME) for name in names]
    labels = [
        _from_where_it_differs(name, [n for n, e in zip(names, ends, strict=True) if e == end])
        for name, end in zip(names, ends, strict=True)
    ]
    return labels if len(set(labels)) == len(names) else list(names)


def _from_where_it_differs(name: str, alike: Sequence[str]) -> str:
    if len(alike) == 1:
        return _shortened(name, _LONGEST_NAME)
    shared = common_start(min(alike), max(alike))
    word = max(name.rfind(" ", 0, shared) + 1, name.rfind("+", 0, shared) + 1, shared - _HEAD)
    return f"{name[:_HEAD]}…{_shortened(name[word:], _LONGEST_NAME - _HEAD - 1)}"


def _shortened(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"


def _spread_out(heights: list[int], bottom: int) -> list[int]:
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, last = list(heights), -_LABEL_HEIGHT
    for rank, side in enumerate(order, 1):
        lowest = bottom - _LABEL_HEIGHT * (len(order) - rank)
        last = placed[side] = min(max(heights[side], last + _LABEL_HEIGHT), lowest)
    return placed
