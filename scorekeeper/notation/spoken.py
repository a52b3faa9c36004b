"""Understands entries as people say them, and guesses what a faulty one meant.

It is used only on a line that the strict notation refuses.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from scorekeeper.core.cards import LANGUAGES, CardLanguage
from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import nearest, normalise
from scorekeeper.core.words import join
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import (
    check_commas,
    is_in_seat_order,
    is_one_number_each,
    points_or_melds,
)
from scorekeeper.engine.penalty import find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import split_verb

_LONGEST_NAME = 5
"""The most words that a name is taken to have."""


def may_be_speech(line: Sequence[str], table: Table) -> bool:
    """Tell whether a line is a hand or melds by name. No other kind has a spoken form."""
    verb, words = split_verb(line, table)
    is_play = verb in (None, Verb.HAND, Verb.MELD)
    return is_play and bool(words) and not is_in_seat_order(words[0], table)


def from_speech(line: Sequence[str], table: Table) -> list[str]:
    """Put a line such as `Ann has three kings` into the strict notation."""
    notation, (verb, words) = table.format, split_verb(line, table)
    check_commas(words, table)
    typed = split_clauses(words, table)
    if len(typed) == 1 and find_offence(typed[0][1:], table):
        return [Verb.PENALTY, *typed[0]]
    flat = [word for clause in typed for word in clause]
    pairs = [flat[at : at + 2] for at in range(0, len(flat), 2)]
    # In a game with no cards to type, a number beside a name can only be points.
    is_counted = partial(is_one_number_each, table=table, of_all=bool(notation.entries))
    clauses = pairs if is_counted(pairs) else _at_names(typed, table)
    if verb is not Verb.MELD and is_counted(clauses):
        melds = [number for _, number in clauses if notation.could_be_melds(number, table)]
        if not melds:
            return as_line(verb, [["=".join(clause)] for clause in clauses])
        if len(melds) < len(clauses) or not notation.melds_stand_alone:
            raise points_or_melds(clauses, melds[0], table)
    return as_line(verb, [notation.from_speech(clause, table) for clause in clauses])


def likely_meanings(
    line: Sequence[str], table: Table
) -> Iterator[tuple[list[str], Message | None]]:
    """Give the lines that a refused one may have meant, each with any remark.

    They may not be legal.
    """
    notation, (verb, words) = table.format, split_verb(line, table)
    clauses = _at_names(split_clauses(words, table), table)

    def rewrite(clauses: Sequence[Clause]) -> list[str]:
        typed_right = ([name, *(_keyword(word, table) for word in rest)] for name, *rest in clauses)
        return as_line(
            verb,
            [
                notation.likely_meaning(notation.from_speech(each, table), table)
                for each in typed_right
            ],
        )

    def begins_a_name(clause: Clause, rest: Clause) -> int:
        is_prefix = len(table.matching(rest[0])) == 1 and len(rest) > 1
        return is_prefix and not (
            notation.could_continue(clause, rest[0], table) and normalise(clause[-1]) != "out"
        )

    yield rewrite(clauses), None
    yield rewrite(_cut(clauses, begins_a_name)), None
    for code, language in LANGUAGES.items():
        rewritten = [
            [name, *(_translated(word, language, table) for word in rest)]
            for name, *rest in clauses
        ]
        if rewritten != clauses:
            yield (
                rewrite(rewritten),
                Message("To type those letters, use `--cards {code}`.", code=code),
            )


def missing_word_question(
    line: Sequence[str], table: Table
) -> tuple[Message, dict[str, list[str]]] | None:
    """Ask for the one word that a line lacks, and give the whole line for each that would do."""
    verb, words = split_verb(line, table)
    clauses = split_clauses(words, table)
    for at, clause in enumerate(clauses):
        if len(table.matching(clause[0])) == 1 and (
            gap := table.format.missing_word(clause, table)
        ):
            filled = {word: [*clause[: gap.at], word, *clause[gap.at :]] for word in gap.words}
            return gap.question, {
                word: as_line(verb, [*clauses[:at], whole, *clauses[at + 1 :]])
                for word, whole in filled.items()
            }
    return None


def as_typed(words: Sequence[str]) -> str:
    """Join the words of a line as a person would type them."""
    return join(words).replace(" , ", ", ")


def as_line(verb: Verb | None, clauses: Sequence[Clause]) -> list[str]:
    """Give the words of a line from its verb and its clauses, with a comma between each two."""
    words = [word for clause in clauses for word in (*clause, ",")][:-1]
    return [verb, *words] if verb else words


def _at_names(clauses: Sequence[Clause], table: Table) -> list[Clause]:
    """Begin a new clause at each whole name, with or without a comma before it."""
    notation = table.format

    def name_size(clause: Clause, rest: Clause) -> int:
        if {normalise(rest[0]), normalise(clause[0])} & set(notation.standalone_keywords):
            return 1
        for size in range(min(len(rest), _LONGEST_NAME), 0, -1):
            name = " ".join(rest[:size]).partition("=")[0]
            if table.is_whole_name(name) and "=" not in "".join(rest[: size - 1]):
                if size == 1 and notation.could_continue(clause, name, table):
                    raise AmbiguousError(
                        "{name:q} could be the player, or part of {word}'s clause.",
                        "Put a comma before the player, or write the card or word in short.",
                        name=name,
                        word=clause[0],
                    )
                return size
        return 0

    return _cut(clauses, name_size)


def _cut(clauses: Sequence[Clause], name_size: Callable[[Clause, Clause], int]) -> list[Clause]:
    """Cut clauses further.

    `name_size` says how many of the next words are a name that begins one.
    """
    result = []
    for first, *rest in clauses:
        result.append([first])
        while rest:
            if size := name_size(result[-1], rest):
                result.append([" ".join(rest[:size])])
            else:
                result[-1].append(rest[0])
            rest = rest[size or 1 :]
    return result


def _keyword(word: str, table: Table) -> str:
    notation = table.format
    if len(word) < 3 or not word.isalpha() or notation.could_continue([""], word, table):
        return word
    return _nearest_keyword(word, notation.keywords)


@lru_cache(maxsize=256)
def _nearest_keyword(word: str, keywords: tuple[str, ...]) -> str:
    """Give the one keyword that a word is close to. The preview asks at every key."""
    close = nearest(word, keywords, cutoff=0.75)
    return close[0] if len(close) == 1 else word


def _translated(word: str, language: CardLanguage, table: Table) -> str:
    sign, letters = ("+", word[1:]) if word.startswith("+") else ("", word)
    cards = None if table.cards.find(letters) else language.find(letters)
    return sign + table.cards.spell(cards) if cards else word
