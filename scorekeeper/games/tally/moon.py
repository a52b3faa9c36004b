"""Shooting the moon is taking every point of a hand, in a Tally such as Hearts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.controls import (
    Control,
    Field,
    FormPage,
    FormRow,
    Posted,
    chosen,
    side_options,
)
from scorekeeper.engine.counted import REST, Counted
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import AWAY, Editor, as_counted
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.formats.by_name import PointsByName
from scorekeeper.formats.numbers import Numbers, impossible
from scorekeeper.formats.numbers_form import NumbersEditor, NumbersForm
from scorekeeper.games.tally.rules import TallyRules

MOON = "moon"


@dataclass(frozen=True)
class PointsOrMoon(PointsByName):
    """A hand by name, in which one side may have shot the moon."""

    keywords = (REST, MOON)

    def check(self, moment: Moment) -> None:
        super().check(moment)
        rules, given = moment.table.rules_as(TallyRules), list(self.points.values())
        moon = rules.moon_points
        if moon and REST in given and given.count(moon) > 1:
            raise AmbiguousError(
                "Two sides have {moon}, so there is no rest.",
                "If someone shot the moon, enter `NAME moon`.",
                moon=moon,
            )
        if MOON in given and not moon:
            raise _no_moon(rules)
        if MOON in given and sum(each not in (None, 0) for each in given) > 1:
            raise IllegalError(
                "Whoever shoots the moon takes every point.", "Give `NAME moon` alone."
            )

    def without(self, entry: Entry, table: Table) -> Self:
        """Give the parts that are not repeated. A moon repeats the cards that were taken for it."""
        others, rules = super().without(entry, table), table.rules_as(TallyRules)
        scored = entry.of_those_playing(table) if isinstance(entry, Counted) else {}
        if (shooter := _shooter(scored, rules)) is None:
            return others
        taken = {s: (MOON, rules.moon_points) if s == shooter else (0,) for s in scored}
        unrepeated = {s: n for s, n in others.points.items() if n not in taken.get(s, ())}
        return replace(self, points=unrepeated)

    def missing(self, moment: Moment) -> list[int]:
        return [] if MOON in self.points.values() else super().missing(moment)

    def worked_out(self, moment: Moment) -> Mapping[int, int | None]:
        shooters = [side for side, word in self.points.items() if word == MOON]
        if not shooters:
            return super().worked_out(moment)
        self.check(moment)
        self._check_who_played(moment)
        table = moment.table
        scored = _after_the_moon(shooters[0], self._playing(moment), table.rules_as(TallyRules))
        return dict.fromkeys(table.playing) | scored


class _MoonForm(NumbersForm):
    def grid(self, table: Table) -> FormPage:
        page = super().grid(table)
        if not table.rules_as(TallyRules).moon_points:
            return page
        shooter = _shooter_field(table)
        return page._replace(rows=[*page.rows, FormRow([shooter], shooter.label)])

    def side_fields(self, player: int, table: Table) -> list[Field]:
        [points] = super().side_fields(player, table)
        return [points._replace(hidden_by=[*points.hidden_by, MOON])]

    def clauses(self, posted: Posted, table: Table) -> str:
        if not posted.get(MOON):
            return super().clauses(posted, table)
        shooter = table.typed(int(chosen(_shooter_field(table), posted)))
        idle = {name: text for name, text in posted.items() if name.startswith(AWAY)}
        return ", ".join([f"{shooter}={MOON}", *([super().clauses(idle, table)] if idle else [])])

    def line(self, posted: Posted, moment: Moment) -> str:
        if posted.get(MOON):
            return f"{Verb.HAND} {self.clauses(posted, moment.table)}"
        return super().line(posted, moment)

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        if not isinstance(entry, Counted):
            return None
        table, filled = moment.table, as_counted(entry, moment.table)
        shooter = _shooter(entry.of_those_playing(table), table.rules_as(TallyRules))
        if shooter is not None:
            filled = {name: text for name, text in filled.items() if name.startswith(AWAY)}
            filled[MOON] = str(table.sides[shooter][0])
        return NumbersEditor(self, filled, moment)


def _shooter_field(table: Table) -> Field:
    label = Message("Did someone shoot the moon?")
    return Field(MOON, label, Control.BUTTONS, side_options(table), is_optional=True)


class NumbersOrMoon(Numbers):
    """Tally's format, in which `moon` may stand for a side's points."""

    counted_points = PointsOrMoon()
    empty_hand = PointsOrMoon(asks_everyone=True)
    form = _MoonForm()

    def counted_ending(self, points: Mapping[int, int], table: Table) -> tuple[int, Message] | None:
        shooter = _shooter(points, table.rules_as(TallyRules))
        return None if shooter is None else (shooter, Message("shot the moon"))

    def counted_meaning(self, points: Mapping[int, int], table: Table) -> Mapping[int, int]:
        """Read one side with the whole sum as the moon. Among two, that is the other's moon."""
        rules = table.rules_as(TallyRules)
        scorers = [side for side, value in points.items() if value]
        is_moon = rules.moon_points and [points[side] for side in scorers] == [rules.moon_points]
        if is_moon and len(points) > (2 if rules.moon == "add" else 1):
            return _after_the_moon(scorers[0], points, rules)
        return points

    def _counted_doubts(self, points: Mapping[int, int], table: Table) -> Iterator[Doubt]:
        moon, others = table.rules_as(TallyRules).moon_points, len(points) - 1
        moons = Counter({0: 1, moon: others}), Counter({-moon: 1, 0: others})
        if 0 < moon == sum(points.values()) < (most := max(points.values())):
            yield impossible(most)
        elif not (moon and Counter(points.values()) in moons):
            yield from super()._counted_doubts(points, table)


def _shooter(points: Mapping[int, int], rules: TallyRules) -> int | None:
    """Find the side that shot the moon, if the points of those that played show one."""
    moon = rules.moon_points
    for own, others in ((-moon, 0), (0, moon)) if moon else ():
        shooters = [side for side, value in points.items() if value == own]
        is_rest_alike = sum(value == others for value in points.values()) == len(points) - 1
        if len(shooters) == 1 and is_rest_alike and (own or len(points) > 2):
            return shooters[0]
    return None


def _after_the_moon(shooter: int, playing: Iterable[int], rules: TallyRules) -> dict[int, int]:
    """Give the points of the sides that are playing, when one of them has shot the moon."""
    own, others = (0, rules.moon_points) if rules.moon == "add" else (-rules.moon_points, 0)
    return {side: own if side == shooter else others for side in playing}


def _no_moon(rules: TallyRules) -> IllegalError:
    """Refuse `moon`. Its house rule is advised only where points are avoided, as in Hearts."""
    if rules.sum and rules.wins == "lowest":
        return IllegalError("This partie has no moon.", "`amend --rule moon=add` gives it one.")
    return IllegalError(
        "This game has no rule for taking every trick.",
        "Enter what the hand scores as counted points, such as NAME=POINTS.",
    )
