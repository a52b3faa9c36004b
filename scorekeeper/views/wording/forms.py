"""Says what a phone's form is worth while it is being filled in."""

import re

from scorekeeper.core.cards import ENGLISH
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import tr
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment, PartWorth, UnfinishedHand
from scorekeeper.engine.form import Control, Posted
from scorekeeper.engine.table import Table
from scorekeeper.notation.entries import parse_as_part
from scorekeeper.notation.forms import corrected_line, line_of
from scorekeeper.partie.journal import Action
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.request import Request
from scorekeeper.partie.step import Waiting, step
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.items import by_side, with_points

_LAST_WORD = re.compile(r"\S+$")


def worth(posted: Posted, partie: Partie) -> str:
    """Say what a form would score so far."""
    if partie.sheet.table.format.form.shows_score(posted):
        return _score(posted, partie)
    return _worth_of_cards(posted, partie.sheet.moment())


def _score(posted: Posted, partie: Partie) -> str:
    """Give the score that a form would store, with its working."""
    sheet, label = partie.sheet, posted.get("edit")
    if label:
        old = sheet.lines[sheet.position(label)]
        request = Request(split(corrected_line(posted, old.entry, old.before)), Action.EDIT, label)
    elif posted.get("hand", str(sheet.moment().hand)) != str(sheet.moment().hand):
        return ""  # They must not be mixed with the parts of another hand.
    else:
        request = Request(split(line_of(posted, sheet.moment())), may_be_part=True)
    result = step(sheet, partie.hand, request._replace(letters=ENGLISH, is_unfinished=True))
    if isinstance(result, Waiting):
        summary = " ".join(map(str, result.hand.summary(sheet.moment())))
        return summary and tr("Once this is sent: {summary}", summary=summary)
    working = _working(result.line, posted.get("by", ""))
    return "\n".join(filter(None, [", ".join(phrases.moves(result.line)), working]))


def _working(line: Line, me: str) -> str:
    """Say how a score was worked out. Where each side has its own working, it is the reader's."""
    table = line.before.table
    noted = list(dict.fromkeys(item.side for item in line.scored.items if item.notes))
    own = table.side_of.get(-1 if (player := table.seated(me)) is None else player)
    shown = [own] if own in noted else noted[:1]
    items = [item for item in line.scored.items if item.side in shown]
    return "".join(f"{name}: {working}" for name, working in by_side(items, table))


def _worth_of_cards(posted: Posted, moment: Moment) -> str:
    """Add up each side's cards. A meld that is still being tapped in is left out for now."""
    try:
        return _totals(posted, moment)
    except ScorekeeperError:
        rows = moment.table.format.form.rows(moment.table)
        names = {f"{f.key}-{row.number}": f.control for row in rows for f in row.fields}
        finished = {
            name: _LAST_WORD.sub("", text) if names[name] is Control.CARDS else text
            for name, text in posted.items()
            if name in names
        }
        return _totals(finished, moment) if any(map(str.strip, finished.values())) else ""


def _totals(posted: Posted, moment: Moment) -> str:
    table = moment.table
    words = split(table.format.form.part_line(posted, table))[1:]
    hand = parse_as_part(words, moment._replace(table=table.in_english()), None).value
    assert isinstance(hand, UnfinishedHand)
    hand.check(moment)
    return " ".join(_total(side, table) for side in hand.so_far(table) if side.items)


def _total(so_far: PartWorth, table: Table) -> str:
    return tr(
        "{name} has laid {points}: {items}.",
        name=table.side_names[so_far.side],
        points=table.format.form.laid_points(so_far.items),
        items=", ".join(with_points(item, table) for item in so_far.items),
    )
