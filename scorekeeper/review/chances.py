"""Each side's chance of winning, hand by hand. docs/review.md gives the method."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, exists, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.loading import collector_paused
from scorekeeper.games.catalogue import title
from scorekeeper.games.entry import Moment
from scorekeeper.games.game import HISTORY, PACK, Pool
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.partie.standings import moments
from scorekeeper.partie.stored import Partie
from scorekeeper.review.figures import ENOUGH_HANDS, Chances, Series, Turn
from scorekeeper.review.scope import Scope, counting
from scorekeeper.store.schema import HandRow, ResultRow, SideRow

if TYPE_CHECKING:
    from scorekeeper.review.futures import Futures

TIMES = 10_000
_FEWEST_TIMES, _MOST_FUTURES = 500, 600_000
"""A very long sheet is played out fewer times from each hand."""
_LATEST_PARTIES = 500


class Forecaster:
    """It reads in `prepare`, so that the long work of `chances` can follow the transaction."""

    def __init__(self) -> None:
        self._history: dict[tuple[str, int, int], list[list[int]]] = {}
        self._futures: dict[object, Futures] = {}

    @property
    def work(self) -> int:
        return sum(each.work for each in self._futures.values())

    def prepare(self, session: Session, partie: Partie) -> None:
        """Refuses a partie that has no chances."""
        table = partie.sheet.table
        if partie.standings.on_paper:
            raise IllegalError("This partie's result came from paper, so it has no chances.")
        if table.rules.target is None and table.rules.last_hand is None:
            raise IllegalError(
                "This partie has no `target` and no number of `hands`, so it has no chances.",
                "`amend --rule target=100` gives it an end.",
            )
        dealing = game_of(table).dealing
        for key in () if dealing and dealing.basis == PACK else _keys(partie):
            if key not in self._history:
                self._history[key] = _whole_hands(session, *key)
            if not dealing and len(self._history[key]) < ENOUGH_HANDS:
                raise IllegalError(
                    "Chances need {least} whole hands of {game} at a table of {sides}, and there "
                    "are only {found}.",
                    least=ENOUGH_HANDS,
                    game=title(key[0]),
                    sides=key[1],
                    found=len(self._history[key]),
                )

    def chances(self, partie: Partie, times: int = TIMES) -> Chances:
        sheet, dealing = partie.sheet, game_of(partie.sheet.table).dealing
        hands = min(len(self._history.get(key, ())) for key in _keys(partie))
        basis = dealing.basis if dealing and hands < ENOUGH_HANDS else HISTORY
        every = moments(sheet)
        if times == TIMES:
            times = max(min(times, _MOST_FUTURES // len(every)), _FEWEST_TIMES)
        by_hand = [self._at(moment, basis, times) for moment in every]
        as_played = [[each.get(side) for each in by_hand] for side in sheet.table.order]
        sides = [[*each] for each in as_played]
        if win := sheet.win:
            for side, each in zip(sheet.table.order, sides, strict=True):
                each[-1] = None if each[-1] is None else (side in win.sides) / len(win.sides)
        return Chances(partie, basis, hands, times, sides, _turn(as_played, sides))

    def _at(self, moment: Moment, basis: str, times: int) -> dict[int, float]:
        table, win = moment.table, moment.win
        if win:
            return {side: (side in win.sides) / len(win.sides) for side in table.playing}
        dealing = None if basis == HISTORY else game_of(table).dealing
        key = (table.rules, len(table.players)) if dealing else _key(table)
        if key not in self._futures:
            with collector_paused():
                from scorekeeper.review.futures import Futures

            hands = [[hand] for hand in self._history.get(_key(table), ())]
            self._futures[key] = Futures(dealing.deal(table, Random(0)) if dealing else Pool(hands))
        scores = [moment.scores[side] for side in table.playing]
        found = self._futures[key].chances(table.rules, scores, moment.hand - 1, times)
        return dict(zip(table.playing, found, strict=True))


def _key(table: Table) -> tuple[str, int, int]:
    """The game, how many sides are seated, and how many of them play a hand."""
    seated = len(table.playing)
    return table.setup.game, seated, min(table.rules.playing or seated, seated)


def _keys(partie: Partie) -> Iterable[tuple[str, int, int]]:
    return sorted({_key(moment.table) for moment in moments(partie.sheet)})


def _whole_hands(session: Session, game: str, seated: int, playing: int) -> list[list[int]]:
    """Of the latest parties that were large enough, those of just that size first."""

    def has_more_than(sides: int) -> ColumnElement[bool]:
        return exists().where(
            col(SideRow.partie_id) == ResultRow.partie_id, col(SideRow.side) == sides
        )

    latest = (
        select(ResultRow.partie_id)
        .where(counting(session, Scope(game)), ResultRow.hands > 0, has_more_than(playing - 1))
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


def _turn(as_played: Series, final: Series) -> Turn | None:
    """The hand that did most for the winner, or for whoever is now the favourite."""
    best = max(each[-1] or 0 for each in final)
    turns = [
        Turn(hand, side, before, after)
        for side, each in enumerate(as_played)
        if final[side][-1] == best
        for hand, (before, after) in enumerate(pairwise(each), 1)
        if before is not None and after is not None and after > before
    ]
    return max(turns, key=lambda turn: turn.after - turn.before, default=None)
