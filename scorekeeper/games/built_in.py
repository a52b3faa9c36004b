"""The games that are built in by name. Each is one of the registry, perhaps with other defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.core.messages import Message
from scorekeeper.engine.rules import RuleValue


class BuiltIn(NamedTuple):
    """How a built-in name differs from the game whose `key` it has."""

    key: str
    rules: Mapping[str, RuleValue] | None = None
    summary: Message | None = None
    title: str = ""
    """Its title, if that is more than its name with a capital."""
    aliases: tuple[str, ...] = ()


_OH_HELL: dict[str, RuleValue] = {"pack": "plain", "made": 10, "hook": "yes"}
BUILT_IN = {
    "romestecq": BuiltIn("romestecq", aliases=("rum-und-stich", "roemstek", "rumstick")),
    "treppenromme": BuiltIn(
        "treppenromme", title="Treppenrommé", aliases=("treppenrommé", "staircase-rummy")
    ),
    "tally": BuiltIn("tally"),
    "hearts": BuiltIn(
        "tally",
        {"wins": "lowest", "target": 100, "sum": 26, "moon": "add"},
        Message("each hand has 26 points to avoid, and the lowest total wins at 100"),
    ),
    "skat": BuiltIn("skat"),
    "doppelkopf": BuiltIn("doppelkopf"),
    "rummy-500": BuiltIn(
        "tally", {"target": 500}, Message("a rummy in which the first to 500 wins")
    ),
    "canasta": BuiltIn("tally", {"target": 5000}, Message("the first side to 5000 wins")),
    "tarot": BuiltIn("tarot"),
    "klaverjassen": BuiltIn("klaverjassen"),
    "belote": BuiltIn("belote"),
    "coinche": BuiltIn("coinche"),
    "euchre": BuiltIn("euchre"),
    "gin-rummy": BuiltIn("gin-rummy", title="Gin Rummy"),
    "wizard": BuiltIn(
        "bids", summary=Message("bid your tricks exactly, with one more card each hand")
    ),
    "oh-hell": BuiltIn(
        "bids",
        _OH_HELL | {"per-trick": 1, "missed": 0, "keep": 1, "ladder": "down-up"},
        Message("bid your tricks exactly, as the cards go down to 1 and up again"),
        title="Oh Hell",
    ),
    "boerenbridge": BuiltIn(
        "bids",
        _OH_HELL | {"per-trick": 2, "missed": 2, "ladder": "up-down"},
        Message("bid your tricks exactly, as the cards go up from 1 and down again"),
    ),
    "spades": BuiltIn("spades"),
}


def title(name: str) -> str:
    """Give a game's name as a heading shows it."""
    return (name in BUILT_IN and BUILT_IN[name].title) or name[:1].upper() + name[1:]
