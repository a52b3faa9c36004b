"""Tally's notation: counted points, of which the house rules may work some out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.points import read_points
from scorekeeper.games.counted import REST, NamedPoints, check_one_for_each
from scorekeeper.games.entry import Entry, Moment, UnfinishedHand
from scorekeeper.games.game import Notation
from scorekeeper.games.table import Table
from scorekeeper.games.tally.rules import TallyRules

_PART_OF_A_SUM, _EASILY_SHARED = (13, 5, 0), 60


@dataclass(frozen=True)
class TallyHand(NamedPoints):
    keywords = (REST,)

    def check(self, table: Table) -> None:
        if list(self.points.values()).count(REST) > 1:
            raise AmbiguousError("Only one side can have the `rest`. Give the other's points.")

    def missing(self, moment: Moment) -> list[int]:
        rules = moment.table.rules_as(TallyRules)
        return super().missing(moment) if self.asks_everyone or rules.unnamed == "refuse" else []

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        table, rules = moment.table, moment.table.rules_as(TallyRules)
        self.check(table)
        points = {side: n for side, n in self.points.items() if not isinstance(n, str)}
        resting = [side for side, word in self.points.items() if word == REST]
        named = sum(filter(None, points.values()))
        if unnamed := [side for side in table.playing if side not in self.points]:
            each = _share(named, len(unnamed + resting), rules) if rules.unnamed == "share" else 0
            if each and resting:
                raise AmbiguousError("Those not named share the rest. Name them, or drop `rest`.")
            points |= dict.fromkeys(unnamed, each)
        return points | {side: _share(named, 1, rules) for side in resting}


def _share(named: int, sides: int, rules: TallyRules) -> int:
    """What each of so many sides gets, of the sum that the `named` points leave."""
    if rules.sum is None:
        raise IllegalError(
            "The rest of what? Say what a hand adds up to, as in `amend --rule sum=26`."
        )
    rest = read_points(str(rules.sum - named))  # Held to the limit of points that are typed.
    if rest % sides:
        raise IllegalError(
            f"The other {sides} sides cannot share {rest} equally. Name them too; NAME=- sits out."
        )
    return rest // sides


class TallyNotation(Notation):
    by_name = TallyHand()
    empty_round = TallyHand(asks_everyone=True)

    def read_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        if REST not in map(str.lower, words):
            return super().read_in_seat_order(words, table)
        check_one_for_each(words, table)
        hand = self.by_name
        for side, word in zip(table.playing, words, strict=True):
            hand = hand.with_number(side, word, table)
        return hand

    def example_points(self, points: Sequence[str], table: Table) -> tuple[str, str]:
        rules = table.rules_as(TallyRules)
        if rules.sum is not None:
            points = [*map(str, islice(cycle(_PART_OF_A_SUM), len(points) - 1)), REST]
        in_order, by_name = super().example_points(points, table)
        if rules.unnamed != "refuse":
            by_name = f"{table.typed(table.players[0])}={_EASILY_SHARED}"
        return in_order, by_name
