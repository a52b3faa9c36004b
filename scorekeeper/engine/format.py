"""A hand format is the way in which a game's hands are typed, stored and filled in on a phone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points
from scorekeeper.engine.clauses import Clause
from scorekeeper.engine.counted import Counted, NamedPoints, parse_in_seat_order
from scorekeeper.engine.entry import Awaited, Data, Entry, Moment, Played, PlayedAt, UnfinishedHand
from scorekeeper.engine.form import Form
from scorekeeper.engine.guide import Example
from scorekeeper.engine.scoring import PART, Item, Scored, Verb
from scorekeeper.engine.table import Table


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


class Parsed(NamedTuple):
    """What the words of a line say, before the rules have checked it."""

    value: Entry | UnfinishedHand
    is_part: bool = False
    """Whether the line is one of several that make up a hand, so that the hand may wait."""

    def finished(self, moment: Moment) -> Entry:
        """Give the whole entry, or refuse a hand that lacks something."""
        return self.value if isinstance(self.value, Entry) else self.value.finish(moment)

    def lacks_sides(self, moment: Moment) -> bool:
        return isinstance(self.value, UnfinishedHand) and bool(self.value.missing(moment))


class Question(NamedTuple):
    """One thing that the prompt asks about a hand."""

    label: str
    choices: Sequence[str]
    """The words that Tab offers."""
    hint: Message | None = None


class Interview(ABC):
    """The questions that lead one person through a whole hand."""

    @abstractmethod
    def question(self) -> Question | None:
        """Give the question that is open, or None when there are no more."""

    @abstractmethod
    def answer(self, words: Sequence[str]) -> None:
        """Take an answer to the open question, or refuse it. An empty one skips it or gives up."""

    @abstractmethod
    def result(self) -> tuple[str, Message | None]:
        """Give the English line that the answers make, if any, and a hint on adding to it."""


class Wording:
    """The words of a game that are the same in every language, and are read after all others.

    By default there are none.
    """

    def opening_words(self) -> list[str]:
        """Give those that can begin a line, in the reader's language."""
        return []

    def following_words(self) -> list[str]:
        """Give those that follow a name, in the reader's language."""
        return []

    def local(self, english: str) -> str:
        """Give what the reader's language types for an English word."""
        return english

    def can_begin(self, word: str) -> bool:
        """Tell whether a line can begin with this word."""
        return False

    def check_is_clear(
        self, line: Sequence[str], moment: Moment, parts: UnfinishedHand | None
    ) -> None:
        """Refuse a line that could be in these words as well as counted points."""

    def as_answer(self, words: Sequence[str], whom: Awaited, table: Table) -> list[str] | None:
        """Give the whole part for a lone value, which someone typed when the prompt asked them."""
        return None

    def claims(self, line: Sequence[str], table: Table) -> bool:
        """Tell whether a line is to be read only in these words, though it looks like points."""
        return False

    def is_used_in(self, line: Sequence[str], table: Table) -> bool:
        """Tell whether a line has anything that only these words could explain."""
        return False

    def parse(
        self,
        line: Sequence[str],
        moment: Moment,
        parts: UnfinishedHand | None = None,
        old: Entry | None = None,
        *,
        may_be_part: bool = False,
    ) -> Parsed:
        """Parse a line that uses them. It may add to the `parts` that are in, or correct `old`."""
        raise NotImplementedError


class HandFormat:
    """Parses a game's hands, says what they lack, and gives their form.

    Every format takes counted points, and this one takes nothing else.
    """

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

    wording = Wording()
    form = Form()
    fewest_in_a_hand: int | None = None
    """The fewest sides that can play a hand, or None if no side may sit one out."""
    blank_sits_out = False
    """Whether a side that a hand does not mention sat that hand out."""
    ends_with_its_sheet = False
    """Whether an imported score sheet is a finished partie even though nobody won."""
    asking_hint = Message("on an empty line, asks each seat in turn")
    """What Enter does at the prompt, in a format that has parts."""

    @property
    def commands(self) -> list[str]:
        """The commands with which its hands are typed in the shell."""
        return [Verb.HAND, Verb.MELD if self.part_style is PartStyle.NONE else PART]

    def examples(self, table: Table) -> Sequence[Example]:
        """Give the entries that a newcomer is shown."""
        return table.game.guide.examples

    def doubts(self, played: Played, moment: Moment) -> Iterable[Doubt]:
        """Say why something legal may not be what was meant, with the game's own reasons."""
        return moment.table.game.doubts(PlayedAt(played, moment))

    def after_hand(self, scored: Scored, moment: Moment) -> Scored:
        """Add to a hand that was played whatever follows from its points, however it was given."""
        return scored

    def check_counted(self, points: Sequence[int], moment: Moment) -> None:
        """Refuse counted points that the game does not allow."""

    def counted_ending(self, points: Mapping[int, int], table: Table) -> tuple[int, Message] | None:
        """Give a side and what it did, if the points of the sides that played show that."""
        return None

    def counted_meaning(self, points: Mapping[int, int], table: Table) -> Mapping[int, int]:
        """Give the points that are meant by those that were typed for the sides that played."""
        return points

    def load_parts(self, data: Data, table: Table) -> UnfinishedHand:
        """Give the hand in progress from the stored form of its parts."""
        return self.empty_hand.loaded(data, table)

    def asked_in_turn(self, table: Table) -> UnfinishedHand | None:
        """Give the empty hand for which the prompt asks each seat in turn, if it can."""
        return None if self.part_style is PartStyle.NONE else self.empty_hand

    def interview(self, moment: Moment) -> Interview | None:
        """Give the questions for a hand, if the prompt asks one person for all of it."""
        return None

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
            title = table.game.title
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
        title = table.game.title
        raise IllegalError(
            "{title} has no cards to score.", "It takes points as counted.", title=title
        )
