"""Lists parties and players."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlmodel import Session, case, col, func, select

from scorekeeper.core.errors import GameError, NotFoundError
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import SideStanding, Standings, State
from scorekeeper.review.figures import Person
from scorekeeper.review.scope import STAYED, Scope, counts_in_statistics, is_in_scope, on_side
from scorekeeper.store import parts
from scorekeeper.store.nights import EVENING_LASTS
from scorekeeper.store.parties import load_many
from scorekeeper.store.results import AS_IN_STANDINGS
from scorekeeper.store.schema import (
    PartieRow,
    PlayerRow,
    ResultRow,
    SeatRow,
    SideRow,
    Values,
    timestamp,
)

_Seated = tuple[SeatRow, SideRow, str]
"""A seat, with its side and its player's name."""


def history(
    session: Session, scope: Scope, limit: int | None = None, offset: int = 0
) -> dict[int, Standings]:
    """Give the standings of each partie in scope by its ID, the newest first."""
    page = (
        select(ResultRow)
        .where(is_in_scope(session, scope))
        .order_by(col(ResultRow.date).desc(), col(ResultRow.partie_id).desc())
        .limit(limit)
        .offset(offset)
    )
    seats: dict[int, list[_Seated]] = defaultdict(list)
    query = (
        select(SeatRow, SideRow, PlayerRow.name)
        .join(SideRow, on_side(SideRow))
        .join(PlayerRow, col(PlayerRow.id) == SeatRow.player_id)
        .where(col(SeatRow.partie_id).in_(page.with_only_columns(col(ResultRow.partie_id))))
        .order_by(col(SeatRow.partie_id), col(SeatRow.seat))
    )
    for seat, side, name in session.exec(query):
        seats[seat.partie_id].append((seat, side, name))
    found = {row.partie_id: _standings(row, seats[row.partie_id]) for row in session.exec(page)}
    # Only the rules know whom a hand in parts waits for.
    if begun := [partie for partie in parts.fetch(session) if partie in found]:
        found |= {partie.id: partie.standings for partie in load_many(session, begun)}
    return found


def sheets(
    session: Session, scope: Scope, left_out: dict[int, GameError], *, newest_first: bool = False
) -> tuple[int, Iterator[Partie]]:
    """Count the parties in scope, and give them as `load_many` does. None at all is refused."""
    order = (
        (col(ResultRow.date).desc(), col(PartieRow.id).desc())
        if newest_first
        else (col(PartieRow.id).asc(),)
    )
    ids = session.exec(
        select(PartieRow.id)
        .join(ResultRow, col(ResultRow.partie_id) == PartieRow.id)
        .where(is_in_scope(session, scope))
        .order_by(*order)
    ).all()
    if not ids:
        raise NotFoundError(
            "There are no such parties to export.", "`history` lists them; `new` starts one."
        )
    return len(ids), load_many(session, ids, left_out)


def days(session: Session, scope: Scope) -> Sequence[datetime.date]:
    """Give the days on which anything in scope was played."""
    return session.exec(
        select(col(ResultRow.date)).where(is_in_scope(session, scope)).distinct()
    ).all()


def latest_day(session: Session, scope: Scope) -> datetime.date | None:
    """Give the last day on which a partie in scope was finished or a hand was played."""
    was_played = (col(ResultRow.hands_played) > 0) | (col(ResultRow.state) == State.FINISHED)
    return session.exec(
        select(func.max(ResultRow.date)).where(counts_in_statistics(session, scope), was_played)
    ).one()


def tonight(session: Session, *, imported: bool = True) -> list[int]:
    """Give the IDs of today's parties and of those played lately, the latest first.

    Unless `imported`, finished parties that only came from a file are left out.
    """
    lately = select(PartieRow.id).where(col(PartieRow.played_at) > timestamp(EVENING_LASTS))
    today = select(ResultRow.partie_id).where(ResultRow.date == datetime.date.today())
    if not imported:
        played = select(PartieRow.id).where(col(PartieRow.played_at).is_not(None))
        is_open = col(ResultRow.state) == State.OPEN
        today = today.where(is_open | col(ResultRow.partie_id).in_(played))
    query = select(PartieRow.id).where(col(PartieRow.id).in_(lately.union(today)))
    order = col(PartieRow.played_at).desc(), col(PartieRow.id).desc()
    return list(session.exec(query.where(~col(PartieRow.discarded)).order_by(*order)))


def open_tonight(session: Session) -> Sequence[int]:
    """Give the IDs of tonight's parties that are still being played."""
    is_open = is_in_scope(session, Scope(parties=tonight(session))), ResultRow.state == State.OPEN
    return sorted(session.exec(select(ResultRow.partie_id).where(*is_open)))


def count_open(session: Session, scope: Scope) -> int:
    is_open = is_in_scope(session, scope), ResultRow.state == State.OPEN
    return session.exec(select(func.count()).select_from(ResultRow).where(*is_open)).one()


def people(session: Session, scope: Scope) -> list[Person]:
    """List everyone who sat in a partie in scope, in alphabetical order."""
    rows = session.exec(
        select(
            PlayerRow.name,
            func.count(case((STAYED & (col(ResultRow.state) == State.FINISHED), 1))),
            func.count(case((STAYED & col(SideRow.won), 1))),
            func.max(ResultRow.date),
        )
        .select_from(SeatRow)
        .join(SideRow, on_side(SideRow))
        .join(ResultRow, col(ResultRow.partie_id) == SeatRow.partie_id)
        .join(PlayerRow, col(PlayerRow.id) == SeatRow.player_id)
        .where(is_in_scope(session, scope))
        .group_by(col(PlayerRow.id))
    )
    return sorted(map(Person._make, rows), key=lambda person: alphabetical(person.player))


def _standings(row: ResultRow, everyone: Sequence[_Seated]) -> Standings:
    seats = [(side, name) for seat, side, name in everyone if seat.last_hand is None]
    # Of several stints, the last says when a player was swapped out.
    latest = {name: (seat.seat, seat.side) for seat, _, name in everyone}
    former = sorted(latest.keys() - {name for _, name in seats}, key=latest.__getitem__)
    sides = [
        SideStanding(
            tuple(name for own, name in seats if own.side == number),
            side.score,
            side.needs,
            side.place,
            side.won,
            side.gone,
            tuple(name for name in former if latest[name][1] == number),
            json.loads(side.carried) if side.carried else {},
        )
        for number, side in sorted({side.side: side for side, _ in seats}.items())
    ]
    stored: Values = {key: getattr(row, key) for key in AS_IN_STANDINGS}
    stored["state"] = State(row.state)
    return Standings(
        **stored,
        like=row.kind,
        carried=json.loads(row.carried) if row.carried else {},
        dealer=None if row.dealer_seat is None else seats[row.dealer_seat][1],
        winners=tuple(name for side, name in seats if side.won),
        sides=tuple(sides),
    )
