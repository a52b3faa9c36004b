"""The reasons to doubt a legal hand of Treppenrommé, or the parts of one."""

from collections.abc import Iterator, Sequence

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Moment, Played
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import Laid
from scorekeeper.games.treppenromme.melds import Part
from scorekeeper.games.treppenromme.parts import Parts
from scorekeeper.games.treppenromme.rules import TreppenrommeRules
from scorekeeper.games.treppenromme.scoring import worth

_MOST_SCORED = 400
"""The most that one player is likely to score in one hand."""
_MOST_HELD = 250
"""The most that one player is likely to lay and have left. It is two thirds of the pack."""


def doubts(played: Played, moment: Moment) -> Iterator[Doubt]:
    table = moment.table
    match played:
        case Counted():
            yield from _a_great_deal(max(played.of_those_playing(table).values()), _MOST_SCORED)
        case Laid():
            yield from _overfull(played.parts, table)
        case Parts() if played.missing(moment):
            # Until all are in, the pack alone would let a mistyped count through.
            parts = [] if played.is_counted else played.parts(table)
            most = max((each.laid_points + (each.left_points or 0) for each in parts), default=0)
            yield from list(_overfull(parts, table)) or _a_great_deal(most, _MOST_HELD)


def _a_great_deal(most: int, likely: int) -> Iterator[Doubt]:
    if most > likely:
        said = Message("{most} is a great deal for one player in one hand.", most=most)
        yield Doubt("too-many", said)


def _overfull(parts: Sequence[Part], table: Table) -> Iterator[Doubt]:
    """Doubt counted points that are more than all the cards of the pack are worth."""
    if not any(part.laid_points or part.left_points for part in parts):
        return
    pack = table.rules_as(TreppenrommeRules).pack
    worths = {table.names[part.player]: worth(part, table) for part in parts}
    if (total := sum(worths.values())) > pack:
        said = Message(
            "That is {total} points of cards, and the pack holds {pack}. "
            "{name} has {most} of them.",
            total=total,
            pack=pack,
            name=max(worths, key=worths.__getitem__),
            most=max(worths.values()),
        )
        yield Doubt("overfull", said)
