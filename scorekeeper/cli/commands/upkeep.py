"""Keeping the database safe."""

from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import context_of
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import DamagedError, ScorekeeperError
from scorekeeper.core.files import read_path
from scorekeeper.core.text import plural
from scorekeeper.scorebook.opening import RESTORE_ADVICE
from scorekeeper.table.commands import Traits
from scorekeeper.views import screen
from scorekeeper.views.backups import backups_json, backups_lines
from scorekeeper.views.phrases import id_ranges

group = CommandGroup("Safety")


@group.add("backup", "backup club.db", "backup --list")
def backup(
    ctx: typer.Context,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Default: the folder of automatic backups.")
    ] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List that folder's backups.")] = False,
    force: o.Force = False,
    as_json: o.Json = False,
) -> None:
    """Copy the database, or list its copies."""

    book = context_of(ctx).open(warn=False)
    if list_them and file:
        ctx.fail("Give a FILE or --list, not both.")
    if list_them:
        found = book.backups()
        screen.answer(as_json, lambda: backups_json(found), lambda w: backups_lines(found, w))
    else:
        path = book.back_up(None if file is None else read_path(file), force=force)
        screen.tell(as_json, {"file": path}, f"Backed up to {path}")


@group.add("restore club.db --yes", traits=Traits(restores=True))
def restore(
    ctx: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A path, or a name from `backup --list`.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: o.Json = False,
) -> None:
    """Replace the database with a backup, once that is checked."""

    context = context_of(ctx)
    book = context.open(warn=False)

    def agree(parties: int) -> None:
        question = f"Replace all of {book.path} with this backup of {plural(parties, 'partie')}?"
        if not yes and not context.confirm(question):
            raise ScorekeeperError(
                "Nothing was restored. To replace the database, answer y or add --yes."
            )

    kept = book.restore(read_path(file), agree)
    before = f" What it replaced is kept as {kept}" if kept else ""
    screen.tell(as_json, {"restored": file, "kept": kept}, f"Restored {file}.{before}")


@group.add("check", "check --rebuild")
def check(
    ctx: typer.Context,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Rewrite results that differ.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Check the file, and replay every partie against its results."""

    book = context_of(ctx).open(warn=False)
    parties, damage, stale = book.check(rebuild=rebuild)
    sound = not damage and (rebuild or not stale)
    if as_json:
        rebuilt = stale if sound else []
        screen.show_json(
            {"ok": sound, "parties": parties, "damage": damage, "stale": stale, "rebuilt": rebuilt}
        )
    if damage and not parties:
        raise DamagedError("\n".join(damage))
    if damage:
        raise DamagedError("\n".join([f"{book.path} is damaged:", *damage, RESTORE_ADVICE]))
    if not sound:
        raise ScorekeeperError(
            f"The stored results of partie {id_ranges(stale)} differ from a replay. "
            "`check --rebuild` rewrites them from the lines."
        )
    if not as_json:
        mended = f"Rebuilt the results of partie {id_ranges(stale)}. " if stale else ""
        screen.say(f"{mended}All is well: {plural(parties, 'partie')} replayed in {book.path}")
