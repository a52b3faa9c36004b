"""Scores a player's cards, with notes that account for each ace and each doubling."""

from functools import cache, lru_cache

from scorekeeper.core.cards import ACE, TEN, Cards
from scorekeeper.core.messages import Message
from scorekeeper.engine.scoring import Item
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.melds import AcePlace, Part
from scorekeeper.games.treppenromme.rules import TreppenrommeRules

SET, RUN, LAY_OFF, LAID, LEFT = "set", "run", "lay-off", "laid", "left"
_CARDS, _LAID_OFF, _LAID = "{cards}", Message("{cards} laid off"), Message("laid")
_ACES = {
    AcePlace.SET: (Message("ace in a set {points}"), Message("each ace in a set {points}")),
    AcePlace.HIGH: (Message("high ace {points}"), Message("each high ace {points}")),
    AcePlace.CORNER: (Message("corner ace {points}"), Message("each corner ace {points}")),
    AcePlace.LOW: (Message("low ace {points}"), Message("each low ace {points}")),
    AcePlace.LEFT: (Message("ace {points}"), Message("each ace {points}")),
}
"""The note on what an item's aces are worth: for one ace, and for several."""
_NOT_PLACED = Message("ace not yet placed")


def laid_items(part: Part, table: Table) -> list[Item]:
    """Score a player's own melds and lay-offs."""
    side, player = table.side_of[part.player], part.player
    items = []
    for meld in part.melds:
        points, notes = _value(meld.cards, meld.ace_place, table)
        items.append(
            Item(
                side,
                player,
                SET if meld.is_set else RUN,
                points,
                _CARDS,
                None,
                meld.cards,
                None,
                notes,
            )
        )
    for card, place in part.lay_offs:
        points, notes = _value((card,), place, table)
        items.append(Item(side, player, LAY_OFF, points, _LAID_OFF, None, (card,), None, notes))
    if part.laid_points:
        items.append(Item(side, player, LAID, part.laid_points, _LAID))
    return items


def hand_item(part: Part, taker: int, table: Table) -> Item:
    """Score the cards left in an opponent's hand for the `taker`, who is out."""
    points, notes = _value(part.left, AcePlace.LEFT, table)
    points += part.left_points or 0
    if is_doubled(part, table):
        factor = table.rules_as(TreppenrommeRules).unmelded
        points, notes = points * factor, (*notes, _multiplied(factor, points))
    label = _hand_of(table.names[part.player])
    return Item(table.side_of[taker], taker, LEFT, points, label, notes=notes)


def worth(part: Part, table: Table) -> int:
    """Add up all a player's cards, laid and left, with nothing doubled."""
    laid = sum(item.points for item in laid_items(part, table))
    return laid + _value(part.left, AcePlace.LEFT, table)[0] + (part.left_points or 0)


def is_doubled(part: Part, table: Table) -> bool:
    """Tell whether a player's hand counts more than once, because they laid nothing."""
    return not part.laid_anything and table.rules_as(TreppenrommeRules).unmelded != 1


def _value(cards: Cards, place: AcePlace | None, table: Table) -> tuple[int, tuple[Message, ...]]:
    points = sum(min(rank, TEN) for rank, _ in cards if rank != ACE)
    if not (aces := sum(rank == ACE for rank, _ in cards)):
        return points, ()
    if place is None:
        return points, (_NOT_PLACED,)
    each = table.rules_as(TreppenrommeRules).aces[place]
    return points + aces * each, (_ace_note(place, each, aces > 1),)


# A long sheet repeats the same few messages, so each is made once.


@cache
def _ace_note(place: AcePlace, points: int, is_several: bool) -> Message:
    return Message(_ACES[place][is_several].text, points=points)


@lru_cache
def _hand_of(name: str) -> Message:
    return Message("{name}'s hand", name=name)


@lru_cache
def _multiplied(factor: int, base: int) -> Message:
    if factor == 2:
        return Message("laid nothing: doubled from {base}", base=base)
    return Message("laid nothing: times {factor} from {base}", factor=factor, base=base)
