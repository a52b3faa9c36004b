"""Builds only the commands that a call needs, so that Tab answers at once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import typer

from scorekeeper.cli.groups import CommandGroup


def build(app: CommandGroup, topics: Iterable[CommandGroup]) -> Any:
    """Make Click's group of all commands, in which a topic is built only when it is used."""
    root: Any = typer.main.get_command(app)
    root.commands = _Commands(topics)
    return root


class _Commands(Mapping[str, Any]):
    """The commands by name. Those of a topic are built when one of them is first wanted."""

    def __init__(self, topics: Iterable[CommandGroup]) -> None:
        self._topics = {name: topic for topic in topics for name in topic.names}
        self._build = cache(typer.main.get_group)

    def __getitem__(self, name: str) -> Any:
        return self._build(self._topics[name]).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._topics)

    def __len__(self) -> int:
        return len(self._topics)
