"""These commands back up, restore and check the database."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli import options as o
from scorekeeper.cli.context import Call
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.core.errors import DamagedError, ScorekeeperError
from scorekeeper.core.files import parse_path
from scorekeeper.core.messages import ngettext, tr
from scorekeeper.core.text import id_ranges
from scorekeeper.scorebook.opening import RESTORE_ADVICE
from scorekeeper.scorebook.values import game_faults
from scorekeeper.table_mode.commands import CommandResult, Moved
from scorekeeper.views import screen
from scorekeeper.views.json.changes import warning_json
from scorekeeper.views.json.files import backups_json
from scorekeeper.views.terminal.backups import backups_lines

group = CommandGroup("Safety")


@group.add("backup", "backup club.db", "backup --list")
def backup(
    call: Call,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Default: the folder of automatic backups.")
    ] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List that folder's backups.")] = False,
    force: o.Force = False,
) -> None:
    """Copy the database, or list its copies."""
    book = call.context.open(warn=False)
    if list_them and file:
        call.fail(tr("Give a FILE or --list, not both."))
    if list_them:
        found = book.backups()
        call.answer(lambda: backups_json(found), partial(backups_lines, found))
    else:
        path = book.back_up(None if file is None else parse_path(file), force=force)
        call.tell({"file": path}, tr("Backed up to {path}", path=path))


@group.add("restore club.db --yes", shares="yes json")
def restore(
    call: Call,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A path, or a name from `backup --list`.")
    ],
) -> CommandResult:
    """Replace the database with a backup, once that is checked."""
    book = call.open(warn=False)
    kept, accepted, _ = book.restore(parse_path(file))
    before = " " + tr("What it replaced is kept as {path}", path=kept) if kept else ""
    call.tell(
        {"restored": file, "kept": kept} | warning_json(accepted),
        tr("Restored {path}.", path=file) + before,
    )
    return Moved(book.partie() if call.at_table and book.current() else None)


@group.add("check", "check --rebuild", shares="yes json")
def check(
    call: Call,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Rewrite results that differ.")
    ] = False,
) -> None:
    """Check the file, and replay every partie against its results."""
    book = call.context.open(warn=False)
    parties, damage, stale, unchecked = book.check(rebuild=rebuild)
    sound = not damage and (rebuild or not stale)
    if call.as_json:
        rebuilt = stale if sound else []
        screen.show_json(
            lambda: {
                "ok": sound,
                "parties": parties,
                "damage": damage,
                "stale": stale,
                "rebuilt": rebuilt,
                "unchecked": [{"partie": p, "why": e.said} for p, e in unchecked.items()],
            }
        )
    if damage and not parties:
        raise DamagedError(damage[0])
    if damage:
        faults = "\n".join(map(str, damage))
        raise DamagedError(
            "{path} is damaged:\n{faults}\n{advice}",
            path=book.path,
            faults=faults,
            advice=RESTORE_ADVICE,
        )
    if not sound:
        raise ScorekeeperError(
            "The stored results of partie {id_ranges} differ from a replay.",
            "`check --rebuild` rewrites them from the lines.",
            id_ranges=id_ranges(stale),
        )
    if unchecked and not call.as_json:
        said = tr("Partie {ids} could not be replayed.", ids=id_ranges(list(unchecked)))
        screen.say(f"{said} {game_faults(unchecked)}")
    if stale and not call.as_json:
        screen.say(tr("Rebuilt the results of partie {ids}.", ids=id_ranges(stale)))
    if not call.as_json:
        screen.say(
            ngettext(
                "All is well: {count} partie replayed in {path}",
                "All is well: {count} parties replayed in {path}",
                parties - len(unchecked),
                path=book.path,
            )
        )
