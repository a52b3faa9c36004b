"""What a game is made of: its rules, its notation and its guide."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import Counted, NamedPoints, parse_in_seat_order
from scorekeeper.engine.entry import Entry, UnfinishedHand
from scorekeeper.engine.form import Form
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table

PACK, MODEL, HISTORY = "pack", "model", "history"


class MissingWord(NamedTuple):
    at: int
    question: Message
    words: Sequence[str]
    """Those that could stand there."""


class PartStyle(Enum):
    """How a game's hand can be entered one side at a time."""

    NONE = auto()
    """It cannot: a hand is one line."""
    NUMBERS = auto()
    """A part is a side's points. A few names alone may also be the whole hand."""
    CLAUSES = auto()
    """A part is a player's clause, so every line without a verb is a part."""


class Notation:
    """How a game's own entries are typed. By default it has none, only counted points."""

    entries: tuple[type[Entry], ...] = ()
    keywords: tuple[str, ...] = ()
    clause_words: tuple[str, ...] = ()
    """The keywords that are a clause by themselves."""
    counted_points = NamedPoints()
    """The empty hand to which `NAME=POINTS` words are added."""
    part_style = PartStyle.NONE
    empty_hand: UnfinishedHand = NamedPoints()
    """The hand to which the first part is added."""
    melds_stand_alone = False
    """Whether a line of nothing but melds is a whole entry."""

    def parse_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        return parse_in_seat_order(words, table)

    def corrected(
        self, old: Entry, clauses: Sequence[Clause], table: Table
    ) -> UnfinishedHand | None:
        """A hand with only the sides that the clauses name changed, if it can be so changed."""
        if not isinstance(old, Counted):
            return None
        named = [["=".join(clause)] if "=" not in clause[0] else clause for clause in clauses]
        return replace(self.counted_points, points={**old.by_side(table)}).plus(named, table)

    def example_places(self, points: Sequence[str], table: Table) -> dict[str, str]:
        """Fill the places of the guide's examples: `{numbers}` in seat order, and `{named}`."""
        pairs = zip(table.playing, points, strict=True)
        named = (f"{table.typed(table.sides[side][0])}={n}" for side, n in pairs)
        return {"numbers": " ".join(points), "named": " ".join(named)}

    @staticmethod
    def from_speech(clause: Clause, table: Table) -> Clause:
        """A clause as people say it, in the notation's own words."""
        return clause

    @staticmethod
    def likely_meaning(clause: Clause, table: Table) -> Clause:
        """What a faulty clause may have meant. It is only ever offered."""
        return clause

    @staticmethod
    def missing_word(clause: Clause, table: Table) -> MissingWord | None:
        """Where a faulty clause lacks a word."""
        return None

    @staticmethod
    def could_follow(clause: Clause, word: str, table: Table) -> bool:
        """Whether a word could go on with the clause, and so is no sure start of the next."""
        return False

    @staticmethod
    def could_be_melds(word: str, table: Table) -> bool:
        return False

    def parse(
        self, verb: Verb | None, clauses: list[Clause], table: Table
    ) -> Entry | UnfinishedHand:
        """Without a verb, the game picks it."""
        if verb is Verb.MELD:
            title = table.rules.title
            raise IllegalError(
                "{title} has no meld lines.", "Enter the whole hand with `hand`.", title=title
            )
        words = [word for clause in clauses for word in clause if "=" not in word]
        unknown = (word for word in words if not is_points(word) and not table.matching(word))
        raise UnreadableError(
            "{word:q} is not points.",
            "Give each side's in seat order, or as NAME=POINTS.",
            word=next(unknown, (words or clauses[0])[0]),
        )

    def score_cards(self, words: Sequence[str], table: Table) -> list[Item]:
        """What some melds are worth, outside any partie."""
        title = table.rules.title
        raise IllegalError(
            "{title} has no cards to score.", "It takes points as counted.", title=title
        )


class Section(NamedTuple):
    """Part of a crib sheet: prose, then a two-column table. `{KEY}` is a house rule's value."""

    title: Message
    prose: Message
    rows: Sequence[tuple[str | Message, Message]] = ()


class Guide(NamedTuple):
    """What teaches a game."""

    summary: Message
    seating: Message
    """How to type the players."""
    examples: tuple[tuple[str, Message], ...]
    """Entries with what they mean. `{0}` and `{1}` stand for two opponents."""
    sample: tuple[str, ...]
    """The lines of a whole partie, for the demo."""
    sections: tuple[Section, ...]
    points: tuple[int, ...] = (45, 30, 0, 15)
    """Likely counted points, for examples."""

    def points_for(self, sides: int) -> list[str]:
        return list(map(str, islice(cycle(self.points), sides)))


class Feat(NamedTuple):
    """Something that the statistics count."""

    key: str
    label: Message
    basis: str
    """The feat that counts the hands entered fully enough to show this one."""
    notable: bool = False
    """Whether the records list every one."""


class HandPool(NamedTuple):
    """Hands like those that are yet to be played."""

    hands: Sequence[Sequence[Sequence[int]]]
    """Each as its steps, of which each has every side's points so far. A partie can end at any."""
    sudden: float = 0
    """The chance that a hand is won outright, by any side alike."""


class Simulation(NamedTuple):
    """How a game makes up hands without a history."""

    basis: str
    """`pack` if these are the real odds, or `model` if real hands would be better."""
    deal: Callable[[Table, Random], HandPool]


class Game(NamedTuple):
    rules: type[Rules]
    guide: Guide
    notation: Notation = Notation()
    aliases: tuple[str, ...] = ()
    feats: tuple[Feat, ...] = ()
    form: Form = Form()
    simulation: Simulation | None = None

    @property
    def key(self) -> str:
        return self.rules.key
