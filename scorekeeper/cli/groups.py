"""Commands are grouped by topic, and each one's help ends with examples."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from scorekeeper.core.text import suggestion
from scorekeeper.table.commands import Traits

TRAITS: dict[str, Traits] = {}
"""By command, as each is added."""

_Function = TypeVar("_Function", bound=Callable[..., object])
_PLAIN = Traits()


class _WithExamples:
    epilog: str | None

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        # Click would run the examples together as one paragraph.
        with formatter.section("Examples"):
            formatter.write(
                "".join(f"  scorekeeper {line}\n" for line in (self.epilog or "").split("\n"))
            )


class _CommandHelp(_WithExamples, TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        # Typer puts braces round a required argument, which nobody should type.
        return [
            piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)
        ]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
        for each in self.get_params(ctx):
            if record := each.get_help_record(ctx):
                # Typer follows an argument with its Python type, which means nothing to a player.
                rows[each.param_type_name].append((record[0].partition(" <")[0], record[1]))
        for kind, records in rows.items():
            if records:
                with formatter.section(f"{kind.title()}s"):
                    formatter.write_dl(records)


class _GroupHelp(_WithExamples, TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        topics: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            topic = getattr(command, "rich_help_panel", None) or "Commands"
            topics.setdefault(topic, []).append((name, (command.help or "").split("\n")[0]))
        for topic, rows in topics.items():
            with formatter.section(topic):
                formatter.write_dl(rows)


class CommandGroup(typer.Typer):
    def __init__(self, title: str | None = None, **settings: Any) -> None:
        super().__init__(cls=_GroupHelp, rich_markup_mode=None, **settings)
        self.title = title

    @property
    def names(self) -> list[str]:
        commands = [command.name for command in self.registered_commands]
        nested = [g.typer_instance.info.name for g in self.registered_groups if g.typer_instance]
        return [name for name in commands + nested if name]

    def add(
        self, *examples: str, traits: Traits = _PLAIN, takes_negatives: bool = False
    ) -> Callable[[_Function], _Function]:
        """Add the command that the examples show. One that takes -30 needs `no_flags`."""
        name = examples[0].removeprefix(f"{self.info.name} ").split()[0]
        if self.title:
            TRAITS[name] = traits
        return self.command(
            name,
            cls=_CommandHelp,
            epilog="\n".join(examples),
            rich_help_panel=self.title,
            context_settings={"ignore_unknown_options": takes_negatives},
        )

    def nest(self, name: str, *examples: str, traits: Traits) -> "CommandGroup":
        """Add a command that has commands of its own."""
        TRAITS[name] = traits
        nested = CommandGroup(name=name, epilog="\n".join(examples))
        self.add_typer(nested, rich_help_panel=self.title)
        return nested


def no_flags(ctx: typer.Context, words: Iterable[str] | str | None) -> Any:
    for word in [words] if isinstance(words, str) else words or ():
        is_flag = word.startswith("-") and word.lstrip("-")[:1].isalpha() and " " not in word
        if is_flag and not ctx.resilient_parsing:
            flags = [
                flag for each in ctx.command.params for flag in each.opts if flag.startswith("--")
            ]
            ctx.fail(f"No such option: {word}. {suggestion(word.partition('=')[0], flags)}")
    return words
