"""What the scorebook takes and gives. Importing these does not load SQLModel."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from scorekeeper.core.files import check_target, parse_path, replacing
from scorekeeper.core.messages import Message
from scorekeeper.core.names import Newcomer
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.clauses import Clause
from scorekeeper.night.night import Night, NightTable
from scorekeeper.partie.journal import Action, AppliedEdit
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import Sheet
from scorekeeper.partie.standings import Standings
from scorekeeper.partie.step import Complete, Waiting
from scorekeeper.review.figures import Ranked, Recap, Record
from scorekeeper.store.backups import Backup

Words = str | Sequence[str]
"""A line as typed in table mode, or its words."""
PartieRef = Partie | int | None
"""A partie, its ID, or None for the current one."""


class Outcome(NamedTuple):
    """A partie after a change."""

    partie: Partie
    action: Action
    applied: AppliedEdit
    before: Sheet
    warning: Message | None = None
    newcomers: tuple[Newcomer, ...] = ()
    dropped: Sequence[str] = ()
    """Whose parts it has dropped."""
    replaced: Sequence[Clause] = ()
    """The parts that the line which completed the hand took the place of."""
    left_night: int | None = None
    """Set if the partie no longer has that night's date or game."""
    doubt: Message | None = None
    """Unlike a `warning`, it depends on the language, and so is no part of the JSON."""


class PartsOutcome(NamedTuple):
    """A partie after a part was given, taken back or cleared away."""

    partie: Partie
    action: Literal[Action.ADD, Action.UNDO, Action.DELETE]
    whose: Sequence[str]
    replaced: Sequence[Clause] = ()
    doubt: Message | None = None


class Draw(NamedTuple):
    """A round of tables. In a dry run, their parties have no IDs, and nor has a new night."""

    night: int | None
    round: int
    tables: list[tuple[int | None, Sheet]]
    sitting_out: list[str]
    newcomers: tuple[Newcomer, ...]
    still_playing: list[NightTable]
    """The tables of earlier rounds that have not finished."""


@dataclass(frozen=True)
class Tonight:
    """What the board shows. Every open page asks about it, so its answers are kept."""

    tables: list[Partie]
    earlier: dict[int, Standings]
    nights: list[Night]
    epoch: int = 0
    """The number that every restore changes, which `Seen` needs."""

    def table_of(self, name: str) -> Partie | None:
        """Where someone sits: the latest of their open parties, or else of their finished ones."""
        return self._seats.get(name)

    def night_of(self, partie: Partie) -> Night | None:
        drawn = partie.drawn
        return next((night for night in self.nights if drawn and night.id == drawn.night), None)

    @cached_property
    def people(self) -> list[str]:
        names = {name for partie in self.tables for name in partie.sheet.table.present}
        return sorted(names.union(*(night.present for night in self.nights)), key=alphabetical)

    @cached_property
    def _seats(self) -> dict[str, Partie]:
        def precedence(partie: Partie) -> tuple[bool, str, int]:
            is_over = partie.sheet.is_over
            return not is_over, partie.record[-1].made_at if is_over else "", partie.id

        on = (night for night in self.nights if night.is_open)
        sitting_out = {name for night in on for name in night.rounds[-1].sitting_out}
        return {
            name: partie
            for partie in sorted(self.tables, key=precedence)
            for name in partie.sheet.table.present
            if not (partie.drawn and name in sitting_out)
        }


class Submission(NamedTuple):
    """What a phone or a script sends."""

    id: str
    partie: int
    hand: int | None
    """The number of the hand in progress, as the sender saw it."""
    line: str | None
    """The entry in English, or None if the form stands for it."""
    seen: str | None = None
    sure: bool = False
    by: str = ""
    edit: str | None = None
    """The label of the line that it corrects."""
    form: Mapping[str, str] = {}
    """The fields of the page's form. With a `line`, they are those that raised a question."""

    @property
    def is_from_a_page(self) -> bool:
        """Whether a person tapped it, who may have slipped, and who cannot type a command."""
        return self.line is None or bool(self.form)


class Offer(NamedTuple):
    """An answer to a question, as what to send instead."""

    label: str
    line: str
    sure: bool = False
    edit: str | None = None
    hand: int | None = None


class PhoneQuestion(NamedTuple):
    """What must be answered before a submission is stored."""

    text: Message
    offers: Sequence[Offer]
    preview: Waiting | Complete | None = None
    """What the first offer would store."""
    is_stale: bool = False
    """Whether it is asked because the partie has moved on since the sender saw it."""


class Reply(NamedTuple):
    """What became of a submission. It is stored unless there is a question."""

    partie: Partie
    seen: str
    question: PhoneQuestion | None = None


class CheckResult(NamedTuple):
    parties: int
    damage: list[Message]
    """What only a backup can mend."""
    stale: list[int]
    """The parties whose stored results differ from a replay."""


class Backups(NamedTuple):
    folder: Path
    newest_first: list[Backup]
    kept: int
    """How many automatic ones of each kind."""


class Club(NamedTuple):
    """Some parties with their leaderboard and records, all read at one moment."""

    overview: dict[int, Standings]
    parties: Iterator[Partie]
    leaderboard: list[Ranked]
    records: list[Record]
    players: list[str]
    """Those who were asked for. The records of just one are their own."""
    night: Night | None
    recap: Recap | None
    """Unless it is just one partie."""


class Export(NamedTuple):
    """A file's text, which is made as it is taken, and can be taken once."""

    parties: int
    chunks: Iterator[str]
    database: Path

    def text(self) -> str:
        return "".join(self.chunks)

    def save(self, file: str | os.PathLike[str], *, force: bool = False) -> None:
        """The file appears whole or not at all, and never replaces the database."""
        path = parse_path(file)
        check_target(path, self.database, force=force)
        with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as written:
            written.writelines(self.chunks)
