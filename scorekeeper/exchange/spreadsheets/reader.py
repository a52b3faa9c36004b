"""A score sheet as parties."""

import datetime
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorekeeper.core.dates import read_date
from scorekeeper.core.errors import Fault, FaultyFileError, IllegalError, ScorekeeperError
from scorekeeper.core.model import Stop
from scorekeeper.core.points import MOST_DIGITS
from scorekeeper.core.text import listed, normalise
from scorekeeper.exchange.draft import Draft, Reading, digest
from scorekeeper.exchange.report import ImportOptions, Progress, unreported
from scorekeeper.exchange.source import MOST_HANDS, TOO_MANY_HANDS
from scorekeeper.exchange.spreadsheets import thousands, totals
from scorekeeper.exchange.spreadsheets.blocks import Block, BlockReader, Numbers
from scorekeeper.exchange.spreadsheets.by_name import layout_by_name
from scorekeeper.exchange.spreadsheets.cells import Grid
from scorekeeper.exchange.spreadsheets.dates import settle
from scorekeeper.exchange.spreadsheets.layout import Layout, find_layout
from scorekeeper.exchange.spreadsheets.transposed import transposed
from scorekeeper.games.catalogue import Catalogue, NamedGame, title
from scorekeeper.games.counted import Counted
from scorekeeper.games.registry import DEFAULT_GAME
from scorekeeper.games.rules import read_rules
from scorekeeper.games.table import Table
from scorekeeper.notation.setups import Options, read_setup
from scorekeeper.partie.checks import SheetWriter

_LETTERED_LINE = re.compile(r"\d+[a-z]+")
_MOST_WARNINGS = 10
_TOO_LARGE = 10**MOST_DIGITS


def read_sheet(grid: Grid, options: ImportOptions, games: Catalogue, progress: Progress) -> Reading:
    game = games.find(options.game or DEFAULT_GAME)
    if options.each_row and options.cumulative:
        raise IllegalError("--each-row takes each row's own points, so it cannot be --cumulative.")
    if not options.transpose:
        return _read_grid(grid, options, game, progress)
    grid = transposed(grid)
    try:
        return _read_grid(grid, options, game, progress)
    except FaultyFileError as error:
        raise FaultyFileError(error.faults, "column") from None


def _read_grid(grid: Grid, options: ImportOptions, game: NamedGame, progress: Progress) -> Reading:
    by_name = options.names is not None or options.points is not None
    layout = (layout_by_name if by_name else find_layout)(grid, options)
    grid.rows.clear()  # The layout has what it needs of them, and the parties need the memory.
    names = list(layout.sides.values())
    players = sum(name.count("+") + 1 for name in names)
    rules = game.usual(players).having(read_rules(options.rules, game.kind.rules))
    given_date = read_date(options.date) if options.date else None

    def adds_up(trial: Layout) -> bool:
        blocks = _read_blocks(trial, options, unreported).blocks
        mismatches = totals.check_totals(blocks, names, bool(options.cumulative), rules.start)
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
    faults += totals.check_totals(blocks, names, cumulative, rules.start)

    builder = _Builder(layout, game, options, cumulative, dates, faults)
    drafts = [d for block in blocks if block.hands and (d := builder.draft(block))]
    if faults:
        raise FaultyFileError(faults)
    reading = "running totals" if cumulative else "each hand's points (--per-hand)"
    reading = "a partie on each row" if options.each_row else reading
    notes = [f"Read as {grid.form}, with {reading} in {title(game.name)}.", *grid.notes]
    notes += [*layout.notes, _dates_note(layout, given_date, bool(dates))]
    notes += _other_notes(layout, reader)
    if layout.split is None and len(drafts) == 1:
        notes += _split_notes(layout, len(blocks[0].hands), len(set(dates.values())))
    warnings = builder.warnings[:_MOST_WARNINGS]
    if more := len(builder.warnings) - len(warnings):
        warnings.append(f"{more:,} more lines deserve a second look.")
    return Reading(drafts, notes + warnings)


def _read_blocks(layout: Layout, options: ImportOptions, progress: Progress) -> BlockReader:
    reader = BlockReader(layout, each_row=options.each_row)
    for done, row in enumerate(layout.body, 1):
        progress("Reading", done, len(layout.body))
        reader.read(row)
        # One more for a first row of running totals that is only the start.
        if reader.blocks and len(reader.blocks[-1].hands) > MOST_HANDS + 1:
            raise FaultyFileError([_too_long(reader.blocks[-1].hands)])
    return reader


def _too_long(hands: Sequence[Numbers]) -> Fault:
    return Fault(hands[0].line, f"{TOO_MANY_HANDS} Divide it with --split-by.")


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
        raise FaultyFileError([*faults, Fault(first.line, str(error))]) from None


class _Builder:
    """Makes a partie of each block, adding to `faults` whatever the game refuses."""

    def __init__(
        self,
        layout: Layout,
        game: NamedGame,
        options: ImportOptions,
        cumulative: bool,
        dates: Mapping[str, datetime.date],
        faults: list[Fault],
    ) -> None:
        self.warnings: list[str] = []
        self._layout = layout
        self._game = game
        self._options = options
        self._cumulative = cumulative
        self._dates = dates
        self._faults = faults
        self._table = lru_cache(self._new_table)  # An evening's parties often share one.

    def _new_table(self, names: Sequence[str], date: str | None) -> Table:
        return Table(read_setup(self._game, names, Options(date=date, rules=self._options.rules)))

    def draft(self, block: Block) -> Draft | None:
        names = list(self._layout.sides.values())
        playing = [
            s for s in range(len(names)) if any(h.values[s] is not None for h in block.hands)
        ]
        if seats := list(dict.fromkeys(column for hand in block.hands for column in hand.seats)):
            columns = list(self._layout.sides)
            playing.sort(key=lambda side: seats.index(columns[side]))
        hands = block.hands
        if playing != list(range(len(names))):
            names = [names[side] for side in playing]
            hands = [h._replace(values=tuple([h.values[s] for s in playing])) for h in hands]
        date = self._dates.get(block.date or "")
        own_date = date.isoformat() if date else block.date
        try:
            table = self._table(tuple(names), self._options.date or (own_date if date else None))
        except ScorekeeperError as error:
            is_season = self._layout.split is None and any(None in hand.values for hand in hands)
            advice = f" If these are several parties, give `{self._layout.as_split}`." * is_season
            few = listed(names if len(names) < 7 else [*names[:4], f"{len(names) - 4} more"])
            self._faults.append(Fault(hands[0].line, f"the partie of {few}: {error}{advice}"))
            return None
        if len(table.sides) != len(names):
            message = f"expected a column for each side, as in Ann+Cat, found {listed(names)}."
            self._faults.append(Fault(hands[0].line, message))
            return None
        if not table.rules.blank_sits_out:
            # Rows numbered in advance may be left over at the end, but not in the middle.
            gaps = (line for line in block.unscored if line < hands[-1].line)
            self._faults += (
                Fault(line, "expected this hand's scores, found none.") for line in gaps
            )
        digests = [_digest_of(names, hand) for hand in hands]
        if self._cumulative:
            hands = totals.per_hand(hands, table.rules.start, table.rules.direction)
        if len(hands) > MOST_HANDS:
            raise FaultyFileError([_too_long(hands)])
        writer = self._written(table, hands, block.sound)
        stop = Stop.ENDED if table.rules.ends_with_its_sheet and not writer.moment.win else None
        if not hands:
            return None
        draft = Draft.of(hands[0].line, writer.sheet(stop), own_date, digests[-len(hands) :])
        return draft._replace(dated=bool(self._options.date or date))

    def _written(self, table: Table, hands: Sequence[Numbers], sound: bool) -> SheetWriter:
        writer, won_on = SheetWriter(table), None
        for hand in hands:
            try:
                if won_on and sound:
                    raise IllegalError(
                        f"a hand after the win on line {won_on}. "
                        f"Is {self._layout.as_split} or --rule missing?"
                    )
                if max(map(abs, filter(None, hand.values)), default=0) >= _TOO_LARGE:
                    raise IllegalError("a hand's points have at most six digits.")
                if None in hand.values and not table.rules.blank_sits_out:
                    blank = table.side_names[hand.values.index(None)]
                    raise IllegalError(f"{blank} needs a number, 0 for nothing.")
                line = writer.add(Counted.of(hand.values, table))
            except ScorekeeperError as error:
                self._faults.append(Fault(hand.line, str(error)))
                continue
            if warning := line.entry.warning(line.before):
                self.warnings.append(f"Line {hand.line}: {warning}")
            won_on = hand.line if line.won else won_on
        return writer


def _digest_of(names: Sequence[str], hand: Numbers) -> str:
    pairs = zip(names, hand.values, strict=True)
    said = [f"{normalise(name)}={value}" for name, value in pairs if value is not None]
    return digest(",".join(sorted(said)))


def _dates_note(layout: Layout, given: datetime.date | None, has_own: bool) -> str:
    if given:
        return f"Dated {given}, as given."
    if has_own and layout.dated_by:
        return f"Dates are from column {layout.dated_by.number + 1}."
    return "The sheet has no dates, so its parties are dated today. --date sets another."


def _other_notes(layout: Layout, reader: BlockReader) -> list[str]:
    notes = []
    if checked := [
        row.line for block in reader.blocks for _, row in block.totals if set(row.values) != {None}
    ]:
        notes.append(f"Totals checked: line {listed(checked)}.")
    if reader.remarks:
        notes.append(f"Skipped as a remark: line {listed(reader.remarks)}.")
    if any(map(_LETTERED_LINE.fullmatch, {row.cell(layout.numbering) for row in layout.body})):
        notes.append(
            "Rows such as 3a count as hands here. A partie file keeps melds and penalties."
        )
    return notes


def _split_notes(layout: Layout, hands: int, days: int) -> list[str]:
    several = "games" if 1 < layout.games < hands else "dates" if days > 1 else None
    note = f"The sheet has several {several} and is one partie. {layout.as_split} divides it."
    return [note] if several else []
