"""Works out one player's figures, game by game. docs/review.md defines each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sqlmodel import Session, and_, col, func, select

from scorekeeper.core.text import alphabetical
from scorekeeper.engine.penalty import IN_POINTS
from scorekeeper.engine.scoring import CONTRACT, CONTRACT_MADE, Luck
from scorekeeper.partie.standings import Finish
from scorekeeper.review.figures import Contracts, FeatCount, GameStats, HandFigures, Rival, Stats
from scorekeeper.review.scope import Scope, counts_in_statistics, finishes, games_played, seated_on
from scorekeeper.review.trend import trend_of
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import FeatRow, HandRow, LuckRow, ResultRow, SeatRow


def stats(session: Session, name: str, scope: Scope) -> Stats:
    roster = Roster(session)
    player = roster.find(name)
    scope = scope._replace(player=name)
    finished = finishes(session, scope)
    hands, feats = _hand_figures(session, player, scope), _feats(session, player, scope)
    games, luck = [], _luck(session, player, scope)
    for key, game in games_played(session, scope).items():
        theirs = [finish for finish in finished if finish.game == key and finish.side_of(player)]
        won = [any(side.won and player in side.players for side in f.sides) for f in theirs]
        streaks = [sum(run) for _, run in groupby(won)] or [0]
        figures, counts = hands.get(key, HandFigures()), feats[key]
        offences = (*(offence.key for offence in game.offences), IN_POINTS)
        games.append(
            GameStats(
                key,
                len(theirs),
                sum(won),
                streaks[-1],
                max(streaks),
                figures,
                *_rivals(player, theirs, roster.names),
                [FeatCount(f.key, f.label, counts[f.key], counts[f.basis]) for f in game.feats],
                {kind: counts[kind] for kind in offences if counts[kind]},
                trend_of(player, theirs),
                luck.get(key),
                Contracts(counts[CONTRACT], counts[CONTRACT_MADE]) if counts[CONTRACT] else None,
            )
        )
    return Stats(roster.names[player], games)


def _luck(session: Session, player: int, scope: Scope) -> dict[str, Luck]:
    rows = session.connection().execute(
        select(ResultRow.game)
        .add_columns(*(func.sum(getattr(LuckRow, name)) for name in Luck._fields))
        .select_from(SeatRow)
        .join(LuckRow, and_(LuckRow.partie_id == SeatRow.partie_id, LuckRow.seat == SeatRow.seat))
        .join(ResultRow, col(ResultRow.partie_id) == SeatRow.partie_id)
        .where(col(SeatRow.player_id) == player, counts_in_statistics(session, scope))
        .group_by(col(ResultRow.game))
    )
    return {game: Luck(*sums) for game, *sums in rows}


def _hand_figures(session: Session, player: int, scope: Scope) -> dict[str, HandFigures]:
    points = col(HandRow.points)
    rows = session.connection().execute(
        select(ResultRow.game, func.count(), func.sum(points))
        .add_columns(func.max(points), func.min(points), func.min(ResultRow.fewer_is_better))
        .select_from(SeatRow)
        .join(HandRow, seated_on(HandRow))
        .join(ResultRow, col(ResultRow.partie_id) == SeatRow.partie_id)
        .where(col(SeatRow.player_id) == player, counts_in_statistics(session, scope))
        .group_by(col(ResultRow.game))
    )
    return {
        game: HandFigures(count, total, *((least, most) if fewer_is_better else (most, least)))
        for game, count, total, most, least, fewer_is_better in rows
    }


def _feats(session: Session, player: int, scope: Scope) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for game, kind, times in session.exec(
        select(ResultRow.game, FeatRow.kind, func.sum(FeatRow.times))
        .select_from(SeatRow)
        .join(FeatRow, and_(FeatRow.partie_id == SeatRow.partie_id, FeatRow.seat == SeatRow.seat))
        .join(ResultRow, col(ResultRow.partie_id) == SeatRow.partie_id)
        .where(SeatRow.player_id == player, counts_in_statistics(session, scope))
        .group_by(col(ResultRow.game), col(FeatRow.kind))
    ):
        found[game][kind] = times
    return found


def _rivals(
    player: int, finished: Iterable[Finish], names: Mapping[int, str]
) -> tuple[Rival | None, Rival | None]:
    partners: dict[str, list[bool]] = defaultdict(list)
    opponents: dict[str, list[bool]] = defaultdict(list)
    for finish in finished:
        own = next(side for side in finish.sides if player in side.players)
        for side in finish.sides:
            for other in side.players:
                if side is not own:
                    opponents[names[other]].append(side.place < own.place)
                elif other != player:
                    partners[names[other]].append(own.won)
    return _foremost(partners), _foremost(opponents)


def _foremost(outcomes: Mapping[str, Sequence[bool]]) -> Rival | None:
    """Pick the best rate. One success and one failure are added, so 1 of 1 yields to 9 of 10."""
    names = sorted(outcomes, key=alphabetical)
    rivals = [Rival(name, sum(outcomes[name]), len(outcomes[name])) for name in names]
    return max(
        (rival for rival in rivals if rival.times),
        key=lambda rival: ((rival.times + 1) / (rival.parties + 2), rival.parties),
        default=None,
    )
