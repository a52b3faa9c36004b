"""Treppenrommé: a rummy in which each player climbs to 500."""

from scorekeeper.games.treppenromme.game import Treppenromme

__all__ = ["Treppenromme"]
