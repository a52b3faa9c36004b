"""Turns a grid of cells into parties, step by step, and notes how it was read."""

import datetime
import re
from collections.abc import Sequence

from scorekeeper.core.dates import parse_date
from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import (
    AmbiguousError,
    Fault,
    FaultyFileError,
    IllegalError,
    ScorekeeperError,
    UnreadableError,
)
from scorekeeper.core.messages import Message
from scorekeeper.exchange.csv_file import LONG_HEADINGS
from scorekeeper.exchange.draft import ReadFile
from scorekeeper.exchange.report import ImportOptions, Progress, unreported
from scorekeeper.exchange.source import MOST_HANDS
from scorekeeper.exchange.spreadsheets import thousands, totals
from scorekeeper.exchange.spreadsheets.blocks import Block, BlockReader
from scorekeeper.exchange.spreadsheets.by_name import layout_by_name
from scorekeeper.exchange.spreadsheets.cells import Grid, is_numeric
from scorekeeper.exchange.spreadsheets.dates import settle
from scorekeeper.exchange.spreadsheets.drafts import DraftBuilder, too_long
from scorekeeper.exchange.spreadsheets.layout import Layout, find_layout
from scorekeeper.exchange.spreadsheets.row_kinds import is_labelled_total
from scorekeeper.exchange.spreadsheets.transposed import transposed
from scorekeeper.games.built_in import title
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.house_rules import with_rules
from scorekeeper.games.named import NamedGame
from scorekeeper.games.registry import TALLY

_LETTERED_LINE = re.compile(r"\d+[a-z]+")


def read_sheet(
    grid: Grid, options: ImportOptions, games: Catalogue, progress: Progress
) -> ReadFile:
    """Read a score sheet's parties, or refuse it with all its faults."""
    game = games.find(options.game or TALLY)
    if options.each_row and options.cumulative:
        raise IllegalError("--each-row takes each row's own points, so it cannot be --cumulative.")
    if not options.names and grid.rows and tuple(grid.rows[0].cells) == LONG_HEADINGS:
        raise UnreadableError(
            "This is scorekeeper's own CSV of several parties, which lacks their rules and "
            "results.",
            "Import a partie file instead: `export --all -o club.partie` writes one.",
        )
    if not options.transpose:
        return _read_grid(grid, options, game, progress)
    grid = transposed(grid)
    try:
        return _read_grid(grid, options, game, progress)
    except FaultyFileError as error:
        raise FaultyFileError(error.faults, turned=True) from None


def _read_grid(grid: Grid, options: ImportOptions, game: NamedGame, progress: Progress) -> ReadFile:
    by_name = options.names is not None or options.points is not None
    played = with_rules(game.usual(0), options.rules)
    layout = layout_by_name(grid, options, played.rules) if by_name else find_layout(grid, options)
    grid.rows.clear()  # The layout has what it needs of them, and the parties need the memory.
    names = list(layout.sides.values())
    players = sum(name.count("+") + 1 for name in names)
    played = with_rules(game.usual(players), options.rules)
    if played.rules.playing and not (by_name or options.players):
        _check_playing(layout, played.rules.playing)
    given_date = parse_date(options.date, datetime.date.today()) if options.date else None

    def adds_up(trial: Layout) -> bool:
        blocks = _read_blocks(trial, options, unreported).blocks
        mismatches = totals.check_totals(blocks, names, bool(options.cumulative), played.goal.start)
        return not any(mismatches)

    layout = thousands.settled(layout, adds_up)
    reader = _read_blocks(layout, options, progress)
    blocks = [block for block in reader.blocks if block.hands or block.totals]
    dates, date_faults = settle(reader.dates, options.day_first)
    faults = reader.faults + ([] if given_date else date_faults)
    if options.each_row:
        faults += totals.find_totals_of_parties(
            blocks, len(names), told=options.cumulative is False
        )
    cumulative = _settle_reading(blocks, len(names), options.cumulative, faults)
    faults += totals.check_totals(blocks, names, cumulative, played.goal.start)

    builder = DraftBuilder(layout, game, options, cumulative, dates, faults)
    drafts = [d for block in blocks if block.hands and (d := builder.draft(block))]
    if faults:
        raise FaultyFileError(faults)
    reading = Message("each hand's points (--per-hand)")
    reading = Message("running totals") if cumulative else reading
    reading = Message("a partie on each row") if options.each_row else reading
    notes: list[Message | Doubt] = [
        Message(
            "Read as {form}, with {reading} in {title}.",
            form=grid.file_kind,
            reading=reading,
            title=title(game.name),
        ),
        *grid.notes,
    ]
    notes += [*layout.notes, _dates_note(layout, given_date, bool(dates))]
    notes += _other_notes(layout, reader)
    if layout.split is None and len(drafts) == 1:
        notes += _split_doubts(layout, len(blocks[0].hands), len(set(dates.values())))
    rows = {row.row for draft in drafts for row in draft.doubts}
    if len(rows) == sum(len(block.hands) for block in blocks) > 2:
        said = Message("Every hand is in doubt. If a column is no player, give --players.")
        notes.append(Doubt("every-hand", said))
    doubts = [each for each in notes if isinstance(each, Doubt)]
    return ReadFile(drafts, [each for each in notes if isinstance(each, Message)], doubts=doubts)


def _check_playing(layout: Layout, playing: int) -> None:
    """Refuse more numbers in a hand than its players and a dealer who sits out would have."""
    for row in layout.body if len(layout.sides) > playing + 1 else ():
        sides = [name for column, name in layout.sides.items() if is_numeric(row.cell(column))]
        if len(sides) > playing + 1 and not is_labelled_total(row):
            raise AmbiguousError(
                "Only {most} play a hand, and line {line} has numbers for {sides:and}.",
                "Say which columns are players with --players.",
                most=playing,
                line=row.line,
                sides=sides,
            )


def _read_blocks(layout: Layout, options: ImportOptions, progress: Progress) -> BlockReader:
    reader = BlockReader(layout, each_row=options.each_row)
    for done, row in enumerate(layout.body, 1):
        progress(Message("Reading"), done, len(layout.body))
        reader.read(row)
        # One more for a first row of running totals that is only the start.
        if reader.blocks and len(reader.blocks[-1].hands) > MOST_HANDS + 1:
            raise FaultyFileError([too_long(reader.blocks[-1].hands)])
    return reader


def _settle_reading(
    blocks: Sequence[Block], sides: int, cumulative: bool | None, faults: list[Fault]
) -> bool:
    if not cumulative:
        for block in blocks:
            faults += totals.find_unlabelled_totals(block, sides, told=cumulative is not None)
    if cumulative is not None:
        return cumulative
    try:
        return totals.is_cumulative([block for block in blocks if block.sound], sides)
    except ScorekeeperError as error:
        first = next(block.hands[0] for block in blocks if block.hands)
        raise FaultyFileError([*faults, Fault(first.line, error.said)]) from None


def _dates_note(layout: Layout, given: datetime.date | None, has_own: bool) -> Message:
    if given:
        return Message("Dated {given}, as given.", given=given)
    if has_own and layout.dated_by:
        return Message("Dates are from column {number}.", number=layout.dated_by.number + 1)
    return Message("The sheet has no dates, so its parties are dated today. --date sets another.")


def _other_notes(layout: Layout, reader: BlockReader) -> list[Message | Doubt]:
    notes: list[Message | Doubt] = []
    if checked := [
        row.line for block in reader.blocks for _, row in block.totals if set(row.values) != {None}
    ]:
        notes.append(Message("Totals checked: line {checked:and}.", checked=checked))
    if reader.remarks:
        notes.append(Message("Skipped as a remark: line {remarks:and}.", remarks=reader.remarks))
    if any(map(_LETTERED_LINE.fullmatch, {row.cell(layout.numbering) for row in layout.body})):
        said = Message(
            "Rows such as 3a count as hands here. A partie file keeps melds and penalties."
        )
        notes.append(Doubt("lettered-rows", said))
    return notes


def _split_doubts(layout: Layout, hands: int, days: int) -> list[Doubt]:
    said = Message("The sheet has several dates and is one partie.")
    if has_games := 1 < layout.games < hands:
        said = Message("The sheet has several games and is one partie.")
    return [Doubt("one-partie", said + layout.split_advice)] if has_games or days > 1 else []
