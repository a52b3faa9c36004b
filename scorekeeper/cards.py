"""Ranks and suits, and how four languages spell them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.errors import IllegalError, UnreadableError
from scorekeeper.text import quoted

TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANKS = range(2, ACE + 1)
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_PLURALS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
RANK_NAMES = dict(zip(RANKS, _PLURALS.split(), strict=True))
# Phones add a variation selector to suit symbols.
_IGNORED = str.maketrans("", "", "-\ufe0e\ufe0f")


class Card(NamedTuple):
    rank: int
    suit: str = ""
    """A key of SUITS, or empty where the suit was not given."""


Cards = tuple[Card, ...]


class CardLanguage:
    """One language's letters for the jack, queen and king."""

    def __init__(self, courts: str, *, suit_letters: bool = False) -> None:
        spelt = [*map(str, range(2, JACK)), *courts, "A"]
        self._letters = dict(zip(RANKS, spelt, strict=True))
        self._ranks = {letter.lower(): rank for rank, letter in self._letters.items()} | {"t": TEN}
        # Elsewhere D and H are courts, so only English has letters for suits.
        self._signs = {suit: suit for suit in SUITS} if suit_letters else SUITS
        self._suits = {sign: suit for signs in (SUITS, self._signs) for suit, sign in signs.items()}
        self._card = re.compile(f"({'|'.join(self._ranks)})([{''.join(self._suits)}]?)")
        self.help = (
            f"ranks are 2-9, 10 or T, {' '.join(courts)} A, "
            f"each with an optional suit {' '.join(self._signs.values())}"
        )

    def find(self, word: str) -> Cards | None:
        """The cards that a word such as `8910J` or `Qc-Kc` spells, if it spells any."""
        text = word.lower().translate(_IGNORED)
        found = self._card.findall(text)
        if not found or word[0] == "-" or "".join(map("".join, found)) != text:
            return None
        return tuple(Card(self._ranks[rank], self._suits.get(suit, "")) for rank, suit in found)

    def read(self, word: str) -> Cards:
        if cards := self.find(word):
            return cards
        raise UnreadableError(f"{quoted(word)} is not cards: {self.help}.")

    def spell(self, cards: Iterable[Card], between: str = "") -> str:
        return between.join([self._letters[rank] + self._signs.get(s, "") for rank, s in cards])

    def rank(self, rank: int) -> str:
        return self._letters[rank]


ENGLISH = CardLanguage("JQK", suit_letters=True)
LANGUAGES = {
    "en": ENGLISH,
    "de": CardLanguage("BDK"),
    "fr": CardLanguage("VDR"),
    "nl": CardLanguage("BVH"),
}


@lru_cache(maxsize=4096)
def stored_cards(text: str) -> Cards:
    """Cards are stored in English. A long sheet repeats the same few melds, hence the cache."""
    return ENGLISH.read(text) if text else ()


def check_pack(cards: Sequence[Card], language: CardLanguage) -> None:
    """Refuse cards that cannot all come from one pack."""
    for card, count in Counter(cards).items():
        if card.suit and count > 1:
            raise IllegalError(f"{language.spell([card])} appears twice, and the pack has one.")
    for rank, count in Counter(card.rank for card in cards).items():
        if count > len(SUITS):
            raise IllegalError(
                f"That makes {count} {RANK_NAMES[rank]} ({language.rank(rank)}) at the table, "
                "and the pack has four."
            )
