"""A vocabulary finds which of a game's words a typed one is, even if it was cut short."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.messages import language, listed
from scorekeeper.core.text import unaccented
from scorekeeper.engine.format import Wording
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import PASSED, Declaration, Fact, Kind, Value, Word


class Meaning(NamedTuple):
    """What a word stands for: a fact, or one value of it. The word for a passed hand has none."""

    word: Word
    fact: Fact | None = None
    value: Value | None = None


class Vocabulary(Wording):
    """All the words of one game, in every language."""

    def __init__(self, declaration: Declaration, home: str | None) -> None:
        self.declaration = declaration
        self.meanings = [Meaning(PASSED)] if declaration.may_pass else []
        for fact in declaration.facts.values():
            self.meanings += [Meaning(fact.word, fact)] if fact.word.english else []
            self.meanings += [Meaning(word, fact, value) for value, word in fact.options.items()]
        self._by_spelling = {
            spelling: meaning
            for meaning in sorted(self.meanings, key=lambda each: each.value is not None)
            for spelling in _spellings(meaning.word)
        }
        self._may_be_cut = [
            spelling
            for meaning in self.meanings
            for spelling in _spellings(meaning.word, home)
            if spelling not in map(unaccented, meaning.word.in_full)
        ]

    @property
    def spellings(self) -> list[str]:
        return list(self._by_spelling)

    def whole(self, word: str) -> Meaning | None:
        """Give the meaning of a word that is typed in full."""
        return self._by_spelling.get(unaccented(word))

    def naming(self, word: Word) -> Fact | None:
        """Give the fact that names a player after this word, which may also be a choice."""
        facts = (fact for fact in self.declaration.facts.values() if fact.kind is Kind.PLAYER)
        return next((fact for fact in facts if fact.word.english == word.english), None)

    def pair(self, word: str, table: Table) -> list[str] | None:
        """Give `Ann+Dan` as `Ann with Dan`, in a game whose hands need a partner."""
        facts = [*self.declaration.facts.values()][1:]
        partner = next((f for f in facts if f.kind is Kind.PLAYER and f.needed), None)
        one, plus, other = word.partition("+")
        is_a_pair = plus and "=" not in word and table.matching(one) and table.matching(other)
        has_teams = len(table.playing) < len(table.players)
        return (
            [one, partner.word.english, other] if partner and is_a_pair and not has_teams else None
        )

    def opening(self, word: str) -> Meaning | None:
        """Give the meaning of a word that can begin a line, such as `bids` or `passed`."""
        meaning = self.whole(word)
        can_open = meaning and meaning.value is None and (not meaning.fact or meaning.fact.plural)
        return meaning if can_open else None

    def can_begin(self, word: str) -> bool:
        return self.opening(word) is not None

    def opening_words(self) -> list[str]:
        lists = [fact.plural for fact in self.declaration.facts.values() if fact.plural]
        return list(map(self.local, lists + [PASSED.english] * self.declaration.may_pass))

    def following_words(self) -> list[str]:
        return [self.local(each.word.english) for each in self.meanings if each.fact]

    def find(self, words: Sequence[str]) -> tuple[Meaning, int] | None:
        """Give the meaning of the first word or the first two, and how many it took.

        Words that could be the start of two things are refused.
        """
        first, second = unaccented(words[0]), unaccented("".join(words[1:2]))
        if pair := self.whole(f"{first}-{second}"):
            return pair, 2
        pairs = self._begun(f"{first}-{second}") if second and not self.whole(second) else []
        if self.whole(first):
            pairs = [spelling for spelling in pairs if spelling.startswith(f"{first}-")]
        if pairs:
            return self._only([*pairs, *self._begun(second)], " ".join(words[:2])), 2
        if meaning := self.whole(first):
            return meaning, 1
        return (self._only(begun, words[0]), 1) if (begun := self._begun(first)) else None

    def local(self, english: str) -> str:
        meaning = self._by_spelling.get(english)
        return meaning.word.local.get(language.get().code, english) if meaning else english

    def _begun(self, typed: str) -> list[str]:
        """Give the spellings that begin as typed. Each half of a hyphened one may be cut short."""
        starts = typed.split("-")
        return [
            spelling
            for spelling in self._may_be_cut
            if all(starts) and len(halves := spelling.split("-")) >= len(starts)
            if all(map(str.startswith, halves, starts))
        ]

    def _only(self, spellings: Sequence[str], typed: str) -> Meaning:
        by_word = {self._by_spelling[each].word.english: each for each in reversed(spellings)}
        if len(by_word) > 1:
            raise AmbiguousError(
                "{word:q} could be {names}.",
                "Type more of it.",
                word=typed,
                names=listed(sorted(by_word.values()), "or"),
            )
        return self._by_spelling[spellings[0]]


def _spellings(word: Word, only: str | None = None) -> list[str]:
    """Give a word's spellings in English, and in one other language or in all."""
    local = (spelling for code, spelling in word.local.items() if only in (None, code))
    return [unaccented(spelling) for spelling in (word.english, *local, *word.also)]


def vocabulary_of(table: Table) -> Vocabulary:
    """Give the words of the game of facts that is played at a table."""
    assert isinstance(table.format.wording, Vocabulary)
    return table.format.wording
