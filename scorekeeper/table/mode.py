"""The state of table mode: its own partie, and a hand that is being entered in parts."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from scorekeeper.core.errors import (
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.messages import tr
from scorekeeper.core.model import Verb
from scorekeeper.core.words import join
from scorekeeper.games.entry import UnfinishedHand
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import Options
from scorekeeper.partie.entering import Asking, Complete, Typed, step
from scorekeeper.partie.journal import Action
from scorekeeper.partie.sheet import alike
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import Shell, Traits
from scorekeeper.views import screen
from scorekeeper.views.changes import log_lines
from scorekeeper.views.standings import standing_lines

QUIT = ("quit", "exit")


class Asker(Protocol):
    """Without an answer, `choose` raises a refusal that has no words, and the line comes back."""

    def choose(self, asking: Asking) -> Typed: ...

    def confirm(self, question: str) -> bool: ...


class TableMode:
    def __init__(self, shell: Shell) -> None:
        self.shell, shell.at_table = shell, self
        self.book = shell.open(to_record=True)
        self.commands = {**shell.traits, **dict.fromkeys(QUIT, Traits())}
        self.partie: Partie | None = None
        self._seen: Partie | None = None
        """That partie, as far as the user has seen every change."""
        self.hands: list[UnfinishedHand] = []
        """The unfinished hand after each of its lines, so that `undo` can go back."""
        self.played: list[Partie] = []
        """The parties that were started or changed this evening."""
        self.in_round = False
        """Whether each seat is being asked in turn."""
        self.asker: Asker | None = None
        """None where there is nobody to answer."""

    @property
    def hand(self) -> UnfinishedHand | None:
        return self.hands[-1] if self.hands else None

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

    def which(self, partie: int | None) -> Partie | int:
        if (meant := self.partie if partie is None else partie) is None:
            raise NotFoundError(
                "No partie is being played.", "Start one with `new`, or `resume ID`."
            )
        return meant

    def as_seen(self, partie: int | None) -> Partie | None:
        return self._seen if self._seen and partie in (None, self._seen.id) else None

    def confirm(self, question: str) -> bool:
        return self.asker is not None and self.asker.confirm(question)

    def start(self, game: str, players: Sequence[str], options: Options) -> None:
        self.shell.report(self.book.start(game, players, options))

    def missing(self) -> list[str]:
        return [self.table.side_names[side] for side in self._missing()] if self.table else []

    def _missing(self) -> list[int]:
        if not (self.partie and self.table):
            return []
        hand = self.hand or (game_of(self.table).notation.empty_round if self.in_round else None)
        return hand.missing(self.partie.sheet.moment()) if hand else []

    def unfinished(self) -> str:
        return tr(
            "A hand is part-entered and not recorded: it lacks {missing:and}.",
            missing=self.missing(),
        )

    def catch_up(self, words: Sequence[str] = ()) -> None:
        """Show what changed elsewhere, and refuse a correction that was typed without knowing."""
        if self.partie is None or self._seen is None:
            return
        old, traits = self.partie, (self.traits_of(words[0]) if words else None) or Traits()
        try:
            self.partie = new = self.book.partie(old)
        except NotFoundError as error:
            self.turn_to(None)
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
        is_restored = shared < self._seen.revision
        unseen, self._seen = self.book.log(new)[shared : new.revision], new
        screen.say(
            tr("This partie was changed elsewhere by restoring a backup:")
            if is_restored
            else tr("This partie was changed elsewhere:")
        )
        screen.show(
            lambda w: log_lines(unseen, new.sheet.table.cards, w)[1:] + standing_lines(new.sheet, w)
        )
        if traits.corrects:
            raise StaleError(
                "`{word}` was not carried out.",
                "If it still applies, enter it again.",
                word=words[0],
            )

    @property
    def asked_side(self) -> int | None:
        """The side that the prompt names, which may then answer without its name."""
        missing = self._missing()
        return missing[0] if self.asker and missing and (self.in_round or not missing[1:]) else None

    def begin_round(self) -> None:
        self.in_round = self.partie is not None and not self.partie.sheet.is_over
        self.in_round = bool(self._missing())

    def undo_part(self) -> None:
        if self.hands:
            self.hands.pop()
            screen.say(tr("Undone: the last part entered."))
        else:
            self.in_round = False

    def drop_hand(self) -> None:
        self.hands, self.in_round = [], False

    def enter(self, typed: Typed, partie: int | None, as_json: bool) -> None:
        which, seen = self.which(partie), self.as_seen(partie) if typed.label else None
        while isinstance(result := self.book.enter(typed, which, seen, self.hand), Asking):
            assert self.asker
            typed = self.asker.choose(result)
        if isinstance(result, Outcome):
            if (
                typed.in_parts
                and self.hand
                and self.partie
                and isinstance(done := step(self.partie.sheet, self.hand, typed), Complete)
                and done.hand
            ):
                self.drop_hand()
            self.shell.report(result, as_json)
            return
        if result.hand.replaced:
            old = ", ".join(map(join, result.hand.replaced))
            screen.say(tr("That replaces `{old}`, which `undo` brings back.", old=old))
        self.hands.append(result.hand)
        if not self.in_round:
            screen.say(tr("Waiting for {missing:and}.", missing=self.missing()))

    def run_command(self, words: Sequence[str]) -> None:
        command = words[0].lower().removeprefix("/")
        if self.hand and self.commands[command].leaves_hand:
            raise IllegalError(
                "{unfinished} Finish it, or `undo` its parts.", unfinished=self.unfinished()
            )
        self.shell.run([command, *words[1:]])
        # It may have renamed a player, or discarded the partie.
        with suppress(StorageError):
            try:
                self.partie = self.partie and self.book.partie(self.partie)
            except NotFoundError:
                self.turn_to(None)
        self._check_parts()

    def turn_to(self, partie: Partie | None) -> None:
        self.partie = self._seen = partie
        self.drop_hand()

    def follow(self, outcome: Outcome) -> None:
        """Take note of a change that was made here."""
        changed = outcome.partie
        if all(each.uid != changed.uid for each in self.played):
            self.played.append(changed)
        if outcome.action is Action.NEW:
            self.turn_to(changed)
        if not self.partie or self.partie.id != changed.id:
            return
        self.partie = changed
        # If another terminal slipped a change in, that is still to be shown.
        if self._seen and self._seen.record == changed.record[:-1]:
            self._seen = changed
        if outcome.action is Action.ADD and changed.sheet.lines[-1].entry.verb is Verb.HAND:
            if self.hand:
                screen.complain(tr("That hand replaces the parts entered before it."))
            self.drop_hand()
        self._check_parts()

    def _check_parts(self) -> None:
        """Parts cannot outlast the seats of their players."""
        if self.partie and self.partie.sheet.is_over and not self.hand:
            self.drop_hand()
        try:
            if self.hand and self.table:
                for name, *_ in self.hand.typed:
                    if name.lower() not in game_of(self.table).notation.clause_words:
                        self.table.find(name.partition("=")[0])
        except ScorekeeperError:
            screen.complain(tr("The seats have changed, so enter this hand's parts again."))
            self.drop_hand()
