"""A typed line as an entry, and back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.errors import (
    IllegalError,
    MissingWordError,
    ScorekeeperError,
    UnreadableError,
)
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points, plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.core.words import split
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import (
    SITS_OUT,
    Counted,
    check_commas,
    is_in_seat_order,
    looks_named,
)
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.final import Final
from scorekeeper.engine.penalty import parse_penalty
from scorekeeper.engine.scoring import SCORING_VERBS, SEATING_VERBS, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.seating import StoredName, parse_seating
from scorekeeper.notation.spoken import (
    as_typed,
    from_speech,
    likely_meanings,
    missing_word_question,
)

PART = "part"
VERBS = {verb.value: verb for verb in SCORING_VERBS}
_YIELDING = {verb.value: verb for verb in (*SEATING_VERBS, Verb.FINAL)}


def verb_of(word: str, table: Table) -> Verb | None:
    """A later verb gives way to a player whom it could name, and is then written `/join`."""
    if verb := VERBS.get(word.lower()):
        return verb
    verb = _YIELDING.get(word.lower().removeprefix("/"))
    return verb if verb and len(table.matching(word)) != 1 else None


class ReadLine(NamedTuple):
    value: Entry | UnfinishedHand
    is_part: bool = False
    """Whether the line is one of several that make up a hand, so that the hand may wait."""

    def finished(self, moment: Moment) -> Entry:
        return self.value if isinstance(self.value, Entry) else self.value.finish(moment)


def read_entry(words: Sequence[str], moment: Moment, stored_name: StoredName = str) -> Entry:
    """Read any line of a sheet. `hand` and `meld` may leave out their verb."""
    return read_line(words, moment, None, stored_name).finished(moment)


def read_line(
    words: Sequence[str],
    moment: Moment,
    so_far: UnfinishedHand | None,
    stored_name: StoredName = str,
    *,
    mends: bool = True,
) -> ReadLine:
    """A line with no verb goes on with the hand `so_far`, if there is one."""
    words, table = list(filter(str.strip, words)), moment.table
    verb = verb_of(words[0], table) if words else None
    rest = words[1:] if verb else words
    if verb is Verb.FINAL:
        return ReadLine(Final.parse(rest, table))
    if verb and verb in SEATING_VERBS:
        return ReadLine(parse_seating(verb, rest, table, stored_name))
    if verb is not Verb.PENALTY:
        check_commas(rest, table)
    try:
        return _read(verb, rest, moment, so_far)
    except ScorekeeperError:
        if verb is Verb.PENALTY or not rest or is_in_seat_order(rest[0], table):
            raise
    plain = from_speech(verb, rest, table)
    if plain[:1] == [Verb.PENALTY]:
        return _read(Verb.PENALTY, plain[1:], moment, None)
    try:
        return _read(verb, plain[bool(verb) :], moment, so_far)
    except ScorekeeperError as refusal:
        if unsaid := missing_word_question(verb, plain[bool(verb) :], table):
            raise MissingWordError(refusal, *unsaid) from None
        if not mends:
            raise
        raise _with_mending(refusal, verb, rest, moment, so_far) from None


def is_part_word(word: str, table: Table) -> bool:
    """Like a seating verb, `part` gives way to a player whom it could name."""
    return word.lower().removeprefix("/") == PART and len(table.matching(word)) != 1


def read_as_part(words: Sequence[str], moment: Moment, parts: UnfinishedHand | None) -> ReadLine:
    """What follows the word `part`."""
    table = moment.table
    if (empty := game_of(table).notation.empty_round) is None:
        raise IllegalError(
            "A hand of {title} has no parts.",
            "Mark each meld with `meld`, and close the hand with `hand`.",
            title=table.rules.title,
        )
    if words and not (verb_of(words[0], table) or is_in_seat_order(words[0], table)):
        reading = read_line(words, moment, parts or empty)
        if reading.is_part:
            return reading
    raise UnreadableError(
        "A part begins with its player's name.",
        "Write `part {name} ...`.",
        name=table.typed(table.players[0]),
    )


def read_correction(
    words: Sequence[str], old: Entry, moment: Moment, stored_name: StoredName
) -> ReadLine:
    """What takes an entry's place. Less than a whole hand changes only the sides that it names."""
    table = moment.table
    verb = verb_of(words[0], table) if words else None

    if isinstance(old, Final) and verb in (None, Verb.FINAL):
        return ReadLine(Final.parse(words[bool(verb) :], table, old))

    def of_some_sides() -> ReadLine | None:
        with suppress(ScorekeeperError):
            if verb in (None, Verb.HAND) and (rest := words[bool(verb) :]):
                clauses = split_clauses(from_speech(None, rest, table), table)
                if changed := game_of(table).notation.corrected(old, clauses, table):
                    return ReadLine(changed)
        return None

    try:
        reading = read_line(words, moment, None, stored_name)
    except ScorekeeperError:
        if isinstance(old, Counted) and (changed := of_some_sides()):
            return changed
        raise
    is_short = isinstance(reading.value, UnfinishedHand) and reading.value.missing(moment)
    return (of_some_sides() if is_short else None) or reading


def read_answer(
    words: Sequence[str], moment: Moment, hand: UnfinishedHand, side: int, *, keeps_parts: bool
) -> ReadLine | None:
    """The part of a side that was asked. None if the words are rather a line like any other."""
    table, notation = moment.table, game_of(moment.table).notation
    name, first = table.names[table.sides[side][0]], words[0]
    if table.is_whole_name(first.partition("=")[0]) or verb_of(first, table):
        return None
    try:
        is_number = len(words) == 1 and (is_points(first) or plain_minus(first) == SITS_OUT)
        if is_number or notation.empty_hand is None:
            return ReadLine(hand.with_number(side, " ".join(words), table), is_part=True)
        return read_line(
            words if first.lower() in notation.clause_words else [name, *words], moment, hand
        )
    except ScorekeeperError as error:
        if len(mended := split(error.suggested_line or "")) == 2:
            error.suggested_line = mended[1]
        # A whole hand may still be typed, but not over the answers of a round.
        numbers = sum(is_in_seat_order(word, table) for word in words)
        is_whole = numbers == len(table.playing) and not keeps_parts
        if not begins_entry(first, table) or (is_in_seat_order(first, table) and not is_whole):
            raise
    return None


def _read(
    verb: Verb | None, words: Sequence[str], moment: Moment, so_far: UnfinishedHand | None
) -> ReadLine:
    table, notation = moment.table, game_of(moment.table).notation
    if verb is Verb.PENALTY:
        return ReadLine(parse_penalty(words, moment))
    clauses = split_clauses(words, table)
    flat = [word for clause in clauses for word in clause]
    if not flat:
        points = " ".join(game_of(table).guide.points_for(len(table.playing)))
        raise UnreadableError("Say what was played, as in `hand {points}`.", points=points)
    positional = is_in_seat_order(flat[0], table)
    if so_far and not verb and not positional:
        return ReadLine(so_far.plus(_each_alone(clauses, table), table), is_part=True)
    if not positional and not looks_named(flat, table, notation.keywords):
        return ReadLine(notation.parse(verb, clauses, table))
    if verb is Verb.MELD:
        raise UnreadableError("Counted points close a hand.", "Enter them with `hand`, not `meld`.")
    if positional:
        return ReadLine(notation.parse_in_seat_order(flat, table))
    return ReadLine(notation.by_name.plus(clauses, table))


def _each_alone(clauses: Sequence[Clause], table: Table) -> list[Clause]:
    """`a=1 b=2` is two parts."""
    keywords, alone = game_of(table).notation.keywords, []
    for clause in clauses:
        alone += [[word] for word in clause] if looks_named(clause, table, keywords) else [clause]
    return alone


def _with_mending(
    refusal: ScorekeeperError,
    verb: Verb | None,
    words: Sequence[str],
    moment: Moment,
    so_far: UnfinishedHand | None,
) -> ScorekeeperError:
    """The refusal, with the mended line if exactly one of the likely ones is legal."""
    legal: dict[str, Message | None] = {}
    with suppress(ScorekeeperError):
        for mended, remark in likely_meanings(verb, words, moment.table):
            with suppress(ScorekeeperError):
                value, is_part = reading = _read(verb, mended[bool(verb) :], moment, so_far)
                if is_part and isinstance(value, UnfinishedHand):
                    value.check(moment.table)
                else:
                    reading.finished(moment).check(moment)
                legal.setdefault(as_typed(mended), remark)
    if len(legal) != 1:
        return refusal
    [(refusal.suggested_line, remark)] = legal.items()
    refusal.advice = Message("Did you mean `{line}`?", line=refusal.suggested_line) + remark
    return refusal


def begins_entry(word: str, table: Table) -> bool:
    """Whether a line's first word is a verb, a number, or the start of a clause."""
    if verb_of(word, table):
        return True
    name = re.split("[,=+]", word)[0]
    return (
        is_in_seat_order(word, table)
        or bool(table.matching(name))
        or normalise(name) in game_of(table).notation.clause_words
    )


def write_entry(entry: Entry, table: Table) -> str:
    slash = "" if verb_of(entry.verb, table) else "/"
    return f"{slash}{entry.verb} {entry.write(table)}"
