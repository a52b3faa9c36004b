"""The plain tables that follow from a sheet, so that review is SQL and not replay."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sqlmodel import Session, SQLModel, col, delete, select

from scorekeeper.core.model import Verb
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import deficits, standings
from scorekeeper.store.schema import (
    FeatRow,
    HandRow,
    ResultRow,
    SeatRow,
    SideRow,
    Values,
    insert_rows,
)

Derived = ResultRow | SideRow | SeatRow | HandRow | FeatRow
DERIVED: tuple[type[Derived], ...] = (ResultRow, SideRow, SeatRow, HandRow, FeatRow)
Rows = dict[type[SQLModel], list[Values]]


def derive(partie: int, sheet: Sheet, player_id: Callable[[str], int]) -> Rows:
    """Every derived row of one partie."""
    return _totals(partie, sheet) | {
        SeatRow: [
            {"partie_id": partie, "seat": index, "side": side, "player_id": player_id(name)}
            for index, (_, name, side) in enumerate(sheet.table.setup.seats)
        ],
        HandRow: _hand_rows(partie, sheet, 1),
    }


def rewrite(session: Session, partie: int, rows: Rows) -> None:
    for table in DERIVED:
        if table in rows:
            session.exec(delete(table).where(col(table.partie_id) == partie))
            insert_rows(session, table, rows[table])


def update(session: Session, partie: int, before: Sheet, after: Sheet) -> None:
    """Follow a change to the lines, rewriting only the hands from the first that differs."""
    pairs = zip(before.lines, after.lines, strict=False)
    first = after.moment(sum(old is new for old, new in pairs)).hand
    rewrite(session, partie, _totals(partie, after))
    session.exec(
        delete(HandRow).where(col(HandRow.partie_id) == partie, col(HandRow.hand) >= first)
    )
    insert_rows(session, HandRow, _hand_rows(partie, after, first))


def stored_rows(session: Session, table: type[Derived], parties: range) -> dict[int, list[Values]]:
    """What a derived table holds for a range of parties."""
    query = select(table).where(col(table.partie_id).between(parties[0], parties[-1]))
    found: dict[int, list[Values]] = {partie: [] for partie in parties}
    for row in session.connection().execute(query).mappings():
        plain = {key: str(v) if isinstance(v, datetime.date) else v for key, v in row.items()}
        found[row["partie_id"]].append(plain)
    return found


def same_rows(one: Iterable[Mapping[str, Any]], other: Iterable[Mapping[str, Any]]) -> bool:
    return {frozenset(row.items()) for row in one} == {frozenset(row.items()) for row in other}


def _totals(partie: int, sheet: Sheet) -> Rows:
    table, now = sheet.table, standings(sheet)
    key = {"partie_id": partie}
    result = {
        "game": now.game,
        "date": now.date.isoformat(),
        "note": now.note,
        "state": now.state.value,
        "how": now.how,
        "hands": now.hands,
        "hands_played": len(sheet.hands),
        "dealer_seat": None if sheet.is_over else table.players.index(sheet.moment().dealer),
        "fewer_is_better": table.rules.fewer_is_better,
    }
    sides = [
        {"side": side, "score": s.score, "needs": s.needs, "place": s.place, "won": s.won}
        | {"deficit": deficit}
        for side, (s, deficit) in enumerate(zip(now.sides, deficits(sheet), strict=True))
    ]
    lines = [line for hand in sheet.hands for line in hand.lines]
    lines += [line for line in sheet.counted if line.entry.verb is Verb.PENALTY]
    feats = [
        {"seat": table.players.index(player), "kind": kind, "times": times}
        for (player, kind), times in Counter(f for line in lines for f in line.scored.feats).items()
    ]
    return {
        ResultRow: [key | result],
        SideRow: [key | side for side in sides],
        FeatRow: [key | feat for feat in feats],
    }


def _hand_rows(partie: int, sheet: Sheet, first: int) -> list[Values]:
    return [
        {"partie_id": partie, "side": side, "hand": hand.number, "points": points, "score": score}
        for hand in sheet.hands[first - 1 :]
        for side, (points, score) in enumerate(zip(hand.points, hand.scores, strict=True))
        if points is not None
    ]
