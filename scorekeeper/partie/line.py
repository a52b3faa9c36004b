"""A line is an entry that has been scored in the state that the line before it left."""

from string import ascii_lowercase
from typing import NamedTuple, Self

from scorekeeper.engine.bock import doubled
from scorekeeper.engine.entry import Entry, Moment
from scorekeeper.engine.scoring import ON_POINTS, Scored, Verb, Win
from scorekeeper.engine.table import Table


class Line(NamedTuple):
    """One line of the sheet: an entry, what it scored, and the moments before and after it."""

    entry: Entry
    letter: int
    """Its place among the lines before a hand's own: 1 for `3a`, and 0 for hand `3` itself."""
    counted: bool
    """Whether it counts. A line after the win is kept, but scores nothing."""
    scored: Scored
    points: tuple[int | None, ...]
    """The points of each side, or None for one that sat out or had left.

    A side that has not yet joined has no place here.
    """
    before: Moment
    after: Moment

    @property
    def label(self) -> str:
        """What people call the line, such as `3` or `3a`."""
        return f"{self.before.hand}{_letters(self.letter)}"

    @property
    def won(self) -> bool:
        """Whether this is the line at which the partie was first won."""
        return self.before.win is None and self.after.win is not None

    def with_marked_points(self) -> Self:
        """Give a line that closes a hand with the points of the hand's earlier melds added."""
        if not self.before.marked:
            return self
        pairs = zip(self.before.marked, self.points, strict=True)
        return self._replace(points=tuple([marked + (more or 0) for marked, more in pairs]))


def opening(table: Table) -> Moment:
    """Give the moment before a partie's first line."""
    return Moment(table, (table.goal.start,) * len(table.sides), table.setup.dealer)


def next_line(first: Moment, last: Line | None, entry: Entry) -> Line:
    """Score an entry after the `last` line, or at the `first` moment if there is no line yet."""
    before = last.after if last else first
    # A correction is folded before it is checked, and may have taken someone's seat away.
    fits = entry.fits(before.table)
    seated = entry.seated(before) if fits else before
    table, game, verb = seated.table, seated.table.game, entry.verb
    counted = before.win is None or (
        last is not None and last.won and entry.can_overturn_a_win(table)
    )
    scored = entry.score(seated) if fits else Scored(())
    if verb is Verb.HAND and fits and not scored.is_passed:
        scored = table.format.after_hand(doubled(scored, seated), seated)
    if not counted:
        nothing = tuple(item._replace(points=0, notes=()) for item in scored.items)
        scored = Scored(nothing, sat_out=scored.sat_out, ending=scored.ending)
    earned, scores = [0] * len(table.sides), list(seated.scores)
    for item in scored.items:
        earned[item.side] += item.points
        scores[item.side] += table.goal.direction * item.points
    win = scored.win or before.win
    is_hand, dealt_again = verb is Verb.HAND, before.dealt_again + scored.is_dealt_again
    closed = before.hand - dealt_again if is_hand and not scored.is_dealt_again else None
    if not win and scored.items:
        # A game may hold a win back, but not beyond the last hand.
        is_usual = scored.winners is None or (not scored.winners and closed == table.goal.last_hand)
        playing = {side: scores[side] for side in table.playing}
        winners = game.winners(playing, closed) if is_usual else scored.winners
        win = Win(winners, ON_POINTS) if winners else None
    carried = {**before.carried, **scored.carried} if scored.carried else before.carried
    if is_hand:
        dealer = table.after(before.dealer) if game.plan.deal_moves else before.dealer
        after, letter = Moment(table, tuple(scores), dealer, before.hand + 1, win=win), 0
        after = after._replace(carried=carried, dealt_again=dealt_again)
    else:
        after = seated._replace(scores=tuple(scores), win=win, carried=carried)
        letter = last.letter + 1 if last else 1
    if verb is Verb.MELD:
        marked = tuple(map(sum, zip(before.marked or [0] * len(earned), earned, strict=True)))
        after = after._replace(
            melds=(*before.melds, entry),
            marked=marked,
            marked_items=before.marked_items + scored.items,
        )
    points: list[int | None] = [*earned]
    for side in (*scored.sat_out, *table.seating.away):
        points[side] = None
    return Line(entry, letter, counted, scored, tuple(points), before, after)


def _letters(count: int) -> str:
    """Count from a to z and then on with aa, as spreadsheets name their columns."""
    letters = ""
    while count:
        count, index = divmod(count - 1, len(ascii_lowercase))
        letters = ascii_lowercase[index] + letters
    return letters
