"""Reads a worksheet of an xlsx or ods workbook as rows of cells."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import AmbiguousError, NotFoundError, ScorekeeperError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise, quoted
from scorekeeper.exchange.source import MOST_BYTES
from scorekeeper.exchange.spreadsheets.cells import Grid, Row, is_numeric, within_limits
from scorekeeper.exchange.spreadsheets.workbook_xml import Survey, survey, without_oversized


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_rows(data: bytes, wanted: str | None, widest: int) -> Grid:
    """Read the `wanted` worksheet, or else the only one that has scores."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _unpacking():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise UnreadableError(
                    "The workbook, unpacked, is over the limit of {most} MB.",
                    "Split it up.",
                    most=MOST_BYTES >> 20,
                )
            surveys = survey(archive)
            if any(each.is_oversized for each in surveys.values()):
                data = without_oversized(archive) or data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
        asked = _asked_for(wanted, shown)
        sheets, refusals = {}, {}
        for name in asked:
            try:
                if surveys[name].is_oversized:
                    raise surveys[name].refusal(name)
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                sheets[name] = _rows(sheet.to_python(skip_empty_area=False), surveys[name], widest)
            except ScorekeeperError as error:
                refusals[name] = error
    scored = [name for name, rows in sheets.items() if any(map(_has_scores, rows))]
    if len(scored) > 1:
        raise AmbiguousError(
            "The worksheets {scored:and} all have numbers.",
            "Import one at a time with --worksheet NAME.",
            scored=map(quoted, scored),
        )
    if refusals and not scored:
        raise next(iter(refusals.values()))
    [name] = scored or asked[:1]
    hidden = [] if wanted else [each for each in shown if each not in asked]
    notes: tuple[Message | Doubt, ...] = ()
    if hidden:
        notes += (Message("Hidden worksheets left out: {names:and}.", names=map(quoted, hidden)),)
    if refusals:
        said = Message("Oversized worksheets left out: {names:and}.", names=map(quoted, refusals))
        notes += (Doubt("oversized", said),)
    filled = {row.line for row in sheets[name]}
    spans = (
        range(s.start, min(s.stop, surveys[name].height + 1)) for s in surveys[name].hidden_rows
    )
    if rows := [row for span in spans for row in span if row in filled]:
        notes += (Message("Hidden rows are read like any other: {rows:and}.", rows=rows),)
    kind = Message("the worksheet {name:q}", name=name)
    return Grid(sheets[name], kind, frozenset(surveys[name].hidden), notes)


def _asked_for(wanted: str | None, shown: Mapping[str, bool]) -> list[str]:
    if wanted is None:
        names = [name for name in shown if shown[name]]
    else:
        names = [name for name in shown if normalise(name) == normalise(wanted)]
    if not names:
        raise NotFoundError(
            "There is no worksheet {wanted:q}, only {shown:and}.",
            wanted=wanted or "",
            shown=map(quoted, shown),
        )
    return names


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


def _rows(values: Sequence[Sequence[object]], sheet: Survey, widest: int) -> list[Row]:
    rows = {number: [_text(value) for value in row] for number, row in enumerate(values, 1)}
    for (number, column), text in sheet.unread.items():
        cells = rows.setdefault(number, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = text
    return within_limits((Row(number, cells) for number, cells in sorted(rows.items())), widest)


def _text(value: object) -> str:
    if isinstance(value, float):
        # Sums of decimals leave dust, and five places cannot be taken for thousands.
        return f"{value:.0f}" if abs(value - round(value, 0)) < 1e-9 else f"{value:.5f}"
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value).strip()


def _has_scores(row: Row) -> bool:
    return sum(map(is_numeric, row.cells)) > 1
