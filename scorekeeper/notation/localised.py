"""Puts entries from the reader's language into English, and back."""

import re
from collections.abc import Sequence
from functools import cache

from scorekeeper.core.cards import RANK_NAMES, RANK_WORDS
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Language, language
from scorekeeper.core.points import is_number
from scorekeeper.core.text import unaccented
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import REST, check_commas
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.penalty import find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import as_command, is_part_word, verb_of, write_entry
from scorekeeper.notation.spoken import as_line

_BEFORE_EQUALS = re.compile(r"(?<![^\s,])[^\s,=]++(?=\s*+=)")
_WORD = re.compile(r'"(?:[^"]|"")*"|[^\s,=]+')


def to_english(words: Sequence[str], table: Table) -> list[str]:
    """Put a line's keywords and names of cards into English. Names and reasons stay as they are."""
    first = words[0] if words else ""
    verb = verb_of(first, table)
    if verb not in (None, Verb.HAND, Verb.MELD):
        return [*words]
    lead = [first] if verb or is_part_word(first, table) else []
    check_commas(words[len(lead) :], table)
    clauses = split_clauses(words[len(lead) :], table)
    english = [_clause(clause, table) for clause in clauses]
    return [*words] if english == clauses else [*lead, *as_line(None, english)]


def with_english_keys(words: Sequence[str], table: Table) -> list[str]:
    """Put a line's verb into English, and each whole keyword before `=`.

    So `Rest=15` cannot pass for Restrepo. A player who is called just that keeps their name.
    """
    keywords = table.format.keywords
    first = words[0] if words else ""
    if (verb := in_english(first) or "") in tuple(Verb) and not table.matching(first):
        first = as_command(verb, table)
        words = [first, *words[1:]]
    if verb_of(first, table) not in (None, Verb.HAND):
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
    keywords, words, at = table.format.keywords, list[str](), 0
    counted = table.format.counted_points.keywords
    # Where no cards are left in hand, the same word is the rest of a sum.
    meanings = {"left": REST, "of": "of"} | {word: word for word in (*keywords, *counted)}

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
    first, _, rest = line.partition(" ")
    is_a_verb = first in tuple(Verb) and not table.is_whole_name(first)
    verb = local_word(first) if is_a_verb and not table.matching(local_word(first)) else first
    if first == Verb.PENALTY:
        *before, last = rest.split(" ")
        is_a_kind = find_offence([last], table) and not any(map(is_number, before))
        return " ".join([verb, *before, local_word(last) if is_a_kind else last])
    if is_a_verb and first not in (Verb.HAND, Verb.MELD):
        return f"{verb} {rest}"
    notation = table.format
    keywords = {*notation.keywords, *notation.counted_points.keywords}

    def own(found: re.Match[str]) -> str:
        word = found[0]
        local = local_word(word) if word in keywords or word.startswith("+") else word
        local = notation.wording.local(local)
        return word if table.is_whole_name(word) or table.matching(local) else local

    return f"{verb} {_WORD.sub(own, rest)}" if is_a_verb else _WORD.sub(own, line)


def show_entry(entry: Entry, table: Table) -> str:
    """Write an entry as a whole line in the reader's language."""
    return localised(write_entry(entry, table), table)
