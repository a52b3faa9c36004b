"""Romestecq: two sides count down, by melds and the last trick."""

from scorekeeper.games.romestecq.game import Romestecq

__all__ = ["Romestecq"]
