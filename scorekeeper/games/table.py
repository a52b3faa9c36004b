"""Who sits where, and by which rules they play."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.text import listed, normalise, quoted, unmarked
from scorekeeper.core.words import quote
from scorekeeper.games.rules import Rules

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Rules)


class Seat(NamedTuple):
    player: int
    """The number by which this partie's entries know the player, wherever they come to sit."""
    name: str
    side: int


class Setup(NamedTuple):
    game: str
    seats: tuple[Seat, ...]
    """In order of play."""
    dealer: int
    """The player who deals first."""
    rules: Rules
    date: datetime.date
    note: str | None = None


class Table:
    """The people at one moment of a partie. A side keeps its number throughout."""

    def __init__(self, setup: Setup, cards: CardLanguage = ENGLISH) -> None:
        self.setup = setup
        self.cards = cards
        self.rules = setup.rules
        self.seats = setup.seats
        self.names = {seat.player: seat.name for seat in self.seats}
        self.side_of = {seat.player: seat.side for seat in self.seats}
        self.players = tuple(self.names)
        """Those who are playing, in order of play."""
        self.order = tuple(dict.fromkeys(self.side_of.values()))
        """Every side, in seat order."""
        self.playing = self.order
        """The sides that are playing, in seat order."""
        self.sides = tuple(
            tuple(seat.player for seat in self.seats if seat.side == side)
            for side in range(len(self.order))
        )
        self.side_names = tuple(
            "+".join(self.names[player] for player in side) for side in self.sides
        )
        # Nobody can see or type a direction mark, so a name is known without them too.
        self._by_key = {normalise(unmarked(name)): player for player, name in self.names.items()}
        self._by_key |= {normalise(name): player for player, name in self.names.items()}

    def in_english(self) -> "Table":
        return self if self.cards is ENGLISH else Table(self.setup)

    def rules_as(self, kind: type[_R]) -> _R:
        """The rules, for code that belongs to their game."""
        assert isinstance(self.rules, kind)
        return self.rules

    def by_seat(self, values: Sequence[_T]) -> list[_T]:
        """Values by side, put in seat order."""
        return [values[side] for side in self.order]

    def leaders(self, scores: Sequence[int]) -> tuple[int, ...]:
        return self.rules.leaders({side: scores[side] for side in self.playing})

    def typed(self, player: int) -> str:
        """The player's name as a word of an entry."""
        return quote(self.names[player])

    def after(self, player: int, seats: int = 1) -> int:
        """Who sits so many seats on, in order of play."""
        return self.players[(self.players.index(player) + seats) % len(self.players)]

    def seated(self, name: str) -> int | None:
        """The player with just this name."""
        return self._by_key.get(normalise(name))

    def matching(self, word: str) -> list[int]:
        """The players whom a name or the start of one could mean. An exact match wins."""
        wanted = normalise(word)
        if wanted in self._by_key:
            return [self._by_key[wanted]]
        begun = (p for name, p in self._by_key.items() if wanted and name.startswith(wanted))
        return list(dict.fromkeys(begun))

    def find(self, word: str) -> int:
        if (player := self._by_key.get(normalise(word))) is not None:
            return player
        match self.matching(word):
            case [player]:
                return player
            case []:
                raise NotFoundError(
                    f"{quoted(word)} is not at this table: "
                    f"the players are {listed(self.names.values())}."
                )
            case players:
                names = listed((self.names[player] for player in players), "or")
                raise AmbiguousError(f"{quoted(word)} could be {names}. Type more of the name.")
