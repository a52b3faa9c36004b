"""Helps someone who is typing, with examples and the words that may come next."""

import re
from collections.abc import Sequence

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.pasting import pasteable
from scorekeeper.core.words import command_name, quote
from scorekeeper.engine.format import PartStyle
from scorekeeper.engine.game import Game
from scorekeeper.engine.guide import Example
from scorekeeper.engine.scoring import SEATING_VERBS, Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import VERBS
from scorekeeper.notation.localised import localised


def examples(table: Table) -> list[Example]:
    """Give the game's example entries with their meanings, in this table's names and letters."""
    first = [table.names[table.sides[side][0]] for side in table.playing]
    names = list(map(quote, first * 2))  # An example for three must not fail at a table of two.
    places = table.format.example_placeholders(table.game.guide.points_for(len(first)), table)
    places = {key: localised(text, table) for key, text in places.items()}
    return [
        (pasteable(localised_example(entry, table).format(*names, **places)), why)
        for entry, why in table.format.examples(table)
    ]


def localised_example(line: str, table: Table) -> str:
    """Put a line of a guide into this table's card letters and the reader's words."""

    def rewritten(word: re.Match[str]) -> str:
        return table.cards.spell(cards) if (cards := ENGLISH.find(word[0])) else word[0]

    return localised(re.sub(r"(?<![^ ])[^ ,]+", rewritten, line), table)


def entry_words(game: Game, names: Sequence[str], before: Sequence[str]) -> list[str]:
    """Give the words that may come next in an entry that has these words `before`."""
    opening, following = game.format.wording.opening_words(), game.format.wording.following_words()
    first = (in_english(before[0]) or command_name(before[0])) if before else ""
    if first == Verb.PENALTY:
        kinds = [local_word(offence.key) for offence in game.offences]
        by_dealer = [local_word(offence.key) for offence in game.offences if offence.by_dealer]
        return {1: [*names, *by_dealer], 2: kinds}.get(len(before), [])
    if first in (Verb.BONUS, Verb.BOCK):
        return list(names) if first == Verb.BONUS and not before[1:] else []
    if first in SEATING_VERBS:
        return list(names)
    if not before or before[-1].endswith(",") or (len(before) == 1 and first in VERBS):
        return [*names, *map(local_word, game.format.standalone_keywords), *opening]
    own = [
        local_word(word)
        for word in game.format.keywords
        if word not in game.format.standalone_keywords
    ]
    is_counted = "=" in before[-1] and game.format.part_style is not PartStyle.CLAUSES
    return list(names) if is_counted else [*own, *following, *(names if following else ())]
