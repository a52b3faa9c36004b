"""Keeps score of card games played with real cards. Only `scorekeeper.api` is public."""

__version__ = "1.0.0"
