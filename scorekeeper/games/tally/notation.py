"""Tally's notation: counted points, of which the house rules may work some out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points, read_points
from scorekeeper.core.text import normalise
from scorekeeper.games.clauses import Clause
from scorekeeper.games.counted import REST, SITS_OUT, NamedPoints, check_one_for_each
from scorekeeper.games.entry import Entry, Moment, UnfinishedHand
from scorekeeper.games.game import Notation
from scorekeeper.games.table import Table
from scorekeeper.games.tally.rules import TallyRules

MOON = "moon"
_PART_OF_A_SUM, _EASILY_SHARED = (13, 5, 0), 60


@dataclass(frozen=True)
class TallyHand(NamedPoints):
    keywords = (REST, MOON)

    def check(self, table: Table) -> None:
        moon, given = table.rules_as(TallyRules).moon_points, list(self.points.values())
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

    def warning(self, table: Table) -> Message | None:
        whole = table.rules_as(TallyRules).sum or 0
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
        self.check(table)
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
        """Where too many are seated, the dealer sits out unless the hand names them."""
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
    """What each of so many sides gets, of the sum that the `named` points leave."""
    if rules.sum is None:
        raise IllegalError(
            "The rest of what?", "Say what a hand adds up to, as in `amend --rule sum=26`."
        )
    rest = read_points(str(rules.sum - named))  # Held to the limit of points that are typed.
    if rest % sides:
        raise IllegalError(
            "The other {sides} sides cannot share {rest} equally.",
            "Name them too; NAME=- sits out.",
            sides=sides,
            rest=rest,
        )
    return rest // sides


class TallyNotation(Notation):
    by_name = TallyHand()
    empty_round = TallyHand(asks_everyone=True)

    def read_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        if not set(TallyHand.keywords) & set(map(str.lower, words)):
            return super().read_in_seat_order(words, table)
        check_one_for_each(words, table)
        hand = self.by_name
        for side, word in zip(table.playing, words, strict=True):
            hand = hand.with_number(side, word, table)
        return hand

    @staticmethod
    def plain(clause: Clause, table: Table) -> Clause:
        """`Ann moon` is `Ann=moon`, and likewise `rest`, a number and `-`."""
        name, *words = clause
        value = normalise(words[0]) if words and "=" not in name else ""
        is_value = value in (*TallyHand.keywords, SITS_OUT) or is_points(value)
        return [f"{name}={value}", *words[1:]] if is_value else clause

    def example_points(self, points: Sequence[str], table: Table) -> tuple[str, str]:
        rules = table.rules_as(TallyRules)
        if rules.sum is not None:
            points = [*map(str, islice(cycle(_PART_OF_A_SUM), len(points) - 1)), REST]
        in_order, by_name = super().example_points(points, table)
        if rules.unnamed != "refuse":
            names = [table.typed(table.sides[side][0]) for side in table.playing]
            idle = [f"{name}={SITS_OUT}" for name in names[rules.playing or len(names) :]]
            by_name = " ".join([f"{names[0]}={_EASILY_SHARED}", *idle])
        return in_order, by_name
