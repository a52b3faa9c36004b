"""Lays out statistics, leaderboards, records, chances and recaps."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.core.messages import listed, tr
from scorekeeper.review.figures import (
    Chances,
    RankBy,
    Ranked,
    Recap,
    Record,
    Stats,
    Versus,
)
from scorekeeper.views.scales import spread
from scorekeeper.views.terminal.chart import pen, plot
from scorekeeper.views.terminal.history import history_lines
from scorekeeper.views.terminal.layout import (
    GAP,
    WIDE_GAP,
    Lines,
    flow,
    grid,
    heading,
    prose,
    terms,
)
from scorekeeper.views.terminal.standings import title_lines
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.review import (
    PROVISIONAL,
    columns,
    figures,
    meeting_rows,
    meetings_by_title,
    ranked_cells,
    ranking,
    record_label,
    record_origin,
    record_value,
    wins_over_all,
)
from scorekeeper.views.wording.story import (
    basis,
    headline,
    highlights,
    in_percent,
    is_of_one_partie,
    percent,
    turn,
)


def stats_lines(stats: Stats, width: int) -> Lines:
    lines: Lines = []
    for game in stats.games:
        lines += heading(
            tr("{name} at {game}", name=stats.player, game=phrases.title(game.game)), width
        )
        lines += terms(figures(game), width)
    return lines[1:]


def versus_lines(versus: Versus, width: int) -> Lines:
    first, second = versus.players
    if not versus.games:
        return prose(
            tr(
                "{first} and {second} have finished no partie together.", first=first, second=second
            ),
            width,
        )
    lines: Lines = []
    for title, meetings in meetings_by_title(versus).items():
        lines += heading(title, width) + terms(meeting_rows(meetings, first, second), width)
    lines += heading(tr("Lately"), width)
    for name, last in zip(versus.players, versus.last_ahead, strict=True):
        if last:
            lines += prose(
                tr(
                    "{name} was last ahead on {day}, in partie {number}.",
                    name=name,
                    day=last[1],
                    number=last[0],
                ),
                width,
            )
    lines += history_lines(versus.recent, width)
    return lines[1:]


def leaderboard_lines(rows: Sequence[Ranked], by: RankBy, period: str, width: int) -> Lines:
    lines: Lines = []
    for game, (*group,) in groupby(rows, key=lambda row: row.game):
        cells = [[str(row.rank), "+".join(row.players), *ranked_cells(row, by)] for row in group]
        lines += heading(f"{phrases.title(game)} {ranking(group[0], by, period)}", width)
        lines += grid(["#", tr("Player"), *columns(by)], cells, width, right=(0, 2, 3, 4))
    if by is RankBy.RATING and any(row.provisional for row in rows):
        lines += prose(str(PROVISIONAL), width, "dim")
    if overall := wins_over_all(rows):
        cells = [[str(rank), "+".join(players), wins] for rank, players, wins in overall]
        lines += heading(tr("All games"), width)
        lines += grid(["#", tr("Player"), tr("Wins")], cells, width, right=(0, 2))
    return lines[1:]


def records_lines(records: Sequence[Record], whose: str | None, width: int) -> Lines:
    lines: Lines = []
    for game, group in groupby(records, key=lambda record: record.game):
        name = phrases.title(game)
        lines += heading(
            tr("{whose}'s own records at {name}", whose=whose, name=name) if whose else name, width
        )
        rows = [
            (record_label(r), f"{record_value(r)}{listed(r.players)} ({record_origin(r)})")
            for r in group
        ]
        lines += terms(rows, width)
    return [*lines[1:], Text(), *prose(tr("Of two equal records, the earlier stands."), width)]


def chances_lines(chances: Chances, width: int) -> Lines:
    partie, series = chances.partie, in_percent(chances)
    hands = {hand: str(hand) for hand in spread(len(series[0]), width // 8)}
    legend = [
        Text.assemble(pen(seat), f" {side.name} {percent(chances.sides[seat][-1])}")
        for seat, side in enumerate(partie.standings.sides)
    ]
    lines = title_lines(partie.id, partie.sheet.table, width)
    lines += prose(tr("The chance of winning in percent, by hand"), width)
    lines += plot(series, hands, [0, 100], width) + flow(legend, width, WIDE_GAP)
    lines += prose(turn(chances), width, "bold") if chances.turn else []
    return lines + prose(basis(chances), width, "dim")


def recap_lines(recap: Recap, width: int) -> Lines:
    lines = prose(headline(recap), width, "bold")
    for text, each in highlights(recap):
        which = f" ({tr('partie {number}', number=each.partie)})" * is_of_one_partie(each)
        lines += prose(text + which, width, first="- ", rest=GAP)
    return lines
