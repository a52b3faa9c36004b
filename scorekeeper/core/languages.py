"""Chooses the reader's language."""

import gettext
import locale
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import SOURCE_LANGUAGE, Language

NAMES = {"en": "English", "de": "Deutsch", "fr": "Français", "nl": "Nederlands"}
CATALOGUES = Path(__file__).parent.parent / "locale"
VARIABLE = "SCOREKEEPER_LANG"


@cache
def load_language(code: str) -> Language:
    """Load the catalogue of a language, by a code such as `de`."""
    if code == SOURCE_LANGUAGE.code:
        return SOURCE_LANGUAGE
    return Language(code, gettext.translation("scorekeeper", CATALOGUES, [code]))


def first_known(tags: Iterable[str]) -> Language | None:
    """Load the first language that there is, of tags such as `de`, `nl-BE` and `fr_CH.UTF-8`."""
    codes = (re.split("[-_.@]", tag.strip().lower())[0] for tag in tags)
    return next((load_language(code) for code in codes if code in NAMES), None)


def parse_language(word: str) -> Language:
    if found := first_known([word]):
        return found
    raise UnreadableError("The language is {codes:or}, not {word:q}.", codes=NAMES, word=word)


def environment_language() -> Language | None:
    """Find the language that is asked for. As in gettext, the plain C locale outranks LANGUAGE."""
    system = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    preferred = None if system in ("C", "POSIX") else os.environ.get("LANGUAGE")
    if tags := os.environ.get(VARIABLE) or preferred or system:
        return first_known(tags.split(":"))
    # Windows sets none of those, and calls a locale German_Germany.
    return first_known([locale.normalize(locale.setlocale(locale.LC_CTYPE).partition("_")[0])])
