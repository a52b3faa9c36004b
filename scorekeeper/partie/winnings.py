"""Works out what a line wins for each player, in points, which a stake turns into money."""

import math
from fractions import Fraction

from scorekeeper.engine.scoring import MOVING_VERBS
from scorekeeper.partie.line import Line

UNITS = math.lcm(*range(1, 13))
"""The units in a point. Any table's mean is a whole number of them, so that sums stay exact."""


def winnings(line: Line) -> dict[int, int]:
    """Give each player's units for a line. Every two sides that are seated settle their difference.

    Where a hand adds up to 0, its points are the payment already.
    """
    if line.entry.verb not in MOVING_VERBS:  # The points that someone joins with are no money.
        return {}
    table = line.after.table
    points = {side: line.points[side] or 0 for side in table.playing}
    count, total = len(points), sum(points.values())
    factor = UNITS // count if table.rules.sum == 0 else UNITS
    factor *= -1 if table.goal.fewer_is_better else 1
    return {
        p: (count * n - total) * factor for side, n in points.items() for p in table.sides[side]
    }


def money(units: int, stake: str) -> Fraction:
    return Fraction(units, UNITS) * Fraction(stake)
