"""Compares two players, as opponents and as partners."""

import datetime
from collections import Counter, defaultdict

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.text import alphabetical
from scorekeeper.games.catalogue import in_order
from scorekeeper.partie.standings import Placing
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
        if a and b:
            counts[finish.game].update(_met(a, b))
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


def rivals(session: Session, name: str) -> dict[str, Meetings]:
    """Give a player's meetings with everyone whom they have met, the most frequent first."""
    roster = Roster(session)
    player = roster.find(name)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for finish in finishes(session, Scope(player=name)):
        if own := finish.side_of(player):
            for side in finish.sides:
                for other in side.players:
                    counts[other].update(_met(own, side))
    counts.pop(player, None)
    met = {roster.names[other]: _meetings(count) for other, count in counts.items()}
    return dict(sorted(met.items(), key=lambda each: (-each[1].parties, alphabetical(each[0]))))


def _met(own: Placing, other: Placing) -> list[str]:
    if own is other:
        return ["partners", "won"] if own.won else ["partners"]
    return [
        "level" if own.place == other.place else "first" if own.place < other.place else "second"
    ]
