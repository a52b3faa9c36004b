"""Every way the scorekeeper says no. A message names the cause and what would work."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_SHOWN_ALIKE = 3
# Whose fault it is, what was found, and any numbers.
_PARTICULARS = re.compile(r"^[^:.]*: |'[^']*'|-?\d+")


class ScorekeeperError(Exception):
    """A refusal: nothing was stored."""

    def __init__(self, message: str = "", mended: str | None = None) -> None:
        super().__init__(message)
        self.mended = mended
        """The line that was most likely meant, if there is just one."""


class UnreadableError(ScorekeeperError):
    """The words are not the notation."""


class IllegalError(ScorekeeperError):
    """The words are clear, but the rules do not allow it."""


class AmbiguousError(ScorekeeperError):
    """The words could mean two things."""


class UnsaidError(UnreadableError):
    """A line lacks one word, which a front end may ask for."""

    def __init__(self, message: str, question: str, lines: Mapping[str, str]) -> None:
        super().__init__(message)
        self.question = question
        self.lines = lines
        """By each word that would do, the line with it."""


class NotFoundError(ScorekeeperError):
    """There is no such game, player, partie or line."""


class StaleError(ScorekeeperError):
    """The partie changed after the caller last saw it."""


class StorageError(ScorekeeperError):
    """A file cannot be read or written."""


class LockedError(StorageError):
    """Another program has had the database for too long."""


class DamagedError(StorageError):
    """The database file is corrupt, or no database at all."""


class Fault(NamedTuple):
    """What is wrong on one line of a file."""

    line: int
    message: str


class FaultyFileError(ScorekeeperError):
    """Everything that is wrong with a file, so that it can be mended in one go."""

    def __init__(self, faults: Iterable[Fault], unit: str = "line") -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        alike = defaultdict(list)
        for fault in self.faults:
            alike[_PARTICULARS.sub("", fault.message)].append(fault)
        shown = []
        for group in alike.values():
            first = group if len(group) <= _SHOWN_ALIKE + 1 else group[:_SHOWN_ALIKE]
            shown += [(fault.line, f"{unit} {fault.line}: {fault.message}") for fault in first]
            if more := len(group) - len(first):
                last = f"... and {more:,} more like that, up to {unit} {group[-1].line}."
                shown.append((first[-1].line, last))
        lines = (text for _, text in sorted(shown, key=lambda each: each[0]))
        super().__init__("\n".join(("Nothing was imported.", *lines)))
