"""German, French and Dutch: their catalogues, their words, and what stays the same."""

import random
import re

import pytest
from rich.cells import cell_len

from scorekeeper.api import Scorebook
from scorekeeper.cli.app import command
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.languages import load_language
from scorekeeper.core.messages import tr, using_language
from scorekeeper.core.words import split
from scorekeeper.notation.localised import show_entry
from scorekeeper.partie.request import Request
from scorekeeper.partie.step import step
from tests.playing import any_entry, without_suits
from tests.runs import runs
from tests.test_marking import EVENING
from tools.translating import catalogues
from tools.translating.catalogues import CODES


@pytest.fixture(scope="module")
def marked():
    return {message.id for message in catalogues.template()}


@pytest.mark.parametrize("code", CODES)
def test_no_message_is_missing_fuzzy_or_stale_and_each_has_its_places(code, marked):
    catalogue = catalogues.read(code)
    assert list(catalogues.faults(catalogue)) == []
    assert {message.id for message in catalogue} == marked
    assert catalogues.path_of(code).with_suffix(".mo").read_bytes() == catalogues.compiled(
        catalogue
    )


def test_the_option_comes_before_the_variable_and_that_before_the_system(sk, monkeypatch):
    def speaks(words=""):
        return sk(f"{words} --help")

    english, *others = [speaks(f"--lang {code}") for code in ("en", *CODES)]
    assert len({english, *others}) == 4
    monkeypatch.delenv("LANGUAGE")
    for system, expected in (("es_ES.UTF-8", english), ("de_AT.UTF-8", others[0])):
        monkeypatch.setenv("LC_ALL", system)
        assert speaks() == expected
    monkeypatch.setenv("SCOREKEEPER_LANG", "fr")
    assert [speaks(), speaks("--lang nl")] == others[1:]
    sk.refuses("--lang xx status", "en, de, fr ou nl")
    with Scorebook() as book, pytest.raises(ScorekeeperError, match="No partie"):
        book.partie()


@pytest.mark.parametrize(
    ("code", "game", "lines", "scores"),
    [
        ("de", "trep", "Ann BDK fertig, Ben 456 Rest K 9", [49, 15]),
        ("de", "trep", "Ann JQK aus\nBen hat D 2", [54, 0]),
        ("de", "trep", "ann=30 raus, ben=5 rest=4\n1 1\nzurück", [34, 5]),
        ("de", "trep", "10/2 20/3 blockiert\nStrafe Ann 6 aus Versehen", [4, 20]),
        ("de", "rom", "Ann DDD, Ben letzter Stich\nschluss\n1 1", [19, 20]),
        ("fr", "trep", "part Ann VDR sorti\nben reste R", [50, 0]),
        ("fr", "trep", "Ann 777\nBen 456\nbloque\npénalité Ben 5\nannuler\naide", [21, 15]),
        ("fr", "rom", "Ann triche aux rois, Ben rome de sept", [18, 20]),
        ("nl", "rom", "Ann triche van heren", [18, 21]),
        ("de", "rom", "Ann triche (Damen)", [19, 21]),
        ("de", "trep", "Ann 777 raus, Ben 234 Rest Dame Ass", [46, 9]),
        ("fr", "hearts", "Ann=6 Ben=reste", [6, 20]),
        ("nl", "rom", "Ann HHH\nBen laatste slag\nstraf Ann 2\nedit 1a Ann VV", [20, 18]),
        ("nl", "trep", "Ann BVH klaar, Ben over 5\nstop\n1 1", [40, 0]),
    ],
)
def test_people_type_their_own_words(sk, code, game, lines, scores):
    sk(f"--lang {code} play {game} Ann Ben", stdin=lines)
    assert sk.scores == scores


def test_a_name_and_a_reason_stay_as_they_are_and_dates_have_their_words(sk):
    sk(
        "--lang nl play trep Over Stop --date gisteren",
        stdin="over BVH uit\nstop rest 5\nstraf Over 1 te laat uit",
    )
    assert (sk.scores, "te laat uit" in sk("export")) == ([39, 0], True)
    assert sk.json("--lang de history --on gestern") == sk.json("history --on yesterday") != []
    sk.refuses("hand Over BVH uit, Stop rest 5", "J Q K")


def test_a_rank_in_the_languages_letter_is_not_asked_for(sk, terminal):
    table = terminal("--lang fr play rom Ann Ben").wait_for("Donne 1>")
    table.enter("ann triche R", "Donne 1>").enter("ben triche", "6/7/8/9/t/v/d/r/a>").press(
        "d", "Donne 1>"
    )
    assert sk.scores == [18, 19]


def test_a_name_that_begins_as_yes_does_not_answer_a_question(sk, terminal):
    table = (
        terminal("--lang nl play hearts Jan Kees Anouk").wait_for("Spel 1>").enter("0 25 0", "j/N>")
    )
    table.enter("Jan moon", "Spel 2>").enter("0 25 0", "j/N>").enter("ja", "Spel 3>")
    assert sk.scores == [0, 51, 26]


def test_letters_that_would_score_otherwise_are_doubted(sk, terminal):
    sk("new trep Ann Ben")
    line = "Ann 777 out, Ben 234 left KD"
    sk.doubts(f"--lang de hand {line}", "'KD'", "left K D`")
    assert (sk.run(f"--lang de --cards de hand {line}").err, sk.scores) == ("", [31 + 41, 18])
    table = terminal("--lang de play").wait_for("Spiel 3>").enter(line, "j/1>").shows("K♦")
    table.enter("1", "Spiel 4>")
    assert sk.scores == [31 + 41 + 41, 27]


@pytest.mark.parametrize("game", ["trep", "rom", "hearts"])
def test_a_line_of_english_scores_alike_everywhere_and_what_is_shown_can_be_typed(sk, game):
    rng, read = random.Random(0), 0
    with Scorebook(cards=None) as book:
        sheet = book.start(game, ["Ann", "Ben", "Cat", "Dan"]).partie.sheet
    for number in range(120):
        entry = any_entry(rng, sheet.table) if game != "hearts" else f"{number} 1 rest 0"
        typed = Request(split(without_suits(entry) if number % 2 else entry))
        try:
            line = step(sheet, None, typed).line
        except ScorekeeperError:
            continue
        read += 1
        for code in CODES:
            with using_language(load_language(code)):
                again = Request(split(show_entry(line.entry, sheet.table)))
                assert step(sheet, None, typed).line == line == step(sheet, None, again).line
    assert read > 60


def test_json_and_files_are_the_same_in_every_language(sk):
    codes = [sk.run(line).code for line in EVENING]
    sk.write("a.csv", "Title\nHand;Jo;Max;Notes\n1;5;6;x\n2;7;-;\nTotal;12;6;\n")
    commands = "show 1|show 2|log --partie 1|rules|stats Αα|records|recap|night"
    commands += "|score trep JQK|import a.csv --dry-run"
    lines = [f"{each} --json" for each in commands.split("|")]
    lines += ["export --all", "export --all --format csv", "export 1 --format csv"]
    in_english = list(map(sk, lines))
    for code in CODES:
        assert [sk(f"--lang {code} {line}") for line in lines] == in_english
    for code in list(CODES)[: runs(quick=1, full=len(CODES))]:
        sk.use(f"{code}.db")
        assert [sk.run(f"--lang {code} {line}").code for line in EVENING] == codes


@pytest.mark.parametrize(
    ("code", "hand", "cards", "undo", "yes", "leave"),
    [
        ("de", "Spiel", "BDK raus", "zurück", "j", "schluss"),
        ("fr", "Donne", "VDR sorti", "annuler", "o", "quitter"),
        ("nl", "Spel", "BVH uit", "terug", "j", "stop"),
    ],
)
def test_an_evening_at_the_prompt_fits_40_columns(
    sk, terminal, monkeypatch, code, hand, cards, undo, yes, leave
):
    with using_language(load_language(code)):
        sure, rematch, dealer = (
            tr(each).replace("\xa0", " ").strip()
            for each in ("y/N> ", "Rematch? y/N> ", "Dealer> ")
        )
    table = terminal(f"--lang {code} play trep Ann Ben", columns=40).wait_for(f"{hand} 1>")
    table.enter(f"ann {cards}", "Ben>").enter("5/3", f"{hand} 2>").enter("1 2", f"{hand} 3>")
    table.enter(undo, f"{hand} 2>").enter("480 0", sure).press(yes, rematch).press(yes, dealer)
    assert table.enter("", f"{hand} 1>").type(f"{leave}\r").exit_code() == 0
    assert [side["score"] for side in sk.json("show 1")["sides"]] == [513, 5]
    monkeypatch.setenv("COLUMNS", "40")
    for line in (
        "status",
        "show 1 --items",
        "history",
        "stats Ann",
        "records",
        "recap",
        "rules rom",
        "rules trep",
    ):
        assert max(map(cell_len, sk(f"--lang {code} {line}").splitlines())) <= 40, line


@pytest.mark.parametrize("code", ["en", "de", "fr", "nl"])
def test_the_help_fits_45_lines_and_names_every_command(sk, monkeypatch, code):
    monkeypatch.setenv("COLUMNS", "80")
    short, long = sk(f"--lang {code} --help"), sk(f"--lang {code} help all")
    assert len(short.splitlines()) <= 45
    for name in command().commands:
        assert re.search(rf"\b{name}\b", short)
        assert re.search(rf"^  (\w+/)?{name}  +\w", long, re.MULTILINE)


@pytest.mark.parametrize("code", ["de", "fr", "nl"])
def test_every_line_can_be_typed_as_it_is_shown(sk, code):
    lines = [
        "new trep Ann Ben Cat",
        "hand Ann 234 out, Ben +A:low left 5, Cat left 2",
        "join Eve 5",
    ]
    lines += ["leave Cat", "swap Ben Gus", "dealer Gus", "penalty Ann 5 revoke", "final 1 2 3"]
    sk(*lines, "new rom Ann Ben", "penalty exposed-card", "meld Ann 77", "penalty Ben revoke")
    for partie, new in ((1, lines[0]), (2, "new rom Ann Ben")):
        log = sk(f"--lang {code} log --partie {partie}").splitlines()[2:]
        typed = [line.partition(": ")[2] for line in log]
        assert not {"hand", "join", "leave", "swap", "final", "penalty"} & {
            t.split()[0] for t in typed
        }
        sk(new)
        sk(f"--lang {code} play", stdin="\n".join(typed))
        assert sk.json("show")["lines"] == sk.json(f"show {partie}")["lines"]


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("de", "neu hearts A B C; A Durchmarsch; 3 3 Rest; löschen 2; zurück; stand; regeln; ende"),
        ("fr", "nouvelle hearts A B C; A vole; 3 3 reste; supprimer 2; annuler; etat; regles; fin"),
        ("nl", "nieuw hearts A B C; A maan; 3 3 rest; wis 2; terug; stand; regels; einde"),
    ],
)
def test_the_everyday_commands_answer_to_the_languages_words(sk, code, script):
    sk(f"--lang {code} play", stdin=script.replace("; ", "\n"))
    assert (sk.scores, sk.winners) == ([3, 29, 46], ["A"])


@pytest.mark.parametrize(
    ("lang", "line"), [("fr", "Ann trèfle sans 2 perdu"), ("nl", "Ann klaveren zonder 2 verloren")]
)
def test_a_game_of_facts_is_typed_and_shown_in_any_language(sk, lang, line):
    sk("new skat Ann Ben Cat", f"--lang {lang} hand {line}")
    assert sk.scores == [-72, 0, 0]
    assert line in sk(f"--lang {lang} show")
    assert not {"clubs", "lost", "passed"} & {*re.findall(r"\w+", sk(f"--lang {lang} rules skat"))}


def test_words_from_abroad_leave_a_games_short_forms_as_short(sk):
    sk("new skat Ann Ben Cat", "--lang fr hand Ann c 2")
    assert sk.scores == [36, 0, 0]


def test_the_help_names_the_commands_in_the_readers_words(sk):
    shown = sk("--lang de --help")
    assert ("regeln KARTENSPIEL" in shown, "zurück/undo" in shown) == (True, True)
