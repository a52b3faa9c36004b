"""These commands show the score to the whole room, in a terminal or on the web."""

from contextlib import closing
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import tr
from scorekeeper.scorebook.opening import loss_warning
from scorekeeper.views import screen

group = CommandGroup("For everyone to see")


@group.add("watch", "watch 3", shares="partie")
def watch(call: Call, partie_id: o.PartieId = None) -> None:
    """Fill the terminal with the standings, in large digits.

    It follows the database until q is pressed.
    """
    if call.at_table:
        raise IllegalError("Run `scorekeeper watch` in another terminal, and play on here.")
    partie = call.id(partie_id)
    with closing(call.context.open_separately(read_only=True)) as book:
        book.current() if partie is None else book.partie(partie)  # Refuses what cannot be watched.
        if not screen.has_toolbar():
            raise IllegalError(
                "`watch` needs a whole terminal.", "`status` shows the standings once."
            )
        from scorekeeper.table_mode.watch import Watcher  # prompt_toolkit is slow to load.

        Watcher(book, partie).run()


@group.add("serve", "serve --lan", "serve --lan --scoring", shares="")
def serve(
    call: Call,
    port: Annotated[int, o.count_option(help="0 picks a free one. Default: 8500.")] = 8500,
    lan: Annotated[
        bool, typer.Option("--lan", help="For phones on this network, by a secret address.")
    ] = False,
    scoring: Annotated[
        bool, typer.Option("--scoring", help="Let the players enter scores on their phones.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Which of this machine's addresses the code names."),
    ] = None,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Shut out whoever has the old addresses.")
    ] = False,
) -> None:
    """Serve a live board and the club's pages.

    In table mode, it runs beside the prompt until you leave.
    """
    from scorekeeper.web.server import (  # Only this command loads the web server.
        Server,
        ServerOptions,
    )

    context = call.context
    if lost := loss_warning(context.path):
        screen.complain(tr("Warning: {warning}", warning=lost))
    if context.server:
        context.server.close()
        context.server = None
    server = Server(context.open_separately, ServerOptions(port, lan, scoring, host, new_secret))
    server.announce()
    if call.at_table:
        context.server = server
        server.serve_in_background()
        screen.say(tr("It runs until you leave table mode."))
    else:
        screen.say(tr("Ctrl-C stops it."))
        server.serve_here()
