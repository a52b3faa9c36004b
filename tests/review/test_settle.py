"""Who pays whom."""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.core.money import Settlement, parse_stake
from scorekeeper.partie.standings import settlement
from tests.runs import runs


def balances(sk, options=""):
    return {row["player"]: row["amount"] for row in sk.json(f"settle {options}")["balances"]}


@pytest.mark.parametrize("seed", range(runs(quick=40, full=200)))
def test_balances_add_up_to_0_and_the_payments_settle_them(seed):
    rng = random.Random(seed)
    amounts = [Fraction(rng.randint(-999, 999), rng.choice([1, 7, 300])) for _ in range(seed % 11)]
    exact = dict(zip("ABCDEFGHIJK", [*amounts, -sum(amounts)], strict=False))
    settled, paid = Settlement.of(exact), Counter()
    for payer, payee, amount in settled.payments:
        assert amount > 0
        paid.update({payer: -amount})
        paid.update({payee: amount})
    assert sum(settled.balances.values()) == 0
    assert {name: paid[name] for name in exact} == settled.balances
    assert all(abs(Fraction(settled.balances[n]) - exact[n]) < Fraction(1, 100) for n in exact)
    assert len(settled.payments) < len(exact)


@pytest.mark.parametrize("seed", range(6))
def test_each_pair_that_was_seated_settles_its_difference(sk, seed):
    rng, owed, seated = random.Random(seed), Counter(), ["Ann", "Ben", "Cat"]
    sk("new tally Ann Ben Cat --rule stake=0.03")
    with Scorebook(yes=True) as book:
        for step in range(12):
            if step in (3, 6, 9):
                book.record(["join Dan 40", "swap Ben Eve", "leave Ann"][step // 3 - 1])
                seated = book.partie().sheet.table.present
            points = {name: rng.randint(-50, 50) for name in seated}
            book.record(["hand", *map(str, points.values())])
            for name, own in points.items():
                owed[name] += sum(own - other for other in points.values())
        assert book.settle().balances == {name: n * Decimal("0.03") for name, n in owed.items()}
        assert book.settle() == settlement(book.partie().sheet)


@pytest.mark.parametrize(
    ("new", "lines", "amounts"),
    [
        ("skat Ann Ben Cat Dan", ["hand Ben grand 1"], {"Ben": "144.00", "Ann": "-48.00"}),
        ("doppelkopf Ann Ben Cat Dan Eve", ["hand Ben+Dan 3"], {"Ben": "3.00", "Ann": "0.00"}),
        ("tarot Ann Ben Cat", ["penalty Ann 10"], {"Ann": "-6.67"}),
        ("hearts Ann Ben Cat", ["hand 0 6 20"], {"Ann": "26.00", "Cat": "-34.00"}),
        ("belote Ann Ben Cat Dan", ["hand Ann plays 100"], {"Ann": "38.00", "Cat": "38.00"}),
        ("rom Ann Ben", ["hand Ann village, Ben stecq"], {"Ann": "1.00"}),
        ("tally Ann Ben", ["final 10 4"], {"Ann": "6.00"}),
        ("skat Ann Ben Cat", ["bock", "hand Ann clubs 1", "edit 1 Ann grand 1"], {"Ann": "192.00"}),
    ],
)
def test_each_kind_of_game_is_settled_in_its_way(sk, new, lines, amounts):
    sk(f"new {new} --rule stake=1", *lines)
    assert balances(sk).items() >= amounts.items()


def test_several_parties_are_rounded_once_and_an_abandoned_one_is_left_out(sk):
    for date in ("2025-01-01", "2025-02-01", "2026-01-01"):
        sk(f"new tally Ann Ben --rule stake=0,004 --date {date}", "hand 1 0", "end")
    sk("new tally Ann Cat --date 2025-03-01", "hand 9 0", "end --abandon")
    assert balances(sk, "--on 2025") == balances(sk, "1-2") == {"Ann": "0.01", "Ben": "-0.01"}
    assert sk.json("settle --stake 2 --player Ben")["payments"] == [
        {"from": "Ben", "to": "Ann", "amount": "6.00"}
    ]


def test_a_night_is_settled_across_its_tables(sk):
    sk("draw tally Ann Ben Cat Dan --size 2 --as-given", "final 3 0", "next", "final 0 3")
    assert len(sk.json("settle --night 1 --stake 1")["payments"]) == 2


def test_the_payments_show_when_a_partie_ends(sk):
    sk("new skat Ann Ben Cat --rule stake=0.01", "hand Ann grand 1")
    assert "Ben pays Ann 0.48. Cat pays Ann 0.48." in sk("end")
    assert "Ben zahlt an Ann  0,48" in sk("--lang de settle")


def test_a_partie_that_cannot_be_settled_is_named(sk):
    sk("new tally Ann Ben --rule stake=1", "new tally Ann Ben", "new tally Ann+Cat Ben")
    sk.refuses("settle 1-2", "Partie 2 has no stake", "--stake", "`settle 1`")
    sk.refuses("settle --stake 1", "Partie 3 has sides of unequal size")


@pytest.mark.parametrize("stake", ["-1", "1e3", "nan", "€1", "1001", "0.0000001", "1,000", ""])
def test_a_faulty_stake_is_refused(sk, stake):
    sk.refuses(f"new skat Ann Ben Cat --rule stake={stake}", "stake" if stake == "1001" else "")
    sk("new skat Ann Ben Cat")
    sk.refuses(["settle", f"--stake={stake}"])


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("0,1", "0.10"), (".0025", "0.0025"), ("2.00", "2"), ("1000", "1000"), ("1.1250", "1.1250")],
)
def test_a_stake_is_stored_so_that_it_reads_back(typed, stored):
    assert parse_stake(typed) == parse_stake(stored) == stored
