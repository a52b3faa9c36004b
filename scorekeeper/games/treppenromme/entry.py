"""Checks, scores and stores a whole hand of Treppenrommé."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Self

from scorekeeper.core.cards import ENGLISH, check_pack, parse_stored_cards
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.words import split
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import SAT_OUT, SITS_OUT, check_playing, says_nothing_of
from scorekeeper.engine.entry import Data, Entry, Moment, Remainder, Said, dropped
from scorekeeper.engine.scoring import Scored, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.lay_offs import check_fit
from scorekeeper.games.treppenromme.melds import AcePlace, LayOff, Meld, Part
from scorekeeper.games.treppenromme.scoring import (
    LAID,
    LEFT,
    hand_item,
    is_doubled,
    laid_items,
)

OUT, DOUBLED = "out", "doubled"
# The feats that count the hands whose ending, and whose melds, are known.
ENDING_KNOWN = "ending-known"
MELDS_KNOWN = "melds-known"
_MELD, _LAY_OFF = "meld", "lay-off"
_WRITTEN = {_MELD: " {}", _LAY_OFF: " +{}", LAID: "={}", SITS_OUT: "=-", BLOCKED: BLOCKED}
_WRITTEN |= {OUT: " out", LEFT: " left {}", "left-points": " left={}"}
OUT_IN_WORDS, BLOCKED_IN_WORDS = Message("out"), Message("blocked")
_IN_WORDS = {
    LAID: Message("laid {value}"),
    _MELD: Message("laid {value}"),
    _LAY_OFF: Message("laid off {value}"),
    OUT: OUT_IN_WORDS,
    SITS_OUT: SAT_OUT,
    BLOCKED: BLOCKED_IN_WORDS,
}
_IN_WORDS |= dict.fromkeys([LEFT, "left-points"], Message("left {value}"))
_Term = tuple[str, str]
"""One piece of a part: its key in the two tables above, and its cards or points."""


@dataclass(frozen=True, slots=True)
class Laid(Entry):
    """A hand given as what each player laid and had left, and who was out."""

    type = "laid"

    parts: tuple[Part, ...]
    blocked: bool
    sitting_out: tuple[int, ...] = ()

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(
            tuple(map(load_part, data["parts"])),
            data["blocked"],
            tuple(data.get("sitting_out", ())),
        )

    def to_data(self) -> Data:
        data: Data = {"parts": [part_data(part) for part in self.parts], "blocked": self.blocked}
        return data | {"sitting_out": self.sitting_out} if self.sitting_out else data

    @property
    def verb(self) -> Verb:
        return Verb.HAND

    @property
    def players(self) -> set[int]:
        return {part.player for part in self.parts}.union(self.sitting_out)

    def renumbered(self, number: Callable[[int], int]) -> Self:
        parts = (part._replace(player=number(part.player)) for part in self.parts)
        return type(self)(
            tuple(sorted(parts, key=lambda part: part.player)),
            self.blocked,
            tuple(sorted(map(number, self.sitting_out))),
        )

    def write(self, table: Table) -> str:
        return ", ".join(_written(*clause, table) for clause in self._terms(table))

    def in_words(self, table: Table) -> list[Said]:
        return [(player, terms_in_words(terms)) for player, terms in self._terms(table)]

    def _terms(self, table: Table) -> list[tuple[int | None, list[_Term]]]:
        by_player = {player: [(SITS_OUT, "")] for player in self.sitting_out}
        by_player |= {part.player: list(part_terms(part, table)) for part in self.parts}
        clauses = [(player, by_player[player]) for player in table.players if player in by_player]
        return [*clauses, (None, [(BLOCKED, "")])] if self.blocked else [*clauses]

    def check(self, moment: Moment) -> None:
        table = moment.table
        if len(self.parts) + len(self.sitting_out) < len(table.players):
            missing = [table.side_of[p] for p in table.players if p not in self.players]
            raise says_nothing_of(missing, table)
        if self.sitting_out:
            check_playing(len(self.parts), table.names[self.sitting_out[0]], table)
        check_parts(self.parts, self.blocked, table)
        if not self.blocked:
            if not any(part.out for part in self.parts):
                raise nobody_is_out()
            for part in self.parts:
                if part.out and not part.laid_anything:
                    name = table.names[part.player]
                    raise IllegalError(
                        "{name} is out but laid nothing.",
                        "Give the melds, or their points.",
                        name=name,
                    )
                if not (part.out or part.left or part.left_points):
                    raise IllegalError(
                        "{name} is not out, so say what is left.",
                        "Write `left 9 5` or `left=14`.",
                        name=table.names[part.player],
                    )
        check_fit(self.parts, table)

    def remainder_of(self, old: Self, moment: Moment) -> Remainder | None:
        """Find the melds and lay-offs that are left out. Points stand for all that was laid."""
        in_cards = {part.player for part in self.parts if part.melds or part.lay_offs}
        lost = [each for each in dropped(old._laid, self._laid) if each[0] in in_cards]
        rest = [_with_laid(Part(part.player), lost) for part in self.parts]
        if not lost:
            return None
        written = Laid(tuple(part for part in rest if part.laid_anything), blocked=False)
        together = replace(self, parts=tuple(_with_laid(part, lost) for part in self.parts))
        return Remainder(written.write(moment.table), together)

    @property
    def _laid(self) -> list[tuple[int, Meld | LayOff]]:
        melds = [(part.player, meld) for part in self.parts for meld in part.melds]
        return [*melds, *((part.player, card) for part in self.parts for card in part.lay_offs)]

    def score(self, moment: Moment) -> Scored:
        table = moment.table
        out = next((part.player for part in self.parts if part.out), None)
        items, taken, feats = [], [], []
        for part in self._in_seat_order(table):
            laid = laid_items(part, table)
            items += laid
            player = part.player
            feats.append((player, ENDING_KNOWN))
            if not part.laid_points:
                feats += [(player, MELDS_KNOWN), *((player, item.kind) for item in laid)]
            if out is None:
                feats.append((player, BLOCKED))
            elif part.out:
                feats.append((player, OUT))
            else:
                taken.append(hand_item(part, out, table))
                if is_doubled(part, table):
                    feats.append((player, DOUBLED))
        sat_out = tuple([table.side_of[player] for player in self.sitting_out])
        ending = out, BLOCKED_IN_WORDS if out is None else OUT_IN_WORDS
        return Scored((*items, *taken), tuple(feats), sat_out=sat_out, ending=ending)

    def _in_seat_order(self, table: Table) -> list[Part]:
        """Sort the parts by seat, since the seats may have been amended after the hand."""
        return sorted(self.parts, key=lambda part: table.players.index(part.player))


def _with_laid(part: Part, laid: Sequence[tuple[int, Meld | LayOff]]) -> Part:
    """Add to a part those of some melds and lay-offs that are its player's."""
    own = [each for player, each in laid if player == part.player]
    return part._replace(
        melds=(*part.melds, *(each for each in own if isinstance(each, Meld))),
        lay_offs=(*part.lay_offs, *(each for each in own if isinstance(each, LayOff))),
    )


def nobody_is_out() -> IllegalError:
    return IllegalError("Nobody is out.", "Say who is, or add `blocked` if the stock ran out.")


def check_parts(parts: Sequence[Part], blocked: bool, table: Table) -> None:
    """Make the checks that hold even before every player's part is in."""
    out = [table.names[part.player] for part in parts if part.out]
    if len(out) > 1:
        raise IllegalError("{out:and} are each 'out', and only one player can be.", out=out)
    if out and blocked:
        raise IllegalError("{name} is 'out', but nobody is out in a blocked hand.", name=out[0])
    for part in parts:
        name = table.names[part.player]
        if part.out and (part.left or part.left_points is not None):
            raise IllegalError("{name} cannot be 'out' and have cards 'left'.", name=name)
        if part.left_points == 0:
            raise IllegalError(
                "{name} has nothing left ('left=0'), which would be `out`.", name=name
            )
    check_pack([card for part in parts for card in part.cards], table.cards)


def part_clause(part: Part, table: Table) -> Clause:
    """Write a player's part as the words of a clause."""
    return split(_written(part.player, part_terms(part, table), table))


def _written(player: int | None, terms: Iterable[_Term], table: Table) -> str:
    words = "".join(_WRITTEN[kind].format(value) for kind, value in terms)
    return words if player is None else table.typed(player) + words


def terms_in_words(terms: Iterable[_Term]) -> list[str | Message]:
    """Say the pieces of a part as a reader is told them, and not as they are typed."""
    return [
        Message(_IN_WORDS[key].text, value=", ".join(value.partition(":")[0] for _, value in alike))
        for key, alike in groupby(terms, itemgetter(0))
    ]


def part_terms(part: Part, table: Table) -> Iterator[_Term]:
    """Give the pieces of a part in the order in which they are written."""
    spell = table.cards.spell
    if part.laid_points:
        yield LAID, str(part.laid_points)
    yield from ((_MELD, spell(meld.cards)) for meld in part.melds)
    yield from ((_LAY_OFF, spell([card]) + (f":{at}" if at else "")) for card, at in part.lay_offs)
    if part.out:
        yield OUT, ""
    if part.left:
        yield LEFT, spell(part.left, " ")
    if part.left_points is not None:
        yield "left-points", str(part.left_points)


def part_data(part: Part) -> Data:
    """Give the form in which a part is stored."""
    data: Data = {"player": part.player}
    if part.melds:
        data["melds"] = [ENGLISH.spell(meld.cards) for meld in part.melds]
    if part.lay_offs:
        data["lay_offs"] = [(ENGLISH.spell([card]), place) for card, place in part.lay_offs]
    if part.laid_points:
        data["laid_points"] = part.laid_points
    if part.out:
        data["out"] = True
    if part.left:
        data["left"] = ENGLISH.spell(part.left)
    if part.left_points:
        data["left_points"] = part.left_points
    return data


def load_part(data: Data) -> Part:
    return Part(
        data["player"],
        tuple(Meld(parse_stored_cards(cards)) for cards in data.get("melds", ())),
        tuple(
            LayOff(parse_stored_cards(card)[0], AcePlace(place) if place else None)
            for card, place in data.get("lay_offs", ())
        ),
        data.get("laid_points", 0),
        data.get("out", False),
        parse_stored_cards(data.get("left", "")),
        data.get("left_points"),
    )
