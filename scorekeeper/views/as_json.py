"""The JSON of each report. Keys may be added, but never changed or removed."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.core.model import Item
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.sheet import Line, Sheet
from scorekeeper.partie.standings import Standings, deciding_line, lead_changes, race, standings

Json = dict[str, Any]


def status(partie: int | None, now: Standings) -> Json:
    return {
        "partie": partie,
        "game": now.game,
        "date": now.date,
        "note": now.note,
        "state": now.state,
        "how": now.how,
        "hands": now.hands,
        "dealer": now.dealer,
        "winners": now.winners,
        "sides": [
            {"players": side.players, "score": side.score, "needs": side.needs, "place": side.place}
            for side in now.sides
        ],
    }


def whole_sheet(partie: int, sheet: Sheet) -> Json:
    english = sheet.table.in_english()
    leads, deciding = lead_changes(sheet), deciding_line(sheet)
    return status(partie, standings(sheet)) | {
        "rules": dict(sheet.table.rules),
        "lines": [
            line(each, english)
            | {"lead_change": position in leads, "deciding": position == deciding}
            for position, each in enumerate(sheet.lines)
        ],
    }


def line(line: Line, english: Table) -> Json:
    return {
        "line": line.label,
        "entry": write_entry(line.entry, english),
        "counted": line.counted,
        "points": line.points,
        "scores": line.after.scores,
        "items": [
            _item(item, None if item.player is None else english.names[item.player])
            for item in line.scored.items
        ],
    }


def worth(items: Sequence[Item]) -> Json:
    return {"points": sum(item.points for item in items), "items": [_item(i, None) for i in items]}


def chart(partie: int, sheet: Sheet) -> Json:
    sides = zip(standings(sheet).sides, race(sheet), strict=True)
    return {
        "partie": partie,
        "target": sheet.table.game.target(sheet.table.rules),
        "sides": [{"players": side.players, "scores": scores} for side, scores in sides],
    }


def rules(table: Table) -> Json:
    game = table.game
    house_rules = game.house_rules(len(table.players))
    return {
        "game": game.key,
        "title": game.title,
        "aliases": game.aliases,
        "summary": game.summary,
        "house_rules": [
            {"key": r.key, "default": r.default, "meaning": r.meaning} for r in house_rules
        ],
        "penalties": [{"key": each.key, "meaning": each.meaning} for each in game.offences],
    }


def _item(item: Item, player: str | None) -> Json:
    return {
        "side": item.side,
        "player": player,
        "kind": item.kind,
        "reason": item.reason,
        "points": item.points,
    }
