"""Where the sides stand on a sheet, and how the lead has moved."""

import datetime
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.model import Stop
from scorekeeper.partie.sheet import Sheet


class State(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class SideStanding(NamedTuple):
    players: tuple[str, ...]
    score: int
    needs: int | None
    place: int
    won: bool

    @property
    def name(self) -> str:
        return "+".join(self.players)


class Standings(NamedTuple):
    game: str
    date: datetime.date
    note: str | None
    state: State
    how: str | None
    """The `Win.how` of a finished partie."""
    hands: int
    dealer: str | None
    winners: tuple[str, ...]
    sides: tuple[SideStanding, ...]


def standings(sheet: Sheet) -> Standings:
    table, win, scores = sheet.table, sheet.win, sheet.scores
    rules, setup = table.rules, table.setup
    winners = win.sides if win else ()
    # A virlique or a forfeit can win from behind, so winning outranks the score.
    merit = [(side in winners, rules.merit(score)) for side, score in enumerate(scores)]
    sides = tuple(
        SideStanding(
            players=tuple(table.names[player] for player in table.sides[side]),
            score=scores[side],
            needs=rules.needs(scores[side]),
            place=1 + sum(other > merit[side] for other in merit),
            won=side in winners,
        )
        for side in table.order
    )
    abandoned = sheet.stop is Stop.ABANDONED
    return Standings(
        game=setup.game,
        date=setup.date,
        note=setup.note,
        state=State.FINISHED if win else State.ABANDONED if abandoned else State.OPEN,
        how=win.how if win else None,
        hands=sheet.moment(len(sheet.counted)).hand - 1,
        dealer=None if sheet.is_over else table.names[sheet.moment().dealer],
        winners=tuple(seat.name for seat in table.seats if seat.side in winners),
        sides=sides,
    )


def lead_changes(sheet: Sheet) -> dict[int, int]:
    """The positions of the lines at which a side took the sole lead from another, with the side."""
    changes: dict[int, int] = {}
    leader = None
    for position, line in enumerate(sheet.counted):
        side, *level = line.after.table.leaders(line.after.scores)
        if not level:
            if leader not in (None, side):
                changes[position] = side
            leader = side
    return changes


def deciding_line(sheet: Sheet) -> int | None:
    """The position of the line that settled who won, unless the table stopped early."""
    return len(sheet.counted) - 1 if sheet.moment().win else None


def deficits(sheet: Sheet) -> list[int]:
    """The furthest that each side has been behind the leader."""
    furthest = [0] * len(sheet.table.sides)
    best = max if sheet.setup.rules.merit(1) > 0 else min
    for line in sheet.counted:
        playing, scores = line.after.table.playing, line.after.scores
        lead = best([scores[side] for side in playing])
        for side in playing:
            if (behind := abs(lead - scores[side])) > furthest[side]:
                furthest[side] = behind
    return furthest


def race(sheet: Sheet) -> list[list[int]]:
    """Each side's score at the start and after each hand, the one in progress included."""
    by_hand = {0: sheet.moment(0).scores}
    by_hand |= {line.before.hand: line.after.scores for line in sheet.counted}
    return [list(scores) for scores in zip(*by_hand.values(), strict=True)]
