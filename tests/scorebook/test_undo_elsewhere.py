"""`undo` says so when it does not take back the last thing that was done."""

import pytest


@pytest.fixture
def two_tables(sk):
    """Both have finished, and the second is current."""
    sk("draw tally Ann Ben Cat Dan --size 2 --seed 1", "final 5 1", "next", "final 7 2")


def results(sk):
    return [[side["score"] for side in sk.json(f"show {partie}")["sides"]] for partie in (1, 2)]


@pytest.mark.usefixtures("two_tables")
def test_a_change_to_another_partie_gives_the_command_that_takes_it_back(sk):
    assert "`undo --partie 1` takes it back" in sk("edit 1a final 1 5 --partie 1")
    taken_back = sk.run("undo --partie 1")
    assert ("`redo --partie 1`" in taken_back.out, taken_back.err) == (True, "")
    assert results(sk) == [[5, 1], [7, 2]]
    assert "--partie" not in sk("edit 1a final 2 7 --partie 2")


@pytest.mark.usefixtures("two_tables")
@pytest.mark.parametrize(
    ("last", "named"),
    [
        ("edit 1a final 1 5 --partie 1", "a change to partie 1"),
        ("night end", "to end night 1"),
        ("discard 1", "to discard partie 1"),
    ],
)
def test_undo_warns_of_what_it_did_not_take_back(sk, last, named):
    sk(last)
    warning = sk.run("undo").err
    assert warning.startswith(f"Warning: The last thing done was {named}.")
    assert "this has changed partie 2. `redo` takes it back." in warning
    assert (sk.scores, sk.run("redo").err, sk.scores) == ([0, 0], "", [7, 2])


@pytest.mark.usefixtures("two_tables")
def test_table_mode_asks_first_and_a_pipe_is_warned(sk, terminal):
    table = (
        terminal("play")
        .wait_for("Table 2, Over>")
        .enter("edit 1a final 1 5 --partie 1", "Table 2, Over>")
    )
    table.enter("undo", "y/N>").shows("final 7 2").press("n", "Table 2, Over>")
    assert results(sk) == [[1, 5], [7, 2]]
    table.enter("undo", "y/N>").press("y", "Table 2, Hand 1>")
    sk("undo --partie 1")
    assert "Warning" in sk.run("play", stdin="redo\n").err
    assert results(sk) == [[5, 1], [7, 2]]
