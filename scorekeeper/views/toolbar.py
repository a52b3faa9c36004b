"""The standings under the prompt, which must leave a small terminal room for the hand."""

from rich.cells import set_cell_size
from rich.text import Text

from scorekeeper.core.messages import tr
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import standings
from scorekeeper.views.layout import GAP, Lines, flow, rule, size
from scorekeeper.views.standings import marked_lines, standing_lines

_ROOMY = 60
_MOST_ROWS = 3
_LONGEST_DEALER = 14


def toolbar_lines(sheet: Sheet, width: int) -> Lines:
    lines = [rule(width - 1), *standing_lines(sheet, width), *marked_lines(sheet, width)]
    if len(lines) <= _MOST_ROWS or width >= _ROOMY:
        return lines
    now = standings(sheet)
    sides = [side for side in now.sides if not side.left]
    for longest in range(max(size(side.name) for side in sides), 0, -1):
        pieces = [Text.assemble(f"{_cut(s.name, longest)} ", (str(s.score), "bold")) for s in sides]
        if len(rows := flow(pieces, width - 1, GAP)) < _MOST_ROWS:
            break
    about = (
        tr("{dealer} deals", dealer=_cut(now.dealer, _LONGEST_DEALER)) if now.dealer else tr("over")
    )
    marked = marked_lines(sheet, width)
    if marked and len(rows + marked) >= _MOST_ROWS:
        about += ", " + tr("{count} marked", count=len(sheet.moment().marked_items))
        marked = []
    return [Text(set_cell_size(f"── {about} {'─' * width}", width - 1), "dim"), *rows, *marked]


def _cut(name: str, longest: int) -> str:
    return name if size(name) <= longest else set_cell_size(name, longest).rstrip("+ ")
