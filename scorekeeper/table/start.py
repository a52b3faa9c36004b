"""Opening table mode, at a terminal or on a pipe."""

import sys
from collections.abc import Iterator, Sequence

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.words import split
from scorekeeper.notation.setups import Options
from scorekeeper.table.commands import Shell
from scorekeeper.table.mode import QUIT, TableMode
from scorekeeper.table.typed import carry_out
from scorekeeper.views import screen


def play(shell: Shell, game: str | None, players: Sequence[str], options: Options) -> None:
    mode, interactive = TableMode(shell), screen.is_interactive()
    if game is None:
        mode.turn_to(mode.book.partie() if mode.book.current() else None)
    elif players or not interactive:
        mode.start(game, players, options)
    if interactive:
        from scorekeeper.table.loop import PromptLoop  # prompt_toolkit is slow to load.

        loop = PromptLoop(mode)
        loop.run(None if game is None or players else mode.book.games().find(game), options)
    elif not _run_piped(mode) and game is None:
        shell.run([])


def _run_piped(mode: TableMode) -> bool:
    """Run each line as it comes, up to the first refusal. Returns whether there were any."""
    last = 0
    for number, line in enumerate(_lines(), 1):
        try:
            if words := split(line):
                last = number
                if words[0].lower() in QUIT:
                    break
                mode.catch_up(words)
                carry_out(mode, words)
        except ScorekeeperError as error:
            raise ScorekeeperError("line {number}: {error}", number=number, error=error) from error
    if mode.hand:
        raise ScorekeeperError("line {last}: {unfinished}", last=last, unfinished=mode.unfinished())
    return bool(last)


def _lines() -> Iterator[str]:
    for raw in sys.stdin.buffer if sys.stdin else ():
        try:
            yield raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            yield raw.decode(sys.stdin.encoding, "surrogateescape")
