"""Gathers a hand one player at a time, as each finishes counting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Self

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.points import is_points, plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import (
    SAT_OUT,
    SITS_OUT,
    Counted,
    NamedPoints,
    is_one_number_each,
    looks_named,
    parse_named_points,
    points_or_melds,
    says_nothing_of,
)
from scorekeeper.engine.entry import (
    Data,
    Entry,
    Moment,
    PartWorth,
    Said,
    UnfinishedHand,
)
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import (
    BLOCKED_IN_WORDS,
    OUT,
    OUT_IN_WORDS,
    Laid,
    check_parts,
    load_part,
    nobody_is_out,
    part_clause,
    part_data,
    part_terms,
    terms_in_words,
)
from scorekeeper.games.treppenromme.lay_offs import (
    LooseAce,
    loose_ace,
    place_aces,
    where_the_ace_went,
)
from scorekeeper.games.treppenromme.melds import LAID_PLACES, AcePlace, Part
from scorekeeper.games.treppenromme.parsing import KEYWORDS, SLASH, parse_part
from scorekeeper.games.treppenromme.rules import TreppenrommeRules
from scorekeeper.games.treppenromme.scoring import hand_item, laid_items
from scorekeeper.games.treppenromme.spoken import could_be_laid

_THREE_DIGITS = re.compile(r"\d{3}")
_WHERE = {
    AcePlace.SET: Message("on a set ({points})"),
    AcePlace.HIGH: Message("high, above a king ({points})"),
    AcePlace.CORNER: Message("corner, with the card beyond it ({points})"),
    AcePlace.LOW: Message("low, below a two ({points})"),
}


class _ClauseKind(Enum):
    """The forms that a clause can have. If no clause is a PART, the hand is counted points."""

    NAMED = auto()
    """`Ann=57`. Beside a PART, it is all that she laid."""
    LONE = auto()
    """`57` from a seat that was asked. Beside a PART, that player is out with so much."""
    SITS_OUT = auto()
    PART = auto()


class _GivenClause(NamedTuple):
    kind: _ClauseKind
    typed: Clause
    part: Part


@dataclass(frozen=True)
class Parts(UnfinishedHand):
    """A hand of Treppenrommé of which some players' parts are in."""

    by_player: tuple[tuple[int | None, _GivenClause], ...] = ()
    """Each player with their clause, in the order typed. The player is None for `blocked`."""
    last_replaced: tuple[Clause, ...] = ()

    @classmethod
    def correcting(cls, old: Laid, clauses: Sequence[Clause], table: Table) -> Self:
        """Give a hand with some players' parts changed. Half a part keeps the other half."""
        by_player: dict[int | None, _GivenClause] = {p.player: _whole(p, table) for p in old.parts}
        by_player |= {player: _lone(player, SITS_OUT, table) for player in old.sitting_out}
        by_player |= dict([_parse_clause([BLOCKED], table)] * old.blocked)
        for player, new in cls().plus(clauses, table).by_player:
            was = by_player.get(player, new).part
            laid = _whole(was._replace(out=False, left=(), left_points=None), table)
            ending = _whole(was._replace(melds=(), lay_offs=(), laid_points=0), table)
            by_player[player] = _joined(laid, new) or _joined(new, ending) or new
        return cls(tuple(by_player.items()))

    def plus(self, clauses: Sequence[Clause], table: Table) -> Self:
        new: dict[int | None, _GivenClause] = {}
        for clause in _with_slashes(clauses, table):
            player, given = _parse_clause(clause, table)
            if new.setdefault(player, given) is not given and player is not None:
                raise IllegalError(
                    "{name} appears twice.", "Give one clause each.", name=table.names[player]
                )
        if self.by_player:
            type(self)(tuple(new.items()))._check_together(table)
        elif is_one_number_each(clauses, table) and (
            melds := [c[1] for c in clauses if could_be_laid(c[1], table)]
        ):
            raise points_or_melds(clauses, melds[0], table)
        return self._with(new)

    def with_prompted_number(self, side: int, word: str, table: Table) -> Self:
        [player] = table.sides[side]
        return self._with({player: _lone(player, word, table)})

    def check(self, moment: Moment) -> None:
        self._check_together(moment.table)
        if not self.is_counted and (ace := loose_ace(self.parts(moment.table), moment.table)):
            raise self._where(ace, moment)

    def _check_together(self, table: Table) -> None:
        if not self.is_counted:
            check_parts(self.parts(table), self._is_blocked, table)

    def without(self, entry: Entry, table: Table) -> Self:
        whole: dict[int | None, Part | None] = {}
        if isinstance(entry, Counted) and self.is_counted:
            for side, points in entry.by_side(table).items():
                [player] = table.sides[side]
                whole[player] = (
                    None if points is None else Part(player, laid_points=points, out=True)
                )
        elif isinstance(entry, Laid):
            whole = {part.player: part for part in entry.parts}
            whole |= [(player, None) for player in entry.sitting_out]
            whole |= {None: Part(-1)} if entry.blocked else {}
        return type(self)(
            tuple(
                (player, given)
                for player, given in self.by_player
                if player not in whole or not _repeats(whole[player], given)
            )
        )

    def missing(self, moment: Moment) -> list[int]:
        """Give the sides with no clause yet, or with one that lacks its melds or its ending."""
        table = moment.table
        done = {player for player, _ in self.by_player}
        if not self._is_blocked and not self.is_counted:
            for part in self.parts(table):
                if not part.has_ending or (part.out and not part.laid_anything):
                    done.remove(part.player)
        return [table.side_of[player] for player in table.players if player not in done]

    def so_far(self, table: Table) -> list[PartWorth]:
        if counted := self._as_counted(table):
            return counted.so_far(table)
        found = []
        for part in self.parts(table):
            laid, has_left = laid_items(part, table), part.left or part.left_points
            held = hand_item(part, part.player, table)._replace(label=Message("left"))
            left = [held] if has_left and not self._is_blocked else []
            side, ending = table.side_of[part.player], OUT_IN_WORDS if part.out else ""
            found.append(PartWorth(side, laid + left, ending, sum(item.points for item in left)))
        return found

    def finish(self, moment: Moment) -> Entry:
        table = moment.table
        if counted := self._as_counted(table):
            return counted.finish(moment)
        parts, by_player = self.parts(table), dict(self.by_player)
        if absent := [table.side_of[player] for player in table.players if player not in by_player]:
            self._check_together(table)
            raise says_nothing_of(absent, table)
        if any(lay_off.unplaced for part in parts for lay_off in part.lay_offs):
            self._check_together(table)
            parts = place_aces(parts, table)
        if not (self.missing(moment) or self._is_blocked or any(part.out for part in parts)):
            blocked = Choice([BLOCKED], Message("blocked: the stock ran out"), "by")
            raise nobody_is_out().offering([blocked])
        idle = [
            player for player in table.players if by_player[player].kind is _ClauseKind.SITS_OUT
        ]
        return Laid(tuple(parts), None in by_player, tuple(idle))

    @property
    def typed(self) -> list[Clause]:
        return [given.typed for _, given in self.by_player]

    @property
    def replaced(self) -> Sequence[Clause]:
        return self.last_replaced

    def in_words(self, table: Table) -> list[Said]:
        return [
            (None, [BLOCKED_IN_WORDS])
            if player is None
            else (
                player,
                [SAT_OUT]
                if kind is _ClauseKind.SITS_OUT
                else terms_in_words(part_terms(part, table)),
            )
            for player, (kind, _, part) in self.by_player
        ]

    def to_data(self, table: Table) -> Data:
        return {
            BLOCKED if player is None else str(player): [kind.name, [*typed], part_data(part)]
            for player, (kind, typed, part) in self.by_player
        }

    def loaded(self, data: Data, table: Table) -> Self:
        by_player = (
            (
                None if key == BLOCKED else int(key),
                _GivenClause(_ClauseKind[kind], typed, load_part(part)),
            )
            for key, (kind, typed, part) in data.items()
        )
        return type(self)(tuple(by_player))

    @property
    def is_counted(self) -> bool:
        """Whether it has nothing but numbers, which are then counted points."""
        return all(given.kind is not _ClauseKind.PART for _, given in self.by_player)

    @property
    def _is_blocked(self) -> bool:
        return None in dict(self.by_player)

    def _with(self, new: dict[int | None, _GivenClause]) -> Self:
        """Add some clauses. A player's second one completes the first, or else replaces it."""
        kept, replaced = [], []
        for player, old in self.by_player:
            if player not in new:
                kept.append((player, old))
            elif joined := _joined(old, new[player]) or _joined(new[player], old):
                new[player] = joined
            elif old != new[player]:
                replaced.append(old.typed)
        return type(self)((*kept, *new.items()), tuple(replaced))

    def _as_counted(self, table: Table) -> NamedPoints | None:
        if not self.is_counted:
            return None
        return NamedPoints(
            {
                table.side_of[part.player]: None
                if kind is _ClauseKind.SITS_OUT
                else part.laid_points
                for _, (kind, _, part) in self.by_player
            }
        )

    def parts(self, table: Table) -> list[Part]:
        """Give the parts of those who play, in seat order."""
        by_player = dict(self.by_player)
        parts = []
        for kind, typed, part in (
            by_player[player] for player in table.players if player in by_player
        ):
            if part.laid_points < 0:
                raise IllegalError(
                    "{word:q} is negative, and cards are worth 0 or more.", word=typed[0]
                )
            if kind is not _ClauseKind.SITS_OUT:
                parts.append(part)
        return parts

    def _where(self, ace: LooseAce, moment: Moment) -> AmbiguousError:
        """Ask where an ace was laid off. Each choice is its player's part with the ace placed."""
        table, part = moment.table, dict(self.by_player)[ace.player].part
        values = table.rules_as(TreppenrommeRules).aces

        def placed(place: AcePlace) -> Choice:
            lay_offs = list(part.lay_offs)
            lay_offs[ace.at] = lay_offs[ace.at]._replace(place=place)
            clause = part_clause(part._replace(lay_offs=tuple(lay_offs)), table)
            return Choice(clause, Message(_WHERE[place].text, points=values[place]), place[0])

        # Until every meld is in, one that is yet to come may have taken the ace.
        places = [*LAID_PLACES] if self.missing(moment) else ace.places
        return where_the_ace_went(ace._replace(places=places), table).offering(
            [*map(placed, places)]
        )


def _repeats(whole: Part | None, given: _GivenClause) -> bool:
    """Tell whether a part of a whole hand has all that a clause says. None is sitting out."""
    if whole is None or given.kind is _ClauseKind.SITS_OUT:
        return whole is None and given.kind is _ClauseKind.SITS_OUT
    return all(not said or said == has for said, has in zip(given.part, whole, strict=True))


def _with_slashes(clauses: Sequence[Clause], table: Table) -> Sequence[Clause]:
    """Read a lone number as out in a line that has a slash, so that `Ben 80` is `Ben 80/`."""
    if not any(SLASH in (c[-1] if c[1:] else c[0].partition("=")[2]) for c in clauses):
        return clauses
    blocked = any(normalise(clause[0]) == BLOCKED for clause in clauses)
    slashed = []
    for name, *words in clauses:
        lone = len(words) == 1 and "=" not in name and is_points(words[0]) and words[0][0] != "+"
        if lone and _THREE_DIGITS.search(words[0]) and not blocked:
            raise AmbiguousError(
                "{word:q} may be meant as cards.",
                "If {name} is out with that many points, write {word}/. Otherwise give the melds "
                "and the ending.",
                word=words[0],
                name=name,
            )
        slashed.append([name, words[0] + SLASH] if lone and not blocked else [name, *words])
    return slashed


def _parse_clause(clause: Clause, table: Table) -> tuple[int | None, _GivenClause]:
    if normalise(clause[0]) == BLOCKED:
        if len(clause) > 1:
            raise UnreadableError("{word:q} needs a comma before it.", word=clause[1])
        return None, _GivenClause(_ClauseKind.PART, clause, Part(-1))
    if len(clause) == 2 and plain_minus(clause[1]) == SITS_OUT:
        clause = [f"{clause[0]}={SITS_OUT}"]
    if len(clause) == 1 and looks_named(clause, table, KEYWORDS):
        side, points = parse_named_points(clause[0], table)
        [player] = table.sides[side]
        kind = _ClauseKind.SITS_OUT if points is None else _ClauseKind.NAMED
        return player, _GivenClause(kind, clause, Part(player, laid_points=points or 0))
    part = parse_part(clause, table)
    return part.player, _GivenClause(_ClauseKind.PART, clause, part)


def _whole(part: Part, table: Table) -> _GivenClause:
    return _GivenClause(
        _ClauseKind.PART, part_clause(part, table) if part.player >= 0 else [BLOCKED], part
    )


def _lone(player: int, word: str, table: Table) -> _GivenClause:
    _, given = _parse_clause([f"{table.names[player]}={word}"], table)
    if given.kind is _ClauseKind.SITS_OUT:
        return given
    return _GivenClause(_ClauseKind.LONE, [*given.typed, OUT], given.part._replace(out=True))


def _joined(laid: _GivenClause, ending: _GivenClause) -> _GivenClause | None:
    """Join two clauses, if the first has only what was laid and the second only the ending."""
    if (
        laid.kind not in (_ClauseKind.PART, _ClauseKind.NAMED)
        or ending.kind is not _ClauseKind.PART
    ):
        return None
    if laid.part.has_ending or ending.part.laid_anything or not ending.part.has_ending:
        return None
    if "=" in ending.typed[0] or ending.typed[-1].startswith(f"0{SLASH}"):
        return None  # It says that nothing was laid.
    _, melds, lay_offs, laid_points, *_ = laid.part
    part = ending.part._replace(melds=melds, lay_offs=lay_offs, laid_points=laid_points)
    return _GivenClause(_ClauseKind.PART, [*laid.typed, *ending.typed[1:]], part)
