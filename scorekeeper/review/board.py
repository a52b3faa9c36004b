"""Chooses the parties that the live board shows."""

from typing import NamedTuple

from sqlmodel import Session, col

from scorekeeper.night.night import Night
from scorekeeper.partie.standings import Standings, State
from scorekeeper.review.history import history, tonight
from scorekeeper.review.nights import load_night
from scorekeeper.review.scope import Scope
from scorekeeper.store import nights
from scorekeeper.store.schema import DrawnRow

_MOST_RESULTS = 12


class BoardContents(NamedTuple):
    """The IDs of the parties on the board, the earlier results, and tonight's nights."""

    tables: list[int]
    earlier: dict[int, Standings]
    """Tonight's results whose players have moved on, the newest first."""
    nights: list[Night]


def shown(session: Session) -> BoardContents:
    """Choose what the board shows.

    A finished table stays until its night's next round, or until its players sit down again.
    """
    ids = tonight(session, imported=False)
    standings = history(session, Scope(parties=ids))
    found = {partie: standings[partie] for partie in ids} or history(session, Scope(), limit=1)
    drawn = nights.drawn(session, col(DrawnRow.partie_id).in_(list(found)[:500]))
    last_of = {found[partie].game: drawn[partie].night for partie in sorted(drawn)}
    on = [load_night(session, nights.find(session, night)) for night in last_of.values()]
    latest = {table.partie for night in on if night.is_open for table in night.rounds[-1].tables}
    tables: list[int] = []
    earlier: dict[int, Standings] = {}
    seated: set[str] = set()
    for partie, now in found.items():
        players = {name for side in now.sides if not side.left for name in side.players}
        is_past = partie in drawn and any(
            night.id == drawn[partie].night and night.rounds[-1].drawn_as > drawn[partie].round
            for night in on
        )
        has_moved_on = is_past or players & seated or len(tables) >= _MOST_RESULTS
        if now.state is State.OPEN or partie in latest or not has_moved_on:
            tables.append(partie)
        elif partie not in drawn and len(earlier) < _MOST_RESULTS:
            earlier[partie] = now
        if not is_past:  # A correction makes an earlier round recent, but seats nobody again.
            seated |= players
    return BoardContents(sorted({*tables, *latest}), earlier, on)
