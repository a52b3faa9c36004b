"""Cuts lines of text into cells, by whichever separator they turn out to use."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence

from scorekeeper.core.dates import possible_dates
from scorekeeper.core.errors import Fault, FaultyFileError
from scorekeeper.core.messages import Message
from scorekeeper.exchange.spreadsheets import aligned
from scorekeeper.exchange.spreadsheets.cells import Grid, Row, is_numeric, within_limits

# Where two fit equally the earlier wins, since a comma may be a decimal point.
_SEPARATORS = {
    "\t": Message("text separated by tabs"),
    ";": Message("text separated by semicolons"),
    "|": Message("text separated by bars"),
    ",": Message("text separated by commas"),
}
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
# Code fences, and the lines that are ruled under a header or above a total.
_DECORATION = re.compile(r"\s*```.*|(?=[-=_─+|:;,\s]*$).*[-=_─]{3}.*")
_TWO_NUMBERS = re.compile(r"\d[\s;|]+[-+−]?\d")


def read_rows(lines: Sequence[str], widest: int) -> Grid:
    """Cut lines into rows of at most `widest` cells."""
    hint = _EXCEL_HINT.fullmatch(lines[0])
    lines = ["" if _DECORATION.fullmatch(line[:500]) else line for line in lines]
    if hint:
        lines[0] = ""
    separator = hint[1] if hint and hint[1] in _SEPARATORS else _separator(lines)
    if separator is None:
        return Grid(
            within_limits(aligned.read_rows(lines, widest), widest), Message("text in columns")
        )
    rows = within_limits(_split(lines, separator), widest)
    return Grid(rows, _SEPARATORS[separator])


def _split(lines: Sequence[str], separator: str) -> Iterator[Row]:
    ended = False

    def feed() -> Iterator[str]:
        nonlocal ended
        yield from (f"{line}\n" for line in lines)
        ended = True

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # An unclosed quote swallows the rows after it, up to the end or the next quote.
            end = reader.line_num
            if ended or (
                end > start
                and _hides_rows(cells, separator)
                and not _is_note(lines[start - 1 : end], separator)
            ):
                raise FaultyFileError([Fault(start, Message('A quote (") here is never closed.'))])
            # A long sheet repeats the same few cells, which then share their memory.
            yield Row(start, list(map(sys.intern, map(str.strip, cells))))
            start = end + 1
    except csv.Error:
        raise FaultyFileError(
            [Fault(start, Message("A cell here is too long. Is a quote unclosed?"))]
        ) from None


def _hides_rows(cells: Sequence[str], separator: str) -> bool:
    lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(
        sum(is_numeric(part.strip()) for part in line.split(separator)) > 1 for line in lines
    )


def _is_note(lines: Sequence[str], separator: str) -> bool:
    """Tell whether a quoted cell of several lines is a real note, and no unclosed quote."""
    try:
        cells = next(
            csv.reader(
                (f"{line}\n" for line in lines),
                delimiter=separator,
                skipinitialspace=True,
                strict=True,
            )
        )
    except csv.Error:
        return False
    notes = (cell.strip(" ") for cell in cells if "\n" in cell)
    return not any(note.startswith("\n") or note.endswith(separator) for note in notes)


def _separator(lines: Sequence[str]) -> str | None:
    """Find the separator under which most lines are rows of numbers, or None for spaces."""
    sample = [line[:2000] for line in lines[: _SAMPLE_LINES * 10] if line.strip()][:_SAMPLE_LINES]
    fits = {
        separator: sum(
            _is_row(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
            for line in sample
        )
        for separator in _SEPARATORS
    }
    best = max(fits, key=fits.__getitem__)
    spaced = sum(sum(map(is_numeric, line.split())) > 1 for line in sample)
    if not fits[best] and not spaced:
        return next((each for each in _SEPARATORS if any(each in line for line in sample)), None)
    return best if fits[best] * 2 >= spaced else None


def _is_row(cells: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in cells]
    unsplit = any(
        _TWO_NUMBERS.search(cell)
        and not any(map(str.isalpha, cell))
        and not possible_dates(cell)
        and not is_numeric(cell)
        for cell in cells
    )
    return len(cells) > 1 and not unsplit and any(map(is_numeric, cells))
