"""Puts the commands together, and turns errors into messages and exit codes."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import typer

from scorekeeper import __version__
from scorekeeper.cli import shells, topics
from scorekeeper.cli.asking import run_asking
from scorekeeper.cli.commands import (
    club,
    correcting,
    files,
    guide,
    parties,
    people,
    reviewing,
    scoring,
    seating,
    showing,
    upkeep,
)
from scorekeeper.cli.context import Call, Context
from scorekeeper.cli.groups import CommandGroup
from scorekeeper.cli.help import MainHelp, describe
from scorekeeper.cli.shell_scripts import SCRIPTS, take_over_options
from scorekeeper.core.cards import LANGUAGES
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.languages import NAMES, VARIABLE, environment_language, parse_language
from scorekeeper.core.messages import language, tr, using_language
from scorekeeper.core.pasting import shown_in_a_shell
from scorekeeper.views import screen

_CLOSED_PIPE = 141

app = CommandGroup(
    name="scorekeeper",
    cls=MainHelp,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_TOPICS = [parties, scoring, seating, correcting, showing, club]
_TOPICS += [reviewing, people, files, upkeep, guide]


def _set_language(ctx: typer.Context, word: str | None) -> None:
    """Switch to the language of --lang at once, so that --help and refusals use it too.

    Table mode keeps the language that it was started in.
    """
    if word is not None and ctx.obj is None and not ctx.resilient_parsing:
        language.set(parse_language(word))


@app.callback(invoke_without_command=True)
def scorekeeper(
    ctx: typer.Context,
    db: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The database. Default: SCOREKEEPER_DB, or your own."),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            "--lang",
            metavar="LANG",
            envvar=VARIABLE,
            callback=_set_language,
            is_eager=True,
            autocompletion=lambda: list(NAMES),
            help="en, de, fr or nl. Default: SCOREKEEPER_LANG.",
        ),
    ] = None,
    cards: Annotated[
        str | None,
        typer.Option(
            metavar="LANG",
            envvar="SCOREKEEPER_CARDS",
            help="Card letters: en, de, fr or nl. Default: SCOREKEEPER_CARDS, else the language's.",
        ),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Keeps score of card games played with real cards."""
    if version:
        screen.say(f"scorekeeper {__version__}")
        raise typer.Exit
    if ctx.obj is None:
        if cards is not None and cards.lower() not in LANGUAGES:
            ctx.fail(
                tr("--cards is {languages:or}, not {cards:q}.", languages=LANGUAGES, cards=cards)
            )
        if db == "":
            ctx.fail(tr("--db needs a file's name."))
        ctx.obj = Context(ctx.command, db, LANGUAGES[cards.lower()] if cards else None)
        ctx.call_on_close(ctx.obj.close)
    if ctx.invoked_subcommand is None:
        scoring.status_or_welcome(Call(ctx, {"json": as_json}))
    elif as_json:
        ctx.fail(
            tr(
                "--json goes after the command: {command} --json.",
                command=ctx.invoked_subcommand,
            )
        )


@cache
def command() -> Any:
    """Build Click's group of all the commands, once for each process."""
    root = topics.build(app, [topic.group for topic in _TOPICS])
    take_over_options(root)
    return root


def run(words: Sequence[str]) -> int:
    """Run one shell command, and return its exit code."""
    if asked := os.environ.get(shells.VARIABLE):
        return _complete(asked, words)
    screen.prepare_streams()
    with using_language(environment_language() or language.get()), shown_in_a_shell(True):
        return _run(words)


def _run(words: Sequence[str]) -> int:
    try:
        try:
            run_asking(command(), words)
        except ScorekeeperError as error:
            screen.complain(str(error))
            return 1
        except typer.TyperException as error:
            screen.complain(describe(error))
            return error.exit_code
    except OSError as error:
        return _output_failed(error)
    return 0


def _complete(asked: str, words: Sequence[str]) -> int:
    instruction, _, shell = asked.partition("_")
    if words or instruction not in ("complete", "source") or shell not in SCRIPTS:
        screen.complain(
            tr("{variable} is set, so no command was run. Unset it.", variable=shells.VARIABLE)
        )
        return 2
    if instruction == "source":
        print(SCRIPTS[shell], end="")
        return 0
    text, code = shells.answer(command(), shell)
    if text:  # PowerShell would take an empty line for an offer.
        print(text)
    return code


def _output_failed(error: OSError) -> int:
    """Report that stdout could not be written, and give the exit code.

    Errors about files have become refusals by now, so this one is the terminal's or a pipe's.
    """
    if not isinstance(error, BrokenPipeError):
        with suppress(OSError):
            screen.complain(
                tr(
                    "Cannot write the output: {strerror}. Any change was stored.",
                    strerror=error.strerror,
                )
            )
    # Python would otherwise try to flush again as it exits, and complain of that.
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return _CLOSED_PIPE if isinstance(error, BrokenPipeError) else 1
