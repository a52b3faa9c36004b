"""Table mode with its input from a pipe."""


def test_it_prints_what_the_shell_would(sk):
    lines = ["new romestecq Ann Ben", "meld Ann 77", "hand Ben stecq", "undo", "status --json"]
    in_the_shell = "".join(sk(line) for line in lines)
    sk.use("other.db")
    assert sk("play", stdin="\n".join(lines)) == in_the_shell


def test_the_verb_is_optional_and_a_commands_name_wins(sk):
    sk(
        "play romestecq Logan O\\'Brien",
        stdin="# a comment\n\no 77\nlog\nl KK, o last\n3 1\nquit\n9 9",
    )
    entries = [line["entry"] for line in sk.json("show")["lines"]]
    assert entries == [
        'meld "O\'Brien" rome 7',
        'hand Logan double-rome K, "O\'Brien" stecq',
        "hand 3 1",
    ]


def test_it_stops_at_the_first_refusal_and_keeps_what_came_before(sk):
    result = sk.run("play tally Ann Ben", stdin="1 2\n\nhand 1 2 --jsn\n3 4\n")
    assert (result.code, sk.scores) == (1, [1, 2])
    assert result.err.startswith("line 3: ")


def test_a_hand_in_parts(sk):
    parts = "a 999 out\nb left 2\nundo\na 777 out\nb=5 left=3\nc left 4\na=1 b=2\nc=3\n"
    assert "Waiting for Ben and Cat." in sk("play treppenromme Ann Ben Cat", stdin=parts)
    assert sk.scores == [33, 7, 3]
    result = sk.run("play", stdin="a 777 out\n")
    assert result.code == 1
    assert "lacks Ben and Cat" in result.err


def test_with_no_input_it_says_how_to_begin(sk):
    assert "To begin" in sk("play")
    assert not sk.db.exists()


def test_rules_and_score_follow_the_tables_house_rules(sk):
    shown = sk("play romestecq Ann Ben --rule rome=9", stdin="rules\nscore romestecq 77\nhelp")
    assert "rome=9" in shown
    assert "9 points" in shown
    assert "edit [LINE]" in shown


def test_it_follows_its_own_discard_and_restore(sk):
    sk("play tally Ann Ben", stdin="1 2\nbackup a.db\n3 4\nrestore a.db --yes\n5 5\nundo\n10 10")
    assert sk.scores == [11, 12]
    assert "line 2: " in sk.run("play", stdin="discard 1\n1 1").err


def test_a_renamed_player_is_known_at_once(sk):
    sk("play tally Ann Ben", stdin="players rename Ben Zoe\nz=2 a=1")
    assert sk.scores == [1, 2]


def test_a_stale_correction_is_shown_and_refused(sk):
    with sk.spawn("play tally Ann Ben") as process:
        process.stdout.readline()
        sk("hand 30 40")
        print("1 2\ndelete 1", file=process.stdin, flush=True)
        out, errors = process.stdout.read(), process.stderr.read()
    assert (process.returncode, sk.scores) == (1, [31, 42])
    assert "line 1: hand 30 40" in out
    assert errors.startswith("line 2: `delete` was not carried out")
