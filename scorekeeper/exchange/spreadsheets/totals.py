"""Tells running totals from each hand's points, and checks rows of totals."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.core.errors import AmbiguousError, Fault
from scorekeeper.core.messages import Message
from scorekeeper.exchange.spreadsheets.blocks import Block, ScoreRow

_Values = Sequence[int | None]


def is_cumulative(blocks: Sequence[Block], sides: int) -> bool:
    """Tell whether the cells are running totals. If they look so, the totals must confirm it."""
    if all(len(block.hands) < 3 for block in blocks) or not _looks_cumulative(blocks, sides):
        return False
    for block in blocks:
        for count, totals in block.totals:
            as_sums = _agree(totals.values, _sums(block.hands[:count], sides))
            as_running = _agree(totals.values, _latest(block.hands[:count], sides))
            if as_sums != as_running:
                return as_running
    raise AmbiguousError(
        "Every column moves one way, as running totals do.",
        "Give --cumulative if that is what they are, or --per-hand if each is a hand's points.",
    )


def find_unlabelled_totals(block: Block, sides: int, *, told: bool) -> list[Fault]:
    """Take a last row that is the sum of the others for totals, or ask if it may be a hand."""
    if len(block.hands) < 3 or block.totals or block.hands[-1].labelled:
        return []
    *hands, last = block.hands
    sums = _sums(hands, sides)
    if not any(sums) or [value or 0 for value in last.values] != sums:
        return []
    if all(hand.labelled for hand in hands):
        block.hands.pop()
        block.totals.append((len(hands), last))
    elif not told:
        message = Message(
            "This is the sum of the rows above. Label it Total, or give --per-hand if it is not."
        )
        return [Fault(last.line, message)]
    return []


def find_totals_of_parties(blocks: list[Block], sides: int, *, told: bool) -> list[Fault]:
    """Do as `find_unlabelled_totals` where each row is a whole partie."""
    if any(block.totals for block in blocks):
        return []
    whole = Block(hands=[hand for block in blocks for hand in block.hands])
    faults = find_unlabelled_totals(whole, sides, told=told)
    if whole.totals:
        blocks[-1] = Block(totals=[(0, whole.totals[0][1])])
    return faults


def check_totals(
    blocks: Sequence[Block], names: Sequence[str], cumulative: bool, start: int
) -> Iterator[Fault]:
    """Give a fault for each total that is wrong.

    A total may be of its partie so far, of the hands since the last total, or of the whole sheet.
    """
    sides = len(names)
    earlier = [0] * sides
    sound = True
    for block in blocks:
        sound = sound and block.sound
        own = _latest if cumulative else _sums
        since = 0
        for count, totals in block.totals if sound else ():
            expected = own(block.hands[:count], sides)
            others = [[a + b for a, b in zip(earlier, expected, strict=True)]]
            if not cumulative:
                others.append(_sums(block.hands[since:count], sides))
                others += [[start - points for points in expected]] if start else []
            if not any(_agree(totals.values, each) for each in (expected, *others)):
                running = not cumulative and _agree(
                    totals.values, _latest(block.hands[:count], sides)
                )
                yield from _mismatches(totals, expected, names, running)
            since = count
        earlier = [a + b for a, b in zip(earlier, own(block.hands, sides), strict=True)]


def per_hand(hands: Sequence[ScoreRow], start: int, direction: int) -> list[ScoreRow]:
    """Turn running totals into each hand's points.

    A first row that is just the start is no hand.
    """
    if all(value == start for value in hands[0].values):
        hands = hands[1:]
    latest: dict[int, int] = {}
    result = []
    for hand in hands:
        points = tuple(
            None if value is None else direction * (value - latest.get(side, start))
            for side, value in enumerate(hand.values)
        )
        latest |= {side: value for side, value in enumerate(hand.values) if value is not None}
        result.append(hand._replace(values=points))
    return result


def _looks_cumulative(blocks: Sequence[Block], sides: int) -> bool:
    """Tell whether every column moves one way, or stands still, in four steps of five."""
    columns = [
        [b - a for block in blocks for a, b in pairwise(_column(block.hands, side))]
        for side in range(sides)
    ]
    return any(map(any, columns)) and all(
        5 * max(sum(step >= 0 for step in steps), sum(step <= 0 for step in steps))
        >= 4 * len(steps)
        for steps in columns
    )


def _mismatches(
    totals: ScoreRow, expected: Sequence[int], names: Sequence[str], running: bool
) -> Iterator[Fault]:
    hint = Message("If the cells are running totals, give --cumulative.") if running else None
    for name, found, wanted in zip(names, totals.values, expected, strict=True):
        if found not in (None, wanted):
            yield Fault(
                totals.line,
                Message(
                    "{name}: expected a total of {wanted}, found {found}.",
                    name=name,
                    wanted=wanted,
                    found=found,
                )
                + hint,
            )


def _column(hands: Sequence[ScoreRow], side: int) -> list[int]:
    return [value for hand in hands if (value := hand.values[side]) is not None]


def _sums(hands: Sequence[ScoreRow], sides: int) -> list[int]:
    return [sum(_column(hands, side)) for side in range(sides)]


def _latest(hands: Sequence[ScoreRow], sides: int) -> list[int]:
    return [sum(_column(hands, side)[-1:]) for side in range(sides)]


def _agree(totals: _Values, expected: Sequence[int]) -> bool:
    return all(found in (None, wanted) for found, wanted in zip(totals, expected, strict=True))
