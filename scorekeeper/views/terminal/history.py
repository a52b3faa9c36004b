"""Lays out lists of parties and of players."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rich.text import Text

from scorekeeper.core.messages import day, tr
from scorekeeper.partie.standings import Standings, State
from scorekeeper.review.figures import Person
from scorekeeper.views.terminal.layout import GAP, Lines, commas, flow, grid, heading, prose
from scorekeeper.views.terminal.standings import scores
from scorekeeper.views.wording import phrases


def history_lines(parties: Mapping[int, Standings], width: int) -> Lines:
    id_size = len(str(max(parties)))
    lines: Lines = []
    for partie, now in parties.items():
        first = Text(f"{partie:>{id_size}}{GAP}", "bold")
        indent = " " * len(first)
        style = {State.OPEN: "bold yellow", State.ABANDONED: "dim"}.get(now.state, "")
        about = [day(now.date), phrases.title(now.game), phrases.hands(now.hands_played)]
        lines += flow([*about, Text(phrases.result(now), style)], width, GAP, first)
        lines += flow(scores(now), width, GAP, indent)
        if now.note:
            lines += prose(now.note, width, "italic", indent)
    return lines


def people_lines(people: Sequence[Person], width: int) -> Lines:
    rows = [
        [each.player, str(each.parties), str(each.wins), day(each.last_played)] for each in people
    ]
    headings = [tr("Player"), tr("Parties"), tr("Wins"), tr("Last played")]
    return grid(headings, rows, width, right=(1, 2))


def evening_lines(parties: Mapping[int, Standings], width: int, *, counts_wins: bool) -> Lines:
    """Lay out the parties that were played in table mode, when it is left."""
    lines = heading(tr("This evening"), width) + history_lines(parties, width)
    wins = Counter(name for now in parties.values() for name in now.winners)
    if counts_wins and wins and len(parties) > 1:
        lines += flow(
            [tr("Wins:"), *commas([f"{name} {n}" for name, n in wins.most_common()], ".")], width
        )
    return lines


def nothing(sentence: str, *, filtered: bool = False) -> Callable[[int], Lines]:
    """Make the view of a report that has nothing in it, with advice on what to do."""
    start = tr("Start one with `play` or `new`, or bring some in with `import`.")
    advice = tr("`history` alone lists the latest.") if filtered else start
    return partial(prose, f"{sentence} {advice}")
