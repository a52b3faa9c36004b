"""Checks, reads and writes the facts that have been given of one hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_number
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.engine.entry import Moment, Said
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import (
    PASSED,
    SITS_OUT_KEY,
    Declaration,
    Fact,
    Given,
    Kind,
    Owner,
    Value,
    said_in,
)
from scorekeeper.formats.facts.vocabulary import vocabulary_of


class GivenFacts(NamedTuple):
    """Some facts at a table, which may not be a whole hand yet."""

    given: Given
    table: Table

    @property
    def declaration(self) -> Declaration:
        return vocabulary_of(self.table).declaration

    @property
    def is_passed(self) -> bool:
        """Whether nobody played, in a game where all may pass."""
        return self.declaration.may_pass and all(key == SITS_OUT_KEY for _, key in self.given)

    def values(self, key: str) -> dict[int, Value]:
        """Give the values of one fact by their players, in order of play."""
        return {p: self.given[p, key] for p in self.table.players if (p, key) in self.given}

    def is_needed(self, fact: Fact) -> bool:
        """Tell whether a fact is needed, given what else has been said."""
        is_spared = self.is_passed or not said_in(self.given).isdisjoint(fact.unless)
        return fact.needed and not is_spared and (not fact.only_with or fact.goes_with(self.given))

    def applies(self, fact: Fact, moment: Moment) -> bool:
        """Tell whether the hand has enough players for a fact."""
        return len(self.players(moment)) >= fact.least_players

    def lacking(self) -> tuple[Fact, list[int]] | None:
        """Give the first fact that is still needed, and the players who owe it if each has one."""
        for fact in filter(self.is_needed, self.declaration.facts.values()):
            known = self.values(fact.key)
            if self.declaration.owner is not Owner.PLAYER:
                if not known:
                    return fact, []
            elif owing := [player for player in self.table.players if player not in known]:
                return fact, owing
        return None

    def players(self, moment: Moment) -> list[int]:
        """Give those who play the hand. Where too many are seated, the dealer does not."""
        table, size, idle = (
            self.table,
            self.table.game.plan.hand_size,
            set(self.values(SITS_OUT_KEY)),
        )
        if size and len(table.players) > (table.rules.playing or size[-1]):
            idle.add(moment.dealer)
        return [player for player in table.players if player not in idle]

    def check(self, moment: Moment) -> None:
        """Refuse what is wrong even if more facts are to come."""
        cards = self.table.game.cards_in(moment.hand) or 0
        for fact in self.declaration.facts.values():
            values = self.values(fact.key)
            for value in values.values():
                fact.check(value, cards)
            if values and not self.applies(fact, moment):
                raise IllegalError(
                    "Only a hand of {least} players has {label:q}.",
                    least=fact.least_players,
                    label=fact.word.label,
                )
            if fact.only_one and len(values) > 1:
                raise IllegalError("Only one side can have {label:q}.", label=fact.word.label)
            if fact.adds_up:
                self._check_total(fact, cards if fact.most is None else fact.most)
        if size := self.table.game.plan.hand_size:
            self._check_who_played(moment, size)

    def _check_total(self, fact: Fact, whole: int) -> None:
        values, table = self.values(fact.key), self.table
        total = sum(map(int, values.values()))
        owners = table.players if self.declaration.owner is Owner.PLAYER else table.playing
        if total > whole or (total < whole and len(values) == len(owners)):
            raise IllegalError(
                "{label:q} must add up to {whole}, but {given:and} make {total}.",
                label=fact.word.label,
                whole=whole,
                given=[f"{table.names[player]} {value}" for player, value in values.items()],
                total=total,
            )

    def _check_who_played(self, moment: Moment, size: range) -> None:
        table, players = self.table, self.players(moment)
        if len(table.playing) < len(table.players):
            raise IllegalError(
                "In {title} each plays alone, so teams can only count their points.",
                title=table.game.title,
            )
        if len(players) < size[0]:
            raise IllegalError(
                "A hand of {title} needs {least} players, and this one has {count}.",
                title=table.game.title,
                least=size[0],
                count=len(players),
            )
        for player, key in self.given:
            if key == SITS_OUT_KEY or player in players:
                continue
            if player != moment.dealer:
                raise AmbiguousError(
                    "{name} cannot both play and sit out.", name=table.names[player]
                )
            raise IllegalError(
                "{name} deals, and so sits this hand out.",
                "If a hand is missing, enter that first. If someone dealt out of turn, enter "
                "`dealer NAME`.",
                name=table.names[player],
            )

    def write(self) -> str:
        """Write the facts as a line without its verb, which parses back to the same."""
        table, declaration = self.table, self.declaration
        idle = [f"{table.typed(player)}={SITS_OUT}" for player in self.values(SITS_OUT_KEY)]
        if declaration.owner is Owner.TABLE or self.is_passed:
            words = [PASSED.english] * self.is_passed + self._words(table.players)
            return " ".join([*words, *idle])
        if declaration.owner is Owner.PLAYER and not self.lacking() and (lists := self._as_lists()):
            return lists
        clauses = (" ".join([table.typed(p), *self._words([p])]) for p in self._speakers())
        return ", ".join([*clauses, *idle])

    def _as_lists(self) -> str | None:
        """Write each fact as everyone's values in seat order, if all of them can be written so."""
        given = [(f, v) for f in self.declaration.facts.values() if (v := self.values(f.key))]
        if all(fact.plural and len(values) == len(self.table.players) for fact, values in given):
            return " ".join(" ".join([f.plural, *map(f.write, v.values())]) for f, v in given)
        return None

    def in_words(self) -> list[Said]:
        """Say what each player or side did, as a reader is told it."""
        table, owner = self.table, self.declaration.owner
        if self.is_passed:
            return [(None, [PASSED.label])]
        if owner is Owner.TABLE:
            what = self._phrase(table.players)
            what = what[:1].upper() + what[1:]
            names = (table.names[player] for player in self._speakers()[:1])
            return [(None, [Message("{name}: {what}", name=name, what=what)]) for name in names]
        if owner is Owner.SIDE:
            sides = ((table.side_names[table.side_of[p]], p) for p in self._speakers())
            return [(None, [side, f"({self._phrase([player])})"]) for side, player in sides]
        return [(player, [f"({self._phrase([player])})"]) for player in self._speakers()]

    def _speakers(self) -> list[int]:
        """Give the players who have facts, beginning with whoever has the first one."""
        if self.declaration.owner is Owner.PLAYER:
            return [p for p in self.table.players if any(self._each([p]))]
        return list(dict.fromkeys(p for key in self.declaration.facts for p in self.values(key)))

    def _each(self, players: Sequence[int]) -> Iterator[tuple[Fact, int, Value]]:
        for fact in self.declaration.facts.values():
            values = self.values(fact.key).items()
            yield from ((fact, player, value) for player, value in values if player in players)

    def _words(self, players: Sequence[int]) -> list[str]:
        # A name and a number alone would look like counted points.
        said = (fact for fact, _, _ in self._each(self.table.players) if not fact.bare)
        words, has_a_word = list[str](), any(fact.word.english or fact.options for fact in said)
        for fact, player, value in self._each(players):
            is_after_a_number = any(map(is_number, words[-1:]))
            if fact.may_follow or is_after_a_number or not (fact.bare and has_a_word):
                words.append(fact.word.english)
            if fact.kind is not Kind.FLAG:
                is_a_name = fact.kind is Kind.PLAYER
                words.append(self.table.typed(player) if is_a_name else fact.write(value))
        return list(filter(None, words))

    def _phrase(self, players: Sequence[int]) -> str:
        """Word the facts of some players, without the name that begins a line."""
        text = ""
        for fact, player, value in self._each(players):
            if fact.word.english or fact.kind is not Kind.PLAYER:
                shown = self.table.names[player] if fact.kind is Kind.PLAYER else value
                text += (" " if fact.runs_on else ", ") * bool(text) + _in_words(fact, shown)
        return text


def _in_words(fact: Fact, value: Value) -> str:
    if value in fact.options:
        return str(fact.options[value].label)
    if fact.said:
        return str(fact.said(value))
    if fact.kind is Kind.FLAG:
        return str(fact.word.label)
    return f"{fact.word.label} {fact.write(value)}"
