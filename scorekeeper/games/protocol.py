"""What a game must provide, and the behaviour that most games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.model import ON_POINTS, Item, Rules, Scored, Verb, Win
from scorekeeper.core.text import quoted
from scorekeeper.games.clauses import Clause, number_hint
from scorekeeper.games.house_rules import HouseRule
from scorekeeper.games.table import Table

Data = dict[str, Any]


class Moment(NamedTuple):
    """The state of a partie between two lines."""

    table: Table
    scores: tuple[int, ...]
    hand: int = 1
    """The number of the hand in progress."""
    melds: tuple["Entry", ...] = ()
    """The `meld` lines of that hand so far."""
    marked: tuple[int, ...] = ()
    """What those lines earned, by side; empty if there are none."""
    win: Win | None = None

    @property
    def dealer(self) -> int:
        return self.table.dealer(self.hand)


class Doubt(NamedTuple):
    """Something about a legal entry that is worth a question."""

    question: str
    readings: tuple[tuple[str, "Entry"], ...] = ()
    """Each answer with the entry it stands for. With none, the question is a warning."""


class Entry(ABC):
    """What happened on one line. Checking may refuse it; scoring never does."""

    __slots__ = ()
    type: ClassVar[str]
    """The stable key under which this class of entry is stored."""

    @property
    @abstractmethod
    def verb(self) -> Verb: ...

    @property
    @abstractmethod
    def players(self) -> set[int]:
        """Everyone whom the entry names."""

    @abstractmethod
    def renumbered(self, number: Callable[[int], int]) -> "Entry":
        """The same entry where the players have other numbers, in a form fit for comparing."""

    @abstractmethod
    def check(self, moment: Moment) -> None:
        """Raise IllegalError if this cannot have happened at that moment."""

    @abstractmethod
    def score(self, moment: Moment) -> Scored: ...

    @abstractmethod
    def write(self, table: Table) -> str:
        """The words after the verb, which read back as an equal entry."""

    @abstractmethod
    def to_data(self) -> Data:
        """The stored form. It is permanent once released."""

    def doubt(self, moment: Moment) -> Doubt | None:
        return None

    def overturns(self, table: Table) -> bool:
        """Whether the entry counts even straight after the winning line."""
        return False


class Offence(NamedTuple):
    """A penalty that a game's rules name."""

    key: str
    meaning: str
    by_dealer: bool = False
    forfeits: bool = False


class Feat(NamedTuple):
    """Something that the statistics count."""

    key: str
    label: str
    basis: str
    """The feat that counts the hands entered fully enough to show this one."""
    notable: bool = False
    """Whether the records list every one."""


class Section(NamedTuple):
    """Part of a crib sheet: prose, then a two-column table."""

    title: str
    prose: str = ""
    rows: Sequence[tuple[str, str]] = ()


class Game(ABC):
    """The defaults describe a race upwards, with each hand entered as counted points."""

    key: str
    title: str
    summary: str
    seating: str
    """How to type the players."""
    examples: tuple[tuple[str, str], ...]
    """Entries with what they mean. `{0}` and `{1}` stand for two opponents."""
    sample: tuple[str, ...]
    """The lines of a whole partie, for the demo."""
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    """The words of the game's own notation."""
    clause_words: tuple[str, ...] = ()
    """Those of them that are a clause by themselves."""
    offences: tuple[Offence, ...] = ()
    feats: tuple[Feat, ...] = ()
    counts_down = False
    may_sit_out = False
    entered_in_parts = False
    """Whether table mode takes a hand one player at a time."""
    ends_with_its_sheet = False
    """Whether an imported score sheet is a finished partie even though nobody won."""
    lead: int | None = None
    """How many seats after the dealer the first player sits, if the game says."""

    @abstractmethod
    def house_rules(self, players: int) -> tuple[HouseRule, ...]: ...

    @abstractmethod
    def form_sides(self, teams: list[list[str]]) -> list[list[str]]:
        """The sides that these typed teams and single players make, or a refusal."""

    @abstractmethod
    def crib(self, rules: Rules) -> list[Section]: ...

    def default_rules(self, players: int) -> Rules:
        return {rule.key: rule.default for rule in self.house_rules(players)}

    def start(self, rules: Rules) -> int:
        return 0

    def target(self, rules: Rules) -> int | None:
        target = rules.get("target")
        return None if target is None else int(target)

    def lowest_wins(self, rules: Rules) -> bool:
        return self.counts_down

    def deal_moves(self, rules: Rules) -> bool:
        return True

    def read(self, verb: Verb | None, clauses: list[Clause], table: Table) -> Entry:
        """Read an entry in the game's own notation. Without a verb, the game picks it."""
        if verb is Verb.MELD:
            raise IllegalError(f"{self.title} has no meld lines. Enter the whole hand with `hand`.")
        words = [word for clause in clauses for word in clause]
        at = next(index for index, word in enumerate(words) if "=" not in word)
        hint = number_hint(words[at], words[at + 1]) if words[at + 1 :] else ""
        raise UnreadableError(
            f"{quoted(words[at])} is not points. "
            + (hint or "Give each side's in seat order, or as NAME=POINTS.")
        )

    def load(self, data: Data) -> Entry:
        """The inverse of `to_data` for the entries that `read` makes."""
        raise ValueError(f"{self.key} has no entries of its own")

    def appraise(self, words: Sequence[str], table: Table) -> list[Item]:
        """What some melds are worth, outside any partie."""
        raise IllegalError(f"{self.title} has no cards to score. It takes points as counted.")

    def check_counted(self, points: Sequence[int], moment: Moment) -> None:  # noqa: B027
        """Refuse counted points that the game does not allow. Most games allow any."""

    def doubt_counted(self, points: Sequence[int], moment: Moment) -> Doubt | None:
        return None

    def charge(self, offender: int, points: int, table: Table) -> tuple[int, int]:
        """The side whose score a penalty changes, and the points which that side gets."""
        return table.side_of[offender], points if self.lowest_wins(table.rules) else -points

    def winner(self, scores: Sequence[int], verb: Verb, table: Table) -> Win | None:
        """Who has won, now that a line has left these scores."""
        target = self.target(table.rules)
        if verb is not Verb.HAND or target is None or max(scores) < target:
            return None
        leaders = self.leaders(scores, table.rules)
        return Win(leaders, ON_POINTS, "on points") if len(leaders) == 1 else None

    def leaders(self, scores: Sequence[int], rules: Rules) -> tuple[int, ...]:
        best = min(scores) if self.lowest_wins(rules) else max(scores)
        return tuple(side for side, score in enumerate(scores) if score == best)
