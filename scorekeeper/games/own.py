"""Finds and loads the games that users have written: their files, and their packages' modules.

A game is called after its file or its entry point, so that it can be found without running it.
"""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_config_path

from scorekeeper.core.errors import GameError
from scorekeeper.core.text import normalise, printable
from scorekeeper.engine.game import Game

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

PREFIX = "own:"
GROUP = "scorekeeper.games"


class Source(NamedTuple):
    """Where a game of one's own comes from."""

    name: str
    origin: "Path | EntryPoint"

    @property
    def key(self) -> str:
        return PREFIX + self.name

    def __str__(self) -> str:
        if isinstance(self.origin, Path):
            return str(self.origin)
        return self.origin.dist.name if self.origin.dist else self.origin.module


def folder() -> Path:
    """Give the folder of the user's own games."""
    return user_config_path("scorekeeper", appauthor=False) / "games"


def installed() -> dict[str, Source]:
    """List the games by their names. A file comes before a package's game of the same name."""
    return _in_packages(tuple(sys.path)) | _in_the_folder()


def _in_the_folder() -> dict[str, Source]:
    # A relative XDG_CONFIG_HOME would lie in the working folder, whose code is not to be run.
    files = sorted(folder().glob("[!._]*.py")) if folder().is_absolute() else []
    return {normalise(file.stem): Source(normalise(file.stem), file) for file in files}


@cache
def _in_packages(search_path: tuple[str, ...]) -> dict[str, Source]:
    from importlib.metadata import entry_points  # It is slow to load.

    points = entry_points(group=GROUP)
    return {normalise(each.name): Source(normalise(each.name), each) for each in points}


def load(key: str) -> type[Game]:
    """Load the game with this key, or say that it is missing or broken."""
    name = key.removeprefix(PREFIX)
    if not (source := _in_the_folder().get(name) or installed().get(name)):
        raise GameError(
            "The game {name:q} is not installed.",
            "Put its file {file:q} into {folder}, or install its package.",
            name=name,
            file=f"{name}.py",
            folder=folder(),
        )
    with _loading(source):
        code = source.origin.read_bytes() if isinstance(source.origin, Path) else None
    loaded = _loaded(source, code)
    if isinstance(loaded, GameError):
        raise GameError(loaded.cause)
    return loaded


@cache
def _loaded(source: Source, code: bytes | None) -> type[Game] | GameError:
    """Run a game's code once, whether that works or not."""
    from scorekeeper.games.guard import guarded

    try:
        with _loading(source):
            if isinstance(source.origin, Path):
                module = ModuleType(f"scorekeeper_own_game_{source.name}")
                module.__file__, sys.modules[module.__name__] = str(source.origin), module
                exec(compile(code or b"", source.origin, "exec"), vars(module))
            else:
                module = import_module(source.origin.module)
            games = games_in(module)
            if len(games) != 1:
                raise TypeError(f"it must have one subclass of Game, and has {len(games)}")
            return guarded(games[0], source.key, partial(_failure, source))
    except GameError as error:
        return error


def games_in(module: ModuleType) -> list[type[Game]]:
    """Give the games that a module has, without the classes that they build on."""
    found = {v for v in vars(module).values() if isinstance(v, type) and issubclass(v, Game)}
    return [game for game in found - {Game} if not any(game in each.__mro__[1:] for each in found)]


@contextmanager
def _loading(source: Source) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise GameError(
            "The game {name:q} cannot be loaded from {where}: {why}",
            name=source.name,
            where=_where(source, error),
            why=_why(error),
        ) from error


def _failure(source: Source, error: BaseException) -> GameError:
    return GameError(
        "The game {name:q} has failed in {where}: {why}",
        name=source.name,
        where=_where(source, error),
        why=_why(error),
    )


def _where(source: Source, error: BaseException) -> str:
    """Give the author's file and line at which an error arose, or else just the source."""
    origin = source.origin
    package = None if isinstance(origin, Path) else origin.module.partition(".")[0]
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == str(origin)
        or frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return "{}:{}".format(*places[-1]) if places else str(source)


def _why(error: BaseException) -> str:
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(" ".join(f"{type(error).__name__}: {said}".split()).removesuffix(":"))
