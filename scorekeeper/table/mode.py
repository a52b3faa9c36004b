"""Table mode's desk: it stays on its own partie, and holds a hand that is entered in parts."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from scorekeeper.cli.context import Desk
from scorekeeper.cli.dispatch import dispatch
from scorekeeper.core.errors import (
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StaleError,
    StorageError,
    UnreadableError,
)
from scorekeeper.core.model import Verb
from scorekeeper.core.text import listed, nearest, quoted
from scorekeeper.games.entry import UnfinishedHand
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import begins_entry, with_part
from scorekeeper.notation.setups import Options
from scorekeeper.partie.checks import check_open
from scorekeeper.partie.journal import Action
from scorekeeper.scorebook.partie import Outcome, Partie
from scorekeeper.views import screen
from scorekeeper.views.changes import log_lines
from scorekeeper.views.standings import standing_lines

QUIT = ("quit", "exit")
LEAVING_THE_HAND = ("new", "rematch", "resume", "end")
_CORRECTIONS = ("edit", "insert", "delete", "undo", "redo", "amend", "end")


class TableMode(Desk):
    at_table = True

    def __init__(self, root: Any, desk: Desk) -> None:
        super().__init__(desk.database, desk.cards)
        self.commands: list[str] = [*root.commands, QUIT[0]]
        self.partie: Partie | None = None
        self._seen: Partie | None = None
        """That partie, as far as the user has seen every change."""
        self.hands: list[UnfinishedHand] = []
        """The unfinished hand after each of its lines, so that `undo` can go back."""
        self.played: dict[int, Partie] = {}
        """The parties that were started or changed this evening."""
        self.ask: Callable[[str], bool] | None = None
        """How to put a yes-or-no question, if there is anyone to answer it."""
        self._root = root

    @property
    def hand(self) -> UnfinishedHand | None:
        return self.hands[-1] if self.hands else None

    def which(self, partie: int | None) -> Partie | int | None:
        if partie is None and self.partie is None:
            raise NotFoundError("No partie is being played. Start one with `new`, or `resume ID`.")
        return self.partie if partie is None else partie

    def seen(self, partie: int | None) -> Partie | None:
        return self._seen if self.partie and partie in (None, self.partie.id) else None

    def table_in_play(self) -> Table | None:
        return self.partie.sheet.table if self.partie else None

    def turn_to(self, partie: Partie) -> None:
        self.partie, self._seen, self.hands = partie, partie, []

    def forget(self, parties: Collection[int] | None) -> None:
        for partie in {*self.played, *([self.partie.id] if self.partie else [])}:
            if parties is None or partie in parties:
                self._let_go(partie)
        if parties is None:
            self.resume_current()

    def _let_go(self, partie: int) -> None:
        self.played.pop(partie, None)
        if self.partie and self.partie.id == partie:
            self.partie, self.hands = None, []

    def confirm(self, question: str) -> bool:
        return self.ask is not None and self.ask(question)

    def report(self, outcome: Outcome, as_json: bool = False) -> None:
        changed = self.played[outcome.partie.id] = outcome.partie
        super().report(outcome, as_json)
        if not self.partie or self.partie.id != changed.id:
            return
        self.partie = changed
        # If another terminal slipped a change in, that is still to be shown.
        if self._seen and self._seen.record == changed.record[:-1]:
            self._seen = changed
        added = changed.sheet.lines[-1].entry.verb if outcome.action is Action.ADD else None
        if self.hands and added is Verb.HAND:
            self.hands.clear()
            screen.complain("That hand replaces the parts entered before it.")

    def resume_current(self) -> None:
        if self.book.current() is not None:
            self.turn_to(self.book.partie())

    def start(self, game: str, players: Sequence[str], options: Options) -> None:
        outcome = self.book.start(game, players, options)
        self.turn_to(outcome.partie)
        self.report(outcome)

    def is_command(self, word: str) -> bool:
        return word.lower() in self.commands or word.lower() in QUIT

    def missing(self) -> list[str]:
        table = self.table_in_play()
        return (
            [table.side_names[s] for s in self.hand.missing(table)] if table and self.hand else []
        )

    def unfinished(self) -> str:
        lacks = f": it lacks {listed(self.missing())}" if self.missing() else ""
        return f"A hand is part-entered and not recorded{lacks}."

    def catch_up(self, words: Sequence[str] = ()) -> None:
        """Show what changed elsewhere, and refuse a correction that was typed without knowing."""
        if self.partie is None or self._seen is None:
            return
        old = self.partie
        try:
            self.partie = new = self.book.partie(old)
        except NotFoundError as error:
            self._let_go(old.id)
            if words and words[0].lower() not in LEAVING_THE_HAND:
                raise
            screen.complain(str(error))
            return
        except StorageError:
            return  # `restore` and `help` must still run, and the rest will say what is wrong.
        correcting = bool(words) and words[0].lower() in _CORRECTIONS
        # From a pipe, the output is the shell's unless a correction is at stake.
        if new.record == self._seen.record or not (correcting or self.ask):
            return
        shared = new.changes_shared(self._seen)
        restored = " by restoring a backup" * (shared < self._seen.revision)
        unseen, self._seen = self.book.log(new)[shared : new.revision], new
        screen.say(f"This partie was changed elsewhere{restored}:")
        screen.show(lambda w: log_lines(unseen, self.cards, w)[1:] + standing_lines(new.sheet, w))
        if correcting:
            raise StaleError(
                f"`{words[0]}` was not carried out. If it still applies, enter it again."
            )

    def run(self, words: Sequence[str]) -> None:
        """Carry out one line."""
        command = words[0].lower()
        if self.hands and [command, *words[1:]] == ["undo"]:
            self.hands.pop()
            screen.say("Undone: the last part entered.")
        elif self.is_command(command):
            if self.hands and command in LEAVING_THE_HAND:
                raise IllegalError(f"{self.unfinished()} Finish it, or `undo` its parts.")
            dispatch(self._root, [command, *words[1:]], self)
            if command == "players":  # The names on the toolbar may have changed.
                self.catch_up()
        else:
            self._enter(words)

    def _enter(self, words: Sequence[str]) -> None:
        self.check_beginning(words[0])
        if self.partie and (hand := with_part(self.hand, words, self.partie.sheet.table)):
            self._enter_part(hand, self.partie)
        else:
            self.report(self.book.record(words, self.which(None)))

    def _enter_part(self, hand: UnfinishedHand, partie: Partie) -> None:
        check_open(partie.sheet)
        table, is_first = partie.sheet.table, not self.hands
        self.hands.append(hand)
        try:
            if hand.missing(table):
                hand.check(table)
                screen.say(f"Waiting for {listed(self.missing())}.")
                return
            outcome = self.book.record(hand.finish(table), partie)
        except ScorekeeperError:
            # The fault may be in another's part, so this one is kept unless it stands alone.
            if is_first:
                self.hands.clear()
            raise
        self.hands.clear()
        self.report(outcome)

    def check_beginning(self, word: str) -> None:
        """Refuse a first word that is no command, and no start of an entry either."""
        table = self.table_in_play()
        if table and begins_entry(word, table):
            return
        names = list(table.names.values()) if table else []
        close = nearest(word, [*names, *self.commands])
        advice = f"Did you mean {listed(close, 'or')}?" if close else "`help` shows what to type."
        if table is None:
            advice += " No partie is being played: start one with `new`."
        raise UnreadableError(f"{quoted(word)} is neither a command nor a player here. {advice}")
