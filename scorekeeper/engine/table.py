"""Who sits where, and by which rules they play."""

import datetime
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from scorekeeper.core.cards import ENGLISH, CardLanguage, local_letters
from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.messages import Message, listed
from scorekeeper.core.text import ascii_spellings, normalise, unmarked
from scorekeeper.core.words import quote
from scorekeeper.engine.rules import Rules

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


class Former(NamedTuple):
    """A player who was swapped out."""

    seat: Seat
    holder: int
    """Who has that seat now."""


class Seating(NamedTuple):
    seats: tuple[Seat, ...]
    """In order of play, with those of the sides that have left."""
    away: frozenset[int] = frozenset()
    former: tuple[Former, ...] = ()
    first_players: tuple[int, ...] = ()
    """By side, its first player, by whom counted points know it through any `swap`."""


class Table:
    """The people at one moment of a partie. A side keeps its number throughout."""

    def __init__(
        self, setup: Setup, cards: CardLanguage | None = ENGLISH, seating: Seating | None = None
    ) -> None:
        self.setup = setup
        self.fixed_cards = cards
        """Without these, the letters follow the reader's language."""
        self.rules = setup.rules
        self.seating = seating or Seating(setup.seats, first_players=_first_players(setup.seats))
        self.seats, away, former, self.first_players = self.seating
        everyone = (*self.seats, *[each.seat for each in former])
        self.names = {seat.player: seat.name for seat in everyone}
        """Of everyone who has sat so far."""
        self.side_of = {seat.player: seat.side for seat in everyone}
        self.players = tuple([seat.player for seat in self.seats if seat.side not in away])
        """Those who are at the table, in order of play."""
        self.order = tuple(dict.fromkeys([seat.side for seat in self.seats]))
        """Every side, in seat order."""
        self.playing = tuple([side for side in self.order if side not in away])
        """The sides that are at the table, in seat order."""
        sides: list[list[int]] = [[] for _ in self.order]
        for seat in self.seats:
            sides[seat.side].append(seat.player)
        self.sides = tuple(map(tuple, sides))

    @property
    def cards(self) -> CardLanguage:
        return self.fixed_cards or local_letters()

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(["+".join(map(self.names.__getitem__, side)) for side in self.sides])

    @cached_property
    def _by_key(self) -> dict[str, int]:
        # Nobody can see or type a direction mark, so a name is known without them too.
        bare = {normalise(unmarked(name)): player for player, name in self.names.items()}
        return bare | {normalise(name): player for player, name in self.names.items()}

    def with_seating(self, seating: Seating) -> "Table":
        return Table(self.setup, self.fixed_cards, seating)

    def with_cards(self, cards: CardLanguage) -> "Table":
        return self if self.fixed_cards is cards else Table(self.setup, cards, self.seating)

    def in_english(self) -> "Table":
        return self.with_cards(ENGLISH)

    @property
    def present(self) -> list[str]:
        """The names of those who are at the table."""
        return [self.names[player] for player in self.players]

    def rules_as(self, kind: type[_R]) -> _R:
        """The rules, for code that belongs to their game."""
        assert isinstance(self.rules, kind)
        return self.rules

    def by_seat(self, values: Sequence[_T]) -> list[_T | None]:
        """Values by side, put in seat order. A side that had not yet joined has none."""
        return [values[side] if side < len(values) else None for side in self.order]

    def leaders(self, scores: Sequence[int]) -> tuple[int, ...]:
        return self.rules.leaders({side: scores[side] for side in self.playing})

    def typed(self, player: int) -> str:
        """The player's name as a word of an entry."""
        return quote(self.names[player])

    def after(self, player: int, seats: int = 1) -> int:
        """Who sits so many seats on, in order of play."""
        return self.players[(self.players.index(player) + seats) % len(self.players)]

    def ever_seated(self, name: str) -> int | None:
        """The player with just this name, who may have left."""
        return self._by_key.get(normalise(name))

    def seated(self, name: str) -> int | None:
        """The player at the table with just this name."""
        player = self._by_key.get(normalise(name))
        return player if player in self.players else None

    def matching(self, word: str) -> list[int]:
        """The players whom a name or the start of one could mean. An exact match wins."""
        wanted = normalise(word)
        if wanted in self._by_key:
            return [player for player in self.players if player == self._by_key[wanted]]
        begun = {p for name, p in self._by_key.items() if wanted and name.startswith(wanted)}
        return [player for player in self.players if player in begun] or self._matching_in_ascii(
            wanted
        )

    def is_whole_name(self, word: str) -> bool:
        wanted = normalise(word)
        return any(wanted in (normalise(n), *ascii_spellings(n)) for n in self.present)

    def _matching_in_ascii(self, wanted: str) -> list[int]:
        spellings = {player: ascii_spellings(self.names[player]) for player in self.players}
        whole = [player for player, forms in spellings.items() if wanted in forms]
        begun = (
            p for p, forms in spellings.items() if any(form.startswith(wanted) for form in forms)
        )
        return whole or list(begun) if wanted else []

    def find(self, word: str) -> int:
        if (player := self.seated(word)) is not None:
            return player
        match self.matching(word):
            case [player]:
                return player
            case []:
                text = Message(
                    "{word:q} is not at this table any more: the players are {names:and}."
                )
                if self.ever_seated(word) is None:
                    text = Message("{word:q} is not at this table: the players are {names:and}.")
                raise NotFoundError(text.text, word=word, names=self.present)
            case players:
                names = listed((self.names[player] for player in players), "or")
                raise AmbiguousError(
                    "{word:q} could be {names}.", "Type more of the name.", word=word, names=names
                )


def _first_players(seats: Sequence[Seat]) -> tuple[int, ...]:
    first = {seat.side: seat.player for seat in reversed(seats)}
    return tuple([first[side] for side in range(len(first))])
