"""Counted points by name, of which a game's `sum` and `unnamed` may work some out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import AmbiguousError, IllegalError, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import parse_points
from scorekeeper.engine.counted import REST, SITS_OUT, Counted, NamedPoints
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table


@dataclass(frozen=True)
class PointsByName(NamedPoints):
    """A hand by name, in which one side may have the `rest`, and some may go unnamed."""

    keywords: ClassVar[tuple[str, ...]] = (REST,)

    def check(self, moment: Moment) -> None:
        if list(self.points.values()).count(REST) > 1:
            raise AmbiguousError("Only one side can have the rest.", "Give the other's points.")

    def over_the_sum(self, moment: Moment) -> Iterator[Doubt]:
        """Doubt parts that are more than the whole hand already."""
        whole, total = moment.table.rules.sum or 0, sum(self._numbers.values())
        if self.missing(moment) and 0 < whole < total:
            said = Message(
                "That makes {total} so far, and a hand adds up to {sum}.", total=total, sum=whole
            )
            yield Doubt("sum", said)

    def half_a_pair(self, moment: Moment) -> Iterator[Doubt]:
        """Doubt one name alone, where four play and the other three would share the rest."""
        table, named, others = moment.table, self._numbers, self._unnamed(moment)
        is_shared = table.rules.unnamed == "share" and table.rules.playing == 4
        is_alone = len(named) == 1 and len(others) == 3 and not self.missing(moment)
        if is_shared and is_alone and (total := sum(named.values())):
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
        scored = entry.of_those_playing(table) if isinstance(entry, Counted) else {}
        others = super().without(entry, table).points.items()
        return replace(self, points={s: n for s, n in others if n != REST or s not in scored})

    def as_it_stands(self, moment: Moment) -> Entry | None:
        """Give the hand if the parts make up the sum, or if its first line needs no others."""
        whole = moment.table.rules.sum
        with suppress(ScorekeeperError):
            if whole and sum(self._numbers.values()) == whole:
                points = dict.fromkeys(self.missing(moment), 0) | self.points
                return replace(self, points=points).finish(moment)
            if len(self.words) == len(self.points):
                return replace(self, asks_everyone=False).finish(moment)
        return None

    def missing(self, moment: Moment) -> list[int]:
        waits = self.asks_everyone or moment.table.rules.unnamed == "refuse"
        return self._unnamed(moment) if waits else []

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        self.check(moment)
        table, named, unnamed = moment.table, self._numbers, self._unnamed(moment)
        resting = [side for side, word in self.points.items() if word == REST]
        total, each = sum(named.values()), 0
        if unnamed and table.rules.unnamed == "share":
            self._check_who_played(moment)
            each = _share(total, len(unnamed + resting), table.rules.sum)
        if each and resting:
            raise AmbiguousError("Those not named share the rest.", "Name them, or drop `rest`.")
        rest = {side: _share(total, 1, table.rules.sum) for side in resting}
        return dict.fromkeys(table.playing) | named | dict.fromkeys(unnamed, each) | rest

    @property
    def _numbers(self) -> dict[int, int]:
        return {side: n for side, n in self.points.items() if isinstance(n, int)}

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


def _share(named: int, sides: int, whole: int | None) -> int:
    """Work out what each of this many sides gets, of the sum that the `named` points leave."""
    if whole is None:
        raise IllegalError(
            "A hand of this game has no fixed sum, so there is no rest.",
            "Give every side's points.",
        )
    rest = parse_points(str(whole - named))  # Held to the limit of points that are typed.
    if rest % sides:
        raise IllegalError(
            "The other {sides} sides cannot share {rest} equally.",
            "Name them too; NAME=- sits out.",
            sides=sides,
            rest=rest,
        )
    return rest // sides
