"""A night and a season, to be read out."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.core import messages
from scorekeeper.core.messages import day, ngettext, tr
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.night import POINTS, Night, NightRank, NightTable, Round, SeasonRank
from scorekeeper.partie.standings import State
from scorekeeper.views import phrases
from scorekeeper.views.layout import GAP, Lines, commas, flow, grid, heading, prose, size
from scorekeeper.views.partie_json import Json, status

_MOST_NAMED = 6


def night_json(night: Night) -> Json:
    rounds = [
        {
            "round": each.number,
            "tables": [status(t.partie, t.standings) | {"table": t.number} for t in each.tables],
            "sitting_out": each.sitting_out,
        }
        for each in night.rounds
    ]
    ranking = [row._asdict() for row in night.ranking]
    return _head(night) | {"present": night.present, "rounds": rounds, "ranking": ranking}


def nights_json(nights: Sequence[Night]) -> list[Json]:
    return [
        _head(night) | {"players": len(night.ranking), "leaders": night.leaders} for night in nights
    ]


def _head(night: Night) -> Json:
    head = {"night": night.id, "game": night.game, "date": night.date, "note": night.note}
    return head | {"state": "open" if night.is_open else "over"}


def sitting_out(names: Sequence[str]) -> str:
    return ngettext("{names:and} sits out.", "{names:and} sit out.", len(names), names=names)


def leaders(night: Night) -> str:
    names, count = night.leaders, len(night.leaders)
    if not names:
        return tr("No partie has been finished.")
    if night.is_open or night.playing:
        return ngettext(
            "{names:and} is ahead.", "{names:and} are level at the top.", count, names=names
        )
    return ngettext(
        "{names:and} won the night.", "{names:and} shared the night's win.", count, names=names
    )


def still_playing(night: Night, tables: Sequence[NightTable]) -> str:
    """Those of an earlier round have no number any more."""
    if all(table in night.rounds[-1].tables for table in tables):
        return ngettext(
            "Table {numbers:and} is still playing.",
            "Tables {numbers:and} are still playing.",
            len(tables),
            numbers=[table.number for table in tables],
        )
    return still_open(tables)


def still_open(tables: Sequence[NightTable]) -> str:
    if len(tables) > _MOST_NAMED:
        ids = phrases.id_ranges(sorted(table.partie for table in tables))
        return tr("Parties {ids} are still playing. `resume ID` goes to one.", ids=ids)
    named = [tr("table {table} (partie {partie})", table=t.number, partie=t.partie) for t in tables]
    return tr("Still playing: {tables:and}. `resume ID` goes there.", tables=named)


def columns(night: Night) -> list[str]:
    last = tr("Total") if night.by == POINTS else tr("Mean")
    return [tr("Wins"), *[tr("Out")] * _has_byes(night), tr("Points"), last]


def cells(row: NightRank, night: Night) -> list[str]:
    figure = float(row.total if night.by == POINTS else row.mean)
    byes = [str(row.sat_out or "")] * _has_byes(night)
    return [
        f"{row.wins}/{row.parties}",
        *byes,
        str(row.points),
        messages.number(figure) if row.parties else "-",
    ]


def worth(row: NightRank) -> str:
    """Wins as they rank, with a half for each round sat out."""
    whole, half = divmod(2 * row.wins + row.sat_out, 2)
    return f"{whole or ''}½" if half else str(whole)


def ranking_title(night: Night) -> str:
    return tr("Ranking by points") if night.by == POINTS else tr("Ranking by wins")


def footnote(night: Night) -> str:
    if not _has_byes(night):
        return ""
    if night.by == POINTS:
        return tr("Out: rounds sat out, each worth the player's own mean.")
    return tr("Out: rounds sat out, each worth half a win.")


def _has_byes(night: Night) -> bool:
    return any(row.sat_out for row in night.ranking)


def night_lines(night: Night, width: int) -> Lines:
    lines = _title_lines(night, width) + present_lines(night, width)
    for each in night.rounds:
        lines += _round_lines(each, width)
    return lines + ranking_lines(night, width)


def present_lines(night: Night, width: int) -> Lines:
    if not night.present:
        return prose(tr("Nobody is present."), width)
    label = tr("Present ({count}):", count=len(night.present))
    return flow([label, *commas(sorted(night.present, key=alphabetical), ".")], width, rest=GAP)


def ranking_lines(night: Night, width: int) -> Lines:
    if not night.leaders:
        return []
    rows = [[str(row.rank), row.player, *cells(row, night)] for row in night.ranking]
    headings = ["#", tr("Player"), *columns(night)]
    right = (0, *range(2, len(headings)))
    # On a narrow screen the points give way, since the last column follows from them.
    if sum(
        max(map(size, column)) + len(GAP) for column in zip(headings, *rows, strict=True)
    ) > width + len(GAP):
        for row in (headings, *rows):
            del row[-2]
    lines = heading(ranking_title(night), width) + grid(headings, rows, width, right)
    return lines + (prose(footnote(night), width, "dim") if _has_byes(night) else [])


def after_a_table_lines(night: Night, width: int) -> Lines:
    """What there is to do once a table has finished."""
    if night.playing:
        return prose(still_playing(night, night.playing), width)
    lines = ranking_lines(night, width)
    if not night.is_open:
        return lines
    advice = tr(
        "Round {number} is over. `draw` seats the next, `draw --by standings` lets the leaders "
        "meet, and `night end` ends the night.",
        number=night.rounds[-1].number,
    )
    return lines + prose(advice, width, "bold")


def ended_lines(night: Night, width: int) -> Lines:
    said = tr("Night {night} is over.", night=night.id) + " " + leaders(night)
    lines = prose(said, width, "bold") + ranking_lines(night, width)
    return lines + (prose(still_open(night.playing), width, "yellow") if night.playing else [])


def nights_lines(nights: Sequence[Night], width: int) -> Lines:
    return [
        line
        for night in nights
        for line in (*_title_lines(night, width), *prose(leaders(night), width, first=GAP))
    ]


def season_lines(rows: Sequence[SeasonRank], period: str, best: int | None, width: int) -> Lines:
    lines: Lines = []
    for game, group in groupby(rows, key=lambda row: row.game):
        table = [[str(row.rank), row.player, str(row.nights), str(row.points)] for row in group]
        lines += heading(f"{phrases.title(game)}, {period}", width)
        lines += grid(["#", tr("Player"), tr("Nights"), tr("Points")], table, width, (0, 2, 3))
    return lines[1:] + prose(season_rule(best), width, "dim")


def season_rule(best: int | None) -> str:
    rule = tr("A night gives 1 point, and 1 more for each player ranked below.")
    if best is None:
        return rule
    counted = ngettext(
        "Only a player's best night counts.", "A player's best {count} nights count.", best
    )
    return f"{rule} {counted}"


def _title_lines(night: Night, width: int) -> Lines:
    number = Text(tr("Night {number}", number=night.id), "bold")
    state = tr("open") if night.is_open else tr("over")
    lines = flow([number, phrases.title(night.game), day(night.date), state], width, GAP)
    return lines + (prose(night.note, width, "italic") if night.note else [])


def _round_lines(each: Round, width: int) -> Lines:
    lines = heading(tr("Round {number}", number=each.number), width)
    gone = " " + tr("(left)")
    for number, _, now in each.tables:
        sides = [
            Text(
                f"{side.name} {side.score}{'*' if side.won else gone if side.left else ''}",
                "green" if side.won else "",
            )
            for side in sorted(now.sides, key=lambda side: side.place)
        ]
        state = {State.OPEN: tr("(playing)"), State.ABANDONED: tr("(abandoned)")}.get(now.state)
        first = Text(tr("Table {number}", number=number) + GAP, "bold")
        lines += flow([*sides, *filter(None, [state])], width, GAP, first, GAP * 2)
    return lines + (prose(sitting_out(each.sitting_out), width) if each.sitting_out else [])
