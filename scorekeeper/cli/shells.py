"""Answers Tab in bash, zsh, fish and PowerShell.

The words are matched and quoted here. Typer's own answers match by case and are
inserted as they are, so a name could run as a command.
"""

import os
import re
import shlex
from typing import Any, NamedTuple

from scorekeeper.cli.offers import Offer, next_words
from scorekeeper.core.pasting import for_powershell
from scorekeeper.core.text import normalise, unmarked

VARIABLE = "_SCOREKEEPER_COMPLETE"
_CURSOR = "\0"
_UP_TO_AN_OPEN_QUOTE = re.compile(r"""((?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\\'"])*)(['"])?""")
_QUOTED_IN_FISH = re.compile(r"""\\.|"(?:\\.|[^"\\])*"?|('(?:\\.|[^'\\])*'?)""")


class _Typed(NamedTuple):
    before: list[str]
    word: str
    """The word being completed, as the command would get it."""


def answer(root: Any, shell: str) -> tuple[str, int]:
    """Give what to print for a shell that asks for completions, and the exit code."""
    line = os.environ.get("_TYPER_COMPLETE_ARGS", "")
    if shell == "bash":
        return "\n".join(_for_bash(root)), 0
    if shell in ("powershell", "pwsh"):
        line += "" if os.environ.get("_TYPER_COMPLETE_WORD_TO_COMPLETE") else " "
    elif shell == "fish":  # It alone allows \' inside single quotes.
        line = _QUOTED_IN_FISH.sub(lambda m: m[1].replace(r"\'", r"'\''") if m[1] else m[0], line)
    offers = _offers(root, _typed(line))
    if shell == "zsh":
        return _for_zsh(offers), 0
    if shell != "fish":
        return "\n".join(f"{_for_powershell(o.value)}:::{o.help or ' '}" for o in offers), 0
    if os.environ.get("_TYPER_COMPLETE_FISH_ACTION") == "is-args":
        return "", int(not offers)
    return "\n".join(f"{each.value}\t{each.help or ''}".rstrip() for each in offers), 0


def _typed(line: str) -> _Typed:
    # Python's splitter would keep the backslash of "\$", which the shells drop.
    line = re.sub(r"\\(.)", lambda pair: pair[1] if pair[1] in "$`" else pair[0], line)
    line = line.removesuffix("\\") + _CURSOR
    found = _UP_TO_AN_OPEN_QUOTE.match(line)
    *before, word = shlex.split(line + ((found and found[2]) or ""))
    return _Typed(before[1:], word.removesuffix(_CURSOR))


def _offers(root: Any, typed: _Typed) -> list[Offer]:
    """Find the words that complete the typed one in any case. In `Ann+Z`, only Z is matched."""
    offers = next_words(root, typed.before, typed.word)
    if typed.word.startswith("-"):
        return offers
    cut = typed.word.rfind("+", 1) + 1
    team, begun = typed.word[:cut], normalise(typed.word[cut:] + _CURSOR).removesuffix(_CURSOR)
    return [
        Offer(team + unmarked(each.value), help=" ".join((each.help or "").split()))
        for each in offers
        if normalise(unmarked(each.value)).startswith(begun)
    ]


def _for_bash(root: Any) -> list[str]:
    """Quote the offers for bash, which replaces what follows an open quote, or else the word."""
    line = os.environ.get("COMP_WORDS", "")
    words = line.split("\n" if "\n" in line else " ")
    last = int(os.environ.get("COMP_CWORD", 0))
    *before, raw = [*words, ""][: last + 1]
    found = _UP_TO_AN_OPEN_QUOTE.match(raw)
    kept, quote = (len(_typed(found[1]).word), found[2]) if found else (0, None)
    values = [each.value for each in _offers(root, _typed(" ".join([*before, raw])))]
    if quote == "'":
        return [value[kept:].replace("'", r"'\''") + quote for value in values]
    if quote:
        escaped = (re.sub(r'[\\"$`]', r"\\\g<0>", value[kept:]) for value in values)
        return [value.replace("!", r'"\!"') + quote for value in escaped]
    return [re.sub(r"(?![\w+:@%./-])[\0-\x7f]", r"\\\g<0>", value) for value in values]


def _for_zsh(offers: list[Offer]) -> str:
    if not offers:
        return "_files"
    if all(each.help for each in offers):  # Commands and options.
        described = shlex.join(f"{each.value}:{each.help}" for each in offers)
        return f"local -a offers=({described}); _describe word offers"
    return f"compadd -U -- {shlex.join(each.value for each in offers)}"


def _for_powershell(word: str) -> str:
    """Quote a word for PowerShell, if it needs that."""
    return word if re.fullmatch(r"[\w+-]+", word) else for_powershell(word)
