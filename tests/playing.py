"""Random but legal play, in the users' notation, with points worked out apart from the rules."""

import random
import re

from scorekeeper.api import Options, ScorekeeperError
from scorekeeper.partie.readings import parse_in_english

NAMES = ["Ann", "Mary Lou", "O'Brien", "李明", "[/x]", "Jürgen"]
RANKS = "23456789TJQKA"


def said(name):
    return f'"{name}"'


def romestecq_entry(rng, names):
    pack = [rank + suit for rank in RANKS[4:] for suit in "shdc"]
    rng.shuffle(pack)
    clauses = []
    for name in rng.sample(names, len(names)):
        cards = [pack.pop() for _ in range(5)]
        if len({card[0] for card in cards}) < 5:
            clauses.append(f"{said(name)} {''.join(cards)}")
    return "hand " + ", ".join([*clauses, f"{said(rng.choice(names))} stecq"])


def treppenromme_hand(rng, names):
    """An entry, and the points that it should earn."""
    pack = {rank + suit for rank in RANKS for suit in "shdc"}
    words, points = {name: [] for name in names}, dict.fromkeys(names, 0)

    def lay(name, cards, ace, prefix="", suffix=""):
        if not pack.issuperset(cards):
            return False
        pack.difference_update(cards)
        words[name].append(prefix + "".join(rng.sample(cards, len(cards))) + suffix)
        points[name] += worth(cards, ace)
        return True

    out = rng.choice(names)
    for name in [out, *rng.choices(names, k=3)]:
        start, suit, length = rng.randrange(13), rng.choice("shdc"), rng.randint(3, 5)
        if rng.random() < 0.4:
            lay(name, [RANKS[start] + each for each in rng.sample("shdc", 3)], 15)
            continue
        *run, next_card = [RANKS[(start + step) % 13] + suit for step in range(length + 1)]
        if lay(name, run, 1 if run[0][0] == "A" else 10 if run[-1][0] == "A" else 5):
            lay(rng.choice(names), [next_card], 10, "+", ":high" * (next_card[0] == "A"))
    for name in names:
        if name != out:
            left = rng.sample(sorted(pack), 3)
            pack.difference_update(left)
            points[out] += worth(left, 15) * (1 if words[name] else 2)
            words[name] += ["left", *left]
    words[out].append("out")
    entry = "hand " + ", ".join(" ".join([said(name), *words[name]]) for name in names)
    return entry, [points[name] for name in names]


def without_suits(entry):
    """As people type it. Names lose their quotes, so they must have no spaces."""
    return re.sub(r"(?<=[2-9TJQKA])[shdc](?![a-z])", "", entry).replace('"', "")


def worth(cards, ace):
    return sum(ace if card[0] == "A" else min(RANKS.index(card[0]) + 2, 10) for card in cards)


def any_entry(rng, table, seating=False):
    names, game = table.present, table.setup.game_name
    if seating and rng.random() < 0.2:
        here, anyone = said(rng.choice(names)), said(rng.choice([*NAMES, "Zoe", "Yves"]))
        joins = [f"join {anyone}", f"join {anyone} 7 --after {here}"]
        return rng.choice([*joins, f"leave {here}", f"swap {here} {anyone}", f"dealer {here}"])
    chance = rng.random()
    if chance < 0.15:
        reason = rng.choice(["", "slow", 'a, "b ""c"""', "=1+1"])
        return f"penalty {said(rng.choice(names))} {rng.randint(1, 5)} {reason}"
    if game == "tally":
        return "hand " + " ".join(rng.choice(["-", "0", "-7", "12", "40"]) for _ in table.playing)
    if chance < 0.3:
        return "hand " + " ".join(str(rng.randint(0, 4)) for _ in table.playing)
    if game == "treppenromme":
        return treppenromme_hand(rng, names)[0]
    who = said(rng.choice(names))
    other = [
        f"meld {who} rome",
        f"meld {who} village",
        "penalty extra-card",
        f"penalty {who} revoke",
    ]
    return rng.choice(other) if chance < 0.55 else romestecq_entry(rng, names)


def start_any(book, rng):
    game = rng.choice(["romestecq", "treppenromme", "tally"])
    names = rng.sample(NAMES, rng.choice([2, 4, 6]))
    if game == "tally" and len(names) > 2:
        names[:2] = ["+".join(names[:2])]
    rules = {
        "romestecq": ["start=9", "dealer=rotates"],
        "treppenromme": ["target=250", "ace-left=11"],
        "tally": ["wins=lowest", "target=60"],
    }[game]
    options = Options(
        date=f"2024-0{rng.randint(1, 3)}-1{rng.randint(0, 3)}",
        note=rng.choice([None, 'a "long" night, #2', "--date"]),
        rules=rng.sample(rules, rng.randint(0, 2)),
    )
    book.start(game, names, options)


def change_any(book, rng, seating=True):
    """Try some change to the current partie, and say whether it was accepted."""
    sheet = book.partie().sheet
    entry = any_entry(rng, sheet.table, seating)
    label = rng.choice(sheet.lines).label if sheet.lines else "1"
    names = sheet.opening.table.present
    changes = [
        *[lambda: book.record(entry)] * 8,
        lambda: book.edit(label, entry),
        lambda: book.insert(label, entry),
        lambda: book.delete(label),
        lambda: book.amend(rng.sample(names, len(names)), Options(dealer=rng.choice(names))),
        lambda: rng.random() < 0.4 and book.end(abandon=rng.random() < 0.3),
    ]
    try:
        return bool(rng.choice(changes)())
    except ScorekeeperError:
        return False


def play_club(book, seed, parties, seating=True):
    rng = random.Random(seed)
    for _ in range(parties):
        start_any(book, rng)
        for _ in range(rng.randrange(16)):
            change_any(book, rng, seating)


def play_night(sk, game, players, rounds):
    """With every table's result from paper."""
    rng = random.Random(0)
    firsts = ["Annemarie", "Ben", "Christopher", "Dagmar", "Eve"]
    names = [f"{firsts[n % 5]}{'ABCDEFGHIJ'[n // 5]}" for n in range(players)]
    lines = []
    for number in range(rounds):
        drawn = sk.json(f"draw {game} {' '.join(names)} --seed {number} -y")
        for table in drawn["parties"]:
            most = 21 if table["like"] == "romestecq" else 520
            scores = " ".join(map(str, rng.sample(range(most), len(table["sides"]))))
            lines.append(f"final {scores} --partie {table['partie']}")
    sk("play", stdin="\n".join(lines))


def parse_entry(words, moment):
    return parse_in_english(words, moment).finished(moment)
