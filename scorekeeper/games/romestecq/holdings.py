"""What one deal can hold: whether some melds are possible together, and the most they yield."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from scorekeeper.core.cards import ACE, KING, RANK_NAMES, SUITS, Card, Cards, check_pack
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.text import listed
from scorekeeper.games.romestecq.melds import (
    HAND_SIZE,
    HIGH_TRICHE,
    NINGRE_RANKS,
    PACK,
    Announcement,
    Kind,
    Meld,
    melds_in,
)
from scorekeeper.games.table import Table

# The cards that a meld named without its ranks might be.
_MIGHT_BE: dict[Kind, list[Cards]] = {
    Kind.ROME: [(Card(rank),) * 2 for rank in PACK if rank < KING],
    Kind.DOUBLE_ROME: [(Card(rank),) * 2 for rank in (ACE, KING)],
    Kind.DOUBLE_NINGRE: [(Card(a), Card(b)) * 2 for a, b in combinations(NINGRE_RANKS, 2)],
}


def check_deal(announcements: Sequence[Announcement], table: Table) -> None:
    """Refuse melds that cannot all have been dealt in one hand."""
    by_player: dict[int, list[Announcement]] = defaultdict(list)
    for announcement in announcements:
        by_player[announcement.player].append(announcement)
    holdings = [_holdings(theirs, table.names[player]) for player, theirs in by_player.items()]
    check_pack([card for each in announcements for card in each.cards], table.cards)
    if not all(each.cards for each in announcements) and not _dealable(holdings):
        melds = listed(meld for each in announcements for meld in each.melds)
        raise IllegalError(f"One pack cannot hold all of these: {melds}.")


def _holdings(announcements: Sequence[Announcement], name: str) -> list[Cards]:
    """Every set of cards that one player might hold to announce all this."""
    size = sum(each.size for each in announcements)
    if size > HAND_SIZE:
        melds = listed(meld for each in announcements for meld in each.melds)
        raise IllegalError(f"{name} would need {size} cards for {melds}, and holds five.")
    choices = [
        [each.cards] if each.cards else _MIGHT_BE[each.melds[0].kind] for each in announcements
    ]
    ways = list(product(*choices))
    clashes = [_clash(way, name) for way in ways]
    if all(clashes):
        raise IllegalError(next((c for c in clashes if c and "ningre" in c), clashes[0]))
    return [sum(way, ()) for way, clash in zip(ways, clashes, strict=True) if not clash]


def _clash(groups: Sequence[Cards], name: str) -> str | None:
    """Why one player's separately announced melds cannot be separate."""
    if len(groups) < 2:
        return None
    melded = Counter(meld.rank for group in groups for meld in melds_in(group))
    for rank, count in melded.items():
        if rank and count > 1:
            return f"{name} has two melds of {RANK_NAMES[rank]}. Cards of a rank make one meld."
    together = melds_in(sum(groups, ()))
    if together in ((Meld(Kind.DOUBLE_NINGRE),), (Meld(Kind.VILLAGE),)):
        return f"{name}'s two pairs are one {together[0]}. Enter {together[0].kind} for both."
    return None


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


def most_from_melds(players: int, table: Table) -> int:
    """An upper bound on what so many players can meld. Only aces and kings count as scarce."""
    hands = list(_best_hands(table))

    @cache
    def most(players: int, aces: int, kings: int) -> int:
        if not players:
            return 0
        return max(
            points + most(players - 1, aces - used_aces, kings - used_kings)
            for used_aces, used_kings, points in hands
            if used_aces <= aces and used_kings <= kings
        )

    return most(players, len(SUITS), len(SUITS))


def _best_hands(table: Table) -> Iterator[tuple[int, int, int]]:
    """(aces, kings, points) for the hands that are worth having."""
    rome, double_rome = table.value(Kind.ROME), table.value(Kind.DOUBLE_ROME)
    triche, high_triche = table.value(Kind.TRICHE), table.value(HIGH_TRICHE)
    ningre = table.value(Kind.DOUBLE_NINGRE)
    yield 0, 0, max(triche + rome, 2 * rome, table.value(Kind.VILLAGE))
    for count, other, points in (
        (2, 0, max(double_rome + max(triche, rome), ningre)),
        (3, 0, high_triche + rome),
        (3, 2, high_triche + double_rome),
    ):
        yield count, other, points
        yield other, count, points
