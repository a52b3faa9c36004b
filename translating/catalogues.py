"""The catalogue of every marked text."""

import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

from translating import marks

PACKAGE = Path(__file__).parent.parent / "scorekeeper"
_EXTRACTORS = [("**.py", marks.in_source), ("**.html", marks.in_template)]


def template() -> Catalog:
    catalogue = Catalog(project="scorekeeper")
    for file, _, text, *_ in extract_from_dir(PACKAGE, _EXTRACTORS):
        # Without line numbers, which every change to the source would move.
        if any(map(str.isalpha, re.sub(r"\{.*?\}", "", str(text)))):
            catalogue.add(text, locations=[(Path(file).as_posix(), None)])
    return catalogue
