"""Charts in the terminal. Each line has its own symbol, and the legend stays outside the plot."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle

import plotext
from rich.text import Text

from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import race
from scorekeeper.review.ratings import Career
from scorekeeper.views import phrases
from scorekeeper.views.layout import WIDE_GAP, Lines, flow, heading, prose
from scorekeeper.views.scales import round_ticks, spread
from scorekeeper.views.standings import title_lines

_SYMBOLS = "●o+x#■=%@▲~^"
_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")
_HEIGHT = 16
_WIDEST = 100


def race_lines(partie: int, sheet: Sheet, width: int) -> Lines:
    table, series = sheet.table, race(sheet)
    target = table.game.target(table.rules)
    hands = {hand: str(hand) for hand in spread(len(series[0]), width // 8)}
    lines = title_lines(partie, table, width)
    lines += prose("Totals by hand" if target is None else f"The race to {target}, by hand", width)
    lines += _plot(series, hands, [] if target is None else [target], width)
    legend = [
        Text.assemble((symbol, colour), f" {table.side_names[side]} {scores[-1]}")
        for (side, scores), symbol, colour in zip(enumerate(series), _SYMBOLS, cycle(_COLOURS))
    ]
    return lines + flow(legend, width, WIDE_GAP)


def career_lines(career: Career, width: int) -> Lines:
    lines: Lines = []
    for game, points in career.games.items():
        dates = {
            index: points[index].date.isoformat() for index in spread(len(points), width // 20)
        }
        title = (
            f"{career.player}'s rating at {phrases.title(game)}, by partie: {points[-1].rating:.1f}"
        )
        lines += heading(title, width) + _plot(
            [[point.rating for point in points]], dates, [], width
        )
    return lines[1:]


def _plot(
    series: Sequence[Sequence[float]], labels: Mapping[int, str], include: Sequence[int], width: int
) -> Lines:
    figure = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(max(20, min(width, _WIDEST)), _HEIGHT)
    for values, symbol in zip(series, _SYMBOLS, strict=False):
        figure.draw(figure.signal(list(range(len(values))), list(values), marker=symbol).lines())
    ticks = round_ticks([*include, *(value for values in series for value in values)])
    figure.ruler("y").lim(ticks[0], ticks[-1])
    figure.ruler("y").ticks(ticks, [str(tick) for tick in ticks])
    figure.ruler("x").lim(0, max(len(series[0]) - 1, 1))
    figure.ruler("x").ticks(list(labels), list(labels.values()))
    lines = [Text(line.rstrip()) for line in figure.build().string(colorless=True).splitlines()]
    for line in lines:
        for symbol, colour in zip(_SYMBOLS, cycle(_COLOURS)):
            line.highlight_regex(re.escape(symbol), colour)
    return lines
