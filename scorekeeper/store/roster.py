"""Stores the players. A merged one stays as an alias, since old changes name them."""

from collections.abc import Collection
from functools import cached_property

from sqlmodel import Session, col, exists, func, or_, select, update

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import Newcomer, SimilarNames
from scorekeeper.core.text import alphabetical, nearest, normalise, unmarked
from scorekeeper.store import night_changes, nights
from scorekeeper.store.schema import PartieRow, PlayerRow, SeatRow

_MOST_SIMILAR_NAMES = 3
_TARGET = PlayerRow.metadata.tables["player"].alias()
_NAMES = select(PlayerRow.id, func.coalesce(_TARGET.c.name, PlayerRow.name)).outerjoin(
    _TARGET, _TARGET.c.id == PlayerRow.merged_into
)


class Roster:
    """All the players in the database, read once for a transaction."""

    def __init__(self, session: Session) -> None:
        self._session = session
        rows = session.exec(select(PlayerRow.id, PlayerRow.name, PlayerRow.merged_into)).all()
        self.names = {player: name for player, name, into in rows if into is None}
        aliases = {normalise(name): into for _, name, into in rows if into is not None}
        self._ids = {normalise(unmarked(name)): player for player, name in self.names.items()}
        self._ids |= aliases | {normalise(name): player for player, name in self.names.items()}
        self._last_id = max((player for player, _, _ in rows), default=0)
        seated = exists().where(
            col(SeatRow.player_id) == PlayerRow.id,
            col(SeatRow.partie_id) == PartieRow.id,
            ~col(PartieRow.discarded),
        )
        self._known = set(session.exec(select(PlayerRow.id).where(seated)))

    def known(self) -> list[str]:
        """List everyone who has a seat in a partie that is not discarded."""
        return sorted((self.names[player] for player in self._known), key=alphabetical)

    def members(self) -> set[str]:
        """Give the known players, and those who have been present at a night without a seat."""
        return self._at_nights.union(map(self.names.__getitem__, self._known))

    @cached_property
    def _at_nights(self) -> set[str]:
        session = self._session
        states = night_changes.states(session, names_by_id(session), nights.drawn(session))
        return set().union(
            *(
                names
                for each in states.values()
                for names in (each.present, *each.sitting_out.values())
            )
        )

    def id_of(self, name: str) -> int | None:
        return self._ids.get(normalise(name))

    def is_known(self, name: str) -> bool:
        return self.id_of(name) in self._known

    def newcomers(
        self, names: Collection[str], beside: Collection[str] = ()
    ) -> tuple[Newcomer, ...]:
        """Pick those who have neither played nor come to a night, each with similar known names.

        Nobody is taken for another of the `names`, or for anyone who has sat `beside` them.
        """
        unseated = [name for name in names if not self.is_known(name)]
        members = self.members() if unseated else set()
        taken = set(map(normalise, members))
        new = [name for name in unseated if normalise(name) not in taken]
        absent = SimilarNames(members.difference(names, beside) if new else ())
        return tuple(Newcomer(name, tuple(absent.of(name)[:_MOST_SIMILAR_NAMES])) for name in new)

    def find(self, name: str, *, hidden: bool = False) -> int:
        """Give a player's ID by their name. With `hidden`, they need not be in a visible partie."""
        player = self.id_of(name)
        if player is not None and (hidden or player in self._known):
            return player
        known = self.known()
        close = nearest(name, known) or nearest(name, known, cutoff=0)
        advice = (
            Message("Nearest: {close:and}.", close=close)
            if known
            else Message("Start a partie with `new` or `play`.")
        )
        raise NotFoundError("Nobody called {name:q} has played.", advice, name=name)

    def stored_name(self, name: str) -> str:
        """Give a known player's name as it is stored, or a newcomer's as it was typed."""
        return self.names[self.find(name)] if self.is_known(name) else name

    def enrol(self, name: str) -> int:
        """Give the ID of a player who is taking a seat, and store them if they are a newcomer."""
        player, name = self.id_of(name), self.stored_name(name)
        if player is None or normalise(self.names[player]) != normalise(name):
            player = self._last_id = self._last_id + 1
            self._session.add(PlayerRow(id=player, name=name))
            self._session.flush()
            self._ids[normalise(name)], self.names[player] = player, name
        elif self.names[player] != name:
            self.rename(player, name)
        self._known.add(player)
        return player

    def rename(self, player: int, name: str) -> None:
        self._session.exec(update(PlayerRow).where(col(PlayerRow.id) == player).values(name=name))
        self.names[player] = name

    def merge(self, duplicate: int, into: int) -> None:
        """Give one player's seats to another, and keep the first as an alias."""
        same = or_(col(PlayerRow.id) == duplicate, col(PlayerRow.merged_into) == duplicate)
        self._session.exec(update(PlayerRow).where(same).values(merged_into=into))
        seats = update(SeatRow).where(col(SeatRow.player_id) == duplicate)
        self._session.exec(seats.values(player_id=into))


def names_by_id(session: Session, players: Collection[int] | None = None) -> dict[int, str]:
    """Give today's name of some players, or of all. An alias gives the name of its player."""
    query = _NAMES if players is None else _NAMES.where(col(PlayerRow.id).in_(players))
    return dict(session.exec(query).all())
