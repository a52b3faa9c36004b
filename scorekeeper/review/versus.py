"""Two players, as opponents and as partners."""

import datetime
from collections import Counter, defaultdict

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError
from scorekeeper.games.catalogue import in_order
from scorekeeper.review.figures import Meetings, Versus
from scorekeeper.review.history import history
from scorekeeper.review.scope import Scope, finishes
from scorekeeper.store.roster import Roster

_RECENT = 5


def versus(session: Session, first: str, second: str, scope: Scope) -> Versus:
    roster = Roster(session)
    one, other = roster.find(first), roster.find(second)
    if one == other:
        raise IllegalError(
            "{first:q} and {second:q} are one player.", "Name two.", first=first, second=second
        )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    last_ahead: list[tuple[int, datetime.date] | None] = [None, None]
    for finish in finishes(session, scope._replace(player=first)):
        a, b = finish.side_of(one), finish.side_of(other)
        if a and a is b:
            counts[finish.game].update(partners=1, won=a.won)
        elif a and b:
            counts[finish.game].update(
                first=a.place < b.place, second=b.place < a.place, level=a.place == b.place
            )
            if a.place != b.place:
                last_ahead[b.place < a.place] = finish.partie, finish.date
    return Versus(
        (roster.names[one], roster.names[other]),
        _meetings(sum(counts.values(), Counter())),
        {game: _meetings(counts[game]) for game in in_order(counts)},
        tuple(last_ahead),
        history(session, scope._replace(player=first, others=[second]), _RECENT),
    )


def _meetings(count: Counter[str]) -> Meetings:
    first, second, *rest = (
        int(count[key]) for key in ("first", "second", "level", "partners", "won")
    )
    return Meetings((first, second), *rest)
