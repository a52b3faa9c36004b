"""Draws charts in the terminal, with a symbol for each line and the legend outside."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich.text import Text

from scorekeeper.core.messages import day, tr
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import scores_while_seated, standings
from scorekeeper.review.figures import Career
from scorekeeper.views.scales import round_ticks, spread
from scorekeeper.views.terminal.layout import WIDE_GAP, Lines, flow, heading, prose
from scorekeeper.views.terminal.standings import scores, title_lines
from scorekeeper.views.wording import phrases

_SYMBOLS = "●o+x#■=%@▲~^"
_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")
_ROWS = 12
_WIDEST = 100


def race_lines(partie: int, sheet: Sheet, width: int) -> Lines:
    """Chart each side's total, hand by hand."""
    table, series = sheet.table, scores_while_seated(sheet)
    target = table.goal.target
    hands = {hand: str(hand) for hand in spread(len(series[0]), width // 8)}
    lines = title_lines(partie, table, width)
    lines += prose(
        tr("Totals by hand")
        if target is None
        else tr("The race to {target}, by hand", target=target),
        width,
    )
    lines += plot(series, hands, [] if target is None else [target], width)
    legend = [
        Text.assemble(pen(seat), " ", score.plain)
        for seat, score in enumerate(scores(standings(sheet)))
    ]
    return lines + flow(legend, width, WIDE_GAP)


def career_lines(career: Career, width: int) -> Lines:
    """Chart a player's rating in each game, partie by partie."""
    lines: Lines = []
    for game, points in career.games.items():
        dates = {index: day(points[index].date) for index in spread(len(points), width // 20)}
        latest = points[-1].rating
        title = tr(
            "{player}'s rating at {title}, by partie: {latest:z.1f}",
            player=career.player,
            title=phrases.title(game),
            latest=latest,
        )
        lines += heading(title, width) + plot(
            [[point.rating for point in points]], dates, [], width
        )
    return lines[1:]


def plot(
    series: Sequence[Sequence[float | None]],
    labels: Mapping[int, str],
    include: Sequence[int],
    width: int,
) -> Lines:
    """Draw some series as a chart whose scale will `include` those values.

    `labels` go under the steps with those indexes. The libraries for this lack wheels for some
    systems.
    """
    ticks = round_ticks(
        [*include, *(value for values in series for value in values if value is not None)]
    )
    rows = _ROWS - _ROWS % (len(ticks) - 1)
    margin = max(len(str(tick)) for tick in ticks)
    columns = min(width, _WIDEST) - margin - 1
    steps = max(len(series[0]) - 1, 1)

    def row_of(value: float) -> int:
        return round(rows * (ticks[-1] - value) / (ticks[-1] - ticks[0]))

    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for side, values in enumerate(series):
        for column in range(columns if len(values) > 1 else 1):
            if (value := _between(values, column * steps / (columns - 1))) is not None:
                cells[row_of(value), column].append(side)
    levels = {row_of(tick): f"{tick}┤" for tick in ticks}
    lines = [
        Text.assemble(
            levels.get(row, "│").rjust(margin + 1),
            # Level lines take turns, so that none hides another.
            *(pen(on[x % len(on)]) if (on := cells[row, x]) else " " for x in range(columns)),
        )
        for row in range(rows + 1)
    ]
    places = {round(step * (columns - 1) / steps): label for step, label in labels.items()}
    axis = "".join("┬" if column in places else "─" for column in range(columns))
    under = ""
    for column, label in places.items():
        start = min(margin + 1 + column - len(label) // 2, margin + 1 + columns - len(label))
        if start > len(under) or not under:
            under = under.ljust(start) + label
    return [*lines, Text(f"{'':{margin}}└{axis}"), Text(under)]


def _between(values: Sequence[float | None], at: float) -> float | None:
    """Interpolate between two points of a series, or give None if the side was away at either."""
    first, last = values[int(at)], values[min(int(at) + 1, len(values) - 1)]
    return None if first is None or last is None else first + (last - first) * (at % 1)


def pen(side: int) -> tuple[str, str]:
    """Give the symbol and the colour of a side's line."""
    return _SYMBOLS[side % len(_SYMBOLS)], _COLOURS[side % len(_COLOURS)]
