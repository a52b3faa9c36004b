"""The ranks and suits, and the letters for them in four languages."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message, language

TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANKS = range(2, ACE + 1)
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_PLURALS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
_PLURAL_WORDS = dict(zip(RANKS, _PLURALS.split(), strict=True))
RANK_WORDS = {
    word: rank
    for rank, name in _PLURAL_WORDS.items()
    for word in (name, name.removesuffix("es" if name == "sixes" else "s"))
}
_NAMES = [Message("twos"), Message("threes"), Message("fours"), Message("fives"), Message("sixes")]
_NAMES += [Message("sevens"), Message("eights"), Message("nines"), Message("tens")]
_NAMES += [Message("jacks"), Message("queens"), Message("kings"), Message("aces")]
RANK_NAMES = dict(zip(RANKS, _NAMES, strict=True))
_COUNTS = {"two": 2, "pair": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4}
# Phones add a variation selector to suit symbols.
_IGNORED = str.maketrans("", "", "-\ufe0e\ufe0f")


class Card(NamedTuple):
    rank: int
    suit: str = ""
    """A key of SUITS, or empty where the suit was not given."""


Cards = tuple[Card, ...]
_SUIT = attrgetter("suit")


class CardLanguage:
    """The letters with which one language writes cards, such as B, D and K in German."""

    def __init__(self, courts: str, *, suit_letters: bool = False) -> None:
        written = [*map(str, range(2, JACK)), *courts, "A"]
        self._letters = dict(zip(RANKS, written, strict=True))
        # Elsewhere D and H are courts, so only English has letters for suits.
        signs = {suit: suit for suit in SUITS} if suit_letters else SUITS
        self._written = {
            Card(rank, suit): letter + signs.get(suit, "")
            for rank, letter in self._letters.items()
            for suit in ("", *SUITS)
        }
        self._cards = {
            letter.lower() + sign.get(card.suit, ""): card
            for card in self._written
            for letter in (self._letters[card.rank], *(["T"] if card.rank == TEN else []))
            for sign in (signs, SUITS)
        }
        self._card = re.compile(
            f"(?:10|.)[{''.join([*signs.values(), *SUITS.values()])}]?", re.DOTALL
        )
        # A season's file names the same few cards over and over.
        self.find = lru_cache(maxsize=2**14)(self._find)
        self.help = Message(
            "For cards, ranks are 2-9, 10 or T, {courts} A, each with an optional suit {suits}.",
            courts=" ".join(courts),
            suits=" ".join(signs.values()),
        )

    def _find(self, word: str) -> Cards | None:
        """Give the cards that a word such as `8910J` or `Qc-Kc` spells, or None."""
        letters = word.lower() if word.isalnum() else word.lower().translate(_IGNORED)
        try:
            cards = tuple(map(self._cards.__getitem__, self._card.findall(letters)))
        except KeyError:
            return None
        # As it happens, `jack` spells a jack, the ace of clubs and a king.
        is_a_rank = letters in RANK_WORDS and word != self.spell(cards)
        return cards if cards and word[0] != "-" and not is_a_rank else None

    def parse(self, word: str) -> Cards:
        """Give the cards that a word spells, and refuse a word that is not cards."""
        if cards := self.find(word):
            return cards
        raise UnreadableError(Message("{word:q} is not cards.", word=word), self.help)

    def spell(self, cards: Iterable[Card], between: str = "") -> str:
        """Write cards in these letters."""
        return between.join(map(self._written.__getitem__, cards))

    def rank(self, rank: int) -> str:
        """Give the letter or number that stands for a rank."""
        return self._letters[rank]

    def spell_out(self, words: Sequence[str]) -> list[str]:
        """Replace English names of cards with letters: `king` by K, `three sevens` by 777."""
        written: list[str] = []
        keys = [word.lower() for word in words]
        for at, key in enumerate(keys):
            back = 2 if at > 1 and keys[at - 1] == "of" else 1
            if key in _PLURAL_WORDS.values() and at and (count := _COUNTS.get(keys[at - back])):
                written[-back:] = ["-".join([self.rank(RANK_WORDS[key])] * count)]
            elif key in RANK_WORDS and key not in _PLURAL_WORDS.values():
                written.append(self.rank(RANK_WORDS[key]))
            else:
                written.append(words[at])
        return written


ENGLISH = CardLanguage("JQK", suit_letters=True)
LANGUAGES = {
    "en": ENGLISH,
    "de": CardLanguage("BDK"),
    "fr": CardLanguage("VDR"),
    "nl": CardLanguage("BVH"),
}


def local_letters() -> CardLanguage:
    """Give the card letters of the reader's language."""
    return LANGUAGES.get(language.get().code, ENGLISH)


@lru_cache(maxsize=4096)
def parse_stored_cards(text: str) -> Cards:
    """Parse cards as they are stored, in English. A long sheet repeats them, hence the cache."""
    return ENGLISH.parse(text) if text else ()


def check_pack(cards: Sequence[Card], letters: CardLanguage) -> None:
    """Refuse cards that cannot all come from one pack."""
    suited = list(filter(_SUIT, cards))
    if len(set(suited)) < len(suited):
        twice = max(suited, key=suited.count)
        raise IllegalError(
            "{cards} appears twice, and the pack has one.", cards=letters.spell([twice])
        )
    if len(suited) == len(cards) or len(cards) <= len(SUITS):
        return
    [(rank, count)] = Counter(card.rank for card in cards).most_common(1)
    if count > len(SUITS):
        raise IllegalError(
            "That makes {count} {rank_name} ({rank}) at the table, and the pack has four.",
            count=count,
            rank_name=RANK_NAMES[rank],
            rank=letters.rank(rank),
        )
