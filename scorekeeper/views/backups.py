"""The list of backups."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from scorekeeper.core.text import printable
from scorekeeper.store.backups import KEPT, Backup, folder
from scorekeeper.views.as_json import Json
from scorekeeper.views.layout import GAP, Lines, flow, prose


def backups_lines(database: Path, backups: Sequence[Backup], width: int) -> Lines:
    if not backups:
        return prose("There are no backups yet. `backup` takes one.", width)
    lines = [Text(printable(f"In {folder(database)}"))]
    for backup in backups:
        lines += flow([backup.path.name, f"{backup.size // 1024:,} kB"], width, GAP, GAP)
    note = (
        f"The last {KEPT} automatic backups of each kind are kept. `restore NAME` brings one back."
    )
    return lines + prose(note, width)


def backups_json(backups: Sequence[Backup]) -> list[Json]:
    return [
        {
            "file": each.path,
            "taken": each.taken.isoformat(timespec="seconds"),
            "reason": each.reason,
            "bytes": each.size,
        }
        for each in backups
    ]
