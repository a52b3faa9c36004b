"""Lays out a draw, a night and a season, to be read out to the room."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.core.messages import day, listed, tr
from scorekeeper.core.text import alphabetical
from scorekeeper.night.night import PLACES, Night, Round, SeasonRank
from scorekeeper.partie.standings import State
from scorekeeper.scorebook.values import Draw
from scorekeeper.views.terminal.changes import newcomer_lines
from scorekeeper.views.terminal.doubts import doubt_lines
from scorekeeper.views.terminal.layout import GAP, Lines, commas, flow, grid, heading, prose, size
from scorekeeper.views.terminal.standings import house_rule_lines
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.night import (
    cells,
    clock,
    columns,
    footnote,
    has_sit_outs,
    leaders,
    present,
    ranking_title,
    season_rule,
    season_table,
    seasons,
    sitting_out,
    standing_in,
    still_playing,
    who,
)


def night_lines(night: Night, width: int) -> Lines:
    lines = _title_lines(night, width) + present_lines(night, width)
    if night.rules:
        lines += prose(tr("House rules: {rules}.", rules=", ".join(night.rules)), width)
    lines += prose(clock(night), width, "bold") if night.ends_at else []
    for each in night.rounds:
        lines += _round_lines(each, width)
    return lines + ranking_lines(night, width)


def present_lines(night: Night, width: int) -> Lines:
    if not night.present:
        return prose(tr("Nobody is present."), width)
    label = tr("Present ({count}):", count=len(night.present))
    return flow([label, *commas(present(night), ".")], width, rest=GAP)


def ranking_lines(night: Night, width: int) -> Lines:
    if not night.leaders:
        return []
    rows = [[str(row.rank), row.player, *cells(row, night)] for _, row in night.shown_ranking]
    headings = ["#", who(night), *columns(night)]
    right = (0, *range(2, len(headings)))
    # On a narrow screen the points give way, since the last column follows from them.
    if sum(
        max(map(size, column)) + len(GAP) for column in zip(headings, *rows, strict=True)
    ) > width + len(GAP):
        for row in (headings, *rows):
            del row[-2]
    lines = heading(ranking_title(night), width) + grid(headings, rows, width, right)
    return lines + (prose(footnote(night), width, "dim") if has_sit_outs(night) else [])


def after_a_table_lines(night: Night, width: int) -> Lines:
    """Say which tables are still playing, or else rank the night and say what comes next."""
    if night.playing:
        return prose(still_playing(night, night.playing), width)
    lines = ranking_lines(night, width)
    if not night.is_open:
        return lines + prose(leaders(night), width, "bold")
    advice = tr(
        "Round {number} is over. `draw` seats the next, `draw --by swiss` lets the leaders "
        "meet, and `night end` ends the night.",
        number=night.rounds[-1].number,
    )
    return lines + prose(advice, width, "bold")


def ended_lines(night: Night, width: int) -> Lines:
    """Lay out the result of a night that has just been ended."""
    said = tr("Night {night} is over.", night=night.id) + " " + leaders(night)
    return prose(said, width, "bold") + ranking_lines(night, width)


def nights_lines(nights: Sequence[Night], width: int) -> Lines:
    return [
        line
        for night in nights
        for line in (*_title_lines(night, width), *prose(leaders(night), width, first=GAP))
    ]


def season_lines(rows: Sequence[SeasonRank], period: str, best: int | None, width: int) -> Lines:
    lines: Lines = []
    for game, by, group in seasons(rows):
        lines += heading(f"{phrases.title(game)}, {period}", width) + _season_grid(group, width)
        other = tr("`season --by places` counts each night's places instead.")
        if by == PLACES:
            other = tr("`season --by points` adds up the points that were scored instead.")
        lines += prose(f"{season_rule(best, by)} {other}", width, "dim")
    return lines[1:]


def _season_grid(rows: Sequence[SeasonRank], width: int) -> Lines:
    """Lay out one game's season, with a column for each night if all of them fit."""
    for most_nights in (width // len(GAP), 0):
        headings, figures = season_table(rows, most_nights)
        table = [[str(row.rank), row.player, *own] for row, own in zip(rows, figures, strict=True)]
        headings = ["#", tr("Player"), *headings]
        columns_ = zip(headings, *table, strict=True)
        if sum(max(map(size, column)) + len(GAP) for column in columns_) <= width + len(GAP):
            break
    return grid(headings, table, width, (0, *range(2, len(headings))))


def _title_lines(night: Night, width: int) -> Lines:
    number = Text(tr("Night {number}", number=night.id), "bold")
    state = tr("open") if night.is_open else tr("over")
    lines = flow([number, phrases.title(night.game), day(night.date), state], width, GAP)
    return lines + (prose(night.note, width, "italic") if night.note else [])


def _round_lines(each: Round, width: int) -> Lines:
    lines = heading(tr("Round {number}", number=each.number), width)
    gone = " " + tr("(left)")
    for number, partie, now, _ in each.tables:
        sides = [
            Text(
                f"{side.name} {side.score}{'*' if side.won else gone if side.left else ''}"
                + (f" ({tr('earlier')} {listed(side.former)})" if side.former else ""),
                "green" if side.won else "",
            )
            for side in sorted(now.sides, key=lambda side: side.place)
        ]
        state = {State.OPEN: tr("(playing)"), State.ABANDONED: tr("(abandoned)")}.get(now.state)
        first = Text(tr("Table {number}", number=number) + GAP, "bold")
        which = Text(tr("partie {number}", number=partie), "dim")
        lines += flow([*sides, *filter(None, [state]), which], width, GAP, first, GAP * 2)
    for table in each.tables:
        lines += prose(standing_in(table), width) if table.stand_ins else []
    return lines + (prose(sitting_out(each.sitting_out), width) if each.sitting_out else [])


def draw_lines(drawn: Draw, width: int) -> Lines:
    lines = prose(tr("Round {number}", number=drawn.round), width, "bold")
    lines += house_rule_lines(drawn.tables[0][1].setup, width)
    for number, (partie, sheet) in enumerate(drawn.tables, drawn.first_table):
        table = sheet.table
        which = GAP + tr("partie {number}", number=partie) if partie else ""
        lines.append(Text.assemble((tr("Table {number}", number=number), "bold"), which))
        has_teams = len(table.sides) < len(table.players)
        teams = [listed(table.names[player] for player in side) for side in table.sides]
        seats = [teams[0], *(f"{tr('against')} {team}" for team in teams[1:])]
        seats = seats if has_teams else commas(teams)
        lines += flow(seats, width, first=GAP, rest=GAP)
    if drawn.sitting_out:
        lines += prose(sitting_out(sorted(drawn.sitting_out, key=alphabetical)), width, "bold")
    lines += newcomer_lines(drawn.newcomers, width)
    if drawn.tables[0][0] is None:
        lines += doubt_lines(drawn.doubts, width)
        return lines + prose(tr("This was a dry run: no partie was started."), width)
    more = " " + tr("`table N` goes to another.") if drawn.tables[1:] else ""
    return lines + prose(
        tr("The first named deals. You are at table {number}.", number=drawn.first_table) + more,
        width,
    )
