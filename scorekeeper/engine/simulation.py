"""A game can make up likely hands, from which the chances draw a partie's future."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

PACK, MODEL, HISTORY = "pack", "model", "history"


class HandPool(NamedTuple):
    """A stock of likely hands, from which the chances draw a partie's future."""

    hands: Sequence[Sequence[Sequence[int]]]
    """Each hand as its steps, and each step as every side's points so far in the hand.

    A partie can be won at any step.
    """
    sudden: float = 0
    """The chance that a hand wins the partie outright, which is the same for every side."""


class Simulation(NamedTuple):
    """A game's way to make up hands for the chances, where too few real ones are recorded."""

    basis: str
    """`pack` if its hands have the real odds, or `model` if recorded hands would be better."""
    deal: Callable[[Any, int, Random], HandPool]
    """Takes the game's house rules and the number of players."""
