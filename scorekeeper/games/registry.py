"""Every kind of game. One with rules of its own needs one entry here."""

from scorekeeper.engine.game import Game
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq import ROMESTECQ
from scorekeeper.games.tally import TALLY
from scorekeeper.games.treppenromme import TREPPENROMME

GAMES: dict[str, Game] = {game.key: game for game in (ROMESTECQ, TREPPENROMME, TALLY)}
DEFAULT_GAME = TALLY.key
"""What a score sheet is taken to be when nobody says."""


def game_of(table: Table) -> Game:
    return GAMES[table.rules.key]
