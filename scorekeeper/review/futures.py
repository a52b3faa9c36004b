"""Plays a partie out many times. It is the only one that loads NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scorekeeper.engine.goal import Goal
from scorekeeper.engine.simulation import HandPool

_Array = np.ndarray[Any, np.dtype[Any]]

_LEAST_IN_A_POOL = 20_000
_SHORTEST_LEAP = 24
"""The fewest hands that are simulated in one leap, as a draw from a normal distribution."""
_SAFE = 4.5
"""A leap stops this many standard deviations short of the target."""
_MOST_HANDS, _MOST_STEPS = 10**7, 500
"""The limits after which scores that never reach their target are judged as they stand."""


class Futures:
    """Simulates the rest of a partie with hands from a pool.

    All scores here are points earned, so they climb in a countdown too.
    """

    def __init__(self, pool: HandPool) -> None:
        rng, hands = np.random.default_rng(0), np.array(pool.hands, np.float64)
        self._sides, self._sudden = hands.shape[2], pool.sudden
        # Every hand goes to every seat alike.
        hands = np.repeat(hands, -(-_LEAST_IN_A_POOL // (len(hands) * self._sides)), axis=0)
        seats = rng.permuted(np.tile(np.arange(self._sides), (len(hands), 1, 1)), axis=2)
        hands = np.take_along_axis(hands, seats, axis=2)
        self._steps = np.concatenate([np.roll(hands, by, axis=2) for by in range(self._sides)])
        self._whole = np.ascontiguousarray(self._steps[:, -1].T)
        self._mean, self._spread = self._whole.mean(), self._whole.std()
        # The seats are alike, so a hand scatters in two ways only: all sides together, and each
        # from the others. Unlike a matrix's axes, these two come out the same on every processor.
        together = self._whole.sum(axis=0).var() / self._sides
        apart = (self._sides * self._spread**2 - together) / (self._sides - 1)
        self._together, self._apart = np.sqrt([together, max(apart, 0)])
        self.work = 0
        """The number of hands that have been drawn so far."""

    def chances(self, goal: Goal, scores: Sequence[int], hands: int, times: int) -> list[float]:
        """Give each side's chance with those scores after this many hands.

        A shared win counts in part.
        """
        rng, wins = np.random.default_rng(0), np.zeros(self._sides)
        earned = goal.direction * (np.array(scores, np.float64) - goal.start)
        to_reach = np.inf if goal.target is None else abs(goal.target - goal.start)
        now = np.repeat(earned[:, None], times, axis=1)
        to_go = np.full(times, float((goal.last_hand or _MOST_HANDS) - hands))
        for _ in range(_MOST_STEPS):
            self.work += len(to_go)
            now, played = self._play(now, to_go, to_reach, rng)
            to_go -= played
            goes_on = np.ones(len(to_go), bool)
            if self._sudden:
                goes_on = rng.random(len(to_go)) < (1 - self._sudden) ** played
                wins += np.count_nonzero(~goes_on) / self._sides
            ending = np.flatnonzero(goes_on & ((now.max(axis=0) >= to_reach) | (to_go <= 0)))
            shares = _shares(now[:, ending], goal)
            is_won = (shares.max(axis=0) == 1) | (to_go[ending] <= 0)
            wins += shares[:, is_won].sum(axis=1)
            goes_on[ending[is_won]] = False
            if not goes_on.all():
                now, to_go = now.compress(goes_on, axis=1), to_go[goes_on]
            if not len(to_go):
                break
        wins += _shares(now, goal).sum(axis=1)
        # Level sides are alike, and one win more for each keeps an open partie from 0 and 1.
        return [float(wins[earned == own].mean() + 1) / (times + self._sides) for own in earned]

    def _play(
        self, now: _Array, to_go: _Array, to_reach: float, rng: np.random.Generator
    ) -> tuple[_Array, _Array]:
        """Play one hand, or many at a leap if the end is far.

        Give the scores and the hands played.
        """
        drawn = rng.integers(len(self._steps), size=len(to_go))
        after, played = now + self._whole.take(drawn, axis=1), np.ones(len(to_go))
        if self._steps.shape[1] > 1:  # The first to get there wins, in the middle of the hand.
            ending = np.flatnonzero(after.min(axis=0) >= to_reach)
            paths = now[:, ending].T[:, None] + self._steps[drawn[ending]]
            first = (paths.max(axis=2) >= to_reach).argmax(axis=1)
            after[:, ending] = paths[np.arange(len(ending)), first].T
        room = to_reach - now.max(axis=0)
        climb, safety = max(self._mean, 0), _SAFE * self._spread + 1e-9
        nearest = _SHORTEST_LEAP * climb + safety * _SHORTEST_LEAP**0.5
        if len(far := np.flatnonzero((room > nearest) & (to_go >= _SHORTEST_LEAP))):
            # The greatest n for which n * climb + safety * sqrt(n) is within the room.
            room = room[far].clip(max=1e15)
            root = 2 * room / (safety + np.sqrt(safety**2 + 4 * climb * room))
            played[far] = leap = np.minimum(np.floor(root**2), to_go[far])
            normal = rng.standard_normal((self._sides, len(far)))
            shared = normal.mean(axis=0)
            noise = self._together * shared + self._apart * (normal - shared)
            after[:, far] = now[:, far] + np.rint(leap * self._mean + np.sqrt(leap) * noise)
        return after, played


def _shares(scores: _Array, goal: Goal) -> _Array:
    leads: _Array = scores == (scores.min(axis=0) if goal.fewer_is_better else scores.max(axis=0))
    return np.asarray(leads / leads.sum(axis=0))
