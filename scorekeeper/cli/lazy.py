"""This module spares Typer the work that one call does not need, so that Tab answers at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any

import typer

from scorekeeper.cli.groups import CommandGroup


def build(app: CommandGroup, topics: Iterable[CommandGroup]) -> Any:
    """Make Click's group of all commands, in which a topic is built only when it is used."""
    # The hook is Typer's own. If it goes, commands are only slower.
    if converter := getattr(typer.core, "build_runtime_param", None):
        vars(typer.core)["build_runtime_param"] = partial(_WordsAsTyped, converter)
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


class _WordsAsTyped:
    """A converter of arguments that hands plain text through unchanged.

    Typer's own loads pydantic even for plain text, which takes half of a quick command's time.
    """

    def __init__(self, converter: Callable[[Any], Any], kind: Any) -> None:
        self._real = cache(lambda: converter(kind))
        self._is_text = kind.annotation in (str, list[str]) and not kind.parameter_info.parser

    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        many = param.multiple or param.nargs == -1
        if value is None:
            return () if many else None
        if self._is_text and "".join(value).isprintable():
            return list(value) if many else value
        return self._real().coerce(value, param=param, ctx=ctx)
