"""Works out each side's chance of winning. docs/review.md gives the method."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, exists, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.loading import collector_paused
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.rules import HouseRules
from scorekeeper.engine.simulation import HISTORY, PACK, HandPool, Simulation
from scorekeeper.engine.table import Table
from scorekeeper.games.built_in import title
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import moments_after_hands, starts_of_hands
from scorekeeper.review.figures import ENOUGH_HANDS, Chances, Series, TurningPoint
from scorekeeper.review.scope import Scope, counts_in_statistics
from scorekeeper.store.schema import HandRow, ResultRow, SideRow

if TYPE_CHECKING:
    from scorekeeper.review.futures import Futures

TIMES = 10_000
_FEWEST_TIMES, _MOST_FUTURES = 500, 600_000
"""The bounds on the work. A very long sheet is played out fewer times from each hand."""
_LATEST_PARTIES = 500


class _HandType(NamedTuple):
    """What a recorded hand must share with a partie to stand for one of its future hands."""

    game: str
    seated: int
    playing: int
    """The number of seated sides that play each hand."""
    hand_rules: str


class _Moments(NamedTuple):
    """The moments of a partie at which its chances are worked out."""

    after_hands: list[Moment]
    starts_of_hands: list[Moment]
    hand_types: list[_HandType]

    @classmethod
    def of(cls, partie: Partie) -> "_Moments":
        after, starts = moments_after_hands(partie.sheet), starts_of_hands(partie.sheet)
        return cls(
            after, starts, sorted({_hand_type(moment.table) for moment in (*after, *starts)})
        )


class Forecaster:
    """Works out the chances of parties, and reuses its stock of hands between them.

    Only `prepare` reads the database, so that the long work of `chances` can follow the
    transaction.
    """

    def __init__(self) -> None:
        self._history: dict[_HandType, list[list[int]]] = {}
        self._moments: dict[int, _Moments] = {}
        self._futures: dict[object, Futures] = {}

    @property
    def work(self) -> int:
        """The number of hands that have been simulated so far."""
        return sum(each.work for each in self._futures.values())

    def prepare(self, session: Session, partie: Partie) -> None:
        """Read the hands that a partie's chances need, or refuse a partie that has none."""
        table = partie.sheet.table
        if partie.standings.on_paper:
            raise IllegalError("This partie's result came from paper, so it has no chances.")
        if table.game.cards_in(1) != table.game.cards_in(2):
            raise IllegalError(
                "The number of cards changes from hand to hand, so earlier hands say too little "
                "about later ones to give chances."
            )
        if not table.goal.has_an_end:
            raise IllegalError(
                "This partie has no `target` and no number of `hands`, so it has no chances.",
                "`amend --rule target=100` gives it an end.",
            )
        simulation = table.game.simulation
        self._moments[partie.id] = moments = _Moments.of(partie)
        for key in () if simulation and simulation.basis == PACK else moments.hand_types:
            if key not in self._history:
                self._history[key] = _whole_hands(session, key)
            if not simulation and len(self._history[key]) < ENOUGH_HANDS:
                raise IllegalError(
                    "Chances need {least} whole hands of {game} at a table of {sides} with such "
                    "house rules, and there are only {found}.",
                    least=ENOUGH_HANDS,
                    game=title(key.game),
                    sides=key.seated,
                    found=len(self._history[key]),
                )

    def chances(self, partie: Partie, times: int = TIMES) -> Chances:
        """Play a partie out this many `times` from each of its hands."""
        sheet, simulation = partie.sheet, partie.sheet.table.game.simulation
        every, starts, types = self._moments.get(partie.id) or _Moments.of(partie)
        hands = min(len(self._history.get(key, ())) for key in types)
        basis = simulation.basis if simulation and hands < ENOUGH_HANDS else HISTORY
        if times == TIMES:
            times = max(min(times, _MOST_FUTURES // len(every)), _FEWEST_TIMES)
        after = [self._at(moment, basis, times) for moment in every]
        # Where seats changed between two hands, the second began from other chances.
        before = [
            chances if start.table.playing == last.table.playing else self._at(start, basis, times)
            for start, last, chances in zip(starts, every, after, strict=False)
        ]
        sides = [[each.get(side) for each in after] for side in sheet.table.order]
        if win := sheet.win:
            for side, each in zip(sheet.table.order, sides, strict=True):
                if each[-1] is not None or side in win.sides:
                    each[-1] = (side in win.sides) / len(win.sides)
        turn = _turn(sheet.table, before, after[1:], sides)
        return Chances(partie, basis, hands, times, sides, turn)

    def _at(self, moment: Moment, basis: str, times: int) -> dict[int, float]:
        table, win = moment.table, moment.win
        if win:
            return {side: (side in win.sides) / len(win.sides) for side in table.playing}
        simulation = None if basis == HISTORY else table.game.simulation
        key = (table.game, len(table.players)) if simulation else _hand_type(table)
        if key not in self._futures:
            with collector_paused():
                from scorekeeper.review.futures import Futures

            pool = [[hand] for hand in self._history.get(_hand_type(table), ())]
            self._futures[key] = Futures(
                _made_up(simulation, table.rules, len(table.players))
                if simulation
                else HandPool(pool)
            )
        scores = [moment.scores[side] for side in table.playing]
        hands = moment.hand - 1 - moment.dealt_again
        found = self._futures[key].chances(table.goal, scores, hands, times)
        return dict(zip(table.playing, found, strict=True))


@lru_cache(maxsize=4)
def _made_up(simulation: Simulation, rules: HouseRules, players: int) -> HandPool:
    """Simulate a stock of hands. It is kept, since a server needs it for every partie's page."""
    return simulation.deal(rules, players, Random(0))


def _hand_type(table: Table) -> _HandType:
    seated, rules = len(table.playing), table.rules
    return _HandType(
        table.setup.game_name, seated, min(rules.playing or seated, seated), rules.hand_rules
    )


def _whole_hands(session: Session, kind: _HandType) -> list[list[int]]:
    """Read the hands of the latest parties that were large enough, those of this size first."""
    game, seated, playing, hand_rules = kind

    def has_more_than(sides: int) -> ColumnElement[bool]:
        return exists().where(
            col(SideRow.partie_id) == ResultRow.partie_id, col(SideRow.side) == sides
        )

    latest = (
        select(ResultRow.partie_id)
        .where(
            counts_in_statistics(session, Scope(game)),
            ResultRow.hands > 0,
            has_more_than(playing - 1),
        )
        .where(ResultRow.hand_rules == hand_rules)
        .order_by(has_more_than(seated), col(ResultRow.partie_id).desc())
        .limit(_LATEST_PARTIES)
    )
    query = select(HandRow.partie_id, HandRow.hand, HandRow.points).where(
        col(HandRow.partie_id).in_(latest)
    )
    hands = defaultdict(list)
    for partie, hand, points in session.connection().execute(query).all():
        hands[partie, hand].append(points)
    return sorted(
        sorted(each) + [0] * (seated - playing) for each in hands.values() if len(each) == playing
    )


def _turn(
    table: Table,
    before: Sequence[Mapping[int, float]],
    after: Sequence[Mapping[int, float]],
    figures: Series,
) -> TurningPoint | None:
    """Find the hand that did most for the winner, or for whoever is now the favourite.

    `before` and `after` have each side's chance, hand by hand.
    """
    last = {side: figures[table.order.index(side)][-1] or 0 for side in table.playing}
    turns = [
        TurningPoint(hand, table.order.index(side), old[side], new[side])
        for side in last
        if last[side] == max(last.values())
        for hand, (old, new) in enumerate(zip(before, after, strict=True), 1)
        if side in old and old.keys() == new.keys() and new[side] > old[side]
    ]
    return max(turns, key=lambda turn: turn.after - turn.before, default=None)
