"""Picks the highlights of an evening, a month or a year: see docs/review.md."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from sqlmodel import Session, col, func, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.scoring import ON_POINTS, Stop
from scorekeeper.games.catalogue import in_order
from scorekeeper.night.night import POINTS, as_number
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import Finish
from scorekeeper.review.chances import Forecaster
from scorekeeper.review.figures import LONGEST_STORY, Chances, Highlight, Recap
from scorekeeper.review.nights import load_night
from scorekeeper.review.records import records
from scorekeeper.review.scope import Scope, counts_in_statistics
from scorekeeper.store import nights
from scorekeeper.store.parties import load_many
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import NightRow, ResultRow, SeatRow, SideRow

_MOST_FORECAST, _MOST_WORK = 40, 12_000_000
"""The most parties whose chances are worked out, and the most hands that are drawn for them."""


_WELL_BELOW = 0.9
_LATEST_NIGHTS = 4
_ALWAYS_CLOSE, _CLOSE_SHARE = 100, 0.1
"""A margin is close if it is at most this many points, or this share of the winner's points."""


class RecapBuilder:
    """Reads what a recap needs at once, and leaves the slow chances until `recap` is called."""

    def __init__(self, session: Session, scope: Scope, finished: Sequence[Finish]) -> None:
        in_scope = counts_in_statistics(session, scope)
        query = select(
            ResultRow.partie_id, col(ResultRow.date), ResultRow.hands_played, ResultRow.how
        )
        rows = session.exec(query.where(in_scope)).all()
        names = names_by_id(session)
        days = sorted({date for _, date, _, _ in rows})
        by_score = {partie for partie, _, _, how in rows if how in (ON_POINTS, Stop.ENDED)}
        highlights: list[Highlight] = []
        for game in in_order(finish.game for finish in finished):
            own = [finish for finish in finished if finish.game == game]
            highlights += _most_wins(own, names)
            highlights += _closest([each for each in own if each.partie in by_score], names)
        highlights += _most_days(session, scope, names) if days[1:] else ()
        self._last = [*_new_records(session, scope, days, {row[0] for row in rows})]
        self._last += _night_winners(session, finished)
        self._recap = Recap(len(rows), sum(row[2] for row in rows), days, highlights)
        self._forecaster, self._stories = Forecaster(), list[Partie]()
        for partie in _comebacks(session, scope):
            with suppress(IllegalError):
                self._forecaster.prepare(session, partie)
                self._stories.append(partie)

    def recap(self) -> Recap:
        found = [
            self._forecaster.chances(partie)
            for partie in self._stories
            if self._forecaster.work < _MOST_WORK
        ]
        found.sort(key=lambda each: (each.partie.sheet.setup.date, each.partie.id))
        highlights = [*self._recap.highlights, *_unlikeliest(found), *_turning_point(found)]
        return self._recap._replace(highlights=highlights + self._last)


def _night_winners(session: Session, finished: Sequence[Finish]) -> Iterator[Highlight]:
    """Find who won each of the latest nights. The highlight's partie is the winner's last."""
    places, names = nights.drawn(session), names_by_id(session)
    drawn = [finish for finish in finished if finish.partie in places]
    for night_id in list(dict.fromkeys(places[f.partie].night for f in drawn))[-_LATEST_NIGHTS:]:
        night = load_night(session, session.get_one(NightRow, night_id))
        theirs = [
            finish.partie
            for finish in drawn
            if places[finish.partie].night == night_id
            if any(names[p] in night.leaders for side in finish.sides for p in side.players)
        ]
        if theirs:
            best = next(row for row in night.ranking if row.player == night.leaders[0])
            value = as_number(best.total) if night.by == POINTS else best.wins
            yield Highlight(
                "night-winner", night.game, tuple(night.leaders), theirs[-1], value, night=night
            )


def _most_wins(finished: Sequence[Finish], names: Mapping[int, str]) -> Iterator[Highlight]:
    """Find who won most. The highlight's partie is the last of those wins."""
    won = defaultdict(list)
    for at, finish in enumerate(finished):
        for player in (player for side in finish.sides if side.won for player in side.players):
            won[names[player]].append(at)
    most = max(map(len, won.values()))
    best = tuple(sorted((n for n, wins in won.items() if len(wins) == most), key=alphabetical))
    last = finished[max(won[name][-1] for name in best)]
    # Where several parties each had other winners, nobody won most.
    if most > 1 or len({at for name in best for at in won[name]}) == 1:
        yield Highlight("most-wins", last.game, best, last.partie, most)


def _closest(finished: Sequence[Finish], names: Mapping[int, str]) -> Iterator[Highlight]:
    margins = [(f.margin(next(side for side in f.sides if side.won)), f) for f in finished]
    if margins := [each for each in margins if each[0] >= 0]:
        margin, finish = min(margins, key=lambda each: each[0])
        winners = [side for side in finish.sides if side.won]
        sides = [[names[player] for player in side.players] for side in winners]
        players = tuple(name for side in sides for name in side)
        is_close = margin <= max(_ALWAYS_CLOSE, _CLOSE_SHARE * abs(winners[0].points))
        if is_close and (margin or sides[1:]):
            yield Highlight(
                "closest-finish", finish.game, players, finish.partie, margin, sides=sides
            )


def _most_days(session: Session, scope: Scope, names: Mapping[int, str]) -> Iterator[Highlight]:
    """Find who came on most days. The highlight's partie is the last that they played."""
    query = (
        select(SeatRow.player_id, func.count(col(ResultRow.date).distinct()))
        .join(ResultRow, col(ResultRow.partie_id) == SeatRow.partie_id)
        .where(counts_in_statistics(session, scope))
        .group_by(col(SeatRow.player_id))
    )
    rows = session.exec(query).all()
    most = max(days for _, days in rows)
    regulars = [player for player, days in rows if days == most]
    last = session.exec(
        select(ResultRow)
        .join(SeatRow, col(SeatRow.partie_id) == ResultRow.partie_id)
        .where(counts_in_statistics(session, scope), col(SeatRow.player_id).in_(regulars))
        .order_by(col(ResultRow.date).desc(), col(ResultRow.partie_id).desc())
        .limit(1)
    ).one()
    best = [names[player] for player in regulars]
    yield Highlight(
        "most-days", last.game, tuple(sorted(best, key=alphabetical)), last.partie_id, most
    )


def _new_records(
    session: Session, scope: Scope, days: Sequence[datetime.date], parties: set[int]
) -> Iterator[Highlight]:
    """Find the records that were set in the period and stood at its end, in older games."""
    if not days:
        return
    earlier = select(ResultRow.game).where(
        counts_in_statistics(session, Scope(scope.game)), ResultRow.date < days[0]
    )
    games = set(session.exec(earlier.distinct()))
    for each in records(session, Scope(scope.game, until=days[-1])) if games else ():
        if each.partie in parties and each.game in games and each.unit:
            yield Highlight(
                "new-record", each.game, each.players, each.partie, each.value, record=each
            )


def _comebacks(session: Session, scope: Scope) -> Iterator[Partie]:
    """Load the finished parties whose winners were furthest behind, for the size of their score."""
    behind = func.max(col(SideRow.deficit) / (func.abs(SideRow.points) + 1.0))
    query = (
        select(ResultRow.partie_id)
        .join(SideRow, col(SideRow.partie_id) == ResultRow.partie_id)
        .where(counts_in_statistics(session, scope), col(SideRow.won), ~col(ResultRow.on_paper))
        .where(col(ResultRow.has_an_end))
        .where(ResultRow.hands_played <= LONGEST_STORY)
        .group_by(col(ResultRow.partie_id))
        .order_by(behind.desc(), col(ResultRow.partie_id))
    )
    return load_many(session, session.exec(query.limit(_MOST_FORECAST)).all())


def _unlikeliest(found: Sequence[Chances]) -> Iterator[Highlight]:
    """Find the winner whose chance sank lowest, if any was clearly below where it began."""
    lows = []
    for chances in found:
        now = chances.partie.standings
        for side, series in zip(now.sides, chances.sides, strict=True):
            seated = [chance for chance in series if chance is not None]
            if side.won and (low := min(seated)) < _WELL_BELOW * seated[0]:
                lows.append(
                    Highlight("unlikeliest-win", now.game, side.players, chances.partie.id, low)
                )
    yield from sorted(lows, key=lambda each: each.value)[:1]


def _turning_point(found: Sequence[Chances]) -> Iterator[Highlight]:
    turns = [
        Highlight(
            "turning-point",
            now.game,
            now.sides[turn.side].players,
            partie.id,
            turn.after - turn.before,
            turn,
        )
        for each in found
        if (turn := each.turn) and turn.hand > 1  # Nothing can turn before the partie has begun.
        for partie, now in [(each.partie, each.partie.standings)]
    ]
    yield from sorted(turns, key=lambda each: -each.value)[:1]
