"""Puts an import's parties into their nights, and doubts what would upset a night that is here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sqlmodel import Session, select

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.engine.scoring import Stop
from scorekeeper.exchange.night_lines import PlaceDraft
from scorekeeper.night.changes import NightChange
from scorekeeper.night.night import NightHeading
from scorekeeper.partie.partie import NightPlace
from scorekeeper.store import night_changes, nights
from scorekeeper.store.parties import load_many
from scorekeeper.store.schema import DrawnRow, NightRow


def store_nights(
    session: Session,
    places: Mapping[int, PlaceDraft],
    enrol: Callable[[str], int],
    *,
    as_new: bool,
    replace: bool,
) -> None:
    """Put parties, by their IDs, in their nights. A night that is known gains what it lacks.

    With `replace`, who sat out each of the file's rounds becomes what the file says.
    """
    known = {} if as_new else {row.uid: row for row in session.exec(select(NightRow))}
    placed = set(session.exec(select(DrawnRow.partie_id)))
    taken, new = set(nights.drawn(session).values()), {}
    rounds: dict[int, dict[int, dict[int, PlaceDraft]]] = defaultdict(lambda: defaultdict(dict))
    for partie, draft in places.items():
        night = draft.night
        if (row := known.get(night.uid)) is None:
            uid = None if as_new else night.uid
            row = known[night.uid] = nights.begin(session, night.game, night.date, uid)
            row.rank, row.size = night.rank, night.size
        row.ended, row.note = row.ended or night.is_over, row.note or night.note
        if partie not in placed:
            place = NightPlace(row.id, draft.round, draft.table)
            while place in taken:  # Both copies of a night may have gone on to a draw of their own.
                place = place._replace(table=place.table + 1)
            taken.add(place)
            new[partie] = place
        if partie not in placed or replace:
            rounds[row.id][draft.round][partie] = draft
    nights.seat(session, new)
    latest = {place.night: place.round for place in sorted(taken)}
    draws = [
        (night_id, _draw(tables, is_latest=round_ >= latest.get(night_id, 0), replace=replace))
        for night_id, each in rounds.items()
        for round_, tables in sorted(each.items())
    ]
    stand_ins = [
        (known[draft.night.uid].id, NightChange([partie], seated=draft.stand_ins))
        for partie, draft in places.items()
        if draft.stand_ins and (partie in new or replace)
    ]
    night_changes.append(session, draws + stand_ins, enrol)


def _draw(tables: Mapping[int, PlaceDraft], *, is_latest: bool, replace: bool) -> NightChange:
    """Make the draw that brings some tables of one round. The latest says how the night goes on."""
    night, round_, *_ = next(iter(tables.values()))
    out = [name for number, name in night.sat_out if number == round_]
    draw = NightChange(list(tables), round_, out, replace)
    if is_latest:
        return draw._replace(
            present=night.present,
            pairs=night.pairs,
            rank=night.rank,
            size=night.size,
            rules=night.rules or None,
        )
    come = [*out, *(name for table in tables.values() for name in table.players)]
    there = set(come).intersection(night.present)
    pairs = [pair for pair in night.pairs if there.issuperset(pair)]
    return draw._replace(come=sorted(there), pairs=pairs)


def second_nights(session: Session, drafts: Iterable[NightHeading]) -> Iterator[Doubt]:
    """Doubt each new night that has the game and the date of one that is here already."""
    ours = nights.rows(session)
    uids, by_day = {row.uid for row in ours}, {(row.game, row.date): row.id for row in ours}
    new = {(each.game, each.date) for each in drafts if each.uid not in uids}
    for day in sorted(new.intersection(by_day)):
        said = Message(
            "The file's night was drawn apart from night {night}, so it is a second night of that "
            "day. To share one night, draw it on one laptop, and import that on the other.",
            night=by_day[day],
        )
        yield Doubt("second-night", said)


def second_tables(
    session: Session, tables: Sequence[tuple[PlaceDraft, int | None, Sequence[str]]]
) -> Iterator[Doubt]:
    """Doubt each player whom a file seats anew in a round where they have another table here.

    Each of the `tables` is a place, its partie's ID if that is here, and whom the file seats there.
    """
    seats: dict[tuple[str, int], dict[int | None, set[str]]] = defaultdict(lambda: defaultdict(set))
    for place, partie, names in tables:
        seats[place.night.uid, place.round][partie].update(names)
    declared = {(p.night.uid, p.round, name) for p, _, _ in tables for name in p.stand_ins}
    uids = dict(session.exec(select(NightRow.id, NightRow.uid)).all())
    rounds = {p: (uids[place.night], place.round) for p, place in nights.drawn(session).items()}
    loaded = load_many(session, sorted(p for p, round_ in rounds.items() if round_ in seats))
    ours = {p.id: p.sheet.table.present for p in loaded if p.sheet.stop is not Stop.ABANDONED}
    for partie, names in ours.items():
        theirs = seats[rounds[partie]]
        come = {n for p, each in theirs.items() for n in each.difference(ours.get(p or 0, ()))}
        for name in sorted(come.intersection(names, theirs.get(partie, names))):
            if (*rounds[partie], name) not in declared:
                said = Message(
                    "The file gives {name} a second table in the round of partie {partie}. Only "
                    "the first would count for the night.",
                    name=name,
                    partie=partie,
                )
                yield Doubt("seated-twice", said)
