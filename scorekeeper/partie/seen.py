"""A token describes a partie as someone saw it, and tells later what has changed since.

A phone or a script sends the token back with its next line.
"""

from typing import NamedTuple, Self

from scorekeeper.core.text import digest
from scorekeeper.engine.scoring import Verb
from scorekeeper.partie.corrections import lines_written
from scorekeeper.partie.journal import Action, AppliedEdit
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie, StoredChange, in_force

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
    """The number of the hand in progress."""

    @classmethod
    def of(cls, partie: Partie, epoch: int) -> Self:
        """Describe the partie as it is now. `epoch` is a number that every restore changes."""
        basis = _basis(partie, partie.revision, epoch)
        return cls(partie.revision, basis, digest(ascii(partie.parts)), partie.standings.hands + 1)

    @classmethod
    def parse(cls, token: str) -> Self:
        """Parse a token. Any other text gives one that holds for no partie."""
        fields = token.split(".")
        revision, basis, parts, hand = fields if len(fields) == len(cls._fields) else ("",) * 4
        return cls(_number(revision), basis, parts, _number(hand))

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def still_holds(self, partie: Partie, epoch: int) -> bool:
        """Tell whether the partie is at that revision or later, with no new seats or restore."""
        is_past = 0 < self.revision <= partie.revision
        return is_past and self.basis == _basis(partie, self.revision, epoch)

    def has_the_parts_of(self, partie: Partie) -> bool:
        """Tell whether the hand in progress still has the parts that were seen."""
        return self.parts == digest(ascii(partie.parts))

    def has_the_lines_of(self, partie: Partie) -> bool:
        """Tell whether the lines that were seen still have their labels and their words."""
        then, now = in_force(partie.record[: self.revision]), in_force(partie.record)
        made = [row for row in partie.record[self.revision :] if not _is_reversal(row)]
        return now[: len(then)] == then and all(
            row.action in _LEAVE_LINES_ALONE for row in (*made, *now[len(then) :])
        )

    def recorded_since(self, hand: int, partie: Partie) -> Line | None:
        """Find the line that has closed the hand which had that number, whatever its number now."""
        if self.revision == partie.revision:
            return None
        then = in_force(partie.record[: self.revision])
        known, still = {row.number for row in then}, {applied.number for applied in partie.done}

        def is_new(applied: AppliedEdit) -> bool:
            return applied.change.action is Action.ADD and applied.number not in known

        added = [partie.sheet.lines[at] for at in sorted(lines_written(partie.done, is_new))]
        hands = [line for line in added if line.entry.verb is Verb.HAND]
        # The first of those may be hands that were taken back and entered again.
        taken_back = sum(row.number not in still and _adds_a_hand(row) for row in then)
        before_it = max(hand - self.hand + taken_back, 0)
        return hands[before_it] if before_it < len(hands) else None


def _is_reversal(row: StoredChange) -> bool:
    return row.action in (Action.UNDO, Action.REDO)


def _adds_a_hand(row: StoredChange) -> bool:
    """Tell whether a change added a hand, which is the only line with no letter in its label."""
    return row.action == Action.ADD and (row.label or "").isdecimal()


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _basis(partie: Partie, revision: int, epoch: int) -> str:
    table = partie.sheet.table
    return digest(
        ascii((epoch, partie.uid, partie.record[revision - 1], table.seats, table.playing))
    )
