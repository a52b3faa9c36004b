"""A typed line as an entry, and back."""

import re
from collections.abc import Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.model import SCORING_VERBS, SEATING_VERBS, Verb
from scorekeeper.core.points import is_number
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.games.clauses import split_clauses
from scorekeeper.games.counted import NamedPoints, is_positional, looks_named, read_in_seat_order
from scorekeeper.games.entry import Entry, Moment, UnfinishedHand
from scorekeeper.games.game import Game
from scorekeeper.games.penalty import read_penalty
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.seating import Spell, read_seating

VERBS = {verb.value: verb for verb in SCORING_VERBS}
_SEATING = {verb.value: verb for verb in SEATING_VERBS}


def verb_of(word: str, table: Table) -> Verb | None:
    """A seating verb gives way to a player whom it could name, and is then written `/join`."""
    if verb := VERBS.get(word.lower()):
        return verb
    verb = _SEATING.get(word.lower().removeprefix("/"))
    return verb if verb and len(table.matching(word)) != 1 else None


def read_entry(words: Sequence[str], moment: Moment, spell: Spell = str) -> Entry:
    """Read any line of a sheet. `hand` and `meld` may leave out their verb."""
    read = read_line(words, moment, spell)
    return read if isinstance(read, Entry) else read.finish(moment.table)


def read_line(words: Sequence[str], moment: Moment, spell: Spell = str) -> Entry | UnfinishedHand:
    """The same, but a hand that may lack some sides is not yet refused for that."""
    table, notation = moment.table, game_of(moment.table).notation
    words = list(filter(str.strip, words))
    verb = verb_of(words[0], table) if words else None
    rest = words[1:] if verb else words
    if verb is Verb.PENALTY:
        return read_penalty(rest, moment)
    if verb and verb in SEATING_VERBS:
        return read_seating(verb, rest, table, spell)
    if verb is not Verb.MELD and rest and all(map(is_number, rest)) and "," not in "".join(rest):
        return read_in_seat_order(rest, table)  # The commonest line needs no cutting up.
    clauses = split_clauses(rest, table)
    flat = [word for clause in clauses for word in clause]
    if not flat:
        raise UnreadableError(f"Say what was played, as in `hand {_numbers(table)}`.")
    positional = is_positional(flat[0], table)
    if not positional and not looks_named(flat, table, notation.keywords):
        return notation.read(verb, clauses, table)
    if verb is Verb.MELD:
        raise UnreadableError("Counted points close a hand. Enter them with `hand`, not `meld`.")
    return read_in_seat_order(flat, table) if positional else NamedPoints().plus(clauses, table)


def with_part(
    hand: UnfinishedHand | None, words: Sequence[str], table: Table
) -> UnfinishedHand | None:
    """The hand with one more line, or None if the line is a whole entry, as any with a verb is."""
    if verb_of(words[0], table):
        return None
    notation = game_of(table).notation
    hand = hand or notation.empty_hand
    if hand is None or is_positional(words[0], table):
        return None
    clauses = []
    for clause in split_clauses(words, table):
        named = looks_named(clause, table, notation.keywords)
        clauses += [[word] for word in clause] if named else [clause]
    return hand.plus(clauses, table)


def begins_entry(word: str, table: Table) -> bool:
    """Whether a line's first word is a verb, a number, or the start of a clause."""
    if verb_of(word, table):
        return True
    name = re.split("[,=+]", word)[0]
    return (
        is_positional(word, table)
        or bool(table.matching(name))
        or normalise(name) in game_of(table).notation.clause_words
    )


def write_entry(entry: Entry, table: Table) -> str:
    slash = "" if verb_of(entry.verb, table) else "/"
    return f"{slash}{entry.verb} {entry.write(table)}"


def examples(table: Table) -> list[tuple[str, str]]:
    """The game's sample entries, with this table's names and card letters."""
    first = [table.names[table.sides[side][0]] for side in table.playing]
    points = _numbers(table).split()
    named = " ".join(f"{quote(name)}={value}" for name, value in zip(first, points, strict=True))
    return [
        (
            _respelt(entry, table).format(
                *map(quote, first), numbers=" ".join(points), named=named
            ),
            why,
        )
        for entry, why in game_of(table).guide.examples
    ]


def _numbers(table: Table) -> str:
    points = game_of(table).guide.points
    return " ".join(str(points[side % len(points)]) for side in range(len(table.playing)))


def _respelt(entry: str, table: Table) -> str:
    english = table.in_english().cards
    return " ".join(
        table.cards.spell(cards) if (cards := english.find(word)) else word
        for word in entry.split()
    )


def entry_words(game: Game, names: Sequence[str], before: Sequence[str]) -> list[str]:
    """What may come next in an entry that has these words so far."""
    if before and before[0].lower() == Verb.PENALTY:
        kinds = [offence.key for offence in game.rules.offences]
        by_dealer = [offence.key for offence in game.rules.offences if offence.by_dealer]
        return {1: [*names, *by_dealer], 2: kinds}.get(len(before), [])
    if before and before[0].lower().removeprefix("/") in _SEATING:
        return list(names)
    if not before or before[-1].endswith(",") or (len(before) == 1 and before[0].lower() in VERBS):
        return [*names, *game.notation.clause_words]
    own = [word for word in game.notation.keywords if word not in game.notation.clause_words]
    return list(names) if "=" in before[-1] and not game.notation.empty_hand else own
