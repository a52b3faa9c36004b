"""Works out where the sides stand on a sheet, and how the lead has moved."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.money import Settlement
from scorekeeper.core.ranking import ranked
from scorekeeper.engine.bock import BOCK
from scorekeeper.engine.entry import Moment
from scorekeeper.engine.scoring import MOVING_VERBS, Stop, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import like_of
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.summary import Summary
from scorekeeper.partie.winnings import money


class State(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class SideStanding(NamedTuple):
    """Where one side stands."""

    players: tuple[str, ...]
    score: int
    needs: int | None
    """The points that it lacks to the target, if there is one."""
    place: int
    won: bool
    left: bool = False
    former: tuple[str, ...] = ()
    """The players who were swapped out."""
    carried: Mapping[str, int] = {}
    """The numbers that earlier hands have left to it, by their keys."""

    @property
    def bags(self) -> int | None:
        """The carried number that the JSON has a key for."""
        return self.carried.get("bags")

    @property
    def name(self) -> str:
        return "+".join(self.players)


class Standings(NamedTuple):
    """Where a partie stands, as `status` shows it."""

    game: str
    date: datetime.date
    note: str | None
    state: State
    how: str | None
    """The `Win.how` of a finished partie."""
    hands: int
    """The number of hands that have been closed."""
    dealer: str | None
    winners: tuple[str, ...]
    sides: tuple[SideStanding, ...]
    hands_played: int
    """The same number, plus any unfinished hand whose melds won the partie."""
    like: str
    """The kind of game: romestecq, treppenromme or tally."""
    waiting: tuple[str, ...] = ()
    """Whom a hand waits for once some part is in. A side goes by its first player."""
    on_paper: bool = False
    """Whether a `final` gave the result, so that the hands do not tell how it came about."""
    cards: int | None = None
    """The cards that each player is dealt for the hand in progress, where tricks are bid."""
    carried: Mapping[str, int] = {}
    """The numbers that earlier hands have left to the table, by their keys."""

    @property
    def held(self) -> int | None:
        """The carried number that the JSON has a key for."""
        return self.carried.get("held")

    @property
    def bock(self) -> int | None:
        """The hands of Bock that are left, in a game that has it."""
        return self.carried.get(BOCK.key)


class Results(NamedTuple):
    """All that is stored of a sheet for the statistics."""

    standings: Standings
    table: Table
    summary: Summary
    dealer: int | None


def is_even(table: Table) -> bool:
    """Tell whether all sides are of one size, without which no money can be settled."""
    return len({len(table.sides[side]) for side in table.order}) == 1


def settlement(sheet: Sheet) -> Settlement | None:
    """Say who pays whom for a partie that has a stake, unless it was abandoned or is uneven."""
    table, won = sheet.table, sheet.summary.winnings
    if table.rules.stake is None or sheet.stop is Stop.ABANDONED or not is_even(table):
        return None
    players = {*won, *(player for side in table.order for player in table.sides[side])}
    return Settlement.of({table.names[p]: money(won.get(p, 0), table.rules.stake) for p in players})


def results_of(sheet: Sheet) -> Results:
    dealer = None if sheet.is_over else sheet.moment().dealer
    return Results(standings(sheet), sheet.table, sheet.summary, dealer)


def standings(sheet: Sheet) -> Standings:
    table, win, scores = sheet.table, sheet.win, sheet.scores
    goal, setup, winners = table.goal, table.setup, win.sides if win else ()
    # A virlique or a forfeit can win from behind, so winning outranks the score.
    in_order = ranked(
        table.order, lambda s: (s in winners, s in table.playing, goal.merit(scores[s]))
    )
    places = {side: place for place, side in in_order}
    sides = tuple(
        SideStanding(
            players=tuple(table.names[player] for player in table.sides[side]),
            score=scores[side],
            needs=goal.needs(scores[side]) if side in table.playing else None,
            place=places[side],
            won=side in winners,
            left=side not in table.playing,
            former=tuple(seat.name for seat in table.former if seat.side == side),
            carried=_carried(sheet, side),
        )
        for side in table.order
    )
    last = sheet.moment(len(sheet.counted))
    abandoned = sheet.stop is Stop.ABANDONED
    return Standings(
        game=setup.game_name,
        like=like_of(table.game.key),
        date=setup.date,
        note=setup.note,
        state=State.FINISHED if win else State.ABANDONED if abandoned else State.OPEN,
        how=win.how if win else None,
        hands=last.hand - 1,
        dealer=None if sheet.is_over else table.names[sheet.moment().dealer],
        winners=tuple(seat.name for seat in table.seats if seat.side in winners),
        sides=sides,
        hands_played=last.hand - 1 + _won_by_melds(sheet),
        on_paper=any(line.entry.verb is Verb.FINAL for line in sheet.counted[-2:]),
        cards=None if sheet.is_over else table.game.cards_in(last.hand),
        carried=_carried(sheet, None),
    )


def _carried(sheet: Sheet, side: int | None) -> dict[str, int]:
    """Give what is carried over for a side, or for the table, which keeps nothing past the end."""
    left = {} if side is None and sheet.is_over else sheet.moment().carried
    carries = (c for c in sheet.setup.game.carries if c.is_by_side == (side is not None))
    return {carry.key: left.get((carry.key, side), 0) for carry in carries}


def _won_by_melds(sheet: Sheet) -> bool:
    """Tell whether a `meld` line won the partie, even if a forfeit follows it."""
    return any(line.won and line.entry.verb is Verb.MELD for line in sheet.counted[-2:])


def lead_changes(sheet: Sheet) -> dict[int, int]:
    """Find each line at which a side took the sole lead from another: the side, by position."""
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
    """Give the position of the line that settled who won, unless the table stopped early."""
    return len(sheet.counted) - 1 if sheet.moment().win else None


def scores_by_hand(sheet: Sheet) -> list[list[int | None]]:
    """Give each side's score at the start and after each hand, the one in progress included."""
    by_hand = {0: sheet.opening.scores}
    for line in sheet.counted:
        hand, scores = line.before.hand, line.after.scores
        # A side that joins starts where the last hand ended.
        by_hand[hand - 1] += scores[len(by_hand[hand - 1]) :]
        if line.entry.verb in MOVING_VERBS or hand in by_hand:
            by_hand[hand] = scores
    return list(map(list, zip(*map(sheet.table.by_seat, by_hand.values()), strict=True)))


def moments_after_hands(sheet: Sheet) -> list[Moment]:
    """Give the opening, and the moment straight after each hand, before any change of seats."""
    after_hands = {line.before.hand: line.after for line in _moving(sheet)}
    return [sheet.opening, *after_hands.values()]


def starts_of_hands(sheet: Sheet) -> list[Moment]:
    """Give the moment at which each hand began, after any change of seats."""
    starts = {line.before.hand: line.before for line in reversed(_moving(sheet))}
    return [*starts.values()][::-1]


def _moving(sheet: Sheet) -> list[Line]:
    return [line for line in sheet.counted if line.entry.verb in MOVING_VERBS]


def scores_while_seated(sheet: Sheet) -> list[list[int | None]]:
    """Give `scores_by_hand` with None wherever a side was away for that hand and the next."""
    seated: dict[int, set[int]] = defaultdict(set)
    for line in sheet.counted:
        if line.entry.verb in MOVING_VERBS:
            for hand in (line.before.hand - 1, line.before.hand):
                seated[hand].update(line.before.table.playing)
    series = scores_by_hand(sheet)
    seated[0].update(sheet.opening.table.playing)
    seated[len(series[0]) - 1].update(sheet.table.playing)
    return [
        [score if side in seated[hand] else None for hand, score in enumerate(scores)]
        for side, scores in zip(sheet.table.order, series, strict=True)
    ]


class Placing(NamedTuple):
    """How one side finished a partie. Its players are given by their IDs in the database."""

    players: tuple[int, ...]
    place: int
    won: bool
    points: int


class Finish(NamedTuple):
    """The result of one finished partie, as the statistics and rankings need it."""

    partie: int
    game: str
    date: datetime.date
    fewer_is_better: bool
    sides: list[Placing]

    def side_of(self, player: int) -> Placing | None:
        return next((side for side in self.sides if player in side.players), None)

    def margin(self, side: Placing) -> int:
        """Give how far a side finished ahead of the best other one, or below 0 if it was behind."""
        others = [other.points for other in self.sides if other is not side]
        return min(others) - side.points if self.fewer_is_better else side.points - max(others)
