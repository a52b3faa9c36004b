"""Keeps the tables that follow from each sheet, so that review needs no replay."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlmodel import Session, SQLModel, col, delete, select

from scorekeeper.core.errors import DamagedError, GameError
from scorekeeper.games.registry import scoring_of
from scorekeeper.partie.sheet import common_start, sheet_of
from scorekeeper.partie.standings import Results, is_even, results_of
from scorekeeper.store import changes
from scorekeeper.store.roster import Roster, names_by_id
from scorekeeper.store.schema import (
    FeatRow,
    HandRow,
    LuckRow,
    PartieRow,
    ResultRow,
    SeatRow,
    SideRow,
    Values,
    WinningsRow,
    insert_rows,
)

Derived = ResultRow | SideRow | SeatRow | HandRow | FeatRow | LuckRow | WinningsRow
DERIVED: tuple[type[Derived], ...] = (
    ResultRow,
    SideRow,
    SeatRow,
    HandRow,
    FeatRow,
    LuckRow,
    WinningsRow,
)
Rows = dict[type[SQLModel], list[Values]]
Failure = GameError | DamagedError | LookupError
"""Why a partie could not be replayed. Only a `GameError` is no damage."""

AS_IN_STANDINGS = (
    "game",
    "date",
    "note",
    "state",
    "how",
    "hands",
    "hands_played",
    "on_paper",
    "cards",
)
"""The columns of `result` that `Standings` has too."""
PARTIES_IN_A_BATCH = 200
_FLOATS = ("expected", "variance")
"""The derived columns that are floats, which only `luck` has."""


def derive(partie: int, results: Results, player_id: Callable[[str], int]) -> Rows:
    """Work out every derived row of one partie, by its table."""
    table = results.table
    seats = [
        {"partie_id": partie, "seat": index, "side": table.order.index(table.side_of[player])}
        | {"player_id": player_id(table.names[player]), "first_hand": first, "last_hand": last}
        for index, (player, first, last) in enumerate(_stints(results))
    ]
    return _totals(partie, results) | {SeatRow: seats, HandRow: _hand_rows(partie, results, 0)}


def rewrite(session: Session, partie: int, rows: Rows) -> None:
    """Replace a partie's rows in each table that `rows` has."""
    for table in DERIVED:
        if table in rows:
            session.exec(delete(table).where(col(table.partie_id) == partie))
            insert_rows(session, table, rows[table])


def update(
    session: Session, partie: int, before: Results, after: Results, player_id: Callable[[str], int]
) -> None:
    """Bring a partie's rows up to date after a change, rewriting only the hands that differ."""
    if (before.table.seating, _stints(before)) != (after.table.seating, _stints(after)):
        rewrite(session, partie, derive(partie, after, player_id))
        return
    same = common_start(before.summary.hands, after.summary.hands)
    old, new = _totals(partie, before), _totals(partie, after)
    rewrite(session, partie, {table: rows for table, rows in new.items() if rows or old[table]})
    if same < len(before.summary.hands):
        stale = col(HandRow.partie_id) == partie, col(HandRow.hand) > same
        session.exec(delete(HandRow).where(*stale))
    insert_rows(session, HandRow, _hand_rows(partie, after, same))


def replayed(session: Session, ids: Sequence[int]) -> Iterator[tuple[int, Rows | Failure]]:
    """Replay some parties, and give the rows that each should have, or why it has none."""
    names = names_by_id(session)
    players = {name: player for player, name in Roster(session).names.items()}
    for start in range(0, len(ids), PARTIES_IN_A_BATCH):
        for partie, record in changes.fetch(
            session, ids[start : start + PARTIES_IN_A_BATCH]
        ).items():
            try:
                sheet = sheet_of(changes.read_journal(partie, record, names))
                yield partie, derive(partie, results_of(sheet), players.__getitem__)
            except (GameError, DamagedError, LookupError) as failure:
                yield partie, failure


def rebuild(session: Session, ids: Sequence[int]) -> None:
    """Rewrite the derived rows of some parties from their changes."""
    for partie, rows in replayed(session, ids):
        if isinstance(rows, dict):
            rewrite(session, partie, rows)


def rebuild_missing(session: Session) -> None:
    """Rebuild the parties whose `result` row a migration has dropped."""
    lacking = col(PartieRow.id).not_in(select(ResultRow.partie_id))
    rebuild(session, session.exec(select(PartieRow.id).where(lacking)).all())


def differing(session: Session, parties: range) -> Iterator[tuple[int, Failure | None]]:
    """Find the parties whose rows are not those of a replay, each with any failure of that."""
    stored: dict[int, list[Mapping[Any, Any]]] = {partie: [] for partie in parties}
    for table in DERIVED:
        query = select(table).where(col(table.partie_id).between(parties[0], parties[-1]))
        for row in session.connection().execute(query).mappings():
            stored[row["partie_id"]].append(row)
    for partie, derived in replayed(session, parties):
        if not isinstance(derived, dict):
            yield partie, derived
        elif not _are_alike([row for each in derived.values() for row in each], stored[partie]):
            yield partie, None


def _are_alike(rows: Iterable[Mapping[Any, Any]], others: Iterable[Mapping[Any, Any]]) -> bool:
    """Compare rows in any order. A float's last digits depend on the version of Python."""
    ours, theirs = dict(map(_exact_and_floats, rows)), dict(map(_exact_and_floats, others))
    return ours.keys() == theirs.keys() and all(
        math.isclose(one, other, abs_tol=1e-9)
        for exact, floats in ours.items()
        for one, other in zip(floats, theirs[exact], strict=True)
    )


def _exact_and_floats(row: Mapping[Any, Any]) -> tuple[frozenset[object], list[float]]:
    if _FLOATS[0] not in row:
        return frozenset(row.items()), []
    exact = frozenset(item for item in row.items() if item[0] not in _FLOATS)
    return exact, [row[column] for column in _FLOATS]


def _stints(results: Results) -> list[tuple[int, int, int | None]]:
    """List who had a seat for which hands: those who sit now, in order, and then the others."""
    since = results.summary.swapped_in
    now = [(seat.player, since.get(seat.player, 1), None) for seat in results.table.seats]
    return [*now, *results.summary.stints]


def _totals(partie: int, results: Results) -> Rows:
    now, table, summary, dealer = results
    seat_of = {stint[0]: index for index, stint in reversed(list(enumerate(_stints(results))))}
    result = {
        "partie_id": partie,
        "kind": now.like,
        "dealer_seat": None if dealer is None else seat_of[dealer],
        "fewer_is_better": table.goal.fewer_is_better,
        "hand_rules": table.rules.hand_rules,
        "has_an_end": table.goal.has_an_end,
        "scoring": scoring_of(table.game.key),
        "stake": table.rules.stake,
        "is_even": is_even(table),
        "team": table.game.plan.partners,
        "carried": _as_text(now.carried),
    } | {key: getattr(now, key) for key in AS_IN_STANDINGS}
    sides = [
        {
            "partie_id": partie,
            "side": index,
            "points": table.goal.direction * (each.score - table.goal.start),
            "deficit": summary.deficits.get(side, 0),
            "gone": each.left,
            "carried": _as_text(each.carried),
        }
        | {key: getattr(each, key) for key in ("score", "needs", "place", "won")}
        for index, (side, each) in enumerate(zip(table.order, now.sides, strict=True))
    ]
    feats = [
        {"partie_id": partie, "seat": seat_of[player], "kind": kind, "times": times}
        for (player, kind), times in summary.feats.items()
    ]
    luck = [
        {"partie_id": partie, "seat": seat_of[player], **each._asdict()}
        for player, each in summary.luck.items()
    ]
    won = [
        {"partie_id": partie, "seat": seat_of[player], "units": units}
        for player, units in summary.winnings.items()
        if units
    ]
    return {ResultRow: [result], SideRow: sides, FeatRow: feats, LuckRow: luck, WinningsRow: won}


def _as_text(carried: Mapping[str, int]) -> str | None:
    return changes.to_json(carried) if carried else None


def _hand_rows(partie: int, results: Results, skipped: int) -> list[Values]:
    return [
        {
            "partie_id": partie,
            "side": index,
            "hand": number,
            "points": earned,
            "score": scores[side],
        }
        for number, points, scores in results.summary.hands[skipped:]
        for index, side in enumerate(results.table.order)
        if side < len(points) and (earned := points[side]) is not None
    ]
