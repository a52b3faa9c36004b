"""Carrying out a line: holding a part, asking what must be asked, and recording."""

from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.text import listed
from scorekeeper.core.words import join, split
from scorekeeper.games.entry import Entry, UnfinishedHand
from scorekeeper.notation.entries import write_entry
from scorekeeper.table.mode import TableMode
from scorekeeper.table.typed import Typed, read_typed
from scorekeeper.views import screen


def carry_out(mode: TableMode, words: Sequence[str]) -> None:
    if mode.hands and [word.lower() for word in words] == ["undo"]:
        mode.undo_part()
    # With nobody to ask, a command has no need of being read here first.
    elif (mode.asker or not mode.traits_of(words[0])) and (typed := read_typed(mode, words)):
        _enter(mode, typed, words)
    else:
        mode.run_command(words)


def _enter(mode: TableMode, typed: Typed, words: Sequence[str]) -> None:
    value, is_part = typed.reading
    table = typed.moment.table
    if isinstance(value, UnfinishedHand) and value.replaced and value is not mode.hand:
        old = ", ".join(map(join, value.replaced))
        screen.say(f"That replaces `{old}`, which `undo` brings back.")
    settled = _settled(mode, typed)
    if isinstance(settled, UnfinishedHand):
        mode.hands.append(settled)
        if not mode.in_round:
            screen.say(f"Waiting for {listed(mode.missing())}.")
    elif settled is value and mode.traits_of(words[0]):
        mode.run_command(words)
    elif typed.options or mode.traits_of(words[0]):
        mode.run_command([*typed.before, *split(write_entry(settled, table)), *typed.options])
    else:
        mode.record(settled, completes=is_part)


def _settled(mode: TableMode, typed: Typed) -> Entry | UnfinishedHand:
    """The entry that was meant, or a hand that still waits."""
    (value, is_part), asker, moment = typed.reading, mode.asker, typed.moment
    while isinstance(value, UnfinishedHand):
        value.check(moment.table)
        waits = value.missing(moment)
        if asker and (is_part or not waits) and (question := value.question(moment)):
            value = asker.choose(question)
        elif is_part and waits:
            return value
        else:
            value = value.finish(moment)
    if asker is None:
        return value
    question = None if value.strangers(moment.table) else value.question(moment)
    if question and any(_is_legal(typed, answer.meant) for answer in question.answers):
        value = asker.choose(question)
        assert isinstance(value, Entry)
    if warning := value.warning(typed.line(value).before):
        asker.insist(f"{warning} Record it anyway?")
    return value


def _is_legal(typed: Typed, meant: Entry | UnfinishedHand) -> bool:
    with suppress(ScorekeeperError):
        return isinstance(meant, Entry) and bool(typed.line(meant))
    return False
