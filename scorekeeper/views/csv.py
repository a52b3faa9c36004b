"""Lays out the rankings as rows for a spreadsheet. Their headings are always English."""

from collections.abc import Iterator, Sequence

from scorekeeper.core.csv import Cell
from scorekeeper.night.night import Night, SeasonRank, as_number
from scorekeeper.review.figures import Ranked

Rows = Iterator[Sequence[Cell]]


def night_rows(night: Night) -> Rows:
    yield "Rank", "Player", "Parties", "Wins", "Sat out", "Points", "Mean", "Total"
    for _, row in night.shown_ranking:
        yield *row, as_number(row.mean), as_number(row.total)


def season_rows(rows: Sequence[SeasonRank]) -> Rows:
    """Give a season with a column for each night, which is headed by its date."""
    nights = sorted({(each.date, each.night) for row in rows for each in row.by_night})
    yield "Game", "Rank", "Player", "Nights", "Points", "Mean", *(str(day) for day, _ in nights)
    for row in rows:
        earned = {each.night: each.points for each in row.by_night}
        figures = row.game, row.rank, row.player, row.nights, row.points, row.mean
        yield *figures, *(earned.get(night) for _, night in nights)


def leaderboard_rows(rows: Sequence[Ranked]) -> Rows:
    yield "Game", "Rank", "Player", "Rating", "Parties", "Wins", "Points", "Margin"
    for row in rows:
        figures = row.rating, row.parties, row.wins, row.points, row.margin
        yield row.game, row.rank, "+".join(row.players), *figures
