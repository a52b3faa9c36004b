"""From a sheet, its parts and some words in English to what follows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.errors import MissingWordError, ScorekeeperError, StaleError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.points import is_points
from scorekeeper.core.words import split
from scorekeeper.engine.counted import is_in_seat_order
from scorekeeper.engine.entry import Entry, Moment, Question, UnfinishedHand
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import (
    ReadLine,
    is_part_word,
    read_answer,
    read_as_part,
    read_correction,
    read_line,
    verb_of,
    write_entry,
)
from scorekeeper.notation.seating import StoredName
from scorekeeper.notation.spoken import as_line
from scorekeeper.partie.checks import addition, check_open, validated, with_known_arrivals
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet


class Typed(NamedTuple):
    """A line, and what is known of whoever gives it."""

    words: Sequence[str]
    action: Action = Action.ADD
    label: str = ""
    """Of the line to edit, or to insert before."""
    in_parts: bool = False
    """Whether words without a verb may be only part of a hand."""
    side: int | None = None
    """The side that was asked, and may leave out its name."""
    in_round: bool = False
    """Whether each seat is being asked in turn."""
    asks: bool = False
    """Whether anyone can answer a question. If not, the words stand as they are or are refused."""
    answered: bool = False
    sure: bool = False
    """Whether to take the line although it deserves a warning, or a question on its meaning."""
    unfinished: bool = False
    """Whether it is still being typed, so that even a whole hand may lack some sides."""
    letters: CardLanguage | None = None
    """Set if it is known that the words are English, and the cards in these letters."""
    mends: bool = True
    """Whether a refusal will be shown, and so is worth the search for what was meant."""
    hand: int | None = None
    """The number of the hand that a part is meant for, where another may have begun since."""


class Choice(NamedTuple):
    keys: str
    """Any of these gives it, and the first is shown."""
    label: str
    typed: Typed
    """What to enter instead."""


class Waiting(NamedTuple):
    hand: UnfinishedHand
    doubt: Message | None = None
    """What could not be asked about its card letters."""


class Asking(NamedTuple):
    question: Message
    choices: Sequence[Choice]
    hand: UnfinishedHand | None = None
    """The hand that the words would make, if it is that which leaves the doubt."""


class Complete(NamedTuple):
    change: LineChange
    line: Line
    hand: UnfinishedHand | None = None
    """The hand in parts that the words complete."""
    doubt: Message | None = None


def step_in_english(
    sheet: Sheet, parts: UnfinishedHand | None, typed: Typed, stored_name: StoredName = str
) -> Waiting | Asking | Complete:
    """Raises a refusal where the words cannot be taken."""
    position = None if typed.action is Action.ADD else sheet.position(typed.label)
    moment = sheet.moment(position)
    shown, moment = moment.table.cards, _as_typed(moment, typed)
    if asking := _cards_or_points(typed, moment.table):
        return asking
    try:
        if position is not None and typed.action is Action.EDIT:
            value, is_part = read_correction(
                typed.words, sheet.lines[position].entry, moment, stored_name
            )
        else:
            value, is_part = _read(typed, moment, parts, stored_name)
    except MissingWordError as unsaid:
        if not typed.asks:
            raise
        choices = [
            Choice("t" if rank == "10" else rank.lower(), rank, typed._replace(words=split(line)))
            for word, line in unsaid.lines.items()
            for rank in [shown.spell(moment.table.cards.parse(word))]
        ]
        return Asking(unsaid.question, choices)
    if isinstance(value, Entry):
        return _settled(sheet, position, value, typed)
    if is_part:
        check_open(sheet)
        if typed.hand not in (None, moment.hand):
            raise StaleError(
                "That part was begun for hand {then}, and this is hand {now}.",
                "If it still applies, enter it again.",
                then=typed.hand,
                now=moment.hand,
            )
    value.check(moment.table)
    waits = bool(value.missing(moment))
    if typed.asks and (is_part or not waits) and (question := value.question(moment)):
        return _asking(question, typed, moment.table, parts if is_part else None, is_part)._replace(
            hand=value
        )
    if waits and (is_part or typed.unfinished):
        return Waiting(value)
    result = _settled(sheet, position, value.finish(moment), typed)
    return result._replace(hand=value) if is_part and isinstance(result, Complete) else result


def _as_typed(moment: Moment, typed: Typed) -> Moment:
    return moment._replace(table=moment.table.with_cards(typed.letters or moment.table.cards))


def _read(
    typed: Typed, moment: Moment, parts: UnfinishedHand | None, stored_name: StoredName
) -> ReadLine:
    words, notation = typed.words, game_of(moment.table).notation
    if not typed.in_parts:
        return read_line(words, moment, None, stored_name, mends=typed.mends)
    if words and is_part_word(words[0], moment.table):
        return read_as_part(words[1:], moment, parts)
    if typed.side is not None and (hand := parts or notation.empty_round):
        keeps_parts = typed.in_round and parts is not None
        if answer := read_answer(words, moment, hand, typed.side, keeps_parts=keeps_parts):
            return answer
    so_far = notation.empty_hand and (parts or notation.empty_hand)
    reading = read_line(words, moment, so_far, stored_name, mends=typed.mends)
    # Where a few names may be a whole hand, they are a part only if they are not.
    is_short = isinstance(reading.value, UnfinishedHand) and reading.value.missing(moment)
    if (
        is_short
        and not reading.is_part
        and notation.empty_round
        and not verb_of(words[0], moment.table)
        and not is_in_seat_order(words[0], moment.table)
    ):
        return read_as_part(words, moment, parts)
    return reading


def _cards_or_points(typed: Typed, table: Table) -> Asking | None:
    """A seat's lone number may be a meld too."""
    if typed.side is None or typed.answered or len(typed.words) != 1:
        return None
    [word] = typed.words
    if not (is_points(word) and game_of(table).notation.could_be_melds(word, table)):
        return None
    cards = typed._replace(words=[table.side_names[typed.side], word], side=None)
    choices = (
        Choice("c", tr("cards"), cards),
        Choice("p", tr("points"), typed._replace(answered=True)),
    )
    return Asking(Message("Is {word:q} cards or points?", word=word), choices)


def _settled(sheet: Sheet, position: int | None, entry: Entry, typed: Typed) -> Asking | Complete:
    moment = sheet.moment(position)
    may_ask = typed.asks and not typed.sure
    question = entry.question(moment) if may_ask and entry.fits(moment.table) else None
    if question and not typed.answered:
        asking = _asking(question, typed, moment.table)
        for choice in asking.choices:
            with suppress(ScorekeeperError):  # Nobody is asked where no answer could be taken.
                step_in_english(sheet, None, choice.typed)
                return asking
    if position is None:
        change, line = addition(sheet, entry)
    else:
        if entry.arrivals:
            entry = with_known_arrivals(
                sheet, entry, position, replaces=typed.action is Action.EDIT
            )
        line = validated(sheet.trying(entry, position))
        change = LineChange(typed.action, position, line.label, entry)
    if may_ask and (warning := line.entry.warning(line.before)):
        yes = Choice("y", tr("yes, record it"), typed._replace(sure=True))
        return Asking(Message("{warning} Record it anyway?", warning=warning), [yes])
    return Complete(change, line)


def _asking(
    question: Question,
    typed: Typed,
    table: Table,
    parts: UnfinishedHand | None = None,
    is_part: bool = False,
) -> Asking:
    """Each answer as the line that would have needed no question."""

    def instead(meant: Entry | UnfinishedHand) -> Typed:
        if isinstance(meant, Entry):
            line = write_entry(meant, table.with_cards(typed.letters or table.cards))
            return typed._replace(words=split(line), side=None, answered=True)
        clauses = [clause for clause in meant.typed if not parts or clause not in parts.typed]
        return typed._replace(words=as_line(None if is_part else Verb.HAND, clauses), side=None)

    return Asking(
        question.text,
        [Choice(keys, label, instead(meant)) for keys, label, meant in question.answers],
    )
