"""A partie's house rules in words."""

from scorekeeper.core.messages import Message, tr
from scorekeeper.games.table import Setup
from scorekeeper.notation.setups import unusual

_NUMBERS = {
    "start": Message("the count starts at {value}"),
    "target": Message("played to {value}"),
    "hands": Message("the last hand is hand {value}"),
    "sum": Message("a hand adds up to {value}"),
    "playing": Message("{value} play each hand"),
}
_CHOICES = {
    "lowest": Message("the lowest total wins"),
    "zero": Message("whoever is not named scores 0"),
    "share": Message("those who are not named share the rest"),
    "add": Message("shooting the moon gives the others the points"),
    "subtract": Message("shooting the moon takes the points off"),
    "rotates": Message("the deal moves on"),
}


def house_rules(setup: Setup) -> list[str]:
    """Those in which it differs from the usual game of its kind."""
    meanings = {rule.key: rule.meaning for rule in setup.rules.house_rules()}
    return [
        words.format(value=value)
        if (words := _CHOICES.get(str(value)) or _NUMBERS.get(key))
        else tr("{meaning}: {value}", meaning=meanings[key], value=value)
        for key, value in unusual(setup).items()
    ]
