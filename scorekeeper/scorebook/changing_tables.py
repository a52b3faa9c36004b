"""Two players change tables before either table has begun, which amends both parties."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlmodel import Session

from scorekeeper.engine.seating import Swap
from scorekeeper.engine.table import Setup
from scorekeeper.partie.journal import Action, Change, LineChange, Reversal, SetupChange
from scorekeeper.partie.partie import Partie
from scorekeeper.scorebook.base import LoadedPartie, load_partie
from scorekeeper.store import nights
from scorekeeper.store.schema import DrawnRow, PartieRow


class SeatExchange(NamedTuple):
    """The change to make at this table, and the one to make at the `other`."""

    here: Change
    other: LoadedPartie
    there: Change


def seat_exchange(session: Session, loaded: LoadedPartie, change: Change) -> SeatExchange | None:
    """Find the exchange of seats that a `swap` means, or that an undo or a redo reverses."""
    partie = loaded.partie
    if not _is_waiting(partie):
        return None
    if isinstance(change, LineChange) and isinstance(swap := change.entry, Swap):
        leaving = partie.sheet.table.names[swap.old]
        for other in _other_tables(session, partie):
            table = other.partie.sheet.table
            if (seat := table.seated(swap.name)) is not None and table.seated(leaving) is None:
                here = _reseating(partie.sheet.setup, swap.old, table.names[seat])
                return SeatExchange(here, other, _reseating(table.setup, seat, leaving))
    elif isinstance(change, Reversal):
        leaves, comes = _moves(loaded, change)
        for other in _other_tables(session, partie) if comes else ():
            if _moves(other, change) == (comes, leaves):
                return SeatExchange(change, other, change)
    return None


def _is_waiting(partie: Partie) -> bool:
    """Tell whether a partie is a night's table that has not begun."""
    return bool(partie.drawn) and not (partie.sheet.lines or partie.parts or partie.sheet.is_over)


def _other_tables(session: Session, partie: Partie) -> Iterator[LoadedPartie]:
    """Load the other tables of the round that have not begun."""
    assert partie.drawn
    same_round = DrawnRow.night_id == partie.drawn.night, DrawnRow.round == partie.drawn.round
    for each in nights.drawn(session, *same_round, DrawnRow.partie_id != partie.id):
        other = load_partie(session, session.get_one(PartieRow, each), cards=None)
        if _is_waiting(other.partie):
            yield other


def _reseating(setup: Setup, player: int, name: str) -> SetupChange:
    seats = (seat._replace(name=name) if seat.player == player else seat for seat in setup.seats)
    return SetupChange(Action.AMEND, setup._replace(seats=tuple(seats)))


def _moves(loaded: LoadedPartie, reversal: Reversal) -> tuple[set[str], set[str]]:
    """Name those whom an undo or a redo takes from a partie's set-up, and those whom it brings."""
    journal = loaded.journal.copy()
    if journal.done if reversal.action is Action.UNDO else journal.undone:
        journal.apply(reversal)
    before, after = ({seat.name for seat in j.setup.seats} for j in (loaded.journal, journal))
    return before - after, after - before
