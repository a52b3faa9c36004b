"""A table says who sits where in a partie, and which game they play.

Players and sides are known by numbers that they keep for the whole partie.
"""

import datetime
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from scorekeeper.core.cards import ENGLISH, CardLanguage, local_letters
from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.messages import Message, listed
from scorekeeper.core.text import ascii_spellings, normalise, unmarked
from scorekeeper.core.words import quote
from scorekeeper.engine.rules import HouseRules
from scorekeeper.engine.seats import OfEveryone, Seat, SwappedOut

if TYPE_CHECKING:  # A game is played at a table, and a table has its game.
    from scorekeeper.engine.game import Game

_T = TypeVar("_T")
_R = TypeVar("_R", bound=HouseRules)


class Setup(NamedTuple):
    """A partie as it begins: its game, seats, first dealer, date and note."""

    game_name: str
    """The name that it is played under, such as `hearts` for a Tally."""
    seats: tuple[Seat, ...]
    """The seats, in order of play."""
    dealer: int
    """The player who deals first."""
    game: "Game"
    """The game, with this partie's house rules."""
    date: datetime.date
    note: str | None = None


class Seating(NamedTuple):
    """The seats at one moment of a partie, after any comings and goings."""

    seats: tuple[Seat, ...]
    """Every seat in order of play, including those of the sides that have left."""
    away: frozenset[int] = frozenset()
    """The sides that have left."""
    swapped_out: SwappedOut = SwappedOut()
    first_players: tuple[int, ...] = ()
    """Each side's first player. Counted points know a side by them, even after a `swap`."""


class Table:
    """The players and sides at one moment of a partie, with its game and card letters."""

    def __init__(
        self, setup: Setup, cards: CardLanguage | None = ENGLISH, seating: Seating | None = None
    ) -> None:
        self.setup = setup
        self.fixed_cards = cards
        """The letters that --cards chose. If there are none, the reader's language decides."""
        self.game = game = setup.game
        self.rules, self.goal, self.format = game.rules, game.goal, game.format
        self.seating = seating or Seating(setup.seats, first_players=_first_players(setup.seats))
        self.seats, away, swapped_out, self.first_players = self.seating
        self.names: Mapping[int, str] = {seat.player: seat.name for seat in self.seats}
        """The name of everyone who has sat so far, by their number."""
        self.side_of: Mapping[int, int] = {seat.player: seat.side for seat in self.seats}
        if swapped_out:
            self.names = OfEveryone(self.names, swapped_out, attrgetter("name"))
            self.side_of = OfEveryone(self.side_of, swapped_out, attrgetter("side"))
        self.players = tuple([seat.player for seat in self.seats if seat.side not in away])
        """The players who are at the table, in order of play."""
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
        """The letters in which cards are typed and shown."""
        return self.fixed_cards or local_letters()

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        """Each side's name, such as `Ann+Cat`, by the side's number."""
        return tuple(["+".join(map(self.names.__getitem__, side)) for side in self.sides])

    @cached_property
    def _by_key(self) -> dict[str, int]:
        # Nobody can see or type a direction mark, so a name is known without them too.
        bare = {normalise(unmarked(seat.name)): seat.player for seat in self.seats}
        return bare | {normalise(seat.name): seat.player for seat in self.seats}

    @property
    def former(self) -> list[Seat]:
        """Those who were swapped out and have not come back, the latest last."""
        latest_first = dict.fromkeys(each.seat for each in reversed([*self.seating.swapped_out]))
        return [seat for seat in reversed(latest_first) if seat not in self.seats]

    @property
    def next_number(self) -> int:
        """The number for the next player who is new to this partie."""
        return 1 + max(self.seating.swapped_out.highest_number, *(s.player for s in self.seats))

    def holder(self, player: int) -> int:
        """Give the player who now has the seat that this one has or had."""
        former = self.seating.swapped_out.find(player)
        return self.sides[former.seat.side][former.place] if former else player

    def with_seating(self, seating: Seating) -> "Table":
        return Table(self.setup, self.fixed_cards, seating)

    def with_cards(self, cards: CardLanguage) -> "Table":
        return self if self.fixed_cards is cards else Table(self.setup, cards, self.seating)

    def in_english(self) -> "Table":
        """Give the same table with English card letters, as files have them."""
        return self.with_cards(ENGLISH)

    @property
    def present(self) -> list[str]:
        """The names of the players who are at the table, in order of play."""
        return [self.names[player] for player in self.players]

    def rules_as(self, kind: type[_R]) -> _R:
        """Give the rules as their own class, for code that belongs to their game."""
        assert isinstance(self.rules, kind)
        return self.rules

    def by_seat(self, values: Sequence[_T]) -> list[_T | None]:
        """Put values that are by side into seat order. A side that had not yet joined has None."""
        return [values[side] if side < len(values) else None for side in self.order]

    def leaders(self, scores: Sequence[int]) -> tuple[int, ...]:
        """Give the sides at the table that have the best of these scores."""
        return self.goal.leaders({side: scores[side] for side in self.playing})

    def typed(self, player: int) -> str:
        """Give a player's name as a word of an entry, in quotes if it needs them."""
        return quote(self.names[player])

    def after(self, player: int, seats: int = 1) -> int:
        """Give the player who sits this many seats on, in order of play."""
        return self.players[(self.players.index(player) + seats) % len(self.players)]

    def ever_seated(self, name: str) -> int | None:
        """Find the player with exactly this name, even if they have left."""
        former = self.seating.swapped_out.find(key := normalise(name))
        return self._by_key.get(key, former.seat.player if former else None)

    def seated(self, name: str) -> int | None:
        """Find the player with exactly this name, if they are at the table."""
        player = self._by_key.get(normalise(name))
        return player if player in self.players else None

    def matching(self, word: str) -> list[int]:
        """Give the players whom a name, or the start of one, could mean. An exact match wins."""
        wanted = normalise(word)
        if (exact := self.ever_seated(word)) is not None:
            return [exact] if exact in self.players else []
        begun = {p for name, p in self._by_key.items() if wanted and name.startswith(wanted)}
        return [player for player in self.players if player in begun] or self._matching_in_ascii(
            wanted
        )

    def is_whole_name(self, word: str) -> bool:
        """Tell whether a word is the whole name of a player here, with or without accents."""
        return normalise(word) in self._spellings

    @cached_property
    def _spellings(self) -> set[str]:
        return {form for name in self.present for form in (normalise(name), *ascii_spellings(name))}

    def _matching_in_ascii(self, wanted: str) -> list[int]:
        spellings = {player: ascii_spellings(self.names[player]) for player in self.players}
        whole = [player for player, forms in spellings.items() if wanted in forms]
        begun = (
            p for p, forms in spellings.items() if any(form.startswith(wanted) for form in forms)
        )
        return whole or list(begun) if wanted else []

    def find(self, word: str) -> int:
        """Give the one player whom a word means, and refuse a word that means none or several."""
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
