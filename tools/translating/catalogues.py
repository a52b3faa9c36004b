"""The catalogue of every marked text, and each language's translation of it."""

import io
import re
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scorekeeper import __version__
from scorekeeper.core.languages import CATALOGUES, NAMES
from tools.translating import marks

CODES = [code for code in NAMES if code != "en"]
PACKAGE = Path(__file__).parents[2] / "scorekeeper"
_EXTRACTORS = [("**.py", marks.in_source), ("**.html", marks.in_template)]


def template() -> Catalog:
    catalogue = Catalog(project="scorekeeper")
    for file, _, text, *_ in extract_from_dir(PACKAGE, _EXTRACTORS):
        # Without line numbers, which every change to the source would move.
        if any(map(str.isalpha, re.sub(r"\{.*?\}", "", str(text)))):
            catalogue.add(text, locations=[(Path(file).as_posix(), None)])
    for message in catalogue:
        message.flags.clear()  # Babel takes the % of a percentage for a place.
    return catalogue


def path_of(code: str) -> Path:
    return CATALOGUES / code / "LC_MESSAGES" / "scorekeeper.po"


def read(code: str) -> Catalog:
    if not path_of(code).exists():
        return Catalog(code, project="scorekeeper", header_comment="# Model-written.", fuzzy=False)
    with path_of(code).open("rb") as file:
        return read_po(file, code)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def write(code: str, catalogue: Catalog) -> None:
    """With its compiled form, which is committed too, so that no install has to make it."""
    catalogue.version, catalogue.msgid_bugs_address = __version__, "none"
    catalogue.last_translator = catalogue.language_team = "the scorekeeper project"
    path_of(code).parent.mkdir(parents=True, exist_ok=True)
    with path_of(code).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path_of(code).with_suffix(".mo").write_bytes(compiled(read(code)))


def faults(catalogue: Catalog) -> Iterator[str]:
    """Messages that are missing or fuzzy, or that have other places than their source."""
    for message in filter(attrgetter("id"), catalogue):
        source, texts = (
            (message.id, message.string)
            if message.pluralizable
            else ([message.id], [message.string])
        )
        if message.fuzzy or not all(texts):
            yield f"Not translated: {source[0]!r}"
        elif any(
            _places(text) != _places(source[-1 if at else 0]) for at, text in enumerate(texts)
        ):
            yield f"Other places: {source[0]!r}"


def _places(text: str) -> set[tuple[str, str | None]]:
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}
