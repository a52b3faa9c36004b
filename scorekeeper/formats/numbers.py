"""The format of a hand that is a plain number for each side."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import REST, SITS_OUT, Counted, check_one_for_each
from scorekeeper.engine.entry import Entry, Moment, Played, UnfinishedHand
from scorekeeper.engine.final import FAR_BEYOND, Final, beyond_the_target
from scorekeeper.engine.format import HandFormat, PartStyle
from scorekeeper.engine.table import Table
from scorekeeper.formats.by_name import PointsByName
from scorekeeper.formats.numbers_form import NumbersForm

_A_LARGE_HAND = 300
"""Fewer points than this are never doubted for their size, since a target may be small."""
_EASILY_SHARED = 60


class Numbers(HandFormat):
    """A format in which a hand is a number for each side, or the `rest` of a fixed sum."""

    counted_points = PointsByName()
    part_style = PartStyle.NUMBERS
    empty_hand = PointsByName(asks_everyone=True)
    form = NumbersForm()
    fewest_in_a_hand = 1
    blank_sits_out = ends_with_its_sheet = True
    plays_in_pairs = True
    """Whether four who share a sum of 0 are usually two against two."""

    def parse_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        keywords = self.counted_points.keywords
        meanings = {"left": REST} | {word: word for word in keywords}
        words = [meanings.get(in_english(word) or "", word) for word in words]
        if not set(keywords) & set(map(str.lower, words)):
            return super().parse_in_seat_order(words, table)
        check_one_for_each(words, table)
        hand = self.counted_points
        for side, word in zip(table.playing, words, strict=True):
            hand = hand.with_prompted_number(side, word, table)
        return hand

    @staticmethod
    def from_speech(clause: Clause, table: Table) -> Clause:
        """Turn `Ann rest` into `Ann=rest`, and likewise for a number and `-`."""
        name, *words = clause
        value = normalise(words[0]) if words and "=" not in name else ""
        is_value = value in (*table.format.counted_points.keywords, SITS_OUT) or is_points(value)
        return [f"{name}={value}", *words[1:]] if is_value else clause

    def example_placeholders(self, points: Sequence[str], table: Table) -> dict[str, str]:
        rules = table.rules
        if rules.sum is not None:
            shares = (rules.sum // 2, rules.sum // 5, 0) if rules.sum else (3, -3)
            points = [*map(str, islice(cycle(shares), len(points) - 1)), REST]
        places = super().example_placeholders(points, table)
        if rules.unnamed != "refuse":
            names = [table.typed(table.sides[side][0]) for side in table.playing]
            idle = [f"{name}={SITS_OUT}" for name in names[rules.playing or len(names) :]]
            places["named"] = " ".join([f"{names[0]}={_EASILY_SHARED}", *idle])
        return places

    def doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        table = moment.table
        match played:
            case Counted():
                yield from self._counted_doubts(played.of_those_playing(table), table)
            case PointsByName():
                yield from played.over_the_sum(moment)
                yield from played.half_a_pair(moment) if self.plays_in_pairs else ()
            case Final() if table.rules.sum == 0:
                scores = played.by_side(table)
                # Penalties, and the scores of those who have left, upset the balance.
                so_far = sum(moment.scores[side] for side in scores)
                if (total := sum(scores.values())) not in (0, so_far):
                    said = Message("These scores add up to {total}, not 0.", total=total)
                    yield Doubt("final-sum", said)
        yield from self._game_doubts(played, moment)

    def _game_doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        yield from super().doubts(played, moment)

    def _counted_doubts(self, points: Mapping[int, int], table: Table) -> Iterator[Doubt]:
        rules, total, most = table.rules, sum(points.values()), max(points.values())
        if rules.sum not in (None, total):
            said = Message("This hand adds up to {total}, not {sum}.", total=total, sum=rules.sum)
            yield Doubt("sum", said)
        elif rules.target and most >= max(FAR_BEYOND * rules.target, _A_LARGE_HAND):
            yield beyond_the_target(most, rules.target)


def impossible(points: int) -> Doubt:
    """Doubt counted points that no hand of the game can give a side."""
    return Doubt("impossible", Message("No hand of this game scores {points}.", points=points))
