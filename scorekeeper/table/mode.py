"""The state of table mode: its own partie, and a hand that is being entered in parts."""

from collections.abc import Callable, Sequence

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
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome
from scorekeeper.table.commands import AtTable, Shell, Traits
from scorekeeper.views import screen
from scorekeeper.views.changes import log_lines
from scorekeeper.views.standings import standing_lines

QUIT = ("quit", "exit")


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
        self.ask: Callable[[str], bool] | None = None
        """How to put a yes-or-no question, if there is anyone to answer it."""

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

    def resume_current(self) -> None:
        if self.book.current() is not None:
            self._turn_to(self.book.partie())

    def start(self, game: str, players: Sequence[str], options: Options) -> None:
        self._follow(self._shell.report(self.book.start(game, players, options)))

    def missing(self) -> list[str]:
        table = self.table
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
        # From a pipe, the output is the shell's unless a correction is at stake.
        if new.record == self._seen.record or not (traits.corrects or self.ask):
            return
        shared = new.changes_shared(self._seen)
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

    def run(self, words: Sequence[str]) -> None:
        """Carry out one line."""
        command = words[0].lower().removeprefix("/")
        if self.hands and [command, *words[1:]] == ["undo"]:
            self.hands.pop()
            screen.say("Undone: the last part entered.")
        elif traits := self.traits_of(words[0]):
            self._run_command([command, *words[1:]], traits)
        else:
            self._enter(words)

    def _run_command(self, words: Sequence[str], traits: Traits) -> None:
        if self.hands and traits.leaves_hand:
            raise IllegalError(f"{self.unfinished()} Finish it, or `undo` its parts.")
        result = self._shell.run(words, AtTable(self.partie, self._seen, self.ask))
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
        self.partie, self._seen, self.hands = partie, partie, []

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
        if self.hands and added is Verb.HAND:
            self.hands.clear()
            screen.complain("That hand replaces the parts entered before it.")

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

    def _enter(self, words: Sequence[str]) -> None:
        self.check_beginning(words[0])
        if self.partie and (hand := with_part(self.hand, words, self.partie.sheet.table)):
            self._enter_part(hand, self.partie)
        else:
            self._follow(self._shell.report(self.book.record(words, self.partie)))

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
        self._follow(self._shell.report(outcome))

    def check_beginning(self, word: str) -> None:
        """Refuse a first word that is no command, and no start of an entry either."""
        table = self.table
        if table and begins_entry(word, table):
            return
        names = table.present if table else []
        close = nearest(word, [*names, *self.commands])
        advice = f"Did you mean {listed(close, 'or')}?" if close else "`help` shows what to type."
        if table is None:
            advice += " No partie is being played: start one with `new`."
        raise UnreadableError(f"{quoted(word)} is neither a command nor a player here. {advice}")
