"""The scorebook takes and gives these values. Importing them does not load SQLModel."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Generic, Literal, NamedTuple, Self, TypeVar

from scorekeeper.core.doubts import Answers, Doubt
from scorekeeper.core.errors import GameError, ScorekeeperError
from scorekeeper.core.files import check_target, parse_path, replacing
from scorekeeper.core.messages import Message, Plural
from scorekeeper.core.names import Newcomer
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.games.named import NamedGame
from scorekeeper.night.draw import DrawOrder
from scorekeeper.night.night import Night, SeasonRank
from scorekeeper.partie.journal import Action, AppliedEdit
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings
from scorekeeper.review.figures import Ranked, Recap, Record
from scorekeeper.store.backups import Backup

_T = TypeVar("_T")
Words = str | Sequence[str]
"""A line as typed in table mode, or its words."""
PartieRef = Partie | int | None
"""A partie, its ID, or None for the current one."""


class Outcome(NamedTuple):
    """The result of a change: the partie after it, and all that the user should be told."""

    partie: Partie
    action: Action
    applied: AppliedEdit
    before: Sheet
    newcomers: tuple[Newcomer, ...] = ()
    hand: UnfinishedHand | None = None
    """The hand in progress that the change has completed, if it was the last part."""
    doubts: Sequence[Doubt] = ()
    """All its doubts. Once it is stored, they have been accepted."""
    other_table: Partie | None = None
    """The table of the same round with which it exchanged two players, if it did."""


class PartsOutcome(NamedTuple):
    """The result of adding a part, taking one back, or clearing them all."""

    partie: Partie
    action: Literal[Action.ADD, Action.UNDO, Action.DELETE]
    whose: Sequence[str]
    """The names of the sides whose parts changed."""
    hand: UnfinishedHand | None = None
    """The hand in progress with the part that was added, if one was."""
    doubts: Sequence[Doubt] = ()


class Done(NamedTuple, Generic[_T]):
    """The result of any other change, with the doubts that were accepted for it."""

    result: _T
    doubts: Sequence[Doubt] = ()
    newcomers: tuple[Newcomer, ...] = ()


class DrawOptions(NamedTuple):
    """The options of `draw`. The date, the note and the rank are as they were typed."""

    order: DrawOrder = DrawOrder.MIXED
    size: int | None = None
    seed: int | None = None
    dry_run: bool = False
    date: str | None = None
    note: str | None = None
    rank: str | None = None
    rules: Sequence[str] = ()
    """House rules as `KEY=VALUE` words, for this round and the later ones."""
    again: bool = False
    """Whether a new night begins with the people of the game's latest one."""
    without: Sequence[str] = ()
    night: int | None = None
    """The night that tables are added to, even if it is over."""


class Draw(NamedTuple):
    """A round of tables that was drawn. In a dry run its parties, and a new night, have no IDs."""

    night: int | None
    round: int
    tables: list[tuple[int | None, Sheet]]
    sitting_out: list[str]
    newcomers: tuple[Newcomer, ...]
    doubts: Sequence[Doubt] = ()
    first_table: int = 1
    """The number of its first table, which is higher for tables that were added to a round."""


@dataclass(frozen=True)
class Tonight:
    """All that the board shows. Every open page asks about it, so its answers are cached."""

    tables: list[Partie]
    earlier: dict[int, Standings]
    nights: list[Night]
    epoch: int = 0
    """The number that every restore changes, which a `SeenToken` needs."""
    current: int | None = None
    """The ID of the partie that the laptop is at."""
    left_out: Mapping[int, GameError] = field(default_factory=dict)
    """The parties that cannot be shown, since their game is missing or broken."""

    def table_of(self, name: str) -> Partie | None:
        """Find where someone sits: their latest open partie, or else their latest finished one.

        A partie that has just been won keeps its players while it is current, even if an older one
        of theirs was left open.
        """
        return self._seats.get(name)

    def night_of(self, partie: Partie) -> Night | None:
        drawn = partie.drawn
        return next((night for night in self.nights if drawn and night.id == drawn.night), None)

    def with_played(self, partie: Partie) -> Self | None:
        """Give it with one table played on, or None if more than that table may have changed."""
        old = next((each for each in self.tables if each.uid == partie.uid), None)
        if not old or old.sheet.is_over or partie.sheet.is_over:
            return None
        if old.sheet.table.seating != partie.sheet.table.seating:
            return None
        return replace(self, tables=[partie if each is old else each for each in self.tables])

    @cached_property
    def people(self) -> list[str]:
        """The names of everyone at a table or present at a night, in alphabetical order."""
        names = {name for partie in self.tables for name in partie.sheet.table.present}
        return sorted(names.union(*(night.present for night in self.nights)), key=alphabetical)

    @cached_property
    def _seats(self) -> dict[str, Partie]:
        def precedence(partie: Partie) -> tuple[bool, str, int]:
            has_just_been_won = partie.id == self.current and bool(partie.sheet.win)
            is_over = partie.sheet.is_over and not has_just_been_won
            return not is_over, partie.record[-1].made_at if is_over else "", partie.id

        on = (night for night in self.nights if night.is_open)
        sitting_out = {name for night in on for name in night.rounds[-1].sitting_out}
        return {
            name: partie
            for partie in sorted(self.tables, key=precedence)
            for name in partie.sheet.table.present
            if not (partie.drawn and name in sitting_out)
        }


class Regulars(NamedTuple):
    """What a table is likely to start, with the latest first."""

    games: list[NamedGame]
    """All the games. Those that have been played lately come first."""
    played: int
    """How many of them have been played lately."""
    players: list[str]


class Submission(NamedTuple):
    """A line that a script sends to be stored."""

    id: str
    """The sender's own ID for it, so that sending it again changes nothing."""
    line: str
    partie: int | None = None
    hand: int | None = None
    """The number of the hand in progress, as the sender saw it."""
    seen: str | None = None
    sure: bool = False
    """Whether the sender accepts its doubts: those in `accepts`, or all if that is empty."""
    by: str = ""
    edit: str | None = None
    """The label of the line that it corrects."""
    accepts: str = ""
    """The keys of the doubts that the sender was shown, between spaces."""

    @property
    def answers(self) -> Answers:
        keys = frozenset(self.accepts.split() if self.sure else ())
        return Answers(self.sure and not keys, keys)


class Reply(NamedTuple):
    """The partie after a submission has been stored, and its token."""

    partie: Partie
    seen: str


class CheckResult(NamedTuple):
    """What `check` found in the database."""

    parties: int
    damage: list[Message]
    """The faults that only a backup can repair."""
    stale: list[int]
    """The parties whose stored results differ from a replay."""
    unchecked: dict[int, GameError]
    """The parties whose game is missing or broken, which is no damage."""


def game_faults(left_out: Mapping[int, GameError]) -> Message:
    """Say why some parties could not be replayed, once for each reason."""
    reasons = {str(error): error.said for error in left_out.values()}
    return Message("{all:each}", all=list(reasons.values()))


class Backups(NamedTuple):
    """The backups in the database's folder of them."""

    folder: Path
    newest_first: list[Backup]
    kept: int
    """The number of automatic backups that are kept of each kind."""


class Club(NamedTuple):
    """Some parties with their leaderboard and records, all read at one moment."""

    overview: dict[int, Standings]
    parties: Iterator[Partie]
    leaderboard: list[Ranked]
    records: list[Record]
    players: list[str]
    """The players who were asked for. If there is just one, the records are their own."""
    night: Night | None
    recap: Recap | None
    """The highlights, which a single partie does not have."""
    seasons: list[SeasonRank]
    """The season of each game in its own way, and then of each in the other way."""
    unfinished: Sequence[int] = ()
    """The IDs of those nights' parties that are still open."""
    left_out: Mapping[int, GameError] = {}
    """The parties that `parties` has skipped so far."""


class Export(NamedTuple):
    """A file that is ready to be written.

    Its text is made as it is taken, and can be taken once.
    """

    parties: int
    chunks: Iterator[str]
    database: Path
    left_out: Mapping[int, GameError]
    """The parties that the text has skipped so far, since their game is missing or broken."""

    def text(self) -> str:
        text = "".join(self.chunks)
        self.check_is_whole()
        return text

    def check_is_whole(self) -> None:
        """Raise the fault of an export that has been taken, if it lacks any partie."""
        if self.left_out:
            said = Plural(
                "The export has {count} partie, but not partie {ids:and}.",
                "The export has {count} parties, but not partie {ids:and}.",
                self.parties - len(self.left_out),
                ids=sorted(self.left_out),
            )
            raise ScorekeeperError(said, game_faults(self.left_out))

    def save(self, file: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the file whole or not at all, and never over the database."""
        path = parse_path(file)
        check_target(path, self.database, force=force)
        with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as written:
            written.writelines(self.chunks)
        self.check_is_whole()
