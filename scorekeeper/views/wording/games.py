"""This module describes a game and its house rules in words."""

from collections.abc import Mapping

from scorekeeper.core.messages import listed, tr
from scorekeeper.engine.facts.scoring import Scoring
from scorekeeper.engine.rules import Rules, write_rule
from scorekeeper.games.built_in import SUMMARIES
from scorekeeper.games.catalogue import BUILT_IN, NamedGame, title

_FOR_COUNTED_POINTS, _UNUSED = ("sum", "unnamed", "moon"), (None, "none", "refuse")
"""The house rules that a game of facts does not mention, while they have these values."""


def summary(game: NamedGame) -> str:
    """Say what a game is. One of the user's own is told by how it differs from a known one."""
    rules = game.usual(4)
    if game.name == game.like:
        return str(game.kind.guide.summary)
    if game == BUILT_IN.get(game.name):
        own = rules.guide.summary if isinstance(rules, Scoring) else None
        return str(SUMMARIES.get(game.name, own or game.kind.guide.summary))
    models = [NamedGame(game.like, game.like)]
    if rules.scoring_key:
        models = [
            each for each in BUILT_IN.values() if each.rules.get("scoring") == rules.scoring_key
        ]
    differences = {model.name: _differences(rules, model.usual(4)) for model in models}
    name = min(differences, key=lambda name: len(differences[name]))
    return "; ".join([tr("like {game}", game=title(name)), *differences[name]])


def _differences(rules: Rules, usual: Rules) -> list[str]:
    values, others = rules.values(), usual.values()
    return [
        r.in_words(values[r.key]) for r in rules.house_rules() if values[r.key] != others[r.key]
    ]


def house_rule_rows(rules: Rules) -> list[tuple[str, str]]:
    """Give each house rule as it is typed, with what it means. A choice has several rows."""
    rows, values = [], rules.values()
    for rule in rules.house_rules():
        value = values[rule.key]
        if isinstance(rules, Scoring) and rule.key in _FOR_COUNTED_POINTS and value in _UNUSED:
            continue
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
