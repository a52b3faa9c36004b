"""Parses a line of facts, such as `Ann grand with 2` or `bids 1 0 2`."""

import re
from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message, Plural, suggestion
from scorekeeper.core.points import is_number, is_points, plain_minus
from scorekeeper.core.text import nearest
from scorekeeper.engine.clauses import split_clauses
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import SITS_OUT_KEY, Fact, Given, Kind, Owner, Value
from scorekeeper.formats.facts.vocabulary import Meaning, vocabulary_of

_COMMA = ","
_HALF_WITH_A_COMMA = re.compile(r"(?<=\d),5\b")
_LONGEST_NAME = 5
"""The most words that a name is taken to have."""


def parse_facts(words: Sequence[str], table: Table) -> Given:
    """Parse the words after the verb. They need not be a whole hand, and are not checked."""
    if any(fact.step < 1 for fact in vocabulary_of(table).declaration.facts.values()):
        words = [_HALF_WITH_A_COMMA.sub(".5", word) for word in words]
    clauses = split_clauses(words, table)
    return _Parser([word for each in clauses for word in (_COMMA, *each)], table).parse()


def is_numeric(word: str) -> bool:
    """Tell whether a word is a number, or a sum of them."""
    return is_number(word) or is_points(word)


class _Parser:
    """Takes a line's words from the left, and gathers the facts that they give."""

    def __init__(self, words: list[str], table: Table) -> None:
        self._words, self._table, self._vocabulary = words, table, vocabulary_of(table)
        self._declaration = self._vocabulary.declaration
        self._given: dict[tuple[int, str], Value] = {}
        self._speaker: int | None = None
        """The player whose facts are being read."""
        self._is_passed = False

    def parse(self) -> Given:
        while self._words:
            begins_a_clause = self._skip_comma()
            if "=" in self._words[0]:
                self._sitting_out()
            elif self._opening_word():
                continue
            elif not self._name(begins_a_clause) or self._declaration.owner is not Owner.TABLE:
                self._fact()  # A name that begins a clause always has a fact after it.
        if self._is_passed and self._speaker is not None:
            raise IllegalError("A hand that all passed has no other facts.")
        return self._given

    def _skip_comma(self) -> bool:
        return self._words[:1] == [_COMMA] and bool(self._words.pop(0))

    def _sitting_out(self) -> None:
        name, _, value = (word := self._words.pop(0)).partition("=")
        if plain_minus(value) != SITS_OUT or not self._table.game.plan.hand_size:
            raise AmbiguousError(
                "{word:q} is counted points, and the rest of the line is facts.",
                "Give one or the other.",
                word=word,
            )
        self._given[self._table.find(name), SITS_OUT_KEY] = True

    def _opening_word(self) -> bool:
        """Read `passed`, or a list such as `bids 1 0 2`, if that comes next."""
        meaning, table = self._vocabulary.opening(self._words[0]), self._table
        if meaning is None:
            return False
        if meaning.fact is None:
            if table.is_whole_name(self._words[0]) and "=" not in "".join(self._words[1:2] or "="):
                return False
            self._is_passed = bool(self._words.pop(0))
            return True
        if self._speaker is not None and self._is_one_value(meaning.fact):
            return False
        if table.is_whole_name(self._words[0]) and not self._is_value(meaning.fact, 1):
            return False
        self._list(meaning.fact)
        return True

    def _is_one_value(self, fact: Fact) -> bool:
        return not self._is_value(fact, 2 + (self._words[2:3] == [_COMMA])) or bool(
            self._vocabulary.whole("-".join(self._words[1:3]))
        )

    def _list(self, fact: Fact) -> None:
        word, values, players = self._words.pop(0), [], self._table.players
        while self._is_value(fact, self._words[:1] == [_COMMA]):
            self._skip_comma()
            # One word at a time, since `blind nil` is two players' bids here.
            self._words, rest = self._words[:1], self._words[1:]
            values.append(self._value(fact))
            self._words = rest
        if len(values) != len(players):
            raise IllegalError(
                Plural(
                    "{word:q} has {count} number, and needs one for each of {names:and}.",
                    "{word:q} has {count} numbers, and needs one for each of {names:and}.",
                    len(values),
                    word=word,
                    names=self._table.present,
                )
            )
        for player, value in zip(players, values, strict=True):
            self._set(player, fact, value)
        self._speaker = None

    def _name(self, begins_a_clause: bool) -> bool:
        """Read a name that begins a player's facts, if that comes next."""
        word, table, owner = self._words[0], self._table, self._declaration.owner
        if self._speaker is not None and not self._is_a_name(word, begins_a_clause):
            return False
        if self._speaker is None and is_numeric(word) and not table.is_whole_name(word):
            raise UnreadableError("Put a name before {word:q}.", word=word)
        pair = self._vocabulary.pair(word, table)
        self._words[:1] = pair or [word]
        self._speaker = player = self._player()
        if owner is Owner.TABLE:
            self._set(player, self._declaration.first, True)
        elif owner is Owner.SIDE:  # Partners share one clause.
            partners = (p for p, _ in self._given if table.side_of[p] == table.side_of[player])
            self._speaker = next(partners, player)
        if owner is not Owner.TABLE and self._words[:1] in ([], [_COMMA]):
            raise UnreadableError("Nothing is said of {name}.", name=table.names[player])
        return True

    def _is_a_name(self, word: str, begins_a_clause: bool) -> bool:
        """Tell a further name from a word of the game. After a comma, a name comes first."""
        table, name = self._table, word.partition("+")[0]
        if self._declaration.owner is Owner.TABLE:
            return False
        if self._vocabulary.whole(word) or is_numeric(word):
            return begins_a_clause and table.is_whole_name(word)
        if not table.matching(name) or begins_a_clause or table.is_whole_name(name):
            return bool(table.matching(name))
        if self._vocabulary.find(self._words):
            raise AmbiguousError(
                "{word:q} could be a name, or a word of the game.",
                "Put a comma before a name, or type more of it.",
                word=word,
            )
        return True

    def _player(self) -> int:
        table, words = self._table, self._words
        sizes = range(min(len(words), _LONGEST_NAME), 1, -1)
        size = next((n for n in sizes if table.is_whole_name(" ".join(words[:n]))), 1)
        typed, words[:size] = " ".join(words[:size]), []
        player, *partners = map(table.find, typed.split("+"))
        is_a_side = all(table.side_of[each] == table.side_of[player] for each in partners)
        if partners and not (is_a_side and self._declaration.owner is Owner.SIDE):
            raise IllegalError("{names:q} is more than one player or side.", names=typed)
        return player

    def _fact(self) -> None:
        """Read one fact of the speaker's."""
        assert self._speaker is not None
        if is_numeric(self._words[0]):
            self._bare_number(self._speaker)
            return
        word, fact, value = self._meaning()
        if (naming := self._vocabulary.naming(word)) and self._is_before_a_name(naming):
            fact, value = naming, None
        if fact is None:
            self._is_passed = True
        elif value is not None or fact.kind is Kind.FLAG:
            self._set(self._speaker, fact, True if value is None else value)
        elif fact.kind is Kind.PLAYER and self._words[:1] not in ([], [_COMMA]):
            self._set(self._player(), fact, True)
        elif fact.kind is Kind.PLAYER:
            raise UnreadableError(
                "{word:q} needs a name after it.", word=self._vocabulary.local(word.english)
            )
        elif self._is_value(fact):
            self._set(self._speaker, fact, self._value(fact))
        else:
            raise UnreadableError(
                "{word:q} needs a number after it.", word=self._vocabulary.local(word.english)
            )

    def _is_before_a_name(self, fact: Fact) -> bool:
        following = "".join(self._words[:1])
        if not following or is_numeric(following):
            return False
        return self._table.is_whole_name(following) or fact.goes_with(self._given)

    def _bare_number(self, speaker: int) -> None:
        facts, word = self._declaration.facts.values(), self._words[0]
        is_signed = plain_minus(word)[0] in "+-"
        if not is_signed and (fact := self._named_afterwards(speaker)):
            self._set(speaker, fact, self._value(fact))
            self._meaning()
            return
        free = [fact for fact in facts if (speaker, fact.key) not in self._given]
        free = [fact for fact in free if not fact.only_with or fact.goes_with(self._given)]
        free.sort(key=lambda fact: not fact.goes_with(self._given))
        fact = next((fact for fact in free if (fact.signed if is_signed else fact.bare)), None)
        if fact is None:
            offered = (each for each in facts if each.goes_with(self._given))
            numbers = (each.word.english for each in offered if each.kind is Kind.NUMBER)
            raise AmbiguousError(
                "It is unclear what {word:q} is.",
                "Put {words:or} before it, or leave it out.",
                word=word,
                words=[self._vocabulary.local(each) for each in numbers if each],
            )
        self._set(speaker, fact, self._value(fact))

    def _named_afterwards(self, speaker: int) -> Fact | None:
        """Give the fact that the next word makes this number, as `bouts` does in `2 bouts`."""
        number, *rest = self._words
        found = self._vocabulary.find(rest) if rest and not is_numeric(rest[0]) else None
        fact = found and found[0].fact
        if not fact or not fact.may_follow or (speaker, fact.key) in self._given:
            return None
        allowed, following = set(map(str, range((fact.most or 0) + 1))), "".join(rest[1:2])
        is_its_own = not is_numeric(following) or (number in allowed and following not in allowed)
        return fact if is_its_own else None

    def _meaning(self) -> Meaning:
        if not (found := self._vocabulary.find(self._words)):
            word, vocabulary = self._words[0], self._vocabulary
            if self._table.is_whole_name(word):
                raise UnreadableError(
                    "{word:q} is a second name.", "Counted points are NAME=POINTS.", word=word
                )
            local = [vocabulary.local(each.word.english) for each in vocabulary.meanings]
            close = nearest(word, vocabulary.spellings, cutoff=0.7)
            raise UnreadableError(
                Message("{word:q} is not a word of this game.", word=word),
                suggestion(word, close or local)
                + (None if close else Message("Counted points are NAME=POINTS.")),
            )
        meaning, size = found
        del self._words[:size]
        return meaning

    def _is_value(self, fact: Fact, at: int = 0) -> bool:
        """Tell whether the word at that position is a number, or the name of one such as `nil`."""
        words = self._words[at : at + 2]
        if not words or is_numeric(words[0]):
            return bool(words)
        is_a_name = self._table.matching(words[0]) and not self._vocabulary.whole(words[0])
        found = self._vocabulary.find(words) if fact.options and not is_a_name else None
        return bool(found and found[0].fact is fact and found[0].value is not None)

    def _value(self, fact: Fact) -> Value:
        if not is_numeric(self._words[0]):
            return self._meaning().value or 0
        word = self._words.pop(0)
        if fact.signed and plain_minus(word) == "-0":
            raise AmbiguousError("'-0' is neither made nor down.", "Exactly enough is +0.")
        return fact.parse_number(word)

    def _set(self, player: int, fact: Fact, value: Value) -> None:
        old = self._given.get((player, fact.key))
        if fact.repeats and isinstance(old, int) and isinstance(value, int):
            fact.check(old, 0)
            fact.check(value, 0)
            value += old
        elif old is not None or (
            fact.kind is Kind.PLAYER and any(key == fact.key for _, key in self._given)
        ):
            raise AmbiguousError("{label:q} is given twice.", "Give one.", label=fact.word.label)
        self._given[player, fact.key] = value
