"""Treppenrommé's form takes what each player laid and has left, in points or as cards."""

from collections.abc import Mapping, Sequence

from scorekeeper.core.cards import ACE, ENGLISH, RANKS
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.words import quote
from scorekeeper.engine.counted import SITS_OUT
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import (
    SITS_OUT_FIELD,
    Control,
    Editor,
    Field,
    Filled,
    Form,
    SidesEditor,
    check_alone,
    contradiction,
    points_in,
)
from scorekeeper.engine.scoring import Item
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import OUT, Laid
from scorekeeper.games.treppenromme.melds import AcePlace, Part
from scorekeeper.games.treppenromme.scoring import LAID, LEFT

_MELDS, _LAY_OFFS, _HELD = "melds", "lay-offs", "held"
_ACES = {
    AcePlace.SET: Message("A on a set"),
    AcePlace.HIGH: Message("A high"),
    AcePlace.CORNER: Message("A corner"),
    AcePlace.LOW: Message("A low"),
}


class TreppenrommeForm(Form):
    hint = Message("Count in points: what you laid on the table, and what is left in your hand.")

    def fields(self, table: Table) -> Sequence[Field]:
        ranks, ace = [table.cards.rank(rank) for rank in RANKS], table.cards.rank(ACE)
        lay_offs = [(rank, f"+{rank} ") for rank in ranks if rank != ace]
        lay_offs += [(str(label), f"+{ace}:{local_word(place)} ") for place, label in _ACES.items()]
        sat_out = SITS_OUT_FIELD._replace(rules_out=(LAID, LEFT, OUT, _MELDS, _LAY_OFFS, _HELD))
        return [
            Field(LAID, Message("Laid"), Control.NUMBER, rules_out=(_MELDS, _LAY_OFFS)),
            Field(LEFT, Message("Left"), Control.NUMBER, rules_out=(_HELD,)),
            Field(OUT, Message("Out of cards"), Control.SWITCH, rules_out=(LEFT, _HELD)),
            *([sat_out] if table.players[2:] else []),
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
        if len(endings) > 1 or (laid and points_in(filled, LAID)):
            raise contradiction(name)
        if not endings:
            return " ".join([name if laid else f"{name}={points_in(filled, LAID)}", *laid])
        if not laid and _HELD not in filled:
            return f"{name} {points_in(filled, LAID)}/{points_in(filled, LEFT) or ''}"
        if _HELD in filled:
            ending = [
                LEFT,
                *(ENGLISH.spell(table.cards.parse(w), " ") for w in filled[_HELD].split()),
            ]
        else:
            ending = [f"{LEFT}={left}" if (left := points_in(filled, LEFT)) else OUT]
        return " ".join([name if laid else f"{name}={points_in(filled, LAID)}", *laid, *ending])

    def check_complete(self, name: str, filled: Filled) -> None:
        if not filled.keys() & {LEFT, OUT, _HELD, SITS_OUT_FIELD.key}:
            raise UnreadableError(
                "Say what {name} has left, or that {name} is out of cards.", name=name
            )
        is_out = OUT in filled or (LEFT in filled and not points_in(filled, LEFT))
        if is_out and not (filled.keys() & {_MELDS, _LAY_OFFS} or points_in(filled, LAID)):
            raise UnreadableError("{name} is out of cards, so say what {name} laid.", name=name)

    def laid_points(self, items: Sequence[Item]) -> int:
        return super().laid_points([item for item in items if item.kind != LEFT])

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        return _LaidEditor(self, entry, moment.table) if isinstance(entry, Laid) else None


class _LaidEditor(SidesEditor):
    def __init__(self, form: Form, hand: Laid, table: Table) -> None:
        filled: dict[int, Filled] = {p: {SITS_OUT_FIELD.key: "on"} for p in hand.sitting_out}
        filled |= {part.player: _as_filled(part, table) for part in hand.parts}
        super().__init__(form, filled, table)
        self._was_blocked = hand.blocked

    def line(self, filled: Mapping[int, Filled]) -> str:
        """Write the corrected hand. A blocked one stays blocked, unless someone is now out."""
        is_out = any(OUT in own or own.get(LEFT) == "0" for own in filled.values())
        return super().line(filled) + (f", {BLOCKED}" if self._was_blocked and not is_out else "")


def _as_filled(part: Part, table: Table) -> Filled:
    spell = table.cards.spell
    lay_offs = (
        f"+{spell([card])}" + (f":{local_word(at)}" if at else "") for card, at in part.lay_offs
    )
    fields = {
        LAID: "" if part.melds or part.lay_offs else str(part.laid_points),
        LEFT: str(part.left_points or ""),
        OUT: "on" if part.out else "",
        _MELDS: " ".join(spell(meld.cards) for meld in part.melds),
        _LAY_OFFS: " ".join(lay_offs),
        _HELD: spell(part.left, " "),
    }
    return {key: text for key, text in fields.items() if text}


def _english(word: str, table: Table) -> str:
    return ENGLISH.spell(table.cards.parse(word))
