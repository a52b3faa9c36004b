"""A game as one table plays it: who sits where, and by which house rules."""

from typing import TYPE_CHECKING

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.model import Setup
from scorekeeper.core.text import listed, normalise, quoted, unmarked
from scorekeeper.core.words import quote

if TYPE_CHECKING:
    from scorekeeper.games.protocol import Game


class Table:
    def __init__(self, game: "Game", setup: Setup, cards: CardLanguage = ENGLISH) -> None:
        self.game = game
        self.setup = setup
        self.cards = cards
        self.rules = setup.rules
        self.names = {seat.player: seat.name for seat in setup.seats}
        self.side_of = {seat.player: seat.side for seat in setup.seats}
        self.players = tuple(self.names)
        self.sides = tuple(
            tuple(seat.player for seat in setup.seats if seat.side == side)
            for side in sorted(set(self.side_of.values()))
        )
        self.side_names = tuple(
            "+".join(self.names[player] for player in side) for side in self.sides
        )
        # Nobody can see or type a direction mark, so a name is known without them too.
        self._by_key = {normalise(unmarked(name)): player for player, name in self.names.items()}
        self._by_key |= {normalise(name): player for player, name in self.names.items()}

    def in_english(self) -> "Table":
        return self if self.cards is ENGLISH else Table(self.game, self.setup)

    def value(self, rule: str) -> int:
        """The value of a numeric house rule."""
        return int(self.rules[rule] or 0)

    def typed(self, player: int) -> str:
        """The player's name as a word of an entry."""
        return quote(self.names[player])

    def after(self, player: int, seats: int = 1) -> int:
        """Who sits so many seats on, in order of play."""
        return self.players[(self.players.index(player) + seats) % len(self.players)]

    def dealer(self, hand: int) -> int:
        moves = hand - 1 if self.game.deal_moves(self.rules) else 0
        return self.after(self.setup.dealer, moves)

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
