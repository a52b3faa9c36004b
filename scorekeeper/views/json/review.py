"""Builds the JSON of the commands that look back over past parties."""

from scorekeeper.review.figures import (
    Career,
    Chances,
    GameStats,
    Meetings,
    Ranked,
    Recap,
    Record,
    Rival,
    Stats,
    Versus,
)
from scorekeeper.views.json.partie import Json, status_json


def stats_json(stats: Stats) -> Json:
    return {"player": stats.player, "games": {each.game: _game(each) for each in stats.games}}


def versus_json(versus: Versus) -> Json:
    games = {game: _meetings(meetings) for game, meetings in versus.games.items()}
    return {
        "players": versus.players,
        **_meetings(versus.overall),
        "games": games,
        "last_ahead": [last and {"partie": last[0], "date": last[1]} for last in versus.last_ahead],
        "recent": [status_json(partie, now) for partie, now in versus.recent.items()],
    }


def ranked_json(row: Ranked) -> Json:
    return {
        "game": row.game,
        "rank": row.rank,
        "player": "+".join(row.players),
        "players": row.players,
        "rating": row.rating,
        "parties": row.parties,
        "wins": row.wins,
        "win_rate": row.wins / row.parties,
        "points": row.points,
        "margin": row.margin,
        "provisional": row.provisional,
    }


def career_json(career: Career) -> Json:
    games = {game: [each._asdict() for each in points] for game, points in career.games.items()}
    return {"player": career.player, "games": games}


def record_json(record: Record) -> Json:
    return {
        "game": record.game,
        "record": record.key,
        "value": record.value,
        "players": record.players,
        "partie": record.partie,
        "hand": record.hand,
        "date": record.date,
    }


def _game(stats: GameStats) -> Json:
    return {
        "parties": stats.parties,
        "wins": stats.wins,
        "win_rate": stats.wins / stats.parties if stats.parties else None,
        "current_streak": stats.current_streak,
        "longest_streak": stats.longest_streak,
        "hands": stats.hands.hands,
        "points": stats.hands.points,
        "mean_hand": stats.hands.mean,
        "best_hand": stats.hands.best,
        "worst_hand": stats.hands.worst,
        "best_partner": _rival(stats.best_partner, "wins"),
        "toughest_opponent": _rival(stats.toughest_opponent, "ahead"),
        "feats": {feat.key: {"times": feat.times, "hands": feat.hands} for feat in stats.feats},
        "penalties": stats.penalties,
        "contracts": stats.contracts and stats.contracts._asdict(),
        "form": stats.trend and stats.trend._asdict(),
        "luck": stats.luck and dict(zip(("hands", "points", "expected"), stats.luck, strict=False)),
    }


def _rival(rival: Rival | None, times: str) -> Json | None:
    return {"player": rival.player, times: rival.times, "parties": rival.parties} if rival else None


def _meetings(met: Meetings) -> Json:
    return {"parties": met.parties, **met._asdict()}


def chances_json(chances: Chances) -> Json:
    sides, turn = zip(chances.partie.standings.sides, chances.sides, strict=True), chances.turn
    return {
        "partie": chances.partie.id,
        "basis": chances.basis,
        "sides": [{"players": side.players, "chances": each} for side, each in sides],
        "turning_point": turn and turn._asdict(),
    }


def recap_json(recap: Recap) -> Json:
    highlights = [
        {key: getattr(each, key) for key in ("kind", "game", "players", "partie", "value")}
        | {"hand": each.turn and each.turn.hand, "record": each.record and each.record.key}
        for each in recap.highlights
    ]
    return {"parties": recap.parties, "hands": recap.hands, "highlights": highlights}
