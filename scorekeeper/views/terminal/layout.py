"""Fits text to a terminal's width.

It cuts nothing short, and reads nothing as markup.
"""

import re
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.core.messages import Message
from scorekeeper.core.text import DIRECTION_MARKS, unmarked

Lines = list[Text]
Piece = str | Text

GAP = "  "
WIDE_GAP = "   "
_LONGEST_USUAL_TERM = 40
NARROWEST_PROSE = 18
"""A last column with less room than this is not worth wrapping."""
# A command in backticks stays on one line, so that it can be copied.
_WORD = re.compile(r"(?:`[^`]*`|[^ ])+")


def size(piece: Piece) -> int:
    """Measure text in the terminal's columns."""
    return cell_len(piece if isinstance(piece, str) else piece.plain)


def as_shown(line: Text) -> Text:
    """Drop a line's direction marks. They take no room, so its layout stands."""
    if unmarked(line.plain) == line.plain:
        return line
    marks = [at for at, letter in enumerate(line.plain) if letter in DIRECTION_MARKS]
    return Text().join(line.divide([cut for at in marks for cut in (at, at + 1)])[::2])


def flow(
    pieces: Iterable[Piece], width: int, gap: str = " ", first: Piece = "", rest: str | None = None
) -> Lines:
    """Fill lines with pieces, and break a piece only if it cannot have a line to itself.

    The first line begins with `first`, and the others with `rest`, which by default lines up with
    that.
    """
    rest = " " * size(first) if rest is None else rest
    lines, used, fresh = [Text.assemble(first)], size(first), True
    for piece in pieces:
        text = Text(piece) if isinstance(piece, str) else piece
        parts = [text] if size(text) + len(rest) <= width else list(text.split(" "))
        for index, part in enumerate(parts):
            space = "" if fresh else " " if index else gap
            if not fresh and used + len(space) + size(part) > width:
                lines.append(Text(rest))
                used, space = len(rest), ""
            lines[-1].append(space).append_text(part)
            used, fresh = used + len(space) + size(part), False
    return lines


def prose(
    text: str, width: int, style: str = "", first: Piece = "", rest: str | None = None
) -> Lines:
    """Wrap a text at its spaces. `first` and `rest` begin its lines, as for `flow`."""
    return flow((Text(word, style) for word in _WORD.findall(text)), width, " ", first, rest)


def commas(pieces: Sequence[str], end: str = "") -> list[str]:
    """Put a comma after each piece of a list, and `end` after the last."""
    return [f"{piece}," for piece in pieces[:-1]] + [f"{piece}{end}" for piece in pieces[-1:]]


def pad(piece: Piece, width: int, *, right: bool = False) -> Text:
    space = " " * (width - size(piece))
    return Text.assemble(space, piece) if right else Text.assemble(piece, space)


def heading(text: str, width: int) -> Lines:
    """Lay out a heading in bold, under an empty line."""
    return [Text(), *prose(text, width, "bold")]


def rule(width: int) -> Text:
    """Draw a horizontal line."""
    return Text("─" * width, "dim")


def terms(
    pairs: Iterable[tuple[str | Message, str | Message]], width: int, indent: str = GAP
) -> Lines:
    """Lay out terms with their meanings beside them, or under them where there is no room."""
    rows = [(str(term), str(meaning)) for term, meaning in pairs]
    # One very long term must not squeeze the meanings of all the others.
    longest = max(width // 2, _LONGEST_USUAL_TERM)
    column = max((size(term) for term, _ in rows if size(term) <= longest), default=0) + len(GAP)
    lines: Lines = []
    for term, meaning in rows:
        if size(term) < column and width - len(indent) - column >= NARROWEST_PROSE:
            lines += prose(
                meaning, width, first=Text.assemble(indent, pad(Text(term, "cyan"), column))
            )
        else:
            lines += prose(term, width, "cyan", indent) + prose(meaning, width, first=indent + GAP)
    return lines


def grid(
    headings: Sequence[str],
    rows: Sequence[Sequence[Piece]],
    width: int,
    right: Collection[int] = (),
) -> Lines:
    """Lay out a table whose last column may wrap. If it cannot fit, each row becomes a paragraph.

    The columns with the indexes in `right` are aligned to the right.
    """
    sizes = [max(map(size, column)) for column in zip(headings, *rows, strict=True)]
    before_last = sum(sizes[:-1]) + len(GAP) * (len(sizes) - 1)
    if before_last + min(sizes[-1], NARROWEST_PROSE) > width:
        return [line for row in rows for line in _paragraph(headings, row, width, right)]
    lines: Lines = []
    for row in ([Text(heading, "bold") for heading in headings], *rows):
        *cells, last = (
            pad(cell, sizes[index], right=index in right)
            if index in right or index < len(row) - 1
            else cell
            for index, cell in enumerate(row)
        )
        lines += flow([last], width, first=Text(GAP).join([*map(Text.assemble, cells), Text()]))
    lines.insert(1, rule(min(width, before_last + sizes[-1])))
    return lines


def _paragraph(
    headings: Sequence[str], row: Sequence[Piece], width: int, labelled: Collection[int]
) -> Lines:
    pieces = [
        Text.assemble(f"{heading} " if index and index in labelled else "", cell)
        for index, (heading, cell) in enumerate(zip(headings, row, strict=True))
        if size(cell)
    ]
    return flow(pieces, width, GAP, rest=WIDE_GAP)
