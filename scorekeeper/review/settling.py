"""Adds up the money of any number of parties, without replaying them."""

from collections import Counter, defaultdict
from fractions import Fraction
from textwrap import shorten

from sqlmodel import Session, and_, col, select

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.money import Settlement
from scorekeeper.core.text import id_ranges
from scorekeeper.partie.winnings import money
from scorekeeper.review.scope import Scope, counts_in_statistics
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import ResultRow, SeatRow, WinningsRow

_MOST_NAMED = 60
"""The most letters of IDs that a refusal gives."""


def settle(session: Session, scope: Scope, stake: str | None) -> Settlement:
    """Settle the parties in scope, at that stake or else each at its own."""
    chosen = counts_in_statistics(session, scope)
    parties = select(ResultRow.partie_id, ResultRow.stake, ResultRow.is_even).where(chosen)
    rows = session.exec(parties.order_by(col(ResultRow.partie_id))).all()
    if uneven := [partie for partie, _, is_even in rows if not is_even]:
        raise IllegalError(
            "Partie {ids} has sides of unequal size, so its points are no money.", ids=_some(uneven)
        )
    stakes = {partie: stake or own for partie, own, _ in rows if stake or own}
    if lacking := [partie for partie, _, _ in rows if partie not in stakes]:
        raise _no_stake(lacking, list(stakes))
    at_seat = and_(WinningsRow.partie_id == SeatRow.partie_id, WinningsRow.seat == SeatRow.seat)
    seats = (
        select(SeatRow.partie_id, SeatRow.player_id, WinningsRow.units)
        .outerjoin(WinningsRow, at_seat)
        .where(col(SeatRow.partie_id).in_(select(ResultRow.partie_id).where(chosen)))
    )
    units: Counter[tuple[int, str]] = Counter()
    for partie, player, won in session.connection().execute(seats):
        units[player, stakes[partie] or ""] += won or 0
    names, amounts = names_by_id(session), defaultdict[str, Fraction](Fraction)
    for (player, each), won in units.items():
        amounts[names[player]] += money(won, each)
    return Settlement.of(amounts)


def _no_stake(lacking: list[int], others: list[int]) -> IllegalError:
    advice = Message("Give one with --stake, or set it with `amend --rule stake=0.01`.")
    if others and len(ids := id_ranges(others)) <= _MOST_NAMED:
        advice += Message("`settle {ids}` settles only those that have one.", ids=ids)
    return IllegalError("Partie {ids} has no stake.", advice, ids=_some(lacking))


def _some(ids: list[int]) -> str:
    return shorten(id_ranges(ids), _MOST_NAMED, placeholder=" …", break_on_hyphens=False)
