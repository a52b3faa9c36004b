"""A hand that is entered one player at a time, as each finishes counting."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.model import Item, Verb
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.text import listed, normalise, quoted
from scorekeeper.games.clauses import Clause, split_clauses
from scorekeeper.games.counted import NamedPoints, looks_named, read_named
from scorekeeper.games.entry import Entry, SoFar, UnfinishedHand
from scorekeeper.games.game import Notation
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.entry import OUT, Laid, check_parts
from scorekeeper.games.treppenromme.fitting import check_fit, place_aces
from scorekeeper.games.treppenromme.melds import Part
from scorekeeper.games.treppenromme.reading import KEYWORDS, read_laid, read_part
from scorekeeper.games.treppenromme.values import hand_item, laid_items


class _Share(NamedTuple):
    """One clause: a player's, or `blocked`."""

    player: int | None
    typed: Clause
    part: Part | None
    """None for `Ann=57`: counted points if every clause is like it, and else all she laid."""


@dataclass(frozen=True)
class Parts(UnfinishedHand):
    shares: tuple[_Share, ...] = ()

    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        """A player's new part replaces their earlier one."""
        new: dict[int | None, _Share] = {}
        for share in (_read_share(clause, table) for clause in clauses):
            if new.setdefault(share.player, share) is not share and share.player is not None:
                name = table.names[share.player]
                raise IllegalError(f"{name} appears twice. Give one clause each.")
        if self.shares:
            type(self)(tuple(new.values())).check(table)
        kept = (share for share in self.shares if share.player not in new)
        return type(self)((*kept, *new.values()))

    def check(self, table: Table) -> None:
        if not self._as_counted(table):
            check_parts(self._parts(table), self._is_blocked, table)

    def missing(self, table: Table) -> list[int]:
        entered = {share.player for share in self.shares}
        return [table.side_of[player] for player in table.players if player not in entered]

    def so_far(self, table: Table) -> list[SoFar]:
        if counted := self._as_counted(table):
            return counted.so_far(table)
        found = []
        for part in self._parts(table):
            items = laid_items(part, table)
            if (part.left or part.left_points) and not self._is_blocked:
                items.append(hand_item(part, part.player, table)._replace(whose=None))
            found.append(SoFar(table.side_of[part.player], items, OUT if part.out else None))
        return found

    def finish(self, table: Table) -> Entry:
        if counted := self._as_counted(table):
            return counted.finish(table)
        parts = self._parts(table)
        if missing := [table.side_names[side] for side in self.missing(table)]:
            self.check(table)
            raise IllegalError(
                f"The hand says nothing of {listed(missing)}. Give a clause for every player."
            )
        if any(lay_off.unplaced for part in parts for lay_off in part.lay_offs):
            self.check(table)
            parts = place_aces(parts, table)
        return Laid(tuple(parts), self._is_blocked)

    @property
    def typed(self) -> list[Clause]:
        return [share.typed for share in self.shares]

    @property
    def _is_blocked(self) -> bool:
        return any(share.player is None for share in self.shares)

    def _as_counted(self, table: Table) -> NamedPoints | None:
        if any(share.part or share.player is None for share in self.shares):
            return None
        return NamedPoints().plus(self.typed, table)

    def _parts(self, table: Table) -> list[Part]:
        """In seat order."""
        shares = {share.player: share for share in self.shares}
        seated = (shares[player] for player in table.players if player in shares)
        return [share.part or read_part(share.typed, table) for share in seated]


def _read_share(clause: Clause, table: Table) -> _Share:
    if normalise(clause[0]) == BLOCKED:
        if len(clause) > 1:
            raise UnreadableError(f"{quoted(clause[1])} needs a comma before it.")
        return _Share(None, clause, None)
    if len(clause) == 1 and looks_named(clause, table, KEYWORDS):
        side, _ = read_named(clause[0], table)
        return _Share(table.sides[side][0], clause, None)
    part = read_part(clause, table)
    return _Share(part.player, clause, part)


class TreppenrommeNotation(Notation):
    entries = (Laid,)
    keywords = KEYWORDS
    clause_words = (BLOCKED,)
    empty_hand = Parts()

    def read(
        self, verb: Verb | None, clauses: list[Clause], table: Table
    ) -> Entry | UnfinishedHand:
        if verb is Verb.MELD:
            return super().read(verb, clauses, table)
        return Parts().plus(clauses, table)

    def appraise(self, words: Sequence[str], table: Table) -> list[Item]:
        words = [word for clause in split_clauses(words, table) for word in clause]
        part = read_laid(words, table.players[0], table)
        if any(lay_off.unplaced for lay_off in part.lay_offs):
            raise AmbiguousError("Say where the '+A' went: +A:set, +A:high, +A:corner or +A:low.")
        check_parts([part], False, table)
        # The lay-offs may be on melds that are not given.
        check_fit([part._replace(lay_offs=())], table)
        return laid_items(part, table)
