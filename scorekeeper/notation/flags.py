"""Parts the options of a line from its other words, where no command line parses them."""

from collections.abc import Sequence

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import suggestion


def split_flags(
    words: Sequence[str], command: str, known: Sequence[str]
) -> tuple[list[str], dict[str, list[str]]]:
    """Give the plain words, and each option's values. Typer would take seconds over a season."""
    plain: list[str] = []
    flags: dict[str, list[str]] = {flag: [] for flag in known}
    rest = iter(words)
    for word in rest:
        flag, equals, joined = word.partition("=")
        if not word.startswith("--"):
            plain.append(word)
        elif flag not in flags:
            raise UnreadableError(
                "{flag:q} is no option of `{command}`.",
                suggestion(flag, flags),
                flag=flag,
                command=command,
            )
        elif (value := joined if equals else next(rest, None)) is None:
            raise UnreadableError("{flag:q} needs a value.", flag=flag)
        else:
            flags[flag].append(value)
    return plain, flags
