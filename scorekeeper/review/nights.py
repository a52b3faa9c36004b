"""Reads nights with their rounds and rankings."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from scorekeeper.core.text import alphabetical
from scorekeeper.night.night import Night, NightHeading, NightTable, Round, are_partners, ranking
from scorekeeper.partie.standings import Finish, State
from scorekeeper.review.history import history
from scorekeeper.review.scope import STAYED, Scope, finishes, is_in_scope, on_side
from scorekeeper.store import night_changes, nights
from scorekeeper.store.changes import first_seats
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import DrawnRow, NightRow, ResultRow, SeatRow, SideRow


def load_night(session: Session, row: NightRow, by: str | None = None) -> Night:
    """Read a whole night with its rounds. It is ranked in its own way, unless `by` says another."""
    found = _Rounds(session, NightRow.id == row.id)
    scope = Scope(parties=list(found.places))
    standings = history(session, scope)
    rounds = [
        Round(
            number,
            drawn_as,
            [
                NightTable(found.places[p].table, p, standings[p], found.stand_ins.get(p, ()))
                for p in parties
            ],
            found.sitting_out(row.id, drawn_as),
        )
        for number, (drawn_as, parties) in enumerate(found.rounds[row.id].items(), 1)
    ]
    return found.night(row, finishes(session, scope), by)._replace(rounds=rounds)


def list_nights(session: Session, scope: Scope) -> list[Night]:
    """Read the nights in scope, with their rankings but not their rounds, the newest first."""
    where = _of_nights(scope)
    found, finished = _Rounds(session, *where), defaultdict(list)
    period = Scope(scope.game, None, scope.since, scope.until)
    for finish in finishes(session, period) if found.places else ():
        if place := found.places.get(finish.partie):
            finished[place.night].append(finish)
    rows = sorted(nights.rows(session, *where), key=lambda row: row.date, reverse=True)
    return [found.night(row, finished[row.id]) for row in rows]


def complete_nights(session: Session, scope: Scope) -> dict[int, NightHeading]:
    """Find the nights of which every partie is in scope, by their IDs."""
    inside = set(session.exec(select(ResultRow.partie_id).where(is_in_scope(session, scope))))
    found = _Rounds(session)
    cut = {place.night for partie, place in found.places.items() if partie not in inside}
    return {row.id: found.heading(row) for row in nights.rows(session) if row.id not in cut}


def unfinished_tables(session: Session, scope: Scope) -> list[int]:
    """Give the IDs of the parties that are still open at the nights in scope."""
    query = select(ResultRow.partie_id).where(ResultRow.state == State.OPEN)
    still_open = set(session.exec(query))
    drawn = nights.drawn(session, *_of_nights(scope)) if still_open else ()
    return sorted(still_open.intersection(drawn))


def _of_nights(scope: Scope) -> list[ColumnElement[bool]]:
    where = [col(NightRow.game) == scope.game] if scope.game else []
    where += [col(NightRow.date) >= scope.since] if scope.since else []
    return where + ([col(NightRow.date) <= scope.until] if scope.until else [])


class _Rounds:
    """The rounds of some nights, with who sat where. Every ranking of a night is made here."""

    def __init__(self, session: Session, *where: ColumnElement[bool] | bool) -> None:
        self._names = names_by_id(session)
        self.places = nights.drawn(session, *where)
        self._states = night_changes.states(session, self._names, self.places, *where)
        self.rounds: dict[int, dict[int, list[int]]] = defaultdict(dict)
        """The IDs of the parties, by night and by the round's stored number."""
        for (night, round_), parties in groupby(self.places, lambda p: self.places[p][:2]):
            self.rounds[night][round_] = list(parties)
        theirs = select(DrawnRow.partie_id).join(NightRow).where(*where)
        states = select(ResultRow.partie_id, ResultRow.state).where(
            ResultRow.state != State.FINISHED, col(ResultRow.partie_id).in_(theirs)
        )
        self._unfinished = dict(session.exec(states).all())
        self._ever_seated: dict[int, list[str]] = defaultdict(list)
        seats = select(SeatRow.partie_id, SeatRow.player_id, STAYED).join(SideRow, on_side(SideRow))
        tables = defaultdict(list)
        for partie, player, has_stayed in session.connection().execute(
            seats.where(col(SeatRow.partie_id).in_(theirs))
        ):
            if place := self.places.get(partie):
                self._ever_seated[partie].append(name := self._names[player])
                if has_stayed and self._unfinished.get(partie) != State.ABANDONED:
                    tables[place.night, place.round, name].append(partie)
        self.stand_ins: dict[int, list[str]] = {}
        """Those who count at another table of their round, by their partie's ID."""
        for (_, _, name), held in sorted(each for each in tables.items() if len(each[1]) > 1):
            for partie in self._as_they_sat(session, name, held)[1:]:
                self.stand_ins.setdefault(partie, []).append(name)

    def sitting_out(self, night: int, round_: int) -> list[str]:
        """Name those who sat a round out. Someone who took a seat after all did not."""
        seated = (self._ever_seated[partie] for partie in self.rounds[night][round_])
        return _sorted(self._states[night].sitting_out[round_].difference(*seated))

    def night(self, row: NightRow, finished: Sequence[Finish], by: str | None = None) -> Night:
        """Rank a night by its finished parties."""
        state, rounds, is_open = self._states[row.id], self.rounds[row.id], nights.is_open(row)
        unfinished, sat_out = [], Counter[str]()
        for round_, parties in rounds.items():
            playing = [each for each in parties if self._unfinished.get(each) == State.OPEN]
            unfinished += playing
            # Or those who sit out would lead before the others have played.
            if not (playing and is_open) and any(each not in self._unfinished for each in parties):
                sat_out.update(self.sitting_out(row.id, round_))
        counted, by = list(map(self._without_stand_ins, finished)), by or state.rank
        ranked = ranking(counted, self._names, sat_out, by)
        night = Night(
            row.id, row.uid, row.game, row.date, row.note, is_open, ranked, by, state.rank
        )
        leaders = night.leaders
        sides = (side for finish in counted if leaders[1:] for side in finish.sides)
        ids = {
            player for side in sides for player in side.players if self._names[player] in leaders
        }
        return night._replace(
            fewer_is_better=all(finish.fewer_is_better for finish in finished),
            leaders_are_partners=are_partners(ids, counted),
            pairs=sorted(map(_sorted, state.pairs)),
            size=state.size,
            present=_sorted(state.present),
            unfinished=unfinished,
            rules=state.rules,
            ends_at=datetime.datetime.fromisoformat(row.ends_at)
            if row.ends_at and is_open
            else None,
        )

    def heading(self, row: NightRow) -> NightHeading:
        state, rounds, is_open = self._states[row.id], self.rounds[row.id], nights.is_open(row)
        return NightHeading(
            row.uid,
            row.game,
            row.date,
            row.note,
            not is_open,
            _sorted(state.present),
            [(each, name) for each in rounds for name in sorted(self.sitting_out(row.id, each))],
            state.rank,
            state.size if is_open else None,  # Only further draws need it.
            sorted(map(_sorted, state.pairs)),
            {p: self.stand_ins[p] for each in rounds.values() for p in each if p in self.stand_ins},
            state.rules if is_open else (),
        )

    def _as_they_sat(self, session: Session, name: str, parties: Sequence[int]) -> list[int]:
        """Put the tables that someone has in one round into the order in which they sat down."""
        state = self._states[self.places[parties[0]].night]
        when: dict[int, float] = {}
        for partie in sorted(parties):
            # A file or an earlier release tells only that a line seated them, and not when.
            was_drawn = name in first_seats(session, partie)
            otherwise = state.drawn_at[partie] if was_drawn else float("inf")
            when[partie] = state.seated_at.get((partie, name), otherwise)
        return sorted(when, key=when.__getitem__)

    def _without_stand_ins(self, finish: Finish) -> Finish:
        if not (names := self.stand_ins.get(finish.partie)):
            return finish
        sides = [
            side._replace(players=tuple(p for p in side.players if self._names[p] not in names))
            for side in finish.sides
        ]
        return finish._replace(sides=sides)


def _sorted(names: Iterable[str]) -> list[str]:
    return sorted(names, key=alphabetical)
