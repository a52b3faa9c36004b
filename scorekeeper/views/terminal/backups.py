"""Lays out the list of backups."""

from rich.text import Text

from scorekeeper.core.messages import tr
from scorekeeper.core.text import printable
from scorekeeper.scorebook.values import Backups
from scorekeeper.views.terminal.layout import GAP, Lines, flow, prose


def backups_lines(backups: Backups, width: int) -> Lines:
    if not backups.newest_first:
        return prose(tr("There are no backups yet. `backup` takes one."), width)
    lines = [Text(printable(tr("In {folder}", folder=backups.folder)))]
    for backup in backups.newest_first:
        lines += flow([backup.path.name, f"{backup.size // 1024:,} kB"], width, GAP, GAP)
    note = tr(
        "The last {kept} automatic backups of each kind are kept. `restore NAME` brings one back.",
        kept=backups.kept,
    )
    return lines + prose(note, width)
