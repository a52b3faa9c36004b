"""Works out who a file's players are here, from those of its parties that are stored already."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.core.words import quote
from scorekeeper.exchange.draft import Draft, ReadFile
from scorekeeper.exchange.matching import KnownPartie
from scorekeeper.notation.seating import StoredName
from scorekeeper.store import changes
from scorekeeper.store.schema import PartieRow, SourceRow

_LATEST = 5
"""The number of a player's known parties that are looked at."""


class _Sighting(NamedTuple):
    """Who has the seat of one of the file's players, in one stored partie."""

    partie: int
    now: str
    as_imported: str | None
    """Today's name of the player whom an import put there, unless the partie began here."""


def with_known_names(
    session: Session,
    reading: ReadFile,
    matched: Sequence[tuple[Draft, KnownPartie | None]],
    stored_name: StoredName,
    *,
    replace: bool,
) -> tuple[ReadFile, list[Doubt]]:
    """Read a file's names as its known parties have them, unless --rename says otherwise.

    What an import made of a name is sure. A seat that was corrected in either copy may have gone
    to another person, so that is a doubt, and counts only if the file has more of that player.
    """
    spelt = {
        normalise(name): name for draft, _ in matched for name in draft.contents.names.values()
    }
    in_the_file = {normalise(stored_name(name)) for name in spelt.values()}
    to_come = {normalise(n) for d, known in matched if not known for n in d.contents.names.values()}
    renamed, notes, doubts = dict(reading.renamed), list(reading.notes), []
    sightings = _sightings(session, matched)
    for key, seen in sightings.items():
        same = (None, stored_name(spelt[key]))
        imported = [each for each in seen if each.as_imported not in same]
        is_corrected = len({each.now for each in seen}) == 1 and key in to_come and not replace
        if key in renamed:
            continue
        if imported:
            partie, _, name = imported[0]
            is_sure = all(each.as_imported in (None, name) for each in seen)
        elif is_corrected and normalise(seen[0].now) not in in_the_file:
            (partie, name, _), is_sure = seen[0], False
        else:
            continue
        renamed[key] = name or spelt[key]
        said = Message(
            "The file's {old} is read as {new}, as in partie {partie}.",
            old=spelt[key],
            new=name,
            partie=partie,
        )
        if key in to_come and is_sure:
            notes.append(said)
        elif key in to_come:
            advice = Message("`--rename OLD=NEW` reads a name as another.")
            doubts.append(Doubt("same-player", said + advice))
    unseen = {key: spelt[key] for key in to_come.difference(sightings, renamed)}
    doubts += _renamed_before(session, unseen, set(spelt), stored_name)
    return reading._replace(renamed=renamed, notes=notes), doubts


def _renamed_before(
    session: Session, unseen: dict[str, str], company: set[str], stored_name: StoredName
) -> Iterator[Doubt]:
    """Doubt each name that the latest import of it, in mostly this company, read as another."""
    query = select(SourceRow.partie_id, SourceRow.players).join(PartieRow)
    latest_first = query.where(~col(PartieRow.discarded)).order_by(col(SourceRow.partie_id).desc())
    for partie, stored in session.exec(latest_first) if unseen else ():
        players: dict[str, int] = json.loads(stored)
        if 2 * len(company.intersection(players)) <= len(players):
            continue
        if keys := [key for key in players if key in unseen]:
            record, names = changes.fetch_one(session, partie)
            imported = changes.read_journal(partie, record[:1], names).contents.names
        for old, player in ((unseen.pop(key), players[key]) for key in keys):
            if imported.get(player) not in (None, stored_name(old)):
                said = Message(
                    "An earlier file's {old} is {new} in partie {partie}. If this is the same "
                    "player, give `--rename {names}`.",
                    old=old,
                    new=imported[player],
                    partie=partie,
                    names=quote(f"{old}={imported[player]}"),
                )
                yield Doubt("renamed-before", said)


def _sightings(
    session: Session, matched: Sequence[tuple[Draft, KnownPartie | None]]
) -> dict[str, list[_Sighting]]:
    """Look each of the file's names up in its latest known parties, the latest first."""
    found: dict[str, list[_Sighting]] = defaultdict(list)
    known = [(draft, each) for draft, each in matched if each and not each.is_discarded]
    for draft, each in sorted(known, key=lambda pair: -pair[1].partie):
        keys = map(normalise, draft.contents.names.values())
        if wanted := {key for key in keys if len(found.get(key, ())) < _LATEST}:
            for key, sighting in _in_one_partie(session, draft, each):
                if key in wanted:
                    found[key].append(sighting)
    return found


def _in_one_partie(
    session: Session, draft: Draft, known: KnownPartie
) -> Iterator[tuple[str, _Sighting]]:
    record, names = changes.fetch_one(session, known.partie)
    now = changes.read_journal(known.partie, record, names).contents
    if known.source is None:
        for theirs, ours in zip(draft.contents.setup.seats, now.setup.seats, strict=False):
            yield normalise(theirs.name), _Sighting(known.partie, ours.name, None)
        return
    seated = now.names
    first = seated | changes.read_journal(known.partie, record[:1], names).contents.names
    for key, player in json.loads(known.source.players).items():
        if player in seated:
            yield key, _Sighting(known.partie, seated[player], first[player])
