"""This module asks for the facts of a hand one by one, and puts the answers together as a line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import tr
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.facts.declaration import Fact, Given, Kind
from scorekeeper.engine.facts.given import GivenFacts
from scorekeeper.engine.facts.parsing import is_numeric, parse_facts
from scorekeeper.engine.facts.scoring import Owner, Scoring
from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.notation.localised import localised
from scorekeeper.table_mode.mode import LineInsteadError
from scorekeeper.table_mode.prompt import Prompt
from scorekeeper.views import screen


class FactQuestions:
    """The questions for one hand, in a game where one person enters all of it."""

    def __init__(
        self,
        prompt: Prompt,
        scoring: Scoring[Any],
        moment: Moment,
        is_command: Callable[[str], bool],
    ) -> None:
        self._is_command = is_command
        self._prompt, self._scoring, self._moment = prompt, scoring, moment
        self._table, self._vocabulary = moment.table, vocabulary_of(scoring)
        self._given: Given = {}

    def ask(self) -> str:
        """Ask for each fact, and give the line. An empty answer to a needed one gives no line."""
        first, *others = self._scoring.facts.values()
        passing = [self._scoring.passing.english] if self._scoring.passing else []
        if not self._ask(first, [*self._table.present, *passing]):
            return ""
        for fact, player in self._questions(others):
            if not self._ask(fact, self._choices(fact), player) and fact.needed:
                return ""
        unsaid = [fact for fact in others if not fact.needed and not self._facts.values(fact.key)]
        if not self._facts.is_passed:
            words = [
                word for fact in unsaid if fact.kind is Kind.FLAG for word in self._choices(fact)
            ]
            screen.say(
                tr("Enter records it. First add any more, such as {words:or}.", words=words[:4])
            )
        return localised(self._facts.write(), self._table)

    @property
    def _facts(self) -> GivenFacts:
        return GivenFacts(self._given, self._table)

    def _questions(self, facts: Sequence[Fact]) -> Iterator[tuple[Fact, int]]:
        """Give each fact that is still to be asked, with whose it is. Answers may spare some."""
        table = self._table
        for fact in () if self._facts.is_passed else facts:
            [speaker] = self._facts.values(next(iter(self._scoring.facts)))
            is_due = self._facts.is_needed(fact) and not self._facts.values(fact.key)
            if is_due or (fact.kind is Kind.PLAYER and self._facts.applies(fact, self._moment)):
                yield fact, speaker
            elif self._scoring.owner is Owner.SIDE and fact.repeats:
                opponent = next(
                    p for p in table.players if table.side_of[p] != table.side_of[speaker]
                )
                yield from ((fact, speaker), (fact, opponent))

    def _choices(self, fact: Fact) -> list[str]:
        if fact.kind is Kind.PLAYER:
            return self._table.present
        words = [fact.word] if fact.kind is Kind.FLAG else fact.options.values()
        return [self._vocabulary.local(word.english) for word in words]

    def _ask(self, fact: Fact, choices: Sequence[str], player: int | None = None) -> bool:
        """Ask for one fact until an answer gives it, and tell whether one did.

        An answer that is a command raises `LineInsteadError`.
        """
        label, table, clause = str(fact.word.label), self._table, []
        if player is None and self._scoring.owner is Owner.SIDE:
            label = tr("Who plays?")
        elif player is not None and self._scoring.owner is Owner.SIDE:
            label = f"{table.side_names[table.side_of[player]]}, {label}"
            clause = [",", table.names[player]]
        if fact.kind is Kind.CHOICE:
            screen.say(tr("Use {words:or}.", words=choices))
        while answer := self._prompt.read(f"{label}> ", vocabulary=lambda _: choices).strip():
            try:
                so_far = split(self._facts.write()) if self._given else []
                self._take([*so_far, *clause, *self._as_words(fact, split(answer))])
            except ScorekeeperError as error:
                if self._is_command(answer):
                    raise LineInsteadError(answer) from None
                screen.complain(str(error))
                continue
            if self._facts.values(fact.key) or not self._facts.is_needed(fact):
                return True
        return False

    def _as_words(self, fact: Fact, answer: list[str]) -> list[str]:
        """Put the fact's own word beside an answer that is only its value."""
        own = [fact.word.english] if fact.word.english else []
        if fact.kind is Kind.FLAG and self._is_said(fact, answer):
            return answer
        if fact.kind is Kind.FLAG:
            return [*answer, *own]
        return [*own, *answer] if fact.kind is Kind.PLAYER or is_numeric(answer[0]) else answer

    def _is_said(self, fact: Fact, answer: Sequence[str]) -> bool:
        """Tell whether an answer has the fact's own word, as `Jan plays` does, or is `passed`."""
        with suppress(ScorekeeperError):
            given = parse_facts(answer, self._scoring, self._table)
            return not given or any(key == fact.key for _, key in given)
        return False

    def _take(self, words: Sequence[str]) -> None:
        given = parse_facts(words, self._scoring, self._table)
        GivenFacts(given, self._table).check(self._moment)
        self._given = given
