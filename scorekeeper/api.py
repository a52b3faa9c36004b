"""The public Python API. Every other module is private, and may change in any release."""

from scorekeeper.core.errors import (
    AmbiguousError,
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StorageError,
    UnreadableError,
)
from scorekeeper.notation.setups import Options
from scorekeeper.partie.standings import Standings
from scorekeeper.scorebook.book import Scorebook

__all__ = [
    "AmbiguousError",
    "IllegalError",
    "NotFoundError",
    "Options",
    "Scorebook",
    "ScorekeeperError",
    "Standings",
    "StorageError",
    "UnreadableError",
]
