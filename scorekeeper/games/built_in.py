"""The games that are built in by name. Each is a Tally with house rules, and one line adds one.

A `scoring` is a module of this package, which is loaded only when a partie needs it.
"""

from importlib import import_module

from scorekeeper.core.messages import Message
from scorekeeper.engine.rules import Rules, RuleValue

NO_SCORING = "none"

FIRST_GAMES: dict[str, dict[str, RuleValue]] = {
    "hearts": {"wins": "lowest", "target": 100, "sum": 26, "moon": "add"},
    "skat": {"unnamed": "zero", "playing": 3, "scoring": "skat"},
    "doppelkopf": {"sum": 0, "unnamed": "share", "playing": 4},
    "rummy-500": {"target": 500},
    "canasta": {"target": 5000},
}
"""The games that came with games by name. A file's own definition of one changes nothing."""

_OH_HELL: dict[str, RuleValue] = {"scoring": "bids", "pack": "plain", "made": 10, "hook": "yes"}
LATER_GAMES: dict[str, dict[str, RuleValue]] = {
    "tarot": {"sum": 0, "unnamed": "share", "playing": 5, "scoring": "tarot"},
    "klaverjassen": {"team": 2, "hands": 16, "scoring": "klaverjassen"},
    "belote": {"team": 2, "target": 1000, "scoring": "belote"},
    "wizard": {"scoring": "bids"},
    "oh-hell": _OH_HELL | {"per-trick": 1, "missed": 0, "keep": 1, "ladder": "down-up"},
    "boerenbridge": _OH_HELL | {"per-trick": 2, "missed": 2, "ladder": "up-down"},
    "spades": {"team": 2, "target": 500, "scoring": "spades"},
}
"""The games that were added since. They give way to a user's own games, prefixes and players."""

SUMMARIES = {
    "hearts": Message("each hand has 26 points to avoid, and the lowest total wins at 100"),
    "doppelkopf": Message("four play a hand, and what some win the others lose"),
    "rummy-500": Message("a rummy in which the first to 500 wins"),
    "canasta": Message("the first side to 5000 wins"),
    "wizard": Message("bid your tricks exactly, with one more card each hand"),
    "oh-hell": Message("bid your tricks exactly, as the cards go down to 1 and up again"),
    "boerenbridge": Message("bid your tricks exactly, as the cards go up from 1 and down again"),
}
"""What each game is, where its scoring does not say."""

TITLES = {"oh-hell": "Oh Hell"}
"""The titles that are more than a name with a capital."""

SCORINGS = tuple(
    {
        str(rules["scoring"]): 0
        for rules in (FIRST_GAMES | LATER_GAMES).values()
        if "scoring" in rules
    }
)


def load_scoring(key: str) -> type[Rules]:
    """Load the class of a scoring's rules."""
    if key not in SCORINGS:
        raise LookupError(key)
    rules: type[Rules] = import_module(f"{__package__}.{key}").RULES
    return rules
