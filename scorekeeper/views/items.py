"""Items and wins in words."""

from scorekeeper.core.cards import RANK_NAMES
from scorekeeper.core.model import (
    BY_FORFEIT,
    ON_POINTS,
    Aces,
    Item,
    Multiplied,
    Note,
    Reason,
    Remark,
    Stop,
    Win,
)
from scorekeeper.games.table import Table

_LABELS = {
    "set": "{cards}",
    "run": "{cards}",
    "lay-off": "{cards} laid off",
    "join": "joined with",
    "high-triche": "triche",
    "double-rome": "double rome",
    "double-ningre": "double ningre",
}
"""By an item's kind. Any other is called by its kind."""
_ACES = {"set": "ace in a set", "left": "ace"}
_REMARKS = {
    Remark.AFTER_THE_WIN: "after the win",
    Remark.FORFEIT: "forfeit",
    Remark.HIGHEST_WINS: "the highest wins",
}


def label(item: Item, table: Table) -> str:
    text = _LABELS.get(item.kind, item.kind).format(cards=table.cards.spell(item.cards))
    if item.rank:
        text += f" of {RANK_NAMES[item.rank]}"
    if item.whose is None:
        return text
    return f"{table.names[item.whose]}'s {'hand' if item.kind == 'left' else text}"


def reason(item: Item, table: Table) -> str:
    return _noted(label(item, table), item)


def with_points(item: Item, table: Table) -> str:
    return _noted(f"{label(item, table)} {item.points}", item)


def how_won(win: Win, table: Table) -> str:
    """Completes the sentence "Ann wins ..."."""
    if win.item is None:
        return "as the partie ended early" if win.how == Stop.ENDED else "on points"
    lead = {ON_POINTS: "on points, with", BY_FORFEIT: "by forfeit:"}.get(win.how, "with")
    return f"{lead} {label(win.item, table)}"


def _noted(text: str, item: Item) -> str:
    return f"{text} ({'; '.join(map(_note, item.notes))})" if item.notes else text


def _note(note: Note) -> str:
    match note:
        case Aces(None):
            return "ace not yet placed"
        case Aces(str(place), each, number):
            return f"{'each ' * (number > 1)}{_ACES.get(place, f'{place} ace')} {each}"
        case Multiplied(factor, base):
            return f"laid nothing: {'doubled' if factor == 2 else f'times {factor}'} from {base}"
        case Reason(text):
            return text
    assert isinstance(note, Remark)
    return _REMARKS[note]
