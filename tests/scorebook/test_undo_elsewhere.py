"""`undo` is doubted when it would not take back the last thing that was done."""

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
    ("last", "named", "offered"),
    [
        ("edit 1a final 1 5 --partie 1", "a change to partie 1", "`undo --partie 1`"),
        ("undo --partie 1", "a change to partie 1", "`redo --partie 1`"),
        ("night end", "to end night 1", ""),
        ("discard 1", "to discard partie 1", "`resume 1`"),
    ],
)
def test_undo_is_doubted_and_the_command_for_the_last_thing_offered(sk, last, named, offered):
    sk(last)
    sk.doubts("undo", f"The last thing done was {named}.", "final 7 2” in partie 2", offered)
    assert (sk.scores, sk.run("redo").err, sk.scores) == ([0, 0], "", [7, 2])


def test_a_part_is_the_last_thing_done_too(sk):
    sk("new tally Ann Ben", "hand 1 2", "new tally Cat Dan", "hand 3 4", "part Ann 5 --partie 1")
    sk.refuses("undo", "`undo --partie 1`")
    assert "Undone: the part entered for Cat" in sk("part Cat 1", "undo")


@pytest.mark.usefixtures("two_tables")
def test_table_mode_asks_and_a_pipe_is_refused(sk, terminal):
    table = terminal("play").wait_for("Table 2, Over>")
    table.enter("edit 1a final 1 5 --partie 1", "Table 2, Over>")
    table.enter("undo", "y/1>").shows("final 7 2").press("n", "Table 2, Over> undo")
    assert results(sk) == [[1, 5], [7, 2]]
    table.enter("", "y/1>").enter("1", "Table 2, Over>")
    assert results(sk) == [[5, 1], [7, 2]]
    assert "`redo --partie 1`" in sk.run("play", stdin="undo\n").err
    table.enter("undo", "y/1>").press("y", "Table 2, Hand 1>")
    assert results(sk) == [[5, 1], [0, 0]]
