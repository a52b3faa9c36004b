"""Lays out a game's facts as the rows of a phone's form.

A fact that has one value in a hand is the field `fact-KEY`, and one of a player or a side is
`fact-KEY-PLAYER`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scorekeeper.core.messages import Message
from scorekeeper.engine.controls import (
    HALF,
    MINUS,
    ON,
    PLUS,
    Control,
    Field,
    FormRow,
    Option,
    player_options,
    side_options,
)
from scorekeeper.engine.entry import Moment
from scorekeeper.formats.facts.declaration import PASSED, SITS_OUT_KEY, Fact, Kind, Owner
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.vocabulary import vocabulary_of

PREFIX = "fact-"
_MOST_BUTTONS = 14
"""A number with more possible values than this is typed, unless it counts cards."""


def name_of(key: str, player: int | None = None) -> str:
    return PREFIX + key if player is None else f"{PREFIX}{key}-{player}"


class FactFields:
    """The fields for the facts of a hand."""

    def __init__(self, moment: Moment, *, is_ahead: bool = False) -> None:
        self._moment, self._table, self._is_ahead = moment, moment.table, is_ahead
        self._declaration = vocabulary_of(moment.table).declaration
        nothing = GivenFacts({}, moment.table)
        self._players = moment.table.players if is_ahead else nothing.players(moment)
        offered = (fact for fact in self._declaration.facts.values() if not fact.is_a_check)
        self.facts = [fact for fact in offered if nothing.applies(fact, moment)]

    def owners(self, fact: Fact) -> Sequence[int | None]:
        """Give the players who each have a field for a fact, or just None if the hand has one."""
        table, owner = self._table, self._declaration.owner
        if owner is Owner.PLAYER:
            return table.players
        is_of_one = fact.of_the_declarer or (fact.only_one and fact.kind is Kind.FLAG)
        if owner is Owner.TABLE or is_of_one:
            return [None]
        return [table.sides[side][0] for side in table.playing]

    def names_a_side(self, fact: Fact) -> bool:
        """Tell whether a fact's field holds the side that has it."""
        is_of_sides = self._declaration.owner is Owner.SIDE and not fact.of_the_declarer
        return is_of_sides and fact.only_one and fact.kind is Kind.FLAG

    def whole_hand(self) -> list[FormRow]:
        """Give the rows for a hand that one person enters, with switches side by side."""
        rows: list[FormRow] = []
        for is_rare in (False, True):
            alone = [row for f in self.facts if f.rare == is_rare for row in self._rows_of(f)]
            for control, run in groupby(alone, _shared_control):
                some = list(run)
                fields = [field for row in some for field in row.fields]
                rows += [FormRow(fields, is_rare=is_rare)] if control else some
        return rows + self.table_rows()

    def of_a_player(self, facts: Sequence[Fact], player: int) -> list[FormRow]:
        """Give the rows for some facts of one player."""
        return [self._row(fact, [self.field(fact, player)]) for fact in facts]

    def grid(self) -> list[FormRow]:
        """Give a row for each player, in which every number is typed."""
        return [
            FormRow(
                [self.field(f, player, is_typed=True) for f in self.facts],
                self._table.names[player],
            )
            for player in self._table.players
        ] + self.table_rows()

    def table_rows(self) -> list[FormRow]:
        """Give the rows for a passed deal and for those who sit out, where no fact has them."""
        table, rows, size = self._table, [], self._table.game.plan.hand_size
        if self._declaration.may_pass and not self._declaration.has_a_declarer:
            rows.append(FormRow([Field(name_of(PASSED.english), PASSED.label, Control.SWITCH)]))
        if size and len(table.players) > (table.rules.playing or size[-1]) + 1:
            switches = [
                Field(name_of(SITS_OUT_KEY, player), table.names[player], Control.SWITCH)
                for player in self._players
            ]
            rows.append(FormRow(switches, Message("Who else sat out?")))
        return rows

    def _rows_of(self, fact: Fact) -> Iterator[FormRow]:
        table, owners = self._table, self.owners(fact)
        if fact.summands:
            for field in (self.field(fact, owner) for owner in owners):
                switches = [
                    field._replace(name=f"{field.name}+{n}", label=str(n), control=Control.SWITCH)
                    for n in fact.summands
                ]
                yield FormRow(switches, fact.word.label, fact.rare)
            return
        fields = [self.field(fact, owner) for owner in owners]
        if owners == [None] and fact.kind is Kind.CHOICE and fact.common:
            [field] = fields
            yield self._row(fact, [field._replace(options=field.options[: fact.common])])
            yield FormRow([field._replace(options=field.options[fact.common :])], is_rare=True)
            return
        if owners == [None]:
            yield self._row(fact, fields)
            return
        names = [table.side_names[table.side_of[owner or 0]] for owner in owners]
        if fields[0].control is Control.BUTTONS:
            for field, name in zip(fields, names, strict=True):
                title = Message("{name}: {what}", name=name, what=fact.word.label)
                yield FormRow([field._replace(label=title)], title, fact.rare)
        else:
            named = [field._replace(label=name) for field, name in zip(fields, names, strict=True)]
            yield FormRow(named, fact.question or fact.word.label, fact.rare)

    @staticmethod
    def _row(fact: Fact, fields: Sequence[Field]) -> FormRow:
        """Put a title over buttons that do not explain themselves."""
        is_told = (
            fields[0].control is not Control.BUTTONS or fact.kind is Kind.CHOICE or fact.otherwise
        )
        title = fact.question or ("" if is_told or fact.runs_on else fact.word.label)
        return FormRow(fields, title, fact.rare)

    def field(self, fact: Fact, player: int | None, *, is_typed: bool = False) -> Field:
        declaration = self._declaration
        field = Field(name_of(fact.key, player), fact.word.label, Control.BUTTONS)
        is_first = declaration.has_a_declarer and fact is declaration.first
        passed = [self._all_passed] * (declaration.may_pass and not is_first)
        field = field._replace(
            hidden_by=passed + [each for key in fact.not_with for each in self._conditions(key)],
            shown_by=[each for key in fact.only_with for each in self._conditions(key)],
            is_optional=not fact.needed,
        )
        if fact.kind is Kind.PLAYER or self.names_a_side(fact):
            table = self._table
            options = (
                player_options(self._players, table)
                if fact.kind is Kind.PLAYER
                else side_options(table)
            )
            passing = [Option(PASSED.english, Message("Passed"))] * (
                is_first and declaration.may_pass
            )
            return field._replace(options=options + passing)
        if fact.kind is Kind.FLAG and fact.otherwise:
            options = [Option("", fact.otherwise), Option(ON, fact.word.label)]
            return field._replace(options=options, is_optional=False)
        if fact.kind is Kind.FLAG:
            return field._replace(control=Control.SWITCH)
        named = [Option(str(key), word.label, word.sign) for key, word in fact.options.items()]
        if fact.kind is Kind.CHOICE:
            return field._replace(
                options=named, control=Control.LIST if is_typed else field.control
            )
        return self._number(fact, field, named, is_typed)

    def _number(self, fact: Fact, field: Field, named: list[Option], is_typed: bool) -> Field:
        game, hand = self._table.game, self._moment.hand
        most = (game.cards_in(hand) or 0) if fact.most is None else fact.most
        is_unknown = fact.most is None and self._is_ahead and game.cards_in(hand + 1) != most
        is_many = fact.most is not None and (most - fact.least) / fact.step >= _MOST_BUTTONS
        if is_typed or is_unknown or is_many or fact.step < 1:
            sign = MINUS if fact.least < 0 else HALF if fact.step < 1 else PLUS
            words = [each for each in named if not each.value.isdecimal()]
            return field._replace(control=Control.NUMBER, options=[*words, sign])
        numbers = range(fact.least, most + 1, int(fact.step))
        options = {
            str(n): Option(str(n), str(n), is_rare=n > (fact.common or most)) for n in numbers
        }
        return field._replace(
            options=list((options | {each.value: each for each in named}).values())
        )

    def _conditions(self, key: str) -> list[str]:
        """Give the conditions that the hand has the fact or the choice with this key."""
        facts = self._declaration.facts
        if key in facts:
            return [name_of(key, owner) for owner in self.owners(facts[key])]
        return [
            f"{name_of(fact.key, owner)}={key}"
            for fact in facts.values()
            if key in fact.options
            for owner in self.owners(fact)
        ]

    @property
    def _all_passed(self) -> str:
        """The condition that all have passed."""
        if self._declaration.has_a_declarer:
            return f"{name_of(self._declaration.first.key)}={PASSED.english}"
        return name_of(PASSED.english)


def _shared_control(row: FormRow) -> Control | None:
    """Give the control of a row whose one field can share a row with its like."""
    [field, *others] = row.fields
    can_share = field.control in (Control.SWITCH, Control.NUMBER) and not (others or row.title)
    return field.control if can_share else None
