"""Which of a file's parties are in the database already, perhaps with fewer hands."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session, col, select

from scorekeeper.exchange.draft import Draft
from scorekeeper.store.tables import PartieRow, SourceRow, Values
from scorekeeper.text import fold


class Known(NamedTuple):
    """A stored partie, and what a file said of it. One played here has no `said`."""

    partie: int
    said: list[str] | None = None
    players: dict[str, int] | None = None
    stop: str | None = None

    def has_grown_into(self, draft: Draft) -> bool:
        if self.said is None or draft.said[: len(self.said)] != self.said:
            return False
        return len(draft.said) > len(self.said) or bool(draft.stop and not self.stop)


def source_row(partie: int, draft: Draft, players: dict[str, int] | None = None) -> Values:
    return {
        "partie_id": partie,
        "identity": draft.identity,
        "players": json.dumps(players or {fold(n): p for p, n in draft.table.names.items()}),
        "hands": " ".join(draft.said),
        "stop": draft.stop,
    }


def match(session: Session, drafts: Sequence[Draft]) -> list[Known | None]:
    """For each draft, the partie that it is. Of several alike, each is matched once."""
    by_uid, by_identity = _index(session)
    found = [by_uid.get(draft.uid or "") for draft in drafts]
    taken = {known.partie for known in found if known}
    waiting = [index for index, draft in enumerate(drafts) if not draft.uid]
    # Equal parties pair off first, so that a shorter twin cannot claim a longer one's match.
    for exact in (True, False):
        for index in waiting:
            if found[index]:
                continue
            draft = drafts[index]
            alike = by_identity[draft.identity]
            fitting = (
                k for k in alike.values() if k.partie not in taken and _fits(k, draft, exact)
            )
            known = next(fitting, None) if exact else max(fitting, key=_length, default=None)
            if known:
                found[index] = alike.pop(known.partie)
    return found


def _length(known: Known) -> int:
    return len(known.said or ())


def _fits(known: Known, draft: Draft, exact: bool) -> bool:
    said = known.said or []
    shared = min(len(said), len(draft.said))
    return said == draft.said if exact else said[:shared] == draft.said[:shared]


def _index(session: Session) -> tuple[dict[str, Known], dict[str, dict[int, Known]]]:
    by_uid: dict[str, Known] = {}
    by_identity: dict[str, dict[int, Known]] = defaultdict(dict)
    for partie, uid, source in session.exec(
        select(PartieRow.id, PartieRow.uid, SourceRow)
        .outerjoin(SourceRow, col(SourceRow.partie_id) == PartieRow.id)
        .where(~col(PartieRow.discarded))
        .order_by(col(PartieRow.id))
    ):
        if source is None:
            by_uid[uid] = Known(partie)
        else:
            known = Known(partie, source.hands.split(), json.loads(source.players), source.stop)
            by_uid[uid] = by_identity[source.identity][partie] = known
    return by_uid, by_identity
