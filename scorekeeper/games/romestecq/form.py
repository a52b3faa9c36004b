"""Romestecq's form has a button for each meld, and one for the last trick."""

from collections.abc import Mapping

from scorekeeper.core.cards import ACE, ENGLISH, JACK, KING, QUEEN, TEN
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import (
    Button,
    Control,
    Editor,
    Field,
    Filled,
    Form,
    FormRow,
    chosen,
    player_list,
)
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.romestecq.entry import Announced, write_announcement
from scorekeeper.games.romestecq.melds import HIGH_TRICHE, NEED_A_RANK, PACK, STECQ, Meld, MeldKind
from scorekeeper.games.romestecq.rules import RomestecqRules

_CARDS = {
    MeldKind.ROME: Message("a pair, 6 to {queen}"),
    MeldKind.DOUBLE_ROME: Message("{king}{king} or {ace}{ace}"),
    MeldKind.VILLAGE: Message("{queen}{jack} in two suits"),
    MeldKind.TRICHE: Message("three of a kind"),
    MeldKind.DOUBLE_NINGRE: Message("two pairs of {ace}, {king}, {ten}"),
    MeldKind.VIRLIQUE: Message("four of a kind"),
}
_RANKS = {"ten": TEN, "jack": JACK, "queen": QUEEN, "king": KING, "ace": ACE}


class RomestecqForm(Form):
    def buttons(self, table: Table) -> list[Button]:
        """Give the buttons. That of a triche or a virlique has no rank, which is then asked."""
        rules = table.rules_as(RomestecqRules)
        letters = {name: table.cards.rank(rank) for name, rank in _RANKS.items()}
        melds = [
            Button(
                kind,
                str(Meld(kind)),
                f"meld {{name}} {kind}",
                cards.format(**letters),
                _worth(kind, rules),
                after_the_win=kind is MeldKind.VIRLIQUE,
            )
            for kind, cards in _CARDS.items()
        ]
        last_trick = Button(
            STECQ,
            Message("last trick"),
            f"hand {{name}} {STECQ}",
            Message("ends the hand"),
            f"−{rules.stecq}",
        )
        return [*melds, last_trick, *super().buttons(table)]

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        return _MeldsEditor(entry, moment.table) if isinstance(entry, Announced) else None

    def with_late_meld(self, hand: Entry, line: str, table: Table) -> str | None:
        verb, _, meld = line.partition(" ")
        if verb != Verb.MELD or not isinstance(hand, Announced):
            return None
        return f"{Verb.HAND} {meld}, {hand.write(table.in_english())}"


def _worth(kind: MeldKind, rules: RomestecqRules) -> str:
    """Say what a meld takes off the score. A triche is worth more in aces or kings."""
    if kind is MeldKind.VIRLIQUE:
        return tr("wins")
    keys = (kind, HIGH_TRICHE) if kind is MeldKind.TRICHE else (kind,)
    return "/".join(dict.fromkeys(f"−{rules.points[key]}" for key in keys))


class _MeldsEditor(Editor):
    """A form with a row for each meld, a spare one for a forgotten meld, and the last trick."""

    def __init__(self, entry: Announced, table: Table) -> None:
        self._entry, self._table = entry, table
        self._who = player_list("who", Message("Whose"), table)
        melds = {"": tr("no meld")}
        for kind in _CARDS:
            for rank in PACK if kind in NEED_A_RANK else [None]:
                words = f"{kind} {ENGLISH.rank(rank)}" if rank else kind
                melds[words] = str(Meld(kind, rank))
        for each in entry.announcements:  # At the prompt, one may have been given by its cards.
            words = write_announcement(each, table.in_english())
            melds.setdefault(words, ", ".join(map(str, each.melds)))
        options = [(label, words) for words, label in melds.items()]
        self._meld = Field("meld", Message("Meld"), Control.LIST, options)

    def rows(self) -> list[FormRow]:
        entry, english = self._entry, self._table.in_english()
        fields = [self._who, self._meld]
        # A line's only meld cannot be taken out, since a phone cannot delete a line.
        is_alone = len(entry.announcements) == 1 and entry.stecq is None
        kept = [self._who, self._meld._replace(options=self._meld.options[1:])]
        rows = [
            FormRow(
                at,
                "",
                kept if is_alone else fields,
                {"who": str(a.player), "meld": write_announcement(a, english)},
            )
            for at, a in enumerate(entry.announcements)
        ]
        rows.append(FormRow(len(rows), Message("A meld that was forgotten"), fields))
        if entry.stecq is not None:
            taker = {"who": str(entry.stecq)}
            rows.append(FormRow(len(rows), Message("The last trick"), [self._who], taker))
        return rows

    def line(self, filled: Mapping[int, Filled]) -> str:
        clauses = []
        for row in self.rows():
            own = filled[row.number]
            if words := chosen(self._meld, own) if row.fields[1:] else STECQ:
                clauses.append(f"{self._table.typed(int(chosen(self._who, own)))} {words}")
        if not clauses:
            raise IllegalError("A phone cannot remove a whole line. The scorekeeper can.")
        return f"{self._entry.verb} {', '.join(clauses)}"
