"""The last thing that was done to any partie or night, which is what people mean by `undo`."""

from enum import StrEnum
from typing import NamedTuple


class Deed(StrEnum):
    """These values are stored."""

    CHANGE = "change"
    START = "start"
    DISCARD = "discard"
    NIGHT_END = "night-end"


class LastDone(NamedTuple):
    deed: Deed
    subject: int
    """The ID of the partie, or of the night that was ended."""

    def is_to(self, partie: int) -> bool:
        return self.deed is not Deed.NIGHT_END and self.subject == partie
