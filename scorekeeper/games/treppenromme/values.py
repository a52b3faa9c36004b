"""What cards are worth, with the notes that spell out each ace and each doubling."""

from collections.abc import Iterable

from scorekeeper.core.cards import ACE, TEN, Card
from scorekeeper.core.model import Item
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.melds import Part, Place

SET, RUN, LAY_OFF, LAID, LEFT = "set", "run", "lay-off", "laid", "left"
UNMELDED = "unmelded"
_ACES = {
    Place.SET: "ace in a set",
    Place.HIGH: "high ace",
    Place.CORNER: "corner ace",
    Place.LOW: "low ace",
    Place.LEFT: "ace",
}


def laid_items(part: Part, table: Table) -> list[Item]:
    """What a player scores for their own melds and lay-offs."""
    side, player = table.side_of[part.player], part.player
    items = []
    for meld in part.melds:
        kind, label = SET if meld.is_set else RUN, table.cards.spell(meld.cards)
        items.append(Item(side, player, kind, label, *_value(meld.cards, meld.ace_place, table)))
    for card, place in part.lay_offs:
        label = f"{table.cards.spell([card])} laid off"
        items.append(Item(side, player, LAY_OFF, label, *_value([card], place, table)))
    if part.laid_points:
        items.append(Item(side, player, LAID, "laid", part.laid_points))
    return items


def hand_item(part: Part, taker: int, table: Table) -> Item:
    """What the player who is out scores for the cards left in this opponent's hand."""
    points, note = _value(part.left, Place.LEFT, table)
    points += part.left_points or 0
    if is_doubled(part, table):
        factor = table.value(UNMELDED)
        doubled = f"laid nothing: {'doubled' if factor == 2 else f'times {factor}'} from {points}"
        points, note = points * factor, f"{note}; {doubled}" if note else doubled
    label = f"{table.names[part.player]}'s hand"
    return Item(table.side_of[taker], taker, LEFT, label, points, note)


def is_doubled(part: Part, table: Table) -> bool:
    return not part.laid_anything and table.value(UNMELDED) != 1


def _value(cards: Iterable[Card], place: Place | None, table: Table) -> tuple[int, str]:
    points = aces = 0
    for rank, _ in cards:
        if rank == ACE:
            aces += 1
        else:
            points += min(rank, TEN)
    if not aces:
        return points, ""
    if place is None:
        return points, "ace not yet placed"
    each = table.value(place.rule)
    return points + aces * each, f"{'each ' if aces > 1 else ''}{_ACES[place]} {each}"
