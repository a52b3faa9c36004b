"""What surrounds the line being typed: its label, its toolbar, and what Tab offers."""

from collections.abc import Sequence

from scorekeeper.cli.completion import entry_words
from scorekeeper.core.text import normalise
from scorekeeper.games.registry import GAMES, game_of
from scorekeeper.notation.entries import VERBS
from scorekeeper.table.mode import TableMode
from scorekeeper.table.preview import preview_lines
from scorekeeper.views.layout import Lines, rule, size
from scorekeeper.views.standings import marked_lines, standing_lines

_TAKE_A_GAME = ("new", "rules", "score")
_TAKE_PLAYERS = ("new", "amend", "stats", "versus", "players")
_TAKE_AN_ENTRY_AFTER_A_LINE = ("edit", "insert")


class Toolbar:
    def __init__(self, mode: TableMode) -> None:
        self._mode = mode

    def label(self, width: int) -> str:
        partie = self._mode.partie
        if partie is None:
            return "Game> "
        if partie.sheet.is_over:
            return "Over> "
        if missing := self._mode.missing():
            names = ", ".join(missing)
            return f"{names}> " if size(names) <= width // 2 else f"{len(missing)} to go> "
        return f"Hand {partie.sheet.moment().hand}> "

    def lines(self, text: str, width: int) -> Lines:
        mode = self._mode
        if mode.partie is None:
            return []
        sheet = mode.partie.sheet
        # A word that may yet become a command is no mistake so far.
        begun = (
            bool(text)
            and " " not in text
            and any(c.startswith(normalise(text)) for c in mode.commands)
        )
        preview = (
            [] if begun and not mode.hand else preview_lines(mode, "" if begun else text, width)
        )
        return [
            *preview,
            rule(width - 1),
            *standing_lines(sheet, width),
            *marked_lines(sheet, width),
        ]

    def vocabulary(self, before: Sequence[str]) -> Sequence[str]:
        mode, table = self._mode, self._mode.table_in_play()
        names = list(table.names.values()) if table else []
        if not before:
            return [*(names or GAMES), *mode.commands]
        first = before[0].lower()
        if first in _TAKE_A_GAME and len(before) == 1:
            return list(GAMES)
        if first == "help":
            return mode.commands
        if first in _TAKE_PLAYERS or table is None:
            return mode.book.known_players()
        if first in _TAKE_AN_ENTRY_AFTER_A_LINE:
            return (
                entry_words(game_of(table), names, before[2:])
                if len(before) > 2
                else [*VERBS, *names]
            )
        if first in VERBS or not mode.is_command(first):
            return entry_words(game_of(table), names, before)
        return names
