"""Every game, by name. A new game needs one entry here."""

from scorekeeper.core.errors import AmbiguousError, NotFoundError
from scorekeeper.core.text import listed, normalise, quoted, suggestion, unaccented
from scorekeeper.games.game import Game
from scorekeeper.games.romestecq import ROMESTECQ
from scorekeeper.games.table import Table
from scorekeeper.games.tally import TALLY
from scorekeeper.games.treppenromme import TREPPENROMME

GAMES: dict[str, Game] = {game.key: game for game in (ROMESTECQ, TREPPENROMME, TALLY)}
DEFAULT_GAME = TALLY.key
"""What a score sheet is taken to be when nobody says."""


def game_of(table: Table) -> Game:
    return GAMES[table.rules.key]


def game_named(word: str) -> Game | None:
    return next(
        (game for game in GAMES.values() if normalise(word) in (game.key, *game.aliases)), None
    )


def find_game(word: str) -> Game:
    """By its name, an alias, or the start of just one name."""
    if game := game_named(word):
        return game
    keys = [key for key in GAMES if word and key.startswith(unaccented(word))]
    if len(keys) > 1:
        raise AmbiguousError(f"{quoted(word)} could be {listed(keys, 'or')}. Type more of it.")
    if not keys:
        raise NotFoundError(f"There is no game called {quoted(word)}. {suggestion(word, GAMES)}")
    return GAMES[keys[0]]
