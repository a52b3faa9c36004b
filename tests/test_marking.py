"""All that a person reads is marked for translation, and no code reads it."""

import ast
import gettext
import html
import re
from string import Formatter

import pytest

from scorekeeper.api import Scorebook
from scorekeeper.cli.app import command
from scorekeeper.core import keywords
from scorekeeper.core.messages import Language, using_language
from scorekeeper.games.built_in import BUILT_IN
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.web.live import Board
from scorekeeper.web.phone.parts import Parts, Screen
from scorekeeper.web.phone.seat import Seat
from scorekeeper.web.site import Site, render
from tools.translating.catalogues import PACKAGE, template

# Names have no Latin letters, so that every Latin word in an answer is the program's.
EVENING = """
new treppenromme Αα Ββ Γγ
hand Αα 777 QKA2 out, Ββ 456 +3 left K 9, Γγ left A 5
hand 61/2 80 /36
hand 1 2
hand Αα 77 out
penalty Ββ 5
join Δδ
leave Γγ
swap Δδ Εε
dealer Ββ
edit 2 10 20 30
delete 9
undo
redo
show --items
log
chart
hand 500 0 0
rematch
end
new romestecq Αα Ββ
meld Αα 77
penalty exposed-card
status
hand Ββ KKK, Αα stecq
hand 12 1
penalty Ββ revoke
show
new tally Αα Ββ
hand 5 -
end
history
players
stats Αα
versus Αα Ββ
leaderboard
records
chances 1
chances 3
recap
draw romestecq Αα Ββ Γγ --seed 1
next
table 1
final 0 5
night add Δδ
night drop Δδ
night
night --by points
night list
season --best 2
night end
new trep Αα Ββ
part Αα 61/2
part Αα 5/2
status
undo
part --clear
games
rules romestecq
rules treppenromme
rules tally
score treppenromme QKA2
check
discard 3
hand
--help
""".strip().splitlines()
ACES = {"AAA": "set", "JQK": "high", "234": "low"}
FACTS = {
    "skat": "Ββ hearts without 1 hand schwarz-announced bid 264 re; Γγ null ouvert lost; passed",
    "tarot": "Ββ garde-sans 49.5 bouts 2 petit-against poignee 20 chelem-failed; Γγ prise -3",
    "klaverjassen": "Αα plays pit roem 20; Αα plays 70, Ββ roem 20; Αα plays nat, Ββ pit",
    "belote": "Αα plays 81; Αα plays capot annonces 20, Ββ belote; Ββ plays dedans",
    "doppelkopf": "Αα with Ββ 3; Ββ solo -2; passed",
    "wizard": "bids 1 0 0 1 tricks 1 0 0 0",
    "spades": "bids blind 1 nil 1 tricks 1 12 0 0",
}
"""Hands that show every item of each game of facts."""
for game, hands in FACTS.items():
    EVENING += [f"new {game} Αα Ββ Γγ Δδ", *(f"hand {hand}" for hand in hands.split("; "))]
EVENING += ["part Αα bid 3", "status", "amend --rule bags=3", "stats Αα"]
EVENING += ["new hearts Αα Ββ Γγ", "hand Αα moon", "part Ββ rest", "status", "show"]
EVENING += ["new trep Αα Ββ", "hand Αα JQK out, Ββ +A:corner +2 left 5", "part blocked", "undo"]
EVENING += [f"hand Αα {meld} out, Ββ +A:{place} left 5" for meld, place in ACES.items()]
EVENING += ["show", "log", "new romestecq Αα Ββ"]
for offence in Catalogue().find("romestecq").usual(2).offences:
    EVENING += [f"penalty Αα {offence.key}", "show", "stats Αα", "undo"]
for game in BUILT_IN:
    EVENING.append(f"rules {game}")
for game in ("romestecq", "treppenromme", "tally", "skat", "klaverjassen", "wizard", "spades"):
    for rule in Catalogue().find(game).usual(4).rules.declared().values():
        for value in rule.choices or [2]:
            EVENING.append(
                f"games add ω --like {game} --rule {rule.key}={value}".replace("ω", f"ω{len(game)}")
            )
EVENING += ["games", "help all"]
# These are the same in every language: Romestecq's French words, names, and what options take.
TYPED = """scorekeeper rome triche double ningre village virlique stecq qka kkk aaa jqk ann ben cat
dan eve fay gus hal xlsx html csv json treppenrommé merge rename add drop list all staircase rum
und stich roemstek rumstick uuid""".split()  # noqa: SIM905


class Pseudo(gettext.NullTranslations):
    """Turns every letter outside the places into ж, in the texts that extraction finds."""

    def __init__(self):
        super().__init__()
        self._marked = {each.id for each in template()}

    def gettext(self, text):
        return self._turned(text) if text in self._marked else text

    def ngettext(self, one, many, count):
        return self._turned(many) if (one, many) in self._marked else one

    @staticmethod
    def _turned(text):
        return re.sub(r"(\{.*?\})|[^\W\d]", lambda found: found[1] or "ж", text)


@pytest.fixture(scope="module")
def pseudo():
    """A language in which every message and every keyword is made of ж."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keywords, "CODES", (*keywords.CODES, "ru"))
        for number, (english, words) in enumerate(keywords.WORDS.items()):
            patch.setitem(keywords.WORDS, english, (*words, f"ж{number}"))
        yield Language("ru", Pseudo())


def unmarked(text, typed=()):
    """Find the English words of a text, but for options, KEY=VALUE and the names of commands."""
    known = [*TYPED, *typed, *BUILT_IN]
    known += [name for name in command().commands if name not in keywords.WORDS]
    as_typed = r"--[a-z-]+|^ *scorekeeper .*|`scorekeeper .*`|/\S+|o{3,}|[a-z-]+=[a-z-]*|`[a-z]+`"
    text = re.sub(as_typed, "", text.lower(), flags=re.MULTILINE)
    return set(re.findall(r"[a-zé]{3,}", text)).difference(re.findall(r"\w+", " ".join(known)))


def typed_in(line):
    """Give the words that a command shows as they are typed in every language."""
    if "help" in line:
        return command().commands
    if line.startswith("rules"):
        return getattr(Catalogue().find(line[6:]).usual(4).format.wording, "spellings", ())
    return ()


def test_an_evening_in_a_pseudo_language_shows_no_english_and_stores_the_same(sk, pseudo):
    def stored():
        return [sk.json(f"show {partie}") for partie in (1, 2, 4, 5)]

    codes, in_english = [sk.run(line).code for line in EVENING], stored()
    sk.use("other.db")
    with using_language(pseudo):
        results = [sk.run(line) for line in EVENING]
        assert ([each.code for each in results], stored()) == (codes, in_english)
    shown = [
        (line, unmarked(r.out + r.err, typed_in(line)))
        for line, r in zip(EVENING, results, strict=True)
    ]
    assert {line: words for line, words in shown if words} == {}


def test_every_commands_help_is_marked(sk, pseudo):
    with using_language(pseudo):
        shown = "".join(sk(f"{name} --help") for name in command().commands)
    assert unmarked(shown, [*command().commands, *command().commands["night"].commands]) == set()


def test_the_pages_show_no_english(sk, pseudo):
    for line in EVENING:
        sk.run(line)
    with using_language(pseudo), Scorebook() as book:
        query = {"name": "Αα", "other": "Ββ"}
        pages = [
            render(page.__name__, visit={"scores": True, "query": {}}, **page(query))
            for page in Site(book).pages
        ]
        board = Board(book, list)
        pages.append(board.tables())
        for screen in ("score", "sheet", "who", "join", "new"):
            parts = Parts(board, Screen(screen, ""))
            parts.render(Seat(board.shown, "Αα", ""), book.regulars())
            pages += (part for part in parts.by_id.values() if isinstance(part, str))
        pages.append(sk("export --all --format html"))
    labels = re.findall(r'(?:aria-label|title|placeholder)="(.*?)"', text := "".join(pages))
    text = re.sub(r"(?s)<style>.*?</style>|<footer>.*?</footer>|<.*?>", " ", text)
    assert unmarked(html.unescape(" ".join([text, *labels]))) == set()


def test_every_text_is_given_the_places_that_it_names():
    lacking = []
    for path in PACKAGE.glob("**/*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name not in ("tr", "ngettext", "Plural") and not name.endswith("Error"):
                continue
            for at, text in enumerate(call.args[:2]):
                givers = [call, *call.args[:at]]
                if isinstance(text, ast.Call) and ast.unparse(text.func) == "Message":
                    text, givers = text.args[0], [text]
                given = {each.arg for giver in givers for each in getattr(giver, "keywords", ())}
                if isinstance(text, ast.Constant) and text.value and None not in given:
                    named = {place for _, place, _, _ in Formatter().parse(text.value) if place}
                    named -= {"count"} if name in ("ngettext", "Plural") else set()
                    lacking += [(path.name, text.lineno, place) for place in named - given]
    assert lacking == []
