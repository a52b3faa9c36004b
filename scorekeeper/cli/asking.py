"""Runs a shell command. Its doubts are asked at a terminal, and refuse it anywhere else."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from scorekeeper.cli.context import dispatch
from scorekeeper.core.doubts import YES, Answers, Choice
from scorekeeper.core.errors import DoubtError, ScorekeeperError
from scorekeeper.core.messages import tr
from scorekeeper.core.text import normalise
from scorekeeper.core.words import is_no, is_yes
from scorekeeper.views import screen
from scorekeeper.views.terminal.doubts import answer_label, by_key, question_lines
from scorekeeper.views.wording.doubts import advise, answers_to


def run_asking(root: Any, words: Sequence[str]) -> None:
    """Run a command until no doubt is left. The database is closed while a question is open."""
    answers = Answers()
    while True:
        try:
            dispatch(root, words, answers=answers)
            return
        except DoubtError as error:
            before, typed = _at_the_command(root, words)
            if not screen.is_interactive():
                advise(error, typed, before)
                raise
            choice = _choose(error, answers_to(error, typed))
            words, answers = [*before, *choice.words], answers.after(choice)


def _at_the_command(root: Any, words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Part the options before a command, such as --db, from the command and its own words."""
    with root.make_context("scorekeeper", list(words)) as ctx:
        at = len(words) - len(ctx.args) - 1
    return words[:at], words[at:]


def _choose(error: DoubtError, answers: Sequence[Choice]) -> Choice:
    screen.show(partial(question_lines, error, answers))
    keys = by_key(answers)
    with suppress(EOFError):
        while not is_no(typed := normalise(input(answer_label(answers)))):
            if choice := keys.get(YES if is_yes(typed) else typed):
                return choice
            screen.complain(tr("{answer:q} did not run. Answer the question first.", answer=typed))
    raise ScorekeeperError("Nothing was changed.")
