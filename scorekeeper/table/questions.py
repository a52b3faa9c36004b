"""The few questions that table mode asks."""

from collections.abc import Sequence
from functools import partial

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.text import normalise, quoted
from scorekeeper.core.words import split
from scorekeeper.games.entry import Entry
from scorekeeper.games.game import Game
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import Options, read_setup
from scorekeeper.partie.line import Line
from scorekeeper.table.mode import QUIT, TableMode
from scorekeeper.table.prompt import Prompt
from scorekeeper.views import screen
from scorekeeper.views.changes import seating_lines

_YES = ("y", "yes")
NO = ("", "n", "no")
_RESEAT = "-"


class Questions:
    def __init__(self, prompt: Prompt, mode: TableMode) -> None:
        self._prompt = prompt
        self._mode = mode

    def yes_or_no(self, question: str) -> bool:
        self._prompt.drop_typed_ahead()
        screen.say(question)
        while normalise(answer := self._prompt.read("y/N> ")) not in (*_YES, *NO):
            screen.complain(f"{quoted(answer)} did not run. Answer y or n first.")
        return is_yes(answer)

    def settle(self, line: Line) -> Entry | None:
        """The entry that was meant, or None to go back and mend the line."""
        entry, table = line.entry, line.before.table
        if warning := entry.warning(line.before):
            return entry if self.yes_or_no(f"{warning} Record it anyway?") else None
        if not (question := entry.question(line.before)):
            return entry
        self._prompt.drop_typed_ahead()
        screen.say(question.text)
        readings = dict(question.answers)
        choices = " or ".join(readings)
        while answer := self._read(f"{choices}> ", "", table.present):
            try:
                player = table.find(answer.strip('"').split("+")[0])
            except ScorekeeperError as error:
                screen.complain(f"{error} Enter alone goes back to the line.")
            else:
                return readings[table.side_names[table.side_of[player]]]
        return None

    def dealer(self, table: Table, default: int, *, may_reseat: bool = False) -> str | None:
        """Who deals first, or None if the seats are to be typed again."""
        reseat = f", or {_RESEAT} to seat the players again" if may_reseat else ""
        screen.say(f"Who deals? Enter for {table.names[default]}{reseat}.")
        while (answer := self._read("Dealer> ", "", table.present)) != _RESEAT:
            try:
                return table.names[table.find(answer.strip('"')) if answer else default]
            except ScorekeeperError as error:
                screen.complain(str(error))
        return None

    def set_up(self, game: Game, typed: str, options: Options) -> None:
        """Ask for the players and the dealer, and start the partie."""
        known = self._mode.book.known_players()
        ask = not typed
        while True:
            if ask:
                screen.say(f"Who plays? {game.guide.seating}")
                typed = self._read("Players> ", typed, known)
            ask = True
            try:
                players = split(typed.replace(",", " "))
                table = Table(read_setup(game.key, players, options))
                screen.show(partial(seating_lines, table))
                if dealer := self.dealer(table, table.setup.dealer, may_reseat=True):
                    self._mode.start(game.key, players, options._replace(dealer=dealer))
                    return
            except ScorekeeperError as error:
                screen.complain(str(error))

    def _read(self, label: str, text: str, choices: Sequence[str]) -> str:
        def unused(before: Sequence[str]) -> list[str]:
            taken = {normalise(name) for word in before for name in word.strip(",").split("+")}
            return [choice for choice in choices if normalise(choice) not in taken]

        answer = self._prompt.read(label, text, vocabulary=unused, returned=True).strip()
        if answer.lower() in QUIT:
            raise EOFError
        return answer


def is_yes(answer: str) -> bool:
    return normalise(answer) in _YES
