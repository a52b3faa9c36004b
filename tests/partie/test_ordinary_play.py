"""Ordinary play raises no question: whole parties of every game, dealt and played at random."""

import random

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.core.words import split
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.partie.request import Request
from tests.games.facts import NAMES, dealt_out
from tests.playing import romestecq_entry, treppenromme_hand
from tests.runs import runs

MOST_HANDS = 12


def romestecq(rng, names, moment):
    """Each meld as it is announced, and then the last trick."""
    *melds, stecq = romestecq_entry(rng, names).removeprefix("hand ").split(", ")
    return [*(f"meld {each}" for each in melds), f"hand {stecq}"]


def treppenromme(rng, names, moment):
    entry, points = treppenromme_hand(rng, names)
    clauses = entry.removeprefix("hand ").split(", ")
    out = rng.choice(names)
    counts = [
        f"{name} {rng.randint(6, 60)}/{'' if name == out else rng.randint(2, 30)}" for name in names
    ]
    one_by_one = [rng.sample(each, len(each)) for each in (clauses, counts)]
    return rng.choice([[entry], [" ".join(map(str, points))], *one_by_one])


def tally(rng, names, moment):
    return [f"{name} {rng.randrange(-20, 150, 5)}" for name in names]


def canasta(rng, names, moment):
    return [" ".join(str(rng.randrange(-300, 3500, 5)) for _ in names)]


def hearts(rng, names, moment):
    taken = dealt_out(rng, 13, len(names))
    taken[rng.randrange(len(names))] += 13
    moon = rng.sample([26, *[0] * len(names[1:])], len(names))
    points = rng.choice([taken, taken, moon])
    parts = [f"{name} {n}" for name, n in zip(names, points, strict=True)]
    return rng.choice([parts, [" ".join(map(str, points))], [f"{rng.choice(names)} moon"]])


def playing(names, moment, most):
    return [name for at, name in enumerate(names) if len(names) <= most or at != moment.dealer]


def doppelkopf(rng, names, moment):
    one, other = rng.sample(playing(names, moment, 4), 2)
    value = rng.randint(1, 8)
    counted, took = f"{one} {value}, {other} {value}", f"took {rng.randint(60, 200)}"
    return [rng.choice([counted, f"{one}+{other} {value}", f"{one} with {other} {took} re"])]


def skat(rng, names, moment):
    declarer, level = rng.choice(playing(names, moment, 3)), rng.randint(1, 4)
    game, base = rng.choice([("diamonds", 9), ("hearts", 10), ("clubs", 12), ("grand", 24)])
    more = rng.sample(["hand", "schneider", "lost", "kontra", "bock"], rng.randint(0, 3))
    counted = rng.choice([1, 2, -2, -4]) * base * (level + 1)
    facts = " ".join([declarer, game, str(level), *more])
    others = [f"{declarer} null ouvert", f"{declarer} grand 4 ouvert", "passed"]
    ramsch = f"{declarer} {-rng.randint(41, 119)}"
    return [rng.choice([facts, facts, f"{declarer} {counted}", ramsch, *others])]


def tarot(rng, names, moment):
    taker, partner = rng.sample(names, 2)
    contract, share = rng.choice(["prise", "garde", "garde-sans"]), rng.choice([-52, 25, 66])
    facts = f"{taker} {contract} {rng.randint(30, 70)} bouts {rng.randint(1, 3)}"
    facts += f" with {partner}" * (len(names) == 5)
    return [rng.choice([facts, f"{facts} petit", f"{taker} {share * len(names[1:])}"])]


def jass(extra, everything):
    def hand(rng, names, moment):
        own, other = rng.sample(names[:2], 2)
        made = f"{own} plays {rng.randint(30, 150)}"
        more = f"{made} {extra} {rng.choice([20, 50, 100])}, {other} {extra} 20"
        return [rng.choice([made, more, f"{own} plays {everything}", "0 162"])]

    return hand


def bids(rng, names, moment):
    """Bids that keep to the hook, and then the tricks, one player at a time."""
    cards = moment.table.game.cards_in(moment.hand)
    said = dealt_out(rng, cards - 1, len(names))
    took = dealt_out(rng, cards, len(names))
    return [
        *(f"{name} bid {n}" for name, n in zip(names, said, strict=True)),
        *(f"{name} took {n}" for name, n in zip(names, took, strict=True)),
    ]


def coinche(rng, names, moment):
    own, other = rng.sample(names[:2], 2)
    made = f"{own} bid {rng.randrange(80, 170, 10)} {rng.randint(30, 150)}"
    more = [f"{made} belote, {other} coinche", f"{own} bid-capot capot", "250 60", "passed"]
    return [rng.choice([made, made, *more])]


def euchre(rng, names, moment):
    return [rng.choice([f"{rng.choice(names)} plays {rng.randint(0, 5)}", "2 0", "passed"])]


def gin_rummy(rng, names, moment):
    name, left = rng.choice(names), rng.randint(0, 40)
    return [
        rng.choice([f"{name} knocks {rng.randint(1, 10)} {left}", f"{name} gin {left}", "17 0"])
    ]


GAMES = {
    "romestecq": (romestecq, [2, 4, 6]),
    "treppenromme": (treppenromme, [2, 3, 4]),
    "tally": (tally, [2, 5]),
    "rummy-500": (tally, [2, 3]),
    "canasta": (canasta, [2]),
    "hearts": (hearts, [3, 4]),
    "doppelkopf": (doppelkopf, [4, 5]),
    "skat": (skat, [3, 4]),
    "tarot": (tarot, [3, 4, 5]),
    "klaverjassen": (jass("roem", "pit"), [4]),
    "belote": (jass("annonces", "capot"), [2, 4]),
    "coinche": (coinche, [2, 4]),
    "euchre": (euchre, [4]),
    "gin-rummy": (gin_rummy, [2]),
    "wizard": (bids, [3, 6]),
    "oh-hell": (bids, [3, 7]),
    "boerenbridge": (bids, [4]),
    "spades": (bids, [4]),
}


@pytest.mark.parametrize("game", Catalogue().names)
def test_ordinary_play_raises_no_question(sk, game):
    hand, sizes = GAMES[game]
    rng, hands = random.Random(game), 0
    with Scorebook() as book:
        for size in [*sizes, *rng.choices(sizes, k=runs(quick=3, full=4) - len(sizes))]:
            sheet = book.start(game, names := NAMES[:size]).partie.sheet
            while not sheet.is_over and sheet.moment().hand <= MOST_HANDS:
                for line in hand(rng, names, sheet.moment()):
                    if not sheet.is_over:
                        sheet = book.enter(Request(split(line), may_be_part=True)).partie.sheet
            if not sheet.is_over:
                book.end()
            book.undo()
            hands += book.redo().partie.standings.hands
    assert hands >= 8
