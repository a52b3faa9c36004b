"""Finds the words that could come next on a command line."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Offer(NamedTuple):
    """A word that Tab offers, with what it means if it is a command or an option."""

    value: str
    help: str | None = None


def next_words(root: Any, before: Sequence[str], begun: str) -> list[Offer]:
    """Give the offers after some words. Only options are offered for a `begun` word with a dash."""
    ctx, words = _innermost(root, before)
    if begun.startswith("-") and "=" not in begun and "--" not in words:
        return _offers(ctx.command.shell_complete(ctx, begun))
    options = _valued_options(ctx.command)
    if begun.startswith("-"):
        option = options.get(begun.partition("=")[0])
        return _offers(option.shell_complete(ctx, begun.partition("=")[2])) if option else []
    if words and words[-1] in options:
        return _offers(options[words[-1]].shell_complete(ctx, ""))
    arguments = [each for each in ctx.command.params if each.param_type_name == "argument"]
    given = len(_positional(words, options))
    if arguments[given:] or (arguments and arguments[-1].nargs == -1):
        return _offers(arguments[min(given, len(arguments) - 1)].shell_complete(ctx, ""))
    return _offers(ctx.command.shell_complete(ctx, ""))


def _innermost(root: Any, words: Sequence[str]) -> tuple[Any, Sequence[str]]:
    """Give the context of the last command that the words name, and the words after its name."""
    command, name, ctx = root, "scorekeeper", None
    while True:
        ctx = command.make_context(name, list(words), parent=ctx, resilient_parsing=True)
        places = _positional(words, _valued_options(command))
        if not (places and hasattr(command, "commands")):
            return ctx, words
        name, command, rest = command.resolve_command(ctx, list(words[places[0] :]))
        if command is None:
            return ctx, words
        words = rest


def _valued_options(command: Any) -> dict[str, Any]:
    """Give a command's options that take a value, by each of their spellings."""
    options = (each for each in command.params if each.param_type_name == "option")
    return {name: each for each in options if not each.is_flag for name in each.opts}


def _positional(words: Sequence[str], options: dict[str, Any]) -> list[int]:
    """Give the places of the words that are neither options nor their values."""
    return [
        at
        for at, word in enumerate(words)
        if not word.startswith("-") and not (at and words[at - 1] in options)
    ]


def _offers(items: Sequence[Any]) -> list[Offer]:
    return [Offer(item.value, item.help) for item in items]
