"""Describes a game and its house rules in words."""

from collections.abc import Mapping

from scorekeeper.core.errors import GameError
from scorekeeper.core.messages import listed, tr
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import HouseRules, write_rule
from scorekeeper.games.built_in import BUILT_IN, title
from scorekeeper.games.named import NamedGame, listed_rules


def listed_game(game: NamedGame) -> str:
    """Say what a game is and where it came from, or why it cannot be loaded."""
    try:
        about = summary(game)
    except GameError as error:
        return str(error)
    return tr("{game} (from {source})", game=about, source=game.source) if game.source else about


def summary(game: NamedGame) -> str:
    """Say what a game is. One that the user has defined is told by how it differs from another."""
    usual = game.usual(4)
    if game.is_built_in or game.source:
        return str((game.is_built_in and BUILT_IN[game.name].summary) or usual.guide.summary)
    differences = {
        model.name: _differences(usual.rules, model.usual(4).rules) for model in game.models
    }
    name = min(differences, key=lambda name: len(differences[name]))
    return "; ".join([tr("like {game}", game=title(name)), *differences[name]])


def _differences(rules: HouseRules, usual: HouseRules) -> list[str]:
    values, others = rules.values().items(), usual.values()
    return [rules.declared()[key].in_words(value) for key, value in values if value != others[key]]


def house_rule_rows(name: str, game: Game) -> list[tuple[str, str]]:
    """Give each house rule as it is typed, with what it means. A choice has several rows."""
    rows, values = [], game.rules.values()
    for rule in listed_rules(name, game):
        value = values[rule.key]
        if not isinstance(rule.wording, Mapping):
            choices = listed((f"`{each}`" for each in rule.choices), "or")
            meaning = f"{rule.meaning}: {choices}" if rule.choices else str(rule.meaning)
            rows.append((write_rule(rule.key, value), meaning))
            continue
        for choice in rule.choices:
            words = rule.in_words(choice)
            meaning = tr("{rule} (in force)", rule=words) if choice == value else words
            rows.append((write_rule(rule.key, choice), meaning))
    return rows
