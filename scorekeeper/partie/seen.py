"""A token describes a partie as someone saw it, so that what they send can name its hand.

Hands and lines have identities here that outlast corrections, which change their numbers.
"""

from typing import NamedTuple, Self

from scorekeeper.core.text import digest
from scorekeeper.engine.scoring import Verb
from scorekeeper.partie.journal import Action, AppliedEdit, LineChange, Replace
from scorekeeper.partie.partie import Partie, in_force

_LEAVE_LINES_ALONE = (Action.ADD, Action.END)


class SeenToken(NamedTuple):
    """A summary of a partie at the time when it was shown."""

    revision: int
    """The number of the partie's last change."""
    basis: str
    """A digest of that change, the seats and the database's epoch."""
    parts: str
    """A digest of the parts that were in."""
    hand: int
    """The number that the hand in progress had."""
    serial: int
    """Its identity, which counts the hands that have been played, deleted ones too."""

    @classmethod
    def of(cls, partie: Partie, epoch: int) -> Self:
        """Describe the partie as it is now. `epoch` is a number that every restore changes."""
        basis, parts = _basis(partie, partie.revision, epoch), digest(ascii(partie.parts))
        return cls(partie.revision, basis, parts, partie.sheet.moment().hand, hand_serial(partie))

    @classmethod
    def parse(cls, token: str) -> Self:
        """Parse a token. Any other text gives one that holds for no partie."""
        fields = token.split(".")
        revision, basis, parts, hand, serial = fields if len(fields) == 5 else ("",) * 5
        return cls(_number(revision), basis, parts, _number(hand), _number(serial))

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def still_holds(self, partie: Partie, epoch: int) -> bool:
        """Tell whether the partie is at that revision or later, with no new seats or restore."""
        is_past = 0 < self.revision <= partie.revision
        return is_past and self.basis == _basis(partie, self.revision, epoch)

    def has_the_lines_of(self, partie: Partie) -> bool:
        """Tell whether the lines that were seen still have their labels and their words."""
        then, now = in_force(partie.record[: self.revision]), in_force(partie.record)
        made = [
            r for r in partie.record[self.revision :] if r.action not in (Action.UNDO, Action.REDO)
        ]
        return now[: len(then)] == then and all(
            row.action in _LEAVE_LINES_ALONE for row in (*made, *now[len(then) :])
        )


def hand_serial(partie: Partie) -> int:
    """Give the identity of the hand in progress. A hand that is taken back keeps its own."""
    return 1 + len(_closings(partie))


def recorded_at(serial: int, partie: Partie) -> int | None:
    """Give the position of the line that closed a hand, if that is on the sheet."""
    closings, lines = _closings(partie), line_ids(partie)
    closed_by = str(closings[serial - 1].number) if 0 < serial <= len(closings) else None
    return next((at for at, line in enumerate(lines) if line.origin == closed_by), None)


def _closings(partie: Partie) -> list[AppliedEdit]:
    """Give the edits in force after which the table may have gone on to another hand."""
    return [each for each in partie.done if _closes(each)]


def _closes(applied: AppliedEdit) -> bool:
    change, inverse, _ = applied
    if not (isinstance(change, LineChange) and change.entry):
        return isinstance(change, Replace)
    was_a_hand = (
        isinstance(inverse, LineChange) and inverse.entry and inverse.entry.verb is Verb.HAND
    )
    return change.entry.verb is Verb.HAND and change.action is not Action.INSERT and not was_a_hand


class LineId(NamedTuple):
    """The identity of a line of the sheet."""

    origin: str
    """What put it there, which stays the same when it is moved or corrected."""
    version: int
    """The number of the change that last wrote it."""


def line_ids(partie: Partie) -> list[LineId]:
    """Give the identity of each line, in their order."""
    lines: list[LineId] = []
    for change, _, number in partie.done:
        match change:
            case Replace(contents):
                lines = [LineId(f"{number}-{at}", number) for at in range(len(contents.entries))]
            case LineChange(Action.DELETE, at):
                del lines[at]
            case LineChange(Action.EDIT, at):
                lines[at] = lines[at]._replace(version=number)
            case LineChange(_, at):
                lines.insert(at, LineId(str(number), number))
    return lines


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _basis(partie: Partie, revision: int, epoch: int) -> str:
    table = partie.sheet.table
    return digest(
        ascii((epoch, partie.uid, partie.record[revision - 1], table.seats, table.playing))
    )
