"""Opens table mode, at a terminal or on a pipe."""

import sys
from collections.abc import Iterator, Sequence

from scorekeeper.core.doubts import Answers
from scorekeeper.core.errors import GameError, IllegalError, ScorekeeperError
from scorekeeper.core.pasting import shown_in_a_shell
from scorekeeper.core.words import command_name
from scorekeeper.partie.setups import Options
from scorekeeper.table_mode.commands import Shell
from scorekeeper.table_mode.lines import carry_out, start
from scorekeeper.table_mode.mode import QUIT, TableMode
from scorekeeper.views import screen


@shown_in_a_shell(False)
def play(
    shell: Shell, game: str | None, players: Sequence[str], options: Options, answers: Answers
) -> None:
    """Run table mode on a new partie of the `game`, or else on the current partie."""
    mode, interactive = TableMode(shell, answers), screen.is_interactive()
    if game is None:
        try:
            mode.move_to(mode.book.partie() if mode.book.current() else None)
        except GameError as error:  # Every other game can still be played.
            screen.complain(str(error))
    elif not interactive:
        start(mode, game, players, options)
    if interactive:
        from scorekeeper.table_mode.loop import PromptLoop  # prompt_toolkit is slow to load.

        PromptLoop(mode).run(game, players, options)
    elif not _run_piped(mode) and game is None:
        shell.run([], mode.at_table, answers)


def _run_piped(mode: TableMode) -> bool:
    """Run each line as it comes, up to the first refusal, and tell whether there were any."""
    last = 0
    try:
        for number, line in enumerate(_lines(), 1):
            was, last = last, number
            if not (words := mode.read(line)):
                last = was
            elif command_name(words[0]) in QUIT and mode.traits_of(words[0]):
                break
            else:
                _run_line(mode, words)
        _refuse_bare_parts(mode)
    except ScorekeeperError as error:
        if mode.bare_parts:
            mode.book.drop_parts(mode.partie, mode.bare_parts)
        said = str(error)  # Now, while what it suggests is quoted as table mode reads it.
        raise ScorekeeperError("line {number}: {error}", number=last, error=said) from error
    return bool(last)


def _run_line(mode: TableMode, words: Sequence[str]) -> None:
    mode.begin_line()
    mode.catch_up(words)
    if (traits := mode.traits_of(words[0])) and traits.leaves_hand:
        _refuse_bare_parts(mode)
    carry_out(mode, words)


def _refuse_bare_parts(mode: TableMode) -> None:
    """Refuse a hand that a script left unfinished without the word `part`, as a mistake."""
    if mode.partie and any(each in mode.partie.parts for each in mode.bare_parts):
        raise IllegalError(
            "A hand is part-entered and not recorded: it lacks {missing:and}.",
            "Its parts are dropped. To leave one waiting, begin its line with `part`.",
            missing=mode.missing(),
        )


def _lines() -> Iterator[str]:
    for raw in sys.stdin.buffer if sys.stdin else ():
        try:
            yield raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            yield raw.decode(sys.stdin.encoding, "surrogateescape")
