"""Wording that the terminal and the web page share."""

import datetime
from collections.abc import Collection, Sequence
from itertools import groupby

from scorekeeper.core.model import ON_POINTS, Stop, Verb
from scorekeeper.core.text import listed, plural
from scorekeeper.games.counted import Counted
from scorekeeper.games.registry import GAMES
from scorekeeper.games.seating import Dealer, Join, Leave, Swap
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings, State
from scorekeeper.views.items import how_won

_HOW: dict[str | None, str] = {ON_POINTS: "on points", Stop.ENDED: "ended early"}


def title(game: str) -> str:
    return GAMES[game].rules.title


def agree(names: Sequence[object], verb: str) -> str:
    return f"{verb}s" if len(names) == 1 else verb


def change(line: Line, side: int) -> str:
    """How a line moved a side's score, which in a countdown is down."""
    if side not in line.after.table.playing:
        return ""
    points = line.points[side]
    if points is None:
        return "-"
    return f"{points * line.before.table.rules.direction:+}" if points else "0"


def played(line: Line) -> str:
    """A line's entry beside its points, which already say all that counted points would."""
    text = "" if isinstance(line.entry, Counted) else line.entry.write(line.before.table)
    return text if line.entry.verb in (Verb.HAND, Verb.MELD) else f"{line.entry.verb} {text}"


def seating_change(line: Line) -> str | None:
    before, after = line.before.table, line.after.table
    match line.entry:
        case Join(members):
            side = after.side_of[members[0][0]]
            verb = (
                f"{agree(members, 'come')} back" if side in before.order else agree(members, "join")
            )
            return f"{after.side_names[side]} {verb} with {line.after.scores[side]}."
        case Leave(player):
            side = before.side_of[player]
            verb = agree(before.sides[side], "leave")
            return f"{before.side_names[side]} {verb} with {line.after.scores[side]}."
        case Swap(old, _, name):
            return f"{name} takes {before.names[old]}'s seat and score."
        case Dealer(player):
            return f"{before.names[player]} deals this hand."
    return None


def result(now: Standings) -> str:
    """A few words on how a partie stands or ended."""
    if now.state is State.OPEN:
        return "OPEN"
    if now.state is State.ABANDONED:
        return "abandoned"
    winners = listed(side.name for side in now.sides if side.won)
    if _has_no_other_end(now):
        return f"{winners} won"
    return f"{winners} won ({_HOW.get(now.how, now.how)})"


def _has_no_other_end(now: Standings) -> bool:
    """With no target, `end` is the natural finish and nothing early."""
    return now.how == Stop.ENDED and all(side.needs is None for side in now.sides)


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def verdict(sheet: Sheet, now: Standings) -> str:
    """The sentence that announces the end of a partie."""
    if sheet.win is None:
        return "Abandoned: nobody wins."
    winners = listed(side.name for side in now.sides if side.won)
    verb = "share the win" if len(sheet.win.sides) > 1 else agree(now.winners, "win")
    after = f", after {plural(now.hands_played, 'hand')}" if now.hands_played else ""
    how = "on points" if _has_no_other_end(now) else how_won(sheet.win, sheet.table)
    return f"{winners} {verb} {how}{after}."


def next_deal(sheet: Sheet) -> str:
    table, dealer = sheet.table, sheet.moment().dealer
    deals = f"{table.names[dealer]} deals"
    if table.rules.lead is None:
        return f"{deals}."
    leader = table.after(dealer, table.rules.lead)
    return f"{deals} and leads." if leader == dealer else f"{deals}, {table.names[leader]} leads."


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def span(dates: Collection[datetime.date]) -> str:
    first, last = min(dates), max(dates)
    return str(first) if first == last else f"{first} to {last}"


def id_ranges(ids: Sequence[int]) -> str:
    """Ascending IDs as `discard` takes them: 1-3 7."""
    groups = groupby(enumerate(ids), key=lambda pair: pair[1] - pair[0])
    runs = ([partie for _, partie in group] for _, group in groups)
    return " ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
