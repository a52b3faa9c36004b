"""A hand that is entered one player at a time, as each finishes counting."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from scorekeeper.core.errors import IllegalError, IncompleteError, ScorekeeperError
from scorekeeper.core.model import Verb
from scorekeeper.core.text import normalise, quoted
from scorekeeper.games.clauses import Clause, split_clauses
from scorekeeper.games.counted import is_positional, looks_counted
from scorekeeper.games.protocol import Moment
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import VERBS, read_entry


class Parts(NamedTuple):
    clauses: tuple[tuple[int | None, Clause], ...] = ()
    """Each clause with its player (None for `blocked`), in the order typed."""

    def __bool__(self) -> bool:
        return bool(self.clauses)

    @property
    def words(self) -> list[str]:
        """All the parts as the words of one entry."""
        words = [word for _, clause in self.clauses for word in (*clause, ",")]
        return [Verb.HAND, *words] if words else []

    def plus(self, words: Sequence[str], table: Table) -> Self:
        """With one more line. A player's new part replaces their earlier one."""
        new: dict[int | None, Clause] = {}
        for clause in _single_clauses(words, table):
            name = clause[0].partition("=")[0]
            player = None if normalise(name) in table.game.clause_words else table.find(name)
            if new.setdefault(player, clause) is not clause:
                raise IllegalError(f"{quoted(name)} appears twice. Give one clause each.")
        kept = [(player, clause) for player, clause in self.clauses if player not in new]
        return type(self)((*kept, *new.items()))

    def missing(self, table: Table) -> list[str]:
        entered = {player for player, _ in self.clauses}
        return [name for player, name in table.names.items() if player not in entered]

    def without_last(self) -> Self:
        return type(self)(self.clauses[:-1])


def is_part(words: Sequence[str], table: Table) -> bool:
    """Whether a line may be less than a whole hand. One with a verb never is."""
    return (
        table.game.entered_in_parts
        and words[0].lower() not in VERBS
        and not is_positional(words[0], table)
    )


def is_sound_part(words: Sequence[str], moment: Moment) -> bool:
    """Whether all that is wrong with a line is that others' parts are missing."""
    try:
        read_entry(words, moment)
    except ScorekeeperError as error:
        return isinstance(error, IncompleteError)
    return False


def _single_clauses(words: Sequence[str], table: Table) -> list[Clause]:
    clauses: list[Clause] = []
    for clause in split_clauses(words, table):
        clauses += [[word] for word in clause] if looks_counted(clause, table) else [clause]
    return clauses
