"""This module chooses the reader's language, and knows the words that people type in each."""

import gettext
import locale
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import SOURCE_LANGUAGE, Language, language
from scorekeeper.core.text import ascii_spellings, unaccented

NAMES = {"en": "English", "de": "Deutsch", "fr": "Français", "nl": "Nederlands"}
CATALOGUES = Path(__file__).parent.parent / "locale"
VARIABLE = "SCOREKEEPER_LANG"

# By the English word. Screens show the first. German's `hat` is read in English too.
_WORDS = {
    "de": {
        "out": ["raus", "aus", "fertig"],
        "left": ["Rest"],
        "blocked": ["blockiert"],
        "stecq": ["stecq", "letzter Stich"],
        "penalty": ["Strafe"],
        "of": ["von"],
        "jack": ["Bube"],
        "queen": ["Dame"],
        "king": ["König"],
        "ace": ["Ass"],
        "undo": ["zurück"],
        "help": ["hilfe"],
        "quit": ["schluss"],
        "y": ["j", "ja"],
        "n": ["n", "nein"],
        "today": ["heute"],
        "yesterday": ["gestern"],
    },
    "fr": {
        "out": ["sorti", "sortie", "fini"],
        "left": ["reste"],
        "blocked": ["bloqué", "bloquée"],
        "stecq": ["stecq", "dernier pli"],
        "penalty": ["pénalité"],
        "of": ["aux", "de"],
        "jack": ["valet"],
        "queen": ["dame"],
        "king": ["roi"],
        "ace": ["as"],
        "undo": ["annuler"],
        "help": ["aide"],
        "quit": ["quitter"],
        "y": ["o", "oui"],
        "n": ["n", "non"],
        "today": ["aujourd'hui", "aujourd’hui"],
        "yesterday": ["hier"],
    },
    "nl": {
        "out": ["uit", "klaar"],
        "left": ["over", "rest"],
        "blocked": ["geblokkeerd"],
        "stecq": ["stecq", "laatste slag"],
        "penalty": ["straf"],
        "of": ["van"],
        "jack": ["boer"],
        "queen": ["vrouw"],
        "king": ["heer"],
        "ace": ["aas"],
        "undo": ["terug"],
        "help": ["hulp"],
        "quit": ["stop"],
        "y": ["j", "ja"],
        "n": ["n", "nee"],
        "today": ["vandaag"],
        "yesterday": ["gisteren"],
    },
}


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


def local_word(english: str) -> str:
    """Give what is typed in the reader's language for an English word of the notation."""
    return _WORDS.get(language.get().code, {}).get(english, [english])[0]


def in_english(typed: str) -> str | None:
    """Give the English for a word of the reader's language, or None. Accents may be missing."""
    return _by_spelling(language.get().code).get(unaccented(typed))


@cache
def _by_spelling(code: str) -> dict[str, str]:
    return {
        spelling: english
        for english, words in _WORDS.get(code, {}).items()
        for word in words
        for spelling in ascii_spellings(word)
    }
