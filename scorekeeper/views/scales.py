"""Places the ticks on a chart's axes, in the terminal and on the web."""

import math
from collections.abc import Sequence
from itertools import count

_MOST_STEPS = 6


def round_ticks(values: Sequence[float]) -> list[int]:
    """Give a few round numbers, from at or below the least value to at or above the greatest."""
    low, high = min(values), max(values)
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step: int = next(step for step in steps if (high - low) / step <= _MOST_STEPS)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


def spread(length: int, most: int) -> range:
    """Give at most this many evenly spaced indexes into a list of that length, from 0."""
    return range(0, length, math.ceil(length / max(most, 1)))
