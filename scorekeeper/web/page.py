"""One self-contained web page of an evening or a season."""

from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.core.text import plural
from scorekeeper.notation.setups import house_rules
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import race
from scorekeeper.review.figures import Filter
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.values import Export
from scorekeeper.views import phrases, review
from scorekeeper.views import sheet as sheet_view
from scorekeeper.views.scales import round_ticks, spread

# The plot's edges within a drawing of 400 by 200.
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 388, 10, 176
_MOST_HAND_LABELS = 12


class _Chart(NamedTuple):
    levels: list[tuple[int, float]]
    hands: list[tuple[int, float]]
    lines: list[str]
    """The `points` of each side's polyline."""
    target: float | None
    left: int = _LEFT
    right: int = _RIGHT


def export_page(book: Scorebook, only: Filter = Filter()) -> Export:  # noqa: B008 (it is immutable)
    overview, parties, leaderboard, records = book.club(only)
    environment = Environment(
        loader=PackageLoader("scorekeeper.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    chunks = environment.get_template("page.html").generate(
        when=phrases.span([now.date for now in overview.values()]),
        overview=overview,
        parties=parties,
        leaderboard=leaderboard,
        records=records,
        chart=_chart,
        house_rules=house_rules,
        phrases=phrases,
        plural=plural,
        review=review,
        sheet_view=sheet_view,
    )
    return Export(len(overview), chunks, book.path)


def _chart(sheet: Sheet) -> _Chart:
    series = race(sheet)
    target = sheet.table.rules.target
    values = [score for scores in series for score in scores if score is not None]
    ticks = round_ticks(values if target is None else [*values, target])

    def x(hand: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * hand / max(len(series[0]) - 1, 1), 1)

    def y(score: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    return _Chart(
        levels=[(tick, y(tick)) for tick in ticks],
        hands=[(hand, x(hand)) for hand in spread(len(series[0]), _MOST_HAND_LABELS)],
        lines=[
            " ".join(f"{x(hand)},{y(score)}" for hand, score in enumerate(s) if score is not None)
            for s in series
        ],
        target=None if target is None else y(target),
    )
