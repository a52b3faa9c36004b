"""Tally scores any other game, as one number for each side in each hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any, Self

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import AmbiguousError, IllegalError, ScorekeeperError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points, parse_points
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import REST, SITS_OUT, Counted, NamedPoints, check_one_for_each
from scorekeeper.engine.entry import Entry, Moment, Played, UnfinishedHand
from scorekeeper.engine.final import FAR_BEYOND, Final, beyond_the_target
from scorekeeper.engine.form import Control, Field, Filled, PointsForm, check_alone
from scorekeeper.engine.game import Game, Guide, Notation, PartStyle, Section
from scorekeeper.engine.rules import Rules, house_rule
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.built_in import NO_SCORING, SCORINGS, load_scoring

_SIDES = range(2, 13)
MOON = "moon"
_PART_OF_A_SUM, _EASILY_SHARED = (13, 5, 0), 60
_A_LARGE_HAND = 300
"""Fewer points than this are never doubted for their size, since a target may be small."""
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

    def counted_meaning(self, points: Mapping[int, int]) -> Mapping[int, int]:
        """Read one side with the whole sum as the moon. Among two, that is the other's moon."""
        scorers = [side for side, value in points.items() if value]
        is_moon = self.moon_points and [points[side] for side in scorers] == [self.moon_points]
        if is_moon and len(points) > (2 if self.moon == "add" else 1):
            return self.after_the_moon(scorers[0], points)
        return points

    def after_the_moon(self, shooter: int, playing: Iterable[int]) -> dict[int, int]:
        """Give the points of the sides that are playing, when one of them has shot the moon."""
        own, others = (0, self.moon_points) if self.moon == "add" else (-self.moon_points, 0)
        return {side: own if side == shooter else others for side in playing}

    def doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        """Say why something legal may not be what was meant. A game of facts adds its own."""
        match played:
            case Counted():
                yield from self._counted_doubts(played.of_those_playing(moment.table))
            case TallyHand():
                yield from played.doubts(moment)
            case Final() if self.sum == 0:
                scores = played.by_side(moment.table)
                # Penalties, and the scores of those who have left, upset the balance.
                so_far = sum(moment.scores[side] for side in scores)
                if (total := sum(scores.values())) not in (0, so_far):
                    said = Message("These scores add up to {total}, not 0.", total=total)
                    yield Doubt("final-sum", said)

    def _counted_doubts(self, points: Mapping[int, int]) -> Iterator[Doubt]:
        moon, total, most = self.moon_points, sum(points.values()), max(points.values())
        others = len(points) - 1
        moons = Counter({0: 1, moon: others}), Counter({-moon: 1, 0: others})
        if moon and Counter(points.values()) in moons:
            return
        if self.sum not in (None, total):
            said = Message("This hand adds up to {total}, not {sum}.", total=total, sum=self.sum)
            yield Doubt("sum", said)
        elif 0 < moon < most:
            yield impossible(most)
        elif self.target and most >= max(FAR_BEYOND * self.target, _A_LARGE_HAND):
            yield beyond_the_target(most, self.target)


def impossible(points: int) -> Doubt:
    """Doubt counted points that no hand of the game can give a side."""
    return Doubt("impossible", Message("No hand of this game scores {points}.", points=points))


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
            raise _no_moon(moment.table.rules_as(TallyRules))
        if MOON in given and sum(each not in (None, 0) for each in given) > 1:
            raise IllegalError(
                "Whoever shoots the moon takes every point.", "Give `NAME moon` alone."
            )

    def doubts(self, moment: Moment) -> Iterator[Doubt]:
        """Doubt parts that are over the sum already, and one name that may be half of a pair."""
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        named = {side: n for side, n in self.points.items() if isinstance(n, int)}
        whole, total = rules.sum or 0, sum(named.values())
        if self.missing(moment):
            if 0 < whole < total:
                said = Message(
                    "That makes {total} so far, and a hand adds up to {sum}.",
                    total=total,
                    sum=whole,
                )
                yield Doubt("sum", said)
            return
        others = self._unnamed(moment)
        plays_in_pairs = rules.unnamed == "share" and rules.playing == 4 and not rules.scoring_key
        if plays_in_pairs and total and len(named) == 1 and len(others) == 3:
            said = Message(
                "{name} alone is a solo, and may be half of a pair.",
                name=table.side_names[min(named)],
            )
            pairs = (replace(self, points={**self.points, other: total}) for other in others)
            yield Doubt("solo", said, [Choice(pair._as_line(table)) for pair in pairs])

    def _as_line(self, table: Table) -> list[str]:
        words = [
            f"{table.names[table.sides[side][0]]}={SITS_OUT if value is None else value}"
            for side, value in self.points.items()
        ]
        return [Verb.HAND, *words]

    def without(self, entry: Entry, table: Table) -> Self:
        """Give the parts that are not repeated. A moon repeats the cards that were taken for it."""
        rules = table.rules_as(TallyRules)
        scored = entry.of_those_playing(table) if isinstance(entry, Counted) else {}
        shooter, _ = rules.counted_ending(scored) or (None, None)

        def is_repeated(side: int, value: int | str | None) -> bool:
            taken = (MOON, rules.moon_points) if side == shooter else (0,)
            return side in scored and (value == REST or (shooter is not None and value in taken))

        others = super().without(entry, table).points.items()
        return replace(self, points={s: n for s, n in others if not is_repeated(s, n)})

    def as_it_stands(self, moment: Moment) -> Entry | None:
        """Give the hand if the parts make up the sum, or if its first line needs no others."""
        rules = moment.table.rules_as(TallyRules)
        total = sum(n for n in self.points.values() if isinstance(n, int))
        with suppress(ScorekeeperError):
            if rules.sum and total == rules.sum:
                points = dict.fromkeys(self.missing(moment), 0) | self.points
                return replace(self, points=points).finish(moment)
            if len(self.words) == len(self.points):
                return replace(self, asks_everyone=False).finish(moment)
        return None

    def missing(self, moment: Moment) -> list[int]:
        waits = self.asks_everyone or moment.table.rules_as(TallyRules).unnamed == "refuse"
        return self._unnamed(moment) if waits and MOON not in self.points.values() else []

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        self.check(moment)
        unnamed, playing = self._unnamed(moment), self._playing(moment)
        points: dict[int, int | None] = dict.fromkeys(table.playing)
        if MOON in self.points.values():
            self._check_who_played(moment)
            shooter = next(side for side, word in self.points.items() if word == MOON)
            return points | rules.after_the_moon(shooter, playing)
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


def _no_moon(rules: TallyRules) -> IllegalError:
    """Refuse `moon`. Its house rule is advised only where points are avoided, as in Hearts."""
    if rules.sum and rules.fewer_is_better:
        return IllegalError("This partie has no moon.", "`amend --rule moon=add` gives it one.")
    return IllegalError(
        "This game has no rule for taking every trick.",
        "Enter what the hand scores as counted points, such as NAME=POINTS.",
    )


def _share(named: int, sides: int, rules: TallyRules) -> int:
    """Work out what each of this many sides gets, of the sum that the `named` points leave."""
    if rules.sum is None:
        raise IllegalError(
            "A hand of this game has no fixed sum, so there is no rest.",
            "Give every side's points.",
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
    """A form with a number for each side, and switches for the rest and the moon."""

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


def _doubts(played: Played, moment: Moment) -> Iterator[Doubt]:
    return moment.table.rules_as(TallyRules).doubts(played, moment)


TALLY = Game(TallyRules, GUIDE, _doubts, TallyNotation(), form=TallyForm())
