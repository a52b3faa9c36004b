"""Applies the `KEY=VALUE` words of `--rule` to a game. The word `scoring` chooses another game."""

from collections.abc import Sequence

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.text import normalise
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import NONE, STAKE, HouseRule, RuleValue
from scorekeeper.games import own
from scorekeeper.games.registry import SCORING, SCORINGS, TALLY, game_class, game_with, like_of


def key_in(word: str) -> str:
    """Give the key of a `KEY=VALUE` word."""
    return normalise(word.partition("=")[0].strip())


def with_rules(game: Game, words: Sequence[str]) -> Game:
    """Give the game with the house rules that were typed, or refuse one that it does not have."""
    game, words = rescored(game, words)
    game = game.having(values := game.rules.parse(words))
    for key, value in values.items():
        rule = game.rules.declared()[key]
        if value != rule.default and not applies(rule, game):
            raise IllegalError(
                "The house rule `{key}` means nothing without `{other}`.", key=key, other=rule.needs
            )
    return game


def applies(rule: HouseRule, game: Game) -> bool:
    """Tell whether a game has the house rule that this one needs."""
    return not rule.needs or bool(game.rules.values()[rule.needs])


def rescored(game: Game, words: Sequence[str]) -> tuple[Game, Sequence[str]]:
    """Give the game that any `scoring` among the words chooses, and the other words.

    It keeps the house rules that both games have.
    """
    if like_of(game.key) != TALLY:
        return game, words
    others = [word for word in words if key_in(word) != SCORING]
    keys = {_scoring(word) for word in words if key_in(word) == SCORING} or {game.key}
    if len(keys) > 1:
        raise IllegalError("The house rule {key:q} has two values.", "Give one.", key=SCORING)
    if (key := keys.pop()) == game.key:
        return game, others
    old = game.rules
    terms: dict[str, RuleValue] = {"wins": old.wins, "target": old.target, "hands": old.hands}
    terms |= {"playing": old.playing, "sum": old.sum, "unnamed": old.unnamed}
    terms |= {"team": game.plan.partners, STAKE: old.stake}
    declared = game_class(key).rules.declared()
    return game_with(key, {k: v for k, v in terms.items() if k in declared}, game.title), others


def _scoring(word: str) -> str:
    """Give the key of the game that a `scoring=NAME` word names."""
    name = normalise(word.partition("=")[2].strip())
    if name in SCORINGS or name.startswith(own.PREFIX):
        return name
    if name == NONE:
        return TALLY
    if source := own.installed().get(name):
        return source.key
    raise IllegalError(
        "{key} is {choices:or}, not {word:q}.",
        key=SCORING,
        choices=[*SCORINGS, *own.installed(), NONE],
        word=name,
    )
