"""Where the sides stand on a sheet, and how the lead has moved."""

import datetime
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.model import Stop
from scorekeeper.games.table import Table
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.summary import Summary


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


class Results(NamedTuple):
    """All that is stored of a sheet beside its record. It is far smaller than the sheet."""

    standings: Standings
    table: Table
    summary: Summary
    dealer: int | None


def results_of(sheet: Sheet) -> Results:
    dealer = None if sheet.is_over else sheet.moment().dealer
    return Results(standings(sheet), sheet.table, sheet.summary, dealer)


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


def respelt(now: Standings, spell: Callable[[str], str]) -> Standings:
    """With a file's names as they are stored."""
    return now._replace(
        dealer=now.dealer and spell(now.dealer),
        winners=tuple(map(spell, now.winners)),
        sides=tuple(side._replace(players=tuple(map(spell, side.players))) for side in now.sides),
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


def race(sheet: Sheet) -> list[list[int]]:
    """Each side's score at the start and after each hand, the one in progress included."""
    by_hand = {0: sheet.moment(0).scores}
    by_hand |= {line.before.hand: line.after.scores for line in sheet.counted}
    return [list(scores) for scores in zip(*by_hand.values(), strict=True)]
