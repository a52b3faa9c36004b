import datetime
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.api import Options, Scorebook, ScorekeeperError
from scorekeeper.core.cards import ENGLISH, LANGUAGES
from scorekeeper.core.words import join, split
from scorekeeper.engine.table import Table
from scorekeeper.exchange.importing import read_file
from scorekeeper.exchange.report import ImportOptions
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.registry import KINDS
from scorekeeper.notation.entries import write_entry
from scorekeeper.partie.line import opening
from scorekeeper.partie.setups import parse_setup
from tests import playing
from tests.playing import parse_entry
from tests.runs import runs


def table_of(game, names, cards=ENGLISH):
    return Table(
        parse_setup(Catalogue().find(game), names, Options(), datetime.date.today()), cards
    )


@pytest.mark.parametrize("seed", range(runs(quick=3, full=8)))
def test_items_add_up_to_the_score(sk, seed):
    with Scorebook(sk.db) as book:
        playing.play_club(book, seed, 10)
    for partie in range(1, 11):
        shown = sk.json(f"show {partie}")
        sign, start = (-1, shown["rules"]["start"]) if "start" in shown["rules"] else (1, 0)
        scores = [start] * len(shown["sides"])
        for line in shown["lines"]:
            for side, points in enumerate(line["points"]):
                earned = sum(item["points"] for item in line["items"] if item["side"] == side)
                assert earned == (points or 0)
                scores[side] += sign * earned
            assert line["scores"] == [
                None if new is None else n for n, new in zip(scores, line["scores"], strict=True)
            ]
        assert [side["score"] for side in shown["sides"]] == scores
    assert sk.json("check")["ok"]


def test_dealt_hands_of_treppenromme_score_what_they_should():
    rng = random.Random(1)
    for _ in range(1000):
        names = playing.NAMES[: rng.randint(2, 6)]
        text, points = playing.treppenromme_hand(rng, names)
        moment = opening(table_of("treppenromme", names))
        entry = parse_entry(split(text), moment)
        entry.check(moment)
        items = entry.score(moment).items
        assert [sum(i.points for i in items if i.side == s) for s in range(len(names))] == points


@pytest.mark.parametrize("game", KINDS)
def test_an_entry_printed_and_read_again_is_the_same(game):
    rng, names = random.Random(2), playing.NAMES[:4]
    for _ in range(400):
        english = table_of(game, names)
        entry = parse_entry(split(playing.any_entry(rng, english)), opening(english))
        table = table_of(game, names, rng.choice(list(LANGUAGES.values())))
        assert parse_entry(split(write_entry(entry, table)), opening(table)) == entry


@pytest.mark.parametrize("seed", range(runs(quick=3, full=12)))
def test_any_corrections_undone_give_back_the_same_sheet(sk, seed):
    rng = random.Random(seed)
    with Scorebook(sk.db) as book:
        playing.start_any(book, rng)
        sheets = [sk.json("show")]
        sheets += [sk.json("show") for _ in range(25) if playing.change_any(book, rng)]
        assert len(sheets) > 1
        for expected in reversed(sheets[:-1]):
            book.undo()
            assert sk.json("show") == expected
        for expected in sheets[1:]:
            book.redo()
            assert sk.json("show") == expected
            assert sk.json("history") == [sk.json("status")]
    assert sk.json("check")["ok"]


@given(st.lists(st.text(), min_size=1))
def test_words_joined_and_split_are_the_same(words):
    assert split(join(words)) == words


def jumbles(*words):
    pieces = st.one_of(st.sampled_from(words), st.sampled_from(words), st.text(max_size=3))
    return st.lists(pieces, max_size=25).map("".join)


NOTATION = jumbles(
    *[
        "hand ",
        "meld ",
        "penalty ",
        "Ann ",
        "Ben ",
        "a",
        "b",
        ", ",
        " ",
        "=",
        "+",
        "-",
        ":",
        '"',
        "rome ",
        "triche ",
        "village ",
        "ningre ",
        "double ",
    ],
    *[
        "virlique ",
        "stecq",
        "out",
        "left ",
        "blocked",
        "revoke",
        "of ",
        "777 ",
        "QKA",
        "JQK ",
        "234 ",
        "+A",
        "+2 ",
        ":corner",
        "K",
        "10",
        "7h",
        "0",
        "25",
    ],
)


@settings(max_examples=runs(quick=200, full=1500))
@given(st.sampled_from(list(KINDS)), NOTATION)
def test_any_text_is_an_entry_that_reads_back_or_a_clean_refusal(game, text):
    moment = opening(table_of(game, ["Ann", "Ben"]))
    try:
        entry = parse_entry(split(text), moment)
        entry.check(moment)
    except ScorekeeperError as refusal:
        message = str(refusal)
    else:
        message = write_entry(entry, moment.table)
        assert parse_entry(split(message), moment) == entry
        entry.score(moment)
    assert not any(letter < " " for letter in message)


SHEETS = jumbles(
    *[
        "Ann,Ben\n",
        "Hand;Date;Ann;Ben\n",
        "Ann Ben\n",
        "1,2\n",
        "1;3/4/24;5;6\n",
        "10 20\n",
        "Total",
        ",",
        ";",
        "\t",
        " ",
        "\n",
        "\r",
        '"',
    ],
    *[
        "-",
        "7",
        "4.5e1",
        "1e999",
        "0,5",
        "2024-01-01",
        "Cat",
        "&",
        "new tally A B\n",
        "hand 1 2\n",
        "end\n",
        "--rule ",
        "# ",
        "sep=",
    ],
)
OPTIONS = st.builds(
    ImportOptions,
    game=st.sampled_from([None, None, *KINDS]),
    players=st.sampled_from([None, None, "Ann,Ben", "Ann"]),
    split_by=st.sampled_from([None, None, "Date", "1"]),
    cumulative=st.sampled_from([None, None, True, False]),
    names=st.sampled_from([None, None, None, "1", "1,2"]),
    points=st.sampled_from([None, None, None, "2", "3,4"]),
    each_row=st.sampled_from([False, False, False, True]),
    transpose=st.sampled_from([False, False, False, True]),
)


@settings(max_examples=runs(quick=200, full=1500))
@given(st.one_of(SHEETS.map(str.encode), SHEETS.map(str.encode), st.binary()), OPTIONS)
def test_any_file_is_read_as_parties_or_cleanly_refused(tmp_path, data, options):
    path = tmp_path / "any.txt"
    path.write_bytes(data)
    with suppress(ScorekeeperError):
        drafts = read_file(path, options, Catalogue()).drafts
        assert drafts
        assert all(len(draft.digests) == len(draft.contents.entries) for draft in drafts)
