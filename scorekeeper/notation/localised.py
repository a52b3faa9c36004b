"""This module puts entries from the reader's language into English, and back."""

import re
from collections.abc import Sequence
from functools import cache

from scorekeeper.core.cards import RANK_NAMES, RANK_WORDS
from scorekeeper.core.languages import in_english, local_word
from scorekeeper.core.messages import Language, language
from scorekeeper.core.text import unaccented
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import REST, check_commas
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.facts.scoring import scoring_of
from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import is_part_word, verb_of, write_entry
from scorekeeper.notation.spoken import as_line

_BEFORE_EQUALS = re.compile(r"(?<![^\s,])[^\s,=]++(?=\s*+=)")
_WORD = re.compile(r'"(?:[^"]|"")*"|[^\s,=]+')


def to_english(words: Sequence[str], table: Table) -> list[str]:
    """Put a line's keywords and names of cards into English. Names and reasons stay as they are."""
    first, *rest = words or [""]
    if in_english(first) == Verb.PENALTY and not table.matching(first):
        return [Verb.PENALTY, *rest]
    verb = verb_of(first, table)
    if verb not in (None, Verb.HAND, Verb.MELD):
        return [*words]
    lead = [first] if verb or is_part_word(first, table) else []
    check_commas(words[len(lead) :], table)
    clauses = split_clauses(words[len(lead) :], table)
    english = [_clause(clause, table) for clause in clauses]
    return [*words] if english == clauses else [*lead, *as_line(None, english)]


def with_english_keys(words: Sequence[str], table: Table) -> list[str]:
    """Put each whole keyword before `=` into English, so that `Rest=15` cannot pass for Restrepo.

    A player who is called just that keeps their name.
    """
    keywords = game_of(table).notation.keywords
    first = words[0] if words else ""
    is_penalty = in_english(first) == Verb.PENALTY and not table.matching(first)
    if is_penalty or verb_of(first, table) not in (None, Verb.HAND):
        return [*words]

    def english(found: re.Match[str]) -> str:
        keyword = in_english(found[0]) or ""
        return found[0] if table.is_whole_name(found[0]) or keyword not in keywords else keyword

    # The sign may begin the next word, and a word may be a name with spaces.
    signs = ["=" * word.startswith("=") for word in (*words, "")][1:]
    return [
        word
        if table.is_whole_name(word.partition("=")[0])
        else _BEFORE_EQUALS.sub(english, word + sign).removesuffix(sign)
        for word, sign in zip(words, signs, strict=True)
    ]


def _clause(clause: Clause, table: Table) -> Clause:
    keywords, words, at = game_of(table).notation.keywords, list[str](), 0
    # Where no cards are left in hand, the same word is the rest of a sum.
    meanings = {"left": REST, "of": "of"} | {word: word for word in keywords}

    def meaning(text: str) -> str | None:
        is_a_name = table.is_whole_name(text) if at else table.matching(text)
        return None if is_a_name else meanings.get(in_english(text) or "") or _rank(text, table)

    while at < len(clause):
        before, equals, after = clause[at].partition("=")
        if clause[at + 1 :] and (phrase := meaning(" ".join(clause[at : at + 2]))):
            words, at = [*words, phrase], at + 2
            continue
        value = meanings.get(in_english(after) or "", after)
        words, at = [*words, (meaning(before) or before) + equals + value], at + 1
    return words


def _rank(word: str, table: Table) -> str | None:
    """Give the letter for a court card's name, or for a rank as a screen names it."""
    word = word.strip("()")
    plurals = _rank_names(language.get())
    rank = RANK_WORDS.get(in_english(word) or "") or plurals.get(unaccented(word))
    return table.cards.rank(rank) if rank else None


@cache
def _rank_names(spoken: Language) -> dict[str, int]:
    return {unaccented(spoken.catalogue.gettext(n.text)): rank for rank, n in RANK_NAMES.items()}


def localised(line: str, table: Table) -> str:
    """Put the keywords of an English line into the reader's language. It can be typed back."""
    verb, _, rest = line.partition(" ")
    if verb == Verb.PENALTY:
        return line if table.matching(local_word(verb)) else f"{local_word(verb)} {rest}"

    def own(found: re.Match[str]) -> str:
        word = local_word(found[0]) if found[0] in game_of(table).notation.keywords else found[0]
        if scoring := scoring_of(table):
            word = vocabulary_of(scoring).local(word)
        return found[0] if table.is_whole_name(found[0]) or table.matching(word) else word

    return _WORD.sub(own, line)


def show_entry(entry: Entry, table: Table) -> str:
    """Write an entry as a whole line in the reader's language."""
    return localised(write_entry(entry, table), table)
