"""Lays out the standings in digits that can be read across a table."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import set_cell_size
from rich.text import Text

from scorekeeper.core.messages import tr
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import SideStanding, Standings
from scorekeeper.views.terminal.layout import WIDE_GAP, Lines, flow, prose, size
from scorekeeper.views.terminal.standings import scores
from scorekeeper.views.wording import phrases

_DOTS = """
    ### .#. ### ### #.# ### ### ### ### ### ...
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...
    #.# .#. ### ### ### ### ### ..# ### ### ###
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...
    ### ### ### ### ..# ### ### ..# ### ### ...
"""
_FONT = {digit: _DOTS.split()[at::11] for at, digit in enumerate("0123456789-")}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}
_LARGEST = 8


def board_lines(partie: Partie, width: int, height: int) -> Lines:
    """Fill a screen of that size with a partie's standings."""
    sheet, now = partie.sheet, partie.standings
    deal = (
        tr("Hand {number}.", number=sheet.moment().hand)
        + " "
        + (phrases.waiting(partie) or phrases.next_deal(sheet))
    )
    state = (
        f"{phrases.lead(sheet, now)} {phrases.who_pays(sheet)}".strip() if sheet.is_over else deal
    )
    which = tr("Table {number}", number=partie.drawn.table) + ", " if partie.drawn else ""
    top = prose(f"{which}{phrases.title(now.game)}. {state}", width, "bold")
    foot = prose(
        " ".join(phrases.bids(partie))
        or " ".join([phrases.latest(sheet), *phrases.carried(sheet, now)]),
        width,
    )
    notes = [phrases.side_notes(side, now, sheet.setup.game) for side in now.sides]
    # The last hand gives way before the digits do.
    for foot_rows in range(len(foot), -1, -1):
        room = height - len(top) - foot_rows
        if tiles := _tiles(now, notes, width, room):
            return [*top, *_centred(tiles, room), *foot[:foot_rows]]
    return [*top, *flow(scores(now, places=True), width, WIDE_GAP), *foot][:height]


def _tiles(now: Standings, notes: Sequence[list[str]], width: int, height: int) -> Lines:
    """Arrange the sides in the grid that allows the largest digits, and then the widest names."""
    digits = max(len(str(side.score)) for side in now.sides)
    for scale in range(_LARGEST, 0, -1):
        for columns in range(1, len(now.sides) + 1):
            rows, wide = math.ceil(len(now.sides) / columns), width // columns
            tall = math.ceil(5 * scale / 2) + 2
            if 4 * digits * scale + 1 <= wide and rows * tall <= height:
                tiles = [
                    _tile(*pair, now, scale, wide) for pair in zip(now.sides, notes, strict=True)
                ]
                gap = [Text()] * min((height - rows * tall) // rows, 1)
                return [
                    Text().join(cells)
                    for at in range(0, len(tiles), columns)
                    for cells in (
                        *zip(*tiles[at : at + columns], strict=True),
                        *zip(gap, strict=True),
                    )
                ]
    return []


def _tile(side: SideStanding, notes: list[str], now: Standings, scale: int, width: int) -> Lines:
    colour = "green" if phrases.is_ahead(side, now) else "dim" if side.left else ""
    note = ", ".join(notes)
    figure = f"{side.score}: {note}" if note else str(side.score)
    under = next(each for each in (figure, note, *notes[:1], "") if len(each) < width)
    name = side.name if size(side.name) < width else set_cell_size(side.name, width - 2) + "…"
    rows = [
        (name, f"bold {colour}"),
        *((row, colour) for row in _large(side.score, scale)),
        (under, colour),
    ]
    return [
        Text(set_cell_size(" " * ((width - size(row)) // 2) + row, width), style)
        for row, style in rows
    ]


def _large(number: int, scale: int) -> list[str]:
    """Draw a number in blocks. A character is two dots high, so that the dots are square."""
    rows = [".".join(row) for row in zip(*(_FONT[digit] for digit in str(number)), strict=True)]
    dots = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue="." * len(dots[0]))
    return ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def _centred(lines: Lines, height: int) -> Lines:
    spare = height - len(lines)
    return [Text()] * (spare // 2) + lines + [Text()] * (spare - spare // 2)
