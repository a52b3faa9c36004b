"""This module has the entry for a hand of facts, and the hand whose facts are still coming in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, Self

from scorekeeper.core.errors import AmbiguousError, IllegalError, IncompleteError, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import split
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import (
    Awaited,
    Data,
    Entry,
    Moment,
    PartWorth,
    Remainder,
    Said,
    UnfinishedHand,
)
from scorekeeper.engine.facts.declaration import Given, Kind, Value
from scorekeeper.engine.facts.given import GivenFacts
from scorekeeper.engine.facts.scoring import Contract, Hand, Owner, Points, Result, scoring_of
from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.engine.scoring import CONTRACT, CONTRACT_MADE, Carried, Item, Scored, Verb
from scorekeeper.engine.table import Table


@dataclass(frozen=True, slots=True)
class Facts(Entry):
    """A hand that is given as what happened in it."""

    type = "facts"

    scoring: str
    """The key of the scoring whose facts these are."""
    facts: tuple[tuple[int, str, Value], ...]
    """Each fact as its player, its key and its value, in sorted order."""

    @classmethod
    def of(cls, scoring: str, given: Given) -> Self:
        return cls(
            scoring, tuple((player, key, given[player, key]) for player, key in sorted(given))
        )

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls.of(data["scoring"], {(p, key): value for p, key, value in data["facts"]})

    def to_data(self) -> Data:
        return {"scoring": self.scoring, "facts": self.facts}

    @property
    def given(self) -> Given:
        return {(player, key): value for player, key, value in self.facts}

    @property
    def verb(self) -> Verb:
        return Verb.HAND

    @property
    def players(self) -> set[int]:
        return {player for player, _, _ in self.facts}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return self.of(self.scoring, {(number(p), key): value for p, key, value in self.facts})

    def fits(self, table: Table) -> bool:
        return not self.absent_players(table) and not self._misfit(table)

    def _misfit(self, table: Table) -> Message | None:
        """Say why the facts have no meaning at a table, whose rules or seats were corrected."""
        scoring = scoring_of(table)
        if not scoring or scoring.scoring_key != self.scoring:
            return Message("Its facts need the house rule scoring={key}.", key=self.scoring)
        sides = {table.side_of[player] for player in self.players}
        if scoring.owner is Owner.SIDE and len(sides) < len(self.players):
            return Message("It has two partners as opponents.")
        if scoring.owner is Owner.PLAYER and (silent := set(table.players) - self.players):
            return Message("The hand says nothing of {names}.", names=table.names[min(silent)])
        return None

    def check(self, moment: Moment) -> None:
        if misfit := self._misfit(moment.table):
            raise IllegalError(misfit)
        facts = GivenFacts(self.given, moment.table)
        facts.check(moment)
        if not facts.is_passed:
            facts.scoring.check(facts.hand(moment))

    def hand(self, moment: Moment) -> Hand[Any]:
        """Give the facts as the game's scorer takes them."""
        return GivenFacts(self.given, moment.table).hand(moment)

    def plus(self, more: Given) -> Self:
        """Give the hand with some more facts."""
        return self.of(self.scoring, {**self.given, **more})

    def remainder_of(self, old: Self, moment: Moment) -> Remainder | None:
        """Find the old facts that are not restated, and that could stand beside the new ones."""
        table, whole = moment.table, self
        for (player, key), value in self._not_restated(old, table):
            with suppress(ScorekeeperError):
                (more := whole.plus({(player, key): value})).check(moment)
                whole = more
        rest = {key: value for key, value in whole.given.items() if key not in self.given}
        if not rest:
            return None
        facts = GivenFacts(whole.given, table)
        if facts.scoring.owner is Owner.TABLE:  # They are written after the declarer's name.
            first = next(iter(facts.scoring.facts))
            rest |= {(player, first): True for player in facts.values(first)}
        return Remainder(GivenFacts(rest, table).write(), None if facts.lacking() else whole)

    def _not_restated(self, old: Self, table: Table) -> Iterator[tuple[tuple[int, str], Value]]:
        """Give the old facts that these neither change nor move, each for its owner here."""
        scoring = GivenFacts(self.given, table).scoring
        speakers = {table.side_of[player]: player for player, _ in self.given}
        declarer = next((p for p, key in self.given if key == next(iter(scoring.facts))), None)
        for player, key, value in old.facts:
            fact = scoring.facts.get(key)
            if scoring.owner is Owner.SIDE:
                player = speakers.get(table.side_of[player], player)
            elif fact and fact.kind is not Kind.PLAYER and declarer is not None:
                player = declarer if scoring.owner is Owner.TABLE else player
            said = {p: new for p, each, new in self.facts if each == key}
            is_moved = any(new == value and (p, key) not in old.given for p, new in said.items())
            if player not in said and not (fact and said and (is_moved or fact.needed)):
                yield (player, key), value

    def score(self, moment: Moment) -> Scored:
        facts = GivenFacts(self.given, moment.table)
        hand, passing = facts.hand(moment), facts.scoring.passing
        results: list[Result]
        if passing and facts.is_passed:
            sides = dict.fromkeys(map(hand.side_of, hand.players))
            results = [Points(side, "passed", passing.label, 0) for side in sides]
        else:
            results = list(facts.scoring.score(hand))
        items = tuple(_item(each, moment.table) for each in results if isinstance(each, Points))
        involved = {*map(hand.side_of, hand.players), *(item.side for item in items)}
        feats = tuple(
            (player, key)
            for each in results
            if isinstance(each, Contract)
            for player in each.players
            for key in (CONTRACT, CONTRACT_MADE)[: 1 + each.is_made]
        )
        return Scored(
            items,
            feats,
            sat_out=tuple(side for side in moment.table.playing if side not in involved),
            carried=next((each for each in results if isinstance(each, Carried)), None),
            is_dealt_again=facts.is_passed and not facts.scoring.counts_passed,
        )

    def write(self, table: Table) -> str:
        if self.fits(table):
            return GivenFacts(self.given, table).write()
        # Only the log comes here, with a line of a scoring that the partie no longer has.
        return ", ".join(
            f"{table.names.get(player, '?')} {key}" + ("" if value is True else f" {value}")
            for player, key, value in self.facts
        )

    def in_words(self, table: Table) -> list[Said]:
        return GivenFacts(self.given, table).in_words()


def _item(points: Points, table: Table) -> Item:
    side, kind, label, earned, working = points
    player, *partners = table.sides[side]
    return Item(side, None if partners else player, kind, earned, label, notes=tuple(working))


@dataclass(frozen=True)
class UnfinishedFacts(UnfinishedHand):
    """The facts that are in of a hand. Only those of each player can wait as parts."""

    scoring: str
    given: Given = field(default_factory=dict)
    lines: tuple[Clause, ...] = ()
    """The words that gave them, as far as they are known."""
    last_replaced: tuple[Clause, ...] = ()

    def merged(self, new: Given, words: Sequence[str], table: Table) -> Self:
        """Add some facts, which take the place of any that were given for the same thing."""
        old = {key: value for key, value in self.given.items() if new.get(key, value) != value}
        replaced = (split(GivenFacts({key: value}, table).write()) for key, value in old.items())
        return replace(
            self,
            given={**self.given, **new},
            lines=(*self.lines, [*words]),
            last_replaced=tuple(replaced),
        )

    def plus(self, clauses: Sequence[Clause], table: Table) -> NoReturn:
        """Refuse a part of counted points. Further facts are `merged`."""
        raise _counted_among_facts(table)

    def with_prompted_number(self, side: int, word: str, table: Table) -> NoReturn:
        raise _counted_among_facts(table)

    def check_replacement(self, entry: Entry, table: Table) -> None:
        if isinstance(entry, Counted):
            raise _counted_among_facts(table)

    @property
    def replaced(self) -> Sequence[Clause]:
        return self.last_replaced

    def check(self, moment: Moment) -> None:
        if moment.table.rules.scoring_key != self.scoring:
            raise IllegalError("Its facts need the house rule scoring={key}.", key=self.scoring)
        GivenFacts(self.given, moment.table).check(moment)

    def without(self, entry: Entry, table: Table) -> Self:
        whole = entry.given if isinstance(entry, Facts) else {}
        return replace(self, given={k: v for k, v in self.given.items() if whole.get(k) != v})

    def missing(self, moment: Moment) -> list[int]:
        return list(dict.fromkeys(each.side for each in self.awaited(moment)))

    def awaited(self, moment: Moment) -> list[Awaited]:
        table = moment.table
        if not (lacking := GivenFacts(self.given, table).lacking()):
            return []
        fact, players = lacking
        return [
            Awaited(
                table.side_of[player],
                player,
                table.names[player],
                fact.key,
                fact.word.label,
                fact.waiting,
            )
            for player in players
        ]

    def summary(self, moment: Moment) -> list[Message]:
        facts, said = GivenFacts(self.given, moment.table), []
        for fact in facts.scoring.facts.values():
            if values := facts.values(fact.key):
                said.append(
                    Message(
                        "{label}: {each}. That is {total} of {cards}.",
                        label=fact.word.label,
                        each=", ".join(
                            f"{moment.table.names[p]} {fact.write(n)}" for p, n in values.items()
                        ),
                        total=sum(n for n in values.values() if isinstance(n, int)),
                        cards=moment.table.rules.cards_in(moment.hand),
                    )
                )
        return said

    def so_far(self, table: Table) -> list[PartWorth]:
        return []

    def finish(self, moment: Moment) -> Facts:
        table, facts = moment.table, GivenFacts(self.given, moment.table)
        if not (lacking := facts.lacking()):
            return Facts.of(self.scoring, self.given)
        fact, players = lacking
        if players:
            raise IllegalError(
                "The hand lacks {label:q} for {names:and}.",
                "A line that begins with `part` adds to the facts that are in, and can wait.",
                label=fact.word.label,
                names=[table.names[player] for player in players],
            )
        local = vocabulary_of(facts.scoring).local
        advice = Message(
            "Add `{word}` after the name of whoever does.", word=local(fact.word.english)
        )
        if fact.kind is Kind.CHOICE:
            advice = Message("Use {words:or}.", words=[local(str(key)) for key in fact.options])
        elif fact.kind is Kind.NUMBER:
            advice = Message("Add a number from {least} to {most}.", **fact._asdict())
        raise IncompleteError(Message("The hand lacks {label:q}.", label=fact.word.label), advice)

    @property
    def typed(self) -> list[Clause]:
        return list(self.lines)

    def in_words(self, table: Table) -> list[Said]:
        return GivenFacts(self.given, table).in_words()

    def to_data(self, table: Table) -> Data:
        return {f"{key}-{player}": value for (player, key), value in self.given.items()}

    def loaded(self, data: Data, table: Table) -> Self:
        pairs = ((name.rpartition("-"), value) for name, value in data.items())
        return replace(self, given={(int(player), key): value for (key, _, player), value in pairs})


def _counted_among_facts(table: Table) -> AmbiguousError:
    scoring = GivenFacts({}, table).scoring
    local = vocabulary_of(scoring).local
    return AmbiguousError(
        "This hand has bids, so numbers alone cannot be taken for its points.",
        "Begin the line with {words:or}. To count points instead, first enter `part --clear`.",
        words=[f"`{local(fact.plural)}`" for fact in scoring.facts.values()],
    )
