"""Ratings follow the places, and nothing else."""

import itertools
import random
from itertools import combinations


def test_after_one_partie_among_newcomers_ratings_are_in_the_order_of_the_places(sk):
    rng, names, lines, parties = random.Random(0), map("P{}".format, itertools.count()), [], []
    for _ in range(300):
        sides = [
            [next(names) for _ in range(rng.choice([1, 1, 2, 4]))]
            for _ in range(rng.randint(2, 12))
        ]
        points = [rng.randrange(len(sides)) for _ in sides]
        lines += ["new tally " + " ".join(map("+".join, sides)), " ".join(map(str, points)), "end"]
        parties.append([(name, n) for side, n in zip(sides, points, strict=True) for name in side])
    sk("import " + sk.write("a.partie", "\n".join(lines)))
    rating = {row["player"]: row["rating"] for row in sk.json("leaderboard")}
    for players in parties:
        for (one, ours), (other, theirs) in combinations(players, 2):
            assert (rating[one] > rating[other], rating[one] == rating[other]) == (
                ours > theirs,
                ours == theirs,
            )


def test_turning_up_earns_nothing(sk):
    rng = random.Random(0)
    hands = (" ".join(map(str, rng.sample(range(99), 4))) for _ in range(200))
    sk("import " + sk.write("a.partie", "".join(f"new tally A B C D\n{h}\nend\n" for h in hands)))
    ratings = [row["rating"] for row in sk.json("leaderboard")]
    assert min(ratings) < 0 < max(ratings)
    assert abs(sum(ratings)) < 1


def test_the_newer_of_two_partners_gains_more_from_their_win(sk):
    level = "new tally Ann Ben\n5 5\nend\n" * 20
    sk("import " + sk.write("a.partie", level + "new tally Ann+Cat Dan+Eve\n9 1\nend\n"))
    rating = {row["player"]: row["rating"] for row in sk.json("leaderboard")}
    assert rating["Ben"] == 0 < rating["Ann"] < rating["Cat"]
