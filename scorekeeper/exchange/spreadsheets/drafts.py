"""Scores each block of a sheet as a partie."""

import datetime
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import Fault, FaultyFileError, IllegalError, ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import MOST_DIGITS
from scorekeeper.core.text import digest, normalise
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.scoring import Stop
from scorekeeper.engine.table import Table
from scorekeeper.exchange.draft import Draft
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.exchange.source import MOST_HANDS, TOO_MANY_HANDS
from scorekeeper.exchange.spreadsheets import totals
from scorekeeper.exchange.spreadsheets.blocks import Block, ScoreRow
from scorekeeper.exchange.spreadsheets.layout import Layout
from scorekeeper.games.named import NamedGame
from scorekeeper.partie.checks import RowDoubt, SheetBuilder
from scorekeeper.partie.setups import Options, parse_setup

_TOO_LARGE = 10**MOST_DIGITS
_OTHER_TOTALS = Doubt(
    "moon", Message("This is read as the moon, so the totals differ from the sheet's.")
)


class DraftBuilder:
    """Makes a partie of each block, and adds to `faults` whatever the game's rules refuse."""

    def __init__(
        self,
        layout: Layout,
        game: NamedGame,
        options: ImportOptions,
        cumulative: bool,
        dates: Mapping[str, datetime.date],
        faults: list[Fault],
    ) -> None:
        self._layout = layout
        self._options = options
        self._cumulative = cumulative
        self._dates = dates
        self._faults = faults
        # An evening's parties often share a table.
        self._table = lru_cache(partial(_new_table, game, options.rules))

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
            more = Message("{count} more", count=len(names) - 4)
            few = names if len(names) < 7 else [*names[:4], more]
            message = Message("the partie of {few:and}: {said}", few=few, said=error.said)
            self._faults.append(
                Fault(hands[0].line, message + (self._layout.split_advice if is_season else None))
            )
            return None
        if len(table.sides) != len(names):
            message = Message(
                "expected a column for each side, as in Ann+Cat, found {names:and}.", names=names
            )
            self._faults.append(Fault(hands[0].line, message))
            return None
        if not table.format.blank_sits_out:
            # Rows numbered in advance may be left over at the end, but not in the middle.
            gaps = (line for line in block.unscored if line < hands[-1].line)
            self._faults += (
                Fault(line, Message("expected this hand's scores, found none.")) for line in gaps
            )
        digests = [_digest_of(names, hand) for hand in hands]
        if self._cumulative:
            hands = totals.per_hand(hands, table.goal.start, table.goal.direction)
        if len(hands) > MOST_HANDS:
            raise FaultyFileError([too_long(hands)])
        writer = self._written(table, hands, block)
        stop = Stop.ENDED if table.format.ends_with_its_sheet and not writer.moment.win else None
        if not hands:
            return None
        sheet, dated = writer.sheet(stop), bool(self._options.date or date)
        digests = digests[-len(hands) :]
        return Draft(hands[0].line, sheet, own_date, digests, dated=dated, doubts=writer.doubts)

    def _written(self, table: Table, hands: Sequence[ScoreRow], block: Block) -> SheetBuilder:
        writer, won_on = SheetBuilder(table), None
        for hand in hands:
            try:
                if won_on and block.sound:
                    raise IllegalError(
                        Message(
                            "a hand after the win on line {won_on}. Is a --rule missing?",
                            won_on=won_on,
                        )
                        + self._layout.split_advice
                    )
                if max(map(abs, filter(None, hand.values)), default=0) >= _TOO_LARGE:
                    raise IllegalError("a hand's points have at most six digits.")
                if None in hand.values and not table.format.blank_sits_out:
                    blank = table.side_names[hand.values.index(None)]
                    raise IllegalError("{blank} needs a number, 0 for nothing.", blank=blank)
                line = writer.add(typed := Counted.of(hand.values, table), hand.line)
            except ScorekeeperError as error:
                self._faults.append(Fault(hand.line, error.said))
                continue
            if line.entry is not typed and (block.totals or self._cumulative):
                writer.doubts.append(RowDoubt(len(writer.lines) - 1, hand.line, _OTHER_TOTALS))
            won_on = hand.line if line.won else won_on
        return writer


def _new_table(
    game: NamedGame, rules: Sequence[str], names: Sequence[str], date: str | None
) -> Table:
    return Table(parse_setup(game, names, Options(date=date, rules=rules), datetime.date.today()))


def _digest_of(names: Sequence[str], hand: ScoreRow) -> str:
    pairs = zip(names, hand.values, strict=True)
    said = [f"{normalise(name)}={value}" for name, value in pairs if value is not None]
    return digest(",".join(sorted(said)))


def too_long(hands: Sequence[ScoreRow]) -> Fault:
    """Make the fault of a partie that has too many hands."""
    return Fault(hands[0].line, TOO_MANY_HANDS + Message("Divide it with --split-by."))
