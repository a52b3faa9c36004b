"""Lays out one line's points, and the standings after it."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.text import Text

from scorekeeper.core.messages import day, ngettext, tr
from scorekeeper.core.money import Settlement
from scorekeeper.engine.counted import NumberForEachSide
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Setup, Table
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import NightPlace, Partie
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, standings
from scorekeeper.views.terminal.layout import (
    GAP,
    WIDE_GAP,
    Lines,
    commas,
    flow,
    pad,
    prose,
    rule,
    size,
)
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.items import label, with_points
from scorekeeper.views.wording.phrases import house_rules

_ROOMY = 60
_MOST_ROWS = 3
_LONGEST_DEALER = 14


def title_lines(partie: int, table: Table, width: int, drawn: NightPlace | None = None) -> Lines:
    """Lay out a partie's number, game, date, note and house rules."""
    setup = table.setup
    number = Text(tr("Partie {number}", number=partie), "bold")
    which = [Text(tr("Table {number}", number=drawn.table), "bold")] if drawn else []
    lines = flow([*which, number, phrases.title(setup.game_name), day(setup.date)], width, GAP)
    if setup.note:
        lines += prose(setup.note, width, "italic")
    return lines + house_rule_lines(table.setup, width)


def house_rule_lines(setup: Setup, width: int) -> Lines:
    rules = "; ".join(house_rules(setup))
    return prose(tr("House rules: {rules}.", rules=rules), width, rest=GAP) if rules else []


def line_lines(
    line: Line, width: int, marks: Sequence[str] = (), *, whole_hand: bool = False
) -> Lines:
    """Lay out a line of the sheet under its name, with where every point came from."""
    name = phrases.heading(line)
    notes = [phrases.ending(line), *marks, "" if line.counted else tr("not counted")]
    lines = flow([Text(name, "bold"), *filter(None, notes)], width, WIDE_GAP)
    return lines + item_lines(line, width, whole_hand=whole_hand)


def item_lines(line: Line, width: int, *, whole_hand: bool = False) -> Lines:
    """Lay out each side's points in a line. With `whole_hand`, earlier melds are shown too."""
    if sentence := phrases.seating_change(line) or (not line.scored.items and phrases.played(line)):
        return prose(sentence, width, first=GAP)
    table = line.before.table
    marked = line.before.marked_items if whole_hand and line.entry.verb is Verb.HAND else ()
    if marked:
        line = line.with_marked_points()
    worked_out = {item.side for item in phrases.worked_out(line)}
    touched = {item.side for item in line.scored.items}
    sides = [s for s in table.playing if line.entry.verb is Verb.HAND or s in touched]
    name_size = max(size(table.side_names[side]) for side in sides)
    points_size = max(len(phrases.change(line, side)) for side in sides)
    lines: Lines = []
    for side in sides:
        change = pad(Text(phrases.change(line, side), "bold"), points_size, right=True)
        lead = Text.assemble(GAP, pad(table.side_names[side], name_size), GAP, change, GAP)
        items = [
            tr("{meld} (marked)", meld=with_points(i, table)) for i in marked if i.side == side
        ]
        if line.points[side] is None:
            items = [tr("sat out")]
        elif marked or side in worked_out or not isinstance(line.entry, NumberForEachSide):
            items += [with_points(item, table) for item in line.scored.items if item.side == side]
        if all(size(lead) + size(item) < width for item in items):
            lines += flow(commas(items), width, first=lead)
        else:
            lines += [lead, *flow(commas(items), width, first=GAP * 2)]
    return lines


def standing_lines(sheet: Sheet, width: int) -> Lines:
    """Lay out the totals, and then who won, or what each side needs and who deals."""
    now = standings(sheet)
    lines = flow(scores(now, places=len(sheet.table.playing) > 2), width, WIDE_GAP)
    if sheet.is_over:
        lines += prose(phrases.verdict(sheet, now), width, "bold green" if sheet.win else "bold")
        lines += prose(paying, width) if (paying := phrases.who_pays(sheet)) else []
        if idle := sheet.lines[len(sheet.counted) :]:
            kept = tr("Line {first} is kept, but not counted.", first=idle[0].label)
            if idle[1:]:
                kept = tr(
                    "Lines {first} to {last} are kept, but not counted.",
                    first=idle[0].label,
                    last=idle[-1].label,
                )
            lines += prose(kept, width, "yellow")
        return lines
    last = sheet.setup.game.goal.last_hand
    counted = now.hands - sheet.moment().dealt_again
    to_go = (
        [ngettext("{count} hand to go.", "{count} hands to go.", last - counted)] if last else []
    )
    lines += flow([*_needs(sheet, now), *to_go, phrases.next_deal(sheet)], width)
    return lines + _carried_lines(sheet, now, width)


def _carried_lines(sheet: Sheet, now: Standings, width: int) -> Lines:
    """Lay out what earlier hands have left to the sides, and to the table."""
    lines: Lines = []
    for carry in sheet.setup.game.carries:
        values = ((side.name, side.carried.get(carry.key)) for side in now.sides)
        if each := [f"{name} {value}" for name, value in values if value]:
            lines += flow([tr("{label}:", label=carry.label), *commas(each, ".")], width, rest=GAP)
    for sentence in phrases.carried(sheet, now):
        lines += prose(sentence, width, "yellow")
    return lines


def settlement_lines(settled: Settlement, width: int) -> Lines:
    """Lay out what each player gets or owes, and then who pays whom."""
    balances = [(name, phrases.amount(n, signed=True)) for name, n in settled.balances.items()]
    if not settled.payments:
        return prose(tr("Nobody owes anything."), width)
    return [*_amounts(balances, width), Text(), *_amounts(phrases.payments(settled), width)]


def _amounts(rows: Sequence[tuple[str, str]], width: int) -> Lines:
    """Lay out texts with their amounts in a column. On a narrow screen they wrap instead."""
    left, right = (max(map(size, column)) for column in zip(*rows, strict=True))
    if left + len(GAP) + right > width:
        return [line for row in rows for line in prose(" ".join(row), width, rest=GAP)]
    return [
        Text.assemble(pad(text, left), GAP, pad(Text(money, "bold"), right, right=True))
        for text, money in rows
    ]


def marked_lines(sheet: Sheet, width: int) -> Lines:
    """Lay out the melds that have been marked so far in the hand in progress."""
    moment = sheet.moment()
    if sheet.is_over or not moment.melds:
        return []
    marked = [label(item, moment.table) for item in moment.marked_items]
    return flow([tr("Marked:"), *commas(marked, ".")], width, rest=GAP)


def parts_lines(partie: Partie, width: int) -> Lines:
    """Lay out the parts that are in, and who is still awaited."""
    if not partie.parts:
        return []
    so_far = [line for text in phrases.bids(partie) for line in prose(text, width, rest=GAP)]
    so_far = so_far or flow(
        [tr("So far:"), *commas(phrases.parts_in(partie), ".")], width, rest=GAP
    )
    return so_far + prose(phrases.waiting(partie), width, "yellow")


def status_lines(partie: Partie, width: int) -> Lines:
    sheet = partie.sheet
    lines = title_lines(partie.id, sheet.table, width, partie.drawn)
    if not sheet.is_over:
        lines.append(Text(tr("Hand {number}", number=sheet.moment().hand)))
    return (
        lines
        + standing_lines(sheet, width)
        + marked_lines(sheet, width)
        + parts_lines(partie, width)
    )


def scores(now: Standings, *, places: bool = False) -> list[Text]:
    """Give each side's name and score, and its place if that is asked for."""
    level = all(side.place == 1 or side.left for side in now.sides)
    return [
        Text.assemble(
            f"{side.name} ",
            (str(side.score), "bold"),
            " " + tr("(left)")
            if side.left
            else f" ({phrases.ordinal(side.place)})" * (places and not level),
            style="green" if side.place == 1 and not level else "",
        )
        for side in now.sides
    ]


def _needs(sheet: Sheet, now: Standings) -> list[str]:
    first, *others = [side for side in now.sides if not side.left]
    goal = sheet.table.goal
    # In a countdown the score is the need.
    if first.needs is None or goal.target == 0:
        return []
    if any(side.needs == 0 for side in now.sides):
        level = len(sheet.table.leaders(sheet.scores)) > 1
        return [
            tr("The leaders are level, so play goes on.")
            if level
            else tr("Only a hand can end the partie.")
        ]
    if goal.fewer_is_better:
        return [tr("Lowest wins when anyone reaches {target}.", target=goal.target)]
    places = {"side": first.name, "points": first.needs}
    needs = ngettext("{side} needs {points}", "{side} need {points}", len(first.players), **places)
    return commas([needs, *(f"{side.name} {side.needs}" for side in others)], ".")


def toolbar_lines(sheet: Sheet, width: int) -> Lines:
    """Lay out the standings under the prompt. On a narrow screen they take three lines."""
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
    if now.cards:
        about += ", " + ngettext("{count} card", "{count} cards", now.cards)
    marked = marked_lines(sheet, width)
    if marked and len(rows + marked) >= _MOST_ROWS:
        about += ", " + tr("{count} marked", count=len(sheet.moment().marked_items))
        marked = []
    return [
        Text(set_cell_size(f"── {about} {'─' * width}", width - 1), "dim"),
        *rows,
        *marked,
        *_carried_lines(sheet, now, width),
    ]


def _cut(name: str, longest: int) -> str:
    return name if size(name) <= longest else set_cell_size(name, longest).rstrip("+ ")
