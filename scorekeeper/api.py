"""This is the public Python API. Every other module is private, and may change in any release."""

from scorekeeper.core.errors import (
    AmbiguousError,
    DoubtError,
    GameError,
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StorageError,
    UnreadableError,
)
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.partie.setups import Options
from scorekeeper.partie.standings import Standings
from scorekeeper.review.figures import Filter
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web.page import export_page

__all__ = [
    "AmbiguousError",
    "DoubtError",
    "Filter",
    "GameError",
    "IllegalError",
    "ImportOptions",
    "NotFoundError",
    "Options",
    "Scorebook",
    "ScorekeeperError",
    "Standings",
    "StorageError",
    "UnreadableError",
    "export_page",
]
