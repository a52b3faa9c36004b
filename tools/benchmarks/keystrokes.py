"""How many keys a dealt hand of Treppenrommé takes, counted at the real prompt."""

import os
import random

import pexpect

from scorekeeper.api import Scorebook
from tests.playing import RANKS, worth
from tools.benchmarks.timing import BIN

NAMES = ["Ann", "Ben", "Cat", "Dan"]


class Player:
    def __init__(self, cards):
        self.cards, self.melds, self.lay_offs, self.laid = cards, [], [], 0


def keys_per_hand(hands):
    """For each player by LAID/LEFT, and for each card in the round. Every score is checked."""
    rng, quick, in_the_round, cards = random.Random(0), 0, 0, 0
    table = pexpect.spawn(
        str(BIN / "scorekeeper"),
        ["--db", "keys.db", "play", "trep", *NAMES, "--rule", "target=999999"],
        env=os.environ | {"TERM": "dumb"},
        encoding="utf-8",
    )
    table.delaybeforesend = None
    table.expect("Hand 1> ")
    for _ in range(hands):
        players, aces = play(rng)
        quick += _type(table, [" ".join(map(_laid_and_left, players))], aces)
        in_the_round += _type(table, ["", *map(_cards, players)], aces)
        cards += sum(len(p.cards) + len(p.lay_offs) + sum(map(len, p.melds)) for p in players)
    table.close()
    with Scorebook("keys.db") as book:
        points = [line.points for line in book.partie().sheet.lines]
    assert len(points) == 2 * hands
    assert points[::2] == points[1::2]
    return quick / hands / len(NAMES), in_the_round / cards


def _type(table, lines, aces):
    keys = 0
    for line in lines:
        table.send(f"{line}\r")
        keys += len(line) + 1
        while table.expect([r"\n(?:Hand \d+|Ann|Ben|Cat|Dan)> ", r"did (\w+)'s ace go.*\n\S+> "]):
            table.send(aces[table.match[1]].pop(0))
            keys += 1
    return keys


def _laid_and_left(player):
    return f"{player.laid or ''}/{worth(player.cards, 15)}" if player.cards else str(player.laid)


def _cards(player):
    def ranks(cards, between=""):
        return between.join(card[0].lower() for card in cards)

    words = [*map(ranks, player.melds), *(f"+{ranks(player.lay_offs)}",) * bool(player.lay_offs)]
    # Two digits in a row could be points.
    left = ranks(player.cards, " " * (len(player.cards) == 2 and ranks(player.cards).isdigit()))
    return " ".join([*words, f"l {left}" if player.cards else "o"])


def play(rng):
    """Seven cards each. A player draws, lays what can be laid, and discards, until one is out."""
    while True:
        stock = [rank + suit for rank in RANKS for suit in "shdc"]
        rng.shuffle(stock)
        players = [Player([stock.pop() for _ in range(7)]) for _ in NAMES]
        table, discards, aces = [], [], {name: [] for name in NAMES}
        for turn in range(len(stock) * 2):
            player = players[turn % len(NAMES)]
            wanted = [at for at, card in enumerate(discards) if _meld([*player.cards, card], card)]
            if not (wanted or stock):
                break
            player.cards += discards[wanted[-1] :] if wanted else [stock.pop()]
            del discards[wanted[-1] if wanted else len(discards) :]
            _lay(player, table, aces[NAMES[turn % len(NAMES)]])
            if player.cards:
                discards.append(player.cards.pop(rng.randrange(len(player.cards))))
            if not player.cards:
                return players, aces


def _lay(player, table, aces):
    for card in list(player.cards):
        if card in player.cards and (meld := _meld(player.cards, card)):
            player.cards = [each for each in player.cards if each not in meld]
            place = 15 if meld[0][0] == meld[1][0] else {0: 1, 1: 5, 2: 10}.get(_ace_at(meld), 0)
            player.melds.append(meld)
            player.laid += worth(meld, place)
            table.append(list(meld))
    for card in list(player.cards):
        for meld in table:
            is_set = meld[0][0] == meld[1][0]
            ends = {
                "s": is_set and meld[0][0] == card[0],
                "h": not is_set and card == _next(meld[-1], 1),
                "l": not is_set and card == _next(meld[0], -1),
            }
            if place := next((place for place, fits in ends.items() if fits), None):
                meld.insert(0 if place == "l" else len(meld), card)
                player.cards.remove(card)
                player.lay_offs.append(card)
                player.laid += worth([card], {"s": 15, "h": 10, "l": 1}[place])
                aces += [place] * (card[0] == "A")
                break


def _meld(cards, card):
    """Three cards with this one, as a set or a run."""
    same = [card, *(each for each in cards if each[0] == card[0] and each != card)][:3]
    runs = ([_next(card, start + step) for step in range(3)] for start in (0, -1, -2))
    return same if len(same) == 3 else next((run for run in runs if set(run) <= set(cards)), None)


def _next(card, steps):
    return RANKS[(RANKS.index(card[0]) + steps) % len(RANKS)] + card[1]


def _ace_at(run):
    return next((at for at, card in enumerate(run) if card[0] == "A"), None)
