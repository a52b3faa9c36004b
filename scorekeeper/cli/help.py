"""This module lays out `--help` by topic, with examples, and in the reader's language."""

from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from scorekeeper.core.messages import Message, tr
from scorekeeper.core.text import nearest, quoted

_TYPERS_OWN = {
    "help": Message("Show this help."),
    "install_completion": Message("Teach your shell to complete commands and names."),
    "show_completion": Message("Print the script that does so."),
}


class _Help:
    help: str | None
    epilog: str | None
    get_params: Callable[[Any], list[Any]]
    collect_usage_pieces: Callable[[Any], list[str]]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        # Typer puts braces round a required argument, which nobody should type.
        usage = " ".join(self.collect_usage_pieces(ctx)).replace("{", "").replace("}", "")
        formatter.write_usage(ctx.command_path, usage, tr("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(tr(self.help or ""))
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for each in sorted(self.get_params(ctx), key=attrgetter("param_type_name")):
            if record := each.get_help_record(ctx):
                kind = tr("Options") if each.param_type_name == "option" else tr("Arguments")
                # Typer follows an argument with its Python type, which means nothing to a player.
                meaning = _TYPERS_OWN.get(each.name) or tr(each.help or "")
                sections[kind].append((record[0].partition(" <")[0], str(meaning)))
        for name, command in getattr(self, "commands", {}).items():
            topic = tr(command.rich_help_panel) if command.rich_help_panel else tr("Commands")
            sections[topic].append((name, tr(command.help).split("\n")[0]))
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)
        with formatter.section(tr("Examples")):
            for line in (self.epilog or "").split("\n"):
                formatter.write(f"  scorekeeper {line}\n")


class CommandHelp(_Help, TyperCommand):
    pass


class GroupHelp(_Help, TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            close = list(map(quoted, nearest(args[0], self.commands)))
            advice = Message("Did you mean {words:or}?", words=close) if close else None
            ctx.fail(str(Message("No such command {name:q}.", name=args[0]) + advice))
        return super().resolve_command(ctx, args)


class ShowingGroup(GroupHelp):
    """A group that runs its `show` when the first word names none of its commands."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_own = args and (args[0][:1].isalpha() or args[0] in ctx.help_option_names)
        return super().parse_args(ctx, args if is_own or ctx.resilient_parsing else ["show", *args])


def describe(error: typer.TyperException) -> str:
    """Word a wrong call in the reader's language, from the details in Typer's English error."""
    details = vars(error)
    if "possibilities" in details:
        message = Message("No such option: {option}.", option=details["option_name"])
        if close := details["possibilities"]:
            message += Message("Did you mean {words:or}?", words=close)
    elif option := details.get("option_name"):
        message = Message(
            "{option} lacks its value, or has one that it does not take.", option=option
        )
    elif "param_type" in details:
        message = Message("Missing argument {name:q}.", name=details["param"].metavar)
    elif (param := details.get("param")) and param.param_type_name == "option":
        message = Message("{option}: {why}", option=param.opts[0], why=error.message)
    else:
        message = Message("{why}", why=error.message)
    if ctx := details.get("ctx"):
        return f"{message}\n" + tr("See `{command} -h`.", command=ctx.command_path)
    return str(message)
