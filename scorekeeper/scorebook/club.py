"""Defining games."""

from collections.abc import Sequence

from scorekeeper.games.catalogue import NamedGame
from scorekeeper.scorebook.base import Base
from scorekeeper.store.games import catalogue, define


class Organising(Base):
    def add_game(self, name: str, like: str | None = None, rules: Sequence[str] = ()) -> NamedGame:
        """Define a game, or replace its house rules for the parties to come."""
        self.games().defining(name, like, rules)  # A refusal must not create the database.
        with self._database.writing(create=True) as session:
            define(session, game := catalogue(session).defining(name, like, rules))
        return game
