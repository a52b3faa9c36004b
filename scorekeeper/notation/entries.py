"""Parses a line of the strict English notation, and writes an entry as one."""

import re
from collections.abc import Sequence

from scorekeeper.core.errors import (
    IllegalError,
    UnreadableError,
)
from scorekeeper.core.text import normalise
from scorekeeper.core.words import command_name
from scorekeeper.engine.bock import Bock
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import (
    check_commas,
    is_in_seat_order,
    looks_named,
)
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.final import Final
from scorekeeper.engine.format import Parsed, PartStyle
from scorekeeper.engine.penalty import parse_bonus, parse_penalty
from scorekeeper.engine.scoring import PART, SEATING_VERBS, Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.seating import StoredName, parse_seating

VERBS = {verb.value: verb for verb in (Verb.HAND, Verb.MELD, Verb.PENALTY)}
_ALL_VERBS = {verb.value: verb for verb in Verb}


def names_a_player(word: str, table: Table) -> bool:
    """Tell whether a line's first word is a player, even if it is also a command.

    That takes a whole name. The verbs that a file's hands begin with are never one.
    """
    return word.lower() not in VERBS and table.is_whole_name(word)


def as_command(word: str, table: Table) -> str:
    """Write a command's word, with a slash before it if it would be taken for a player."""
    return f"/{word}" if names_a_player(word, table) else word


def verb_of(word: str, table: Table) -> Verb | None:
    """Give the verb that a line's first word is, if it is one."""
    verb = _ALL_VERBS.get(command_name(word))
    return verb if verb and not names_a_player(word, table) else None


def split_verb(words: Sequence[str], table: Table) -> tuple[Verb | None, Sequence[str]]:
    """Give the verb that a line begins with, if it has one, and the words after it."""
    verb = verb_of(words[0], table) if words else None
    return verb, words[1:] if verb else words


def is_part_word(word: str, table: Table) -> bool:
    """Tell whether a word is the command `part`."""
    return command_name(word) == PART and not names_a_player(word, table)


def parse_line(
    words: Sequence[str],
    moment: Moment,
    so_far: UnfinishedHand | None = None,
    stored_name: StoredName = str,
) -> Parsed:
    """Parse any line of a sheet. `hand` and `meld` may leave out their verb.

    Given a hand `so_far`, a line that begins with a name is one more part of it.
    """
    table = moment.table
    verb, rest = split_verb(words, table)
    if verb is Verb.FINAL:
        return Parsed(Final.parse(rest, table))
    if verb is Verb.PENALTY:
        return Parsed(parse_penalty(rest, moment))
    if verb is Verb.BONUS:
        return Parsed(parse_bonus(rest, table))
    if verb is Verb.BOCK:
        return Parsed(Bock.parse(rest, table))
    if verb and verb in SEATING_VERBS:
        return Parsed(parse_seating(verb, rest, table, stored_name))
    check_commas(rest, table)
    return _parse_play(verb, split_clauses(rest, table), table, so_far)


def parse_as_part(words: Sequence[str], moment: Moment, parts: UnfinishedHand | None) -> Parsed:
    """Parse the words after `part`, and add them to the `parts` that are in."""
    table, notation = moment.table, moment.table.format
    if notation.part_style is PartStyle.NONE:
        raise IllegalError(
            "A hand of {title} has no parts.",
            "Mark each meld with `meld`, and close the hand with `hand`.",
            title=table.game.title,
        )
    if words and not (verb_of(words[0], table) or is_in_seat_order(words[0], table)):
        parsed = parse_line(words, moment, parts or notation.empty_hand)
        if parsed.is_part:
            return parsed
    raise UnreadableError(
        "A part begins with its player's name.",
        "Write `part {name} ...`.",
        name=table.typed(table.players[0]),
    )


def parse_line_or_part(
    words: Sequence[str], moment: Moment, parts: UnfinishedHand | None, stored_name: StoredName
) -> Parsed:
    """Parse a line that may be a part although it does not say `part`, as at the prompt."""
    table, notation = moment.table, moment.table.format
    if notation.part_style is PartStyle.CLAUSES:
        return parse_line(words, moment, parts or notation.empty_hand, stored_name)
    parsed = parse_line(words, moment, None, stored_name)
    is_part = (
        notation.part_style is PartStyle.NUMBERS
        and parsed.lacks_sides(moment)
        and not (verb_of(words[0], table) or is_in_seat_order(words[0], table))
    )
    return parse_as_part(words, moment, parts) if is_part else parsed


def _parse_play(
    verb: Verb | None, clauses: list[Clause], table: Table, so_far: UnfinishedHand | None
) -> Parsed:
    """Parse a hand, a part or some melds, as counted points or in the game's own notation."""
    notation = table.format
    words = [word for clause in clauses for word in clause]
    if not words:
        points = " ".join(table.game.guide.points_for(len(table.playing)))
        raise UnreadableError("Say what was played, as in `hand {points}`.", points=points)
    in_seat_order = is_in_seat_order(words[0], table)
    if so_far and not verb and not in_seat_order:
        return Parsed(so_far.plus(_one_for_each_side(clauses, table), table), is_part=True)
    if not in_seat_order and not looks_named(words, table, notation.keywords):
        return Parsed(notation.parse(verb, clauses, table))
    if verb is Verb.MELD:
        raise UnreadableError("Counted points close a hand.", "Enter them with `hand`, not `meld`.")
    if in_seat_order:
        return Parsed(notation.parse_in_seat_order(words, table))
    return Parsed(notation.counted_points.plus(clauses, table))


def _one_for_each_side(clauses: Sequence[Clause], table: Table) -> list[Clause]:
    """Split a clause such as `a=1 b=2`, which is two parts."""
    keywords, alone = table.format.keywords, []
    for clause in clauses:
        alone += [[word] for word in clause] if looks_named(clause, table, keywords) else [clause]
    return alone


def begins_entry(word: str, table: Table) -> bool:
    """Tell whether a line's first word is a verb, a number, or the start of a clause."""
    if verb_of(word, table):
        return True
    name = re.split("[,=+]", word)[0]
    return (
        is_in_seat_order(word, table)
        or bool(table.matching(name))
        or normalise(name) in table.format.standalone_keywords
        or table.format.wording.can_begin(name)
    )


def write_entry(entry: Entry, table: Table) -> str:
    """Write an entry as a whole line, with its verb."""
    return f"{as_command(entry.verb, table)} {entry.write(table)}"
