"""Gathers what the statistics need of a sheet, line by line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from scorekeeper.engine.scoring import Luck, Verb
from scorekeeper.engine.seating import Swap
from scorekeeper.partie.line import Line
from scorekeeper.partie.winnings import winnings


class HandResult(NamedTuple):
    """One hand as the statistics see it, with its melds included and its penalties not."""

    number: int
    points: tuple[int | None, ...]
    scores: tuple[int, ...]


class Stint(NamedTuple):
    """The hands for which a player had a seat, until a `swap`."""

    player: int
    first_hand: int
    last_hand: int


@dataclass(slots=True)
class Summary:
    """The hands, feats and deficits of a sheet's first few `lines`."""

    lines: int = 0
    hands: list[HandResult] = field(default_factory=list)
    """The hands that were closed, and one whose melds won the partie."""
    feats: dict[tuple[int, str], int] = field(default_factory=dict)
    """How often each player did each thing that is counted, by player and key."""
    deficits: dict[int, int] = field(default_factory=dict)
    """The furthest that a side has been behind the leader, if it ever was."""
    open_feats: tuple[tuple[int, str], ...] = ()
    """The feats of the hand in progress, which count once it does."""
    stints: list[Stint] = field(default_factory=list)
    swapped_in: dict[int, int] = field(default_factory=dict)
    """The first hand of each player who took over a seat."""
    luck: Mapping[int, Luck] = field(default_factory=dict)
    winnings: dict[int, int] = field(default_factory=dict)
    """The units that each player has won from the others."""

    def plus(self, lines: Sequence[Line]) -> Self:
        """Give a new summary that covers these further lines too."""
        summary = replace(
            self,
            hands=[*self.hands],
            feats=self.feats.copy(),
            deficits=self.deficits.copy(),
            stints=[*self.stints],
            swapped_in=self.swapped_in.copy(),
            winnings=self.winnings.copy(),
        )
        for line in lines:
            summary._add(line)
        return summary

    def _add(self, line: Line) -> None:
        self.lines += 1
        verb, table, scores = line.entry.verb, line.after.table, line.after.scores
        if verb is Verb.HAND or (verb is Verb.MELD and line.won):
            points = line.with_marked_points().points
            self.hands.append(HandResult(line.before.hand, points, scores))
            self._count(self.open_feats + line.scored.feats)
            self.open_feats = ()
            for player, luck in line.scored.luck:
                self.luck = {**self.luck, player: self.luck.get(player, Luck()).plus(luck)}
        elif verb is Verb.MELD:
            self.open_feats += line.scored.feats
        elif isinstance(swap := line.entry, Swap):
            hand = line.before.hand
            self.stints.append(Stint(swap.old, self.swapped_in.get(swap.old, 1), hand - 1))
            self.swapped_in[swap.new] = hand
        else:
            self._count(line.scored.feats)
        for player, units in winnings(line).items():
            self.winnings[player] = self.winnings.get(player, 0) + units
        lead = table.goal.best([scores[side] for side in table.playing])
        for side in table.playing:
            if (behind := abs(lead - scores[side])) > self.deficits.get(side, 0):
                self.deficits[side] = behind

    def _count(self, feats: Sequence[tuple[int, str]]) -> None:
        for feat in feats:
            self.feats[feat] = self.feats.get(feat, 0) + 1
