"""How a partie file states its games and house rules, and how those of any release are read."""

from collections.abc import Sequence
from itertools import count

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.text import normalise
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import NONE, RuleValue, write_rule
from scorekeeper.engine.table import Setup
from scorekeeper.games.built_in import BUILT_IN
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.house_rules import key_in, rescored
from scorekeeper.games.named import NamedGame
from scorekeeper.games.registry import SCORING, TALLY, game_class, like_of

_MOST_NEW_GAMES = 1000
_UNLESS_STATED: dict[str, RuleValue] = {"playing": None, "moon": NONE, "team": 1, SCORING: NONE}
"""The house rules that are newer than the first format, as they were before they came."""
_ONCE_TALLIES = ("skat", "doppelkopf")
"""The built-in games that some exports define as a plain Tally."""


def stated_rules(setup: Setup) -> dict[str, RuleValue]:
    """Give the house rules that an export states, so that no default can change the partie."""
    rules = setup.game.rules
    # A named game may have any rule in force, so its parties must spell out those that are not.
    values = rules.recorded() if setup.game_name == setup.game.key == TALLY else rules.values()
    return {
        key: value for key, value in values.items() if (key, value) not in _UNLESS_STATED.items()
    }


def definition_for(setup: Setup, games: Catalogue) -> NamedGame:
    """Give the game that an export defines before a partie that is played under its name."""
    name, key = setup.game_name, setup.game.key
    named = games.named(name)
    if named and named.like == like_of(key) and (named.key == key or not named.source):
        return named
    is_built_in = name in BUILT_IN and like_of(BUILT_IN[name].key) == like_of(key)
    return NamedGame.built_in(name) if is_built_in else NamedGame(name, key)


def as_exported(game: Game, words: Sequence[str]) -> Game:
    """Give a game with the house rules of an exported partie, which have been accepted already."""
    if like_of(game.key) == TALLY:
        stated = set(map(key_in, words))
        unset = (write_rule(*rule) for rule in _UNLESS_STATED.items() if rule[0] not in stated)
        words = [*unset, *words]
    game, words = rescored(game, words)
    return game.having(game.rules.parse(_of_its_own(game, words)))


def _of_its_own(game: Game, words: Sequence[str]) -> list[str]:
    """Drop the house rules of Tally that a game lacks, which it had when it was a Tally."""
    lacking = game_class(TALLY).rules.declared().keys() - game.rules.declared().keys()
    return [word for word in words if like_of(game.key) != TALLY or key_in(word) not in lacking]


class FileGames:
    """The games that a file can name: those that are known here, and those that it defines."""

    def __init__(self, known: Catalogue) -> None:
        self.catalogue = known
        self.new: list[NamedGame] = []
        self.renamed: dict[str, str] = {}
        """The name here of each game whose name in the file is another game's, by that name."""

    def define(self, name: str, like: str, words: Sequence[str]) -> None:
        """Take a `games add` line. A game that is known already stays as it is."""
        games, known = self.catalogue, self.catalogue.named(name)
        model = games.find(like)
        scored, _ = rescored(model.usual(0), words)
        words = _of_its_own(scored, words)
        if games.is_defined(name):
            games.defining(name, like, words)  # One of another kind is a fault.
            return
        game = games.derived(name, model, words)
        was_a_tally = known and known.is_built_in and known.name in _ONCE_TALLIES
        if known and (game.key == known.key or (was_a_tally and game.key == TALLY)):
            return
        if not games.is_free(name):
            numbered = (game._replace(name=f"{game.name}-{number}") for number in count(2))
            game = next(each for each in numbered if _can_be(each, games.named(each.name)))
            self.renamed[normalise(name)] = game.name
        if not games.is_defined(game.name):
            if len(self.new) == _MOST_NEW_GAMES:
                raise IllegalError(
                    "A file may define at most {most:,} games.", most=_MOST_NEW_GAMES
                )
            self.new.append(game)
            self.catalogue = games.plus(game)


def _can_be(game: NamedGame, known: NamedGame | None) -> bool:
    return known is None or (known.key == game.key and known.definition == game.definition)
