"""The registry lists every kind of game. A new kind needs one entry here."""

from scorekeeper.engine.facts.scoring import scoring_of
from scorekeeper.engine.game import Game
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq import ROMESTECQ
from scorekeeper.games.tally import TALLY
from scorekeeper.games.treppenromme import TREPPENROMME

GAMES: dict[str, Game] = {game.key: game for game in (ROMESTECQ, TREPPENROMME, TALLY)}
DEFAULT_GAME = TALLY.key
"""The game that a score sheet is taken to be when nobody says."""


def game_of(table: Table) -> Game:
    """Give the game that is played at a table."""
    game, scoring = GAMES[table.rules.key], scoring_of(table)
    return game._replace(guide=scoring.guide) if scoring else game
