"""A worksheet of an xlsx or ods workbook as rows of cells."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from scorekeeper.core.errors import AmbiguousError, NotFoundError, ScorekeeperError, UnreadableError
from scorekeeper.core.text import listed, normalise, quoted
from scorekeeper.exchange.source import MOST_BYTES, too_large
from scorekeeper.exchange.spreadsheets.cells import Grid, Row, is_numeric, within_limits
from scorekeeper.exchange.spreadsheets.workbook_xml import Unread, survey


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_rows(data: bytes, wanted: str | None) -> Grid:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    with _unpacking():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise too_large("The workbook, unpacked,")
            unread = survey(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]
        chosen = [name for name in names if wanted is None or normalise(name) == normalise(wanted)]
        if not chosen:
            raise NotFoundError(
                f"There is no worksheet {quoted(wanted or '')}, only {listed(map(quoted, names))}."
            )
        sheets = {
            name: _rows(book.get_sheet_by_name(name).to_python(skip_empty_area=False), unread[name])
            for name in chosen
        }
    scored = [name for name, rows in sheets.items() if any(map(_has_scores, rows))] or chosen[:1]
    if len(scored) > 1:
        raise AmbiguousError(
            f"The worksheets {listed(map(quoted, scored))} all have numbers. "
            "Import one at a time with --worksheet NAME."
        )
    return Grid(sheets[scored[0]], f"the worksheet {quoted(scored[0])}")


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (ScorekeeperError, KeyboardInterrupt):
        raise
    except BaseException as error:  # The reader is Rust, whose panics are no Exception.
        raise UnreadableError(
            "The file is not an xlsx or ods workbook that can be read: it may be damaged, "
            "protected by a password, or another kind of archive."
        ) from error


def _rows(values: Sequence[Sequence[object]], unread: Unread) -> list[Row]:
    rows = {number: [_text(value) for value in row] for number, row in enumerate(values, 1)}
    for (number, column), text in unread.items():
        cells = rows.setdefault(number, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = text
    return within_limits(Row(number, cells) for number, cells in sorted(rows.items()))


def _text(value: object) -> str:
    if isinstance(value, float):
        # Sums of decimals leave dust, and five places cannot be taken for thousands.
        return f"{value:.0f}" if abs(value - round(value, 0)) < 1e-9 else f"{value:.5f}"
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value).strip()


def _has_scores(row: Row) -> bool:
    return sum(map(is_numeric, row.cells)) > 1
