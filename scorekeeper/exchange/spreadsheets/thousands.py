"""Settles whether `1,000` is a thousand or one."""

from collections.abc import Callable, Mapping

from scorekeeper.exchange.spreadsheets.cells import mark_in
from scorekeeper.exchange.spreadsheets.layout import Layout

_OTHER = {".": ",", ",": "."}


def settled(layout: Layout, adds_up: Callable[[Layout], bool]) -> Layout:
    """Rewrite the unclear numbers, as the other scores or else the totals show them to be meant.

    A number that neither settles stays as it is, and is a fault later.
    """
    cells = {row.cell(column) for row in layout.body for column in layout.sides}
    marks = {cell: found for cell in cells if (found := mark_in(cell))}
    unclear = {cell: mark for cell, (mark, groups) in marks.items() if groups is None}
    if not unclear:
        return layout

    def grouped_by(mark: str) -> Layout:
        return _rewritten(
            layout,
            {c: c.replace(own if own == mark else f"{own}000", "") for c, own in unclear.items()},
        )

    told = {
        mark if groups else _OTHER[mark] for mark, groups in marks.values() if groups is not None
    }
    if len(told) != 1:
        told = {mark for mark in _OTHER if adds_up(grouped_by(mark))}
    return grouped_by(*told) if len(told) == 1 else layout


def _rewritten(layout: Layout, spelling: Mapping[str, str]) -> Layout:
    body = [row._replace(cells=[spelling.get(c, c) for c in row.cells]) for row in layout.body]
    return layout._replace(body=body)
