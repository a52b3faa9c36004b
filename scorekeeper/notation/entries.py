"""A typed line as an entry, and back."""

import re
from collections.abc import Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.model import Verb
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.games.clauses import split_clauses
from scorekeeper.games.counted import is_positional, looks_counted, read_counted
from scorekeeper.games.penalty import read_penalty
from scorekeeper.games.protocol import Entry, Moment
from scorekeeper.games.table import Table

VERBS = {verb.value: verb for verb in Verb}


def read_entry(words: Sequence[str], moment: Moment) -> Entry:
    """Read `hand ...`, `meld ...` or `penalty ...`. The first two may leave out their verb."""
    table = moment.table
    words = [word for word in words if word.strip()]
    verb = VERBS.get(words[0].lower()) if words else None
    rest = words[1:] if verb else words
    if verb is Verb.PENALTY:
        return read_penalty(rest, moment)
    clauses = split_clauses(rest, table)
    flat = [word for clause in clauses for word in clause]
    if not flat:
        raise UnreadableError(f"Say what was played, as in `hand {_numbers(table)}`.")
    if not looks_counted(flat, table):
        return table.game.read(verb, clauses, table)
    if verb is Verb.MELD:
        raise UnreadableError("Counted points close a hand. Enter them with `hand`, not `meld`.")
    return read_counted(flat, table)


def begins_entry(word: str, table: Table) -> bool:
    """Whether a line's first word is a verb, a number, or the start of a clause."""
    name = re.split("[,=+]", word)[0]
    return (
        word.lower() in VERBS
        or is_positional(word, table)
        or bool(table.matching(name))
        or normalise(name) in table.game.clause_words
    )


def write_entry(entry: Entry, table: Table) -> str:
    return f"{entry.verb} {entry.write(table)}"


def examples(table: Table) -> list[tuple[str, str]]:
    """The game's sample entries, with this table's names and card letters."""
    first = [table.names[side[0]] for side in table.sides]
    points = _numbers(table).split()
    named = " ".join(f"{quote(name)}={value}" for name, value in zip(first, points, strict=True))
    return [
        (
            _respelt(entry, table).format(
                *map(quote, first), numbers=" ".join(points), named=named
            ),
            why,
        )
        for entry, why in table.game.examples
    ]


def _numbers(table: Table) -> str:
    points = (3, 1) if table.game.counts_down else (45, 30, 0, 15)
    return " ".join(str(points[side % len(points)]) for side in range(len(table.sides)))


def _respelt(entry: str, table: Table) -> str:
    english = table.in_english().cards
    return " ".join(
        table.cards.spell(cards) if (cards := english.find(word)) else word
        for word in entry.split()
    )
