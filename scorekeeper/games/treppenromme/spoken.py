"""Understands Treppenrommé as people say it, and guesses at their typing errors."""

from collections.abc import Sequence

from scorekeeper.core.cards import RANK_WORDS
from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause, reworded
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import OUT
from scorekeeper.games.treppenromme.melds import SHORTEST_MELD, Meld, make_meld
from scorekeeper.games.treppenromme.scoring import LEFT

_HAS = "has"
_PHRASES = {
    **dict.fromkeys(["o", "raus", "went out", "is out", "goes out", "ist raus"], OUT),
    **dict.fromkeys(["l", "has left", "left with", "is left with", "holds", "keeps"], LEFT),
    **dict.fromkeys(["had", "hat", "have"], _HAS),
    **dict.fromkeys(["plus", "laid off", "lays off", "lay off"], "+"),
    **dict.fromkeys(["and", "with", "laid", "lays", "melded", "melds", "laid nothing"], ""),
    "sits out": "-",
    "sat out": "-",
}


def from_speech(clause: Clause, table: Table) -> Clause:
    """Put a clause such as `Ann laid 777 and went out` into the notation's own words."""
    name, *words = clause
    words = [f"{LEFT}{w[1:]}" if normalise(w).startswith("l=") else w for w in words]
    words = reworded([piece for word in words for piece in _apart(word, table)], _PHRASES)
    result = [name]
    for word in table.cards.spell_out(words):
        if normalise(result[-1]) == _HAS and result[1:] and is_meld(word, table):
            raise AmbiguousError(
                "Did {name} lay {word:q}, or have it left?",
                "Leave `has` out, or write `left`.",
                name=name,
                word=word,
            )
        if result[-1] == "+":
            result[-1] += word
        elif normalise(word) != LEFT or _HAS not in map(normalise, result[1:]):  # has K 9 left
            result.append(word)
    return [name, *(LEFT if normalise(word) == _HAS else word for word in result[1:])]


def likely_meaning(clause: Clause, table: Table) -> Clause:
    """Repair cards that were spaced out, a lay-off without its `+`, and points without `=`."""
    name, *words = clause
    if len(words) == 2 and all(map(str.isdecimal, words)) and not is_meld(words[0], table):
        return [name, "/".join(words)]
    end = next((at for at, word in enumerate(words) if normalise(word) in (OUT, LEFT)), len(words))
    laid, ending = words[:end], words[end:]
    if len(ending) == 2 and ending[1].isdecimal() and not table.cards.find(ending[1]):
        ending = [f"{LEFT}={ending[1]}"]
    if (
        ending
        and len(laid) == 1
        and len(laid[0]) == 2
        and laid[0].isdecimal()
        and not table.cards.find(laid[0])
    ):
        return [f"{name}={laid[0]}", *ending]
    return [name, *_gathered(laid, table), *ending]


def could_continue(clause: Clause, word: str, table: Table) -> bool:
    """Tell whether a word could go on with the clause, and so need not begin the next."""
    key, said = normalise(word), {normalise(each) for each in clause[1:]}
    is_rank = key in RANK_WORDS and OUT not in said and not said & {"o", "raus"}
    return is_rank or key in (OUT, LEFT, _HAS, *_PHRASES) or bool(table.cards.find(word))


def could_be_laid(word: str, table: Table) -> bool:
    """Tell whether a number is also a meld, or lay-offs, or both."""
    meld, *lay_offs = word.split("+")
    return (is_meld(meld, table) or not meld) and all(map(table.cards.find, lay_offs))


def is_meld(word: str, table: Table) -> bool:
    cards = table.cards.find(word)
    return cards is not None and isinstance(make_meld(cards), Meld)


def _apart(word: str, table: Table) -> list[str]:
    """Split `456+3` or `+ace` into its pieces."""
    first, *rest = word.split("+")
    if not rest or (first and not is_meld(first, table)):
        return [word]
    return list(filter(None, [first, *(piece for each in rest for piece in ("+", each))]))


def _gathered(words: Sequence[str], table: Table) -> list[str]:
    """Join single cards in a row into the longest melds that they make. Any other is a lay-off."""
    singles = [len(table.cards.find(word) or ()) == 1 for word in words]
    result, at = [], 0
    while at < len(words):
        ends = range(min(len(words), at + 13), at + SHORTEST_MELD - 1, -1)
        whole = (
            end for end in ends if all(singles[at:end]) and is_meld("".join(words[at:end]), table)
        )
        end = next(whole, at + 1)
        lone = (
            end == at + 1
            and singles[at]
            and not any(singles[max(at - 1, 0) : at] + singles[end : end + 1])
        )
        result.append("+" * (lone and len(words) > 1) + "".join(words[at:end]))
        at = end
    return result
