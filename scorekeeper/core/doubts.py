"""A doubt is a reason to think that a legal change is not what was meant, or loses something.

Nothing is stored while a change has a doubt that its sender has not accepted.
"""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest

YES = "y"
"""The key of the answer that accepts a change. A choice with it is that change, spelt out."""
ANY_SITUATION = "any"
"""The situation of a change whose doubts name all that they depend on."""


class Choice(NamedTuple):
    """A line that is offered instead of the one that was entered."""

    words: Sequence[str]
    label: str | Message = ""
    """What the line means, if its words do not say that."""
    keys: str = ""
    """The keys that choose it at the prompt, of which the first is shown. Else it is numbered."""
    replaces: str = ""
    """The one name or word that its `words` stand in for, if they are not a whole line."""
    settles: bool = False
    """Whether it is the same change, mended, so that choosing it answers its doubt."""
    accepts: frozenset[str] = frozenset()
    """The keys to send with it, which the `DoubtError` that offers it fills in."""

    def instead_of(self, typed: Sequence[str]) -> Self:
        """Give the choice as a whole line, given the words that were typed."""
        if not self.replaces:
            return self
        old = re.compile(rf"(?<![^\s,+=]){re.escape(self.replaces)}(?![^\s,+=:])", re.IGNORECASE)
        new = " ".join(self.words)
        each = (self.words if old.fullmatch(w) else [old.sub(lambda _: new, w)] for w in typed)
        return self._replace(words=[*chain(*each)], label=self.label or new)


class Doubt(NamedTuple):
    """One reason to ask before a change is stored."""

    kind: str
    said: Message
    likelier: Sequence[Choice] = ()
    about: object = None
    """Any further values that it concerns, besides those that its sentence names."""
    advice: Message | None = None
    """What to type instead, which a phone leaves out."""

    @property
    def key(self) -> str:
        """A text that is the same in every language, and another once the values are others."""
        return digest(ascii((self.kind, self.said.values, self.about)))

    def __str__(self) -> str:
        return str(self.said + self.advice)


_CHANGED = Doubt("changed", Message("The partie has changed since you were asked."))


class Answers(NamedTuple):
    """What the sender of a change has said about its doubts."""

    yes: bool = False
    """Whether every doubt is accepted unseen, as with --yes."""
    accepted: frozenset[str] = frozenset()
    """The keys of the accepted doubts, and the situation in which they were shown."""
    raised: Sequence[Doubt] = ()
    """The doubts that only the front end can know of. They are asked with the others."""

    def open_doubts(self, doubts: Sequence[Doubt], situation: str = ANY_SITUATION) -> list[Doubt]:
        """List the doubts that are still unanswered. An answer holds for one `situation` only."""
        if self.yes:
            return []
        if self.accepted and situation not in self.accepted:
            return [_CHANGED, *self.raised, *doubts]
        return [doubt for doubt in (*self.raised, *doubts) if doubt.key not in self.accepted]

    def after(self, choice: Choice) -> Self:
        """Give the answers to send with a chosen line. Another command begins with none."""
        accepted = self.accepted | choice.accepts if choice.accepts else choice.accepts
        return self._replace(accepted=accepted)


def in_one_message(doubts: Sequence[Doubt]) -> Message | None:
    """Join the sentences of some doubts, or give None if there are none."""
    return (
        Message("{all:each}", all=[doubt.said + doubt.advice for doubt in doubts])
        if doubts
        else None
    )
