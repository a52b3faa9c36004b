"""Rearranges a sheet with names in its cells, so that each side has a column."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, filterfalse, groupby
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import Fault, FaultyFileError, ScorekeeperError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.text import normalise
from scorekeeper.engine.rules import HouseRules
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.exchange.spreadsheets import headings
from scorekeeper.exchange.spreadsheets.cells import (
    Grid,
    Row,
    check_size,
    has_digit,
    is_blank,
    is_numeric,
    key_of,
    parse_number,
)
from scorekeeper.exchange.spreadsheets.columns import (
    Column,
    columns_of,
    date_column,
    find_column,
    is_numbering,
    listed_players,
    number_of,
    side_name,
    split_advice,
)
from scorekeeper.exchange.spreadsheets.dates import in_date_column
from scorekeeper.exchange.spreadsheets.layout import Layout, games_named, left_out
from scorekeeper.exchange.spreadsheets.row_kinds import is_labelled_total, is_names, under_header

_LABEL, _DATE, _SPLIT, _FIRST_SIDE = range(4)
"""The columns of the rearranged sheet."""
_TOTAL = "Total"


class _Score(NamedTuple):
    row: Row
    name: str
    points: str


def layout_by_name(grid: Grid, options: ImportOptions, rules: HouseRules) -> Layout:
    """Rearrange a sheet by --names and --points."""
    if not options.names or not options.points:
        raise UnreadableError(
            "--names and --points go together.", "Each names one or more columns."
        )
    top = _find_header(grid.rows, f"{options.names},{options.points}".split(","))
    body = under_header(grid.rows, top, 0 if top is None else top + 1)
    if not body:
        raise UnreadableError("The sheet has no hands: there is nothing under its header.")
    sheet = _Sheet(columns_of(None if top is None else grid.rows[top], body), options)
    hands = (each for rows in sheet.blocks(body) for each in sheet.hands(rows, rules))
    rows = list(map(sheet.row_of, hands))
    if sheet.faults:
        raise FaultyFileError(sheet.faults)
    notes: list[Message | Doubt] = []
    notes.append(Message("Names are from {titles:and}.", titles=(c.title for c in sheet.names)))
    notes.append(Message("Points are from {titles:and}.", titles=(c.title for c in sheet.points)))
    for column in (each for each in sheet.points if each.is_no_points):
        said = Message(
            "{title} seems to hold IDs, dates or places, not points.", title=column.title
        )
        if not (rules.wins == "lowest" and headings.is_one_of(column.heading, headings.PLACES)):
            notes.append(Doubt("no-points", said))
    if skipped := sheet.skipped:
        notes.append(Message("Skipped, since it is nobody's: line {skipped:and}.", skipped=skipped))
    notes += left_out([each for each in sheet.columns if each not in sheet.used], grid.hidden)
    date = _DATE if sheet.date else None
    split = None if sheet.split is None else date if sheet.split is sheet.date else _SPLIT
    sides = dict(sheet.sides.values())
    layout = Layout(None, rows, sides, _LABEL, date, split, [], notes, sheet.date)
    return layout._replace(split_advice=sheet.split_advice, games=games_named(sheet.columns))


def _find_header(rows: Sequence[Row], wanted: Sequence[str]) -> int | None:
    """Find the row with the wanted headings, or else the last row of words above any numbers."""
    words = {normalise(word) for word in wanted if not word.strip().isdecimal()}
    top = None
    for index, row in enumerate(rows):
        if words and words.issubset(map(normalise, row.cells)):
            return index
        if is_names(row) or (top is None and any(map(headings.is_over_names, row.cells))):
            top = index
        elif row.has_numbers and top is not None:
            break
    return top


class _Sheet:
    def __init__(self, columns: Sequence[Column], options: ImportOptions) -> None:
        self.columns = columns
        names, points = (options.names or "").split(","), (options.points or "").split(",")
        self.names = [find_column(name, columns, "--names") for name in names]
        self.points = [find_column(name, columns, "--points") for name in points]
        if len({c.number for c in self.names + self.points}) < len(self.names + self.points):
            raise UnreadableError("--names and --points name one column twice.")
        if len(self.names) not in (1, len(self.points)):
            raise UnreadableError("Give a column of --points for each column of --names.")
        self.split = (
            find_column(options.split_by, columns, "--split-by") if options.split_by else None
        )
        self.date = date_column(columns)
        self.split_advice = split_advice(columns)
        self.used = [*self.names, *self.points, *filter(None, (self.split, self.date))]
        # A column that numbers the rows, and not the hands, has no number twice.
        self._numberings = [
            column
            for column in columns
            if column not in self.used
            and is_numbering(column, columns)
            and len(set(column.cells)) < len(column.cells)
        ]
        self.used += self._numberings
        self._name_at, self._points_at, self._number_at = (
            [column.number for column in each]
            for each in (self.names, self.points, self._numberings)
        )
        chosen = listed_players(options.players)
        self._only_chosen = bool(chosen)
        self.sides = {normalise(name): (at, name) for at, name in enumerate(chosen, _FIRST_SIDE)}
        """The new column and the spelling of each side, by its normalised name."""
        self.faults: list[Fault] = []
        self.skipped: list[int] = []
        self._cells = 0

    def blocks(self, body: Sequence[Row]) -> Iterator[Sequence[Row]]:
        """Give the rows of each partie. A blank in the splitting column continues the one above."""
        at, begin, value = number_of(self.split), 0, None
        for index, row in enumerate(body):
            if (cell := row.cell(at)) and key_of(cell) != value and not is_labelled_total(row):
                if value is not None:
                    yield body[begin:index]
                    begin = index
                value = key_of(cell)
        yield body[begin:]

    def hands(self, block: Sequence[Row], rules: HouseRules) -> list[list[_Score]]:
        """Group one partie's rows into hands. Where one side scores, each row may be a hand."""
        by_row = [scores for row in block if (scores := self._scores(row))]
        if len(self.names) > 1:
            return by_row
        scores = [score for [score] in by_row]
        is_alone = rules.unnamed == "zero" and not self._numberings
        if is_alone and all(map(self._is_a_soloists, scores)):
            return by_row
        hands: dict[Hashable, list[_Score]] = {}
        for key, score in zip(self._keys(scores), scores, strict=True):
            hands.setdefault(_TOTAL if self._is_total(score.row) else key, []).append(score)
        return list(hands.values())

    def row_of(self, hand: Sequence[_Score]) -> Row:
        """Make the rearranged row for one hand."""
        first, points, lines = hand[0].row, {}, {}
        for row, name, cell in hand:
            key = normalise(name)
            if self._only_chosen and key not in self.sides:
                continue
            column, _ = self.sides.setdefault(key, (_FIRST_SIDE + len(self.sides), name))
            if column in points:
                said = Message("{name:q} is twice in one hand.", name=name)
                self._fault(row, said + self.split_advice)
            points[column], lines[column] = cell, row.line
        cells = [""] * (max(points, default=_SPLIT) + 1)
        cells[_LABEL] = _TOTAL if self._is_total(first) else str(first.line)
        cells[_DATE], cells[_SPLIT] = (first.cell(number_of(c)) for c in (self.date, self.split))
        for column, cell in points.items():
            cells[column] = cell
        self._cells += len(cells)
        check_size(first.line, len(self.sides), self._cells)
        return Row(first.line, cells, seats=() if self._only_chosen else tuple(points), lines=lines)

    def _fault(self, row: Row, message: Message) -> None:
        self.faults.append(Fault(row.line, message))

    def _is_a_soloists(self, score: _Score) -> bool:
        return key_of(score.points) != 0 and not self._is_total(score.row)

    def _is_total(self, row: Row) -> bool:
        return is_labelled_total(row) and any(
            headings.is_one_of(row.cell(at), headings.TOTALS) for at in (0, *self._number_at)
        )

    def _keys(self, scores: Sequence[_Score]) -> Iterator[Hashable]:
        """Give each row a key that it shares with the other rows of its hand."""
        if self._numberings:
            rows = [score.row for score in scores]
            parts = [self._numbers(rows, at) for at in self._number_at]
            if self.date:  # Another evening has a first hand of its own.
                parts.append(_days(rows, self.date.number))
            yield from zip(*parts, strict=True)
            return
        names = [normalise(score.name) for score in scores]
        if len(list(groupby(names))) == len(set(names)):  # One player's rows, then the next's.
            so_far: Counter[str] = Counter()
            for name in names:
                so_far[name] += 1
                yield so_far[name]
        else:
            hand, present = 0, set[str]()
            for name in names:
                hand, present = (hand + 1, {name}) if name in present else (hand, present | {name})
                yield hand

    def _numbers(self, rows: Sequence[Row], column: int) -> Iterator[Hashable]:
        """Give each row's hand number. A blank continues the hand above it."""
        label = ""
        for row in rows:
            cell = row.cell(column)
            label = label if is_blank(cell) else cell
            if not has_digit(label) and not self._is_total(row):
                self._fault(row, Message("expected a hand's number, found {cell:q}.", cell=cell))
            yield key_of(label)

    def _scores(self, row: Row) -> list[_Score]:
        named, cells = list(map(row.cell, self._name_at)), list(map(row.cell, self._points_at))
        lacks_a_name = any(map(is_blank, named))
        if (lacks_a_name or any(map(headings.is_total, named))) and _is_nobodys(row, named, cells):
            self.skipped.append(row.line)
            return []
        if row.loose:
            self._fault(row, Message("a cell is missing, and nothing shows which."))
        pairs = list(zip(named, cells if named[1:] else [self._sum(row, cells)], strict=True))
        if lacks_a_name and any(is_blank(name) and not is_blank(cell) for name, cell in pairs):
            self._fault(row, Message("these points have no name beside them."))
        return [_Score(row, side_name(name), cell) for name, cell in pairs if not is_blank(name)]

    def _sum(self, row: Row, cells: Sequence[str]) -> str:
        filled = list(filterfalse(is_blank, cells))
        try:
            return filled[0] if len(filled) == 1 else str(sum(map(parse_number, filled)))
        except ScorekeeperError as error:
            self._fault(row, error.said)
            return "0"


def _days(rows: Sequence[Row], column: int) -> Iterator[Hashable]:
    return accumulate((in_date_column(row.cell(column)) for row in rows), lambda a, b: b or a)


def _is_nobodys(row: Row, named: Sequence[str], cells: Sequence[str]) -> bool:
    """Tell whether a row adds up everyone's points, or is a remark."""
    if any(headings.is_one_of(name, headings.TOTALS) for name in named):
        return True
    return all(map(is_blank, named)) and (is_labelled_total(row) or not any(map(is_numeric, cells)))
