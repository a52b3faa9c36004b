"""The registry loads each game by its key, when it is first needed.

A built-in game is a module of this package. The key of a game of one's own begins with `own:`, so
that neither can take over a partie that the other has scored.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from scorekeeper.core.errors import GameError
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import NONE, RuleValue
from scorekeeper.games import own

TALLY = "tally"
KINDS = ("romestecq", "treppenromme", TALLY)
"""What a game can be `like`. Every other game is like Tally, and its key is its `scoring`."""
SCORINGS: tuple[str, ...] = (
    "skat",
    "doppelkopf",
    "tarot",
    "klaverjassen",
    "belote",
    "bids",
    "spades",
)
SCORINGS += ("coinche", "euchre", "gin-rummy")
SCORING = "scoring"

Rules = Mapping[str, RuleValue]
"""Some house rules by their keys."""


def game_class(key: str) -> type[Game]:
    """Load the game with this key, or say that it is missing or broken."""
    return own.load(key) if key.startswith(own.PREFIX) else _built_in(key)


@cache
def _built_in(key: str) -> type[Game]:
    if key not in KINDS + SCORINGS:
        raise GameError("The game {name:q} needs a newer release.", name=key)
    [game] = own.games_in(import_module(f"{__package__}.{key.replace('-', '_')}"))
    return game


def like_of(key: str) -> str:
    """Give the kind of game that this one is like."""
    return key if key in KINDS else TALLY


def scoring_of(key: str) -> str | None:
    return None if key in KINDS else key


def key_of(like: str, scoring: RuleValue) -> str:
    """Give the key of the game that is stored as these two."""
    return like if scoring in (None, NONE) else str(scoring)


def with_scoring(key: str, rules: Rules) -> dict[str, RuleValue]:
    """Give some house rules as they are stored and typed, with the `scoring` that they are of."""
    return {**rules} if key in KINDS else {**rules, SCORING: key}


def every_rule(game: Game) -> dict[str, RuleValue]:
    """Give every house rule of a game, with the `scoring` of one that is like Tally."""
    values = with_scoring(game.key, game.rules.values())
    return values | {SCORING: NONE} if game.key == TALLY else values


def without_tallys(key: str, rules: Rules) -> dict[str, RuleValue]:
    """Drop `scoring`, and those of Tally's house rules that a game which is like it lacks.

    Records and files may have them all, since a game of facts was stored as a Tally.
    """
    lacking = rules.keys() - game_class(key).rules.declared().keys() - {SCORING}
    tallys = lacking and lacking & game_class(TALLY).rules.declared().keys()
    return {name: value for name, value in rules.items() if name not in (SCORING, *tallys)}


def game_with(key: str, rules: Rules, title: str, players: int = 0) -> Game:
    """Make a game with some stored house rules. Any other has the value for when it is absent."""
    game, values = game_class(key), without_tallys(key, rules)
    for name in values.keys() - game.rules.declared().keys():
        raise GameError("{name} has no house rule {key:q} any more.", name=title, key=name)
    return game(type(game.rules)().usual(players).having(values), title)
