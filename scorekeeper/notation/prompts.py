"""What helps while typing: examples, and the words that may come next."""

from collections.abc import Sequence
from itertools import cycle, islice

from scorekeeper.core.model import SEATING_VERBS, Verb
from scorekeeper.core.words import quote
from scorekeeper.games.counted import REST
from scorekeeper.games.game import Game
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import VERBS

_LAID_AND_LEFT = ("61/2", "80", "18/24", "/36", "30/5", "/12")
_PART_OF_A_SUM, _EASILY_SHARED = (13, 5, 0), 60


def examples(table: Table) -> list[tuple[str, str]]:
    """The game's sample entries, with this table's names and card letters."""
    first = [table.names[table.sides[side][0]] for side in table.playing]
    points = _numbers(table)
    named = " ".join(f"{quote(name)}={value}" for name, value in zip(first, points, strict=True))
    if table.rules.scores_the_unnamed:
        named = f"{quote(first[0])}={_EASILY_SHARED}"
    quick = " ".join(_LAID_AND_LEFT[: len(first)])
    return [
        (
            _respelt(entry, table).format(
                *map(quote, first), numbers=" ".join(points), named=named, quick=quick
            ),
            why,
        )
        for entry, why in game_of(table).guide.examples
    ]


def _numbers(table: Table) -> list[str]:
    sides = len(table.playing)
    if table.rules.has_fixed_sum:
        return [*map(str, islice(cycle(_PART_OF_A_SUM), sides - 1)), REST]
    return game_of(table).guide.points_for(sides)


def _respelt(entry: str, table: Table) -> str:
    english = table.in_english().cards
    return " ".join(
        table.cards.spell(cards) if (cards := english.find(word)) else word
        for word in entry.split()
    )


def entry_words(game: Game, names: Sequence[str], before: Sequence[str]) -> list[str]:
    """What may come next in an entry that has these words so far."""
    if before and before[0].lower() == Verb.PENALTY:
        kinds = [offence.key for offence in game.rules.offences]
        by_dealer = [offence.key for offence in game.rules.offences if offence.by_dealer]
        return {1: [*names, *by_dealer], 2: kinds}.get(len(before), [])
    if before and before[0].lower().removeprefix("/") in SEATING_VERBS:
        return list(names)
    if not before or before[-1].endswith(",") or (len(before) == 1 and before[0].lower() in VERBS):
        return [*names, *game.notation.clause_words]
    own = [word for word in game.notation.keywords if word not in game.notation.clause_words]
    return list(names) if "=" in before[-1] and not game.notation.empty_hand else own
