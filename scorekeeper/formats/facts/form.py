"""Makes a phone's form from a game's facts, and writes what was filled in as a line."""

from collections.abc import Mapping

from scorekeeper.core.errors import AmbiguousError, IllegalError, IncompleteError
from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.form import (
    Control,
    Editor,
    Field,
    Filled,
    FormRow,
    Posted,
    ShownRows,
    by_row,
    chosen,
)
from scorekeeper.engine.scoring import Verb
from scorekeeper.formats.facts.declaration import (
    PASSED,
    SITS_OUT_KEY,
    Fact,
    Given,
    Kind,
    Owner,
    Value,
)
from scorekeeper.formats.facts.entry import Facts, UnfinishedFacts
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.vocabulary import vocabulary_of
from scorekeeper.formats.numbers import NumbersForm

_PREFIX = "fact-"
"""What the key of each field begins with, which tells it from a field for counted points."""
_PASSED = f"{_PREFIX}passed"
_NOT_GIVEN = ("–", "")
_MOST_BUTTONS = 14
"""A number with more possible values than this is typed, unless it counts cards."""


class FactsForm(NumbersForm):
    """The form of a game of facts, which also has rows for counted points."""

    def shown_to(self, player: int, moment: Moment, parts: UnfinishedHand | None) -> ShownRows:
        return _FactRows(moment).shown_to(player, parts)._replace(counted=self.rows(moment.table))

    def turn(self, moment: Moment, parts: UnfinishedHand | None) -> object:
        return moment.table.game.cards_in(moment.hand), moment.dealer, _FactRows(moment).due(parts)

    def shows_score(self, posted: Posted) -> bool:
        return any(name.startswith(_PREFIX) for name in posted)

    def line(self, posted: Posted, moment: Moment) -> str:
        facts = _FactRows(moment)
        filled = by_row(posted, rows := facts.rows())
        # A name is chosen from the start, and says nothing by itself.
        chosen = {rows[0].fields[0].key} if len(rows) == 1 else set()
        if not any(own.keys() - chosen for own in filled.values()):
            return super().line(posted, moment)
        if any(by_row(posted, self.rows(moment.table)).values()):
            raise AmbiguousError(
                "Both facts and counted points are filled in. Clear one or the other."
            )
        return facts.line(filled)

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        return _FactRows(moment, entry) if isinstance(entry, Facts) else None


class _FactRows(Editor):
    """The rows for a hand of facts at one moment. Given an entry, they correct that."""

    shows_score = True

    def __init__(self, moment: Moment, old: Facts | None = None) -> None:
        self._moment, self._table = moment, moment.table
        self._declaration = vocabulary_of(moment.table).declaration
        self._old = old.given if old else None

    def rows(self) -> list[FormRow]:
        table, fields = self._table, self._fields()
        titles = {
            Owner.TABLE: {0: ""},
            Owner.SIDE: {table.sides[side][0]: table.side_names[side] for side in table.playing},
            Owner.PLAYER: {player: table.names[player] for player in table.players},
        }[self._declaration.owner]
        own = dict.fromkeys(titles, fields)
        if self._declaration.may_pass and self._declaration.owner is not Owner.TABLE:
            *facts, switch = fields  # A passed deal is neither side's, so it has its own row.
            own = dict.fromkeys(titles, facts) | {table.next_number: [switch]}
        return [FormRow(row, titles.get(row, ""), own[row], self._filled(row)) for row in own]

    def shown_to(self, player: int, parts: UnfinishedHand | None) -> ShownRows:
        rows, owner = self.rows(), self._declaration.owner
        if owner is Owner.TABLE:
            [row] = rows
            who, *rest = row.fields
            is_playing = player in GivenFacts({}, self._table).players(self._moment)
            who = who._replace(usual=str(player) if is_playing else None)
            return ShownRows([row._replace(fields=[who, *rest])])
        if owner is Owner.SIDE:
            side_of = self._table.side_of
            return ShownRows(sorted(rows, key=lambda r: side_of.get(r.number) != side_of[player]))
        steps = [_PREFIX + fact.key for fact in self._declaration.facts.values() if fact.needed]
        waiting = set(steps) - {_PREFIX + self.due(parts)}
        for at, row in enumerate(rows):
            fields = [f._replace(is_folded=f.is_folded or f.key in waiting) for f in row.fields]
            rows[at] = row._replace(fields=fields)
        own = [row for row in rows if row.number == player]
        return ShownRows(own, [row for row in rows if row not in own], first_step=steps[0])

    def due(self, parts: UnfinishedHand | None) -> str:
        """Give the key of the fact that the hand in progress waits for."""
        given = parts.given if isinstance(parts, UnfinishedFacts) else {}
        lacking = GivenFacts(given, self._table).lacking()
        return lacking[0].key if lacking else ""

    def line(self, filled: Mapping[int, Filled]) -> str:
        """Write the facts that are filled in. Those of each player are a part, and have no verb."""
        given: dict[tuple[int, str], Value] = {}
        for row, own in filled.items():
            given |= self._given(row, own)
        facts, is_ticked = (
            GivenFacts(given, self._table),
            any(_PASSED in f for f in filled.values()),
        )
        if is_ticked and not facts.is_passed:
            raise IllegalError("A hand that all passed has no other facts.")
        if facts.is_passed and not is_ticked:
            raise IncompleteError(
                "The hand lacks {label:q}.", label=self._declaration.first.word.label
            )
        for fact in self._declaration.facts.values():
            # A row of buttons cannot be emptied again, so one that no longer applies is left out.
            if self._is_buttons(fact) and fact.needed and not facts.is_needed(fact):
                given = {(p, key): value for (p, key), value in given.items() if key != fact.key}
        if self._declaration.owner is Owner.PLAYER and not is_ticked:
            return GivenFacts(given, self._table).write()
        hand = UnfinishedFacts(self._table.game.key, given).finish(self._moment)
        return f"{Verb.HAND} {hand.write(self._table)}"

    def _given(self, row: int, filled: Filled) -> Given:
        table, fields = self._table, {field.key: field for field in self._fields()}
        given: dict[tuple[int, str], Value] = {
            (player, SITS_OUT_KEY): True for player in table.players if _idle(player) in filled
        }
        if _PASSED in filled:
            return given
        facts = list(self._declaration.facts.values())
        if self._declaration.owner is Owner.TABLE:
            row = int(chosen(fields[_PREFIX + facts[0].key], filled))
        for fact in (fact for fact in facts if _PREFIX + fact.key in filled):
            field = fields[_PREFIX + fact.key]
            text = chosen(field, filled) if field.options else filled[field.key]
            if fact.kind is Kind.PLAYER:
                given[int(text), fact.key] = True
            else:
                given[row, fact.key] = _value(fact, text)
        return given

    def _fields(self) -> list[Field]:
        table, declaration, size = self._table, self._declaration, self._table.game.plan.hand_size
        applies = GivenFacts({}, table).applies
        fields = [self._field(f) for f in declaration.facts.values() if applies(f, self._moment)]
        if declaration.may_pass:
            others = [field.key for field in fields]
            fields.append(Field(_PASSED, PASSED.label, Control.SWITCH, rules_out=others))
        if size and len(table.players) > (table.rules.playing or size[-1]) + 1:
            labels = {p: Message("{name} sits out", name=table.names[p]) for p in table.players}
            fields += [
                Field(_idle(p), each, Control.SWITCH, is_folded=True) for p, each in labels.items()
            ]
        return fields

    def _field(self, fact: Fact) -> Field:
        field = Field(_PREFIX + fact.key, fact.word.label, Control.SWITCH, is_folded=fact.rare)
        if fact.kind is Kind.FLAG:
            return field._replace(is_in_one_row=fact.only_one)
        if not self._is_buttons(fact):
            keyboard = (
                "text"
                if fact.signed or fact.least < 0
                else "decimal"
                if fact.step < 1
                else "numeric"
            )
            return field._replace(control=Control.NUMBER, keyboard=keyboard)
        options = {str(value): str(word.label) for value, word in fact.options.items()}
        if fact.kind is Kind.PLAYER:
            options = {str(player): self._table.names[player] for player in self._table.players}
        elif fact.kind is Kind.NUMBER:
            cards = self._table.game.cards_in(self._moment.hand) or 0
            numbers = range(fact.least, (fact.most or cards) + 1, int(fact.step))
            options = {str(n): str(n) for n in numbers} | options
        pairs = [(label, value) for value, label in options.items()]
        if not fact.needed:
            return field._replace(control=Control.BUTTONS, options=[_NOT_GIVEN, *pairs], usual="")
        return field._replace(control=Control.BUTTONS, options=pairs)

    @staticmethod
    def _is_buttons(fact: Fact) -> bool:
        if fact.kind is not Kind.NUMBER:
            return fact.kind is not Kind.FLAG
        return fact.most is None or (fact.most - fact.least) / fact.step < _MOST_BUTTONS

    def _filled(self, row: int) -> Filled:
        if self._old is None:
            return {}
        table, owner = self._table, self._declaration.owner
        filled = {_PASSED: "on"} if GivenFacts(self._old, table).is_passed else {}
        for (player, key), value in self._old.items():
            is_partners = owner is Owner.SIDE and table.side_of[player] == table.side_of.get(row)
            if key == SITS_OUT_KEY:
                filled[_idle(player)] = "on"
            elif owner is Owner.TABLE or is_partners or player == row:
                fact = self._declaration.facts[key]
                texts = {Kind.FLAG: "on", Kind.PLAYER: str(player)}
                filled[_PREFIX + key] = texts.get(
                    fact.kind, f"{value:+}" if fact.signed else str(value)
                )
        return filled


def _idle(player: int) -> str:
    return f"{_PREFIX}idle{player}"


def _value(fact: Fact, text: str) -> Value:
    if fact.kind is Kind.FLAG:
        return True
    if text in fact.options:
        return text
    return fact.parse_number("".join(text.split()).replace(",", "." if fact.step < 1 else ","))
