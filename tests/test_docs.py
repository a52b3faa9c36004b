"""The examples in the README and the docs are real."""

import datetime
import doctest
import re
import shutil
from pathlib import Path

import pytest

from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.games.built_in import SCORINGS, load_scoring
from scorekeeper.games.registry import GAMES

PROJECT = Path(__file__).parent.parent
PAGES = {
    path.name: path for path in (PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md")))
}


def read(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(name), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_transcripts(sk, monkeypatch, name):
    """A page is one session. `cat` makes its file, and a command shown without output must work."""
    monkeypatch.setenv("COLUMNS", "80")
    for step in re.split(r"^\$ ", "".join(blocks(name, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        program, _, arguments = command.partition(" ")
        if program == "cat":
            sk.write(arguments, shown)
        elif shown:
            result = sk.run(arguments)
            printed = (result.out + result.err).replace(str(datetime.date.today()), "2026-12-25")
            assert printed == shown, command
        else:
            sk(arguments)


def test_the_python_example(sk):
    [example] = blocks("architecture.md", "pycon")
    parsed = doctest.DocTestParser().get_doctest(example, {}, "architecture.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(parsed)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!http)([^)#]+)", read(name))
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_house_rule_and_penalty_is_documented(game):
    page = read(f"{game.key}.md")
    for each in (*game.rules.house_rules(), *game.rules.offences):
        assert f"`{each.key}`" in page


@pytest.mark.parametrize("scoring", SCORINGS)
def test_every_word_and_house_rule_of_a_scoring_is_documented(scoring):
    rules, page = load_scoring(scoring), read("wizard.md" if scoring == "bids" else f"{scoring}.md")
    own = rules.house_rules()[len(GAMES["tally"].rules.house_rules()) :]
    words = {each.word.english for each in vocabulary_of(rules()).meanings} - {"points", "took"}
    assert [key for key in (*words, *(rule.key for rule in own)) if key not in page] == []


def test_the_game_that_the_architecture_adds_can_be_played(sk):
    module, line = blocks("architecture.md", "python")
    games = shutil.copytree(PROJECT / "scorekeeper", sk.folder / "scorekeeper") / "games"
    (games / "euchre.py").write_text(module, encoding="utf-8")
    listed = (games / "built_in.py").read_text(encoding="utf-8")
    (games / "built_in.py").write_text(listed.replace('"spades": {', f'{line}"spades": {{'))
    script = "new euchre Ann Ben Cat Dan\nBen plays 5 alone\nCat pl 2\nrules\nAnn plays 6\n"
    played = sk.call("play", input=script)
    assert "Ann+Cat 0   Ben+Dan 6" in played.out
    assert "lone-march=4" in played.out
    assert "line 5: 'Tricks' goes from 0 to 5" in played.err
