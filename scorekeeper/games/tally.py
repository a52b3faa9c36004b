"""Tally scores any other game, as one number for each side in each hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.points import is_points, parse_points
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import REST, SITS_OUT, Counted, NamedPoints, check_one_for_each
from scorekeeper.engine.entry import Choice, Entry, Moment, Question, UnfinishedHand
from scorekeeper.engine.form import Control, Field, Filled, PointsForm, check_alone
from scorekeeper.engine.game import Game, Guide, Notation, PartStyle, Section
from scorekeeper.engine.rules import Rules, house_rule
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.built_in import NO_SCORING, SCORINGS, load_scoring

_SIDES = range(2, 13)
MOON = "moon"
_PART_OF_A_SUM, _EASILY_SHARED = (13, 5, 0), 60
_Points = Mapping[int, int | str | None]
"""What each side has given: a number, `rest` or `moon`, or None if it sat out."""
GUIDE = Guide(
    summary=Message("any other game: 2 to 12 sides write down a number each hand"),
    seating=Message("Names in order of play. Ann+Cat is a team."),
    examples=(
        ("{numbers}", Message("each side's points, in seat order; - sits out")),
        ("{named}", Message("or by name, in any order; 30+27 is added up")),
        ("penalty {0} 5", Message("a penalty of the table's own")),
    ),
    sample=(
        "new tally Ann Ben Cat --rule wins=lowest --rule target=50",
        "hand 26 0 -",
        "hand Ann=13+4 Ben=5 Cat=4",
        "hand 9 13 4",
    ),
    sections=(
        Section(
            Message("Play"),
            Message(
                "Each side writes down a number each hand, or sits the hand out. Ann+Cat is a "
                "team, teams sit alternately, and the deal moves on one seat each hand."
            ),
        ),
        Section(
            Message("Winning"),
            Message(
                "The highest total wins, or by a house rule the lowest. With a target, the partie "
                "ends after the hand in which any side has that many or more, unless the best "
                "sides are level. With a set number of hands, the leaders win after the last. With "
                "neither, `end` stops it."
            ),
        ),
        Section(
            Message("Penalties"),
            Message(
                "A penalty comes off the offender's total where the highest wins, and is added "
                "where the lowest wins. Only a hand can end the partie."
            ),
        ),
    ),
)


@dataclass(frozen=True)
class TallyRules(Rules):
    """Tally's house rules, with which it scores most games that are kept as plain numbers."""

    key = "tally"
    title = "Tally"
    fewest_in_a_hand = 1
    blank_sits_out = True
    ends_with_its_sheet = True

    wins: str = house_rule(
        "highest",
        Message("which total wins"),
        "highest",
        "lowest",
        wording={
            "highest": Message("the highest total wins"),
            "lowest": Message("the lowest total wins"),
        },
    )
    target: int | None = house_rule(
        None,
        Message("the total that ends the partie"),
        least=1,
        wording=Message("played to {value}"),
    )
    hands: int | None = house_rule(
        None,
        Message("how many hands are played"),
        least=1,
        optional=True,
        wording=Message("the last hand is hand {value}"),
    )
    sum: int | None = house_rule(
        None,
        Message("what a hand adds up to; one side may then be `rest`"),
        least=None,
        optional=True,
        wording=Message("a hand adds up to {value}"),
    )
    unnamed: str = house_rule(
        "refuse",
        Message("sides that a hand by name leaves out"),
        "refuse",
        "zero",
        "share",
        optional=True,
        wording={
            "refuse": Message("a hand by name must name every side"),
            "zero": Message("whoever is not named scores 0"),
            "share": Message("those who are not named share the rest"),
        },
    )
    playing: int | None = house_rule(
        None,
        Message("how many sides play a hand; the dealer sits out"),
        least=1,
        optional=True,
        added_later=True,
        wording=Message("{value} play each hand"),
    )
    moon: str = house_rule(
        "none",
        Message("what `NAME moon` does with the sum"),
        "none",
        "add",
        "subtract",
        optional=True,
        added_later=True,
        wording={
            "none": Message("there is no shooting the moon"),
            "add": Message("shooting the moon gives the others the points"),
            "subtract": Message("shooting the moon takes the points off"),
        },
    )

    team: int = house_rule(
        1,
        Message("how many players make a side"),
        least=1,
        most=6,
        optional=True,
        added_later=True,
        wording=Message("partnerships of {value}"),
    )
    scoring: str = house_rule(
        NO_SCORING,
        Message("which facts a hand is scored from"),
        *SCORINGS,
        NO_SCORING,
        optional=True,
        added_later=True,
        wording=Message("scored from what happened"),
    )

    def having(self, values: Mapping[str, Any]) -> Rules:
        """Give these rules with some changed. Another `scoring` swaps the rules that it brings."""
        if (scoring := values.get("scoring", self.scoring)) == self.scoring:
            return super().having(values)
        kind = TallyRules if scoring == NO_SCORING else load_scoring(scoring)
        kept = {rule.key: self.values()[rule.key] for rule in TallyRules.house_rules()}
        return Rules.having(kind(), {**kept, **values})

    @property
    def scoring_key(self) -> str | None:
        return None if self.scoring == NO_SCORING else self.scoring

    def make_sides(self, teams: list[list[str]]) -> list[list[str]]:
        if self.partners > 1:
            return _partnerships(teams, self.partners)
        if len(teams) not in _SIDES:
            raise IllegalError("Tally takes 2 to 12 sides, not {count}.", count=len(teams))
        return teams

    @property
    def partners(self) -> int:
        return self.team

    @property
    def sides_come_and_go(self) -> bool:
        return self.partners == 1

    @property
    def fewer_is_better(self) -> bool:
        return self.wins == "lowest"

    @property
    def one_side_scores(self) -> bool:
        return self.unnamed == "zero"

    @property
    def last_hand(self) -> int | None:
        return self.hands

    @property
    def hand_rules(self) -> str:
        return f"wins={self.wins} sum={self.sum} playing={self.playing}"

    @property
    def moon_points(self) -> int:
        """The points for shooting the moon, or 0 in a game without it."""
        return 0 if self.moon == "none" else self.sum or 0

    def counted_ending(self, points: Mapping[int, int]) -> tuple[int, Message] | None:
        if not (moon := self.moon_points):
            return None
        for own, others in ((-moon, 0), (0, moon)):
            shooters = [side for side, value in points.items() if value == own]
            is_rest_alike = sum(value == others for value in points.values()) == len(points) - 1
            if len(shooters) == 1 and is_rest_alike and (own or len(points) > 2):
                return shooters[0], Message("shot the moon")
        return None

    def counted_warning(
        self, points: Mapping[str, int], marked: Sequence[int], players: int
    ) -> Message | None:
        total, moon, others = sum(points.values()), self.moon_points, len(points) - 1
        counts = Counter(points.values())
        if moon and counts in (Counter({0: 1, moon: others}), Counter({-moon: 1, 0: others})):
            return None
        if moon and counts == Counter({moon: 1, 0: others}):
            name = next(name for name in points if points[name])
            return Message(
                "{name} took all {moon}. For shooting the moon, enter `{other} moon`.",
                name=name,
                moon=moon,
                other=quote(name),
            )
        return (
            None
            if self.sum in (None, total)
            else Message("This hand adds up to {total}, not {sum}.", total=total, sum=self.sum)
        )


def _partnerships(teams: list[list[str]], size: int) -> list[list[str]]:
    """Make two sides of that size. Two names alone are two sides, such as Us and Them."""
    names = [name for team in teams for name in team]
    if len(teams) == len(names) and len(names) in (2, 2 * size):
        return [names[::2], names[1::2]]
    if [len(team) for team in teams] != [size, size]:
        raise IllegalError(
            "{typed:q} is not two partnerships of {size}.",
            "Give {count} names in order of play, or both teams with +.",
            typed=" ".join("+".join(team) for team in teams),
            size=size,
            count=2 * size,
        )
    return teams


@dataclass(frozen=True)
class TallyHand(NamedPoints):
    """A hand by name, in which the house rules may work out some sides' points."""

    keywords = (REST, MOON)

    def check(self, moment: Moment) -> None:
        moon, given = moment.table.rules_as(TallyRules).moon_points, list(self.points.values())
        if given.count(REST) > 1:
            raise AmbiguousError("Only one side can have the rest.", "Give the other's points.")
        if moon and REST in given and given.count(moon) > 1:
            raise AmbiguousError(
                "Two sides have {moon}, so there is no rest.",
                "If someone shot the moon, enter `NAME moon`.",
                moon=moon,
            )
        if MOON in given and not moon:
            raise IllegalError(
                "This partie has no moon.",
                "It needs the house rules `sum` and `moon`, as in `amend --rule sum=26 --rule "
                "moon=add`.",
            )
        if MOON in given and sum(each not in (None, 0) for each in given) > 1:
            raise IllegalError(
                "Whoever shoots the moon takes every point.", "Give `NAME moon` alone."
            )

    def warning(self, moment: Moment) -> Message | None:
        whole = moment.table.rules_as(TallyRules).sum or 0
        total = sum(points for points in self.points.values() if isinstance(points, int))
        if not 0 < whole < total:
            return None
        return Message(
            "That makes {total} so far, and a hand adds up to {sum}.", total=total, sum=whole
        )

    def missing(self, moment: Moment) -> list[int]:
        waits = self.asks_everyone or moment.table.rules_as(TallyRules).unnamed == "refuse"
        return self._unnamed(moment) if waits and MOON not in self.points.values() else []

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        self.check(moment)
        unnamed, playing = self._unnamed(moment), self._playing(moment)
        points: dict[int, int | None] = dict.fromkeys(table.playing)
        if MOON in self.points.values():
            own, others = (0, rules.moon_points) if rules.moon == "add" else (-rules.moon_points, 0)
            self._check_who_played(moment)
            return points | {s: own if self.points.get(s) == MOON else others for s in playing}
        named = {side: n for side, n in self.points.items() if isinstance(n, int)}
        resting = [side for side, word in self.points.items() if word == REST]
        total, each = sum(named.values()), 0
        if unnamed and rules.unnamed == "share":
            self._check_who_played(moment)
            each = _share(total, len(unnamed + resting), rules)
        if each and resting:
            raise AmbiguousError("Those not named share the rest.", "Name them, or drop `rest`.")
        rest = {side: _share(total, 1, rules) for side in resting}
        return points | named | dict.fromkeys(unnamed, each) | rest

    def _playing(self, moment: Moment) -> list[int]:
        """Give the sides that play. Of too many, the dealer sits out unless the hand names them."""
        table = moment.table
        sides = [side for side in table.playing if self.points.get(side, 0) is not None]
        dealer = table.side_of[moment.dealer]
        if len(sides) > (table.rules.playing or len(sides)) and dealer not in self.points:
            sides.remove(dealer)
        return sides

    def _unnamed(self, moment: Moment) -> list[int]:
        return [side for side in self._playing(moment) if side not in self.points]

    def _check_who_played(self, moment: Moment) -> None:
        most, playing = moment.table.rules.playing, len(self._playing(moment))
        if most and playing > most and self._unnamed(moment):
            raise AmbiguousError(
                "Only {most} play a hand, and this one has {playing}.",
                "Who sat out? Add NAME=- for each who did.",
                most=most,
                playing=playing,
            )


def _share(named: int, sides: int, rules: TallyRules) -> int:
    """Work out what each of this many sides gets, of the sum that the `named` points leave."""
    if rules.sum is None:
        raise IllegalError(
            "The rest of what?", "Say what a hand adds up to, as in `amend --rule sum=26`."
        )
    rest = parse_points(str(rules.sum - named))  # Held to the limit of points that are typed.
    if rest % sides:
        raise IllegalError(
            "The other {sides} sides cannot share {rest} equally.",
            "Name them too; NAME=- sits out.",
            sides=sides,
            rest=rest,
        )
    return rest // sides


def _keyword(word: str) -> str | None:
    """Give `rest` or `moon` for that word in the reader's language."""
    return {"left": REST, REST: REST, MOON: MOON}.get(in_english(word) or "")


class TallyNotation(Notation):
    """Tally's notation, in which `rest` or `moon` may stand for a side's points."""

    counted_points = TallyHand()
    part_style = PartStyle.NUMBERS
    empty_hand = TallyHand(asks_everyone=True)

    def parse_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        words = [_keyword(word) or word for word in words]
        if not set(TallyHand.keywords) & set(map(str.lower, words)):
            return super().parse_in_seat_order(words, table)
        check_one_for_each(words, table)
        hand = self.counted_points
        for side, word in zip(table.playing, words, strict=True):
            hand = hand.with_prompted_number(side, word, table)
        return hand

    @staticmethod
    def from_speech(clause: Clause, table: Table) -> Clause:
        """Turn `Ann moon` into `Ann=moon`, and likewise for `rest`, a number and `-`."""
        name, *words = clause
        value = normalise(words[0]) if words and "=" not in name else ""
        is_value = value in (*TallyHand.keywords, SITS_OUT) or is_points(value)
        return [f"{name}={value}", *words[1:]] if is_value else clause

    def example_placeholders(self, points: Sequence[str], table: Table) -> dict[str, str]:
        rules = table.rules_as(TallyRules)
        if rules.sum is not None:
            points = [*map(str, islice(cycle(_PART_OF_A_SUM), len(points) - 1)), REST]
        places = super().example_placeholders(points, table)
        if rules.unnamed != "refuse":
            names = [table.typed(table.sides[side][0]) for side in table.playing]
            idle = [f"{name}={SITS_OUT}" for name in names[rules.playing or len(names) :]]
            places["named"] = " ".join([f"{names[0]}={_EASILY_SHARED}", *idle])
        return places


class TallyForm(PointsForm):
    """A form with a number for each side, which asks whether the others need to send theirs."""

    def fields(self, table: Table) -> Sequence[Field]:
        rules, fields = table.rules_as(TallyRules), [*super().fields(table)]
        for key, label, is_played in (
            (REST, Message("The rest"), rules.sum is not None),
            (MOON, Message("Shot the moon"), rules.moon_points),
        ):
            if is_played:
                others = [field.key for field in fields]
                fields.append(Field(key, label, Control.SWITCH, rules_out=others))
        return fields

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        for key in (REST, MOON):
            check_alone(key, name, filled)
            if key in filled:
                return f"{name}={key}"
        return super().clause(name, filled, table)

    def question(
        self, so_far: Entry | UnfinishedHand, moment: Moment, *, is_first: bool
    ) -> Question[str] | None:
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        if isinstance(so_far, Counted):
            return _moon_question(so_far.by_side(table), table)
        if not isinstance(so_far, NamedPoints):
            return None
        points, values = so_far.points, list(so_far.points.values())
        if moon := _moon_question(points, table):
            return moon
        text = Message("Is that the whole hand?")
        if rules.sum and sum(n for n in values if isinstance(n, int)) == rules.sum:
            text = Message("That makes {sum}, so the others have 0.", sum=rules.sum) + text
            points = dict.fromkeys(so_far.missing(moment), 0) | points
        elif rules.unnamed == "refuse" or not is_first:
            return None
        return Question(text, [Choice(tr("yes, the whole hand"), _hand_line(points, table))])


def _moon_question(points: _Points, table: Table) -> Question[str] | None:
    """Ask about a side that has all the points of a hand, where that shoots the moon."""
    moon = table.rules_as(TallyRules).moon_points
    scorers = [side for side, value in points.items() if value]
    if not moon or [points[side] for side in scorers] != [moon]:
        return None
    name = table.side_names[scorers[0]]
    text = Message("{name} took all {moon}. Did {name} shoot the moon?", name=name, moon=moon)
    line = _hand_line({**points, scorers[0]: MOON}, table)
    return Question(text, [Choice(tr("yes, shot the moon"), line)])


def _hand_line(points: _Points, table: Table) -> str:
    clauses = (
        f"{table.typed(table.sides[side][0])}={SITS_OUT if value is None else value}"
        for side, value in points.items()
    )
    return f"{Verb.HAND} {', '.join(clauses)}"


TALLY = Game(TallyRules, GUIDE, TallyNotation(), form=TallyForm())
