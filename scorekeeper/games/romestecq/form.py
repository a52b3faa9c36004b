"""Romestecq's form has a button for each meld, and one for the last trick."""

from collections.abc import Sequence

from scorekeeper.core.cards import ACE, ENGLISH, JACK, KING, QUEEN, TEN
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.controls import (
    Control,
    Field,
    FormPage,
    FormRow,
    HandPages,
    Option,
    Posted,
    chosen,
    player_options,
)
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.form import Editor, Form, Viewer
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
_FOR, _MELD, _KIND = "for", "meld", "kind"
_RANKS = {"ten": TEN, "jack": JACK, "queen": QUEEN, "king": KING, "ace": ACE}


class RomestecqForm(Form):
    def pages(self, viewer: Viewer) -> HandPages:
        table, stecq = viewer.moment.table, viewer.moment.table.rules_as(RomestecqRules).stecq
        note = Message("{cards}: {worth}", cards=Message("ends the hand"), worth=f"−{stecq}")
        last_trick = Option(STECQ, Message("last trick"), note=note, closes_the_hand=True)
        page = _melds_page(viewer, list(_CARDS))
        row = FormRow([Field(_MELD, last_trick.label, Control.TAPS, [last_trick])])
        counted = self.grid(table)._replace(title=Message("Counted points"))
        return HandPages([page._replace(rows=[*page.rows, row])], [counted])

    def after_the_win(self, viewer: Viewer) -> Sequence[FormPage]:
        page = _melds_page(viewer, [MeldKind.VIRLIQUE])
        return [page._replace(key="late-meld", title=Message("A virlique on the same trick"))]

    def line(self, posted: Posted, moment: Moment) -> str:
        if not posted.get(_MELD):
            return f"{Verb.HAND} {self.clauses(posted, moment.table)}"
        verb = Verb.HAND if posted[_MELD] == STECQ else Verb.MELD
        return f"{verb} {_clause(posted, moment.table)}"

    def editor(self, entry: Entry, moment: Moment) -> Editor | None:
        if isinstance(entry, Announced):
            return _MeldsEditor(entry, moment.table)
        return super().editor(entry, moment)


def _melds_page(viewer: Viewer, kinds: Sequence[MeldKind]) -> FormPage:
    """Give a page with a button for each meld. That of a triche or a virlique shows the ranks."""
    table, rules = viewer.moment.table, viewer.moment.table.rules_as(RomestecqRules)
    letters = {name: table.cards.rank(rank) for name, rank in _RANKS.items()}

    def option(kind: MeldKind) -> Option:
        cards = _CARDS[kind].format(**letters)
        note = Message("{cards}: {worth}", cards=cards, worth=_worth(kind, rules))
        return Option(kind, str(Meld(kind)), note=note)

    whose = _whose(_FOR, table)._replace(control=Control.BUTTONS, usual=str(viewer.player))
    plain = [option(kind) for kind in kinds if kind not in NEED_A_RANK]
    ranked = [option(kind) for kind in kinds if kind in NEED_A_RANK]
    fields = [
        whose._replace(stays=True),
        *[Field(_MELD, Message("Meld"), Control.TAPS, plain, hidden_by=[_KIND])] * bool(plain),
        Field(_KIND, Message("Meld"), Control.BUTTONS, ranked, is_optional=True),
    ]
    rows = [FormRow([field]) for field in fields]
    for kind in (kind for kind in kinds if kind in NEED_A_RANK):
        ranks = [Option(_words(kind, r), str(Meld(kind, r)), table.cards.rank(r)) for r in PACK]
        question = Message("Which rank is the {kind}?", kind=kind)
        field = Field(_MELD, question, Control.TAPS, ranks, shown_by=[f"{_KIND}={kind}"])
        rows.append(FormRow([field], question))
    return FormPage("melds", Message("Melds"), rows)


def _whose(name: str, table: Table) -> Field:
    return Field(name, Message("Whose"), Control.LIST, player_options(table.players, table))


def _words(kind: MeldKind, rank: int | None) -> str:
    return f"{kind} {ENGLISH.rank(rank)}" if rank else kind


def _every_meld() -> dict[str, str]:
    """Give the name of each meld that a phone can choose, by its words."""
    ranks = ((kind, rank) for kind in _CARDS for rank in (PACK if kind in NEED_A_RANK else [None]))
    return {_words(kind, rank): str(Meld(kind, rank)) for kind, rank in ranks}


def _clause(posted: Posted, table: Table) -> str:
    """Write the meld or the last trick that was tapped, after the name of whoever has it."""
    offered = [Option(words, words) for words in (*_every_meld(), STECQ)]
    words = chosen(Field(_MELD, Message("Meld"), Control.TAPS, offered), posted)
    return f"{table.typed(int(chosen(_whose(_FOR, table), posted)))} {words}"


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
        self._said = [write_announcement(each, table.in_english()) for each in entry.announcements]
        melds = {"": tr("no meld"), **_every_meld()}
        for words, each in zip(self._said, entry.announcements, strict=True):
            melds.setdefault(words, ", ".join(map(str, each.melds)))  # It may have its cards.
        options = [Option(words, label) for words, label in melds.items()]
        self._rows = [
            [
                _whose(f"{_FOR}{at}", table),
                Field(f"{_MELD}{at}", Message("Meld"), Control.LIST, options),
            ]
            for at in range(len(self._said) + 1)
        ]

    def page(self) -> FormPage:
        entry, (*known, spare) = self._entry, self._rows
        rows = [*map(FormRow, known), FormRow(spare, Message("A meld that was forgotten"))]
        filled = {f"{_MELD}{at}": words for at, words in enumerate(self._said)}
        filled |= {f"{_FOR}{at}": str(each.player) for at, each in enumerate(entry.announcements)}
        if entry.stecq is not None:
            taker = _whose(STECQ, self._table)._replace(control=Control.BUTTONS)
            rows.append(FormRow([taker], Message("Who took the last trick?")))
            filled[STECQ] = str(entry.stecq)
        return FormPage("melds", Message("Melds"), rows, filled=filled)

    def line(self, posted: Posted) -> str:
        said = [(whose, words) for whose, meld in self._rows if (words := chosen(meld, posted))]
        said += [(_whose(STECQ, self._table), STECQ)] * (self._entry.stecq is not None)
        if not said:
            raise IllegalError("The line would have no meld. Remove it instead.")
        clauses = (f"{self._table.typed(int(chosen(who, posted)))} {words}" for who, words in said)
        return f"{self._entry.verb} {', '.join(clauses)}"

    def with_late(self, posted: Posted) -> str | None:
        if not posted.get(_MELD):
            return None
        if posted[_MELD] == STECQ:
            return self.line({**self.page().filled, STECQ: posted.get(_FOR, "")})
        old = self._entry.write(self._table.in_english())
        return f"{self._entry.verb} {_clause(posted, self._table)}, {old}"
