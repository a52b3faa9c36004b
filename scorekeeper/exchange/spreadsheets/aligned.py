"""Reads text in columns, where spaces part the cells and alignment shows a blank."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import Fault, FaultyFileError
from scorekeeper.core.messages import Message
from scorekeeper.exchange.spreadsheets.cells import Row, check_size, has_digit, is_blank, is_numeric
from scorekeeper.exchange.spreadsheets.headings import is_player, is_total

_CELL = re.compile(
    r'"[^"]*"'
    r"|\d{1,2}\.? [^\W\d]{3,9}\.? \d{4}(?!\S)|[^\W\d]{3,9} \d{1,2}, \d{4}(?!\S)"  # 3 April 2024
    r"|\S+(?: [&+] \S+)*"  # Ann & Cat
)
_WORDS_IN_A_CELL = 3
"""The most words that a cell has, as in `Ann & Cat`. It bounds the work on a line."""
_ODD_SPACE = re.compile(r"[^\S ]")
_WIDELY_SPACED = re.compile(r"\S+(?: \S+)*")
_COMMENT = re.compile(r"(?<!\S)#(?: .*)?$")
_LABEL = re.compile(r"\s*[^\W\d]+(?: [^\W\d]+)+:?")

_Numbered = list[tuple[int, str]]


class _Cell(NamedTuple):
    text: str
    start: int
    end: int

    def overlaps(self, other: "_Cell") -> bool:
        return self.start < other.end and other.start < self.end


def read_rows(lines: Sequence[str], widest: int) -> list[Row]:
    """Cut aligned lines into rows of at most `widest` cells."""
    numbered = [
        (n, _ODD_SPACE.sub(" ", line.expandtabs()))
        for n, line in enumerate(lines, 1)
        if line.strip()
    ]
    words = 0
    for number, line in numbered:
        in_line = len(line.split(maxsplit=_WORDS_IN_A_CELL * widest))
        words += in_line
        check_size(number, math.ceil(in_line / _WORDS_IN_A_CELL), words, widest)
    numbered = _without_comments(numbered)
    split = [_body_cells(line) for _, line in numbered]
    first = next((index for index, cells in enumerate(split) if _is_hand(cells)), len(split))
    top = next((i for i in reversed(range(first)) if _is_header(numbered[i][1])), None)
    begin = first if top is None else top + 1
    rows = [
        Row(number, [line.strip()]) for number, line in numbered[: first if top is None else top]
    ]
    hands = [cells for cells in split[begin:] if _is_hand(cells)]
    if top is None:
        header = max(hands, key=len, default=[])
        header = [cell for cell in header if has_digit(cell.text) or is_blank(cell.text)]
    else:
        header = _header(*numbered[top], hands)
        rows.append(Row(numbered[top][0], [cell.text for cell in header]))
    aligned = all(
        all(map(_Cell.overlaps, cells, header)) for cells in hands if len(cells) == len(header)
    )
    for (number, line), cells in zip(numbered[begin:], split[begin:], strict=True):
        in_words = not has_digit(line) and not all(is_blank(cell.text) for cell in cells)
        rows.append(
            Row(number, [line.strip()]) if in_words else _place(number, cells, header, aligned)
        )
    return rows


def _without_comments(numbered: _Numbered) -> _Numbered:
    """Drop `#` comments, but keep a header that has `#` over its hand numbers."""
    if not any("#" in line for _, line in numbered):
        return numbered
    bare = [(number, _COMMENT.sub("", line)) for number, line in numbered]
    first = next((at for at, (_, line) in enumerate(bare) if _is_hand(_body_cells(line))), 0)
    hand = _body_cells(bare[first][1])
    fitting = [_cells(line) for _, line in bare[:first] if _is_header(line)]
    fitting = [cells for cells in fitting if len(cells) >= len(hand)]
    for at in reversed(range(first)):
        line = numbered[at][1]
        cells = _cells(line)
        if line != bare[at][1] and _is_header(line) and len(cells) >= len(hand):
            numbers_hands = cells[0].text == "#" and hand[0].text in ("1", "1.")
            is_title = all(is_player(each[0].text) for each in fitting)
            if not fitting or (numbers_hands and is_title and len(cells) == len(hand)):
                bare[at] = numbered[at]
                break
    return [(number, line) for number, line in bare if line.strip()]


def _cells(line: str, pattern: re.Pattern[str] = _CELL, start: int = 0) -> list[_Cell]:
    return [
        _Cell(found[0].strip('"').strip(), *found.span()) for found in pattern.finditer(line, start)
    ]


def _body_cells(line: str) -> list[_Cell]:
    label = _LABEL.match(line)
    if label and is_total(label[0]):
        return [_Cell(label[0].strip(), *label.span()), *_cells(line, start=label.end())]
    return _cells(line)


def _is_hand(cells: Sequence[_Cell]) -> bool:
    return sum(is_numeric(cell.text) for cell in cells[:40]) > 1 and any(
        has_digit(cell.text) or is_blank(cell.text) for cell in cells[:2]
    )


def _is_header(line: str) -> bool:
    cells = _cells(line)
    return len(cells) > 1 and not any(
        cell.text[:1].isdigit() or is_numeric(cell.text) for cell in cells
    )


def _header(number: int, line: str, hands: Sequence[Sequence[_Cell]]) -> list[_Cell]:
    """Cut the header into cells. A name keeps its space if wider gaps give the right count."""
    header, wide = _cells(line), _cells(line, _WIDELY_SPACED)
    if not hands:
        return header
    widths = Counter(map(len, hands))
    if len(wide) in widths and len(header) not in widths:
        header = wide
    # A trailing heading such as Notes may well have nothing under it.
    named = max((i + 1 for i, cell in enumerate(header) if is_player(cell.text)), default=0)
    filled = max(sum(not cell.text[:1].isalpha() for cell in cells) for cells in hands)
    if header != wide and widths.most_common(1)[0][0] < named and filled < named:
        message = Message(
            "there are more names here than columns below. Put a name that has a space in it "
            "in double quotes."
        )
        raise FaultyFileError([Fault(number, message)])
    corner = hands[0][0]
    if len(hands[0]) > len(header) and corner.end <= header[0].start:
        return [corner._replace(text=""), *header]
    return header


def _place(number: int, cells: Sequence[_Cell], header: Sequence[_Cell], aligned: bool) -> Row:
    texts = [cell.text for cell in cells]
    if len(cells) >= len(header):
        # The words of a note are one cell, whatever numbers are among them.
        tail = range(max(len(header) - 1, 1), len(texts))
        note = next(
            (i for i in tail if not is_numeric(texts[i]) and not is_blank(texts[i])), len(texts)
        )
        return Row(number, [*texts[:note], " ".join(texts[note:])])
    starts, ends = [each.start for each in header], [each.end for each in header]
    under = [range(bisect_right(ends, cell.start), bisect_left(starts, cell.end)) for cell in cells]
    placed = {
        columns[0]: text for columns, text in zip(under, texts, strict=True) if len(columns) == 1
    }
    if aligned and len(placed) == len(cells):
        return Row(number, [placed.get(index, "") for index in range(len(header))])
    return Row(number, texts, loose=True)
