"""Letting everyone see the score."""

import os
from contextlib import closing
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call, Context
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import IllegalError, StorageError
from scorekeeper.core.messages import Message
from scorekeeper.scorebook.opening import loss
from scorekeeper.table.commands import Traits
from scorekeeper.views import screen

group = CommandGroup("For everyone to see")

_NEW = Traits(yields_to_names=True)


@group.add("watch", "watch 3", traits=_NEW, shares="partie")
def watch(call: Call, partie_id: o.PartieId = None) -> None:
    """Fill the terminal with the standings, in large digits.

    It follows the database until q is pressed.
    """
    context, partie = _apart_from_the_table(call), call.id(partie_id)
    with closing(context.open_to_watch()) as book:
        book.current() if partie is None else book.partie(partie)  # Refuses what cannot be watched.
        if not screen.is_interactive() or os.environ.get("TERM") == "dumb":
            raise IllegalError(
                "`watch` needs a whole terminal.", "`status` shows the standings once."
            )
        from scorekeeper.table.watch import Watcher  # prompt_toolkit is slow to load.

        Watcher(book, partie).run()


@group.add("serve", "serve --lan", traits=_NEW, shares="")
def serve(
    call: Call,
    port: Annotated[int, o.count_option(help="0 picks a free one. Default: 8500.")] = 8500,
    lan: Annotated[
        bool, typer.Option("--lan", help="For phones on this network, by a secret address.")
    ] = False,
) -> None:
    """Serve a live board and the club's pages, read-only."""
    context = _apart_from_the_table(call)
    if not context.path.exists():
        missing = Message(
            "There is no database at {path}. Start a partie with `new` or `play` first.",
            path=context.path,
        )
        raise StorageError(loss(context.path) or missing)
    from scorekeeper.web.server import serve  # Only this command loads the web server.

    serve(context.open_to_watch, port, lan=lan)


def _apart_from_the_table(call: Call) -> Context:
    if call.context.at_table:
        raise IllegalError(
            "Run `scorekeeper {command}` in another terminal, and play on here.",
            command=call.ctx.info_name,
        )
    return call.context
