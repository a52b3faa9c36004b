"""A penalty is either an offence that a game's rules name, or a table's own in points.

A bonus is the opposite of one in points.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from scorekeeper.core.errors import IllegalError, UnreadableError
from scorekeeper.core.keywords import Keyword, in_english, local_word
from scorekeeper.core.messages import Message, suggestion
from scorekeeper.core.points import is_number, parse_points, plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.core.words import one_line, quote
from scorekeeper.engine.entry import Data, Entry, Moment
from scorekeeper.engine.scoring import BY_FORFEIT, Item, Offence, Scored, Verb, Win
from scorekeeper.engine.table import Table

IN_POINTS = "penalty"
"""The kind of a penalty that the table sets itself."""
_PENALTY, _FORFEIT, _BONUS = Message("penalty"), Message("forfeit"), Message("bonus")


@dataclass(frozen=True, slots=True)
class Penalty(Entry):
    """A penalty against one player."""

    type = "penalty"

    offender: int | None
    """The player, or None for whoever deals, so that correcting the dealer moves it too."""
    kind: str = IN_POINTS
    points: int | None = None
    reason: str = ""

    @classmethod
    def load(cls, data: Data) -> Self:
        return cls(data["offender"], data["kind"], data["points"], data["reason"])

    def to_data(self) -> Data:
        return {
            "offender": self.offender,
            "kind": self.kind,
            "points": self.points,
            "reason": self.reason,
        }

    @property
    def verb(self) -> Verb:
        return Verb.PENALTY

    @property
    def players(self) -> set[int]:
        return set() if self.offender is None else {self.offender}

    def renumbered(self, number: Callable[[int], int]) -> Self:
        return self if self.offender is None else replace(self, offender=number(self.offender))

    def check(self, moment: Moment) -> None:
        """Refuse nothing, since a penalty can happen at any moment."""

    def can_overturn_a_win(self, table: Table) -> bool:
        return any(each.key == self.kind and each.forfeits for each in table.game.offences)

    def score(self, moment: Moment) -> Scored:
        table = moment.table
        offender = moment.dealer if self.offender is None else self.offender
        feats, own = ((offender, self.kind),), table.side_of[offender]
        side, points = table.game.charge(own, self.points)
        label = _PENALTY if self.kind == IN_POINTS else Keyword(self.kind)
        item = Item(side, offender if side == own else None, self.kind, points, label, offender)
        if self.can_overturn_a_win(table):
            item = item._replace(points=0, notes=(_FORFEIT,))
            others = tuple(side for side in table.playing if side != own)
            return Scored((item,), feats, Win(others, BY_FORFEIT, item))
        return Scored((item._replace(notes=(self.reason,)) if self.reason else item,), feats)

    def write(self, table: Table) -> str:
        words = [] if self.offender is None else [table.typed(self.offender)]
        words.append(self.kind if self.points is None else str(self.points))
        if self.reason:
            plain = all(quote(word) == word and word[0] != "-" for word in self.reason.split(" "))
            words.append(self.reason if plain else quote(self.reason))
        return " ".join(words)


class Bonus(Penalty):
    """Some points in one player's favour, who is its `offender`."""

    __slots__ = ()
    type = "bonus"

    @property
    def verb(self) -> Verb:
        return Verb.BONUS

    def score(self, moment: Moment) -> Scored:
        table, player = moment.table, self.offender or 0
        points = (self.points or 0) * (-1 if table.goal.fewer_is_better else 1)
        item = Item(table.side_of[player], player, self.kind, points, _BONUS, player)
        return Scored((item._replace(notes=(self.reason,)) if self.reason else item,))


def parse_bonus(words: Sequence[str], table: Table) -> Bonus:
    """Parse the words after `bonus`: `NAME POINTS [REASON]`."""
    if len(words) < 2 or (is_number(words[0]) and not table.is_whole_name(words[0])):
        raise UnreadableError("Say who and what: `bonus NAME POINTS [REASON]`.")
    player = table.find(words[0])
    if (points := parse_points(words[1])) <= 0:
        raise IllegalError(
            "A bonus is above 0, not {word:q}.", "The game gives it its sign.", word=words[1]
        )
    return Bonus(player, Verb.BONUS.value, points, _reason(words[2:]))


def parse_penalty(words: Sequence[str], moment: Moment) -> Penalty:
    """Parse the words after `penalty`: `NAME POINTS [REASON]`, or `[NAME] KIND`."""
    table = moment.table
    if offence := find_offence(words, table):
        if not offence.by_dealer:
            raise UnreadableError(
                "Anyone can incur {key:q}.",
                "Say who: penalty NAME {key}.",
                key=local_word(offence.key),
            )
        return Penalty(None, offence.key)
    if not words or is_number(words[0]) or (len(words) == 1 and table.matching(words[0])):
        if table.game.offences:
            raise UnreadableError(
                "Say who and what: `penalty NAME POINTS [REASON]` or `penalty [NAME] KIND`."
            )
        raise UnreadableError("Say who and what: `penalty NAME POINTS [REASON]`.")
    if len(words) == 1:
        raise _unknown_offence(words[0], table)
    offender = table.find(words[0])
    if plain_minus(words[1][:1]) in "+-.0123456789":
        return _in_points(offender, words[1], words[2:])
    offence = find_offence(words[1:], table)
    if offence is None:
        raise _unknown_offence(" ".join(words[1:]), table)
    if offence.by_dealer and offender != moment.dealer:
        raise IllegalError(
            "Only the dealer can incur {key}, and that is {name}, not {word:q}.",
            key=local_word(offence.key),
            name=table.names[moment.dealer],
            word=words[0],
        )
    return Penalty(None if offence.by_dealer else offender, offence.key)


def find_offence(words: Sequence[str], table: Table) -> Offence | None:
    """Give the offence of this game that the words name, if they name one."""
    key = in_english(" ".join(words)) or normalise("-".join(words))
    return next((offence for offence in table.game.offences if offence.key == key), None)


def _unknown_offence(word: str, table: Table) -> UnreadableError:
    kinds = [local_word(offence.key) for offence in table.game.offences]
    own = Message("A table's own is `penalty NAME POINTS [REASON]`.")
    advice = suggestion(word, kinds) + own if kinds else own
    return UnreadableError(
        "{word:q} is not a penalty of {title}.", advice, word=word, title=table.game.title
    )


def _in_points(offender: int, word: str, reason: Sequence[str]) -> Penalty:
    points = parse_points(word)
    if points <= 0:
        raise IllegalError(
            "A penalty is above 0, not {word:q}.", "The game gives it its sign.", word=word
        )
    return Penalty(offender, IN_POINTS, points, _reason(reason))


def _reason(words: Sequence[str]) -> str:
    return " ".join(one_line(" ".join(words)).split())
