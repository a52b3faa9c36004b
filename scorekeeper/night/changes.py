"""A night's changes, and the state that follows from those which still stand."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from scorekeeper.night.pairs import Team


class NightChange(NamedTuple):
    """A draw, a change of seats at one table, or a `night add` or `night drop`."""

    parties: Sequence[int] = ()
    """It stands while any of these is in the night, and always if there are none."""
    round: int | None = None
    """The stored number of the round, if it is a draw."""
    sitting_out: Sequence[str] = ()
    replaces_sitting_out: bool = False
    """Whether those are all who sit the round out, and not only some more."""
    present: Sequence[str] | None = None
    """Everyone who is present, if it says so. Otherwise some `come`, and some are `gone`."""
    come: Sequence[str] = ()
    gone: Sequence[str] = ()
    seated: Sequence[str] = ()
    """Those who take a seat in its partie, although they were not drawn there."""
    pairs: Sequence[Team] = ()
    """The pairs that it makes. Any earlier pair of one of their players is parted."""
    rank: str | None = None
    size: int | None = None
    rules: Sequence[str] | None = None
    """All the house rules of its parties from now on, as `KEY=VALUE` words, if it says."""


class NightState:
    """How a night stands after its changes, given the parties that are in it now."""

    def __init__(
        self, rank: str, size: int | None, changes: Iterable[NightChange], parties: Container[int]
    ) -> None:
        self.rank, self.size = rank, size
        self.rules: Sequence[str] = ()
        self.present: set[str] = set()
        self.sitting_out: dict[int, set[str]] = defaultdict(set)
        """Those whom the draws left without a seat, by the round's stored number."""
        self.drawn_at: dict[int, int] = {}
        """When each partie was drawn, counted in changes."""
        self.seated_at: dict[tuple[int, str], int] = {}
        """When someone took a seat in a partie for which they were not drawn."""
        self._pair_of: dict[str, frozenset[str]] = {}
        for at, change in enumerate(changes):
            if not change.parties or any(partie in parties for partie in change.parties):
                self._apply(at, change)

    @property
    def pairs(self) -> set[frozenset[str]]:
        """Those who stay together all night."""
        return {pair for pair in self._pair_of.values() if len(pair) > 1}

    def _apply(self, at: int, change: NightChange) -> None:
        self.rank, self.size = change.rank or self.rank, change.size or self.size
        self.rules = self.rules if change.rules is None else change.rules
        if change.present is not None:
            self.present = set(change.present)
        self.present.difference_update(change.gone)
        self.present.update(change.come)
        if change.round is not None:
            if change.replaces_sitting_out:
                self.sitting_out[change.round].clear()
            self.sitting_out[change.round].update(change.sitting_out)
        for partie in change.parties:
            self.drawn_at.setdefault(partie, at)
            self.seated_at.update({(partie, name): at for name in change.seated})
        for pair in map(frozenset, change.pairs):
            for name in pair:
                for parted in self._pair_of.get(name, ()):
                    del self._pair_of[parted]
            self._pair_of.update(dict.fromkeys(pair, pair))
