"""Treppenrommé's form takes what each player laid and has left, in points or as cards."""

from scorekeeper.core.cards import ACE, ENGLISH, RANKS
from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.words import join, quote
from scorekeeper.engine.controls import (
    ON,
    PLUS,
    Control,
    Field,
    Filled,
    FormPage,
    FormRow,
    HandPages,
    Option,
    Posted,
    by_player,
    for_player,
    points_in,
)
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import AWAY, Editor, Form, SidesEditor, Viewer
from scorekeeper.engine.scoring import PART
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme.entry import OUT, OUT_IN_WORDS, Laid, part_clause
from scorekeeper.games.treppenromme.melds import AcePlace, Part
from scorekeeper.games.treppenromme.scoring import LAID, LEFT, laid_items, worth

_MELDS, _LAY_OFFS, _HELD = "melds", "lay-offs", "held"
_ACES = {
    AcePlace.SET: Message("on a set"),
    AcePlace.HIGH: Message("high"),
    AcePlace.CORNER: Message("corner"),
    AcePlace.LOW: Message("low"),
}
_I_AM_OUT = Message("I am out")


class TreppenrommeForm(Form):
    def pages(self, viewer: Viewer) -> HandPages:
        player, table = viewer.player, viewer.moment.table
        laid, left, out = self.side_fields(player, table)
        away = Field(f"{AWAY}-{player}", Message("I sat out"), Control.SWITCH)
        switches = [out._replace(label=_I_AM_OUT), *[away] * bool(table.players[2:])]
        rows = [FormRow([laid, left._replace(label=Message("Left in hand"))]), FormRow(switches)]
        count = FormPage("count", Message("My count"), rows, part=str(player))
        return HandPages([count], [_picker(player, table), self.grid(table)])

    def side_fields(self, player: int, table: Table) -> list[Field]:
        away, out = f"{AWAY}-{player}", f"{OUT}-{player}"
        return [
            Field(f"{LAID}-{player}", Message("Laid"), Control.NUMBER, [PLUS], hidden_by=[away]),
            Field(f"{LEFT}-{player}", Message("Left"), Control.NUMBER, [PLUS], "", [away, out]),
            Field(out, OUT_IN_WORDS, Control.SWITCH, hidden_by=[away]),
        ]

    def clause(self, player: int, filled: Filled, table: Table) -> str:
        name, laid = table.names[player], _laid_cards(filled)
        is_out = OUT in filled or (LEFT in filled and not points_in(filled, LEFT))
        if not (is_out or filled.keys() & {LEFT, _HELD}):
            raise UnreadableError(
                "Say what {name} has left, or that {name} is out of cards.", name=name
            )
        if is_out and not (laid or points_in(filled, LAID)):
            raise UnreadableError("{name} is out of cards, so say what {name} laid.", name=name)
        if not (laid or _HELD in filled):
            left = "" if is_out else points_in(filled, LEFT)
            return f"{quote(name)} {points_in(filled, LAID)}/{left}"
        ending = [OUT] if is_out else [LEFT, *_cards(filled.get(_HELD, ""))]
        return join([name, *laid, *ending])

    def begun(self, posted: Posted, moment: Moment) -> str:
        """Write the cards that are laid, without a meld that is still too short."""
        clauses = []
        for player, filled in by_player(posted, moment.table).items():
            melds = " ".join(m for m in filled.get(_MELDS, "").split() if m.count(".") > 1)
            if laid := _laid_cards({**filled, _MELDS: melds}):
                clauses.append(join([moment.table.names[player], *laid]))
        return f"/{PART} {', '.join(clauses)}" if clauses else super().begun(posted, moment)

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        if isinstance(entry, Laid):
            return _LaidEditor(entry, moment.table)
        return super().editor(entry, moment)


def _picker(player: int, table: Table) -> FormPage:
    """Give the page on which a player taps their cards, to have them added up."""
    ranks = [Option(ENGLISH.rank(rank), table.cards.rank(rank)) for rank in RANKS]
    ace = Option(ENGLISH.rank(ACE), table.cards.rank(ACE))
    aces = [ace._replace(value=f"{ace.value}:{at}", note=where) for at, where in _ACES.items()]
    lay_offs = [*(each for each in ranks if each != ace), *aces]
    out = f"{OUT}-{player}"
    fields = [
        Field(
            f"{_MELDS}-{player}",
            Message("Melds"),
            Control.CARDS,
            [*ranks, Option(" ", Message("Next meld"))],
        ),
        Field(f"{_LAY_OFFS}-{player}", Message("Laid off"), Control.CARDS, lay_offs),
        Field(f"{_HELD}-{player}", Message("Left in hand"), Control.CARDS, ranks, hidden_by=[out]),
    ]
    rows = [
        FormRow(fields[:1]),
        FormRow(fields[1:]),
        FormRow([Field(out, _I_AM_OUT, Control.SWITCH)]),
    ]
    return FormPage("cards", Message("Count my cards"), rows, part=str(player))


def _cards(pile: str) -> list[str]:
    return pile.replace(".", " ").split()


def _laid_cards(filled: Filled) -> list[str]:
    """Give the words for a player's melds and lay-offs."""
    melds = [meld.replace(".", "") for meld in filled.get(_MELDS, "").split()]
    return [*melds, *(f"+{card}" for card in _cards(filled.get(_LAY_OFFS, "")))]


class _KeepingCards(TreppenrommeForm):
    """A form that shows each part of a hand as points, and keeps the cards of those left alone."""

    def __init__(self, hand: Laid) -> None:
        self._parts = {part.player: part for part in hand.parts}

    def clause(self, player: int, filled: Filled, table: Table) -> str:
        part = self._parts.get(player)
        if part and filled == _in_points(part, table):
            return join(part_clause(part, table.in_english()))
        return super().clause(player, filled, table)


class _LaidEditor(SidesEditor):
    def __init__(self, hand: Laid, table: Table) -> None:
        filled = {f"{AWAY}-{player}": ON for player in hand.sitting_out}
        for part in hand.parts:
            filled |= for_player(_in_points(part, table), part.player)
        super().__init__(_KeepingCards(hand), filled, table)
        self._was_blocked = hand.blocked

    def line(self, posted: Posted) -> str:
        """Write the corrected hand. A blocked one stays blocked, unless someone is now out."""
        rows = by_player(posted, self._table).values()
        is_out = any(OUT in own or own.get(LEFT) == "0" for own in rows)
        return super().line(posted) + (f", {BLOCKED}" if self._was_blocked and not is_out else "")


def _in_points(part: Part, table: Table) -> Filled:
    laid = sum(item.points for item in laid_items(part, table))
    ending = {OUT: ON} if part.out else {LEFT: str(worth(part, table) - laid or "")}
    return {key: text for key, text in ({LAID: str(laid)} | ending).items() if text}
