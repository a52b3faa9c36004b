"""Two things that python-calamine does not tell, read from a workbook's own XML.

It gives an error such as #REF! as an empty cell, which would pass for sitting out. And it
allocates every cell up to the furthest one, so a tiny file can ask for gigabytes.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from scorekeeper.core.errors import UnreadableError
from scorekeeper.exchange.source import MOST_CELLS

UNCOMPUTED = "=(a formula with no saved value)"
Unread = dict[tuple[int, int], str]
"""The text of cells that would read as empty, by row and column counted from 1."""

_REFERENCE = re.compile(r"([A-Z]+)(\d+)")


def survey(archive: ZipFile) -> dict[str, Unread]:
    """The unread cells of each worksheet, by its name. One that is too large is refused."""
    found: dict[str, Unread] = defaultdict(dict)
    if "content.xml" in archive.namelist():
        _survey_ods(archive, found)
        return found
    relations = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        member = posixpath.join("/xl", targets[_attribute(sheet, "id")])
        found[sheet.get("name", "")] = _survey_xlsx(archive, posixpath.normpath(member).lstrip("/"))
    return found


def _survey_xlsx(archive: ZipFile, member: str) -> Unread:
    unread: Unread = {}
    number = height = width = 0
    for row in _elements(archive, member, "row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            column += 1
            if reference := _REFERENCE.fullmatch(cell.get("r", "")):
                column, number = _column(reference[1]), int(reference[2])
            if len(cell):
                height, width = max(height, number), max(width, column)
                parts = {_name(part): part.text for part in cell}
                if cell.get("t") == "e":
                    unread[number, column] = parts.get("v") or "#N/A"
                elif "f" in parts and not parts.get("v") and cell.get("t") != "str":
                    unread[number, column] = UNCOMPUTED
        _check_size(height, width)
    return unread


def _survey_ods(archive: ZipFile, found: dict[str, Unread]) -> None:
    unread: Unread = {}
    number = width = 0
    for element in _elements(archive, "content.xml", "table-row", "table"):
        if _name(element) == "table":
            found[_attribute(element, "name") or ""], unread, number, width = unread, {}, 0, 0
            continue
        number += int(_attribute(element, "number-rows-repeated") or 1)
        column = 0
        for cell in element:
            column += int(_attribute(cell, "number-columns-repeated") or 1)
            if len(cell) or _attribute(cell, "value-type"):
                width = max(width, column)
                _check_size(number, width)
            if "error" in cell.attrib.values():
                unread[number, column] = "".join(cell.itertext()).strip() or "#N/A"


def _check_size(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise UnreadableError(
            f"A worksheet spans {height:,} rows by {width:,} columns, over the limit of "
            f"{MOST_CELLS:,} cells. Delete any stray cell far from the scores."
        )


def _elements(archive: ZipFile, member: str, *names: str) -> Iterator[Element]:
    with archive.open(member) as file:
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
