"""A round of tables, to be read out."""

from rich.text import Text

from scorekeeper.core.messages import listed, ngettext, tr
from scorekeeper.partie.standings import standings
from scorekeeper.scorebook.values import Drawn
from scorekeeper.views.changes import newcomer_lines
from scorekeeper.views.layout import GAP, Lines, commas, flow, prose
from scorekeeper.views.partie_json import Json, status


def draw_json(drawn: Drawn) -> Json:
    parties = [status(partie, standings(sheet)) for partie, sheet in drawn.tables]
    return {"parties": parties, "sitting_out": drawn.sitting_out}


def draw_lines(drawn: Drawn, width: int) -> Lines:
    lines: Lines = []
    for number, (partie, sheet) in enumerate(drawn.tables, 1):
        table = sheet.table
        which = GAP + tr("partie {number}", number=partie) if partie else ""
        lines.append(Text.assemble((tr("Table {number}", number=number), "bold"), which))
        has_teams = len(table.sides) < len(table.players)
        teams = [listed(table.names[player] for player in side) for side in table.sides]
        seats = [teams[0], tr("against"), teams[1]] if has_teams else commas(teams)
        lines += flow(seats, width, first=GAP, rest=GAP)
    if out := drawn.sitting_out:
        lines += prose(
            ngettext("{names:and} sits out.", "{names:and} sit out.", len(out), names=out),
            width,
            "bold",
        )
    if missed := drawn.yet_to_play:
        lines += prose(
            tr("Name everyone at the next draw, or it will miss {missed:and}.", missed=missed),
            width,
        )
    lines += newcomer_lines(drawn.newcomers, width, mend="players merge")
    if drawn.tables[0][0] is None:
        return lines + prose(tr("This was a dry run: no partie was started."), width)
    more = " " + tr("`next` goes round the tables.") if drawn.tables[1:] else ""
    return lines + prose(tr("The first named deals. You are at table 1.") + more, width)
