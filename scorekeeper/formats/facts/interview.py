"""Asks for the facts of a hand one by one, and puts the answers together as a line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.text import unaccented
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.format import Interview, Question
from scorekeeper.formats.facts.declaration import PASSED, Fact, Given, Kind, Owner
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.parsing import is_numeric, parse_facts
from scorekeeper.formats.facts.vocabulary import vocabulary_of

_MOST_HINTED = 4


class FactsInterview(Interview):
    """The questions for one hand, in a game where one person enters all of it."""

    def __init__(self, moment: Moment) -> None:
        self._moment, self._table = moment, moment.table
        self._vocabulary = vocabulary_of(moment.table)
        self._declaration = self._vocabulary.declaration
        self._given: Given = {}
        self._is_passed = False
        self._to_ask = self._facts_to_ask()
        self._open = next(self._to_ask, None)

    def question(self) -> Question | None:
        if self._open is None:
            return None
        (fact, player), table = self._open, self._table
        label, choices = str(fact.word.label), self._choices(fact)
        if player is None:
            passing = [self._vocabulary.local(PASSED.english)] * self._declaration.may_pass
            is_a_name = fact.kind is Kind.PLAYER
            return Question(label if is_a_name else tr("Who plays?"), [*table.present, *passing])
        if self._declaration.owner is Owner.SIDE:
            label = f"{table.side_names[table.side_of[player]]}, {label}"
        hint = Message("Use {words:or}.", words=choices) if fact.kind is Kind.CHOICE else None
        if fact.only_one and not self._declaration.has_a_declarer:
            hint = Message("Enter alone goes on to the other side.")
        elif fact.kind is Kind.PLAYER and fact.unless:
            hint = Message(
                "Give a name, or {words:or}.", words=map(self._vocabulary.local, fact.unless)
            )
        return Question(label, choices, hint)

    def answer(self, words: Sequence[str]) -> None:
        assert self._open
        fact, player = self._open
        if words:
            is_a_side = player is not None and self._declaration.owner is Owner.SIDE
            clause = [",", self._table.names[player or 0]] * is_a_side
            so_far = split(self._facts.write()) if self._given else []
            given = parse_facts([*so_far, *clause, *self._as_words(fact, words)], self._table)
            GivenFacts(given, self._table).check(self._moment)
            self._given = given
            if self._is_due(fact):
                return
            if self._facts.is_passed:
                self._is_passed, self._open = True, None
                return
        elif player is None or (self._declaration.has_a_declarer and self._is_due(fact)):
            self._given, self._open = {}, None
            return
        self._open = next(self._to_ask, None)

    def result(self) -> tuple[str, Message | None]:
        if self._is_passed or not self._given:
            return self._facts.write() * self._is_passed, None
        flags = [
            word
            for fact in self._declaration.facts.values()
            if fact.kind is Kind.FLAG and not fact.needed and not self._facts.values(fact.key)
            if fact.goes_with(self._given) and not fact.is_a_check
            for word in self._choices(fact)
        ]
        hint = Message(
            "Enter records it. First add any more, such as {words:or}.", words=flags[:_MOST_HINTED]
        )
        return self._facts.write(), hint if flags else Message("Enter records it.")

    @property
    def _facts(self) -> GivenFacts:
        return GivenFacts(self._given, self._table)

    def _is_due(self, fact: Fact) -> bool:
        return self._facts.is_needed(fact) and not self._facts.values(fact.key)

    def _facts_to_ask(self) -> Iterator[tuple[Fact, int | None]]:
        """Give each fact to ask for, with whose it is. Answers may spare some."""
        table, (first, *others) = self._table, self._declaration.facts.values()
        sides = [table.sides[side] for side in table.playing]
        if not self._declaration.has_a_declarer:
            asked = [f for f in (first, *others) if f.kind is not Kind.FLAG and not f.rare]
            for fact, side in product(asked, sides):
                if not ((fact.only_one or fact.adds_up) and self._facts.values(fact.key)):
                    yield fact, side[0]
            return
        yield first, None
        [speaker] = self._facts.values(first.key)
        for fact in others:
            is_a_partner = fact.kind is Kind.PLAYER and not self._facts.values(fact.key)
            is_a_partner &= fact.goes_with(self._given)
            if self._is_due(fact) or (is_a_partner and self._facts.applies(fact, self._moment)):
                yield fact, speaker
            elif self._declaration.owner is Owner.SIDE and fact.repeats:
                yield fact, speaker
                yield from ((fact, side[0]) for side in sides if speaker not in side)

    def _choices(self, fact: Fact) -> list[str]:
        if fact.kind is Kind.PLAYER:
            return self._table.present
        words = [fact.word] if fact.kind is Kind.FLAG else fact.options.values()
        return [self._vocabulary.local(word.english) for word in words]

    def _as_words(self, fact: Fact, answer: Sequence[str]) -> Sequence[str]:
        """Put the fact's own word beside an answer that is only its value."""
        own = [fact.word.english] if fact.word.english else []
        if fact.kind is Kind.FLAG:
            return answer if self._is_said(fact, answer) else [*answer, *own]
        begun = [w for w in self._choices(fact) if unaccented(w).startswith(unaccented(answer[0]))]
        if fact.kind is Kind.CHOICE and len(begun) == 1 and not answer[1:]:
            return begun
        is_a_name = fact.kind is Kind.PLAYER and not self._vocabulary.whole(answer[0])
        return [*own, *answer] if is_a_name or is_numeric(answer[0]) else answer

    def _is_said(self, fact: Fact, answer: Sequence[str]) -> bool:
        """Tell whether an answer has the fact's own word, as `Jan plays` does, or is `passed`."""
        with suppress(ScorekeeperError):
            given = parse_facts(answer, self._table)
            return not given or any(key == fact.key for _, key in given)
        return False
