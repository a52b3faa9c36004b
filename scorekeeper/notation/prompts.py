"""This module helps someone who is typing, with examples and the words that may come next."""

import re
from collections.abc import Sequence

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Message
from scorekeeper.core.pasting import pasteable
from scorekeeper.core.words import command_name, quote
from scorekeeper.engine.facts.scoring import Scoring
from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.engine.game import PartStyle
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import SEATING_VERBS, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import GAMES, game_of
from scorekeeper.notation.entries import VERBS
from scorekeeper.notation.localised import localised


def examples(table: Table) -> list[tuple[str, Message]]:
    """Give the game's example entries with their meanings, in this table's names and letters."""
    first = [table.names[table.sides[side][0]] for side in table.playing]
    game = game_of(table)
    places = game.notation.example_placeholders(game.guide.points_for(len(first)), table)
    places = {key: localised(text, table) for key, text in places.items()} | _bid_examples(table)
    return [
        (pasteable(localised_example(entry, table).format(*map(quote, first), **places)), why)
        for entry, why in game.guide.examples
    ]


def localised_example(line: str, table: Table) -> str:
    """Put a line of a guide into this table's card letters and the reader's words."""

    def rewritten(word: re.Match[str]) -> str:
        return table.cards.spell(cards) if (cards := ENGLISH.find(word[0])) else word[0]

    return localised(re.sub(r"(?<![^ ])[^ ,]+", rewritten, line), table)


def entry_words(rules: Rules, names: Sequence[str], before: Sequence[str]) -> list[str]:
    """Give the words that may come next in an entry that has these words `before`."""
    game, (opening, following) = GAMES[rules.key], fact_words(rules)
    first = (in_english(before[0]) or command_name(before[0])) if before else ""
    if first == Verb.PENALTY:
        kinds = [local_word(offence.key) for offence in game.rules.offences]
        by_dealer = [
            local_word(offence.key) for offence in game.rules.offences if offence.by_dealer
        ]
        return {1: [*names, *by_dealer], 2: kinds}.get(len(before), [])
    if first in SEATING_VERBS:
        return list(names)
    if not before or before[-1].endswith(",") or (len(before) == 1 and first in VERBS):
        return [*names, *map(local_word, game.notation.standalone_keywords), *opening]
    own = [
        local_word(word)
        for word in game.notation.keywords
        if word not in game.notation.standalone_keywords
    ]
    is_counted = "=" in before[-1] and game.notation.part_style is not PartStyle.CLAUSES
    return list(names) if is_counted else [*own, *following, *(names if following else ())]


def fact_words(rules: Rules) -> tuple[list[str], list[str]]:
    """Give the words of a game's facts that can begin a line, and those that follow a name."""
    if not isinstance(rules, Scoring):
        return [], []
    vocabulary = vocabulary_of(rules)
    opening = [fact.plural for fact in rules.facts.values() if fact.plural]
    opening += [rules.passing.english] if rules.passing else []
    following = [each.word.english for each in vocabulary.meanings if each.fact]
    return list(map(vocabulary.local, opening)), list(map(vocabulary.local, following))


def _bid_examples(table: Table) -> dict[str, str]:
    """Fill the places `{bids}` and `{tricks}` with numbers that suit the first hand."""
    cards, count = table.rules.cards_in(1) or 0, len(table.players)
    tricks = [len(range(seat, cards, count)) for seat in range(count)]
    bids = [*tricks[:-1], tricks[-1] + 1]
    return {"bids": " ".join(map(str, bids)), "tricks": " ".join(map(str, tricks))}
