"""Romestecq is typed as `NAME ITEM [ITEM...]`, where an item is a meld's name or its cards."""

from collections import Counter, deque
from collections.abc import Sequence

from scorekeeper.core.cards import JACK, QUEEN, RANK_WORDS, Card, Cards, check_pack
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message, listed, suggestion
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause, comma_hint, number_hint, reworded, split_clauses
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.format import HandFormat, MissingWord
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq.entry import Announced, meld_items, stecq_item
from scorekeeper.games.romestecq.form import RomestecqForm
from scorekeeper.games.romestecq.holdings import check_deal
from scorekeeper.games.romestecq.melds import (
    HAND_SIZE,
    NEED_A_RANK,
    PACK,
    QUEENS_AND_JACKS,
    SIZES,
    STECQ,
    Announcement,
    Meld,
    MeldKind,
    court_suits,
    kind_of,
    melds_in,
)

KEYWORDS = (*reversed([kind.value for kind in MeldKind]), STECQ)
_KINDS = {kind.value: kind for kind in MeldKind} | {"ningre": MeldKind.DOUBLE_NINGRE}
_LAST_TRICK = (STECQ, "last")
_PHRASES = {
    **dict.fromkeys(["last trick", "the last trick", "the last", "stich", "the stecq"], STECQ),
    **dict.fromkeys(["has", "had", "got", "gets", "takes", "took", "won", "wins", "and"], ""),
    **{f"a {word}": word for word in (*_KINDS, "double", "pair")},
}
_VILLAGE = (Card(QUEEN), Card(QUEEN), Card(JACK), Card(JACK))
_TWO_RANKS = {
    MeldKind.VILLAGE: Message("two queens with the jacks of their suits"),
    MeldKind.DOUBLE_NINGRE: Message("two pairs from aces, kings and tens"),
}


class RomestecqFormat(HandFormat):
    entries = (Announced,)
    keywords = KEYWORDS
    melds_stand_alone = True
    form = RomestecqForm()

    def check_counted(self, points: Sequence[int], moment: Moment) -> None:
        if min(points) < 0:
            raise IllegalError(
                "'{least}' is negative.",
                "Give the points earned: they come off the count.",
                least=min(points),
            )
        pairs = zip(points, moment.scores, strict=True)
        if not moment.win and all(earned >= left for earned, left in pairs):
            raise AmbiguousError(
                "Both sides would reach zero, and counted points do not say who was first.",
                "Give the hand item by item, in the order announced.",
            )

    @staticmethod
    def from_speech(clause: Clause, table: Table) -> Clause:
        return [clause[0], *table.cards.spell_out(reworded(clause[1:], _PHRASES))]

    @staticmethod
    def missing_word(clause: Clause, table: Table) -> MissingWord | None:
        for at, word in enumerate(clause[1:], 2):
            kind = _KINDS.get(normalise(word))
            if kind in NEED_A_RANK and not _take_description(kind, deque(clause[at:]), table)[1]:
                return MissingWord(
                    at,
                    Message("Which rank is the {kind}?", kind=kind),
                    [table.cards.rank(r) for r in PACK],
                )
        return None

    @staticmethod
    def could_continue(clause: Clause, word: str, table: Table) -> bool:
        key, last = normalise(word), normalise(clause[-1])
        is_rank = key in RANK_WORDS and last in (*_KINDS, "of")
        return is_rank or key in (*_KINDS, *_LAST_TRICK, *_PHRASES) or bool(table.cards.find(word))

    @staticmethod
    def could_be_melds(word: str, table: Table) -> bool:
        cards = table.cards.find(word) or ()
        return all(card.rank in PACK for card in cards) and bool(melds_in(cards))

    def parse(self, verb: Verb | None, clauses: list[Clause], table: Table) -> Announced:
        announcements: list[Announcement] = []
        takers: list[int] = []
        for name, *words in clauses:
            player = table.find(name)
            if not words:
                raise UnreadableError(
                    "{name:q} needs a meld or the stecq, as in {name} rome.", name=name
                )
            announced, last_tricks = _parse_items(words, player, table)
            announcements += announced
            takers += [player] * last_tricks
        if len(takers) > 1:
            names = listed(table.names[player] for player in takers)
            raise IllegalError(
                "A hand has one stecq (last trick), and this gives it to {names}.", names=names
            )
        if takers and verb is Verb.MELD:
            raise IllegalError("The 'stecq' closes the hand.", "Enter it with `hand`, not `meld`.")
        closes = verb is Verb.HAND or bool(takers)
        return Announced(tuple(announcements), takers[0] if takers else None, closes)

    def score_cards(self, words: Sequence[str], table: Table) -> list[Item]:
        words = [word for clause in split_clauses(words, table) for word in clause]
        announcements, last_tricks = _parse_items(words, table.players[0], table)
        check_deal(announcements, table)
        items = [item for each in announcements for item in meld_items(each, table)]
        items += [stecq_item(table.players[0], table)] if last_tricks else []
        return [item._replace(whose=None) for item in items]


def _parse_items(words: Sequence[str], player: int, table: Table) -> tuple[list[Announcement], int]:
    """Parse one player's announcements, and count how often the last trick was named."""
    announcements, last_tricks = [], 0
    rest, hint = deque(words), number_hint(table.names[player], words)
    while rest:
        if table.cards.find(rest[0]):
            announcements.append(_shown(rest, player, table, hint))
        elif normalise(rest[0]) in _LAST_TRICK:
            rest.popleft()
            last_tricks += 1
        elif kind := _take_kind(rest):
            announcements.append(_named(kind, rest, player, table))
        else:
            raise _unknown(rest[0], table, hint)
    return announcements, last_tricks


def _unknown(word: str, table: Table, hint: Message | None) -> UnreadableError:
    advice = comma_hint(word, table) or hint or suggestion(word, KEYWORDS) + table.cards.help
    return UnreadableError("{word:q} is neither a meld nor cards.", advice, word=word)


def _take_kind(rest: deque[str]) -> MeldKind | None:
    first = normalise(rest[0])
    if first == "double" and len(rest) > 1 and (kind := _KINDS.get(f"double-{normalise(rest[1])}")):
        rest.popleft()
    elif not (kind := _KINDS.get(first)):
        return None
    rest.popleft()
    return kind


def _shown(rest: deque[str], player: int, table: Table, hint: Message | None) -> Announcement:
    words: list[str] = []
    cards: Cards = ()
    while rest and (more := table.cards.find(rest[0])):
        words.append(rest.popleft())
        cards += more
    typed = " ".join(words)
    _check_cards(cards, typed, table, hint)
    melds = melds_in(cards)
    if not melds:
        advice = hint or Message("Leave it out of the entry.")
        raise IllegalError("{typed:q} holds no meld.", advice, typed=typed)
    if melds == QUEENS_AND_JACKS and 0 < len(set(court_suits(cards))) <= 2:
        raise AmbiguousError(
            "{typed:q} may be a village or two romes.",
            "Give all four suits, or say village.",
            typed=typed,
        )
    return Announcement(player, melds, tuple(sorted(cards, reverse=True)))


def _check_cards(cards: Cards, typed: str, table: Table, hint: Message | None = None) -> None:
    if min(cards).rank not in PACK:
        raise IllegalError(
            "{typed:q} has a rank below 6, the lowest in the pack.", hint, typed=typed
        )
    if len(cards) > HAND_SIZE:
        raise IllegalError(
            "{typed:q} is {count} cards, and a player holds five.", typed=typed, count=len(cards)
        )
    check_pack(cards, table.cards)


def _named(kind: MeldKind, rest: deque[str], player: int, table: Table) -> Announcement:
    typed, cards = _take_description(kind, rest, table)
    if not cards:
        if kind in NEED_A_RANK:
            raise UnreadableError("{kind:q} needs its rank, as in {kind} 9.", kind=kind)
        return Announcement(player, (Meld(kind),), _VILLAGE if kind is MeldKind.VILLAGE else ())
    _check_cards(cards, typed, table)
    counts = Counter(card.rank for card in cards)
    each = SIZES[kind] // (2 if kind in _TWO_RANKS else 1)
    if set(counts.values()) == {1}:
        # Only the ranks were given. A suit here is a plural: `rome 7s`.
        cards = tuple(Card(rank) for rank in counts for _ in range(each))
    cards = tuple(sorted(cards, reverse=True))
    return Announcement(player, (_described(kind, cards, typed),), cards)


def _take_description(kind: MeldKind, rest: deque[str], table: Table) -> tuple[str, Cards]:
    """Take the ranks or cards after a meld's name. Cards of another rank begin a new item."""
    if len(rest) > 1 and normalise(rest[0]) == "of":
        rest.popleft()
    words: list[str] = []
    cards: Cards = ()
    while rest:
        rank = RANK_WORDS.get(normalise(rest[0]))
        more = (Card(rank),) if rank else table.cards.find(rest[0])
        ranks = {card.rank for card in cards + (more or ())}
        if not more or (cards and len(ranks) > (2 if kind in _TWO_RANKS else 1)):
            break
        words.append(rest.popleft())
        cards += more
    return " ".join(words), cards


def _described(kind: MeldKind, cards: Cards, typed: str) -> Meld:
    """Give the meld of that kind which these cards are, or refuse them and say what they are."""
    if kind in _TWO_RANKS:
        village = [card.rank for card in cards] == [card.rank for card in _VILLAGE]
        if kind is MeldKind.VILLAGE and village and len(set(court_suits(cards))) <= 2:
            return Meld(kind)
        if len(cards) == SIZES[kind] and melds_in(cards) == (Meld(kind),):
            return Meld(kind)
        raise IllegalError(
            "{typed:q} is not a {meld}, which is {two_rank}.",
            typed=typed,
            meld=Meld(kind),
            two_rank=_TWO_RANKS[kind],
        )
    rank = cards[0].rank
    if any(card.rank != rank for card in cards):
        raise IllegalError(
            "{typed:q} is not a {meld}, which is {size} cards of one rank.",
            typed=typed,
            meld=Meld(kind),
            size=SIZES[kind],
        )
    actual = kind_of(len(cards), rank)
    if actual is not kind:
        raise IllegalError(
            "{typed:q} makes a {meld}, not a {other}.",
            "Say {actual}.",
            typed=typed,
            meld=Meld(actual, rank),
            other=Meld(kind),
            actual=actual,
        )
    return Meld(kind, rank)
