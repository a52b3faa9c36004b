"""What cards are worth, with the notes that account for each ace and each doubling."""

from scorekeeper.core.cards import ACE, TEN, Cards
from scorekeeper.engine.scoring import Aces, Item, Multiplied, Note
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.melds import AcePlace, Part
from scorekeeper.games.treppenromme.rules import TreppenrommeRules

SET, RUN, LAY_OFF, LAID, LEFT = "set", "run", "lay-off", "laid", "left"


def laid_items(part: Part, table: Table) -> list[Item]:
    """What a player scores for their own melds and lay-offs."""
    side, player = table.side_of[part.player], part.player
    items = []
    for meld in part.melds:
        points, notes = _value(meld.cards, meld.ace_place, table)
        items.append(
            Item(side, player, SET if meld.is_set else RUN, points, None, meld.cards, None, notes)
        )
    for card, place in part.lay_offs:
        points, notes = _value((card,), place, table)
        items.append(Item(side, player, LAY_OFF, points, None, (card,), None, notes))
    if part.laid_points:
        items.append(Item(side, player, LAID, part.laid_points))
    return items


def hand_item(part: Part, taker: int, table: Table) -> Item:
    """What the player who is out scores for the cards left in this opponent's hand."""
    points, notes = _value(part.left, AcePlace.LEFT, table)
    points += part.left_points or 0
    if is_doubled(part, table):
        factor = table.rules_as(TreppenrommeRules).unmelded
        points, notes = points * factor, (*notes, Multiplied(factor, points))
    return Item(table.side_of[taker], taker, LEFT, points, part.player, notes=notes)


def worth(part: Part, table: Table) -> int:
    """Of all a player's cards, with nothing doubled."""
    laid = sum(item.points for item in laid_items(part, table))
    return laid + _value(part.left, AcePlace.LEFT, table)[0] + (part.left_points or 0)


def is_doubled(part: Part, table: Table) -> bool:
    return not part.laid_anything and table.rules_as(TreppenrommeRules).unmelded != 1


def _value(cards: Cards, place: AcePlace | None, table: Table) -> tuple[int, tuple[Note, ...]]:
    points = sum(min(rank, TEN) for rank, _ in cards if rank != ACE)
    if not (aces := sum(rank == ACE for rank, _ in cards)):
        return points, ()
    each = table.rules_as(TreppenrommeRules).aces[place] if place else 0
    return points + aces * each, (Aces(place, each, aces),)
