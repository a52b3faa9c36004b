"""Phones that repeat, delay, reorder and vanish store exactly what their players meant."""

import datetime
import random

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.partie.seen import SeenToken
from scorekeeper.scorebook.taps.values import Job
from tests.runs import runs
from tests.scorebook.handsets import Handset

MOVES = ["count", "mend", "look", "answer", "vanish", *["send", "deliver"] * 2]
NAMES, HANDS = ("Ann", "Ben", "Cat"), 5


class Player:
    """Someone who counts each hand, sometimes twice, and answers truthfully what they are asked."""

    def __init__(self, book, seat, rng):
        self.phone, self.seat, self.rng = Handset(book, NAMES[seat]), seat, rng
        self.meant, self.sent, self.outbox = [], [], []

    @property
    def is_done(self):
        return len(self.meant) == HANDS and not self.outbox and not self.phone.pending

    def count(self):
        if len(self.meant) < HANDS:
            self.meant.append(None)
            self.sent = []
            self.mend()

    def mend(self):
        """Count the latest hand again, on the page as it was when that hand was first sent."""
        if not self.meant:
            return
        self.meant[-1] = points = self.rng.randrange(10, 40)
        ahead = len(self.meant) - SeenToken.parse(self.phone.seen).serial
        replaced = [tap.id for tap in self.sent]
        tap = self.phone.tap(ahead=ahead, replaces=replaced, **{f"points_{self.seat}": points})
        if self.sent:
            tap = tap._replace(seen=self.sent[0].seen, ahead=self.sent[0].ahead)
        self.sent.append(tap)
        self.outbox = [each for each in self.outbox if each.id not in replaced] + [tap]

    def answer(self):
        if self.outbox or not (asked := self.phone.asked):
            return
        is_late = asked.tap.serial < SeenToken.parse(self.phone.look().seen).serial
        fitting = [each for each in asked.answers if (each.tap.job is Job.CORRECT) == is_late]
        if fitting:
            tap = self.phone.tap(Job.ANSWER, about=asked.tap.id, choice=fitting[0].key)
        else:  # The hand has this count already.
            tap = self.phone.tap(Job.WITHDRAW, replaces=[asked.tap.id])
        self.outbox.append(tap)


@pytest.mark.parametrize("seed", range(runs(quick=2, full=6)))
def test_what_is_stored_is_what_was_meant(sk, monkeypatch, seed):
    rng, name = random.Random(seed), "scorekeeper.scorebook.taps.which_hand.TOO_SHORT_FOR_A_HAND"
    monkeypatch.setattr(name, datetime.timedelta(days=seed % 2))
    sk(f"new tally {' '.join(NAMES)}")
    with Scorebook() as book:
        players, network, away = [Player(book, seat, rng) for seat in range(3)], [], None
        for _ in range(5000):
            if not network and all(player.is_done for player in players):
                break
            player = rng.choice(players)
            match rng.choice(MOVES):
                case "count":
                    player.count()
                case "mend" if len(player.meant) < HANDS:
                    player.mend()
                case "vanish":
                    away = rng.choice([player, None])
                case "look" if player is not away:
                    player.phone.look()
                case "answer" if player is not away:
                    player.answer()
                case "send" if player is not away and player.outbox:
                    network.append((player, rng.choice(player.outbox[:2])))
                case "deliver" if network:
                    sender, tap = network.pop(rng.randrange(len(network)))
                    book.take(tap)
                    if rng.random() < 0.7 and tap in sender.outbox:
                        sender.outbox.remove(tap)
        stored = [line.points for line in book.partie().sheet.lines]
        assert (stored, book.pending()) == (list(zip(*(p.meant for p in players), strict=True)), [])
