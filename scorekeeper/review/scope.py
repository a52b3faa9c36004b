"""A scope says which parties a question is about. This module turns one into SQL conditions."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, bindparam, col, func, select

from scorekeeper.core.dates import Period, parse_period
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.text import ascii_spellings, unaccented
from scorekeeper.engine.game import Game
from scorekeeper.games.catalogue import in_order
from scorekeeper.games.registry import KINDS, game_class
from scorekeeper.partie.standings import Finish, Placing, State
from scorekeeper.review.figures import Filter
from scorekeeper.store import nights
from scorekeeper.store.games import catalogue
from scorekeeper.store.parties import ids_in
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import HandRow, NightRow, PartieRow, ResultRow, SeatRow, SideRow

_APOSTROPHES = str.maketrans("’‘", "''")
STAYED = and_(col(SeatRow.last_hand).is_(None), ~col(SideRow.gone))


class Scope(NamedTuple):
    """A `Filter` whose words have been resolved into a game's name, dates and IDs."""

    game: str | None = None
    player: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    parties: Sequence[int] | None = None
    others: Sequence[str] = ()


def resolve_filter(session: Session, asked: Filter) -> Scope:
    """Turn a filter as it was typed into a scope, and refuse what it cannot find."""
    since, until = asked.days()
    game = None if asked.game is None else catalogue(session).find(asked.game).name
    ranges = [range(each, each + 1) if isinstance(each, int) else each for each in asked.ids]
    parties = ids_in(session, ranges) if ranges else None
    if asked.night is not None:
        drawn = nights.drawn(session, NightRow.id == nights.find(session, asked.night).id)
        parties = [partie for partie in drawn if parties is None or partie in parties]
    if asked.words:
        noted = _noted(session, asked.words)
        if not noted and (period := _as_period(asked.words)):
            since, until = (
                max(since or period.first, period.first),
                min(until or period.last, period.last),
            )
        else:
            parties = noted if parties is None else sorted(set(parties).intersection(noted))
    return Scope(game, asked.player, since, until, parties, asked.others)


def _as_period(words: Sequence[str]) -> Period | None:
    with suppress(UnreadableError):
        return parse_period(" ".join(words), datetime.date.today())
    return None


def _noted(session: Session, words: Sequence[str]) -> list[int]:
    """Find the parties whose note, with their night's, has every word.

    This is done here because SQLite can fold neither case nor accents.
    """
    wanted = unaccented(" ".join(words).translate(_APOSTROPHES)).split()
    own = select(ResultRow.partie_id, ResultRow.note).where(col(ResultRow.note).is_not(None))
    notes = dict(session.exec(own).all())
    of_nights = dict(session.exec(select(NightRow.id, NightRow.note)).all())
    for partie, place in nights.drawn(session, col(NightRow.note).is_not(None)).items():
        notes[partie] = f"{notes.get(partie, '')} {of_nights[place.night]}"
    return [
        partie
        for partie, note in notes.items()
        if all(any(word in spelling for spelling in _spellings(note or "")) for word in wanted)
    ]


def _spellings(note: str) -> set[str]:
    note = note.translate(_APOSTROPHES)
    return {unaccented(note)} if note.isascii() else {unaccented(note), *ascii_spellings(note)}


def is_in_scope(session: Session, scope: Scope) -> ColumnElement[bool]:
    """Give the condition that a `result` row is in scope. A discarded partie never is."""
    partie = col(ResultRow.partie_id)
    conditions: list[ColumnElement[bool]] = [
        partie.not_in(select(PartieRow.id).where(col(PartieRow.discarded)))
    ]
    if scope.game:
        conditions.append(col(ResultRow.game) == scope.game)
    for name in scope.others if scope.player is None else (scope.player, *scope.others):
        player = Roster(session).find(name)
        conditions.append(partie.in_(select(SeatRow.partie_id).where(SeatRow.player_id == player)))
    if scope.since:
        conditions.append(col(ResultRow.date) >= scope.since)
    if scope.until:
        conditions.append(col(ResultRow.date) <= scope.until)
    if scope.parties is not None:
        # Written into the statement, since SQLite limits how many parameters one may have.
        conditions.append(partie.in_(bindparam(None, list(scope.parties), literal_execute=True)))
    return and_(*conditions)


def counts_in_statistics(session: Session, scope: Scope) -> ColumnElement[bool]:
    """Give the condition that a `result` row is in scope, and was not abandoned."""
    return and_(is_in_scope(session, scope), col(ResultRow.state) != State.ABANDONED)


def games_played(session: Session, scope: Scope) -> dict[str, type[Game]]:
    """Give the kind of each game that was played in scope, by the game's name."""
    query = (
        select(ResultRow.game, ResultRow.kind)
        .where(counts_in_statistics(session, scope))
        .distinct()
    )
    kinds = dict(session.exec(query).all())
    return {name: game_class(kinds[name]) for name in in_order(kinds) if kinds[name] in KINDS}


def finishes(session: Session, scope: Scope) -> list[Finish]:
    """Read the finished parties in scope, by date played and then by ID."""
    finished = and_(is_in_scope(session, scope), col(ResultRow.state) == State.FINISHED)
    parties = session.exec(
        select(ResultRow.partie_id, ResultRow.game, col(ResultRow.date), ResultRow.fewer_is_better)
        .where(finished)
        .order_by(col(ResultRow.date), col(ResultRow.partie_id))
    )
    found = {partie: Finish(partie, game, date, fewer, []) for partie, game, date, fewer in parties}
    seats = (
        session.connection()
        .execute(
            select(SideRow.partie_id, SideRow.side, SideRow.place, SideRow.won)
            .add_columns(col(SideRow.points), col(SeatRow.player_id))
            .join(SeatRow, seated_on(SideRow))
            .where(col(SideRow.partie_id).in_(select(ResultRow.partie_id).where(finished)))
            .order_by(col(SideRow.partie_id), col(SideRow.side), col(SeatRow.seat))
        )
        .all()
    )
    for (partie, _, place, won, points), rows in groupby(seats, key=itemgetter(0, 1, 2, 3, 4)):
        found[partie].sides.append(Placing(tuple(row[5] for row in rows), place, won, points))
    return list(found.values())


def on_side(model: type[SideRow | HandRow]) -> ColumnElement[bool]:
    """Give the condition that joins a side to everyone who ever had one of its seats."""
    return and_(col(SeatRow.partie_id) == model.partie_id, col(SeatRow.side) == model.side)


def seated_on(model: type[SideRow | HandRow]) -> ColumnElement[bool]:
    """Give the condition that joins a hand to its players, or a side to its last players."""
    return and_(on_side(model), STAYED if model is SideRow else played(col(HandRow.hand)))


def played(hand: Any) -> ColumnElement[bool]:
    """Give the condition that a seat's player had it for that hand."""
    return and_(col(SeatRow.first_hand) <= hand, func.coalesce(SeatRow.last_hand, hand) >= hand)
