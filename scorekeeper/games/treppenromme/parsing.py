"""Parses a clause: `NAME [MELD...] [+CARD...] [out | left CARD...]`, or `LAID/LEFT`."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.core.cards import ACE, Cards
from scorekeeper.core.errors import AmbiguousError, IllegalError, ScorekeeperError, UnreadableError
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Message, suggestion
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.points import is_number, is_points, parse_points
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.engine.clauses import Clause, comma_hint, number_hint
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import OUT
from scorekeeper.games.treppenromme.melds import (
    LAID_PLACES,
    AcePlace,
    Flaw,
    LayOff,
    Meld,
    Part,
    make_meld,
)
from scorekeeper.games.treppenromme.scoring import LEFT

SLASH = "/"
KEYWORDS = (OUT, LEFT, BLOCKED, *(f"+A:{place}" for place in LAID_PLACES))
# From 11 to 199 a number may be a hand's points as well as its cards.
_POINTS_OR_CARDS = re.compile(r"1[1-9]|[2-9][0-9]|1[0-9][0-9]")
_FLAWS = {
    Flaw.TOO_SHORT: Message("{word:q} is too short: a meld is 3 or more cards in one word."),
    Flaw.NO_SEQUENCE: Message(
        "{word:q} is neither a set (one rank) nor a run (ranks in sequence)."
    ),
    Flaw.MIXED_SUITS: Message("{word:q} mixes suits, and a run is all of one suit."),
}


def parse_laid(words: Sequence[str], player: int, table: Table, *, alone: bool = False) -> Part:
    """Parse a player's melds and lay-offs. `alone` says that the clause has nothing else."""
    melds: list[Meld] = []
    lay_offs: list[LayOff] = []
    for word in words:
        if word[0] == "+":
            lay_offs += _lay_offs(word, table)
        elif (cards := table.cards.find(word)) and isinstance(meld := make_meld(cards), Meld):
            melds.append(meld)
        else:
            # Beside other cards, a number is never all that the player laid.
            hint = _points_hint(word, player, table, alone) if len(words) == 1 else None
            raise _no_meld(word, table, hint)
    return Part(player, tuple(melds), tuple(lay_offs))


def parse_part(clause: Clause, table: Table) -> Part:
    """Parse one player's whole clause."""
    name, equals, number = clause[0].partition("=")
    if equals and normalise(name) in KEYWORDS and not table.is_whole_name(name):
        raise UnreadableError("{word:q} needs its player's name before it.", word=clause[0])
    player = table.find(name)
    if SLASH in (clause[-1] if clause[1:] else number):
        return _parse_with_slash(clause, table)
    words = [word for word in clause[1:] if normalise(word) != OUT]
    at, out = [*map(_begins_the_ending, words), True].index(True), len(words) < len(clause) - 1
    laid = parse_laid(words[:at], player, table, alone=len(clause) == 2)
    if equals and at:
        raise AmbiguousError(
            "{word:q} stands for all that {name} laid, so {other:q} cannot follow.",
            "Give only cards, or a sum such as `{typed}=30+8`.",
            word=clause[0],
            name=table.names[player],
            other=words[0],
            typed=quote(name),
        )
    laid_points = _parse_total(number, clause[0]) if equals else 0
    return Part(
        player, laid.melds, laid.lay_offs, laid_points, out, *_parse_ending(words[at:], table)
    )


def _begins_the_ending(word: str) -> bool:
    return normalise(word).partition("=")[0] == LEFT


def _parse_with_slash(clause: Clause, table: Table) -> Part:
    """Parse `Ann 61/2`, which is `Ann=61 left=2`. With nothing left, she is out."""
    name, equals, number = clause[0].partition("=")
    *before, word = clause if clause[1:] else (name, number)
    laid, _, left = word.partition(SLASH)
    if not all(is_points(points) for points in (laid, left) if points):
        raise UnreadableError(
            "{word:q} is not LAID/LEFT in points, such as 61/2.",
            "For cards, write them as in `456 left K`.",
            word=word,
        )
    if laid and (before[1:] or (equals and clause[1:])):
        raise AmbiguousError(
            "{word:q} stands for all of a player's hand, so it must follow the name alone.",
            "After cards, write /{left}.",
            word=word,
            left=left,
        )
    part = parse_part(before, table)
    if part.has_ending:
        raise AmbiguousError("{word:q} is a second ending.", "Give one.", word=word)
    left_points = _parse_total(left or "0", word)
    laid_points = _parse_total(laid, word) if laid else part.laid_points
    return part._replace(
        laid_points=laid_points, out=not left_points, left_points=left_points or None
    )


def _parse_ending(words: Sequence[str], table: Table) -> tuple[Cards, int | None]:
    """Parse the cards after `left`, or the points of `left=`."""
    if not words:
        return (), None
    _, equals, number = words[0].partition("=")
    if not equals:
        return _parse_left(words[1:], table), None
    if words[1:]:
        raise _unknown(
            Message("{word:q} cannot follow {other:q}.", word=words[1], other=words[0]),
            words[1],
            table,
        )
    return (), _parse_total(number, words[0])


def _parse_total(number: str, word: str) -> int:
    if not number:
        raise UnreadableError("{word:q} needs its points, as in {word}19.", word=word)
    points = parse_points(number)
    if points < 0:
        raise IllegalError("{word:q} is negative, and cards are worth 0 or more.", word=word)
    return points


def _points_hint(word: str, player: int, table: Table, alone: bool) -> Message | None:
    if not word.isdecimal():
        return None
    if alone:
        return Message(
            "If those are points, write `{name}={word}`, or {word}/ for a player who is out.",
            name=table.typed(player),
            word=word,
        )
    return number_hint(table.names[player], [word])


def _no_meld(word: str, table: Table, hint: Message | None) -> ScorekeeperError:
    cards = table.cards.find(word)
    if cards and isinstance(flaw := make_meld(cards), Flaw):
        return IllegalError(_FLAWS[flaw].text, hint, word=word)
    return _unknown(Message("{word:q} is not a meld.", word=word), word, table, hint)


def _lay_offs(word: str, table: Table) -> Iterator[LayOff]:
    for piece in word[1:].split("+"):
        typed, colon, where = piece.partition(":")
        cards = table.cards.find(typed)
        if not cards:
            raise _unknown(Message("{word:q} is not a lay-off such as +8.", word=word), word, table)
        place = in_english(where) or normalise(where)
        if colon and place not in LAID_PLACES:
            raise UnreadableError(
                "{word:q} is no place for an ace.",
                suggestion(where, map(local_word, LAID_PLACES)),
                word=word,
            )
        if colon and all(card.rank != ACE for card in cards):
            raise UnreadableError(
                "{word:q} has no ace, and only an ace says where it went.", word=word
            )
        for card in cards:
            yield LayOff(card, AcePlace(place) if colon and card.rank == ACE else None)


def _parse_left(words: Sequence[str], table: Table) -> Cards:
    if not words:
        raise UnreadableError(
            "'left' needs the cards, as in `left 9 5`, or their points: `left=14`."
        )
    if len(words) == 1 and _POINTS_OR_CARDS.fullmatch(words[0]):
        cards = table.cards.find(words[0])
        advice = Message("Then write left={word}.", word=words[0])
        if cards:
            advice += Message(
                "For cards write `left {cards}`.", cards=table.cards.spell(cards, " ")
            )
        raise AmbiguousError("Is 'left {word}' points?", advice, word=words[0])
    left: Cards = ()
    for word in words:
        if not (cards := table.cards.find(word)):
            hint = (
                Message("For points write left={word}.", word=word)
                if is_number(word) and not words[1:]
                else None
            )
            if word.startswith("+"):
                hint = Message("Lay-offs go before `left`.")
            raise _unknown(Message("{word:q} is not cards.", word=word), word, table, hint)
        left += cards
    return left


def _unknown(
    cause: Message, word: str, table: Table, hint: Message | None = None
) -> UnreadableError:
    return UnreadableError(cause, comma_hint(word, table) or hint or table.cards.help)
