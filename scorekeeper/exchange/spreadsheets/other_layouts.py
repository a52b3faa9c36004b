"""Recognises a sheet without a column for each side, and advises how to read it."""

import re
from collections import Counter
from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise, quoted
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import (
    has_digit,
)
from scorekeeper.exchange.spreadsheets.columns import (
    Column,
    date_column,
    game_columns,
    is_numbering,
    option,
    side_name,
)
from scorekeeper.exchange.spreadsheets.headings import is_one_of, is_over_names, is_player

_OR_PLAYERS = Message("If it does have a column for each side, name them with --players.")
_HEADING_PARTS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+")


def repeats_headings(column: Column, columns: Sequence[Column]) -> bool:
    """Tell whether a column holds only other columns' headings, as one of dealers does."""
    known = {normalise(each.heading) for each in columns if each is not column}
    return bool(column.cells) and all(
        normalise(cell) in known or known.issuperset(map(normalise, re.split("[,+&/]", cell)))
        for cell in set(column.cells)
    )


def refuse_other_layouts(
    free: Sequence[Column], columns: Sequence[Column], *, turned: bool
) -> None:
    """Refuse a sheet that needs --names or --transpose, and say which.

    `free` are the columns that may hold scores or names. `turned` says that --transpose was given.
    """
    scores = [c for c in free if c.has_numbers and not is_numbering(c, columns)]
    scores = [column for column in scores if headings.identified(column.heading) is None]
    labels = [c for c in free if c.cells and not c.has_numbers and not repeats_headings(c, columns)]
    headed = Counter(normalise(side_name(c.heading)) for c in columns if is_player(c.heading))
    repeated = [c for c in labels if headed[normalise(side_name(c.heading))] > 1]
    names = repeated or [column for column in labels if is_over_names(column.heading)]
    points = [column for column in scores if not column.is_no_points]
    if len(names) > 1 and (repeated or _recur(names) or len(scores) == len(names)):
        raise _refusal(_names_in_cells(names, points, columns), points)
    if names and _recur(names):
        raise _refusal(_row_for_each_player(names[0], points, columns), points)
    if side := next((c for c in labels if _names_its_rows(c, columns, scores)), None):
        if turned:
            raise AmbiguousError(
                "Not all of {cell:and} look like hands.",
                "Remove any that is none. If each is one, add --players with the players' names.",
                cell=map(quoted, side.cells[:9]),
            )
        if side is columns[0] and _are_hands(scores):
            advice = Message(
                "This sheet has a row for each player, with the hands across. Read it with "
                "`--transpose`."
            )
            raise AmbiguousError(advice + _OR_PLAYERS)
        advice = Message(
            "This sheet has a row for each player. If one column has their points, read it "
            "with `{option} --points COLUMN`. Numbers are in {titles:and}. Only if each of "
            "those is a hand, give --transpose.",
            option=option("--names", [side], columns),
            titles=(c.title for c in points),
        )
        raise _refusal(advice, points)
    seen = set()
    for column in (each for each in scores if is_player(each.heading)):
        if normalise(column.heading) in seen:
            raise AmbiguousError(
                "{title} is twice among the headings.",
                "Rename one, or give the score columns by number with --players, or with --names "
                "and --points.",
                title=column.title,
            )
        seen.add(normalise(column.heading))


def _refusal(advice: Message, points: Sequence[Column]) -> AmbiguousError:
    """Make the refusal with this advice, unless no option would get points out of the sheet."""
    if not points:
        advice = Message("This sheet has names in its cells, but no column of points to import.")
    return AmbiguousError(advice + _OR_PLAYERS)


def _names_in_cells(
    names: Sequence[Column], scores: Sequence[Column], columns: Sequence[Column]
) -> Message:
    if _pair_up(names, scores):
        return Message(
            "This sheet has its players' names in the cells. Read it with `{options}`, and "
            "add --each-row if each row is a whole partie.",
            options=f"{option('--names', names, columns)} {option('--points', scores, columns)}",
        )
    return Message(
        "This sheet has its players' names in the cells. Read it with `--names COLUMN "
        "--points COLUMN`, or with a column of points for each of several columns of "
        "names, and add --each-row if each row is a whole partie. Names are in "
        "{titles:and}, and numbers in {other:and}.",
        titles=(c.title for c in names),
        other=(c.title for c in scores),
    )


def _are_hands(scores: Sequence[Column]) -> bool:
    """Tell whether columns are headed as hands are, and none as the players' points."""
    numbered = [has_digit(c.heading) or not c.heading for c in scores]
    rest = [c.heading for c, is_so in zip(scores, numbered, strict=True) if not is_so]
    has_points = any(is_player(each) or is_one_of(each, headings.UNITS) for each in rest)
    return not scores or (any(numbered) and not has_points)


def _row_for_each_player(
    names: Column, scores: Sequence[Column], columns: Sequence[Column]
) -> Message:
    is_clear = len(scores) == 1 and is_one_of(scores[0].heading, headings.UNITS)
    points = option("--points", scores, columns) if is_clear else "--points COLUMN"
    options = f"{option('--names', [names], columns)} {points}"
    advice = Message("Read it with `{options}`.", options=options)
    if dividers := [*game_columns(columns), *filter(None, [date_column(columns)])]:
        # Read as one partie, several would get one winner between them.
        advice = Message(
            "Read it with `{options} --split-by COLUMN`, where {titles:or} may say which "
            "partie a row is in. Leave --split-by out if all is one partie, and give "
            "--each-row instead if each hand is a whole one.",
            options=options,
            titles=(column.title for column in dividers),
        )
    if not is_clear:
        advice += Message(
            "Numbers are in {titles:and}: give just those that add up to a hand's points.",
            titles=(c.title for c in scores),
        )
    return Message("This sheet has a row for each player and hand.") + advice


def _pair_up(names: Sequence[Column], scores: Sequence[Column]) -> bool:
    """Tell whether each column of names has its own points, as Home has `Home score`."""
    if len(names) != len(scores) or len({len(column.cells) for column in names}) > 1:
        return False
    words = [set(map(str.lower, _HEADING_PARTS.findall(c.heading))) for c in (*names, *scores)]
    shared, own = set.intersection(*words[: len(names)]), words[len(names) :]
    return all(
        (name - shared) & points and points - name <= headings.UNITS
        for name, points in zip(words, own, strict=False)
    ) or all(
        points.number == name.number + 1 and is_one_of(points.heading, headings.UNITS)
        for name, points in zip(names, scores, strict=True)
    )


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
