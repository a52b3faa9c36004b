"""Every way the scorekeeper says no. A message names the cause and what would work."""

from collections.abc import Iterable
from typing import NamedTuple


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

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        listed = (f"line {fault.line}: {fault.message}" for fault in self.faults)
        super().__init__("\n".join(("Nothing was imported.", *listed)))
