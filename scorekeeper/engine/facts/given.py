"""This module checks, reads and writes the facts that have been given of one hand."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.engine.entry import Moment, Said
from scorekeeper.engine.facts.declaration import SITS_OUT_KEY, Fact, Given, Kind, Value
from scorekeeper.engine.facts.scoring import Hand, Owner, Scoring
from scorekeeper.engine.table import Table


class GivenFacts(NamedTuple):
    """Some facts at a table, which may not be a whole hand yet."""

    given: Given
    table: Table

    @property
    def scoring(self) -> Scoring[Any]:
        assert isinstance(self.table.rules, Scoring)
        return self.table.rules

    @property
    def is_passed(self) -> bool:
        """Whether nobody played, in a game where all may pass."""
        return bool(self.scoring.passing) and all(key == SITS_OUT_KEY for _, key in self.given)

    def values(self, key: str) -> dict[int, Value]:
        """Give the values of one fact by their players, in order of play."""
        return {p: self.given[p, key] for p in self.table.players if (p, key) in self.given}

    def is_needed(self, fact: Fact) -> bool:
        """Tell whether a fact is needed, given what else has been said."""
        said = {*(key for _, key in self.given), *self.given.values()}
        return fact.needed and not self.is_passed and said.isdisjoint(fact.unless)

    def applies(self, fact: Fact, moment: Moment) -> bool:
        """Tell whether the hand has enough players for a fact."""
        return len(self.players(moment)) >= fact.least_players

    def lacking(self) -> tuple[Fact, list[int]] | None:
        """Give the first fact that is still needed, and the players who owe it if each has one."""
        for fact in filter(self.is_needed, self.scoring.facts.values()):
            known = self.values(fact.key)
            if self.scoring.owner is not Owner.PLAYER:
                if not known:
                    return fact, []
            elif owing := [player for player in self.table.players if player not in known]:
                return fact, owing
        return None

    def hand(self, moment: Moment) -> Hand[Any]:
        """Give the facts as the game's scorer takes them."""
        table, scoring = self.table, self.scoring
        owners = {
            Owner.TABLE: dict.fromkeys(table.players, 0),
            Owner.SIDE: {player: table.side_of[player] for player in table.players},
            Owner.PLAYER: {player: player for player in table.players},
        }[scoring.owner]
        fields: dict[int, dict[str, Value]] = {owner: {} for owner in owners.values()}
        for (player, key), value in self.given.items():
            if fact := scoring.facts.get(key):
                own = player if fact.kind is Kind.PLAYER else value
                fields[owners[player]][key.replace("-", "_")] = own
        facts = {owner: scoring.declaration(**own) for owner, own in fields.items()}
        return Hand(moment, facts, self.players(moment))

    def players(self, moment: Moment) -> list[int]:
        """Give those who play the hand. Where too many are seated, the dealer does not."""
        table, size, idle = self.table, self.scoring.hand_size, set(self.values(SITS_OUT_KEY))
        if size and len(table.players) > (table.rules.playing or size[-1]):
            idle.add(moment.dealer)
        return [player for player in table.players if player not in idle]

    def check(self, moment: Moment) -> None:
        """Refuse what is wrong even if more facts are to come."""
        cards = self.table.rules.cards_in(moment.hand) or 0
        for fact in self.scoring.facts.values():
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
        if size := self.scoring.hand_size:
            self._check_who_played(moment, size)
        for key in self.scoring.facts:
            self.scoring.check_each(key, self.values(key), self.table)

    def _check_total(self, fact: Fact, whole: int) -> None:
        values, table = self.values(fact.key), self.table
        total = sum(map(int, values.values()))
        owners = table.players if self.scoring.owner is Owner.PLAYER else table.playing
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
                title=table.rules.title,
            )
        if len(players) < size[0]:
            raise IllegalError(
                "A hand of {title} needs {least} players, and this one has {count}.",
                title=table.rules.title,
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
        table, scoring = self.table, self.scoring
        if scoring.owner is Owner.TABLE or self.is_passed:
            words = [scoring.passing.english] if scoring.passing and self.is_passed else []
            words += self._words(table.players)
            idle = (f"{table.typed(player)}={SITS_OUT}" for player in self.values(SITS_OUT_KEY))
            return " ".join([*words, *idle])
        if scoring.owner is Owner.PLAYER and not self.lacking():
            return " ".join(
                " ".join([fact.plural, *map(fact.write, self.values(fact.key).values())])
                for fact in scoring.facts.values()
            )
        return ", ".join(" ".join([table.typed(p), *self._words([p])]) for p in self._speakers())

    def in_words(self) -> list[Said]:
        """Say what each player did, as a reader is told it."""
        table, scoring = self.table, self.scoring
        if scoring.passing and self.is_passed:
            return [(None, [scoring.passing.label])]
        if scoring.owner is Owner.TABLE:
            return [(p, [", ".join(self._phrases(table.players))]) for p in self._speakers()[:1]]
        return [(p, [f"({', '.join(self._phrases([p]))})"]) for p in self._speakers()]

    def _speakers(self) -> list[int]:
        """Give the players who have facts, beginning with whoever has the first one."""
        if self.scoring.owner is Owner.PLAYER:
            return [p for p in self.table.players if any(p == own for own, _ in self.given)]
        return list(dict.fromkeys(p for key in self.scoring.facts for p in self.values(key)))

    def _each(self, players: Sequence[int]) -> Iterator[tuple[Fact, int, Value]]:
        for fact in self.scoring.facts.values():
            values = self.values(fact.key).items()
            yield from ((fact, player, value) for player, value in values if player in players)

    def _words(self, players: Sequence[int]) -> list[str]:
        words = []
        for fact, player, value in self._each(players):
            if fact.may_follow or not fact.bare:
                words.append(fact.word.english)
            if fact.kind is not Kind.FLAG:
                is_a_name = fact.kind is Kind.PLAYER
                words.append(self.table.typed(player) if is_a_name else fact.write(value))
        return list(filter(None, words))

    def _phrases(self, players: Sequence[int]) -> Iterator[str]:
        for fact, player, value in self._each(players):
            if fact.kind is Kind.FLAG:
                yield str(fact.word.label)
            elif fact.kind is Kind.PLAYER:
                yield from [f"{fact.word.label} {self.table.names[player]}"] * bool(
                    fact.word.english
                )
            elif value in fact.options:
                yield str(fact.options[value].label)
            else:
                yield f"{fact.word.label} {fact.write(value)}"
