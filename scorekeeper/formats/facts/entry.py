"""The entry for a hand of facts, and the hand whose facts are still coming in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, Self

from scorekeeper.core.errors import (
    AmbiguousError,
    GameError,
    IllegalError,
    IncompleteError,
    ScorekeeperError,
)
from scorekeeper.core.messages import Message, as_message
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
from scorekeeper.engine.scoring import CONTRACT, CONTRACT_MADE, Carried, Item, Scored, Verb
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import PASSED, SITS_OUT_KEY, Given, Kind, Owner, Value
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.hand import Contract, Hand, HandSoFar, Points, Result, Winners
from scorekeeper.formats.facts.parsing import parse_facts
from scorekeeper.formats.facts.vocabulary import vocabulary_of


@dataclass(frozen=True, slots=True)
class Facts(Entry):
    """A hand that is given as what happened in it."""

    type, depends_on_the_deal = "facts", True

    scoring: str
    """The key of the game whose facts these are."""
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
        if table.game.key != self.scoring:
            return Message("Its facts need the house rule scoring={key}.", key=self.scoring)
        owner = vocabulary_of(table).declaration.owner
        sides = {table.side_of[player] for player in self.players}
        if owner is Owner.SIDE and len(sides) < len(self.players):
            return Message("It has two partners as opponents.")
        silent = set(table.players) - self.players
        if owner is Owner.PLAYER and silent and not GivenFacts(self.given, table).is_passed:
            return Message("The hand says nothing of {names}.", names=table.names[min(silent)])
        return None

    def check(self, moment: Moment) -> None:
        if misfit := self._misfit(moment.table):
            raise IllegalError(misfit)
        facts = GivenFacts(self.given, moment.table)
        facts.check(moment)
        if not facts.is_passed:
            moment.table.game.check_so_far(hand := self.hand(moment))
            moment.table.game.check(hand)

    def _check_so_far(self, moment: Moment) -> None:
        """Check the facts as a whole hand if they are one, and else as far as they go."""
        if GivenFacts(self.given, moment.table).lacking():
            UnfinishedFacts(self.scoring, self.given).check(moment)
        else:
            self.check(moment)

    def hand(self, moment: Moment) -> Hand[Any]:
        """Give the facts as the game's scorer takes them."""
        return Hand(self.given, moment)

    def plus(self, more: Given) -> Self:
        """Give the hand with some more facts."""
        return self.of(self.scoring, {**self.given, **more})

    def corrected_by(self, words: Sequence[str], table: Table) -> Self | None:
        with suppress(ScorekeeperError):
            return self.of(self.scoring, parse_facts(words, table))
        return None

    def remainder_of(self, old: Self, moment: Moment) -> Remainder | None:
        """Find the old facts that are not restated, and that could stand beside the new ones."""
        table, whole = moment.table, self
        for (player, key), value in self._not_restated(old, table):
            with suppress(ScorekeeperError):
                (more := whole.plus({(player, key): value}))._check_so_far(moment)
                whole = more
        rest = {key: value for key, value in whole.given.items() if key not in self.given}
        if not rest:
            return None
        facts = GivenFacts(whole.given, table)
        if facts.declaration.owner is Owner.TABLE:  # They are written after the declarer's name.
            first = facts.declaration.first.key
            rest |= {(player, first): True for player in facts.values(first)}
        return Remainder(GivenFacts(rest, table).write(), None if facts.lacking() else whole)

    def _not_restated(self, old: Self, table: Table) -> Iterator[tuple[tuple[int, str], Value]]:
        """Give the old facts that these neither change nor move, each for its owner here."""
        declaration = vocabulary_of(table).declaration
        speakers = {table.side_of[player]: player for player, _ in self.given}
        declarer = next((p for p, key in self.given if key == declaration.first.key), None)
        for player, key, value in old.facts:
            fact = declaration.facts.get(key)
            if declaration.owner is Owner.SIDE:
                player = speakers.get(table.side_of[player], player)
            elif fact and fact.kind is not Kind.PLAYER and declarer is not None:
                player = declarer if declaration.owner is Owner.TABLE else player
            said = {p: new for p, each, new in self.facts if each == key}
            is_moved = any(new == value and (p, key) not in old.given for p, new in said.items())
            if player not in said and not (fact and said and (is_moved or fact.needed)):
                yield (player, key), value

    def score(self, moment: Moment) -> Scored:
        table, hand = moment.table, self.hand(moment)
        facts = GivenFacts(self.given, table)
        results: list[Result]
        if facts.is_passed:
            firsts = dict.fromkeys(hand.side_of(player)[0] for player in hand.players)
            results = [Points(player, "passed", PASSED.label, 0) for player in firsts]
        else:
            results = self._results(hand, moment)
        is_dealt_again = facts.is_passed and not facts.declaration.counts_passed
        nothing = Scored((), is_passed=facts.is_passed, is_dealt_again=is_dealt_again)
        scored = with_results(nothing, results, table)
        involved = {*map(table.side_of.get, hand.players), *(item.side for item in scored.items)}
        return scored._replace(sat_out=tuple(s for s in table.playing if s not in involved))

    def _results(self, hand: Hand[Any], moment: Moment) -> list[Result]:
        game, declared = moment.table.game, vocabulary_of(moment.table).declaration.facts
        for _, key, _ in self.facts:
            if key not in declared and key != SITS_OUT_KEY:
                raise GameError(
                    "A stored hand has the fact {key:q}, which {name} does not have.",
                    key=key,
                    name=game.title,
                )
        try:
            return list(game.score(hand))
        except GameError:
            self.check(moment)  # A hand that cannot be is refused for that, and not for this.
            raise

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


def with_results(scored: Scored, results: Iterable[Result], table: Table) -> Scored:
    """Add what a game has yielded to a hand's score."""
    items, feats, carried = [*scored.items], [*scored.feats], {**scored.carried}
    for result in results:
        match result:
            case Points():
                items.append(_item(result, table))
            case Contract(players, is_made):
                keys = (CONTRACT, CONTRACT_MADE)[: 1 + bool(is_made)]
                feats += ((player, key) for player in players for key in keys)
            case Carried(carry, value, player):
                carried[carry.key, None if player is None else table.side_of[player]] = value
            case Winners(players):
                scored = scored._replace(winners=(*{table.side_of[p]: p for p in players},))
    return scored._replace(items=tuple(items), feats=tuple(feats), carried=carried)


def _item(points: Points, table: Table) -> Item:
    player, kind, label, earned, working, is_fixed = points
    side = table.side_of[player]
    alone = None if table.sides[side][1:] else player
    return Item(side, alone, kind, earned, as_message(label), notes=(*working,), is_fixed=is_fixed)


@dataclass(frozen=True)
class UnfinishedFacts(UnfinishedHand):
    """The facts that are in of a hand. Only those of each player can wait as parts."""

    has_steps = True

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
        if moment.table.game.key != self.scoring:
            raise IllegalError("Its facts need the house rule scoring={key}.", key=self.scoring)
        GivenFacts(self.given, moment.table).check(moment)
        moment.table.game.check_so_far(HandSoFar(self.given, moment))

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

    def announced(self, table: Table) -> Mapping[int, str]:
        facts = GivenFacts(self.given, table)
        first, *later = (fact for fact in facts.declaration.facts.values() if fact.needed)
        values = facts.values(first.key).items() if later else ()
        return {p: str(first.options[n].label if n in first.options else n) for p, n in values}

    def summary(self, moment: Moment) -> list[Message]:
        table, facts, said = moment.table, GivenFacts(self.given, moment.table), []
        for fact in facts.declaration.facts.values():
            if fact.kind is Kind.NUMBER and (values := facts.values(fact.key)):
                each = ", ".join(f"{table.names[p]} {fact.write(n)}" for p, n in values.items())
                sentence = Message("{label}: {each}.", label=fact.word.label, each=each)
                if fact.most is None:
                    sentence += Message(
                        "That is {total} of {cards}.",
                        total=sum(n for n in values.values() if isinstance(n, int)),
                        cards=table.game.cards_in(moment.hand),
                    )
                said.append(sentence)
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
        local = vocabulary_of(table).local
        advice = Message(
            "Add `{word}` after the name of whoever does.", word=local(fact.word.english)
        )
        if fact.kind is Kind.CHOICE:
            advice = Message("Use {words:or}.", words=[local(str(key)) for key in fact.options])
        elif fact.kind is Kind.NUMBER:
            most = table.game.cards_in(moment.hand) if fact.most is None else fact.most
            advice = Message("Add a number from {least} to {most}.", least=fact.least, most=most)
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
    vocabulary = vocabulary_of(table)
    needed = (fact for fact in vocabulary.declaration.facts.values() if fact.needed)
    return AmbiguousError(
        "This hand has facts already, so numbers alone cannot be taken for its points.",
        "Say what they are with {words:or}. To count points instead, first enter `part --clear`.",
        words=[f"`{vocabulary.local(fact.plural or fact.word.english)}`" for fact in needed],
    )
