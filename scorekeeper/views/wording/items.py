"""Words the items of a score, and what each player did."""

from collections.abc import Iterable

from scorekeeper.core.cards import RANK_NAMES
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.scoring import Item
from scorekeeper.engine.table import Table


def label(item: Item, table: Table) -> str:
    """Say what an item is, as in "Ann's triche of kings"."""
    what = item.label.format(cards=table.cards.spell(item.cards))
    if item.rank:
        what = tr("{meld} of {ranks}", meld=what, ranks=RANK_NAMES[item.rank])
    if item.whose is None:
        return what
    return tr("{name}'s {what}", name=table.names[item.whose], what=what)


def reason(item: Item, table: Table) -> str:
    """Say what an item is, with its notes."""
    return _noted(label(item, table), item)


def with_points(item: Item, table: Table) -> str:
    """Say what an item is, with its points and its notes."""
    return _noted(f"{label(item, table)} {item.points}", item)


def clause(player: int | None, words: Iterable[str | Message], table: Table) -> str:
    """Say what one player did, after their name."""
    return " ".join(map(str, words if player is None else [table.names[player], *words]))


def _noted(text: str, item: Item) -> str:
    return f"{text} ({'; '.join(map(str, item.notes))})" if item.notes else text


def by_side(items: Iterable[Item], table: Table) -> list[tuple[str, str]]:
    """Give each side's name, with where its points came from."""
    reasons: dict[int, list[str]] = {side: [] for side in table.order}
    for item in items:
        reasons[item.side].append(with_points(item, table))
    return [(table.side_names[side], ", ".join(each)) for side, each in reasons.items() if each]
