"""Reads a column of dates, and settles whether the day or the month comes first."""

import datetime
import re
from collections.abc import Mapping

from scorekeeper.core.dates import PossibleDates, date_of, in_any_order, possible_dates
from scorekeeper.core.errors import Fault
from scorekeeper.core.messages import Message

_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
# Spreadsheets count days from here. The range is 1954 to 2119.
_SERIAL_EPOCH = datetime.date(1899, 12, 30)
_SERIAL = re.compile(r"([2-7]\d{4})(?:\.\d+)?")


def in_date_column(cell: str) -> PossibleDates | None:
    """Give what a cell may mean in a column of dates, where a bare number can be one too."""
    if match := _COMPACT.fullmatch(cell):
        return in_any_order(date_of(*match.groups()))
    if match := _SERIAL.fullmatch(cell):
        return in_any_order(_SERIAL_EPOCH + datetime.timedelta(days=int(match[1])))
    return possible_dates(cell)


def settle(
    cells: Mapping[str, int], day_first: bool | None
) -> tuple[dict[str, datetime.date], list[Fault]]:
    """Give each cell's date in the one order that fits them all, and the faults.

    `cells` has the first line on which each stands.
    """
    found = {cell: in_date_column(cell) for cell in cells}
    if day_first is None:
        telling = (each for each in found.values() if each and not all(each))
        day_first = next((each.day_first is not None for each in telling), None)
    dates, faults, asked = {}, [], False
    for cell, each in found.items():
        if each is None:
            faults.append(
                Fault(
                    cells[cell],
                    Message("expected a date with its year, found {cell:q}.", cell=cell),
                )
            )
        elif day_first is None and each.day_first != each.month_first:
            if not asked:
                message = Message(
                    "{cell:q} may be {day_first} or {month_first}, and no other date settles "
                    "it. Give --day-first or --month-first.",
                    cell=cell,
                    day_first=each.day_first,
                    month_first=each.month_first,
                )
                faults.append(Fault(cells[cell], message))
            asked = True
        elif date := each.day_first if day_first else each.month_first:
            dates[cell] = date
        else:
            text = Message("expected a date with the month first, found {cell:q}.")
            if day_first:
                text = Message("expected a date with the day first, found {cell:q}.")
            faults.append(Fault(cells[cell], Message(text.text, cell=cell)))
    return dates, faults
