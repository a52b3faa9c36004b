"""Builds the JSON of nights and draws."""

from collections.abc import Sequence

from scorekeeper.night.night import Night, SeasonRank
from scorekeeper.partie.standings import standings
from scorekeeper.scorebook.values import Draw
from scorekeeper.views.json.partie import Json, status_json


def night_json(night: Night) -> Json:
    rounds = [
        {
            "round": each.number,
            "tables": [
                status_json(t.partie, t.standings) | {"table": t.number, "stand_ins": t.stand_ins}
                for t in each.tables
            ],
            "sitting_out": each.sitting_out,
        }
        for each in night.rounds
    ]
    ranking = [row._asdict() for row in night.ranking]
    ends_at = night.ends_at and night.ends_at.isoformat()
    return _head(night) | {
        "ends_at": ends_at,
        "present": night.present,
        "rounds": rounds,
        "ranking": ranking,
    }


def nights_json(nights: Sequence[Night]) -> list[Json]:
    return [
        _head(night) | {"players": len(night.ranking), "leaders": night.leaders} for night in nights
    ]


def _head(night: Night) -> Json:
    head = {"night": night.id, "game": night.game, "date": night.date, "note": night.note}
    return head | {"state": "open" if night.is_open else "over", "rank": night.rank}


def season_json(rows: Sequence[SeasonRank]) -> list[Json]:
    return [
        row._asdict() | {"by_night": [{"night": n.night, "points": n.points} for n in row.by_night]}
        for row in rows
    ]


def draw_json(drawn: Draw) -> Json:
    parties = [
        status_json(partie, standings(sheet)) | {"table": number}
        for number, (partie, sheet) in enumerate(drawn.tables, drawn.first_table)
    ]
    night = {"night": drawn.night, "round": drawn.round}
    return night | {"parties": parties, "sitting_out": drawn.sitting_out}
