"""Made-up clubs to measure with, from a fixed seed."""

import datetime
import random
import uuid
from itertools import cycle

from tests.playing import romestecq_entry, treppenromme_hand

MEMBERS = [f"Member{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
HANDS_IN_A_PARTIE = 10
TABLE = ["Ann", "Ben", "Cat"]


def partie_file(parties, *, cards=True):
    """The three games in turn at tables of four: every card with its suit, or counted points."""
    rng, lines = random.Random(0), []
    games = cycle(["treppenromme --rule target=9999", "romestecq --rule start=999", "tally"])
    for number, game in zip(range(parties), games, strict=False):
        names = rng.sample(MEMBERS, 4)
        seats = " ".join(f'"{name}"' for name in names)
        lines.append(f"new {game} {seats} --note Fête --date {_day(number)}")
        lines += [
            _hand(rng, game, names) if cards else _counted(rng, game)
            for _ in range(HANDS_IN_A_PARTIE)
        ]
        lines.append("end")
    return "\n".join(lines)


def nights(count, parties):
    """So many nights of Romestecq, with that many parties among them."""
    rng, lines, order = random.Random(0), [], MEMBERS
    for night in range(count):
        uid, date = uuid.UUID(int=night), _day(2 * night)
        lines.append(f"night romestecq {' '.join(MEMBERS)} --date {date} --uid {uid}")
        for number in range(parties * (night + 1) // count - parties * night // count):
            round_, table = divmod(number, len(MEMBERS) // 4)
            order = order if table else rng.sample(MEMBERS, len(MEMBERS))
            place = f"--date {date} --night {uid} --round {round_ + 1} --table {table + 1}"
            lines.append(f"new romestecq {' '.join(order[4 * table : 4 * table + 4])} {place}")
            lines += [_counted(rng, "romestecq") for _ in range(4)] + ["end"]
    return "\n".join(lines)


def score_sheet(parties):
    rng, rows = random.Random(0), ["Game,Date,Ann,Ben,Cat,Dan"]
    for number in range(parties):
        for _ in range(HANDS_IN_A_PARTIE):
            rows.append(
                ",".join(map(str, [number, _day(number), *rng.choices(range(-50, 150), k=4)]))
            )
    return "\n".join(rows)


def rows_by_name(parties):
    """The same hands, with a row for each player of a club in each hand."""
    rng, rows = random.Random(0), ["Game,Hand,Name,Points"]
    for number in range(parties):
        names = rng.sample(MEMBERS, 4)
        for hand in range(1, HANDS_IN_A_PARTIE + 1):
            rows += [f"{number},{hand},{name},{rng.randrange(-50, 150)}" for name in names]
    return "\n".join(rows)


def turned_sheet(parties):
    rows = (line.split(",") for line in score_sheet(parties).splitlines())
    return "\n".join(",".join(column) for column in zip(*rows, strict=True) if column[0] != "Date")


def long_sheet(hands):
    """One open partie of Treppenrommé, card by card."""
    rng = random.Random(0)
    lines = [f"new treppenromme {' '.join(TABLE)} --rule target=999999"]
    return "\n".join(lines + [treppenromme_hand(rng, TABLE)[0] for _ in range(hands)])


def _day(partie):
    return datetime.date(2000, 1, 1) + datetime.timedelta(days=partie // 2)


def _hand(rng, game, names):
    if game.startswith("treppenromme"):
        return treppenromme_hand(rng, names)[0]
    while game.startswith("romestecq"):
        entry = romestecq_entry(rng, names)
        # Four of a rank would end the partie before its tenth hand.
        if not any(word.count(rank) == 4 for word in entry.split() for rank in "6789TJQKA"):
            return entry
    return _counted(rng, game)


def _counted(rng, game):
    sides, most = (2, 5) if game.startswith("romestecq") else (4, 150)
    return "hand " + " ".join(str(rng.randrange(1, most)) for _ in range(sides))
