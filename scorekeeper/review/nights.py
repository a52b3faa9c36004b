"""This module reads nights with their rounds and rankings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from scorekeeper.core.text import alphabetical
from scorekeeper.night.night import Night, NightHeading, NightTable, Round, are_partners, ranking
from scorekeeper.partie.partie import NightPlace
from scorekeeper.partie.standings import Finish, State
from scorekeeper.review.history import history
from scorekeeper.review.scope import Scope, finishes, is_in_scope
from scorekeeper.store import nights
from scorekeeper.store.roster import names_by_id
from scorekeeper.store.schema import DrawnRow, NightRow, PairedRow, ResultRow, SatOutRow, SeatRow


def load_night(
    session: Session, row: NightRow, by: str | None = None, *, live: bool = False
) -> Night:
    """Read a whole night with its rounds. It is ranked in its own way, unless `by` says another.

    A `live` ranking credits a round that was sat out only when its tables have finished, or those
    who sit out would lead before the others have played.
    """
    names, drawn = names_by_id(session), nights.drawn(session, NightRow.id == row.id)
    scope = Scope(parties=list(drawn))
    standings = history(session, scope)
    out = _sat_out(session, drawn.values(), names, NightRow.id == row.id)[row.id]
    rounds = [
        Round(
            number,
            drawn_as,
            [NightTable(drawn[partie].table, partie, standings[partie]) for partie in parties],
            sorted(out.get(drawn_as, ()), key=alphabetical),
        )
        for number, (drawn_as, parties) in enumerate(groupby(drawn, lambda p: drawn[p].round), 1)
    ]
    if live and nights.is_open(row):
        out = {each.drawn_as: set(each.sitting_out) for each in rounds if not each.playing}
    night = _ranked(row, finishes(session, scope), out, names, by or row.rank)
    present, pairs = _present(session, row.id, names), _pairs(session, row.id, names)
    unfinished = [table.partie for each in rounds for table in each.playing]
    return night._replace(present=present, pairs=pairs, rounds=rounds, unfinished=unfinished)


def complete_nights(session: Session, scope: Scope) -> dict[int, NightHeading]:
    """Find the nights of which every partie is in scope, by their IDs."""
    inside = set(session.exec(select(ResultRow.partie_id).where(is_in_scope(session, scope))))
    names, drawn = names_by_id(session), nights.drawn(session)
    cut = {place.night for partie, place in drawn.items() if partie not in inside}
    out = _sat_out(session, drawn.values(), names)
    paired = set(session.exec(select(PairedRow.night_id)))
    return {
        row.id: NightHeading(
            row.uid,
            row.game,
            row.date,
            row.note,
            not nights.is_open(row),
            _present(session, row.id, names),
            [(n, name) for n, players in sorted(out[row.id].items()) for name in sorted(players)],
            row.rank,
            row.size if nights.is_open(row) else None,  # Only further draws need it.
            _pairs(session, row.id, names) if row.id in paired else [],
        )
        for row in nights.rows(session)
        if row.id not in cut
    }


def _present(session: Session, night: int, names: Mapping[int, str]) -> list[str]:
    return sorted({names[player] for player in nights.present(session, night)}, key=alphabetical)


def _pairs(session: Session, night: int, names: Mapping[int, str]) -> list[list[str]]:
    pairs = ([names[player] for player in pair] for pair in nights.pairs(session, night))
    return sorted(sorted(pair, key=alphabetical) for pair in pairs)


def list_nights(session: Session, scope: Scope) -> list[Night]:
    """Read the nights in scope, with their rankings but not their rounds, the newest first."""
    where = _of_nights(scope)
    names, drawn = names_by_id(session), nights.drawn(session, *where)
    out, finished = _sat_out(session, drawn.values(), names, *where), defaultdict(list)
    for finish in (
        finishes(session, Scope(scope.game, None, scope.since, scope.until)) if drawn else ()
    ):
        if place := drawn.get(finish.partie):
            finished[place.night].append(finish)
    rows = sorted(nights.rows(session, *where), key=lambda row: row.date, reverse=True)
    unfinished = defaultdict(list)
    for partie in unfinished_tables(session, scope):
        unfinished[drawn[partie].night].append(partie)
    ranked = (_ranked(row, finished[row.id], out[row.id], names, row.rank) for row in rows)
    return [night._replace(unfinished=unfinished[night.id]) for night in ranked]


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


def _sat_out(
    session: Session,
    drawn: Iterable[NightPlace],
    names: Mapping[int, str],
    *where: ColumnElement[bool] | bool,
) -> dict[int, dict[int, set[str]]]:
    """Give who sat out, by night and round. Someone who took a seat after all is left out."""
    seated = session.exec(
        select(SatOutRow.night_id, SatOutRow.round, SatOutRow.player_id)
        .join(NightRow)
        .join(
            DrawnRow,
            and_(DrawnRow.night_id == SatOutRow.night_id, DrawnRow.round == SatOutRow.round),
        )
        .join(SeatRow, col(SeatRow.partie_id) == DrawnRow.partie_id)
        .where(SeatRow.player_id == SatOutRow.player_id, *where)
    )
    played, live = set(seated), {(place.night, place.round) for place in drawn}
    found: dict[int, dict[int, set[str]]] = defaultdict(dict)
    for (night, round_), players in nights.sat_out(session, *where).items():
        if (night, round_) in live:
            found[night][round_] = {names[p] for p in players if (night, round_, p) not in played}
    return found


def _ranked(
    row: NightRow,
    finished: Sequence[Finish],
    out: Mapping[int, set[str]],
    names: Mapping[int, str],
    by: str,
) -> Night:
    ranked = ranking(finished, names, Counter(name for each in out.values() for name in each), by)
    night = Night(
        row.id, row.uid, row.game, row.date, row.note, nights.is_open(row), ranked, by, row.rank
    )
    leaders = night.leaders
    ids = {
        p
        for f in finished
        if leaders[1:]
        for s in f.sides
        for p in s.players
        if names[p] in leaders
    }
    return night._replace(
        fewer_is_better=all(finish.fewer_is_better for finish in finished),
        leaders_are_partners=are_partners(ids, finished),
    )
