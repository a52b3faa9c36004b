"""Adding the new hands of a file that has grown to the partie that it made before."""

from typing import NamedTuple

from sqlmodel import Session, col, delete

from scorekeeper.errors import IllegalError
from scorekeeper.exchange.draft import Draft
from scorekeeper.exchange.matching import Known, source_row
from scorekeeper.games.counted import Counted
from scorekeeper.games.protocol import Entry
from scorekeeper.model import Seat, Setup
from scorekeeper.notation.setups import check_distinct
from scorekeeper.partie.checks import check_correction
from scorekeeper.partie.journal import Action, Change, Journal
from scorekeeper.partie.sheet import Sheet
from scorekeeper.scorebook.partie import sheet_of
from scorekeeper.store import changes, parties
from scorekeeper.store.roster import Roster
from scorekeeper.store.tables import SourceRow, Values, insert_rows
from scorekeeper.text import fold


class Growth(NamedTuple):
    partie: int
    first_number: int
    changes: list[Change]
    before: Sheet
    after: Sheet
    source: Values

    def store(self, session: Session, roster: Roster) -> None:
        parties.append(
            session,
            self.partie,
            self.first_number,
            self.changes,
            self.before,
            self.after,
            roster.enrol,
        )
        session.exec(delete(SourceRow).where(col(SourceRow.partie_id) == self.partie))
        insert_rows(session, SourceRow, [self.source])


def plan_growth(session: Session, roster: Roster, known: Known, draft: Draft) -> Growth:
    journal = changes.read_journal(known.partie, *changes.fetch_one(session, known.partie))
    before, first_number = sheet_of(journal), journal.revision + 1
    players = dict(known.players or {})
    setup = _with_latecomers(journal.setup, draft, players, roster)
    made = [] if setup == journal.setup else [Change(Action.AMEND, setup)]
    imported = len(known.said or ())
    new = _renumbered(draft, imported, players, setup)
    typed_since = journal.entries[imported:]
    if new is None or setup.game != draft.table.game.key or new[: len(typed_since)] != typed_since:
        raise IllegalError(
            f"This continues partie {known.partie}, which has changed in other ways since it was "
            "imported, or is of another game. Discard that partie, or use --as-new."
        )
    after = sheet_of(
        Journal(setup, journal.entries + new[len(typed_since) :], journal.stop), known=before
    )
    check_correction(before, after)
    made += parties.additions(after, len(before.lines))
    if draft.stop and not known.stop and not after.is_over:
        made.append(Change(Action.END, draft.stop))
        after = Sheet(after.table, after.lines, draft.stop)
    return Growth(
        known.partie, first_number, made, before, after, source_row(known.partie, draft, players)
    )


def _with_latecomers(setup: Setup, draft: Draft, players: dict[str, int], roster: Roster) -> Setup:
    """Seat the sides that were blank until the new hands, and add them to `players`."""
    seats = list(setup.seats)
    for members in draft.table.sides:
        names = [draft.table.names[player] for player in members]
        side = max(seat.side for seat in seats) + 1
        for name in names if fold(names[0]) not in players else ():
            players[fold(name)] = max(*players.values(), *(seat.player for seat in seats)) + 1
            seats.append(Seat(players[fold(name)], roster.spell(name), side))
    check_distinct([seat.name for seat in seats])
    return setup._replace(seats=tuple(seats))


def _renumbered(
    draft: Draft, start: int, players: dict[str, int], setup: Setup
) -> list[Entry] | None:
    """The draft's new entries in the stored partie's terms, if its sides are still the same."""
    number = {player: players.get(fold(name), -1) for player, name in draft.table.names.items()}
    stored = {
        frozenset(s.player for s in setup.seats if s.side == seat.side) for seat in setup.seats
    }
    if any(
        frozenset(number[player] for player in side) not in stored for side in draft.table.sides
    ):
        return None
    entries: list[Entry] = []
    for entry in draft.entries[start:]:
        if isinstance(entry, Counted):
            entries.append(
                Counted(tuple((number[player], value) for player, value in entry.points))
            )
        elif all(number[player] == player for player in entry.players):
            entries.append(entry)
        else:
            return None
    return entries
