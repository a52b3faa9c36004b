"""This module says what the cards in a phone's form are worth while it is being filled in."""

import re

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import tr
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Moment, PartWorth, UnfinishedHand
from scorekeeper.engine.form import Control
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import parse_as_part
from scorekeeper.notation.forms import Posted, part_line
from scorekeeper.views.wording.items import with_points

_LAST_WORD = re.compile(r"\S+$")


def worth(posted: Posted, moment: Moment) -> str:
    """Add up each side's cards. A meld that is still being tapped in is left out for now."""
    try:
        return _totals(posted, moment)
    except ScorekeeperError:
        rows = game_of(moment.table).form.rows(moment.table)
        names = {f"{f.key}-{row.number}": f.control for row in rows for f in row.fields}
        finished = {
            name: _LAST_WORD.sub("", text) if names[name] is Control.CARDS else text
            for name, text in posted.items()
            if name in names
        }
        return _totals(finished, moment) if any(map(str.strip, finished.values())) else ""


def _totals(posted: Posted, moment: Moment) -> str:
    table = moment.table
    words = split(part_line(posted, table))[1:]
    hand = parse_as_part(words, moment._replace(table=table.in_english()), None).value
    assert isinstance(hand, UnfinishedHand)
    hand.check(table)
    return " ".join(_total(side, table) for side in hand.so_far(table) if side.items)


def _total(so_far: PartWorth, table: Table) -> str:
    return tr(
        "{name} has laid {points}: {items}.",
        name=table.side_names[so_far.side],
        points=game_of(table).form.laid_points(so_far.items),
        items=", ".join(with_points(item, table) for item in so_far.items),
    )
