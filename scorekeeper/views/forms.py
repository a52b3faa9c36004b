"""What a form is worth while it is being filled in."""

from collections.abc import Mapping

from scorekeeper.core.messages import tr
from scorekeeper.core.words import split
from scorekeeper.games.entry import Moment, UnfinishedHand
from scorekeeper.notation.entries import read_as_part
from scorekeeper.notation.forms import line_of
from scorekeeper.views.items import with_points


def worth(form: Mapping[str, str], moment: Moment) -> str:
    table = moment.table
    line = line_of(form, table, unfinished=True).line
    hand = read_as_part(split(line)[1:], moment._replace(table=table.in_english()), None).value
    assert isinstance(hand, UnfinishedHand)
    hand.check(table)
    return " ".join(
        tr(
            "{name}: {items}.",
            name=table.side_names[side],
            items=", ".join(with_points(item, table) for item in items),
        )
        for side, items, _ in hand.so_far(table)
        if items
    )
