"""Wording that the terminal and the web page share."""

import datetime
from collections.abc import Collection, Sequence
from itertools import groupby

from scorekeeper.core.messages import listed
from scorekeeper.core.model import ON_POINTS, Stop, Verb
from scorekeeper.core.text import plural
from scorekeeper.games.catalogue import title as title
from scorekeeper.games.counted import Counted
from scorekeeper.games.rules import Rules
from scorekeeper.games.seating import Dealer, Join, Leave, Swap
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import SideStanding, Standings, State
from scorekeeper.review.figures import Filter
from scorekeeper.views.items import how_won, label

_HOW: dict[str | None, str] = {ON_POINTS: "on points", Stop.ENDED: "ended early"}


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
        case Swap(old, new):
            return f"{after.names[new]} takes {before.names[old]}'s seat and score."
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


def aim(rules: Rules) -> str:
    if rules.direction < 0:
        return f"Both sides count down from {rules.start}, and the first to 0 wins."
    if rules.fewer_is_better:
        when = "" if rules.target is None else f" when anyone reaches {rules.target}"
        return f"The lowest total wins{when}."
    return (
        "The highest total wins." if rules.target is None else f"The first to {rules.target} wins."
    )


def lead(sheet: Sheet, now: Standings) -> str:
    """Who has won, or else who is ahead."""
    if sheet.is_over:
        return verdict(sheet, now)
    first, second, *_ = sorted(now.sides, key=lambda side: side.place)
    if second.place > 1:
        return f"{first.name} {agree(first.players, 'lead')} by {abs(first.score - second.score)}."
    level = [side.name for side in now.sides if side.place == 1]
    return (
        "All level."
        if len(level) == len(sheet.table.playing)
        else f"{listed(level)} share the lead."
    )


def is_ahead(side: SideStanding, now: Standings) -> bool:
    if now.state is not State.OPEN:
        return side.won
    return side.place == 1 and any(other.place > 1 and not other.left for other in now.sides)


def side_note(side: SideStanding, now: Standings, rules: Rules) -> str:
    """What goes under a side's score."""
    notes = ["left"] if side.left else []
    if is_ahead(side, now):
        notes.append("wins" if side.won else "leads")
    if now.state is State.OPEN and side.needs and rules.target and not rules.fewer_is_better:
        notes.append(f"needs {side.needs}")
    return ", ".join(notes)


def last_hand(sheet: Sheet) -> str:
    """How the latest hand, or the one in progress, moved each score."""
    moment = sheet.moment(len(sheet.counted))
    closing = (line for line in reversed(sheet.counted) if line.entry.verb is Verb.HAND)
    if not moment.melds and not (line := next(closing, None)):
        return ""
    if moment.melds:
        melds = (label(item, moment.table) for item in moment.marked_items)
        return f"Hand {moment.hand}{'' if sheet.is_over else ' so far'}: {', '.join(melds)}."
    assert line
    table, line = line.before.table, line.with_marked_points()
    moves = ", ".join(f"{table.side_names[side]} {change(line, side)}" for side in table.playing)
    player, ending = line.scored.ending or (None, "")
    how = f" ({'' if player is None else f'{table.names[player]} '}{ending})" if ending else ""
    return f"Hand {line.label}{how}: {moves}."


def own_result(name: str, now: Standings) -> str:
    """A few words on how a partie went for one player."""
    side = next((side for side in now.sides if name in side.players), None)
    if side is None or side.left:
        return "left early"
    if now.state is not State.FINISHED:
        return str(now.state)
    stayed = sum(not each.left for each in now.sides)
    return "won" if side.won else f"{ordinal(side.place)} of {stayed}"


def period(only: Filter) -> str:
    since, until = only.days()
    if since and until:
        return f"on {since}" if since == until else f"{since} to {until}"
    return f"since {since}" if since else f"until {until}" if until else "all time"
