"""Asks the few questions that table mode has."""

import datetime
from collections.abc import Sequence
from functools import partial

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.text import normalise
from scorekeeper.core.words import is_no, is_yes, split
from scorekeeper.engine.table import Table
from scorekeeper.games.named import NamedGame
from scorekeeper.partie.setups import Options, parse_setup
from scorekeeper.table_mode.lines import start
from scorekeeper.table_mode.mode import QUIT, LineInsteadError, TableMode
from scorekeeper.table_mode.prompt import Prompt
from scorekeeper.views import screen
from scorekeeper.views.terminal.changes import seating_lines
from scorekeeper.views.terminal.doubts import answer_label, by_key, question_lines

_RESEAT = "-"


class Questions:
    """Asks the user questions at the prompt."""

    def __init__(self, prompt: Prompt, mode: TableMode) -> None:
        self._prompt = prompt
        self._mode = mode

    def choose(self, question: ScorekeeperError, answers: Sequence[Choice]) -> Choice:
        """Ask a question, and give the answer that is chosen. No answer is a refusal."""
        self._prompt.drop_typed_ahead()
        screen.show(partial(question_lines, question, answers))
        keys = by_key(answers)
        # No is an answer to any question, and leads back to the line.
        if (key := self._one_key(answer_label(answers), [*keys, "n"])) not in keys:
            raise ScorekeeperError("Nothing was changed.")
        return keys[key]

    def _one_key(self, label: str, keys: Sequence[str]) -> str:
        """Read one of the keys, or nothing for Enter alone.

        A key that could also begin a line needs Enter after it, and a longer answer is then a line.
        """
        instant = "".join(key for key in keys if not self._could_begin_a_line(key))
        while True:
            typed = self._prompt.read(label, instant=instant).strip()
            if (answer := _as_key(typed)) in ("", *keys):
                return answer
            if answer[1:] and self._could_begin_a_line(answer[0]):
                raise LineInsteadError(typed)
            screen.complain(tr("{answer:q} did not run. Answer the question first.", answer=typed))

    def _could_begin_a_line(self, key: str) -> bool:
        mode = self._mode
        if key.isdecimal() or (mode.table and mode.table.matching(key)):
            return True
        # At a night, the line may be meant for another table.
        is_drawn = mode.partie and mode.partie.drawn
        present = mode.book.night(partie=mode.partie).present if is_drawn else ()
        return any(normalise(name).startswith(key) for name in present)

    def dealer(self, table: Table, default: int, *, may_reseat: bool = False) -> str | None:
        """Ask who deals first, and give None if the seats are to be typed again."""
        question = Message("Who deals? Enter for {name}.")
        if may_reseat:
            question = Message("Who deals? Enter for {name}, or - to seat the players again.")
        screen.say(question.format(name=table.names[default]))
        while (answer := self._read(tr("Dealer> "), "", table.present)) != _RESEAT:
            try:
                return table.names[table.find(answer.strip('"')) if answer else default]
            except ScorekeeperError as error:
                screen.complain(str(error))
        return None

    def set_up(self, game: NamedGame, typed: str, options: Options, offered: str = "") -> None:
        """Ask for the players and the dealer, and start the partie.

        Players who were `typed` are not asked for. Enter takes those who are `offered`.
        """
        known = self._mode.book.known_players()
        ask, typed = not typed, typed or offered
        while True:
            if ask:
                usual = game.usual(0)
                screen.say(
                    tr("Who plays? {seating}", seating=usual.guide.seating or usual.plan.hint)
                )
                typed = self._read(tr("Players> "), typed, known)
            ask = True
            try:
                players = split(typed.replace(",", ", "))
                table = Table(
                    parse_setup(
                        game, self._mode.book.as_listed(players), options, datetime.date.today()
                    )
                )
                screen.show(partial(seating_lines, table))
                if dealer := self.dealer(table, table.setup.dealer, may_reseat=True):
                    start(self._mode, game.name, players, options._replace(dealer=dealer))
                    return
            except ScorekeeperError as error:
                screen.complain(str(error))

    def _read(self, label: str, text: str, choices: Sequence[str]) -> str:
        def unused(before: Sequence[str]) -> list[str]:
            taken = {normalise(name) for word in before for name in word.strip(",").split("+")}
            return [choice for choice in choices if normalise(choice) not in taken]

        answer = self._prompt.read(label, text, vocabulary=unused, returned=True).strip()
        # Here a word of the language's own may be a newcomer's name.
        if answer.lower() in QUIT or answer == local_word("quit"):
            raise EOFError
        return answer


def _as_key(typed: str) -> str:
    """Normalise an answer, and shorten a yes or a no in any language to its English key."""
    answer = normalise(typed)
    is_a_word = answer[1:] and (is_yes(answer) or is_no(answer))
    return ("y" if is_yes(answer) else "n") if is_a_word else answer
