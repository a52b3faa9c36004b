"""Items and entries in words."""

from collections.abc import Iterable

from scorekeeper.core.cards import RANK_NAMES
from scorekeeper.core.messages import Message, tr
from scorekeeper.engine.entry import Term
from scorekeeper.engine.scoring import Aces, Item, Multiplied, Note, Reason, Remark
from scorekeeper.engine.table import Table

_LABELS = {
    "lay-off": Message("{cards} laid off"),
    "join": Message("joined with"),
    "laid": Message("laid"),
    "left": Message("left"),
    "penalty": Message("penalty"),
    "counted": Message("counted"),
    "final": Message("to match the paper sheet"),
}
"""By an item's kind. Melds keep their names, and offences those by which they are typed."""
_MELDS = {"high-triche": "triche", "double-rome": "double rome", "double-ningre": "double ningre"}
_ACES = {
    "set": (Message("ace in a set {points}"), Message("each ace in a set {points}")),
    "high": (Message("high ace {points}"), Message("each high ace {points}")),
    "corner": (Message("corner ace {points}"), Message("each corner ace {points}")),
    "low": (Message("low ace {points}"), Message("each low ace {points}")),
    "left": (Message("ace {points}"), Message("each ace {points}")),
}
_REMARKS = {
    Remark.AFTER_THE_WIN: Message("after the win"),
    Remark.FORFEIT: Message("forfeit"),
    Remark.HIGHEST_WINS: Message("the highest wins"),
    Remark.BEATEN: Message("beaten by a higher one"),
}
_TERMS = {
    "laid": Message("laid {value}"),
    "out": Message("out"),
    "left": Message("left {value}"),
    "left-points": Message("left {value}"),
    "-": Message("sat out"),
    "blocked": Message("blocked"),
}


def label(item: Item, table: Table) -> str:
    cards = table.cards.spell(item.cards)
    words = _LABELS.get(item.kind)
    what = words.format(cards=cards) if words else cards or _MELDS.get(item.kind, item.kind)
    if item.rank:
        what = tr("{meld} of {ranks}", meld=what, ranks=RANK_NAMES[item.rank])
    if item.whose is None:
        return what
    name = table.names[item.whose]
    return (
        tr("{name}'s hand", name=name)
        if item.kind == "left"
        else tr("{name}'s {what}", name=name, what=what)
    )


def reason(item: Item, table: Table) -> str:
    return _noted(label(item, table), item)


def with_points(item: Item, table: Table) -> str:
    return _noted(f"{label(item, table)} {item.points}", item)


def clause(player: int | None, terms: Iterable[Term], table: Table) -> str:
    """As it would be said, without the quotes and signs that only a file needs."""
    words = [_TERMS[kind].format(value=value) if kind else value for kind, value in terms]
    return " ".join(words if player is None else [table.names[player], *words])


def _noted(text: str, item: Item) -> str:
    return f"{text} ({'; '.join(map(_note, item.notes))})" if item.notes else text


def _note(note: Note) -> str:
    match note:
        case Aces(None):
            return tr("ace not yet placed")
        case Aces(str(place), each, number):
            return _ACES[place][number > 1].format(points=each)
        case Multiplied(2, base):
            return tr("laid nothing: doubled from {base}", base=base)
        case Multiplied(factor, base):
            return tr("laid nothing: times {factor} from {base}", factor=factor, base=base)
        case Reason(text):
            return text
    assert isinstance(note, Remark)
    return str(_REMARKS[note])


def by_side(items: Iterable[Item], table: Table) -> list[tuple[str, str]]:
    """Each side's name, with where its points came from."""
    reasons: dict[int, list[str]] = {side: [] for side in table.order}
    for item in items:
        reasons[item.side].append(with_points(item, table))
    return [(table.side_names[side], ", ".join(each)) for side, each in reasons.items() if each]
