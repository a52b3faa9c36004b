"""Scores a line of Romestecq."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Self

from scorekeeper.core.cards import ENGLISH, Card, parse_stored_cards
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import Data, Entry, MisplacedError, Moment, Remainder, Said, dropped
from scorekeeper.engine.scoring import ON_POINTS, Item, Luck, Scored, Verb, Win
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq.holdings import OneMeldError, check_deal
from scorekeeper.games.romestecq.melds import SIZES, STECQ, Announcement, Meld, MeldKind
from scorekeeper.games.romestecq.odds import odds
from scorekeeper.games.romestecq.rules import RomestecqRules

# The feats that count the hands whose melds, and whose last trick, are known.
MELDS_KNOWN = "melds-known"
STECQ_KNOWN = "stecq-known"
_AFTER_THE_WIN = Message("after the win")
_HIGHEST_WINS, _BEATEN = Message("the highest wins"), Message("beaten by a higher one")


@dataclass(frozen=True, slots=True)
class Announced(Entry):
    """Some melds in the order announced, and perhaps the last trick."""

    type = "announced"

    announcements: tuple[Announcement, ...]
    stecq: int | None
    """The player who took the last trick, if the line says."""
    closes: bool
    """Whether it closes the hand. A `meld` line does not."""

    @classmethod
    def load(cls, data: Data) -> Self:
        announcements = (
            Announcement(
                player,
                tuple(Meld(MeldKind(k), rank) for k, rank in melds),
                parse_stored_cards(cards),
            )
            for player, melds, cards in data["announcements"]
        )
        return cls(tuple(announcements), data["stecq"], data["closes"])

    def to_data(self) -> Data:
        announcements = [(a.player, a.melds, ENGLISH.spell(a.cards)) for a in self.announcements]
        return {"announcements": announcements, "stecq": self.stecq, "closes": self.closes}

    @property
    def verb(self) -> Verb:
        return Verb.HAND if self.closes else Verb.MELD

    @property
    def players(self) -> set[int]:
        announcers = {each.player for each in self.announcements}
        return announcers if self.stecq is None else announcers | {self.stecq}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        announcements = tuple(a._replace(player=number(a.player)) for a in self.announcements)
        stecq = None if self.stecq is None else number(self.stecq)
        return replace(self, announcements=announcements, stecq=stecq)

    def write(self, table: Table) -> str:
        return ", ".join(f"{table.typed(player)} {words}" for player, words in self._clauses(table))

    def in_words(self, table: Table) -> list[Said]:
        return [(player, [words]) for player, words in self._clauses(table)]

    def _clauses(self, table: Table) -> list[tuple[int, str]]:
        clauses = [(each.player, write_announcement(each, table)) for each in self.announcements]
        return clauses if self.stecq is None else [*clauses, (self.stecq, STECQ)]

    def check(self, moment: Moment) -> None:
        lines = [line for line in (*moment.melds, self) if isinstance(line, Announced)]
        try:
            check_deal([each for line in lines for each in line.announcements], moment.table)
        except OneMeldError as error:
            if earlier := next(
                (line for line in lines[:-1] if line._has_melds_of(error.whole.player)), None
            ):
                raise MisplacedError(error.cause, earlier, earlier._with(error.whole)) from None
            raise
        if self.closes and self.stecq is None and not (moment.win or self.score(moment).win):
            raise IllegalError(
                "The hand needs its stecq (last trick), as in `{name} stecq`.",
                "To mark melds and play on, use `meld`.",
                name=moment.table.typed(moment.dealer),
            )

    def score(self, moment: Moment) -> Scored:
        table = moment.table
        items = self._face_values(table)
        counts = list(moment.scores)
        win = None
        for index, item in enumerate(items):
            counts[item.side] -= item.points
            if win:
                items[index] = item._replace(points=0, notes=(_AFTER_THE_WIN,))
            elif item.kind == MeldKind.VIRLIQUE:
                best = max(
                    (i for i in items if i.kind == MeldKind.VIRLIQUE), key=attrgetter("rank")
                )
                win = Win((best.side,), MeldKind.VIRLIQUE, best)
            elif counts[item.side] <= 0:
                win = Win((item.side,), ON_POINTS, item)
        if win and win.how == MeldKind.VIRLIQUE:
            items = [
                _judged(item, win) if item.kind == MeldKind.VIRLIQUE else item for item in items
            ]
        feats = [(item.player, item.kind) for item in items if item.player is not None]
        if not moment.melds:
            feats += [(player, MELDS_KNOWN) for player in table.players]
        if self.stecq is not None:
            feats += [(player, STECQ_KNOWN) for player in table.players]
        luck = tuple(self._luck(moment)) if self.closes else ()
        return Scored(tuple(items), tuple(feats), win, luck=luck)

    def _luck(self, moment: Moment) -> Iterator[tuple[int, Luck]]:
        """Give the meld points that each player was dealt, even if they came after the win."""
        mean, variance = odds(moment.table.rules_as(RomestecqRules))
        dealt = dict.fromkeys(moment.table.players, 0)
        for item in (*moment.marked_items, *self._face_values(moment.table)):
            if item.player in dealt and item.kind != STECQ:
                dealt[item.player] += item.points
        return ((player, Luck(1, points, mean, variance)) for player, points in dealt.items())

    def remainder_of(self, old: Self, moment: Moment) -> Remainder | None:
        melds = tuple(_named(*each) for each in dropped(old._melds, self._melds))
        stecq = old.stecq if self.stecq is None else None
        if not melds and stecq is None:
            return None
        together = Announced(
            melds + self.announcements,
            self.stecq if stecq is None else stecq,
            self.closes or old.closes,
        )
        return Remainder(Announced(melds, stecq, closes=False).write(moment.table), together)

    @property
    def _melds(self) -> list[tuple[int, Meld]]:
        return [(each.player, meld) for each in self.announcements for meld in each.melds]

    def joined_to(self, winning: Entry, win: Win) -> Entry | None:
        """Join a virlique to the winning virlique before it, since they are on the same trick."""
        if not _has_a_virlique(self.announcements) or win.how != MeldKind.VIRLIQUE:
            return None
        if not isinstance(winning, Announced) or None not in (self.stecq, winning.stecq):
            return None
        return Announced(
            winning.announcements + self.announcements,
            winning.stecq if self.stecq is None else self.stecq,
            winning.closes or self.closes,
        )

    def is_joined_from(self, earlier: Entry) -> bool:
        known = earlier.announcements if isinstance(earlier, Announced) else ()
        first, added = self.announcements[: len(known)], self.announcements[len(known) :]
        return first == known and _has_a_virlique(first) and _has_a_virlique(added)

    def _has_melds_of(self, player: int) -> bool:
        return any(each.player == player for each in self.announcements)

    def _with(self, whole: Announcement) -> Self:
        """Put one announcement in the place of what its player announced here."""
        each = (whole if old.player == whole.player else old for old in self.announcements)
        return replace(self, announcements=tuple(each))

    def _face_values(self, table: Table) -> list[Item]:
        items = [item for each in self.announcements for item in meld_items(each, table)]
        return items if self.stecq is None else [*items, stecq_item(self.stecq, table)]


def _named(player: int, meld: Meld) -> Announcement:
    """Announce one meld by its name and its rank."""
    cards = (Card(meld.rank),) * SIZES[meld.kind] if meld.rank else ()
    return Announcement(player, (meld,), cards)


def _has_a_virlique(announcements: Sequence[Announcement]) -> bool:
    return any(meld.kind is MeldKind.VIRLIQUE for each in announcements for meld in each.melds)


def _judged(virlique: Item, win: Win) -> Item:
    """Note whether a virlique is the one that won, in whatever order they were announced."""
    is_best = win.item is not None and virlique.rank == win.item.rank
    return virlique._replace(notes=(_HIGHEST_WINS if is_best else _BEATEN,))


def meld_items(announcement: Announcement, table: Table) -> Sequence[Item]:
    """Score an announcement, with its highest meld first."""
    player, side = announcement.player, table.side_of[announcement.player]
    points = table.rules_as(RomestecqRules).points
    items = [
        Item(side, player, meld.rule, 0, meld.name, player, rank=meld.rank, notes=(_HIGHEST_WINS,))
        if meld.kind is MeldKind.VIRLIQUE
        else Item(side, player, meld.rule, points[meld.rule], meld.name, player, rank=meld.rank)
        for meld in announcement.melds
    ]
    return sorted(items, key=attrgetter("points"), reverse=True) if items[1:] else items


def stecq_item(player: int, table: Table) -> Item:
    return Item(
        table.side_of[player], player, STECQ, table.rules_as(RomestecqRules).stecq, STECQ, player
    )


def write_announcement(announcement: Announcement, table: Table) -> str:
    """Write an announcement as it is typed, without its player."""
    meld, *others = announcement.melds
    cards = announcement.cards
    if others or len(cards) > SIZES[meld.kind]:
        return table.cards.spell(cards)
    if any(card.suit for card in cards) or (cards and meld.kind is MeldKind.DOUBLE_NINGRE):
        return f"{meld.kind} {table.cards.spell(cards)}"
    return meld.kind if meld.rank is None else f"{meld.kind} {table.cards.rank(meld.rank)}"
