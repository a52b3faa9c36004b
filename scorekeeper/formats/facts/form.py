"""The phone's form for a game of facts, and the line that it stands for."""

from collections.abc import Iterator
from itertools import combinations

from scorekeeper.core.errors import IncompleteError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.engine.controls import ON, FormPage, HandPages, Posted
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import EVERYONE, Editor, Viewer
from scorekeeper.engine.scoring import PART, Verb
from scorekeeper.formats.facts.declaration import (
    PASSED,
    SITS_OUT_KEY,
    Fact,
    Given,
    Kind,
    Owner,
    Value,
    said_in,
)
from scorekeeper.formats.facts.entry import Facts, UnfinishedFacts
from scorekeeper.formats.facts.fields import PREFIX, FactFields, name_of
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.vocabulary import vocabulary_of
from scorekeeper.formats.numbers_form import NumbersForm


class FactsForm(NumbersForm):
    """The form of a game of facts, which also has a page for counted points."""

    def pages(self, viewer: Viewer) -> HandPages:
        table, fields = viewer.moment.table, FactFields(viewer.moment, is_ahead=viewer.is_ahead)
        counted = self.grid(table)._replace(key="counted", title=Message("Counted points"))
        if vocabulary_of(table).declaration.owner is not Owner.PLAYER:
            return HandPages([_whole_page(fields, viewer.moment)], [counted])
        needed = [fact for fact in fields.facts if fact.needed]
        optional = [fact for fact in fields.facts if not fact.needed]
        steps = [
            FormPage(
                fact.key,
                fact.word.label,
                fields.of_a_player([fact, *optional * (fact is needed[-1])], viewer.player),
                part=f"{fact.key}-{viewer.player}",
            )
            for fact in needed
        ]
        return HandPages(steps, [_whole_page(fields, viewer.moment), counted])

    def line(self, posted: Posted, moment: Moment) -> str:
        if any(name.startswith(PREFIX) and text for name, text in posted.items()):
            return _FilledFacts(posted, moment).line(may_be_part=True)
        return super().line(posted, moment)

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        if isinstance(entry, Facts):
            return _FactsEditor(entry, moment)
        return super().editor(entry, moment)


def _whole_page(fields: FactFields, moment: Moment) -> FormPage:
    if vocabulary_of(moment.table).declaration.owner is Owner.PLAYER:
        return FormPage("everyone", EVERYONE, fields.grid(), [f.word.label for f in fields.facts])
    return FormPage("facts", Message("What happened"), fields.whole_hand())


class _FilledFacts:
    """What the fields for a hand's facts hold."""

    def __init__(self, posted: Posted, moment: Moment) -> None:
        self._posted = {name: text.strip() for name, text in posted.items() if text.strip()}
        self._moment, self._table, self._fields = moment, moment.table, FactFields(moment)
        self._declaration = vocabulary_of(moment.table).declaration

    def line(self, *, may_be_part: bool) -> str:
        table, declaration = self._table, self._declaration
        given: dict[tuple[int, str], Value] = {
            (p, SITS_OUT_KEY): True
            for p in table.players
            if name_of(SITS_OUT_KEY, p) in self._posted
        }
        says_passed = self._posted.get(name_of(declaration.first.key)) == PASSED.english
        if not (declaration.may_pass and (says_passed or name_of(PASSED.english) in self._posted)):
            given |= self._facts()
            if declaration.owner is Owner.PLAYER and may_be_part:
                return f"/{PART} {GivenFacts(given, table).write()}"
        hand = UnfinishedFacts(table.game.key, given).finish(self._moment)
        return f"{Verb.HAND} {hand.write(table)}"

    def _facts(self) -> Given:
        first, declarer = self._declaration.first, None
        if self._declaration.has_a_declarer and name_of(first.key) in self._posted:
            declarer = self._player(first)
        given = {
            ((declarer or 0) if player is None else player, fact.key): value
            for fact in self._fields.facts
            for player, value in self._values(fact)
        }
        if not given or (self._declaration.has_a_declarer and declarer is None):
            raise IncompleteError("The hand lacks {label:q}.", label=first.word.label)
        # Without scripts, a page cannot hide what does not apply.
        said, facts = said_in(given), self._declaration.facts
        return {
            (player, key): value
            for (player, key), value in given.items()
            if said.isdisjoint(facts[key].not_with)
        }

    def _values(self, fact: Fact) -> Iterator[tuple[int | None, Value]]:
        """Give a fact's values, each with its player, or with None if it is the declarer's."""
        for owner in self._fields.owners(fact):
            name = name_of(fact.key, owner)
            if total := sum(n for n in fact.summands if f"{name}+{n}" in self._posted):
                yield owner, total
            elif name not in self._posted:
                continue
            elif fact.kind is Kind.PLAYER or self._fields.names_a_side(fact):
                yield self._player(fact), True
            else:
                yield owner, _value(fact, self._posted[name])

    def _player(self, fact: Fact) -> int:
        players = {str(player): player for player in self._table.players}
        if (player := players.get(self._posted[name_of(fact.key)])) is None:
            raise UnreadableError("Choose something under {label:q}.", label=fact.word.label)
        return player


def _value(fact: Fact, text: str) -> Value:
    if fact.kind is Kind.FLAG:
        return True
    if text in fact.options:
        return text
    if fact.kind is Kind.CHOICE:
        raise UnreadableError("Choose something under {label:q}.", label=fact.word.label)
    number = "".join(text.split()).rstrip("+")
    return fact.parse_number(number.replace(",", ".") if fact.step < 1 else number)


class _FactsEditor(Editor):
    def __init__(self, old: Facts, moment: Moment) -> None:
        self._old, self._moment, self._fields = old, moment, FactFields(moment)
        self._declaration = vocabulary_of(moment.table).declaration

    def page(self) -> FormPage:
        return _whole_page(self._fields, self._moment)._replace(filled=dict(self._filled()))

    def line(self, posted: Posted) -> str:
        # A sum that no switches make has no field, and stays as it is.
        fields = {field.name for field in self.page().fields}
        kept = {name: text for name, text in self._filled() if name not in fields}
        return _FilledFacts({**kept, **posted}, self._moment).line(may_be_part=False)

    def with_late(self, posted: Posted) -> str | None:
        """Take a whole hand in place of the old one, and add anything less to it."""
        is_whole = self._declaration.has_a_declarer and posted.get(
            name_of(self._declaration.first.key)
        )
        filled = {name: text for name, text in posted.items() if text}
        return self.line(filled if is_whole else {**dict(self._filled()), **filled})

    def _filled(self) -> Iterator[tuple[str, str]]:
        table, declaration = self._moment.table, self._declaration
        if GivenFacts(self._old.given, table).is_passed:
            has_a_button = declaration.has_a_declarer
            yield (
                (name_of(declaration.first.key), PASSED.english)
                if has_a_button
                else (name_of(PASSED.english), ON)
            )
        for (player, key), value in self._old.given.items():
            if key == SITS_OUT_KEY:
                yield name_of(key, player), ON
                continue
            fact, first = declaration.facts[key], table.sides[table.side_of[player]][0]
            if fact.is_a_check:
                continue
            owners = self._fields.owners(fact)
            name = name_of(key, None if None in owners else player if player in owners else first)
            if fact.kind is Kind.PLAYER or self._fields.names_a_side(fact):
                yield name, str(player if fact.kind is Kind.PLAYER else first)
            elif summands := _summing_to(value, fact.summands):
                yield from ((f"{name}+{n}", ON) for n in summands)
            else:
                yield name, ON if fact.kind is Kind.FLAG else str(value)


def _summing_to(total: Value, numbers: tuple[int, ...]) -> tuple[int, ...]:
    subsets = (some for size in range(len(numbers)) for some in combinations(numbers, size + 1))
    return next((some for some in subsets if sum(some) == total), ())
