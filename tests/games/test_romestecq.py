from collections import Counter
from itertools import combinations
from math import comb

import pytest

from scorekeeper.core.cards import SUITS, Card
from scorekeeper.games.romestecq.melds import PACK, melds_in
from scorekeeper.testing import Pad

FOUR = "new romestecq Ann+Cat Ben+Dan"


def test_every_hand_of_five_has_the_melds_that_combinatorics_predicts():
    pack = [Card(rank, suit) for rank in PACK for suit in SUITS]
    found = Counter(tuple(meld.rule for meld in melds_in(hand)) for hand in combinations(pack, 5))

    pair, triple, high, low = comb(4, 2), comb(4, 3), 2, 7
    two_pairs = pair * pair * 7 * 4  # for two given ranks, with a fifth card of another
    villages = pair * 7 * 4
    lone_pair, lone_triple = pair * comb(8, 3) * 4**3, triple * comb(8, 2) * 4**2
    assert found == {
        (): comb(9, 5) * 4**5,
        ("virlique",): 9 * 32,
        ("double-ningre",): 3 * two_pairs,
        ("village",): villages,
        ("rome", "rome"): comb(low, 2) * two_pairs - villages,
        ("double-rome", "rome"): high * (low - 1) * two_pairs,
        ("double-rome",): high * lone_pair,
        ("rome",): low * lone_pair,
        ("high-triche",): high * lone_triple,
        ("triche",): low * lone_triple,
        ("high-triche", "double-rome"): high * 1 * triple * pair,
        ("high-triche", "rome"): high * low * triple * pair,
        ("triche", "double-rome"): low * high * triple * pair,
        ("triche", "rome"): low * (low - 1) * triple * pair,
    }
    assert found.total() == 376_992


@pytest.mark.parametrize(
    ("items", "points"),
    [
        *[
            (rome, 1)
            for rome in ("rome", "rome 7", "rome 77", "rome 7 7", "rome sevens", "rome 7s")
        ],
        *[(rome, 1) for rome in ("10 10", "TT", "q-q", "66AK9", "ROME of sixes")],
        *[(two, 2) for two in ("double-rome", "double rome K", "AA", "triche 9", "999", "QQJJ")],
        *[(two, 2) for two in ("village", "village QQJJ", "QhQsJsJh", "QhJhQsJd", "rome 7 99")],
        *[(three, 3) for three in ("triche A", "triche kings", "ningre", "double ningre A 10")],
        *[(three, 3) for three in ("AAKK6", "KK 1010", "99977", "AAQQ", "QQQJJ", "triche 9 rome")],
        ("AAA1010", 4),
        ("AAAKK", 5),
    ],
)
def test_what_melds_are_worth(sk, items, points):
    assert sk.json(f"score romestecq {items}")["points"] == points
    sk(FOUR, f"meld Ann {items}")
    assert sk.scores == [21 - points, 21]


@pytest.mark.parametrize(("seats", "start"), [("A B", 21), ("A B C D", 21), ("A B C D E F", 36)])
def test_the_count_and_the_alternating_sides(sk, seats, start):
    sk(f"new roemstek {seats}")
    assert sk.scores == [start, start]
    assert sk.sides("players") == [seats.split()[::2], seats.split()[1::2]]


def test_the_dealer_stays_and_the_next_seat_leads(sk):
    assert "Dan deals, Ann leads" in sk(f"{FOUR} --dealer d", "hand Ann stecq")


@pytest.mark.parametrize(
    ("entry", "scores", "winners"),
    [
        ("hand Ben rome, Ann triche A, Cat stecq", [2, 0], ["Ben", "Dan"]),
        ("hand Ann triche A, Ben rome, Cat stecq", [-1, 1], ["Ann", "Cat"]),
        ("hand Ben stecq, Ann KK", [0, 1], ["Ann", "Cat"]),
        ("hand Ann 77999", [0, 1], ["Ann", "Cat"]),
        ("hand Ann rome, Ben virlique 6, Cat triche 9", [1, 1], ["Ben", "Dan"]),
        ("hand Ann virlique 9, Ben virlique K, Cat 7777", [2, 1], ["Ben", "Dan"]),
        ("hand Ann KK, Ben virlique A", [0, 1], ["Ann", "Cat"]),
        ("meld Dan 66", [2, 0], ["Ben", "Dan"]),
        ("hand 1 3", [1, -2], ["Ben", "Dan"]),
        ("penalty Ben out-of-turn", [-1, 1], ["Ann", "Cat"]),
        ("penalty Ben revoke", [2, 1], ["Ann", "Cat"]),
    ],
)
def test_whoever_gets_there_first_wins_at_once(entry, scores, winners):
    pad = Pad("romestecq", "Ann+Cat Ben+Dan", yes=True)
    pad.record("hand 19 20")
    pad.record(entry)
    assert (pad.scores, list(pad.standings.winners)) == (scores, winners)


def test_a_line_is_doubted_when_its_order_decides(sk):
    sk(FOUR, "hand 19 20 -y")
    sk.doubts("hand Ben rome, Ann KK", "order", "`hand Ann double-rome K, Ben rome`")
    sk("undo", "hand Ben rome, Ann rome")
    sk("undo")
    sk.refuses("hand 2 1", "first", "item by item")


def test_a_virlique_wins_from_behind_and_says_so(sk):
    assert "Ben+Dan win with Dan's virlique of nines" in sk(FOUR, "hand 6 1", "meld Dan 9999")
    assert sk.sides("place") == [2, 1]
    assert sk.json("score romestecq 9999")["items"][0]["points"] == 0


def test_one_forfeit_counts_straight_after_the_win(sk):
    sk(FOUR, "meld Ann virlique A")
    sk.refuses("penalty Ann out-of-turn", "over")
    assert "by forfeit" in sk("penalty Ann false-meld")
    assert sk.winners == ["Ben", "Dan"]
    sk.refuses("penalty Ben revoke", "over")


@pytest.mark.parametrize("kind", ["exposed-card", "changed-deal", "extra-card", "exposed deck"])
def test_a_dealers_penalty_goes_to_the_opponents(sk, kind):
    sk(f"{FOUR} --dealer Ben", f"penalty {kind}", f"penalty Ben {kind}")
    assert sk.scores == [15, 21]
    sk.refuses(f"penalty Dan {kind}", "Ben", "'Dan'")


@pytest.mark.parametrize("kind", ["unannounced-meld", "false-meld", "revoke"])
def test_a_forfeit_leaves_the_counts(sk, kind):
    sk(FOUR, "hand 6 0", f"penalty Cat {kind}")
    assert (sk.scores, sk.winners) == ([15, 21], ["Ben", "Dan"])


@pytest.mark.parametrize(
    ("rule", "entry"),
    [
        ("double-ningre", "meld Ann AAKK"),
        ("high-triche", "meld Ann KKK"),
        ("triche", "meld Ann QQQ"),
        ("village", "meld Ann village"),
        ("double-rome", "meld Ann AA"),
        ("rome", "meld Ann 77"),
        ("stecq", "hand Ann stecq"),
        ("penalty", "penalty Ben out-of-turn"),
    ],
)
def test_house_rules_set_each_value(rule, entry):
    pad = Pad("romestecq", "Ann+Cat Ben+Dan", ["start=30", f"{rule}=7"])
    pad.record(entry)
    assert pad.scores == [23, 30]


def test_a_rotating_dealer_takes_the_dealers_penalty_along(sk):
    sk(f"{FOUR} --rule dealer=rotates", "hand Ann stecq", "penalty extra-card")
    assert sk.scores == [17, 21]


def test_counted_points_that_no_hand_yields_are_doubted(sk):
    sk("new romestecq Ann Ben --rule start=99", "hand 6 4")
    sk.doubts("hand 7 0", "more than one hand can yield (6)")
    sk.doubts("hand 6 5", "both sides")
    sk.doubts("hand 0 0", "last trick")
    sk("meld Ann KKK")
    sk.doubts("hand 4 0", "7 for one side", "would come on top", "`hand 1 0`")
    assert sk.scores == [99 - 26, 99 - 9]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("hand Ann rome", "stecq"),
        ("meld Ann stecq", "`hand`"),
        ("meld 1 2", "`hand`"),
        ("hand Ann stecq, Ben last", "one stecq"),
        ("hand -1 2", "'-1'"),
        ("hand - 2", "sits out"),
        ("hand Ann 3, Ben 77", "Ann=3 Ben=77"),
        ("meld Ann", "needs a meld"),
        ("meld Ann rone", "rome"),
        ("meld Ann rome Be rome", "`meld Ann rome, Be rome`"),
        ("meld Ann rome B rome", "comma before B"),  # B may also be a German jack.
        ("meld Ann triche", "rank"),
        ("meld Ann virlique", "rank"),
        ("meld Ann rome K", "double-rome"),
        ("meld Ann double-rome 7", "Say rome"),
        ("meld Ann rome 777", "Say triche"),
        ("meld Ann rome 78", "'78'"),
        ("meld Ann rome 5", "below 6"),
        ("meld Ann 772", "below 6"),
        ("meld Ann AKQJ9", "no meld"),
        ("meld Ann 777888", "6 cards"),
        ("meld Ann village QhQsJhJd", "jacks of their suits"),
        ("meld Ann ningre AAQQ", "aces, kings and tens"),
        ("meld Ann QhQJhJ", "village or two romes"),
        ("meld Ann triche 9 village", "7 cards"),
        ("meld Ann rome 7 rome 7", "two melds of sevens"),
        ("meld Ann AA, Ann KK", "ningre"),
        ("meld Ann AA, Ann 1010", "ningre"),
        ("meld Ann double-rome double-rome", "ningre"),
        ("meld Ann QhQs, Ann JhJs", "village"),
        ("meld Ann 999, Ben 99", "5 nines"),
        ("meld Ann 9999, Ben 779", "5 nines"),
        ("meld Ann village, Ben QQQ", "5 queens"),
        ("meld Ann 7h7s, Ben rome 7h7d", "7h appears twice"),
        ("meld Ann AAA, Ben KKK, Cat double-rome", "One pack"),
        ("meld Ann AAA, Ben TTT, Cat ningre", "One pack"),
        ("penalty revoke", "Say who"),
        ("penalty Ann revok", "revoke"),
    ],
)
def test_impossible_or_unclear_entries_are_refused(sk, entry, words):
    sk(FOUR)
    sk.refuses(entry, words)


def test_the_checks_span_the_meld_lines_of_one_hand_only(sk):
    sk(FOUR, "meld Ann QQQ", "penalty exposed-card")
    sk.refuses("hand Ben QQ, Ben stecq", "queens")
    sk("hand Ben stecq", "meld Ben QQ")
    assert [line["line"] for line in sk.json("show")["lines"]] == ["1a", "1b", "1", "2a"]
    assert "Marked: Ben's rome of queens" in sk("status")


@pytest.mark.parametrize("seats", ["A", "A B C", "A+B+C D", "A+B C D", "A B C D E F G H"])
def test_other_tables_are_refused(sk, seats):
    sk.refuses(f"new romestecq {seats}", "2, 4 or 6" if "+" not in seats else "two sides")


@pytest.mark.parametrize(
    ("players", "rule", "one_side", "both"),
    [
        # AAAKK is the best hand. After it, KK with a lower triche is, and then a triche and a rome.
        ("A B", "rome=1", 5, 5 + 4),
        ("A B C D", "rome=1", 5 + 4, 4 * 4),
        ("A B C D E F", "rome=1", 3 * 4, 4 * 4 + 2 * 3),
        ("A B", "rome=6", 6 + 6, 2 * 12),
        ("A B", "village=7", 7, 2 * 7),
        ("A B", "double-ningre=8", 8, 2 * 8),
        ("A B", "high-triche=9", 9 + 2, 2 * (9 + 1)),
    ],
)
def test_points_are_doubted_only_beyond_the_best_deal(sk, players, rule, one_side, both):
    def warning(ours, theirs):
        return sk.json(f"hand {ours} {theirs} -y")["warning"]

    sk(f"new romestecq {players} --rule start=999 --rule {rule}")
    stecq = 1
    assert warning(stecq, 0) is None
    assert warning(one_side + stecq, 0) is None
    assert "one side" in warning(0, one_side + stecq + 1)
    half = both // 2
    assert warning(half + stecq, both - half) is None
    assert "both sides" in warning(half + stecq, both - half + 1)
    sk("meld A rome 7")
    assert "one side" in warning(one_side + stecq, 0)


def test_score_counts_the_stecq_too(sk):
    assert sk.json("score romestecq KKK77 stecq")["points"] == 5


@pytest.mark.parametrize(
    "lines", [("Ann 9999, Ann stecq", "Ben KKKK"), ("Ann 9999", "Ben KKKK, Ann stecq")]
)
def test_a_second_virlique_keeps_the_tricks_stecq(sk, lines):
    sk(FOUR, "play", stdin="\n".join(lines))
    [line] = sk.json("show")["lines"]
    assert line["entry"] == "hand Ann virlique 9, Ben virlique K, Ann stecq"
    assert sk.winners == ["Ben", "Dan"]


@pytest.mark.parametrize(
    ("correction", "warning"),
    [
        ("Cat 99", "closes hand 1, which then runs on into the next. `insert 1 ...`"),
        ("Ben stecq", "drops `Ann double-rome K`"),
        ("Cat KK, Dan stecq", ""),
        ("Ann KK, Cat 99, Ben stecq", ""),
    ],
)
def test_a_correction_is_doubted_for_what_it_loses(sk, correction, warning):
    sk("new rom Ann Ben Cat Dan", "hand Ann KK, Dan stecq", "hand Ben stecq")
    said = sk.run(f"edit 1 {correction}").err
    assert warning in said if warning else said == ""


def test_a_narrow_sheet_says_how_to_see_the_entries(sk, monkeypatch):
    sk("new rom Anna Bert Cathy Daniel", "hand Anna KK, Daniel stecq")
    assert "--items" not in sk("show")
    monkeypatch.setenv("COLUMNS", "40")
    assert "`show --items`" in sk("show")
