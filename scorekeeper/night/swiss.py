"""A Swiss round seats people by rank, and moves them only to keep opponents from meeting again."""

from collections.abc import Sequence
from random import Random

from scorekeeper.night.seats import SideSeats, TimesMet, neighbours

_OPPONENT_AGAIN, _A_PLACE_MOVED, _PARTNER_AGAIN = 1_000_000, 100, 1
"""What each of these costs. A seating is better the less it costs."""
_FURTHEST_SWAP = 32
"""The most seats between two people who change places, which keeps a large draw quick."""
_MOST_TRIES, _MOST_SHAKES = 40_000, 60


def swiss_order(
    ranked: Sequence[str], layouts: Sequence[SideSeats], met: TimesMet, rng: Random
) -> list[str]:
    """Give the players in the order of the room's seats. They come with the best first."""
    room = _Room(ranked, layouts, met)
    room.improve()
    best, least = [*room.seated], room.cost()
    # No single swap helps now, but two together may. So it shakes the seating, and tries again.
    for _ in range(_MOST_SHAKES):
        if not least or room.tries > _MOST_TRIES:
            break
        one = rng.choice(room.costly_seats())
        for _ in range(2):
            room.swap(one, one := rng.choice(room.near(one)))
        room.improve()
        if (cost := room.cost()) < least:
            best, least = [*room.seated], cost
        room.seated = [*best]
    return best


class _Room:
    """Everyone's seat while a round is being drawn."""

    def __init__(self, ranked: Sequence[str], layouts: Sequence[SideSeats], met: TimesMet) -> None:
        self.seated, self.tries = list(ranked), 0
        self._place = {name: place for place, name in enumerate(ranked)}
        self._neighbours, self._met = neighbours(layouts), met
        self._table_of = {
            seat: (min(seat, *beside, *against), max(seat, *beside, *against))
            for seat, (beside, against) in self._neighbours.items()
        }
        """The first and the last seat of each seat's table."""

    def swap(self, one: int, other: int) -> None:
        self.seated[one], self.seated[other] = self.seated[other], self.seated[one]

    def near(self, seat: int) -> range:
        return range(
            max(seat - _FURTHEST_SWAP, 0), min(seat + _FURTHEST_SWAP + 1, len(self.seated))
        )

    def cost(self) -> int:
        # Both of two people count their meeting, so a move counts twice too.
        return sum(self._repeats(s) + 2 * self._moved(s) for s in range(len(self.seated)))

    def costly_seats(self) -> list[int]:
        return [seat for seat in range(len(self.seated)) if self._cost_of(seat)]

    def improve(self) -> None:
        """Make the best swap for each costly seat, until none is any good."""
        has_improved = True
        while has_improved:
            has_improved = False
            for one in self.costly_seats():
                gain, _, other = max((self._gain(one, s), -abs(s - one), s) for s in self.near(one))
                if gain > 0:
                    self.swap(one, other)
                    has_improved = True

    def _gain(self, one: int, other: int) -> int:
        self.tries += 1
        before = self._cost_of(one) + self._cost_of(other)
        self.swap(one, other)
        after = self._cost_of(one) + self._cost_of(other)
        self.swap(one, other)
        return before - after

    def _cost_of(self, seat: int) -> int:
        return self._repeats(seat) + self._moved(seat)

    def _repeats(self, seat: int) -> int:
        seated, (partners, opponents) = self.seated, self._met
        name, (beside, against) = seated[seat], self._neighbours[seat]
        cost = 0
        for other in against:
            cost += _OPPONENT_AGAIN * opponents.get((name, seated[other]), 0)
        for other in beside:
            cost += _PARTNER_AGAIN * partners.get((name, seated[other]), 0)
        return cost

    def _moved(self, seat: int) -> int:
        (first, last), place = self._table_of[seat], self._place[self.seated[seat]]
        return _A_PLACE_MOVED * max(first - place, place - last, 0)
