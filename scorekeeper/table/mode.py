"""The state of table mode: its own partie, and a hand that is being entered in parts."""

from collections.abc import Sequence
from typing import Protocol

from scorekeeper.core.errors import (
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.model import Verb
from scorekeeper.core.text import listed
from scorekeeper.games.entry import Entry, Question, UnfinishedHand
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import Options
from scorekeeper.partie.journal import Action
from scorekeeper.partie.sheet import alike
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import AtTable, Shell, Traits
from scorekeeper.views import screen
from scorekeeper.views.changes import log_lines
from scorekeeper.views.standings import standing_lines

QUIT = ("quit", "exit")


class Asker(Protocol):
    """Without an answer, these raise a refusal that has no words, and the line comes back."""

    def choose(self, question: Question) -> Entry | UnfinishedHand: ...

    def insist(self, question: str) -> None: ...

    def confirm(self, question: str) -> bool: ...


class TableMode:
    def __init__(self, shell: Shell) -> None:
        self.book = shell.book
        self.commands = {**shell.traits, **dict.fromkeys(QUIT, Traits(quits=True))}
        self._shell = shell
        self.partie: Partie | None = None
        self._seen: Partie | None = None
        """That partie, as far as the user has seen every change."""
        self.hands: list[UnfinishedHand] = []
        """The unfinished hand after each of its lines, so that `undo` can go back."""
        self.played: dict[int, Partie] = {}
        """The parties that were started or changed this evening."""
        self.in_round = False
        """Whether each seat is being asked in turn."""
        self.asker: Asker | None = None
        """None where there is nobody to answer."""

    @property
    def hand(self) -> UnfinishedHand | None:
        return self.hands[-1] if self.hands else None

    @property
    def has_parts(self) -> bool:
        return self.hand is not None and bool(self.hand.typed)

    @property
    def table(self) -> Table | None:
        return self.partie.sheet.table if self.partie else None

    def traits_of(self, word: str) -> Traits | None:
        """None if a line that begins with this word is no command. `/join` always is."""
        traits = self.commands.get(word.lower().removeprefix("/"))
        may_be_a_name = word.startswith("/") or (traits and traits.yields_to_names)
        if may_be_a_name and self.table and len(self.table.matching(word)) == 1:
            return None
        return traits

    def resume_current(self) -> None:
        if self.book.current() is not None:
            self._turn_to(self.book.partie())

    def start(self, game: str, players: Sequence[str], options: Options) -> None:
        self._follow(self._shell.report(self.book.start(game, players, options)))

    def missing(self) -> list[str]:
        return [self.table.side_names[side] for side in self._missing()] if self.table else []

    def _missing(self) -> list[int]:
        return self.hand.missing(self.partie.sheet.moment()) if self.hand and self.partie else []

    def unfinished(self) -> str:
        lacks = f": it lacks {listed(self.missing())}" if self.missing() else ""
        return f"A hand is part-entered and not recorded{lacks}."

    def catch_up(self, words: Sequence[str] = ()) -> None:
        """Show what changed elsewhere, and refuse a correction that was typed without knowing."""
        if self.partie is None or self._seen is None:
            return
        old, traits = self.partie, (self.traits_of(words[0]) if words else None) or Traits()
        try:
            self.partie = new = self.book.partie(old)
        except NotFoundError as error:
            self._let_go(old.id)
            if words and not traits.leaves_hand:
                raise
            screen.complain(str(error))
            return
        except StorageError:
            return  # `restore` and `help` must still run, and the rest will say what is wrong.
        self._check_parts()
        # From a pipe, the output is the shell's unless a correction is at stake.
        if new.record == self._seen.record or not (traits.corrects or self.asker):
            return
        shared = alike(new.record, self._seen.record)
        restored = " by restoring a backup" * (shared < self._seen.revision)
        unseen, self._seen = self.book.log(new)[shared : new.revision], new
        screen.say(f"This partie was changed elsewhere{restored}:")
        screen.show(
            lambda w: log_lines(unseen, new.sheet.table.cards, w)[1:] + standing_lines(new.sheet, w)
        )
        if traits.corrects:
            raise StaleError(
                f"`{words[0]}` was not carried out. If it still applies, enter it again."
            )

    @property
    def asked_side(self) -> int | None:
        """The side that the prompt names, which may then answer without its name."""
        missing = self._missing()
        return missing[0] if self.asker and missing and (self.in_round or not missing[1:]) else None

    def begin_round(self) -> None:
        empty = game_of(self.table).notation.empty_round if self.table else None
        if empty and self.partie and not self.partie.sheet.is_over:
            self.hands = self.hands or [empty]
            self.in_round = self.hand is not None and bool(self.missing())

    def undo_part(self) -> None:
        if self.hands.pop().typed:
            screen.say("Undone: the last part entered.")
        self.in_round = self.in_round and bool(self.hands)

    def drop_hand(self) -> None:
        self.hands, self.in_round = [], False

    def record(self, entry: Entry, *, completes: bool) -> None:
        outcome = self.book.record(entry, self.partie)
        if completes:
            self.drop_hand()
        self._follow(self._shell.report(outcome))

    def run_command(self, words: Sequence[str]) -> None:
        command = words[0].lower().removeprefix("/")
        traits = self.commands[command]
        if self.has_parts and traits.leaves_hand:
            raise IllegalError(f"{self.unfinished()} Finish it, or `undo` its parts.")
        confirm = self.asker.confirm if self.asker else None
        result = self._shell.run([command, *words[1:]], AtTable(self.partie, self._seen, confirm))
        if isinstance(result, Outcome):
            self._follow(result)
        elif isinstance(result, Partie):
            self._turn_to(result)
        elif traits.restores:
            self.played.clear()
            self._turn_to(None)
            self.resume_current()
        elif traits.reloads:
            self._reload()

    def _turn_to(self, partie: Partie | None) -> None:
        self.partie = self._seen = partie
        self.drop_hand()

    def _let_go(self, partie: int) -> None:
        self.played.pop(partie, None)
        if self.partie and self.partie.id == partie:
            self._turn_to(None)

    def _follow(self, outcome: Outcome) -> None:
        """Take note of a change that was made here."""
        changed = self.played[outcome.partie.id] = outcome.partie
        if outcome.action is Action.NEW:
            self._turn_to(changed)
        if not self.partie or self.partie.id != changed.id:
            return
        self.partie = changed
        # If another terminal slipped a change in, that is still to be shown.
        if self._seen and self._seen.record == changed.record[:-1]:
            self._seen = changed
        added = changed.sheet.lines[-1].entry.verb if outcome.action is Action.ADD else None
        if added is Verb.HAND:
            if self.has_parts:
                screen.complain("That hand replaces the parts entered before it.")
            self.drop_hand()
        self._check_parts()

    def _check_parts(self) -> None:
        """Parts cannot outlast the seats of their players."""
        if self.partie and self.partie.sheet.is_over and not self.has_parts:
            self.drop_hand()
        try:
            if self.hand and self.table:
                for name, *_ in self.hand.typed:
                    if name.lower() not in game_of(self.table).notation.clause_words:
                        self.table.find(name.partition("=")[0])
        except ScorekeeperError:
            screen.complain("The seats have changed, so enter this hand's parts again.")
            self.drop_hand()

    def _reload(self) -> None:
        own = self.partie
        for old in {**self.played, **({own.id: own} if own else {})}.values():
            try:
                new = self.book.partie(old)
            except NotFoundError:
                self._let_go(old.id)
                continue
            if old.id in self.played:
                self.played[old.id] = new
            if old is own:
                self.partie = new
                self._seen = new if self._seen and self._seen.record == old.record else self._seen
                self._check_parts()
