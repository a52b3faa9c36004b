"""Builds the JSON of a partie, its lines and its game."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.core.errors import GameError
from scorekeeper.core.money import Settlement
from scorekeeper.engine.scoring import Item
from scorekeeper.engine.table import Table
from scorekeeper.games.built_in import BUILT_IN, title
from scorekeeper.games.named import NamedGame, listed_rules
from scorekeeper.games.registry import every_rule
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import (
    Standings,
    deciding_line,
    lead_changes,
    scores_by_hand,
    standings,
)
from scorekeeper.views.wording.games import summary
from scorekeeper.views.wording.items import reason

Json = dict[str, Any]


def status_json(partie: int | None, now: Standings) -> Json:
    return {
        "partie": partie,
        "game": now.game,
        "like": now.like,
        "date": now.date,
        "note": now.note,
        "state": now.state,
        "how": now.how,
        "hands": now.hands,
        "dealer": now.dealer,
        "winners": now.winners,
        "waiting": now.waiting,
        "cards": now.cards,
        "held": now.held,
        "bock": now.bock,
        "carried": now.carried,
        "sides": [
            {"players": side.players, "score": side.score, "needs": side.needs, "place": side.place}
            | {"left": side.left, "former": side.former, "bags": side.bags, "carried": side.carried}
            for side in now.sides
        ],
    }


def sheet_json(partie: Partie) -> Json:
    sheet = partie.sheet
    leads, deciding = lead_changes(sheet), deciding_line(sheet)
    return status_json(partie.id, partie.standings) | {
        "rules": every_rule(sheet.setup.game),
        "lines": [
            line_json(each, sheet.table)
            | {"lead_change": position in leads, "deciding": position == deciding}
            for position, each in enumerate(sheet.lines)
        ],
    }


def line_json(line: Line, table: Table) -> Json:
    """Describe one line, with its sides in the order in which `table` seats them."""
    return {
        "line": line.label,
        "entry": write_entry(line.entry, line.before.table.in_english()),
        "counted": line.counted,
        "points": table.by_seat(line.points),
        "scores": table.by_seat(line.after.scores),
        "items": [
            _item(item, line.after.table) | {"side": table.order.index(item.side)}
            for item in line.scored.items
            if item.side in table.order
        ],
    }


def worth_json(items: Sequence[Item], table: Table) -> Json:
    """Describe what the `score` command found some cards to be worth."""
    listed = [_item(item._replace(player=None), table) for item in items]
    return {"points": sum(item.points for item in items), "items": listed}


def settlement_json(settled: Settlement) -> Json:
    return {
        "balances": [{"player": name, "amount": str(n)} for name, n in settled.balances.items()],
        "payments": [{"from": a, "to": b, "amount": str(n)} for a, b, n in settled.payments],
    }


def chart_json(partie: Partie) -> Json:
    sheet = partie.sheet
    sides = zip(standings(sheet).sides, scores_by_hand(sheet), strict=True)
    return {
        "partie": partie.id,
        "target": sheet.table.goal.target,
        "sides": [{"players": side.players, "scores": scores} for side, scores in sides],
    }


def game_json(game: NamedGame) -> Json:
    """Describe a game, or say why it cannot be loaded."""
    source = str(game.source or ("built-in" if game.is_built_in else "defined"))
    about = {"game": game.name, "like": game.like, "source": source}
    try:
        return about | {"rules": game.definition, "error": None}
    except GameError as error:
        return about | {"rules": {}, "error": error.said}


def rules_json(table: Table, named: NamedGame) -> Json:
    game, usual = table.game, named.usual(len(table.players)).rules.values()
    return {
        "game": named.name,
        "like": named.like,
        "title": title(named.name),
        "aliases": BUILT_IN[named.name].aliases if named.is_built_in else (),
        "summary": summary(named),
        "house_rules": [
            {"key": r.key, "default": usual.get(r.key, r.default), "meaning": r.meaning}
            for r in listed_rules(named.name, game)
        ],
        "penalties": [{"key": each.key, "meaning": each.meaning} for each in table.game.offences],
    }


def _item(item: Item, table: Table) -> Json:
    return {
        "side": item.side,
        "player": None if item.player is None else table.names[item.player],
        "kind": item.kind,
        "reason": reason(item, table),
        "points": item.points,
    }
