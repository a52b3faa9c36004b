"""A typed line can be read in several ways. This module lists them, and takes the first legal one.

The list has three levels, from the outside in:

1. The language. A line that English reads means the same everywhere, so English comes first.
2. The role. At a seat's prompt, the words are that seat's answer before they are a line.
3. The wording. The strict notation comes before the same thing as people say it. A game's
   `Wording`, such as its facts, comes last.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import ScorekeeperError, StaleError, UnreadableError
from scorekeeper.core.messages import SOURCE_LANGUAGE, Message, language
from scorekeeper.core.points import is_points, plain_minus
from scorekeeper.engine.clauses import split_clauses
from scorekeeper.engine.counted import SITS_OUT, Counted, is_in_seat_order
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.final import Final
from scorekeeper.engine.format import Parsed, PartStyle
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import (
    begins_entry,
    is_part_word,
    parse_as_part,
    parse_line,
    parse_line_or_part,
    split_verb,
    verb_of,
)
from scorekeeper.notation.localised import to_english, with_english_keys
from scorekeeper.notation.seating import StoredName
from scorekeeper.notation.spoken import (
    as_typed,
    from_speech,
    likely_meanings,
    may_be_speech,
    missing_word_question,
)
from scorekeeper.partie.request import Asked, Request

_T = TypeVar("_T")
_Parser = Callable[[Sequence[str], Moment], Parsed]


class Translation(NamedTuple):
    """The words of a line in English, and the letters in which its cards are read."""

    words: tuple[str, ...]
    letters: CardLanguage


class Reading(NamedTuple):
    """One way to understand a line."""

    translation: Translation
    words: Sequence[str]
    """What the parser is given: without the word `part`, and with an answering seat's name."""
    parser: _Parser
    is_spoken: bool = False
    """Whether the words are first put from speech into the strict notation."""


class LineContext(NamedTuple):
    """All that a line's meaning depends on, apart from its words."""

    moment: Moment
    parts: UnfinishedHand | None = None
    """The hand in progress, if any part of it is in."""
    old: Entry | None = None
    """The entry that the line corrects."""
    stored_name: StoredName = str


def first_legal(
    readings: Iterable[Reading], moment: Moment, accept: Callable[[Parsed, Translation], _T]
) -> _T:
    """Give what `accept` makes of the first reading that parses and that it does not refuse.

    Words that parse have been understood. If the rules then refuse them, only another translation
    is tried: a mistake in Ann's cards must not turn into a legal line of Lisa's.
    """
    understood: set[Translation] = set()
    refusals: dict[Translation, tuple[Reading, ScorekeeperError]] = {}
    for reading in readings:
        translation = reading.translation
        if translation in understood:
            continue
        there = _with_letters(moment, translation.letters)
        try:
            words = from_speech(reading.words, there.table) if reading.is_spoken else reading.words
            parsed = reading.parser(words, there)
            understood.add(translation)
            return accept(parsed, translation)
        except ScorekeeperError as refusal:
            if refusal.choices or isinstance(refusal, StaleError):
                raise
            refusals[translation] = reading, refusal
    # The reader is told what is wrong in their own language and letters, which is the second.
    reading, shown = [*refusals.values()][:2][-1]
    if reading.is_spoken and reading.translation not in understood:
        raise _with_advice(shown, reading, moment)
    raise shown


def readings_of(request: Request, context: LineContext) -> Iterator[Reading]:
    """List the ways in which a request can be read, in the order in which they are tried."""
    moment, parts, old, _ = context
    wording = moment.table.format.wording
    if request.asked and (whom := request.asked.whom).fact:
        answer = wording.as_answer(request.words, whom, moment.table)
        request = request._replace(words=answer or request.words, asked=None)
    if not isinstance(old, Counted | Final):
        wording.check_is_clear(request.words, moment, parts)
    for translation in _translations(request, moment.table):
        table = moment.table.with_cards(translation.letters)
        if not (is_claimed := wording.claims(translation.words, table)):
            yield from _usual_readings(translation, request, context, table)
        if is_claimed or wording.is_used_in(translation.words, table):
            parser = partial(wording.parse, parts=parts, old=old, may_be_part=request.may_be_part)
            yield Reading(translation, translation.words, parser)
            return  # Those words are read in every language at once.


def _usual_readings(
    translation: Translation, request: Request, context: LineContext, table: Table
) -> Iterator[Reading]:
    if context.old:
        yield from _as_correction(translation, context.old, table, context.stored_name)
        return
    for words, parser in _roles(translation.words, request, context, table):
        yield from _strict_and_spoken(Reading(translation, words, parser), table)


def parse_in_english(
    words: Sequence[str], moment: Moment, so_far: UnfinishedHand | None = None
) -> Parsed:
    """Parse a line of a file, which is in English. It may go on with the hand `so_far`."""
    line = Translation(tuple(filter(str.strip, words)), moment.table.cards)
    reading = Reading(line, line.words, partial(parse_line, so_far=so_far))
    wording = moment.table.format.wording
    wording.check_is_clear(line.words, moment, so_far)
    is_claimed = wording.claims(line.words, moment.table)
    readings = [] if is_claimed else list(_strict_and_spoken(reading, moment.table))
    if is_claimed or wording.is_used_in(line.words, moment.table):
        parser = partial(wording.parse, parts=so_far, may_be_part=True)
        readings.append(reading._replace(parser=parser))
    return first_legal(readings, moment, lambda parsed, _: parsed)


def _translations(request: Request, table: Table) -> Iterator[Translation]:
    """Give the line as English, then in the reader's language, and then that with English cards."""
    words = list(filter(str.strip, request.words))
    if request.letters or language.get() == SOURCE_LANGUAGE:
        yield Translation(tuple(words), request.letters or table.cards)
        return
    words = with_english_keys(words, table)
    yield (english := Translation(tuple(words), table.fixed_cards or ENGLISH))
    local = Translation(tuple(to_english(words, table)), table.cards)
    others = dict.fromkeys([local, local._replace(letters=english.letters)])
    yield from (each for each in others if each != english)


def _strict_and_spoken(reading: Reading, table: Table) -> Iterator[Reading]:
    yield reading
    if may_be_speech(reading.words, table):
        yield reading._replace(is_spoken=True)


def _roles(
    words: Sequence[str], request: Request, context: LineContext, table: Table
) -> Iterator[tuple[Sequence[str], _Parser]]:
    """Give each thing that the words may be, as the words to parse and their parser."""
    _, parts, _, stored_name = context
    if not request.may_be_part:
        yield words, partial(parse_line, stored_name=stored_name)
        return
    if words and is_part_word(words[0], table):
        has_parts = table.format.part_style is not PartStyle.NONE
        yield words[1:] if has_parts else (), partial(parse_as_part, parts=parts)
        return
    if request.asked and words and (answer := _as_answer(words, request.asked, parts, table)):
        yield answer
        if not _may_be_a_line(words, table, keeps_parts=request.asked.in_turn and bool(parts)):
            return
    yield words, partial(parse_line_or_part, parts=parts, stored_name=stored_name)


def _as_answer(
    words: Sequence[str], asked: Asked, parts: UnfinishedHand | None, table: Table
) -> tuple[Sequence[str], _Parser] | None:
    """Read the words as the part of the side that was asked, unless they name someone or a verb."""
    notation, first = table.format, words[0]
    if table.is_whole_name(first.partition("=")[0]) or verb_of(first, table):
        return None
    hand = parts or notation.empty_hand
    is_number = len(words) == 1 and (is_points(first) or plain_minus(first) == SITS_OUT)

    def parse_number(_: Sequence[str], moment: Moment) -> Parsed:
        return Parsed(
            hand.with_prompted_number(asked.whom.side, " ".join(words), moment.table), is_part=True
        )

    if is_number or notation.part_style is PartStyle.NUMBERS:
        return (), parse_number
    name = (
        []
        if first.lower() in notation.standalone_keywords
        else [table.names[table.sides[asked.whom.side][0]]]
    )
    return [*name, *words], partial(parse_line, so_far=hand)


def _may_be_a_line(words: Sequence[str], table: Table, *, keeps_parts: bool) -> bool:
    """Tell whether a seat's answer may be an ordinary line instead.

    A whole hand must not replace the answers of seats that have been asked in turn.
    """
    if is_in_seat_order(words[0], table):
        numbers = sum(is_in_seat_order(word, table) for word in words)
        return numbers == len(table.playing) and not keeps_parts
    return begins_entry(words[0], table)


def _as_correction(
    translation: Translation, old: Entry, table: Table, stored_name: StoredName
) -> Iterator[Reading]:
    """Read the words as what replaces `old`. Less than a whole hand changes only its own sides."""
    verb, rest = split_verb(translation.words, table)

    def parse_final(words: Sequence[str], moment: Moment) -> Parsed:
        assert isinstance(old, Final)
        return Parsed(Final.parse(words, moment.table, old))

    def parse_whole(words: Sequence[str], moment: Moment) -> Parsed:
        parsed = parse_line(words, moment, None, stored_name)
        return (parsed.lacks_sides(moment) and _some_sides(old, words, moment.table)) or parsed

    def parse_some_sides(words: Sequence[str], moment: Moment) -> Parsed:
        return _some_sides(old, words, moment.table) or parse_whole(words, moment)

    if isinstance(old, Final) and verb in (None, Verb.FINAL):
        yield Reading(translation, rest, parse_final)
        return
    yield from _strict_and_spoken(Reading(translation, translation.words, parse_whole), table)
    if isinstance(old, Counted) and may_be_speech(translation.words, table):
        yield Reading(translation, translation.words, parse_some_sides, is_spoken=True)


def _some_sides(old: Entry, line: Sequence[str], table: Table) -> Parsed | None:
    """Give the old hand with the sides that the line names changed, if it can be changed so."""
    verb, words = split_verb(line, table)
    with suppress(ScorekeeperError):
        if verb in (None, Verb.HAND) and may_be_speech(line, table):
            clauses = split_clauses(from_speech(words, table), table)
            if changed := table.format.corrected(old, clauses, table):
                return Parsed(changed)
    return None


def _with_letters(moment: Moment, letters: CardLanguage) -> Moment:
    table = moment.table.with_cards(letters)
    return moment if table is moment.table else moment._replace(table=table)


def _with_advice(refusal: ScorekeeperError, reading: Reading, moment: Moment) -> ScorekeeperError:
    """Add the question for a missing word to a refusal, or else the one line that may be meant."""
    own_letters = moment.table.cards
    moment = _with_letters(moment, reading.translation.letters)
    table = moment.table
    legal: dict[str, Message | None] = {}
    with suppress(ScorekeeperError):
        if not may_be_speech(strict := from_speech(reading.words, table), table):
            return refusal  # It was a penalty.
        if question := missing_word_question(strict, table):
            text, lines = question
            ranks = {own_letters.spell(table.cards.parse(word)): lines[word] for word in lines}
            return UnreadableError(text, refusal.said).offering(
                [
                    Choice(line, rank, rank.lower().replace("10", "t"))
                    for rank, line in ranks.items()
                ]
            )
        for words, remark in likely_meanings(reading.words, table):
            if _is_legal(reading.parser, words, moment):
                legal.setdefault(as_typed(words), remark)
    if len(legal) == 1:
        [(refusal.suggested_line, remark)] = legal.items()
        refusal.advice = Message("Did you mean `{line}`?", line=refusal.suggested_line) + remark
    return refusal


def _is_legal(parser: _Parser, words: Sequence[str], moment: Moment) -> bool:
    try:
        parsed = parser(words, moment)
        if parsed.is_part and isinstance(parsed.value, UnfinishedHand):
            parsed.value.check(moment)
        else:
            parsed.finished(moment).check(moment)
    except ScorekeeperError as refusal:
        return bool(refusal.choices)
    return True
