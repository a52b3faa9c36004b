"""A game is made of its rules, its notation, its form and its guide, which are defined here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import Counted, NamedPoints, parse_in_seat_order
from scorekeeper.engine.entry import Entry, Moment, Played, UnfinishedHand
from scorekeeper.engine.form import Form
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table

PACK, MODEL, HISTORY = "pack", "model", "history"


class MissingWord(NamedTuple):
    """A place in a clause where a word is missing, and the question that asks for it."""

    at: int
    question: Message
    words: Sequence[str]
    """The words that could stand there."""


class PartStyle(Enum):
    """The ways in which a game's hand can be entered one side at a time."""

    NONE = auto()
    """A hand has no parts, and is one line."""
    NUMBERS = auto()
    """A part is a side's points. A few names alone may also be the whole hand."""
    CLAUSES = auto()
    """A part is a player's clause, so every line without a verb is a part."""


class Notation:
    """The way in which a game's own entries are typed. By default it takes only counted points."""

    entries: tuple[type[Entry], ...] = ()
    """The classes of the entries that it makes, so that they can be loaded."""
    keywords: tuple[str, ...] = ()
    """Its own words, which Tab offers."""
    standalone_keywords: tuple[str, ...] = ()
    """The keywords that are a clause by themselves."""
    counted_points = NamedPoints()
    """The empty hand to which `NAME=POINTS` words are added."""
    part_style = PartStyle.NONE
    empty_hand: UnfinishedHand = NamedPoints()
    """The hand to which the first part is added."""
    melds_stand_alone = False
    """Whether a line of nothing but melds is a whole entry."""

    def parse_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        """Parse a hand that is one word for each side, in seat order."""
        return parse_in_seat_order(words, table)

    def corrected(
        self, old: Entry, clauses: Sequence[Clause], table: Table
    ) -> UnfinishedHand | None:
        """Give the `old` hand with only the sides that the clauses name changed.

        Give None for a kind of hand that can only be replaced whole.
        """
        if not isinstance(old, Counted):
            return None
        named = [["=".join(clause)] if "=" not in clause[0] else clause for clause in clauses]
        return replace(self.counted_points, points={**old.by_side(table)}).plus(named, table)

    def example_placeholders(self, points: Sequence[str], table: Table) -> dict[str, str]:
        """Fill the places of the guide's examples: `{numbers}` in seat order, and `{named}`."""
        pairs = zip(table.playing, points, strict=True)
        named = (f"{table.typed(table.sides[side][0])}={n}" for side, n in pairs)
        return {"numbers": " ".join(points), "named": " ".join(named)}

    @staticmethod
    def from_speech(clause: Clause, table: Table) -> Clause:
        """Put a clause as people say it into the notation's own words."""
        return clause

    @staticmethod
    def likely_meaning(clause: Clause, table: Table) -> Clause:
        """Guess what a faulty clause meant. The guess is only offered, and never stored."""
        return clause

    @staticmethod
    def missing_word(clause: Clause, table: Table) -> MissingWord | None:
        """Find where a faulty clause lacks one word, if it does."""
        return None

    @staticmethod
    def could_continue(clause: Clause, word: str, table: Table) -> bool:
        """Tell whether a word could go on with the clause, and so need not begin the next."""
        return False

    @staticmethod
    def could_be_melds(word: str, table: Table) -> bool:
        """Tell whether a number such as 777 could be cards as well as points."""
        return False

    def parse(
        self, verb: Verb | None, clauses: list[Clause], table: Table
    ) -> Entry | UnfinishedHand:
        """Parse a line in the game's own notation. If it has no verb, the game picks one."""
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
        """Work out what some melds are worth outside any partie, for the `score` command."""
        title = table.rules.title
        raise IllegalError(
            "{title} has no cards to score.", "It takes points as counted.", title=title
        )


class Section(NamedTuple):
    """A part of what `rules GAME` shows: a title, some prose, and a table of two columns.

    `{KEY}` in a text stands for the value of that house rule.
    """

    title: Message
    prose: Message
    rows: Sequence[tuple[str | Message, Message]] = ()


class Guide(NamedTuple):
    """The texts and examples that teach a game."""

    summary: Message
    seating: Message
    """A hint on how to type the players."""
    examples: tuple[tuple[str, Message], ...]
    """Entries, each with what it means. `{0}` and `{1}` stand for two opponents' names."""
    sections: tuple[Section, ...]
    sample: tuple[str, ...] = ()
    """The lines of a whole partie, for the demo."""
    points: tuple[int, ...] = (45, 30, 0, 15)
    """Likely counted points, for examples."""

    def points_for(self, sides: int) -> list[str]:
        """Give likely counted points for this many sides."""
        return list(map(str, islice(cycle(self.points), sides)))


class Feat(NamedTuple):
    """A thing that players do which the statistics count, such as going out or melding a triche."""

    key: str
    label: Message
    basis: str
    """The key of another feat, which counts the hands that were typed fully enough to show this."""
    notable: bool = False
    """Whether `records` lists every time that it happened."""


class HandPool(NamedTuple):
    """A stock of likely hands, from which the chances draw a partie's future."""

    hands: Sequence[Sequence[Sequence[int]]]
    """Each hand as its steps, and each step as every side's points so far in the hand.

    A partie can be won at any step.
    """
    sudden: float = 0
    """The chance that a hand wins the partie outright, which is the same for every side."""


class Simulation(NamedTuple):
    """A game's way to make up hands for the chances, where too few real ones are recorded."""

    basis: str
    """`pack` if its hands have the real odds, or `model` if recorded hands would be better."""
    deal: Callable[[Table, Random], HandPool]


class Game(NamedTuple):
    """All that the scorekeeper knows of one kind of game."""

    rules: type[Rules]
    guide: Guide
    doubts: Callable[[Played, Moment], Iterable[Doubt]]
    """The function that says why something legal at a moment may not be what was meant."""
    notation: Notation = Notation()
    aliases: tuple[str, ...] = ()
    feats: tuple[Feat, ...] = ()
    form: Form = Form()
    simulation: Simulation | None = None

    @property
    def key(self) -> str:
        return self.rules.key
