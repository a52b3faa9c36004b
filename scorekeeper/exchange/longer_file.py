"""Adds the new lines of a file that has grown, and keeps the corrections made here."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import check_distinct
from scorekeeper.core.text import normalise
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.seats import Seat
from scorekeeper.engine.table import Setup, Table
from scorekeeper.exchange.draft import Draft
from scorekeeper.games.registry import like_of
from scorekeeper.partie.journal import (
    Action,
    Change,
    Contents,
    End,
    Journal,
    LineChange,
    SetupChange,
)
from scorekeeper.partie.lineage import Lineage, lineages
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.store.schema import SourceRow


class Growth(NamedTuple):
    """The changes that bring a stored partie up to date with a longer file."""

    changes: list[Change]
    last_line: int
    """The number of the change that made the file's last line."""
    players: dict[str, int]
    """The partie's number for each of the file's names."""
    only_here: list[str]
    """The labels of the hands that were typed here since, and that the file lacks."""


def grow(
    journal: Journal,
    sheet: Sheet,
    source: SourceRow,
    draft: Draft,
    stored_name: Callable[[str], str],
) -> Growth:
    """Work out which of the file's new lines the partie still lacks, and where they go."""
    players: dict[str, int] = json.loads(source.players)
    setup = _with_latecomers(journal.contents, draft, players, stored_name)
    table = sheet_of(journal.contents._replace(setup=setup), known=sheet).table
    # Whoever is in the partie already keeps the name that they have here.
    names = {players[normalise(name)]: stored_name(name) for name in draft.contents.names.values()}
    names |= journal.contents.names
    entries = [e.named(names) for e in _in_stored_terms(draft, players, table, source.partie_id)]
    imported = len(source.hands.split())
    new = entries[imported:]
    every = lineages(journal)
    last = source.last_line or _find_last_line(every, entries[:imported], table)
    typed = _typed_since(every, last)
    pairs = dict(_pairs(new, typed, sheet, table))

    changes: list[Change] = []
    if setup != journal.setup:
        changes.append(SetupChange(Action.AMEND, setup))
    # A new line goes before those that follow it in the file and were typed here already.
    position = min((line.position or 0 for line in typed), default=0)
    added, last_pair = 0, max(pairs, default=-1)
    for index, entry in enumerate(new):
        if line := pairs.get(index):
            position, last = (line.position or 0) + added + 1, line.made_by
            continue
        if index < last_pair:
            changes.append(LineChange(Action.INSERT, position, "", entry))
        else:
            changes.append(LineChange(Action.ADD, len(sheet.lines) + added, "", entry))
        position, added, last = position + 1, added + 1, journal.revision + len(changes)
    if draft.contents.stop and not source.stop and not journal.stop:
        changes.append(End(draft.contents.stop))
    unpaired = sorted(line.position or 0 for line in set(typed).difference(pairs.values()))
    lines = [sheet.lines[position] for position in unpaired]
    only_here = [line.label for line in lines if line.entry.verb in (Verb.HAND, Verb.MELD)]
    return Growth(changes, last, players, only_here)


def _with_latecomers(
    stored: Contents, draft: Draft, players: dict[str, int], stored_name: Callable[[str], str]
) -> Setup:
    """Number the file's new names in `players`, and seat the sides that were blank until now."""
    names, seats = stored.names, list(stored.setup.seats)
    known = {normalise(name): player for player, name in names.items()}
    new = {name for name in draft.contents.names.values() if normalise(name) not in players}
    for name in draft.contents.names.values():
        unused = max(*players.values(), *names) + 1
        players.setdefault(normalise(name), known.get(normalise(stored_name(name)), unused))
    table = draft.sheet.opening.table
    for members in table.sides:
        side = max(seat.side for seat in seats) + 1
        for name in (table.names[player] for player in members):
            if name in new and players[normalise(name)] not in names:
                seats.append(Seat(players[normalise(name)], stored_name(name), side))
    check_distinct([seat.name for seat in seats])
    return stored.setup._replace(seats=tuple(seats))


def _in_stored_terms(
    draft: Draft, players: dict[str, int], table: Table, partie: int
) -> list[Entry]:
    number = {player: players[normalise(name)] for player, name in draft.contents.names.items()}

    def is_a_side(members: Sequence[int]) -> bool:
        side, *others = {table.side_of.get(number[player]) for player in members}
        return side is not None and not others and len(table.sides[side]) == len(members)

    if like_of(table.game.key) != like_of(draft.sheet.setup.game.key) or not all(
        map(is_a_side, draft.sheet.opening.table.sides)
    ):
        raise IllegalError(
            "This continues partie {partie}, which now has other sides, or is of another game.",
            "Discard that partie, or use --as-new.",
            partie=partie,
        )
    return [entry.renumbered(number.__getitem__) for entry in draft.contents.entries]


def _find_last_line(every: Sequence[Lineage], imported: Sequence[Entry], table: Table) -> int:
    """Find the change that made the file's last line, for an import that did not note it."""
    made = iter(sorted(every, key=lambda line: line.made_by))
    last = 1
    for entry in imported:
        wanted = _key(entry, table)
        same = (line for line in made if any(_key(old, table) == wanted for old in line.versions))
        last = next((line.made_by for line in same), last)
    return last


def _typed_since(every: Sequence[Lineage], last: int) -> list[Lineage]:
    """Give the lines after the file's last, or after where that stood if it was undone."""
    exact = [at for at, line in enumerate(every) if line.made_by == last]
    earlier = exact or [at for at, line in enumerate(every) if line.made_by < last]
    return [line for line in every[max(earlier, default=-1) + 1 :] if line.position is not None]


def _pairs(
    new: Sequence[Entry], typed: Sequence[Lineage], sheet: Sheet, table: Table
) -> Iterator[tuple[int, Lineage]]:
    """Pair new lines with those that were typed here already, as they stand or stood before."""
    wanted = [_key(entry, table) for entry in new]
    among = set(wanted)
    # A sheet has only the points of a hand that was typed card by card.
    points = {hand.number: hand.points for hand in sheet.summary.hands}
    offered: list[Hashable] = []
    for each in typed:
        line = sheet.lines[each.position or 0]
        seated, closed = line.before.table, None
        if line.entry.verb is Verb.HAND and (earned := points.get(line.before.hand)):
            closed = Counted.of([earned[side] for side in seated.playing], seated)
        keys = (_key(entry, table) for entry in (*each.versions[::-1], closed) if entry)
        offered.append(next((key for key in keys if key in among), None))
    for here, there, size in SequenceMatcher(None, offered, wanted, False).get_matching_blocks():
        yield from ((there + step, typed[here + step]) for step in range(size))


def _key(entry: Entry, table: Table) -> Entry:
    """Give the form in which entries are compared, whichever member names a side or was renamed."""
    if isinstance(entry, Counted):
        return entry.renumbered(lambda player: table.side_of.get(player, -1))
    return entry.renumbered(lambda player: player).named(defaultdict(str))
