"""The two facts of every game in which each player bids for tricks."""

from typing import Any

from scorekeeper.core.messages import Message
from scorekeeper.formats.facts.declaration import number, word


def bid(**details: Any) -> Any:
    """Declare a player's bid, which is typed as `NAME bid 1` or `bids 1 0 2`."""
    return number(
        word("bid", Message("Bid"), de="Ansage", fr="annonce", nl="bod"),
        needed=True,
        plural="bids",
        question=Message("What do you bid?"),
        waiting=Message("Waiting for the bids of {names:and}."),
        said=lambda bid: Message("bid {bid}", bid=bid),
        **details,
    )


def tricks() -> Any:
    """Declare a player's tricks, which are typed as `NAME took 1` or `tricks 1 1 1`."""
    return number(
        word("took", Message("Tricks"), de="Stiche", fr="plis", nl="slagen"),
        needed=True,
        plural="tricks",
        question=Message("How many tricks did you take?"),
        waiting=Message("Waiting for the tricks of {names:and}."),
        said=lambda took: Message("took {took}", took=took),
        adds_up=True,
    )
