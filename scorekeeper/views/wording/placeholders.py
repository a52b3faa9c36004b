"""A placeholder stands for something to be typed, such as NAME. This module translates them."""

import re

from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message

_PLACEHOLDERS = {
    each.text: each
    for each in (
        Message("ADDRESS"),
        Message("CARDS"),
        Message("COLUMN"),
        Message("COLUMNS"),
        Message("COMMAND"),
        Message("DATE"),
        Message("DUPLICATE"),
        Message("ENTRY"),
        Message("FILE"),
        Message("FORMAT"),
        Message("GAME"),
        Message("HOW"),
        Message("INTO"),
        Message("KEY"),
        Message("LANG"),
        Message("LINE"),
        Message("NAME"),
        Message("NEW"),
        Message("OLD"),
        Message("OPTIONS"),
        Message("PLAYER"),
        Message("POINTS"),
        Message("SCORE"),
        Message("SIGN"),
        Message("TEXT"),
        Message("VALUE"),
        Message("WHAT"),
        Message("WHEN"),
        Message("WORD"),
    )
}


def local_placeholders(text: str) -> str:
    """Put the placeholders of a usage such as `edit LINE ENTRY` into the reader's language."""
    return re.sub(r"\b[A-Z]{3,}\b", lambda found: str(_PLACEHOLDERS.get(found[0], found[0])), text)


def local_usage(text: str) -> str:
    """Put the commands of a usage into the reader's language, and its placeholders too."""
    return local_placeholders(re.sub(r"\w+", lambda word: local_word(word[0]), text))
