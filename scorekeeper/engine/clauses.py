"""An entry is cut at its commas into clauses, each of which begins with a player's name."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_number
from scorekeeper.core.text import normalise, printable
from scorekeeper.core.words import quote
from scorekeeper.engine.table import Table

Clause = list[str]

_COMMA = ","
_LONGEST_ENTRY = 10_000
"""The most characters in an entry. Twelve long names with points take under a thousand."""


def split_clauses(words: Sequence[str], table: Table) -> list[Clause]:
    """Cut an entry's words into clauses, keeping `NAME=POINTS` and a name with spaces whole."""
    if sum(map(len, words)) > _LONGEST_ENTRY:
        raise UnreadableError(
            "That is over the limit of {most:,} characters in an entry.", most=_LONGEST_ENTRY
        )
    clause: Clause = []
    clauses = [clause]
    for piece in (piece for word in words for piece in _pieces(word, table)):
        if piece == _COMMA:
            clauses.append(clause := [])
        elif clause and "=" in (piece[0], clause[-1][-1]):
            clause[-1] += piece
        else:
            clause.append(piece)
    return [join_name(clause, table) for clause in clauses if clause]


def reworded(words: Sequence[str], phrases: Mapping[str, str]) -> list[str]:
    """Replace each phrase of up to three words with what `phrases` has for it, longest first."""
    keys, result, at = [normalise(word) for word in words], [], 0
    while at < len(words):
        size = next(
            (
                n
                for n in (3, 2, 1)
                if at + n <= len(keys) and " ".join(keys[at : at + n]) in phrases
            ),
            0,
        )
        result += phrases[" ".join(keys[at : at + size])].split() if size else [words[at]]
        at += size or 1
    return result


def number_hint(name: str, words: Sequence[str]) -> Message | None:
    """Advise someone who typed `Ann 57` to write `Ann=57`, unless more words follow."""
    is_points = len(words) == 1 and is_number(words[0])
    return (
        Message(
            "If those are points, write `{name}={word}`.",
            name=printable(quote(name)),
            word=words[0],
        )
        if is_points
        else None
    )


def comma_hint(word: str, table: Table) -> Message | None:
    """Advise a comma before a word in the middle of a clause, if that word is a name."""
    named = table.matching(word.partition("=")[0])
    return (
        Message("Put a comma before {word} to begin that player's clause.", word=word)
        if named
        else None
    )


def _pieces(word: str, table: Table) -> Iterator[str]:
    for index, piece in enumerate(word.split(_COMMA)):
        if index:
            yield _COMMA
        parts = piece.split()
        # A word with spaces is either a name, or an entry that was quoted whole.
        if len(parts) > 1 and _is_named(piece, table):
            yield "=".join(each.strip() for each in piece.split("="))
        else:
            yield from parts


def _is_named(piece: str, table: Table) -> bool:
    if table.seated(piece) is not None:
        return True
    names, _, value = piece.partition("=")
    return len(value.split()) <= 1 and all(table.matching(name) for name in names.split("+"))


def join_name(clause: Clause, table: Table) -> Clause:
    """Take an unquoted `Mary Ann` at its start as one name, unless a Mary is playing too."""
    if "=" in clause[0] or table.seated(clause[0]) is not None:
        return clause
    for length in range(min(len(clause), 5), 1, -1):
        joined = " ".join(clause[:length])
        if "=" not in "".join(clause[: length - 1]) and (
            table.seated(joined.partition("=")[0]) is not None
        ):
            return [joined, *clause[length:]]
    return clause
