"""Lays out `--help` by topic, with examples, and in the reader's language."""

from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.text import nearest, quoted
from scorekeeper.views.wording.placeholders import local_placeholders, local_usage

_TYPERS_OWN = {
    "help": Message("Show this help."),
    "install_completion": Message("Teach your shell to complete commands and names."),
    "show_completion": Message("Print the script that does so."),
}
_TO_BEGIN = {
    "play": Message("Start, and keep score at a prompt that stays open."),
    "rules GAME": Message("Learn a game. `games` lists them."),
    "hand ENTRY": Message("Keep score from the shell, after `new GAME PLAYER...`."),
    "undo, edit LINE": Message("Take back the last change, or correct any line."),
    "show, history": Message("Look back at this partie, or at all of them."),
    "help all": Message("Say what every command does. `COMMAND -h` says more."),
}
ALL_COMMANDS = "all commands"
"""The key in a context's `meta` that asks for every command's summary."""
_Sections = dict[str, list[tuple[str, str]]]
"""The rows of a help under their titles, each as a term and its meaning."""


class _Help:
    help: str | None
    epilog: str | None
    get_params: Callable[[Any], list[Any]]
    collect_usage_pieces: Callable[[Any], list[str]]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        # Typer puts braces round a required argument, which nobody should type.
        usage = " ".join(self.collect_usage_pieces(ctx)).replace("{", "").replace("}", "")
        usage = local_placeholders(usage.replace("[ARGS]", ""))
        formatter.write_usage(ctx.command_path, usage, tr("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(tr(self.help or ""))
        for title, rows in self._sections(ctx).items():
            with formatter.section(title):
                formatter.write_dl(rows)
        if self.epilog:
            with formatter.section(tr("Examples")):
                for line in self.epilog.split("\n"):
                    formatter.write(f"  scorekeeper {line}\n")

    def _sections(self, ctx: Any) -> _Sections:
        sections: _Sections = defaultdict(list)
        for each in sorted(self.get_params(ctx), key=attrgetter("param_type_name")):
            if record := each.get_help_record(ctx):
                kind = tr("Options") if each.param_type_name == "option" else tr("Arguments")
                # Typer follows an argument with its Python type, which means nothing to a player.
                term = local_placeholders(record[0].partition(" <")[0])
                sections[kind].append(
                    (term, str(_TYPERS_OWN.get(each.name) or tr(each.help or "")))
                )
        for name, command in getattr(self, "commands", {}).items():
            topic = tr(command.rich_help_panel) if command.rich_help_panel else tr("Commands")
            typed = name if ctx.parent else "/".join(dict.fromkeys([local_word(name), name]))
            sections[topic].append((typed, tr(command.help).split("\n")[0]))
        return sections


class CommandHelp(_Help, TyperCommand):
    pass


class GroupHelp(_Help, TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if ctx.parent is None and (english := in_english(args[0])) in self.commands:
            args = [english or "", *args[1:]]
        if args[0] not in self.commands and not ctx.resilient_parsing:
            close = list(map(quoted, nearest(args[0], self.commands)))
            advice = Message("Did you mean {words:or}?", words=close) if close else None
            ctx.fail(str(Message("No such command {name:q}.", name=args[0]) + advice))
        return super().resolve_command(ctx, args)


class MainHelp(GroupHelp):
    """The program's own help, which says how to begin and only names the other commands."""

    def _sections(self, ctx: Any) -> _Sections:
        sections = super()._sections(ctx)
        options = {tr("Options"): sections.pop(tr("Options"))}
        if ctx.meta.get(ALL_COMMANDS):
            return sections | options
        first = [(local_usage(term), str(meaning)) for term, meaning in _TO_BEGIN.items()]
        groups = [(topic, ", ".join(name for name, _ in rows)) for topic, rows in sections.items()]
        return {tr("To begin"): first, tr("All commands"): groups} | options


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
        message = Message(
            "Missing argument {name:q}.", name=local_placeholders(details["param"].metavar)
        )
    elif (param := details.get("param")) and param.param_type_name == "option":
        message = Message("{option}: {why}", option=param.opts[0], why=error.message)
    else:
        message = Message("{why}", why=error.message)
    if ctx := details.get("ctx"):
        return f"{message}\n" + tr("See `{command} -h`.", command=ctx.command_path)
    return str(message)
