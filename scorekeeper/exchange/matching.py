"""Finds which of a file's parties are stored already, perhaps with fewer hands."""

import datetime
import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import eq
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.exchange.draft import Draft
from scorekeeper.store.schema import PartieRow, ResultRow, SourceRow, Values


class KnownPartie(NamedTuple):
    """A stored partie that a draft has been matched with."""

    partie: int
    date: datetime.date
    source: SourceRow | None
    """What a file said of it when it was imported. One that was played here has none."""
    is_discarded: bool = False

    @property
    def digests(self) -> list[str]:
        return self.source.hands.split() if self.source else []


class Matches(NamedTuple):
    """The stored partie that each draft is, or None, and the doubts about those that are none."""

    known: Sequence[KnownPartie | None]
    doubts: Sequence[Doubt] = ()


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


def match(session: Session, drafts: Sequence[Draft]) -> Matches:
    """Give each draft the stored partie that it is, or None. No partie is matched twice."""
    discarded = set(session.exec(select(PartieRow.id).where(col(PartieRow.discarded))))
    by_uid = {
        uid: KnownPartie(partie, date, source, partie in discarded)
        for partie, uid, date, source in session.exec(
            select(PartieRow.id, PartieRow.uid, col(ResultRow.date), SourceRow)
            .join(ResultRow, col(ResultRow.partie_id) == PartieRow.id, isouter=True)
            .join(SourceRow, col(SourceRow.partie_id) == PartieRow.id, isouter=True)
        )
    }
    found = [by_uid.pop(draft.uid or "", None) for draft in drafts]
    # Discarding a sheet's partie is the way to import it afresh, so only a uid finds such a one.
    others = [known for known in by_uid.values() if not known.is_discarded]
    openings = {at: _openings(d.identity, d.digests) for at, d in enumerate(drafts) if not d.uid}
    index = _Index(others, {each[-1] for each in openings.values()})
    # Equal parties pair off first, so that a shorter twin cannot claim a longer one's match.
    for at, opening in openings.items():
        found[at] = index.take([opening[-1]])
    for at, opening in openings.items():
        draft = drafts[at]
        # A shorter sheet that is given another day is another partie.
        day = draft.contents.setup.date if draft.dated and not draft.own_date else None
        found[at] = found[at] or index.take([(opening[-1], day), *reversed(opening)], day)
    unmatched = (known for known in others if known.partie not in index.taken)
    new = [drafts[at] for at in openings if not found[at]]
    return Matches(found, list(_altered(new, unmatched)) if new else [])


def _altered(new: Sequence[Draft], known: Iterable[KnownPartie]) -> Iterator[Doubt]:
    """Doubt a new partie that has most of the rows of an imported one, in the same places."""
    by_row = {row: each for each in known for row in enumerate(each.digests[:2])}
    for draft in new:
        for each in filter(None, map(by_row.get, enumerate(draft.digests[:2]))):
            same = sum(map(eq, each.digests, draft.digests))
            is_that_day = not draft.dated or draft.contents.setup.date == each.date
            if is_that_day and 2 * same >= len(each.digests) > same:
                said = Message(
                    "The partie on line {line} is much like partie {partie}, and would come in "
                    "beside it. If a row was corrected, `discard {partie}` first.",
                    line=draft.line,
                    partie=each.partie,
                )
                yield Doubt("altered", said)
                break


def _openings(identity: str, digests: Sequence[str]) -> list[int]:
    """Give a key for a partie before its first line, and one after each line."""
    return list(accumulate(digests, lambda key, line: hash((key, line)), initial=hash(identity)))


class _Index:
    """An index of imported parties, by the keys of all their lines and of their beginnings."""

    def __init__(self, parties: Iterable[KnownPartie], wanted: set[int]) -> None:
        self.taken: set[int] = set()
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
                if (known := alike.pop()).partie not in self.taken:
                    self.taken.add(known.partie)
                    return known
        return None
