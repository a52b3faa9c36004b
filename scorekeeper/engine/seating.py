"""These entries let people come and go, or pass the deal out of turn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.words import quote
from scorekeeper.engine.entry import Data, Entry, Moment
from scorekeeper.engine.scoring import Item, Scored, Verb
from scorekeeper.engine.seats import Former, Seat
from scorekeeper.engine.table import Table

AFTER = "--after"
_JOINED_WITH = Message("joined with")


class _SeatingEntry(Entry):
    @property
    def verb(self) -> Verb:
        return Verb(self.type)

    def check(self, moment: Moment) -> None:
        if moment.melds:
            raise IllegalError(
                "Seats and the deal change between hands, and hand {hand} has melds.",
                "Close the hand first, or put it before them with `insert {hand}a`.",
                hand=moment.hand,
            )

    def score(self, moment: Moment) -> Scored:
        return Scored(())


@dataclass(frozen=True)
class Join(_SeatingEntry):
    """A new side sits down, or one that left comes back."""

    type = "join"

    members: tuple[tuple[int, str], ...]
    points: int = 0
    after: int | None = None

    @classmethod
    def load(cls, data: Data) -> Self:
        members = tuple((seat["player"], seat["name"]) for seat in data["seats"])
        return cls(members, data["points"], data["after"])

    def to_data(self) -> Data:
        seats = [{"player": player, "name": name} for player, name in self.members]
        return {"seats": seats, "points": self.points, "after": self.after}

    @property
    def players(self) -> set[int]:
        return set() if self.after is None else {self.after}

    @property
    def arrivals(self) -> dict[int, str]:
        return dict(self.members)

    def named(self, names: Mapping[int, str]) -> Self:
        return replace(self, members=tuple((player, names[player]) for player in self.arrivals))

    def renumbered(self, number: Callable[[int], int]) -> Self:
        members = tuple((number(player), name) for player, name in self.members)
        return type(self)(members, self.points, None if self.after is None else number(self.after))

    def write(self, table: Table) -> str:
        words = [quote("+".join(self._names(table))), *([str(self.points)] if self.points else [])]
        return " ".join(words if self.after is None else [*words, AFTER, table.typed(self.after)])

    def check(self, moment: Moment) -> None:
        table, goal = moment.table, moment.table.goal
        _check_comings_and_goings(table)
        super().check(moment)
        if self._returning(table) is None:
            for name in self._names(table):
                _check_new(name, table)
        elif self.points or self.after is not None:
            raise IllegalError(
                "{names} comes back to the same seat and score.",
                "Leave out POINTS and --after.",
                names="+".join(self._names(table)),
            )
        teams = [[table.names[player] for player in table.sides[side]] for side in table.playing]
        table.game.seat([*teams, self._names(table)])
        if goal.target is not None and self.points >= goal.target:
            raise IllegalError(
                "A side joins with less than the target of {target}, not {points}.",
                target=goal.target,
                points=self.points,
            )

    def fits(self, table: Table) -> bool:
        is_new = not any(player in table.names for player in self.arrivals)
        has_room = is_new or self._returning(table) is not None
        return has_room and table.game.plan.sides_come_and_go and super().fits(table)

    def seated(self, moment: Moment) -> Moment:
        table, seating = moment.table, moment.table.seating
        if (side := self._returning(table)) is not None:
            return moment._replace(
                table=table.with_seating(seating._replace(away=seating.away - {side}))
            )
        seats = list(seating.seats)
        at = next((at for at, seat in enumerate(seats, 1) if seat.player == self.after), len(seats))
        seats[at:at] = [Seat(player, name, len(table.sides)) for player, name in self.members]
        seating = seating._replace(
            seats=tuple(seats), first_players=(*seating.first_players, seats[at].player)
        )
        scores = (*moment.scores, table.goal.start)
        return moment._replace(table=table.with_seating(seating), scores=scores)

    def score(self, moment: Moment) -> Scored:
        """Give the side the points that it joins with. The moment has it seated already."""
        (first, _), *partners = self.members
        item = Item(
            moment.table.side_of[first],
            None if partners else first,
            self.type,
            self.points,
            _JOINED_WITH,
        )
        return Scored((item,) if self.points else ())

    def _names(self, table: Table) -> list[str]:
        return [table.names.get(player, name) for player, name in self.members]

    def _returning(self, table: Table) -> int | None:
        side = table.side_of.get(self.members[0][0], -1)
        is_back = side in table.seating.away and set(table.sides[side]) == set(self.arrivals)
        return side if is_back else None


@dataclass(frozen=True)
class _OfOnePlayer(_SeatingEntry):
    player: int

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(data["player"])

    def to_data(self) -> Data:
        return {"player": self.player}

    @property
    def players(self) -> set[int]:
        return {self.player}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return replace(self, player=number(self.player))

    def write(self, table: Table) -> str:
        return table.typed(self.player)


class Leave(_OfOnePlayer):
    """A side goes home. It keeps its score, and cannot win."""

    type = "leave"

    def check(self, moment: Moment) -> None:
        _check_comings_and_goings(moment.table)
        super().check(moment)
        if len(moment.table.playing) <= 2:
            raise IllegalError("Two sides must stay.", "To stop the partie, use `end`.")

    def fits(self, table: Table) -> bool:
        return len(table.playing) > 2 and super().fits(table)

    def seated(self, moment: Moment) -> Moment:
        old, dealer = moment.table, moment.dealer
        table = old.with_seating(
            old.seating._replace(away=old.seating.away | {old.side_of[self.player]})
        )
        while dealer not in table.players:
            dealer = old.after(dealer)
        return moment._replace(table=table, dealer=dealer)


class Dealer(_OfOnePlayer):
    """A player deals this hand out of turn, and the deal goes on from there."""

    type = "dealer"

    def seated(self, moment: Moment) -> Moment:
        return moment._replace(dealer=self.player)


@dataclass(frozen=True)
class Swap(_SeatingEntry):
    """A substitute takes over a player's seat and score."""

    type = "swap"

    old: int
    new: int
    name: str

    @classmethod
    def load(cls, data: Data) -> Self:
        [seat] = data["seats"]
        return cls(data["old"], seat["player"], seat["name"])

    def to_data(self) -> Data:
        return {"old": self.old, "seats": [{"player": self.new, "name": self.name}]}

    @property
    def players(self) -> set[int]:
        return {self.old}

    @property
    def arrivals(self) -> dict[int, str]:
        return {self.new: self.name}

    def named(self, names: Mapping[int, str]) -> Self:
        return replace(self, name=names[self.new])

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return replace(self, old=number(self.old), new=number(self.new))

    def write(self, table: Table) -> str:
        return f"{table.typed(self.old)} {quote(self._name(table))}"

    def check(self, moment: Moment) -> None:
        super().check(moment)
        if not self._had_the_seat(moment.table):
            _check_new(self._name(moment.table), moment.table)

    def fits(self, table: Table) -> bool:
        return (self.new not in table.names or self._had_the_seat(table)) and super().fits(table)

    def seated(self, moment: Moment) -> Moment:
        table = moment.table
        [old] = [seat for seat in table.seats if seat.player == self.old]
        seats = [
            Seat(self.new, self._name(table), old.side) if s is old else s for s in table.seats
        ]
        former = Former(old, table.sides[old.side].index(self.old))
        swapped_out = table.seating.swapped_out.plus(former)
        seating = table.seating._replace(seats=tuple(seats), swapped_out=swapped_out)
        dealer = self.new if moment.dealer == self.old else moment.dealer
        return moment._replace(table=table.with_seating(seating), dealer=dealer)

    def _name(self, table: Table) -> str:
        return table.names.get(self.new, self.name)

    def _had_the_seat(self, table: Table) -> bool:
        return self.new != self.old == table.holder(self.new)


SEATING_ENTRIES = (Join, Leave, Swap, Dealer)


def _check_comings_and_goings(table: Table) -> None:
    if not table.game.plan.sides_come_and_go:
        raise IllegalError(
            "In {title} the sides stay as they are.",
            "`swap OLD NEW` gives a seat to someone else.",
            title=table.game.title,
        )


def _check_new(name: str, table: Table) -> None:
    player = table.ever_seated(name)
    if player in table.players:
        raise IllegalError("{name:q} is at the table already.", name=name)
    if player is not None:
        back = (
            f"swap {table.typed(table.holder(player))} {quote(name)}"
            if table.holder(player) != player
            else f"join {quote(table.side_names[table.side_of[player]])}"
        )
        raise IllegalError(
            "{name:q} has sat in this partie, and has a seat to come back to.",
            "Enter `{back}`.",
            name=name,
            back=back,
        )
