"""Runs table mode at a terminal, one line after another."""

import datetime
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from scorekeeper.core.errors import IncompleteError, NotFoundError, ScorekeeperError
from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import tr
from scorekeeper.core.text import normalise
from scorekeeper.core.words import command_name, is_no, is_yes, join, split
from scorekeeper.engine.format import Interview
from scorekeeper.engine.table import Table
from scorekeeper.notation.localised import localised, show_entry
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.setups import Options, rematch_setup
from scorekeeper.table_mode.lines import carry_out, start
from scorekeeper.table_mode.mode import QUIT, LineInsteadError, TableMode
from scorekeeper.table_mode.prompt import Prompt
from scorekeeper.table_mode.questions import Questions
from scorekeeper.table_mode.toolbar import Toolbar
from scorekeeper.views import screen
from scorekeeper.views.terminal.guide import example_lines, game_menu_lines
from scorekeeper.views.terminal.history import evening_lines
from scorekeeper.views.terminal.night import after_a_table_lines
from scorekeeper.views.terminal.sheet import sheet_lines
from scorekeeper.views.terminal.standings import parts_lines, status_lines, title_lines
from scorekeeper.views.wording import phrases

_LINES_RECALLED = 50
_LINES_ROUND_THE_MENU = 6
"""The lines that the list of games leaves for its question, the prompt and what came before."""


class PromptLoop:
    """Reads lines at the prompt and carries them out."""

    def __init__(self, mode: TableMode) -> None:
        self._mode = mode
        self._prompt = Prompt()
        self._toolbar = Toolbar(mode)
        self._questions = Questions(self._prompt, mode)
        self._next_text = ""
        """The text that the next prompt begins with."""
        self._recalled = False
        """Whether the user asked for that text, and so expects it."""
        self._queued: deque[str] = deque()
        """Lines that were pasted, or typed in answer to a question."""
        self._games_explained: set[str] = set()
        mode.asker = self._questions

    def run(self, game: str | None, players: Sequence[str], options: Options) -> None:
        """Run until the user leaves. Given a game, it first starts that, or asks who plays."""
        mode = self._mode
        with self._prompt.holding_the_keyboard(), suppress(EOFError):
            if game and players:
                start(mode, game, players, options)
            elif game is not None:
                self._questions.set_up(mode.book.games().find(game), "", options)
            self._greet()
            while self._take_turn():
                pass
        evening = {}
        for partie in mode.played:
            with suppress(ScorekeeperError):  # It was discarded, or went with a restore.
                evening[partie.id] = mode.book.partie(partie).standings
        if evening:
            # A night has its own ranking, which also counts the tables that were kept elsewhere.
            counts_wins = not any(partie.drawn for partie in mode.played)
            screen.show(partial(evening_lines, evening, counts_wins=counts_wins))
        if mode.partie and not mode.partie.sheet.is_over:
            if waiting := phrases.waiting(mode.partie):
                screen.say(tr("The parts of this hand are saved too.") + " " + waiting)
            screen.say(tr("Every recorded line is saved. `scorekeeper play` picks up here."))

    def _greet(self) -> None:
        partie = self._mode.partie
        if partie is None:
            self._list_games()
            return
        if not self._mode.played and screen.has_toolbar():
            screen.show(
                lambda w: (
                    title_lines(partie.id, partie.sheet.table, w, partie.drawn)
                    + parts_lines(partie, w)
                )
            )
        elif not self._mode.played:
            screen.show(partial(status_lines, partie))
        for line in partie.sheet.lines[-_LINES_RECALLED:]:
            self._prompt.remember(show_entry(line.entry, line.before.table))
        if partie.sheet.is_over and partie.drawn:
            screen.show(partial(after_a_table_lines, self._mode.book.night(partie=partie)))
        elif partie.sheet.is_over:
            screen.say(tr("`rematch` plays again, and `new` starts something else."))
        else:
            self._explain(partie)

    def _list_games(self) -> None:
        screen.say(tr("Which game? A few letters will do."))
        room = screen.height() - _LINES_ROUND_THE_MENU
        screen.show(partial(game_menu_lines, [*self._mode.book.games()], room))

    def _explain(self, partie: Partie) -> None:
        table = partie.sheet.table
        if table.setup.game_name not in self._games_explained:
            self._games_explained.add(table.setup.game_name)
            screen.show(lambda width: example_lines(table, width))

    def _take_turn(self) -> bool:
        """Read and carry out one line, and tell whether to go on."""
        text, was_pasted = "", bool(self._queued)
        try:
            text = self._read()
            words = self._mode.read(text)
            if words and command_name(words[0]) in QUIT and self._mode.traits_of(words[0]):
                raise EOFError
            self._mode.catch_up(words)
            if words:
                self._carry_out(words)
            elif not text and not was_pasted:
                self._begin_asking()
        except EOFError:
            return False
        except LineInsteadError as instead:
            self._prompt.set_aside(self._queued)
            self._queued = deque(instead.text.split("\n"))
            screen.complain(tr("{line:q} was not carried out. Up recalls it.", line=text))
        except ScorekeeperError as error:
            screen.complain(str(error))
            self._next_text = error.suggested_line or text
            if isinstance(error, IncompleteError):  # A number that is typed next is added to it.
                self._next_text = f"{text} "
        if self._next_text:
            self._prompt.set_aside(self._queued)
            self._queued.clear()
        return True

    def _begin_asking(self) -> None:
        """Answer an empty line by asking each seat for its part, or for each fact of the hand."""
        mode = self._mode
        sheet = mode.partie.sheet if mode.partie and not mode.hand else None
        is_open = sheet and not sheet.is_over
        if sheet and is_open and (interview := sheet.table.format.interview(sheet.moment())):
            self._interview(interview, sheet.table)
        else:
            mode.begin_round()

    def _interview(self, interview: Interview, table: Table) -> None:
        """Ask each question of a hand, and put the line that the answers make into the prompt.

        A command drops the answers and is then run. `undo` is not run, or it would also take back
        the hand before.
        """
        last = None
        while question := interview.question():
            if question.hint and question.label != last:
                screen.say(str(question.hint))
            last, offers = question.label, partial(_offering, question.choices)
            answer = self._prompt.read(f"{question.label}> ", vocabulary=offers).strip()
            try:
                interview.answer(split(answer))
            except ScorekeeperError as error:
                if command := self._command_in(answer):
                    screen.say(tr("Nothing was changed."))
                    self._queued += [answer] * (command != "undo")
                    return
                screen.complain(str(error))
        line, hint = interview.result()
        if hint:
            screen.say(str(hint))
        self._next_text, self._recalled = line and f"{localised(line, table)} ", True

    def _command_in(self, text: str) -> str | None:
        """Give the English name of the command with which a line begins, if it does."""
        with suppress(ScorekeeperError):
            words = self._mode.read(text)
            if words and self._mode.traits_of(words[0]):
                return command_name(words[0])
        return None

    def _read(self) -> str:
        mode, label = self._mode, self._toolbar.label
        mode.begin_line()
        if self._queued:
            text = self._queued.popleft()
            screen.say(label() + text)
        else:
            text, returned = self._next_text, not self._recalled
            self._next_text, self._recalled = "", False
            toolbar = self._toolbar
            typed = self._prompt.read(
                label, text, toolbar.lines, toolbar.vocabulary, returned=returned, live=mode
            )
            text, *pasted = typed.strip().split("\n")
            self._queued += pasted
        if text:
            self._prompt.remember(text)
        return text

    def _carry_out(self, words: Sequence[str]) -> None:
        mode = self._mode
        before, traits = mode.partie, mode.traits_of(words[0])
        command = command_name(words[0]) if traits else None
        if before is None and not traits:
            self._questions.set_up(
                self._mode.book.games().find(words[0]), join(words[1:]), Options()
            )
        elif command == "new" and len(words) <= 2 and not words[-1].startswith("-"):
            self._new(words[1:])
        elif command == "edit" and len(words) <= 2 and before and not words[-1].startswith("-"):
            self._recall(before, words[1:])
        else:
            carry_out(mode, words)
        self._follow_up(before)

    def _new(self, words: Sequence[str]) -> None:
        if words:
            game, table = self._mode.book.games().find(words[0]), self._mode.table
            self._questions.set_up(
                game, "", Options(), offered=join(table.present) if table else ""
            )
        else:
            self._list_games()
            self._next_text, self._recalled = f"{local_word('new')} ", True

    def _recall(self, partie: Partie, words: Sequence[str]) -> None:
        """Put a line of the sheet, by default the last, into the prompt to be edited."""
        sheet = partie.sheet
        if not sheet.lines:
            raise NotFoundError("There is no line to edit yet.")
        line = sheet.lines[sheet.position(words[0]) if words else -1]
        self._next_text = (
            f"{local_word('edit')} {line.label} {show_entry(line.entry, line.before.table)}"
        )
        self._recalled = True

    def _follow_up(self, before: Partie | None) -> None:
        partie = self._mode.partie
        if partie is None:
            if before and before.drawn:
                screen.say(tr("`draw` seats a round, and `resume ID` goes to a table."))
            elif before:
                self._list_games()
        elif not partie.sheet.is_over:
            self._explain(partie)
        elif (
            before
            and before.id == partie.id
            and before.sheet.win != partie.sheet.win
            and partie.sheet.win
            and not partie.drawn
        ):
            screen.say("")
            screen.show(lambda width: sheet_lines(partie, width))
            if not self._queued:
                self._offer_rematch(partie)

    def _offer_rematch(self, partie: Partie) -> None:
        """Ask for a rematch. Any other answer is run as a line, such as `undo`."""
        instant = "" if partie.sheet.table.matching(yes := local_word("y")) else yes
        answer = self._prompt.read(
            tr("Rematch? y/N> "), vocabulary=self._toolbar.vocabulary, instant=instant
        )
        table = Table(rematch_setup(partie.sheet.table, datetime.date.today()))
        if is_yes(answer) or (in_english(answer) or normalise(answer)) == "rematch":
            if begun := self._mode.book.rematch_of(partie.id):  # A phone was quicker.
                carry_out(self._mode, ["/resume", str(begun)])
            elif dealer := self._questions.dealer(table, table.setup.dealer):
                carry_out(self._mode, ["/rematch", "--dealer", dealer])
        elif not is_no(answer):
            self._queued += answer.strip().split("\n")


def _offering(choices: Sequence[str], before: Sequence[str]) -> Sequence[str]:
    """Give the same words for Tab, whatever has been typed before."""
    return choices
