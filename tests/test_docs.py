"""The examples in the README and the docs are real."""

import datetime
import doctest
import re
from pathlib import Path

import pytest

from scorekeeper.games.registry import KINDS, SCORINGS, game_class

PROJECT = Path(__file__).parent.parent
PAGES = {
    path.name: path for path in (PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md")))
}


def read(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(name), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_transcripts(sk, monkeypatch, games_folder, name):
    """A page is one session. `cat` makes its file, and a command shown without output must work."""
    monkeypatch.setenv("COLUMNS", "80")
    if name == "own-games.md":
        games_folder.mkdir(parents=True)
        (games_folder / "grandpa.py").write_text(blocks(name, "python")[0], encoding="utf-8")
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
    [example] = blocks("programming.md", "pycon")
    parsed = doctest.DocTestParser().get_doctest(example, {}, "programming.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(parsed)
    assert (failed, attempted > 0) == (0, True)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", read(name)):
        target = PAGES[name].parent / (file or name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("key", KINDS)
def test_every_house_rule_and_penalty_is_documented(key):
    game, page = game_class(key), read(f"{key}.md") + read("money.md")
    for each in (*game.rules.declared().values(), *game.offences):
        assert f"`{each.key}`" in page


@pytest.mark.parametrize("key", SCORINGS)
def test_every_word_and_house_rule_of_a_scoring_is_documented(key):
    game, page = game_class(key), read("wizard.md" if key == "bids" else f"{key}.md")
    page += read("money.md")
    own = game.rules.declared().keys() - game_class("tally").rules.declared().keys()
    words = {each.word.english for each in game.format.wording.meanings} - {"points", "took"}
    assert [word for word in (*words, *own) if word not in page] == []
