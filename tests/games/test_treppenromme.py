import pytest

from scorekeeper.testing import Pad

TWO = "new treppenromme Ann Ben"
THREE = "new treppenromme Ann Ben Cat"


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        *{"6666": 24, "AAA": 45, "QKA": 30, "QKA2": 27, "A23": 6, "56789": 35}.items(),
        *{"2ak": 17, "8910J": 37, "t-j-q": 30, "Q♣K♣A♣2♣3♣": 30, "777 234 +8 +A:low": 39}.items(),
        ("A23456789TJQK", 85),
        ("KQJT98765432A", 85),
        ("2AKQJT9876543", 89),
        ("23456789TJQKA", 94),
        ("AKQJT98765432", 94),
        ("QKA23456789TJ", 89),
    ],
)
def test_what_melds_are_worth(sk, cards, points):
    assert sk.json(f"score treppenromme {cards}")["points"] == points


@pytest.mark.parametrize(("language", "run"), [("de", "BDK"), ("fr", "V♥D♥R♥"), ("nl", "bvh")])
def test_card_languages(sk, language, run):
    shown = sk(TWO, f"--cards {language} hand Ann {run} out, Ben left 2")
    assert run.upper() in shown
    assert sk.scores == [34, 0]
    assert (
        sk.json(f"--cards {language} show")["lines"][0]["entry"].replace("h", "").count("JQK") == 1
    )
    sk.refuses(f"--cards {language} score treppenromme 4s5s6s", "♠")


@pytest.mark.parametrize(
    ("entry", "scores"),
    [
        ("Ann 777 QKA2 out, Ben 456 +3 left K 9, Cat left A 5", [107, 18, 0]),
        ("c left K9A, b +7 left 10, a out 777", [21 + 10 + 68, 7, 0]),
        ("Ann=57 out, Ben=30+5 left=19, Cat=0 left=25", [126, 35, 0]),
        ("Ann = 57 out, Ben +Q left 554, Cat left 2 5", [57 + 14 + 14, 10, 0]),
        ("Ann 999 left K, Ben left A A, Cat, blocked", [27, 0, 0]),
        ("blocked, Ann=5, Ben=6, Cat=7", [5, 6, 7]),
        ("Ann 456 left 2, Ben +98 out, Cat +7 left 3", [15, 17 + 5, 7]),
        ("Ann A23 out, Ben +K left 2, Cat +Q left 2", [10, 10, 10]),
        ("Ann QKA out, Ben +2 left 2, Cat +3 left 2", [34, 2, 3]),
    ],
)
def test_hands(entry, scores):
    assert Pad("treppenromme", "Ann Ben Cat").record(f"hand {entry}") == scores


@pytest.mark.parametrize(
    ("melds", "lay_offs", "points"),
    [
        ("JQK", "+A", 10),
        ("234", "+A", 1),
        ("AAA", "+A", 15),
        ("10JQ", "+AK", 20),
        ("JQK +2", "+A", 10),
        ("JQK 234", "+A:low", 1),
        ("JQK 234", "+AA", 11),
        ("JQK", "+A:corner +2", 7),
        ("JQK", "+A:high +2", 12),
        ("234", "+AK:corner", 15),
        ("JhQhKh 2s3s4s", "+As", 1),
        ("JQK 234", "+A", None),
        ("JQK", "+A2", None),
        ("23456789TJQK", "+A", None),
    ],
)
def test_a_laid_off_ace(sk, melds, lay_offs, points):
    sk(TWO)
    entry = f"hand Ann {melds} out, Ben {lay_offs} left 9"
    if points is None:
        sk.refuses(entry, "Ben's ace", "+A:high")
    else:
        sk(entry)
        assert sk.scores[1] == points


def test_a_bare_ace_is_taken_where_its_places_are_worth_the_same(sk):
    sk(f"{TWO} --rule ace-low=10", "hand Ann JQK 234 out, Ben +A left 9")
    assert sk.scores == [48, 10]


def test_each_ace_and_each_doubling_is_spelt_out(sk):
    shown = sk(TWO, "hand Ann KA2 out, Ben left A 4")
    assert "corner ace 5" in shown
    assert "Ben's hand 38 (ace 15; laid nothing: doubled from 19)" in shown


@pytest.mark.parametrize(
    ("rule", "cards", "score"),
    [
        ("ace-set=2", "AAA out, Ben=1 left 2", 8),
        ("ace-high=2", "QKA out, Ben=1 left 2", 24),
        ("ace-corner=2", "KA2 out, Ben=1 left 2", 16),
        ("ace-low=2", "A23 out, Ben=1 left 2", 9),
        ("ace-left=2", "222 out, Ben=1 left A", 8),
        ("unmelded=3", "222 out, Ben left 5", 21),
        ("unmelded=0", "222 out, Ben left 5", 6),
    ],
)
def test_house_rules(rule, cards, score):
    assert Pad("treppenromme", "Ann Ben", [rule]).record(f"hand Ann {cards}")[0] == score


def test_the_deal_passes_and_the_dealer_plays_first(sk):
    assert "Ann deals and leads" in sk(f"{THREE} --dealer Cat", "hand 1 2 3", "penalty Ann 5")


@pytest.mark.parametrize(
    ("hand", "winners"),
    [("49 0", []), ("50 0", ["Ann"]), ("60 111", ["Ben"]), ("60 110", [])],
)
def test_the_highest_at_500_or_more_wins_unless_level(hand, winners):
    pad = Pad("treppenromme", "Ann Ben", yes=True)
    pad.record("hand 450 400")
    pad.record(f"hand {hand}")
    assert list(pad.standings.winners) == winners


def test_only_a_hand_ends_the_partie(sk):
    assert "level, so play goes on" in sk(TWO, "hand 510 510 -y")
    sk("penalty Ann 600 hid a card")
    assert (sk.scores, sk.winners) == ([-90, 510], [])
    sk("hand 0 0")
    assert sk.winners == ["Ben"]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("Ann 77 out, Ben left 2", "too short"),
        ("Ann 457 out, Ben left 2", "'457'"),
        ("Ann 4556 out, Ben left 2", "neither a set"),
        ("Ann 4h5h6s out, Ben left 2", "mixes suits"),
        ("Ann 77777 out, Ben left 2", "5 sevens"),
        ("Ann 777 out, Ben left 7 7", "5 sevens"),
        ("Ann 7h7h7s out, Ben left 2", "7h appears twice"),
        ("Ann 7h89 out, Ben left 8h", "its suit"),
        ("Ann 7h7s7d 8h8s8c 678 out, Ben left 2", "its suit"),
        ("Ann 777 out, Ben +Q left 2", "'+Q'"),
        ("Ann 4h5h6h out, Ben +7s left 2", "'+7s'"),
        ("Ann 456 out, Ben +7s +3h left 2", "cannot all fit"),
        ("Ann 456 out, Ben +77 left 2", "cannot all fit"),
        ("Ann 456 out, Ben +89 left 2", "'+8'"),
        ("Ann 456 out, Ben +A left 2", "'+A'"),
        ("Ann JQK out, Ben +A:low left 2", "'+A:low'"),
        ("Ann JQK +2 out, Ben +A:corner left 3", "'+A:corner'"),
        ("Ann JQK out, Ben +A:top left 3", "high"),
        ("Ann 456 out, Ben +7:high left 3", "no ace"),
        ("Ann=40 out, Ben +A left 3", "+A:set"),
        ("Ann=40 +8 out, Ben left 3", "Ann=30+8"),
        ("Ann=-4 out, Ben left 3", "negative"),
        ("Ann 57 out, Ben left 2", "Ann=57"),
        ("Ann 777 out, Ben left 25", "left=25"),
        ("Ann 777 out, Ben left 19", "left=19"),
        ("Ann 777 out, Ben left 200", "left=200"),
        ("Ann 777 out, Ben left", "needs the cards"),
        ("Ann 777 out, Ben left=0", "nothing left"),
        ("Ann 777 out, Ben left=5 K", "'K'"),
        ("Ann 777 out, Ben left 2 +7", "before `left`"),
        ("Ann 777 out, Ben 888", "Ben is not out"),
        ("Ann 777 out, Ben 888 out", "only one"),
        ("Ann 777 left 2, Ben left 3", "Nobody is out"),
        ("Ann out, Ben left 3", "laid nothing"),
        ("Ann 777 out left 2, Ben left 3", "cannot be 'out'"),
        ("Ann 777 out, Ben left 3, blocked", "blocked"),
        ("Ann 777 otu, Ben left 3", "`hand Ann 777 out, Ben left 3`"),
        ("Ann 777 out", "nothing of Ben"),
        ("Ann 777 out, Ann left 2", "twice"),
        ("- 4", "At least 2"),
    ],
)
def test_impossible_or_unclear_hands_are_refused(sk, entry, words):
    sk(TWO)
    sk.refuses(f"hand {entry}", words)


def test_what_belongs_to_other_games_is_refused(sk):
    sk.refuses("new treppenromme Ann+Cat Ben+Dan", "alone")
    sk.refuses("new treppenromme A B C D E F G", "2 to 6")
    sk(TWO)
    sk.refuses("meld Ann 777", "no meld lines")
    sk.refuses("penalty Ann revoke", "'revoke'", "POINTS")


def test_a_hand_too_tangled_to_check_is_refused_rather_than_pondered(sk):
    sk(TWO)
    ann, ben = "+2c9c7s343dQh2QK4s5AsKT6JcTQs", "+K4hAJ832s95s4Jh3s6sTh2KhAQ5"
    sk.refuses(f"hand Ann 89T 789 678 567 {ann} out, Ben {ben} left=4", "too many lay-offs")
