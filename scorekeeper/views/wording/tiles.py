"""Says in a few words what stands over the scores and beside each name."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.core.messages import ngettext, tr
from scorekeeper.engine.scoring import Verb
from scorekeeper.partie.journal import Action
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import SideStanding, settlement, standings
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.corrections import announcements


class Mark(NamedTuple):
    """A small label beside a name."""

    kind: str
    """`deals`, `bid`, `in`, `missing` or `note`."""
    text: str
    sign: str = ""
    """What is shown instead of the text, which a screen reader still says."""


class Tile(NamedTuple):
    """One side's name and score, with its marks."""

    side: SideStanding
    is_ahead: bool
    marks: list[Mark]


def tiles(partie: Partie) -> list[Tile]:
    """Give each side's tile, in seat order."""
    now, order = standings(partie.sheet), partie.sheet.table.order
    return [
        Tile(side, phrases.is_ahead(side, now), list(_marks(partie, number, side)))
        for number, side in zip(order, now.sides, strict=True)
    ]


def _marks(partie: Partie, number: int, side: SideStanding) -> Iterator[Mark]:
    sheet, table, hand = partie.sheet, partie.sheet.table, partie.hand
    if side.left:
        yield Mark("note", tr("has left"))
    if sheet.is_over and (settled := settlement(sheet)):
        money = settled.balances[side.players[0]]
        yield Mark("bid" if money > 0 else "note", phrases.amount(money, signed=True))
    elif side.won:
        yield Mark("in", tr("wins"), "★")
    if side.left or sheet.is_over:
        return
    players, dealer = table.sides[number], sheet.moment().dealer
    if dealer in players:
        yield Mark(
            "deals", tr("{name} deals", name=table.names[dealer]) if players[1:] else tr("deals")
        )
    bids, awaited = hand.announced(table) if hand else {}, partie.awaited
    if any(player in bids for player in players):
        bid = " + ".join(bids.get(player, "…") for player in players)
        yield Mark("bid", tr("bid {bid}", bid=bid), bid)
    is_bidding = bids and any(each.player not in bids for each in awaited)
    if any(each.side == number for each in awaited):
        yield Mark("missing", tr("still missing"), "…")
    elif hand and not is_bidding:
        yield Mark("in", tr("is in"), "✓")
    for carry in table.game.carries:
        if value := side.carried.get(carry.key):
            yield Mark("note", tr("{meaning}: {value}", meaning=carry.label, value=value))


def state_of_play(partie: Partie, *, briefly: bool = False) -> list[str]:
    """Say which hand it is, with its cards and whatever is carried into it, or else who has won."""
    sheet, now = partie.sheet, standings(partie.sheet)
    if sheet.is_over:
        return [phrases.result(now)]
    number, last = sheet.moment().hand, sheet.table.goal.last_hand
    said = [tr("Hand {number}", number=number)]
    if last and not briefly:
        said = [
            tr("Hand {number} of {last}", number=number, last=last + sheet.moment().dealt_again)
        ]
    if now.cards:
        said.append(ngettext("{count} card", "{count} cards", now.cards))
    for carry in sheet.table.game.carries:
        if value := now.carried.get(carry.key):
            said.append(tr("{meaning}: {value}", meaning=carry.label, value=value))
    return said[1:] if briefly and said[1:] else said


def news(partie: Partie) -> str:
    """Say the one thing that matters most at a table: a correction, its end, or its last line."""
    sheet, is_corrected = partie.sheet, partie.record[-1].action in (Action.EDIT, Action.UNDO)
    if is_corrected and (told := announcements(partie)):
        return told[0]
    if sheet.is_over:
        return phrases.who_pays(sheet) or phrases.verdict(sheet, standings(sheet))
    if partie.parts:
        return phrases.waiting(partie)
    line = sheet.counted[-1] if sheet.counted else None
    if line and line.entry.verb is Verb.HAND and len(line.entry.in_words(line.before.table)) == 1:
        return f"{phrases.played(line)}. {phrases.latest(sheet)}"
    return phrases.latest(sheet) or phrases.aim(sheet.table.goal)
