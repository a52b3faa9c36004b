"""Gathers the doubts about what an import would store, so that they are asked once, together."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message, Plural
from scorekeeper.core.names import Newcomer, slips
from scorekeeper.core.text import digest
from scorekeeper.exchange.draft import Draft, ReadFile
from scorekeeper.exchange.source import GUESSED

_MOST_ROWS = 10


def file_doubts(reading: ReadFile, new: Sequence[tuple[Draft, int]]) -> list[Doubt]:
    """List the doubts about a file's `new` lines, which are each draft's from some position on."""
    rows = [row for draft, first in new for row in draft.doubts if row.position >= first]
    doubts = [*reading.doubts, *_places(reading)] if any(not first for _, first in new) else []
    for _, number, doubt in rows[:_MOST_ROWS]:
        doubts.append(
            Doubt(
                doubt.kind,
                Message("Line {line}: {doubt}", line=number, doubt=doubt.said + doubt.advice),
            )
        )
    if more := rows[_MOST_ROWS:]:
        said = Plural(
            "{count:,} more line is in doubt.", "{count:,} more lines are in doubt.", len(more)
        )
        keys = digest(" ".join(row.doubt.key for row in more))
        doubts.append(Doubt("more", said, about=keys))
    return doubts


def in_a_new_database(reading: ReadFile, drafts: Sequence[Draft]) -> list[Doubt]:
    """List the doubts that a file has where all of it is new."""
    names = {reading.called(name) for each in drafts for name in each.contents.names.values()}
    whole = file_doubts(reading, [(each, 0) for each in drafts])
    return [*whole, *miscoded_names(reading.guessed_encoding, names)]


def mistyped_names(newcomers: Sequence[Newcomer]) -> Iterator[Doubt]:
    """Doubt the new names of a file that resemble known ones."""
    advice = Message("`--rename OLD=NEW` reads a name as another.")
    return (Doubt(doubt.kind, doubt.said + advice) for doubt in slips(newcomers))


def miscoded_names(guessed: str | None, names: Iterable[str]) -> Iterator[Doubt]:
    """Doubt the new names that look as if a guessed encoding was the wrong one."""
    for name in filter(_looks_miscoded, names if guessed else ()):
        said = Message("The encoding was guessed, and {name:q} looks misread.", name=name)
        for other in GUESSED:
            with suppress(UnicodeError):
                if not _looks_miscoded(read := name.encode(guessed or other).decode(other)):
                    said += Message("`--encoding {other}` reads {name:q}.", other=other, name=read)
        yield Doubt("encoding", said)


def _looks_miscoded(name: str) -> bool:
    """Tell whether a name has a sign or an inner capital where an accented letter would be."""
    for before, letter, after in zip(f" {name}", name, f"{name[1:]} ", strict=False):
        if letter.isascii() or letter.isspace():
            continue
        if letter == "’":  # An apostrophe is right beside a capital, as in O'Brien.
            if before.islower() and after.islower():
                return True
        elif letter in "ƒªºµˆ" or not letter.isalpha() or (letter.isupper() and before.islower()):
            return True
    return False


def _places(reading: ReadFile) -> Iterator[Doubt]:
    """Doubt a sheet whose rows all run from 1 to N, where the most points would win."""
    rows = []
    for draft in reading.drafts:
        if draft.is_exported or draft.sheet.setup.game.goal.fewer_is_better:
            return
        for line in draft.sheet.lines:
            row = sorted(each for each in line.points if each is not None)
            # Level players share a place, as in 1, 1, 3.
            if not row or any(place != 1 + row.index(place) for place in row):
                return
            rows.append(row)
    if len(rows) > 1 and any(len(set(row)) == len(row) for row in rows):
        said = Message(
            "Every row counts up from 1 in some order. If those are places, the worst player "
            "would win: give `--each-row --rule wins=lowest`."
        )
        yield Doubt("places", said)
