"""Recognising a sheet that has no column for each side, and saying which options would read it."""

import re
from collections import Counter
from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.text import normalise
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import has_digit
from scorekeeper.exchange.spreadsheets.columns import Column, is_numbering, option, side_name
from scorekeeper.exchange.spreadsheets.headings import is_one_of, is_over_names, is_player

_OR_PLAYERS = "If it does have a column for each side, name them with --players."


def repeats_headings(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it holds only other columns' names, as a column of dealers or soloists does."""
    known = {normalise(each.heading) for each in columns if each is not column}
    return bool(column.cells) and all(
        normalise(cell) in known or known.issuperset(map(normalise, re.split("[,+&/]", cell)))
        for cell in set(column.cells)
    )


def refuse_other_layouts(free: Sequence[Column], columns: Sequence[Column]) -> None:
    """`free` are the columns that are not known to hold something else."""
    scores = [c for c in free if c.has_numbers and not is_numbering(c, columns)]
    labels = [c for c in free if c.cells and not c.has_numbers and not repeats_headings(c, columns)]
    headed = Counter(normalise(side_name(c.heading)) for c in columns if is_player(c.heading))
    repeated = [c for c in labels if headed[normalise(side_name(c.heading))] > 1]
    names = repeated or [column for column in labels if is_over_names(column.heading)]
    if len(names) > 1 and (repeated or _recur(names) or len(scores) == len(names)):
        points = option("--points", scores[-len(names) :], columns)
        raise AmbiguousError(
            "This sheet has its players' names in the cells. Read it with "
            f"`{option('--names', names, columns)} {points}`, and add --each-row if each row is "
            f"a whole partie. {_OR_PLAYERS}"
        )
    if names and _recur(names):
        points = option("--points", _likely_points(scores), columns)
        raise AmbiguousError(
            "This sheet has a row for each player and hand. Read it with "
            f"`{option('--names', names, columns)} {points}`, where --points has just the columns "
            f"that add up to a hand's score. {_OR_PLAYERS}"
        )
    if any(_names_its_rows(column, columns, scores) for column in labels):
        raise AmbiguousError(
            "This sheet has a row for each player, with the hands across. "
            f"Read it with `--transpose`. {_OR_PLAYERS}"
        )
    seen = set()
    for column in (each for each in scores if is_player(each.heading)):
        if normalise(column.heading) in seen:
            raise AmbiguousError(
                f"{column.title} is twice among the headings. Rename one, or give the "
                "score columns by number with --players, or with --names and --points."
            )
        seen.add(normalise(column.heading))


def _likely_points(scores: Sequence[Column]) -> Sequence[Column]:
    """Beside a column headed Score, the others are likelier bids or tricks than more points."""
    own = [column for column in scores if not headings.is_total(column.heading)]
    return [column for column in own if is_one_of(column.heading, headings.UNITS)] or own or scores


def _recur(columns: Sequence[Column]) -> bool:
    names = [normalise(cell) for column in columns for cell in column.cells]
    return len(set(names)) < len(names)


def _names_its_rows(column: Column, columns: Sequence[Column], scores: Sequence[Column]) -> bool:
    if is_one_of(column.heading, headings.PLAYERS):
        return True
    own_names = len({cell for cell in column.cells if not has_digit(cell)}) == len(column.cells) > 1
    # Headings such as R1, R2 and R3 number the hands.
    numbered = len({headings.words_of(each.heading) for each in scores if has_digit(each.heading)})
    across = (
        numbered == 1
        and sum(has_digit(each.heading) for each in scores) > 1
        and not any(is_over_names(each.heading) for each in scores)
    )
    is_names = not column.heading or is_over_names(column.heading) or across
    return column is columns[0] and own_names and is_names
