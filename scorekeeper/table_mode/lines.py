"""This module tells an entry from a command at the prompt. The preview and Enter both use it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import ScorekeeperError, UnreadableError
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Message, suggestion, tr
from scorekeeper.core.text import nearest, normalise
from scorekeeper.core.words import command_name, is_flag, join, split
from scorekeeper.engine.penalty import find_offence
from scorekeeper.engine.scoring import Verb
from scorekeeper.notation.entries import PART, VERBS, begins_entry
from scorekeeper.notation.prompts import fact_words
from scorekeeper.partie.journal import Action
from scorekeeper.partie.request import Asked, Request
from scorekeeper.table_mode.commands import ArgumentKind, CommandTraits
from scorekeeper.table_mode.mode import TableMode


class EntryCommand(NamedTuple):
    """An entry that was typed at the prompt, with its options."""

    request: Request
    partie: int | None
    """The ID that --partie gave, if any."""
    as_json: bool


def parse_entry_command(mode: TableMode, words: Sequence[str]) -> EntryCommand | None:
    """Parse a line as an entry, or give None if it is another command or asks for help."""
    traits = mode.traits_of(words[0])
    if traits and not traits.is_entry:
        return None
    partie, as_json = None, False
    if any(word == "--" or is_flag(word) for word in words):
        try:
            words, partie, as_json = mode.shell.without_options(words)
        except UnreadableError:
            if traits:
                return None
            raise
    is_placed = traits is not None and ArgumentKind.LINE in traits.takes
    if traits and len(words) < 2 + is_placed:
        return None
    return EntryCommand(_request(mode, words, traits, partie), partie, as_json)


def _request(
    mode: TableMode, words: Sequence[str], traits: CommandTraits | None, partie: int | None
) -> Request:
    """Make the request for an entry. `traits` are those of the command that it begins with."""
    command = command_name(words[0])
    if traits and ArgumentKind.LINE in traits.takes:
        return Request(words[2:], Action(command), label=words[1])
    if traits and command in VERBS:
        return Request([words[0].removeprefix("/"), *words[1:]])
    if traits and command == PART:
        return Request(words, may_be_part=True, hand=None if partie else mode.hand_seen)
    if traits or partie is not None:
        return Request(words)
    asked = Asked(mode.asked, mode.in_round) if mode.asked else None
    if not asked and not _begins_entry(mode, words[0]):
        raise _no_beginning(mode, words)
    return Request(words, may_be_part=True, asked=asked, hand=mode.hand_seen)


def _begins_entry(mode: TableMode, word: str) -> bool:
    spellings = (word, in_english(word.rstrip(",")) or word)
    return any(mode.table and begins_entry(each, mode.table) for each in spellings)


def carry_out(mode: TableMode, words: Sequence[str]) -> None:
    """Enter a line on the sheet, or run it as a command."""
    _confirm_the_partie(mode, words)
    _check_the_table(mode, words[0])
    if mode.in_round and not mode.hand and [word.lower() for word in words] == ["undo"]:
        mode.in_round = False
    elif (command := parse_entry_command(mode, words)) is None:
        mode.run_command(words)
    else:
        try:
            mode.enter(*command)
        except ScorekeeperError as error:
            if error.suggested_line:
                error.suggested_line = _as_retyped(
                    error.suggested_line, words, command.request, mode
                )
            raise


def _check_the_table(mode: TableMode, word: str) -> None:
    """Refuse a line that begins with the name of someone at another table of the night."""
    partie = mode.partie
    if not (partie and partie.drawn) or mode.asked or mode.traits_of(word):
        return
    if _begins_entry(mode, word):
        return
    for name, table in mode.book.night(partie=partie).rounds[-1].seats:
        if normalise(name) == normalise(word):
            raise UnreadableError(
                "{name} is at table {number}, and `table {number}` goes there.",
                name=name,
                number=table.number,
            )


def _confirm_the_partie(mode: TableMode, words: Sequence[str]) -> None:
    """Ask before changing a line whose number may have been read off another partie's sheet."""
    traits, shown = mode.traits_of(words[0]), mode.sheet_shown
    if not (mode.asker and mode.partie and traits and ArgumentKind.LINE in traits.takes):
        return
    if shown in (None, mode.partie.id) or any(word.startswith("--partie") for word in words):
        return
    question = tr(
        "The sheet above is of partie {shown}, and `--partie {shown}` after the line corrects "
        "that one. Change partie {own} all the same?",
        shown=shown,
        own=mode.partie.id,
    )
    if not mode.asker.confirm(question):
        raise ScorekeeperError


def _as_retyped(entry: str, words: Sequence[str], request: Request, mode: TableMode) -> str:
    """Put a suggested entry back among the words that were typed round it, such as `edit 3`."""
    asked = mode.table.side_names[request.asked.whom.side] if mode.table and request.asked else None
    name, *said = split(entry)
    if name == asked and len(said) == 1:  # A seat that is asked needs no name.
        entry = said[0]
    others = list((Counter(words) - Counter(request.words)).elements())
    before = 2 if request.label else 0
    return " ".join(filter(None, (join(others[:before]), entry, join(others[before:]))))


def _no_beginning(mode: TableMode, words: Sequence[str]) -> UnreadableError:
    """Make the refusal of a first word that is no command, and no start of an entry either."""
    table, word = mode.table, words[0]
    choices = [*(table.present if table else ()), *map(local_word, mode.commands)]
    choices += fact_words(table.rules)[0] if table else []
    close, closer = nearest(word, choices), nearest(word, choices, cutoff=0.75)
    suggested = join([closer[0], *words[1:]]) if len(closer) == 1 else None
    advice = suggestion(word, choices) if close else Message("`help` shows what to type.")
    if table is None:
        advice += Message("No partie is being played: start one with `new`.")
    elif offence := find_offence(words, table):
        kind = local_word(offence.key)
        suggested = f"{local_word(Verb.PENALTY)} {kind}" if offence.by_dealer else None
        advice = Message("For a penalty, write `{line}`.", line=suggested or f"{tr('NAME')} {kind}")
    refusal = UnreadableError("{word:q} is neither a command nor a player here.", advice, word=word)
    refusal.suggested_line = suggested
    return refusal
