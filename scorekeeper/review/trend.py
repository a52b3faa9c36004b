"""Tells whether a player is doing better than before, or chance would explain it."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from scorekeeper.partie.standings import Finish
from scorekeeper.review.figures import Trend

_RECENT = 10
_RARELY = 1 / 20
_WHOLE = 60
"""A share is counted in sixtieths, which is exact for up to six opponents."""


def trend_of(player: int, finished: Sequence[Finish]) -> Trend | None:
    """Compare a player's last ten parties with the earlier ones, if there are twenty or more."""
    if len(finished) < 2 * _RECENT:
        return None
    counts = [_beaten(player, finish) for finish in finished]
    recent, before = (
        sum(beaten for beaten, _ in some) / sum(opponents for _, opponents in some)
        for some in (counts[-_RECENT:], counts[:-_RECENT])
    )
    if recent == before or _by_chance([_WHOLE * beaten // of for beaten, of in counts]) >= _RARELY:
        return Trend(recent, before, "steady")
    return Trend(recent, before, "better" if recent > before else "worse")


def _beaten(player: int, finish: Finish) -> tuple[int, int]:
    """Count the opponents that a player placed above in a partie, and all their opponents."""
    own = next(side for side in finish.sides if player in side.players)
    places = [side.place for side in finish.sides if side is not own for _ in side.players]
    return sum(place > own.place for place in places), len(places)


def _by_chance(shares: Sequence[int]) -> float:
    """Work out exactly how often any ten parties are as far from the mean as the last ten."""
    ways = Counter({(0, 0): 1})
    for share, count in Counter(shares).items():
        earlier, ways = ways, Counter()
        for (taken, total), number in earlier.items():
            for more in range(min(count, _RECENT - taken) + 1):
                ways[taken + more, total + more * share] += number * comb(count, more)
    parties, usual = len(shares), _RECENT * sum(shares)
    seen = abs(parties * sum(shares[-_RECENT:]) - usual)
    as_far = (
        n for (k, total), n in ways.items() if k == _RECENT and abs(parties * total - usual) >= seen
    )
    return sum(as_far) / comb(parties, _RECENT)
