"""Finds the records of each game.

Of two that are equal, the earlier holds the record.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from scorekeeper.engine.game import Game
from scorekeeper.partie.standings import Finish, State
from scorekeeper.review.figures import Record
from scorekeeper.review.scope import (
    STAYED,
    Scope,
    counts_in_statistics,
    finishes,
    games_played,
    on_side,
    played,
    seated_on,
)
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import FeatRow, HandRow, PlayerRow, ResultRow, SeatRow, SideRow

_Side = TypeVar("_Side", HandRow, SideRow)
_EARLIEST = col(ResultRow.date), col(ResultRow.partie_id)


def records(
    session: Session, scope: Scope, finished: Sequence[Finish] | None = None
) -> list[Record]:
    """Find the records in scope. With a player in scope, they are that player's own.

    A caller that has read the `finishes` of this scope already may hand them in.
    """
    roster = Roster(session)
    player = None if scope.player is None else roster.find(scope.player)
    finished = finishes(session, scope) if finished is None else finished
    found: list[Record] = []
    for key, game in games_played(session, scope).items():
        search = _Search(
            session,
            key,
            game,
            and_(counts_in_statistics(session, scope), ResultRow.game == key),
            player,
        )
        found += search.biggest_hand()
        found += search.biggest_comeback()
        found += search.lengths()
        found += _longest_streak([f for f in finished if f.game == key], player, roster.names)
        found += search.notable_feats()
    return found


class _Search(NamedTuple):
    session: Session
    name: str
    game: type[Game]
    in_scope: ColumnElement[bool]
    player: int | None

    def biggest_hand(self) -> Iterator[Record]:
        if best := self._best(HandRow, col(HandRow.points) > 0, col(HandRow.points), HandRow.hand):
            result, row = best
            yield self._record("biggest-hand", row.points, "point", result, row.side, row.hand)

    def biggest_comeback(self) -> Iterator[Record]:
        behind = and_(col(SideRow.won), SideRow.deficit > 0, ~col(ResultRow.on_paper))
        if best := self._best(SideRow, behind, col(SideRow.deficit), SideRow.side):
            result, row = best
            yield self._record("biggest-comeback", row.deficit, "point", result, row.side)

    def lengths(self) -> Iterator[Record]:
        length = col(ResultRow.hands_played)
        query = select(ResultRow).where(
            self.in_scope, ResultRow.state == State.FINISHED, length > 0, ~col(ResultRow.on_paper)
        )
        if self.player is not None:
            stayed = select(SeatRow.partie_id).join(SideRow, seated_on(SideRow))
            query = query.where(
                col(ResultRow.partie_id).in_(stayed.where(SeatRow.player_id == self.player))
            )
        for key, order in (("shortest-partie", length.asc()), ("longest-partie", length.desc())):
            if result := self.session.exec(query.order_by(order, *_EARLIEST).limit(1)).first():
                yield self._record(key, result.hands_played, "hand", result, None)

    def notable_feats(self) -> Iterator[Record]:
        for feat in self.game.feats:
            if not feat.notable:
                continue
            query = (
                select(ResultRow, PlayerRow.name, FeatRow.times)
                .join(FeatRow, col(FeatRow.partie_id) == ResultRow.partie_id)
                .join(
                    SeatRow,
                    and_(SeatRow.partie_id == FeatRow.partie_id, SeatRow.seat == FeatRow.seat),
                )
                .join(PlayerRow, col(PlayerRow.id) == SeatRow.player_id)
                .where(self.in_scope, FeatRow.kind == feat.key)
                .order_by(*_EARLIEST, col(SeatRow.seat))
            )
            if self.player is not None:
                query = query.where(SeatRow.player_id == self.player)
            for result, name, times in self.session.exec(query):
                yield Record(self.name, feat.key, times, "", (name,), result.partie_id, result.date)

    def _best(
        self, model: type[_Side], where: ColumnElement[bool], most: Any, then: Any
    ) -> tuple[ResultRow, _Side] | None:
        query = (
            select(ResultRow, model)
            .join(model, col(model.partie_id) == ResultRow.partie_id)
            .where(self.in_scope, where)
            .order_by(most.desc(), *_EARLIEST, then)
        )
        if self.player is not None:
            query = query.join(SeatRow, seated_on(model)).where(SeatRow.player_id == self.player)
        return self.session.exec(query.limit(1)).first()

    def _record(
        self,
        key: str,
        value: int,
        unit: str,
        result: ResultRow,
        side: int | None,
        hand: int | None = None,
    ) -> Record:
        """Make a record that one side of a partie holds, or else its winners."""
        names = self.session.exec(
            select(PlayerRow.name)
            .join(SeatRow, col(SeatRow.player_id) == PlayerRow.id)
            .join(SideRow, on_side(SideRow))
            .where(STAYED if hand is None else played(hand))
            .where(SeatRow.partie_id == result.partie_id)
            .where(col(SideRow.won) if side is None else SideRow.side == side)
            .order_by(col(SeatRow.seat))
        )
        return Record(
            self.name, key, value, unit, tuple(names), result.partie_id, result.date, hand
        )


def _longest_streak(
    finished: Sequence[Finish], only: int | None, names: Mapping[int, str]
) -> list[Record]:
    """Find the longest run of wins. The record names the partie that completed it."""
    streaks: Counter[int] = Counter()
    best: list[Record] = []
    for finish in finished:
        seated = [(p, s.won) for s in finish.sides for p in s.players if only in (None, p)]
        for player, won in seated:
            streaks[player] = streaks[player] + 1 if won else 0
        longest = max((streaks[player] for player, _ in seated), default=0)
        if longest > (best[0].value if best else 0):
            holders = tuple(names[player] for player, _ in seated if streaks[player] == longest)
            when = finish.partie, finish.date
            best = [Record(finish.game, "longest-streak", longest, "win", holders, *when)]
    return best
