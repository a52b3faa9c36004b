"""What a page sends, and what it is told of the taps that are pending."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from scorekeeper.core.doubts import Choice
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.partie.seen import SeenToken


class Job(StrEnum):
    """The things that a tap can do. Their values are stored."""

    HAND = "hand"
    PENALTY = "penalty"
    BOCK = "bock"
    CORRECT = "correct"
    REMOVE = "remove"
    TAKE_BACK = "take-back"
    DEALER = "dealer"
    JOIN = "join"
    LEAVE = "leave"
    SWAP = "swap"
    END = "end"
    REMATCH = "rematch"
    NEW = "new"
    WITHDRAW = "withdraw"
    """It only gives up the taps and the parts that it replaces."""
    ANSWER = "answer"


TARGET, ABOUT, CHOICE = "target", "about", "choice"
"""The fields that name a line by its origin, a pending tap by its ID, and an answer by its key."""


class Tap(NamedTuple):
    """One thing that a page sends."""

    id: str
    phone: str
    """The ID of the phone, which is shown any question about it."""
    job: Job
    fields: Mapping[str, str]
    by: str = ""
    partie: int | None = None
    seen: str = ""
    """The `SeenToken` of the page on which it was begun."""
    ahead: int = 0
    """How many hands the phone had gone on beyond that page's."""
    replaces: Sequence[str] = ()
    """The IDs of the taps and the parts that it takes the place of."""
    form: str = ""
    """The page's own name for the form, to open that again."""
    what: str = ""
    """The page's own words for it."""
    words: Sequence[str] = ()
    """The line that an answer has chosen in the place of the fields."""
    accepted: Sequence[str] = ()
    """The keys of the doubts that an answer has accepted."""

    @property
    def serial(self) -> int:
        """The identity of the hand that it is for."""
        return SeenToken.parse(self.seen).serial + self.ahead

    def to_json(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        return cls(**data | {"job": Job(data["job"])})


class Answer(NamedTuple):
    """One answer to the question about a tap."""

    key: str
    """What a page sends to choose it. It is another once the question is."""
    choice: Choice | None
    """The line that it enters instead, or None for a plain yes."""
    tap: Tap
    """The tap as it is then tried again."""
    result: object = None
    """What its line would come to."""


class Pending(NamedTuple):
    """A tap that has not been applied."""

    tap: Tap
    question: ScorekeeperError | None = None
    """Why it was not, or None while it waits for its hand or behind another question."""
    answers: Sequence[Answer] = ()
