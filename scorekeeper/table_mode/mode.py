"""Keeps the state of table mode: its partie, and how much of it the user has seen."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from scorekeeper.core.doubts import Answers, Choice
from scorekeeper.core.errors import (
    NotFoundError,
    ScorekeeperError,
    StaleError,
    StorageError,
)
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import tr
from scorekeeper.core.words import command_name, split
from scorekeeper.engine.entry import Awaited, UnfinishedHand
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import as_command, is_part_word, names_a_player
from scorekeeper.partie.journal import Action
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import StoredPart
from scorekeeper.partie.request import Request
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.table_mode.commands import (
    AtTable,
    CommandTraits,
    EntryOptions,
    Moved,
    SheetShown,
    Shell,
)
from scorekeeper.views import screen
from scorekeeper.views.terminal.changes import elsewhere_lines
from scorekeeper.views.terminal.night import after_a_table_lines

QUIT = ("quit", "exit")


class LineInsteadError(ScorekeeperError):
    """The user has typed a new line where an answer was asked for."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Asker(Protocol):
    """Whoever puts questions to the user."""

    def choose(self, question: ScorekeeperError, answers: Sequence[Choice]) -> Choice:
        """Ask a question, and give the answer that is chosen, or else raise a refusal."""


class TableMode:
    """The state of one evening at the prompt, or of one script on a pipe."""

    def __init__(self, shell: Shell, answers: Answers) -> None:
        self.shell = shell
        self.answers = answers
        """The answers that every line begins with, which say whether --yes was given."""
        self.book = shell.open(to_record=True)
        self.commands = {**shell.traits, **dict.fromkeys(QUIT, CommandTraits())}
        self.partie: Partie | None = None
        self._shown: Partie | None = None
        """The partie as far as its changes have been shown on the screen."""
        self._seen: Partie | None = None
        """The partie as it had been shown when the line was begun."""
        self._version: Hashable = None
        self._night_plays = False
        self._rematch_told: int | None = None
        self.sheet_shown: int | None = None
        """The ID of the partie whose sheet was shown last, until table mode stores or moves."""
        self.asked: Awaited | None = None
        """Whoever the prompt names, and who may then answer without their name."""
        self.bare_parts: list[StoredPart] = []
        """The stored parts that were typed here without the word `part`."""
        self.played: list[Partie] = []
        """The parties that were started or changed this evening."""
        self.in_round = False
        """Whether each seat is being asked in turn."""
        self.asker: Asker | None = None
        """Whoever asks questions, or None where there is nobody to answer."""

    @property
    def hand(self) -> UnfinishedHand | None:
        return self.partie.hand if self.partie else None

    @property
    def table(self) -> Table | None:
        return self.partie.sheet.table if self.partie else None

    @property
    def at_table(self) -> AtTable:
        """The state that is handed to a command."""
        return AtTable(self.partie, self._seen)

    def read(self, line: str) -> list[str]:
        """Split a line into words, and put a command in the reader's language into English."""
        words, table = split(line), self.table
        if not words:
            return words
        command = command_name(words[0])
        english = in_english(command)
        if english in self.commands and not (table and table.matching(words[0])):
            command = english or ""
        elif words[1:] or command not in self.commands:
            return words
        # A name alone is no entry, and the English word may be a name where the typed one was not.
        return [as_command(command, table) if table else command, *words[1:]]

    def traits_of(self, word: str) -> CommandTraits | None:
        """Give the traits of the command that a first word is, or None if it is no command."""
        is_a_name = self.table and names_a_player(word, self.table)
        return None if is_a_name else self.commands.get(command_name(word))

    def missing(self) -> list[str]:
        """Name the sides that the hand in progress waits for."""
        return [each.name for each in self._awaited()]

    def _awaited(self) -> list[Awaited]:
        if not self.partie:
            return []
        moment = self.partie.sheet.moment()
        hand = self.hand or (
            moment.table.format.asked_in_turn(moment.table) if self.in_round else None
        )
        awaited = hand.awaited(moment) if hand else []
        if awaited and awaited[0].fact:  # Bidding begins at the dealer's left.
            seats = [
                moment.table.after(moment.dealer, n + 1) for n in range(len(moment.table.players))
            ]
            awaited.sort(key=lambda each: seats.index(each.player))
        return awaited

    def begin_line(self) -> None:
        """Note what is on the screen at a line's first key, which settles what the line means."""
        self._seen, awaited = self._shown, self._awaited()
        is_asked = self.asker and awaited and (self.in_round or not awaited[1:])
        self.asked = awaited[0] if is_asked else None

    @property
    def hand_seen(self) -> int | None:
        """The number of the hand that was in progress when the line was begun."""
        return self._seen.sheet.moment().hand if self._seen and self.asker else None

    def has_changed(self) -> bool:
        """Tell whether the database has changed since this was last asked. It is cheap."""
        with suppress(StorageError):
            was, self._version = self._version, self.book.version()
            return was != self._version
        return False

    def catch_up(self, words: Sequence[str] = ()) -> None:
        """Show what changed elsewhere, and refuse a correction that was typed without knowing."""
        if self.partie is None or self._shown is None or self._seen is None:
            return
        traits = (self.traits_of(words[0]) if words else None) or CommandTraits()
        try:
            self.partie = new = self.book.partie(self.partie)
        except NotFoundError as error:
            self.move_to(None)
            if words and not traits.leaves_hand:
                raise
            screen.complain(str(error))
            return
        except StorageError:
            return  # `restore` and `help` must still run, and the rest will say what is wrong.
        # From a pipe, the output is the shell's unless a correction is at stake.
        if not new.is_as(self._shown) and (traits.corrects or self.asker):
            screen.show(partial(elsewhere_lines, self._shown, new, self.book.log(new)))
            self._advance(new)
        if self.asker and not words:
            self._tell_of_the_round()
            self._tell_of_a_rematch()
        is_unseen = new.record != self._seen.record or (
            new.parts != self._seen.parts and traits.depends_on_parts
        )
        if traits.corrects and is_unseen:
            raise StaleError(
                "`{word}` was not carried out.",
                "If it still applies, enter it again.",
                word=words[0],
            )

    def _tell_of_the_round(self) -> None:
        """Say so if the round has just ended, since its last table may finish on a phone."""
        was_playing, self._night_plays = self._night_plays, self._is_night_playing()
        if was_playing and not self._night_plays and self.partie and self.partie.drawn:
            screen.show(partial(after_a_table_lines, self.book.night(partie=self.partie)))

    def _tell_of_a_rematch(self) -> None:
        """Say so if a phone has begun a rematch.

        Table mode does not go there, since a line that is being typed may be for the old partie.
        """
        is_over = self.partie and self.partie.sheet.is_over
        rematch = self.book.rematch_of(self.partie.id) if self.partie and is_over else None
        if rematch and rematch != self._rematch_told:
            self._rematch_told = rematch
            screen.say(tr("A rematch has begun. `resume {partie}` goes there.", partie=rematch))

    def _is_night_playing(self) -> bool:
        if not (self.partie and self.partie.drawn):
            return False
        return not self.partie.sheet.is_over or bool(self.book.night(partie=self.partie).playing)

    def begin_round(self) -> None:
        """Begin to ask each seat in turn for its part, if the game has parts."""
        self.in_round = self.partie is not None and not self.partie.sheet.is_over
        self.in_round = bool(self._awaited())

    def enter(self, request: Request, options: EntryOptions, answers: Answers) -> None:
        """Store an entry or a part, and show the result."""
        seen = self.at_table.as_seen(options.partie) if request.label else None
        answers = answers._replace(yes=answers.yes or options.yes)
        result = self.book.answering(answers).enter(
            request, self.at_table.which(options.partie), seen
        )
        if isinstance(result, PartsOutcome):
            is_bare = not is_part_word(request.words[0], result.partie.sheet.table)
            # Bids are meant to wait, so a script may leave them with no word `part`.
            if result.whose and is_bare and not (result.hand and result.hand.has_steps):
                self.bare_parts += result.partie.parts[-1:]
            if self.in_round and not (result.hand and result.hand.replaced):
                self._follow(result)  # The next prompt says all that there is to say.
                return
        self.shell.report(result, options.as_json, self.at_table, answers)
        self._follow(result)

    def run_command(self, words: Sequence[str], answers: Answers) -> None:
        """Run a command of the shell, and follow whatever it did."""
        result = self.shell.run([command_name(words[0]), *words[1:]], self.at_table, answers)
        if isinstance(result, Moved):
            self.move_to(result.partie)
        elif isinstance(result, SheetShown):
            self.sheet_shown = result.partie
        elif result:
            self._follow(result)
        # It may have renamed a player, or discarded the partie.
        with suppress(StorageError):
            try:
                self.partie = self.partie and self.book.partie(self.partie)
            except NotFoundError:
                self.move_to(None)

    def move_to(self, partie: Partie | None) -> None:
        """Make another partie table mode's own, or none."""
        self.partie = self._shown = self._seen = partie
        self._night_plays = self._is_night_playing()
        self.in_round, self.asked, self.bare_parts = False, None, []
        self.sheet_shown = None

    def _follow(self, outcome: Outcome | PartsOutcome) -> None:
        """Take note of a change that was made here."""
        changed = outcome.partie
        if all(each.uid != changed.uid for each in self.played):
            self.played.append(changed)
        if outcome.action is Action.NEW:
            self.move_to(changed)
        if not self.partie or self.partie.id != changed.id:
            return
        self.partie, self.sheet_shown = changed, None
        self._night_plays = self._is_night_playing()
        # If another terminal slipped a change in, that is still to be shown.
        before = changed.record[:-1] if isinstance(outcome, Outcome) else changed.record
        if self._shown and self._shown.record == before:
            self._advance(changed)

    def _advance(self, new: Partie) -> None:
        assert self._shown
        old, self._shown = self._shown.sheet, new
        self.bare_parts = [each for each in self.bare_parts if each in new.parts]
        if not new.parts and (new.sheet.is_over or new.sheet.moment().hand != old.moment().hand):
            self.in_round = False
