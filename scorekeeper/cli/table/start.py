"""Opening table mode, at a terminal or on a pipe."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import typer

from scorekeeper.cli import screen
from scorekeeper.cli.commands.scoring import status_or_welcome
from scorekeeper.cli.desk import Desk
from scorekeeper.cli.dispatch import describe
from scorekeeper.cli.table.session import QUIT, Session
from scorekeeper.errors import ScorekeeperError
from scorekeeper.games.registry import find_game
from scorekeeper.notation.setups import Options
from scorekeeper.words import split


def play(root: Any, desk: Desk, game: str | None, players: Sequence[str], options: Options) -> None:
    interactive = screen.is_interactive()
    with closing(Session(root, desk)) as session:
        session.book_for_recording()
        if game is None:
            session.resume_current()
        elif players or not interactive:
            session.start(game, players, options)
        if interactive:
            from scorekeeper.cli.table.evening import Evening

            evening = Evening(session)
            _collect_garbage()
            evening.run(None if game is None or players else find_game(game), options)
        else:
            _collect_garbage()
            if not _run_piped(session) and game is None:
                status_or_welcome(session)


def _collect_garbage() -> None:
    """A one-shot command never collects, but an evening must. The imports need no scanning."""
    gc.freeze()
    gc.enable()


def _run_piped(session: Session) -> bool:
    """Run each line as it comes, up to the first refusal. Returns whether there were any."""
    last = 0
    for number, line in enumerate(_lines(), 1):
        try:
            if words := split(line):
                last = number
                if words[0].lower() in QUIT:
                    break
                session.catch_up(words)
                session.run(words)
        except (ScorekeeperError, typer.TyperException) as error:
            raise ScorekeeperError(f"line {number}: {describe(error)}") from error
    if session.parts:
        raise ScorekeeperError(f"line {last}: {session.unfinished()}")
    return bool(last)


def _lines() -> Iterator[str]:
    for raw in sys.stdin.buffer if sys.stdin else ():
        try:
            yield raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            yield raw.decode(sys.stdin.encoding, "surrogateescape")
