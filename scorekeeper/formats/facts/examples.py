"""Makes up example entries from a game's facts."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.guide import Example
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import PASSED, Fact, Kind, Owner
from scorekeeper.formats.facts.vocabulary import vocabulary_of

PLACES = ("numbers", "named")
"""The places in an example that stand for counted points, in seat order and by name."""


def sample_lists(table: Table) -> dict[str, str]:
    """Give everyone's numbers for a first hand, by the word that such a list begins with."""
    lists, count = {}, len(table.players)
    for fact in vocabulary_of(table).declaration.facts.values():
        if fact.plural:
            most = _most(fact, table)
            shares = [max(len(range(seat, most, count)), fact.least) for seat in range(count)]
            if not fact.adds_up:  # Bids that add up to the cards may be doubted.
                shares[-1] = min(shares[-1] + 1, most)
            lists[fact.plural] = " ".join(map(str, shares))
    return lists


def made_up_examples(table: Table) -> list[Example]:
    """Give examples for a game whose guide has none."""
    declaration = vocabulary_of(table).declaration
    needed = [fact for fact in declaration.facts.values() if fact.needed]
    examples: list[Example] = [
        (
            f"{fact.plural} {{{fact.plural}}}",
            Message("{label}: everyone's, in seat order", label=fact.word.label),
        )
        for fact in needed
        if fact.plural
    ]
    is_of_each = declaration.owner is Owner.PLAYER
    words = [word for fact in needed[: 1 if examples else None] for word in _said(fact, table)]
    meaning = Message("one player's facts") if is_of_each else Message("what happened in a hand")
    examples.append((" ".join(["{1}", *words]), meaning))
    examples += [(PASSED.english, Message("everyone passed"))] * declaration.may_pass
    return [*examples, ("{numbers}", Message("or the points, as counted"))]


def _said(fact: Fact, table: Table) -> list[str]:
    """Give the words of a likely value for one fact."""
    own = [fact.word.english] if fact.word.english else []
    if fact.kind is Kind.CHOICE:
        return [str(next(iter(fact.options)))]
    if fact.kind is Kind.NUMBER:
        middle = (fact.least + _most(fact, table) + 1) // 2
        return [*own, fact.write(int(middle - middle % fact.step))]
    return [*own, "{0}"] if fact.kind is Kind.PLAYER and own else own


def _most(fact: Fact, table: Table) -> int:
    return (table.game.cards_in(1) or 0) if fact.most is None else fact.most
