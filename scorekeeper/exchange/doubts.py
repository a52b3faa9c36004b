"""Gathers the doubts about what an import would store, so that they are asked once, together."""

from collections.abc import Iterator, Sequence

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message, Plural
from scorekeeper.core.names import Newcomer, slips
from scorekeeper.core.text import digest
from scorekeeper.exchange.draft import Draft, ReadFile

_MOST_ROWS = 10


def file_doubts(reading: ReadFile, new: Sequence[tuple[Draft, int]]) -> list[Doubt]:
    """List the doubts about a file's `new` lines, which are each draft's from some position on."""
    rows = [row for draft, first in new for row in draft.doubts if row.position >= first]
    doubts = [*reading.doubts] if any(not first for _, first in new) else []
    for _, number, doubt in rows[:_MOST_ROWS]:
        doubts.append(
            Doubt(doubt.kind, Message("Line {line}: {doubt}", line=number, doubt=doubt.said))
        )
    if more := rows[_MOST_ROWS:]:
        said = Plural(
            "{count:,} more line is in doubt.", "{count:,} more lines are in doubt.", len(more)
        )
        keys = digest(" ".join(row.doubt.key for row in more))
        doubts.append(Doubt("more", said, about=keys))
    return doubts


def mistyped_names(newcomers: Sequence[Newcomer]) -> Iterator[Doubt]:
    """Doubt the new names of a file that resemble known ones."""
    advice = Message("`--rename OLD=NEW` reads a name as another.")
    return (Doubt(doubt.kind, doubt.said + advice) for doubt in slips(newcomers))
