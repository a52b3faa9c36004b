import datetime
import unicodedata

import pytest

from scorekeeper.core.names import SimilarNames


@pytest.mark.parametrize(
    "entry",
    [
        "45 -30",
        "45, −30",
        "+45 -20-10",
        "Ben=-30 ann=40+5",
        "m=45, b=-30",
        "Ann+Mary=45 Ben=-30",
        "'Mary Lou=45' Ben = -30",
        "Mary Lou=45 Ben=-30",
        "'Ann=45, Ben=-30'",
    ],
)
def test_ways_to_give_counted_points(sk, entry):
    sk("new tally 'Ann+Mary Lou' Ben", f"hand {entry}")
    assert sk.scores == [45, -30]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hand 1", "needs 2"),
        ("hand 1 2 3", "needs 2"),
        ("hand 1.5 2", "'1.5'"),
        ("hand 4o 2", "'4o'"),
        ("hand 1000000 2", "six digits"),
        ("hand 999999+1 2", "six digits"),
        (f"hand {'9' * 5000} 2", "six digits"),
        ("hand Al 57", "No points for Alan"),
        ("hand Al=1/2 Alan=3", "not points"),
        ("hand Al=1", "Alan"),
        ("hand Al=1 Al=2", "twice"),
        ("hand Al=1 Alan=", "needs its points"),
        ("hand Al+Alan=1", "not one side"),
        ("hand a=1 Alan=2", "Al or Alan"),
        ("hand Zoe=1 Alan=2", "'Zoe'"),
        ("hand ,", "Say what was played"),
        ("penalty Al", "POINTS"),
        ("penalty Al 0", "above 0"),
        ("penalty Al -5", "above 0"),
        ("penalty Al 5 '\x1b[2J'", "control character"),
        ("amend --rule target=0", "1 or more"),
        ("amend --rule target=x", "'x'"),
        ("amend --rule target", "needs a value"),
        ("amend --rule wins=most", "highest or lowest"),
        ("amend --rule traget=5", "target"),
        ("amend --rule target=5 --rule target=6", "two values"),
        ("amend --date 2025-02-30", "'2025-02-30'"),
        ("amend --note 'a\nb'", "line break"),
        ("amend --dealer Zoe", "'Zoe'"),
        ("new tallly A B", "tally"),
        ("new tally A B --uid 7", "UUID"),
        ("show 99999999999999999999", "99999"),
        ("discard 3-1", "'3-1'"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals_name_the_cause(sk, line, words):
    sk("new tally Al Alan")
    assert "\x1b" not in sk.refuses(line, words)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "A,B",
        "A=B",
        "A&B",
        'A"B',
        "A\tB",
        "#1",
        "-x",
        "42",
        "1.5",
        "Blocked",
        "x" * 41,
        "A+",
        "ANN",
    ],
)
def test_what_cannot_be_a_name(sk, name):
    assert sk.run(["new", "tally", "--", "Ann", name]).code == 1
    assert not sk.db.exists()


def test_names_match_without_case_or_normal_form(sk):
    sk("new tally Jürgen Straße 2Pac Jack")
    sk(f"hand {unicodedata.normalize('NFD', 'JÜRGEN')}=1 STRASSE=2 2p=3 jack=4")
    assert sk.scores == [1, 2, 3, 4]
    assert sk.json("new tally JÜRGEN jack")["sides"][0]["players"] == ["Jürgen"]


def test_a_player_may_be_called_like_a_word_of_the_notation(sk):
    sk("new treppenromme Left Out Hand", "hand Left 777 out, Out left 2, Hand=5 left=3")
    assert sk.scores == [28, 0, 5]


def test_new_names_newcomers_and_doubts_near_misses(sk):
    sk("new tally Ann Ben Jürgen")
    said = sk.refuses(
        "new tally Ann+Bne Jurgen+Zoe", "`new tally Ann+Ben Jurgen+Zoe`", "for Jürgen"
    )
    assert "Zoe has" not in said
    assert "Newcomers: Bne, Jurgen, Zoe." in sk("new tally Ann Bne Jurgen Zoe --yes")


@pytest.mark.parametrize(
    "line", ["join Benn", "swap Cat Benn", "amend Ann Benn", "draw tally Ann Benn"]
)
def test_a_slip_is_doubted_wherever_a_name_takes_a_seat(sk, line):
    sk("new tally Ann Ben", "new tally Ann Cat")
    sk.doubts(line, f"`{line.replace('Benn', 'Ben')}`")


@pytest.mark.parametrize(
    "line", ["new tally Ben Benn", "join Benn", "swap Ben Benn", "amend Ann Benn"]
)
def test_nobody_is_a_slip_for_someone_who_sits_with_them(sk, line):
    assert "Newcomer: Benn." in sk("new tally Ann Ben", line)


def test_a_date_is_the_local_day_and_stays_it(sk, monkeypatch):
    monkeypatch.setenv("TZ", "<+14>-14")
    days = [datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=14)]
    sk.call("new tally Ann Ben")
    days.append(datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=14))
    monkeypatch.setenv("TZ", "<-12>12")
    assert any(f"{day:%Y-%m-%d}" in sk.call("status").out for day in days)


@pytest.mark.parametrize(
    ("known", "slips", "others"),
    [
        ("Ben", "Benn Bben Bne Bén", "Ken Bea Be Bent Neb"),
        ("Dan", "Dann", "Jan Dana Don"),
        ("Jürgen", "Jurgen Juergen Jürgn Jürgrn Jürgeen", "Jörg Jürg"),
        ("Maria", "Marai Marria", "Mario Marie Daria Marian"),
    ],
)
def test_what_counts_as_a_slip(known, slips, others):
    similar = SimilarNames([known])
    assert [name for name in f"{slips} {others}".split() if similar.of(name)] == slips.split()
