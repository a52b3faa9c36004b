"""Follows every line that a partie has had through its corrections, for imports."""

from dataclasses import dataclass

from scorekeeper.engine.entry import Entry
from scorekeeper.partie.journal import Action, Journal, LineChange, Replace


@dataclass(eq=False)
class Lineage:
    """One line of a sheet, with every version that it has had."""

    made_by: int
    """The number of the change that wrote the line."""
    versions: list[Entry]
    position: int | None = None
    """Its index on the sheet now, or None if it was deleted."""


def lineages(journal: Journal) -> list[Lineage]:
    """List the lines in the order of the sheet, deleted ones too, but none that were undone."""
    every: list[Lineage] = []
    living: list[Lineage] = []
    for change, _, number in journal.done:
        match change:
            case Replace((_, entries, _)):
                for line, entry in zip(living, entries, strict=False):
                    line.versions.append(entry)
                more = [Lineage(number, [entry]) for entry in entries[len(living) :]]
                every += more
                living = living[: len(entries)] + more
            case LineChange(_, at, _, None):
                del living[at]
            case LineChange(Action.EDIT, at, _, Entry() as entry):
                living[at].versions.append(entry)
            case LineChange(_, at, _, Entry() as entry):
                line = Lineage(number, [entry])
                every.insert(every.index(living[at]) if at < len(living) else len(every), line)
                living.insert(at, line)
    for position, line in enumerate(living):
        line.position = position
    return every
