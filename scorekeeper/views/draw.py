"""A round of tables, to be read out."""

from rich.text import Text

from scorekeeper.core.messages import listed, tr
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.standings import standings
from scorekeeper.scorebook.values import Draw
from scorekeeper.views.changes import newcomer_lines
from scorekeeper.views.layout import GAP, Lines, commas, flow, prose
from scorekeeper.views.night import sitting_out
from scorekeeper.views.partie_json import Json, status


def draw_json(drawn: Draw) -> Json:
    parties = [
        status(partie, standings(sheet)) | {"table": number}
        for number, (partie, sheet) in enumerate(drawn.tables, 1)
    ]
    night = {"night": drawn.night, "round": drawn.round}
    return night | {"parties": parties, "sitting_out": drawn.sitting_out}


def draw_lines(drawn: Draw, width: int) -> Lines:
    lines = prose(tr("Round {number}", number=drawn.round), width, "bold")
    for number, (partie, sheet) in enumerate(drawn.tables, 1):
        table = sheet.table
        which = GAP + tr("partie {number}", number=partie) if partie else ""
        lines.append(Text.assemble((tr("Table {number}", number=number), "bold"), which))
        has_teams = len(table.sides) < len(table.players)
        teams = [listed(table.names[player] for player in side) for side in table.sides]
        seats = [teams[0], tr("against"), teams[1]] if has_teams else commas(teams)
        lines += flow(seats, width, first=GAP, rest=GAP)
    if drawn.sitting_out:
        lines += prose(sitting_out(sorted(drawn.sitting_out, key=alphabetical)), width, "bold")
    lines += newcomer_lines(drawn.newcomers, width, mend="players merge")
    if drawn.tables[0][0] is None:
        return lines + prose(tr("This was a dry run: no partie was started."), width)
    more = " " + tr("`table N` goes to another.") if drawn.tables[1:] else ""
    return lines + prose(tr("The first named deals. You are at table 1.") + more, width)
