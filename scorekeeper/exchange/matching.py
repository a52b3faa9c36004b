"""This module finds which of a file's parties are stored already, perhaps with fewer hands."""

import datetime
import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.core.text import normalise
from scorekeeper.exchange.draft import Draft
from scorekeeper.store.schema import PartieRow, ResultRow, SourceRow, Values


class KnownPartie(NamedTuple):
    """A stored partie that a draft has been matched with."""

    partie: int
    date: datetime.date
    source: SourceRow | None
    """What a file said of it when it was imported. One that was played here has none."""

    @property
    def digests(self) -> list[str]:
        return self.source.hands.split() if self.source else []


def source_values(
    partie: int, draft: Draft, last_line: int, players: dict[str, int] | None = None
) -> Values:
    """Give the columns of the `source` row by which a later import knows this draft."""
    players = players or {normalise(name): player for player, name in draft.contents.names.items()}
    return {
        "partie_id": partie,
        "identity": draft.identity,
        "players": json.dumps(players),
        "hands": " ".join(draft.digests),
        "stop": draft.contents.stop,
        "last_line": last_line,
    }


def match(session: Session, drafts: Sequence[Draft]) -> list[KnownPartie | None]:
    """Give each draft the stored partie that it is, or None. No partie is matched twice."""
    by_uid = {
        uid: KnownPartie(partie, date, source)
        for partie, uid, date, source in session.exec(
            select(PartieRow.id, PartieRow.uid, col(ResultRow.date), SourceRow)
            .join(ResultRow, col(ResultRow.partie_id) == PartieRow.id, isouter=True)
            .join(SourceRow, col(SourceRow.partie_id) == PartieRow.id, isouter=True)
            .where(~col(PartieRow.discarded))
        )
    }
    found = [by_uid.pop(draft.uid or "", None) for draft in drafts]
    openings = {at: _openings(d.identity, d.digests) for at, d in enumerate(drafts) if not d.uid}
    index = _Index(by_uid.values(), {each[-1] for each in openings.values()})
    # Equal parties pair off first, so that a shorter twin cannot claim a longer one's match.
    for at, opening in openings.items():
        found[at] = index.take([opening[-1]])
    for at, opening in openings.items():
        draft = drafts[at]
        # A shorter sheet that is given another day is another partie.
        day = draft.contents.setup.date if draft.dated and not draft.own_date else None
        found[at] = found[at] or index.take([(opening[-1], day), *reversed(opening)], day)
    return found


def _openings(identity: str, digests: Sequence[str]) -> list[int]:
    """Give a key for a partie before its first line, and one after each line."""
    return list(accumulate(digests, lambda key, line: hash((key, line)), initial=hash(identity)))


class _Index:
    """An index of imported parties, by the keys of all their lines and of their beginnings."""

    def __init__(self, parties: Iterable[KnownPartie], wanted: set[int]) -> None:
        self._taken: set[int] = set()
        self._by_key: dict[Hashable, list[KnownPartie]] = defaultdict(list)
        # The best match comes last: the longest, and then the oldest.
        for known in sorted(parties, key=lambda known: (len(known.digests), -known.partie)):
            if known.source:
                *shorter, whole = _openings(known.source.identity, known.digests)
                self._by_key[whole].append(known)
                for key in wanted.intersection(shorter):
                    self._by_key[key, None].append(known)
                    self._by_key[key, known.date].append(known)

    def take(
        self, keys: Iterable[Hashable], day: datetime.date | None = None
    ) -> KnownPartie | None:
        """Take the best match that is left. One that began after the draft's `day` is no match."""
        for key in keys:
            alike = self._by_key.get(key)
            while alike and not (day and alike[-1].date > day):
                if (known := alike.pop()).partie not in self._taken:
                    self._taken.add(known.partie)
                    return known
        return None
