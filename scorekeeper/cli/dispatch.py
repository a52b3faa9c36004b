"""Running a command from its words, for the shell, table mode and the demo alike."""

from collections.abc import Sequence
from typing import Any

import typer

from scorekeeper.cli.context import Desk
from scorekeeper.views import screen

_WIDEST_HELP = 100


def dispatch(root: Any, words: Sequence[str], desk: Desk | None = None) -> int:
    """`root` is Click's group of all commands. Refusals and wrong calls are raised."""
    width = min(screen.width(), _WIDEST_HELP)
    try:
        with root.make_context("scorekeeper", list(words), obj=desk, terminal_width=width) as ctx:
            root.invoke(ctx)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def describe(error: Exception) -> str:
    if not isinstance(error, typer.TyperException):
        return str(error)
    ctx = getattr(error, "ctx", None)
    return error.format_message() + (f"\nSee `{ctx.command_path} -h`." if ctx else "")
