"""The reasons to doubt a legal line of Romestecq."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Moment, Played
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq.entry import Announced
from scorekeeper.games.romestecq.rules import RomestecqRules


def doubts(played: Played, moment: Moment) -> Iterator[Doubt]:
    if isinstance(played, Counted):
        points = list(played.of_those_playing(moment.table).values())
        yield from _marked_melds(points, moment)
        yield from _impossible(points, moment)
    elif isinstance(played, Announced) and played.announcements[1:] and not moment.win:
        yield from _who_was_first(played, moment)


def _marked_melds(points: list[int], moment: Moment) -> Iterator[Doubt]:
    """Doubt counted points that may include the melds which were marked earlier in the hand."""
    table, marked = moment.table, moment.marked
    rest = [value - done for value, done in zip(points, marked, strict=False)]
    if any(marked) and min(rest) >= 0:
        said = Message(
            "Already marked in this hand: {so_far:and}. These points would come on top.",
            so_far=(f"{table.side_names[side]} {n}" for side, n in enumerate(marked) if n),
        )
        label = Message("the marked melds are in them")
        yield Doubt("marked", said, [Counted.of(rest, table).as_choice(table, label)])


def _impossible(points: list[int], moment: Moment) -> Iterator[Doubt]:
    rules, players = moment.table.rules_as(RomestecqRules), len(moment.table.players)
    earned = [sum(pair) for pair in zip(points, moment.marked or (0, 0), strict=True)]
    if sum(points) < rules.stecq:
        yield Doubt("no-stecq", Message("That gives nobody the last trick, which every hand has."))
    elif max(earned) > (most := rules.most_in_a_hand(players // 2)):
        said = Message(
            "{total} for one side is more than one hand can yield ({most}).",
            total=max(earned),
            most=most,
        )
        yield Doubt("too-many", said)
    elif sum(earned) > (most := rules.most_in_a_hand(players)):
        said = Message(
            "{total} for both sides is more than one hand can yield ({most}).",
            total=sum(earned),
            most=most,
        )
        yield Doubt("too-many", said)


def _who_was_first(entry: Announced, moment: Moment) -> Iterator[Doubt]:
    """Doubt a line whose melds would give another winner in another order."""
    table, win = moment.table, entry.score(moment).win
    for other in _postponed(entry, win.sides[0], table) if win else ():
        if (other_win := other.score(moment).win) and win and other_win.sides != win.sides:
            side = other_win.sides[0]
            said = Message("Both sides get there in this hand, and the order of the melds decides.")
            label = Message("{side} got there first", side=table.side_names[side])
            yield Doubt("order", said, [other.as_choice(table, label, _keys(side, table))])
            return


def _postponed(entry: Announced, side: int, table: Table) -> Iterator[Announced]:
    """Give the entry with more and more of one side's last announcements moved to the end."""
    melds = entry.announcements
    for start in reversed(range(len(melds))):
        tail = sorted(melds[start:], key=lambda each: table.side_of[each.player] == side)
        yield replace(entry, announcements=(*melds[:start], *tail))


def _keys(side: int, table: Table) -> str:
    """Give the keys that choose a side: 1, and each initial that no opponent has."""
    ours, theirs = (
        [normalise(table.names[p])[0] for p in table.sides[s]] for s in (side, 1 - side)
    )
    return "".join(["1", *(each for each in ours if each not in theirs and not each.isdigit())])
