"""A named game is a game of the registry under a name, with defaults of its own."""

from typing import NamedTuple, Self

from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import HouseRule, RuleValue, write_rule
from scorekeeper.games.built_in import BUILT_IN, title
from scorekeeper.games.house_rules import applies
from scorekeeper.games.own import PREFIX, Source
from scorekeeper.games.registry import (
    SCORING,
    TALLY,
    Rules,
    game_class,
    game_with,
    key_of,
    like_of,
    with_scoring,
    without_tallys,
)


class NamedGame(NamedTuple):
    """A game such as Hearts: a name, the key of the game that scores it, and its house rules."""

    name: str
    key: str = TALLY
    rules: Rules | None = None
    """The house rules that its definition sets, or None if it has the game's own defaults."""
    source: Source | None = None
    """The file or the package that brought the name, if one did."""

    @classmethod
    def built_in(cls, name: str) -> Self:
        return cls(name, BUILT_IN[name].key, BUILT_IN[name].rules)

    @classmethod
    def stored(cls, name: str, like: str, rules: Rules) -> Self:
        """Make a game from what `like` and `definition` gave."""
        return cls(name, key_of(like, rules.get(SCORING)), rules)

    @property
    def like(self) -> str:
        return like_of(self.key)

    @property
    def is_built_in(self) -> bool:
        return self.name in BUILT_IN and self == self.built_in(self.name)

    @property
    def models(self) -> list["NamedGame"]:
        """The games that it can be described by: its kind, or else all that share its scoring."""
        if self.key.startswith(PREFIX):
            return [NamedGame(self.key.removeprefix(PREFIX), self.key)]
        sharing = [name for name, each in BUILT_IN.items() if each.key == self.key]
        return list(map(self.built_in, [self.key] if self.key == self.like else sharing))

    @property
    def definition(self) -> dict[str, RuleValue]:
        """The house rules that it sets, with its `scoring`."""
        if self.rules is not None:
            return with_scoring(self.key, without_tallys(self.key, self.rules))
        rules = game_class(self.key).rules
        values = rules.values().items()
        return with_scoring(self.key, {k: v for k, v in values if v != rules.declared()[k].default})

    @property
    def rule_words(self) -> list[str]:
        """Its definition as `KEY=VALUE` words."""
        return [write_rule(key, value) for key, value in self.definition.items()]

    def usual(self, players: int) -> Game:
        """Give the game as a new partie of this many players has it."""
        return game_with(self.key, self.definition, title(self.name), players)


def listed_rules(name: str, game: Game) -> list[HouseRule]:
    """Give the house rules that help lists. Tally, of which games are made, lists all of its."""
    values = game.rules.values()
    return [
        rule
        for key, rule in game.rules.declared().items()
        if name == TALLY
        or ((values[key] != rule.default or not rule.is_general) and applies(rule, game))
    ]


def unusual_rules(name: str, game: Game, players: int) -> dict[str, RuleValue]:
    """Give the house rules of a partie that its name does not tell a reader.

    Those of a Tally are all told, since they are what makes it Hearts or Canasta.
    """
    is_told = game.key != TALLY and name in BUILT_IN and BUILT_IN[name].key == game.key
    model = NamedGame.built_in(name) if is_told else NamedGame(name, game.key)
    usual = model.usual(players).rules.fitted(players, players).values()
    return {key: value for key, value in game.rules.values().items() if value != usual[key]}
