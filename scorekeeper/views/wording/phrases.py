"""Words the lines and the state of a partie."""

import datetime
from collections import Counter
from collections.abc import Collection
from decimal import Decimal

from scorekeeper.core.messages import Message, day, ngettext, number, tr
from scorekeeper.core.money import Settlement
from scorekeeper.engine.game import Game
from scorekeeper.engine.goal import Goal
from scorekeeper.engine.penalty import Penalty
from scorekeeper.engine.scoring import BY_FORFEIT, ON_POINTS, Item, Stop, Verb, Win
from scorekeeper.engine.seating import Dealer, Join, Leave, Swap
from scorekeeper.engine.table import Setup, Table
from scorekeeper.games.built_in import title as title
from scorekeeper.games.named import unusual_rules
from scorekeeper.partie.corrections import corrections
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import (
    SideStanding,
    Standings,
    State,
    deciding_line,
    lead_changes,
    settlement,
    standings,
)
from scorekeeper.review.figures import Filter
from scorekeeper.views.wording.items import clause, label

LEAD_CHANGE, DECIDING, NOT_COUNTED, CORRECTED = "*", "!", "x", "~"
MARKS = {
    LEAD_CHANGE: Message("new leader"),
    DECIDING: Message("ended the partie"),
    NOT_COUNTED: Message("not counted"),
    CORRECTED: Message("corrected"),
}
_HEADINGS = {
    Verb.HAND: Message("Hand {number}"),
    Verb.MELD: Message("Meld {number}"),
    Verb.PENALTY: Message("Penalty {number}"),
    Verb.BONUS: Message("Bonus {number}"),
    Verb.BOCK: Message("Bock {number}"),
    Verb.JOIN: Message("Join {number}"),
    Verb.LEAVE: Message("Leave {number}"),
    Verb.SWAP: Message("Swap {number}"),
    Verb.DEALER: Message("Dealer {number}"),
    Verb.FINAL: Message("Final score {number}"),
}
STATES = {State.OPEN: Message("open"), State.ABANDONED: Message("abandoned")}


def marks(partie: Partie) -> list[str]:
    """Give the marks that each line of the sheet carries, such as `*` for a new leader."""
    sheet, corrected = partie.sheet, corrections(partie)
    leads, deciding = lead_changes(sheet), deciding_line(sheet)
    return [
        LEAD_CHANGE * (position in leads)
        + DECIDING * (position == deciding)
        + NOT_COUNTED * (not line.counted)
        + CORRECTED * (position in corrected)
        for position, line in enumerate(sheet.lines)
    ]


def hands(count: int) -> str:
    return ngettext("{count} hand", "{count} hands", count)


def parties(count: int) -> str:
    return ngettext("{count} partie", "{count} parties", count)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def change(line: Line, side: int) -> str:
    """Write how a line moved a side's score, such as `+12`. In a countdown it moves down."""
    if side not in line.after.table.playing:
        return ""
    earned = line.points[side]
    if earned is None:
        return "-"
    return f"{earned * line.before.table.goal.direction:+}" if earned else "0"


def heading(line: Line) -> str:
    """Name a line of the sheet, such as "Hand 3" or "Meld 3a"."""
    return _HEADINGS[line.entry.verb].format(number=line.label)


def moves(line: Line) -> list[str]:
    """Say how a line moved each side's score. Only a hand names those that it left alone."""
    table = line.before.table
    sides = [s for s in table.playing if line.points[s] or line.entry.verb is Verb.HAND]
    return [f"{table.side_names[side]} {change(line, side)}" for side in sides]


def played(line: Line) -> str:
    """Say what happened at a line. Counted points need no words, unless they are a moon."""
    table = line.after.table
    if line.entry.verb is Verb.FINAL:
        return tr("The final score, from a paper sheet.")
    if not isinstance(penalty := line.entry, Penalty):
        said = ", ".join(clause(*each, table) for each in line.entry.in_words(table))
        return seating_change(line) or said or ending(line)
    meanings = (str(each.meaning) for each in table.game.offences if each.key == penalty.kind)
    return ": ".join(
        filter(None, (label(line.scored.items[0], table), next(meanings, penalty.reason)))
    )


def worked_out(line: Line) -> list[Item]:
    """Give the items of the sides whose points in a hand have some working to show."""
    items = line.scored.items if line.entry.verb is Verb.HAND else ()
    count = Counter(item.side for item in items)
    sides = {item.side for item in items if item.notes or count[item.side] > 1}
    return [item for item in items if item.side in sides]


def parts_in(partie: Partie) -> list[str]:
    """Say what each part of the hand in progress is."""
    hand, table = partie.hand, partie.sheet.table
    return [clause(*each, table) for each in hand.in_words(table)] if hand else []


def waiting(partie: Partie) -> str:
    """Say whose parts the hand in progress waits for, or nothing if it has none."""
    if not (awaited := partie.awaited):
        return ""
    sentence = awaited[0].waiting or Message("Waiting for {names:and}.")
    return sentence.format(names=[each.name for each in awaited])


def bids(partie: Partie) -> list[str]:
    """Say what everyone has bid, and taken, in the hand that is being played."""
    return list(map(str, hand.summary(partie.sheet.moment()))) if (hand := partie.hand) else []


def carried(sheet: Sheet, now: Standings) -> list[str]:
    """Say what earlier hands have left to the table, in a sentence for each thing."""
    labels = {carry.key: carry.label for carry in sheet.setup.game.carries}
    left = now.carried.items()
    return [tr("{label}: {each}.", label=labels[key], each=value) for key, value in left if value]


def ending(line: Line) -> str:
    """Say who was out in a hand, or that it was blocked."""
    if line.scored.ending is None:
        return ""
    player, how = line.scored.ending
    return clause(player, [how], line.before.table)


def seating_change(line: Line) -> str | None:
    """Say who came, went or deals at a line, or give None if it is no such line."""
    before, after = line.before.table, line.after.table
    match line.entry:
        case Join([(player, _), *_]) | Leave(player):
            side = after.side_of[player]
            size, places = (
                len(after.sides[side]),
                {"side": after.side_names[side], "score": line.after.scores[side]},
            )
            if side not in after.playing:
                return ngettext(
                    "{side} leaves with {score}.", "{side} leave with {score}.", size, **places
                )
            if side in before.order:
                return ngettext(
                    "{side} comes back with {score}.",
                    "{side} come back with {score}.",
                    size,
                    **places,
                )
            return ngettext(
                "{side} joins with {score}.", "{side} join with {score}.", size, **places
            )
        case Swap(old, new):
            return tr(
                "{new} takes {old}'s seat and score.", new=after.names[new], old=before.names[old]
            )
        case Dealer(player):
            return tr("{name} deals this hand.", name=before.names[player])
    return None


def result(now: Standings) -> str:
    """Say in a few words how a partie stands or ended."""
    if now.state is not State.FINISHED:
        return tr("OPEN") if now.state is State.OPEN else tr("abandoned")
    names, count = [side.name for side in now.sides if side.won], len(now.winners)
    won = ngettext("{names:and} won", "{names:and} won", count, names=names)
    ways = {ON_POINTS: tr("on points"), "ended": tr("ended early"), BY_FORFEIT: tr("forfeit")}
    if now.on_paper and now.how == Stop.ENDED:
        return tr("{won} (on paper)", won=won)
    return won if _has_no_other_end(now) else f"{won} ({ways.get(now.how or '', now.how)})"


def _has_no_other_end(now: Standings) -> bool:
    """Tell whether `end` finished a partie that had no target, which is not early."""
    return now.how == Stop.ENDED and all(side.needs is None for side in now.sides)


def ordinal(place: int) -> str:
    """Write a place as 1st, 2nd and so on. Each of English's endings is a message of its own."""
    if place == 1:
        return tr("1st")
    last = 0 if 10 < place % 100 < 14 else place % 10
    endings = {1: Message("{place}st"), 2: Message("{place}nd"), 3: Message("{place}rd")}
    return endings.get(last, Message("{place}th")).format(place=place)


def verdict(sheet: Sheet, now: Standings) -> str:
    """Announce the end of a partie in one sentence."""
    if sheet.win is None:
        return tr("Abandoned: nobody wins.")
    if now.on_paper or not now.hands_played:
        return f"{result_of(sheet)}."
    return ngettext(
        "{who_wins}, after {count} hand.",
        "{who_wins}, after {count} hands.",
        now.hands_played,
        who_wins=result_of(sheet),
    )


def result_of(sheet: Sheet) -> str:
    """Say who has won a partie. `end` is not early in one that has no other end."""
    assert sheet.win
    is_usual = _has_no_other_end(standings(sheet))
    return who_wins(sheet.win._replace(how=ON_POINTS) if is_usual else sheet.win, sheet.table)


def who_wins(win: Win, table: Table) -> str:
    """Say who wins and how, as a clause without its full stop."""
    names = [table.side_names[side] for side in table.order if side in win.sides]
    if win.item and win.item.kind == Verb.FINAL:
        win = Win(win.sides, ON_POINTS)
    what = win.item and label(win.item, table)
    if names[1:] and win.how == Stop.ENDED:
        return tr("{names:and} share the win as the partie ended early", names=names)
    if names[1:]:
        return tr("{names:and} share the win on points", names=names)
    size, places = len(table.sides[win.sides[0]]), {"side": names[0], "what": what}
    if win.how == Stop.ENDED:
        return ngettext(
            "{side} wins as the partie ended early",
            "{side} win as the partie ended early",
            size,
            **places,
        )
    if not what:
        return ngettext("{side} wins on points", "{side} win on points", size, **places)
    if win.how == ON_POINTS:
        return ngettext(
            "{side} wins on points, with {what}",
            "{side} win on points, with {what}",
            size,
            **places,
        )
    if win.how == BY_FORFEIT:
        return ngettext(
            "{side} wins by forfeit: {what}", "{side} win by forfeit: {what}", size, **places
        )
    return ngettext("{side} wins with {what}", "{side} win with {what}", size, **places)


def next_deal(sheet: Sheet) -> str:
    """Say who deals the next hand, and who leads if the game says."""
    table, dealer = sheet.table, sheet.moment().dealer
    if cards := table.game.cards_in(sheet.moment().hand):
        return ngettext(
            "{dealer} deals {count} card each.",
            "{dealer} deals {count} cards each.",
            cards,
            dealer=table.names[dealer],
        )
    if table.game.plan.lead is None:
        return tr("{dealer} deals.", dealer=table.names[dealer])
    if (leader := table.after(dealer, table.game.plan.lead)) == dealer:
        return tr("{dealer} deals and leads.", dealer=table.names[dealer])
    return tr(
        "{dealer} deals, {leader} leads.", dealer=table.names[dealer], leader=table.names[leader]
    )


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def span(dates: Collection[datetime.date]) -> str:
    """Write the first and the last of some dates, or just one if they are the same."""
    first, last = min(dates), max(dates)
    return day(first) if first == last else tr("{first} to {last}", first=first, last=last)


def aim(goal: Goal) -> str:
    """Say in one sentence how a partie is won."""
    if goal.direction < 0:
        return tr("Both sides count down from {start}, and the first to 0 wins.", start=goal.start)
    if goal.target is None:
        return (
            tr("The lowest total wins.") if goal.fewer_is_better else tr("The highest total wins.")
        )
    if goal.fewer_is_better:
        return tr("The lowest total wins when anyone reaches {target}.", target=goal.target)
    return tr("The first to {target} wins.", target=goal.target)


def lead(sheet: Sheet, now: Standings) -> str:
    """Say who has won, or else who is ahead."""
    if sheet.is_over:
        return verdict(sheet, now)
    first, second, *_ = sorted(now.sides, key=lambda side: side.place)
    if second.place > 1:
        places = {"side": first.name, "margin": abs(first.score - second.score)}
        return ngettext(
            "{side} is ahead by {margin}.",
            "{side} are ahead by {margin}.",
            len(first.players),
            **places,
        )
    level = [side.name for side in now.sides if side.place == 1]
    if len(level) == len(sheet.table.playing):
        return tr("All level.")
    return tr("{names:and} are level at the top.", names=level)


def is_ahead(side: SideStanding, now: Standings) -> bool:
    if now.state is not State.OPEN:
        return side.won
    return side.place == 1 and any(other.place > 1 and not other.left for other in now.sides)


def side_notes(side: SideStanding, now: Standings, game: Game) -> list[str]:
    """Give the notes that go under a side's score, such as what it still needs."""
    notes = [tr("has left")] if side.left else []
    if is_ahead(side, now):
        notes.append(tr("wins") if side.won else tr("ahead"))
    if (
        now.state is State.OPEN
        and side.needs
        and game.goal.target
        and not game.goal.fewer_is_better
    ):
        notes.append(tr("needs {points}", points=side.needs))
    for carry in game.carries if now.state is State.OPEN else ():
        if value := side.carried.get(carry.key):
            notes.append(tr("{meaning}: {value}", meaning=carry.label, value=value))
    return notes


def latest(sheet: Sheet) -> str:
    """Say what happened last in a partie."""
    if not sheet.counted or (line := sheet.counted[-1]).entry.verb in (Verb.HAND, Verb.MELD):
        return last_hand(sheet)
    if not isinstance(line.entry, Penalty):
        return played(line)
    return tr("{label}: {each}.", label=heading(line), each=", ".join([played(line), *moves(line)]))


def last_hand(sheet: Sheet) -> str:
    """Say how the latest hand, or the one in progress, moved each score."""
    moment = sheet.moment(len(sheet.counted))
    if moment.melds:
        melds = ", ".join(label(item, moment.table) for item in moment.marked_items)
        text = (
            Message("Hand {number}: {what}.")
            if sheet.is_over
            else Message("Hand {number} so far: {what}.")
        )
        return text.format(number=moment.hand, what=melds)
    for line in reversed(sheet.counted):
        if line.entry.verb is Verb.HAND:
            what = ", ".join(moves(line.with_marked_points()))
            number = f"{line.label} ({ending(line)})" if line.scored.ending else line.label
            return tr("Hand {number}: {what}.", number=number, what=what)
    return ""


def own_result(name: str, now: Standings) -> str:
    """Say in a few words how a partie went for one player."""
    side = next((side for side in now.sides if name in side.players), None)
    if side is None or side.left:
        return tr("left early")
    if now.state is not State.FINISHED:
        return str(STATES[now.state])
    stayed = sum(not each.left for each in now.sides)
    return (
        tr("won") if side.won else tr("{place} of {sides}", place=ordinal(side.place), sides=stayed)
    )


def period(only: Filter) -> str:
    """Say which days a filter covers."""
    since, until = only.days()
    if since and until:
        return tr("on {day}", day=since) if since == until else span([since, until])
    if since or until:
        return tr("since {day}", day=since) if since else tr("until {day}", day=until)
    return tr("all time")


def house_rules(setup: Setup) -> list[str]:
    """Word each house rule of a partie that its game's name does not tell."""
    declared = setup.game.rules.declared()
    unusual = unusual_rules(setup.game_name, setup.game, len(setup.seats))
    return [declared[key].in_words(value) for key, value in unusual.items()]


def amount(money: Decimal, *, signed: bool = False) -> str:
    """Write money with the reader's marks, and with its sign if it is a balance."""
    return number(money, "+.2f" if signed and money else ".2f")


def payments(settled: Settlement) -> list[tuple[str, str]]:
    """Say who pays whom, and how much."""
    return [
        (tr("{payer} pays {payee}", payer=payer, payee=payee), amount(money))
        for payer, payee, money in settled.payments
    ]


def who_pays(sheet: Sheet) -> str:
    """Say who pays whom for a partie that is over, if it has a stake."""
    if not (sheet.is_over and (settled := settlement(sheet))):
        return ""
    each = [
        tr("{payer} pays {payee} {amount}.", payer=payer, payee=payee, amount=amount(money))
        for payer, payee, money in settled.payments
    ]
    return " ".join(each) or tr("Nobody owes anything.")
