"""Registers command functions with Typer, and gives them the options they share."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any

import typer

from scorekeeper.cli.context import TRAITS, Call
from scorekeeper.cli.help import CommandHelp, GroupHelp
from scorekeeper.cli.options import BUNDLES, SHARED
from scorekeeper.core.messages import tr
from scorekeeper.table_mode.commands import CommandResult, CommandTraits

_Command = Callable[..., CommandResult]
_PLAIN = CommandTraits()


class CommandGroup(typer.Typer):
    """The commands of one topic, or the subcommands of one command such as `night`."""

    def __init__(self, title: str | None = None, **settings: Any) -> None:
        super().__init__(cls=settings.pop("cls", GroupHelp), rich_markup_mode=None, **settings)
        self.title = title

    @property
    def names(self) -> list[str]:
        commands = [command.name for command in self.registered_commands]
        nested = [g.typer_instance.info.name for g in self.registered_groups if g.typer_instance]
        return [name for name in commands + nested if name]

    def add(
        self, *examples: str, traits: CommandTraits = _PLAIN, shares: str = "json"
    ) -> Callable[[_Command], _Command]:
        """Decorate a function to make it a command, which is named by its first example.

        `shares` lists the keys of `options.SHARED` and `options.BUNDLES` that it takes, between
        spaces.
        """
        name = examples[0].removeprefix(f"{self.info.name} ").split()[0]
        if self.title:
            TRAITS[name] = traits
        register = self.command(
            name,
            cls=CommandHelp,
            epilog="\n".join(examples),
            rich_help_panel=self.title,
            # In an entry, -30 is points. `options.no_flags` refuses what is no such thing.
            context_settings={"ignore_unknown_options": traits.is_entry, "allow_extra_args": True},
        )
        return lambda command: register(_for_typer(command, shares))

    def nest(
        self,
        *examples: str,
        traits: CommandTraits,
        shares: str = "json",
        cls: type[GroupHelp] = GroupHelp,
    ) -> Callable[[_Command], "CommandGroup"]:
        """Decorate a function as `add` does, and give a group for its subcommands."""

        def group(command: _Command) -> CommandGroup:
            nested = CommandGroup(name=examples[0], epilog="\n".join(examples), cls=cls)
            nested.callback(invoke_without_command=True)(_for_typer(command, shares))
            self.add_typer(nested, rich_help_panel=self.title)
            return nested

        TRAITS[examples[0]] = traits
        return group


def _for_typer(command: _Command, shares: str) -> _Command:
    """Wrap a command so that its signature has the shared options, where Typer looks for them."""
    shared = {name: SHARED[name] for word in shares.split() for name in BUNDLES.get(word, [word])}

    def run(ctx: typer.Context, **given: Any) -> CommandResult:
        if ctx.invoked_subcommand:
            return None
        if ctx.args:
            extra = tr("That is too much: {words:q}.", words=" ".join(ctx.args))
            ctx.fail(extra + " " + tr("Put a name that has a space in it in double quotes."))
        return command(Call(ctx, {name: given.pop(name) for name in shared}), **given)

    _, *own = signature(command).parameters.values()
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter("ctx", kind, annotation=typer.Context), *own]
    parameters += (
        Parameter(
            name, kind, annotation=annotation, default=False if name in ("json", "yes") else None
        )
        for name, annotation in shared.items()
    )
    vars(run)["__signature__"], run.__doc__ = Signature(parameters), command.__doc__
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
