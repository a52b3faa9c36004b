"""A line at the prompt as what it would put on a sheet. The preview and Enter both read it here."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.errors import ScorekeeperError, UnreadableError
from scorekeeper.core.languages import in_english, local_word
from scorekeeper.core.messages import Message, suggestion
from scorekeeper.core.text import nearest
from scorekeeper.core.words import is_flag, join
from scorekeeper.engine.penalty import find_offence
from scorekeeper.notation.entries import PART, VERBS, begins_entry
from scorekeeper.partie.entering import Typed
from scorekeeper.partie.journal import Action
from scorekeeper.table_mode.commands import ArgumentKind
from scorekeeper.table_mode.mode import TableMode


class EntryCommand(NamedTuple):
    typed: Typed
    partie: int | None
    """As --partie names it."""
    as_json: bool


def parse_entry_command(mode: TableMode, words: Sequence[str]) -> EntryCommand | None:
    """None if the words are for the shell: another command, or a call for help."""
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
    typed = Typed(words, asks=mode.asker is not None)
    if is_placed:
        action = Action(words[0].lower().removeprefix("/"))
        typed = typed._replace(words=words[2:], action=action, label=words[1])
    elif traits and words[0].lower().removeprefix("/") in VERBS:
        typed = typed._replace(words=[words[0].removeprefix("/"), *words[1:]])
    elif traits and words[0].lower().removeprefix("/") == PART:
        typed = typed._replace(in_parts=True, hand=None if partie else mode.hand_seen)
    elif not traits and partie is None:
        typed = typed._replace(
            in_parts=True, side=mode.asked_side, in_round=mode.in_round, hand=mode.hand_seen
        )
        firsts = (words[0], in_english(words[0].rstrip(",")) or words[0])
        if typed.side is None and not any(
            mode.table and begins_entry(w, mode.table) for w in firsts
        ):
            raise _no_beginning(mode, words)
    return EntryCommand(typed, partie, as_json)


def carry_out(mode: TableMode, words: Sequence[str]) -> None:
    if mode.in_round and not mode.hand and [word.lower() for word in words] == ["undo"]:
        mode.in_round = False
    elif (request := parse_entry_command(mode, words)) is None:
        mode.run_command(words)
    else:
        try:
            mode.enter(*request)
        except ScorekeeperError as error:
            if (
                error.suggested_line
            ):  # It is only of the entry, which may have words before and after it.
                rest = list((Counter(words) - Counter(request.typed.words)).elements())
                lead = 2 if request.typed.label else 0
                error.suggested_line = " ".join(
                    filter(None, (join(rest[:lead]), error.suggested_line, join(rest[lead:])))
                )
            raise


def _no_beginning(mode: TableMode, words: Sequence[str]) -> UnreadableError:
    """The refusal of a first word that is no command, and no start of an entry either."""
    table, word = mode.table, words[0]
    choices = [*(table.present if table else ()), *map(local_word, mode.commands)]
    close, closer = nearest(word, choices), nearest(word, choices, cutoff=0.75)
    suggested = join([closer[0], *words[1:]]) if len(closer) == 1 else None
    advice = suggestion(word, choices) if close else Message("`help` shows what to type.")
    if table is None:
        advice += Message("No partie is being played: start one with `new`.")
    elif offence := find_offence(words, table):
        suggested = f"penalty {offence.key}" if offence.by_dealer else None
        advice = Message("For a penalty, write `{line}`.", line=suggested or f"NAME {offence.key}")
    refusal = UnreadableError("{word:q} is neither a command nor a player here.", advice, word=word)
    refusal.suggested_line = suggested
    return refusal
