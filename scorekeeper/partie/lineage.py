"""Every line that a partie has had, followed through its corrections."""

from dataclasses import dataclass

from scorekeeper.games.entry import Entry
from scorekeeper.partie.journal import Action, Contents, Journal


@dataclass(eq=False)
class Lineage:
    made_by: int
    """The number of the change that wrote the line."""
    versions: list[Entry]
    position: int | None = None
    """Where it is on the sheet, unless it was deleted."""


def lineages(journal: Journal) -> list[Lineage]:
    """In the order of the sheet, a deleted line keeping its place. What was undone never was."""
    every: list[Lineage] = []
    living: list[Lineage] = []
    for change, _, number in journal.done:
        value, at = change.value, change.position or 0
        if isinstance(value, Contents):
            for line, entry in zip(living, value.entries, strict=False):
                line.versions.append(entry)
            more = [Lineage(number, [entry]) for entry in value.entries[len(living) :]]
            every += more
            living = living[: len(value.entries)] + more
        elif change.action is Action.DELETE:
            del living[at]
        elif isinstance(value, Entry) and change.action is Action.EDIT:
            living[at].versions.append(value)
        elif isinstance(value, Entry):
            line = Lineage(number, [value])
            every.insert(every.index(living[at]) if at < len(living) else len(every), line)
            living.insert(at, line)
    for position, line in enumerate(living):
        line.position = position
    return every
