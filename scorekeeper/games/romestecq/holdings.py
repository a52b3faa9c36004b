"""Checks that the players can have held all the melds of one hand together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

from scorekeeper.core.cards import ACE, KING, RANK_NAMES, SUITS, Card, Cards, check_pack
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq.melds import (
    HAND_SIZE,
    NINGRE_RANKS,
    PACK,
    Announcement,
    Meld,
    MeldKind,
    melds_in,
)

# The cards that a meld named without its ranks might be.
_MIGHT_BE: dict[MeldKind, list[Cards]] = {
    MeldKind.ROME: [(Card(rank),) * 2 for rank in PACK if rank < KING],
    MeldKind.DOUBLE_ROME: [(Card(rank),) * 2 for rank in (ACE, KING)],
    MeldKind.DOUBLE_NINGRE: [(Card(a), Card(b)) * 2 for a, b in combinations(NINGRE_RANKS, 2)],
}


class OneMeldError(IllegalError):
    """Two pairs that a player announced apart are really one meld, the `whole`."""

    def __init__(self, name: str, whole: Announcement) -> None:
        [meld], self.whole = whole.melds, whole
        super().__init__(
            Message("{name}'s two pairs are one {meld}.", name=name, meld=meld),
            Message("Enter {kind} for both.", kind=meld.kind),
        )


def check_deal(announcements: Sequence[Announcement], table: Table) -> None:
    """Refuse melds that cannot all have been dealt in one hand."""
    by_player: dict[int, list[Announcement]] = defaultdict(list)
    for announcement in announcements:
        by_player[announcement.player].append(announcement)
    holdings = [_holdings(theirs, table.names[player]) for player, theirs in by_player.items()]
    check_pack([card for each in announcements for card in each.cards], table.cards)
    if not all(each.cards for each in announcements) and not _dealable(holdings):
        melds = (meld for each in announcements for meld in each.melds)
        raise IllegalError("One pack cannot hold all of these: {melds:and}.", melds=melds)


def _holdings(announcements: Sequence[Announcement], name: str) -> list[Cards]:
    """Give every set of cards that one player might hold to announce all this."""
    size = sum(each.size for each in announcements)
    if size > HAND_SIZE:
        melds = (meld for each in announcements for meld in each.melds)
        raise IllegalError(
            "{name} would need {size} cards for {melds:and}, and holds five.",
            name=name,
            size=size,
            melds=melds,
        )
    if len(announcements) == 1 and announcements[0].cards:
        return [announcements[0].cards]
    choices = [
        [each.cards] if each.cards else _MIGHT_BE[each.melds[0].kind] for each in announcements
    ]
    ways = list(product(*choices))
    possible = [sum(way, ()) for way in ways if not _repeated(way) and not _joined(way)]
    if possible:
        return possible
    if meld := next((_joined(way) for way in ways if not _repeated(way)), None):
        raise OneMeldError(name, Announcement(announcements[0].player, (meld,)))
    ranks = RANK_NAMES[_repeated(ways[0])[0]]
    raise IllegalError(
        "{name} has two melds of {ranks}.",
        "Cards of a rank make one meld, so `edit` the first if it was wrong. If a new hand has "
        "begun, first enter the last one's stecq.",
        name=name,
        ranks=ranks,
    )


def _repeated(groups: Sequence[Cards]) -> list[int]:
    """Give the ranks of which one player would have two melds."""
    melded = Counter(meld.rank for group in groups for meld in melds_in(group))
    return [rank for rank, count in melded.items() if rank and count > 1]


def _joined(groups: Sequence[Cards]) -> Meld | None:
    """Give the one meld that a player's separately announced pairs really are, if they are one."""
    together = melds_in(sum(groups, ())) if len(groups) > 1 else ()
    return (
        together[0]
        if together in ((Meld(MeldKind.DOUBLE_NINGRE),), (Meld(MeldKind.VILLAGE),))
        else None
    )


def _dealable(holdings: Sequence[list[Cards]]) -> bool:
    ordered = sorted(holdings, key=len)

    @cache
    def deal(index: int, dealt: tuple[int, ...]) -> bool:
        if any(dealt.count(rank) > len(SUITS) for rank in PACK):
            return False
        return index == len(ordered) or any(
            deal(index + 1, tuple(sorted(dealt + tuple(card.rank for card in cards))))
            for cards in ordered[index]
        )

    return deal(0, ())
