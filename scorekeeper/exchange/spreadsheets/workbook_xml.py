"""What python-calamine does not tell, read from a workbook's own XML.

It gives an error such as #REF! as an empty cell, which would pass for sitting out. It does not say
what is hidden. And it allocates every cell up to the furthest one, so a tiny file can ask
for gigabytes.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from scorekeeper.core.errors import UnreadableError
from scorekeeper.exchange.source import MOST_CELLS

UNCOMPUTED = "=(a formula with no saved value)"
_TRUE = ("1", "true")
_REFERENCE = re.compile(r"([A-Z]+)(\d+)")
_LAST_COLUMN = 16_384
_ODS_CONTENT = "content.xml"
_ODS_TABLE = re.compile(rb"(<table:table\s[^>]*(?<!/)>).*?(</table:table>)", re.DOTALL)


@dataclass
class Survey:
    """The size of one worksheet, what it hides, and the cells that would be misread."""

    unread: dict[tuple[int, int], str] = field(default_factory=dict)
    """The text of cells that would be misread, by row and column counted from 1."""
    hidden: set[int] = field(default_factory=set)
    """The hidden columns, counted from 0."""
    hidden_rows: list[range] = field(default_factory=list)
    height: int = 0
    width: int = 0

    @property
    def is_oversized(self) -> bool:
        return self.height * self.width > MOST_CELLS

    def hide(self, first: int, last: int) -> None:
        """Note that some columns are hidden. These two are counted from 1."""
        self.hidden.update(range(max(first - 1, 0), min(last, _LAST_COLUMN)))

    def refusal(self, name: str) -> UnreadableError:
        """Make the refusal of an oversized worksheet."""
        return UnreadableError(
            "The worksheet {name:q} spans {height:,} rows by {width:,} columns, over the limit of "
            "{most:,} cells.",
            "Delete any stray cell far from the scores.",
            name=name,
            height=self.height,
            width=self.width,
            most=MOST_CELLS,
        )


def survey(archive: ZipFile) -> dict[str, Survey]:
    """Survey each worksheet, and give them by their names."""
    if _ODS_CONTENT in archive.namelist():
        return dict(_survey_ods(archive))
    relations = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    settings = _elements(archive, "xl/workbook.xml", "calcPr")
    recalculates = any(each.get("fullCalcOnLoad") in _TRUE for each in settings)
    found = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        member = posixpath.normpath(posixpath.join("/xl", targets[_attribute(sheet, "id")]))
        found[sheet.get("name", "")] = _survey_xlsx(archive, member.lstrip("/"), recalculates)
    return found


def without_oversized(archive: ZipFile) -> bytes | None:
    """Give an ods with its oversized worksheets emptied, since calamine loads them all."""
    if _ODS_CONTENT not in archive.namelist():
        return None
    sheets = (sheet for _, sheet in _survey_ods(archive))
    content = _ODS_TABLE.sub(
        lambda table: table[1] + table[2] if next(sheets).is_oversized else table[0],
        archive.read(_ODS_CONTENT),
    )
    with ZipFile(data := io.BytesIO(), "w") as copy:
        for member in archive.namelist():
            copy.writestr(member, content if member == _ODS_CONTENT else archive.read(member))
        for name, sheet in _survey_ods(copy):
            if sheet.is_oversized:
                raise sheet.refusal(name)
    return data.getvalue()


def _survey_xlsx(archive: ZipFile, member: str, recalculates: bool) -> Survey:
    # A library that cannot calculate saves 0, and asks for the sheet to be recalculated.
    no_values = (None, "", "0") if recalculates else (None, "")
    sheet, number = Survey(), 0
    for element in _elements(archive, member, "row", "col"):
        if _name(element) == "col":
            if element.get("hidden") in _TRUE:
                sheet.hide(int(element.get("min", 1)), int(element.get("max", 0)))
            continue
        number, column = int(element.get("r", number + 1)), 0
        if element.get("hidden") in _TRUE:
            sheet.hidden_rows.append(range(number, number + 1))
        for cell in element:
            column += 1
            if reference := _REFERENCE.fullmatch(cell.get("r", "")):
                column, number = _column(reference[1]), int(reference[2])
            if len(cell):
                sheet.height, sheet.width = max(sheet.height, number), max(sheet.width, column)
                parts = {_name(part): part.text for part in cell}
                if cell.get("t") == "e":
                    sheet.unread[number, column] = parts.get("v") or "#N/A"
                elif "f" in parts and parts.get("v") in no_values and cell.get("t") != "str":
                    sheet.unread[number, column] = UNCOMPUTED
    return sheet


def _survey_ods(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    sheet, number, described = Survey(), 0, 0
    for element in _elements(archive, _ODS_CONTENT, "table-row", "table-column", "table"):
        if _name(element) == "table":
            yield _attribute(element, "name") or "", sheet
            sheet, number, described = Survey(), 0, 0
        elif _name(element) == "table-column":
            first, described = described + 1, described + _repeats(element, "columns")
            if _attribute(element, "visibility") == "collapse":
                sheet.hide(first, described)
        else:
            first, number = number + 1, number + _repeats(element, "rows")
            if _attribute(element, "visibility") in ("collapse", "filter"):
                sheet.hidden_rows.append(range(first, number + 1))
            _survey_ods_row(element, number, sheet)


def _survey_ods_row(row: Element, number: int, sheet: Survey) -> None:
    column = 0
    for cell in row:
        column += _repeats(cell, "columns")
        has_formula = _attribute(cell, "formula") is not None
        if len(cell) or has_formula or _attribute(cell, "value-type"):
            sheet.height, sheet.width = number, max(sheet.width, column)
        if "error" in cell.attrib.values():
            sheet.unread[number, column] = "".join(cell.itertext()).strip() or "#N/A"
        elif has_formula and not len(cell) and not _has_value(cell):
            sheet.unread[number, column] = UNCOMPUTED


def _has_value(cell: Element) -> bool:
    """Tell whether a formula has a saved value. A 0 with no text is only a library's filler."""
    return any(key.endswith("value") and value not in ("", "0") for key, value in cell.items())


def _repeats(element: Element, what: str) -> int:
    return int(_attribute(element, f"number-{what}-repeated") or 1)


def _elements(archive: ZipFile, member: str, *names: str) -> Iterator[Element]:
    # Some programs write backslashes, or capitals where the workbook refers to none.
    members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    with archive.open(members[member.replace("\\", "/").lower()]) as file:
        for _, element in iterparse(file):
            if _name(element) in names:
                yield element
                element.clear()


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def _column(letters: str) -> int:
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column
