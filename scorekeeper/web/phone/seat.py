"""Finds one phone's place at tonight's tables."""

from functools import cached_property

from scorekeeper.core.text import normalise
from scorekeeper.partie.parts import StoredPart
from scorekeeper.partie.seen import SeenToken
from scorekeeper.web.live import Snapshot


class Seat:
    """Whoever holds a phone, with their table and the taps of theirs that are pending."""

    def __init__(self, shown: Snapshot, name: str, phone: str) -> None:
        self.tonight, self.is_readable = shown.tonight, not shown.is_unreadable
        people = self.tonight.people
        alike = (each for each in people if normalise(each) == normalise(name))
        self.me = name if name in people else next(alike, "")
        """Their name, or nothing if they have not chosen one of tonight's."""
        self.partie = self.tonight.table_of(self.me)
        self.night = self.tonight.night_of(self.partie) if self.partie else None
        # By the name too, since a phone that keeps no cookies has a new ID on each visit.
        self.pending = [
            each
            for each in shown.pending
            if each.tap.phone == phone or (self.me and each.tap.by == self.me)
        ]

    @property
    def basis(self) -> object:
        """A value that stays equal for as long as nothing on their page can have changed."""
        if not (partie := self.partie):
            return self.tonight, self.is_readable, self.pending
        around = self.tonight.epoch, self.tonight.people, self.night, self.pending
        return partie.uid, partie.record, partie.parts, partie.sheet.table.names, around

    @property
    def may_change(self) -> bool:
        """Whether a phone may change their partie."""
        return self.partie is not None and (self.night is None or self.night.is_open)

    @property
    def is_playing(self) -> bool:
        return self.may_change and self.partie is not None and not self.partie.sheet.is_over

    @cached_property
    def token(self) -> dict[str, object]:
        """The keys by which a tap names their partie, and the hand in progress."""
        if not self.partie:
            return {}
        return {
            "partie": self.partie.id,
            "seen": str(SeenToken.of(self.partie, self.tonight.epoch)),
        }

    @cached_property
    def parts(self) -> dict[str, StoredPart]:
        """The parts that are in, each cut down to one of its keys."""
        given = self.partie.parts if self.partie else ()
        return {
            key: part._replace(data={key: part.data[key]}) for part in given for key in part.data
        }
