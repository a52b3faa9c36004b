"""The one step of every front end, in the reader's language."""

import re
from contextlib import suppress

from scorekeeper.core.cards import ENGLISH, CardLanguage, Cards
from scorekeeper.core.errors import AmbiguousError, IllegalError, ScorekeeperError, StaleError
from scorekeeper.core.messages import SOURCE_LANGUAGE, Message, language
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.table import Table
from scorekeeper.notation.localised import to_english, with_english_keys
from scorekeeper.notation.seating import StoredName
from scorekeeper.partie.entering import Asking, Choice, Complete, Typed, Waiting, step_in_english
from scorekeeper.partie.journal import Action
from scorekeeper.partie.sheet import Sheet

Stepped = Waiting | Asking | Complete


def step(
    sheet: Sheet, parts: UnfinishedHand | None, typed: Typed, stored_name: StoredName = str
) -> Stepped:
    """A line that English reads means the same in every language. Any other gets its own words."""

    def read(meant: Typed) -> Stepped:
        return step_in_english(sheet, parts, meant, stored_name)

    if typed.letters or language.get() == SOURCE_LANGUAGE:
        return read(typed)
    table = sheet.moment(None if typed.action is Action.ADD else sheet.position(typed.label)).table
    typed = typed._replace(words=with_english_keys(typed.words, table))
    english = typed._replace(letters=table.fixed_cards or ENGLISH, mends=False)
    try:
        if isinstance(result := read(english), Asking):
            # A rank that English would ask for may be there in the language's own letters.
            with suppress(IllegalError, AmbiguousError):
                read(english._replace(asks=False))
    except StaleError:
        raise
    except ScorekeeperError:
        own = typed._replace(words=to_english(typed.words, table), letters=table.cards)
        try:
            return read(own)
        except ScorekeeperError:
            with suppress(ScorekeeperError):  # Its own words, with English letters.
                return read(own._replace(letters=english.letters, mends=False))
            raise
    if table.fixed_cards or not (twofold := _twofold(typed, table.cards)):
        return result
    own = typed._replace(letters=table.cards)
    with suppress(ScorekeeperError):
        worths = {_worth(read(each._replace(asks=False)), table) for each in (english, own)}
        if len(worths) > 1:
            return _in_doubt(result, english, own, twofold, table.cards)
    return result


def _twofold(typed: Typed, letters: CardLanguage) -> tuple[str, Cards, Cards] | None:
    """A word that is cards in English letters, and other cards in these."""
    for word in re.split(r"[\s,+:]+", " ".join(typed.words)):
        one, other = (each.find(word) if word else None for each in (ENGLISH, letters))
        if one and other and one != other:
            return word, one, other
    return None


def _worth(result: Stepped, table: Table) -> tuple[int | None, ...]:
    if isinstance(result, Complete):
        return result.line.points
    sides = result.hand.so_far(table) if result.hand else ()
    return tuple([sum(item.points for item in side.items) for side in sides])


def _in_doubt(
    result: Stepped,
    english: Typed,
    own: Typed,
    twofold: tuple[str, Cards, Cards],
    letters: CardLanguage,
) -> Stepped:
    word, *readings = twofold
    one, other = (letters.spell(cards, " ") for cards in readings)
    if english.asks or isinstance(result, Asking):
        question = Message("Is {word:q} {one}, or {other}?", word=word, one=one, other=other)
        return Asking(question, [Choice("1", one, english), Choice("2", other, own)])
    doubt = Message(
        "{word:q} was read in English letters, as {one}. If you meant {other}, `undo` it and type "
        "the cards apart.",
        word=word,
        one=one,
        other=other,
    )
    return result._replace(doubt=doubt)
