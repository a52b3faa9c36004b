"""Treppenrommé's form: what each player laid and has left, in points or as cards."""

from collections.abc import Sequence

from scorekeeper.core.cards import ACE, ENGLISH, RANKS
from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.words import quote
from scorekeeper.games.counted import SITS_OUT
from scorekeeper.games.form import (
    SITS_OUT_FIELD,
    Control,
    Field,
    Filled,
    Form,
    check_alone,
    points_in,
)
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.entry import OUT
from scorekeeper.games.treppenromme.melds import Place
from scorekeeper.games.treppenromme.values import LAID, LEFT

_MELDS, _LAY_OFFS, _HELD = "melds", "lay-offs", "held"
_ACES = {
    Place.SET: Message("A on a set"),
    Place.HIGH: Message("A high"),
    Place.CORNER: Message("A corner"),
    Place.LOW: Message("A low"),
}


class TreppenrommeForm(Form):
    def fields(self, table: Table) -> Sequence[Field]:
        ranks, ace = [table.cards.rank(rank) for rank in RANKS], table.cards.rank(ACE)
        lay_offs = [(rank, f"+{rank} ") for rank in ranks if rank != ace]
        lay_offs += [(str(label), f"+{ace}:{place} ") for place, label in _ACES.items()]
        return [
            Field(LAID, Message("Laid"), Control.NUMBER),
            Field(LEFT, Message("Left"), Control.NUMBER),
            Field(OUT, Message("Out of cards"), Control.SWITCH),
            *([SITS_OUT_FIELD] if table.players[2:] else []),
            Field(
                _MELDS,
                Message("Melds"),
                Control.CARDS,
                [*zip(ranks, ranks, strict=True), (tr("Next meld"), " ")],
            ),
            Field(_LAY_OFFS, Message("Laid off"), Control.CARDS, lay_offs),
            Field(
                _HELD, Message("Cards left"), Control.CARDS, [(rank, f"{rank} ") for rank in ranks]
            ),
        ]

    def clause(self, name: str, filled: Filled, table: Table) -> str:
        check_alone(SITS_OUT_FIELD.key, name, filled)
        if SITS_OUT_FIELD.key in filled:
            return f"{name}={SITS_OUT}"
        laid = [_english(word, table) for word in filled.get(_MELDS, "").split()]
        for word in filled.get(_LAY_OFFS, "").replace("+", " ").split():
            cards, colon, place = word.partition(":")
            laid.append(f"+{_english(cards, table)}{colon}{quote(place) if colon else ''}")
        endings = filled.keys() & {LEFT, OUT, _HELD}
        if points_in(filled, LEFT) == 0 and OUT in endings:
            endings.discard(LEFT)
        if len(endings) > 1 or (laid and LAID in filled):
            raise AmbiguousError(
                "{name} has two things filled in that rule each other out.", "Clear one.", name=name
            )
        if not endings:
            return " ".join([name if laid else f"{name}={points_in(filled, LAID)}", *laid])
        if not laid and _HELD not in filled:
            return f"{name} {points_in(filled, LAID)}/{points_in(filled, LEFT) or ''}"
        if _HELD in filled:
            ending = [
                LEFT,
                *(ENGLISH.spell(table.cards.read(w), " ") for w in filled[_HELD].split()),
            ]
        else:
            ending = [f"{LEFT}={left}" if (left := points_in(filled, LEFT)) else OUT]
        return " ".join([name if laid else f"{name}={points_in(filled, LAID)}", *laid, *ending])

    def check_whole(self, name: str, filled: Filled) -> None:
        if not filled.keys() & {LEFT, OUT, _HELD, SITS_OUT_FIELD.key}:
            raise UnreadableError(
                "Say what {name} has left, or that {name} is out of cards.", name=name
            )


def _english(word: str, table: Table) -> str:
    return ENGLISH.spell(table.cards.read(word))
