"""Tells an entry from a command at the prompt, and carries either out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.doubts import Answers, Choice, Doubt
from scorekeeper.core.errors import ScorekeeperError, UnreadableError
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Message, suggestion, tr
from scorekeeper.core.text import nearest, normalise
from scorekeeper.core.words import command_name, is_flag, join, split
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.penalty import find_offence
from scorekeeper.engine.scoring import PART, Verb
from scorekeeper.notation.entries import begins_entry
from scorekeeper.notation.spoken import as_line
from scorekeeper.partie.journal import Action
from scorekeeper.partie.request import Asked, Request
from scorekeeper.partie.setups import Options, option_words
from scorekeeper.partie.step import step
from scorekeeper.table_mode.commands import ArgumentKind, CommandTraits, EntryOptions
from scorekeeper.table_mode.mode import LineInsteadError, TableMode
from scorekeeper.views.wording.doubts import advise, answers_to


class EntryCommand(NamedTuple):
    """An entry that was typed at the prompt, with its options."""

    request: Request
    options: EntryOptions


def parse_entry_command(mode: TableMode, words: Sequence[str]) -> EntryCommand | None:
    """Parse a line as an entry, or give None if it is another command or asks for help."""
    traits = mode.traits_of(words[0])
    if traits and not traits.is_entry:
        return None
    options = EntryOptions()
    if any(word == "--" or is_flag(word) for word in words):
        try:
            words, options = mode.shell.without_options(words)
        except UnreadableError:
            if traits:
                return None
            raise
    is_placed = traits is not None and ArgumentKind.LINE in traits.takes
    if traits and len(words) < 2 + is_placed:
        return None
    return EntryCommand(_request(mode, words, traits, options.partie), options)


def _request(
    mode: TableMode, words: Sequence[str], traits: CommandTraits | None, partie: int | None
) -> Request:
    """Make the request for an entry. `traits` are those of the command that it begins with."""
    command = command_name(words[0])
    if traits and ArgumentKind.LINE in traits.takes:
        return Request(words[2:], Action(command), label=words[1])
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
    """Enter a line on the sheet or run it as a command, and ask whatever that raises."""
    answers = mode.answers
    while True:
        try:
            return _attempt(mode, words, answers._replace(raised=_other_sheet(mode, words)))
        except ScorekeeperError as error:
            if not (mode.asker and (offered := answers_to(error, words))):
                advise(error, words)
                raise
            try:
                choice = mode.asker.choose(error, offered)
            except LineInsteadError as instead:
                if not (mended := _mended(mode, words, error.proposal, instead.text)):
                    raise
                choice = mended
            words, answers = _as_line(mode, choice.words, words), answers.after(choice)


def start(mode: TableMode, game: str, players: Sequence[str], options: Options) -> None:
    carry_out(mode, ["/new", game, *players, *option_words(options)])


def _attempt(mode: TableMode, words: Sequence[str], answers: Answers) -> None:
    _check_the_table(mode, words[0])
    if mode.in_round and not mode.hand and [word.lower() for word in words] == ["undo"]:
        mode.in_round = False
    elif (command := parse_entry_command(mode, words)) is None:
        mode.run_command(words, answers)
    else:
        try:
            mode.enter(*command, answers)
        except ScorekeeperError as error:
            if error.suggested_line:
                error.suggested_line = _as_retyped(
                    error.suggested_line, words, command.request, mode
                )
            raise


def _as_line(mode: TableMode, chosen: Sequence[str], typed: Sequence[str]) -> Sequence[str]:
    """Give the words of a chosen line. A command that was offered never gives way to a name."""
    command = in_english(chosen[0]) or chosen[0]
    is_offered = chosen[0] != typed[0] and command in mode.commands
    return [f"/{command}", *chosen[1:]] if is_offered else chosen


def _mended(mode: TableMode, typed: Sequence[str], hand: object, text: str) -> Choice | None:
    """Join a part that was typed at a question to the hand that raised the question."""
    words, command = mode.read(text), parse_entry_command(mode, typed)
    if not (mode.partie and command and isinstance(hand, UnfinishedHand)):
        return None
    if command.request.label or command.options.partie or mode.traits_of(words[0]):
        return None
    joined: object
    try:
        joined = step(mode.partie.sheet, hand, Request(words, may_be_part=True)).hand
    except ScorekeeperError as error:
        joined = error.proposal
    return (
        Choice([PART, *as_line(None, joined.typed)]) if isinstance(joined, UnfinishedHand) else None
    )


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


def _other_sheet(mode: TableMode, words: Sequence[str]) -> list[Doubt]:
    """Doubt changing a line whose number may have been read off another partie's sheet."""
    traits, shown = mode.traits_of(words[0]), mode.sheet_shown
    if not (mode.asker and mode.partie and traits and ArgumentKind.LINE in traits.takes):
        return []
    if shown in (None, mode.partie.id) or any(word.startswith("--partie") for word in words):
        return []
    said = Message(
        "The sheet above is of partie {shown}, and this changes partie {own}.",
        shown=shown,
        own=mode.partie.id,
    )
    return [Doubt("other-sheet", said, [Choice([*words, "--partie", str(shown)])])]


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
    choices += table.format.wording.opening_words() if table else []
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
