"""Makes what surrounds the line being typed: its label, its toolbar, and its Tab."""

from collections.abc import Sequence

from scorekeeper.core.keywords import in_english, local_word
from scorekeeper.core.messages import tr
from scorekeeper.core.text import normalise
from scorekeeper.notation.entries import VERBS
from scorekeeper.notation.prompts import entry_words
from scorekeeper.table_mode.commands import ArgumentKind
from scorekeeper.table_mode.mode import TableMode
from scorekeeper.table_mode.preview import preview_lines
from scorekeeper.views import screen
from scorekeeper.views.terminal.layout import Lines, size
from scorekeeper.views.terminal.standings import toolbar_lines


class Toolbar:
    """Works out what the prompt shows from the state of table mode."""

    def __init__(self, mode: TableMode) -> None:
        self._mode = mode

    def label(self) -> str:
        """Give the text before the cursor, such as `Hand 3> `."""
        drawn = self._mode.partie and self._mode.partie.drawn
        return (tr("Table {number}", number=drawn.table) + ", " if drawn else "") + self._asks()

    def _asks(self) -> str:
        partie, width = self._mode.partie, screen.width()
        if partie is None:
            return tr("Game> ")
        if partie.sheet.is_over:
            return tr("Over> ")
        if asked := self._mode.asked:
            return f"{asked.name}, {asked.label}> " if asked.label else f"{asked.name}> "
        if missing := self._mode.missing():
            names = ", ".join(missing)
            return (
                f"{names}> "
                if size(names) <= width // 2
                else tr("{count} to go> ", count=len(missing))
            )
        return tr("Hand {hand}> ", hand=partie.sheet.moment().hand)

    def lines(self, text: str, width: int) -> Lines:
        """Lay out the preview of the typed text, and the standings under it."""
        mode = self._mode
        if mode.partie is None:
            return []
        sheet = mode.partie.sheet
        # A word that may yet become a command is no mistake so far.
        begun = (
            bool(text)
            and mode.asked is None
            and " " not in text
            and any(normalise(c).startswith(normalise(text)) for c in self._commands())
        )
        preview = (
            [] if begun and not mode.hand else preview_lines(mode, "" if begun else text, width)
        )
        return preview + toolbar_lines(sheet, width)

    def _commands(self) -> list[str]:
        return [*self._mode.commands, *map(local_word, self._mode.commands)]

    def vocabulary(self, before: Sequence[str]) -> Sequence[str]:
        """Give the words that Tab may offer after these."""
        mode, table = self._mode, self._mode.table
        names = [table.names[player] for player in table.players] if table else []
        if not before:
            opening = table.format.wording.opening_words() if table else []
            return [*(names or mode.book.games().names), *opening, *self._commands()]
        traits = mode.traits_of(in_english(before[0]) or before[0])
        takes = traits.takes if traits else (ArgumentKind.ENTRY,)
        match takes[min(len(before), len(takes)) - 1]:
            case ArgumentKind.GAME:
                return mode.book.games().names
            case ArgumentKind.COMMAND:
                return list(mode.commands)
            case ArgumentKind.SEATED_PLAYER if table:
                return names
            case ArgumentKind.ENTRY if table:
                entry = before[2:] if ArgumentKind.LINE in takes else before
                return entry_words(table.game, names, entry) if entry else [*VERBS, *names]
            case ArgumentKind.LINE:
                return []
        return mode.book.known_players()
