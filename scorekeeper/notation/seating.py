"""Parses the lines `join`, `leave`, `swap` and `dealer`."""

from collections.abc import Callable, Sequence
from itertools import count

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.names import check_distinct, parse_name, parse_team
from scorekeeper.core.points import parse_points
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.seating import AFTER, Dealer, Join, Leave, Swap
from scorekeeper.engine.table import Table

StoredName = Callable[[str], str]
"""A function that gives a typed name in the spelling that is stored for that player."""

_USAGE = {
    Verb.JOIN: Message("join NAME [POINTS] [--after NAME]"),
    Verb.LEAVE: Message("leave NAME"),
    Verb.SWAP: Message("swap OLD NEW"),
    Verb.DEALER: Message("dealer NAME"),
}


def parse_seating(
    verb: Verb, words: Sequence[str], table: Table, stored_name: StoredName = str
) -> Entry:
    """Parse the words after one of those verbs."""
    words = [
        part for w in words for part in (w.split("=", 1) if w.startswith(f"{AFTER}=") else [w])
    ]
    after = None
    if verb is Verb.JOIN and AFTER in words[:-1]:
        at = words.index(AFTER)
        after, words[at : at + 2] = table.find(words[at + 1]), []
    match verb, words:
        case Verb.JOIN, [team]:
            return _join(team, None, after, table, stored_name)
        case Verb.JOIN, [team, points] if not points[:1].isalpha():
            return _join(team, parse_points(points), after, table, stored_name)
        case Verb.LEAVE, [team]:
            first, *others = map(table.find, team.split("+"))
            if any(table.side_of[other] != table.side_of[first] for other in others):
                raise IllegalError(
                    "{team:q} are not one side.", "Let each leave by itself.", team=team
                )
            return Leave(first)
        case Verb.SWAP, [old, new]:
            [(player, name)] = _numbered([stored_name(parse_name(new))], table)
            return Swap(table.find(old), player, name)
        case Verb.DEALER, [name]:
            return Dealer(table.find(name))
    raise UnreadableError(
        "The form is `{form}`.",
        "Put a name that has a space in it in double quotes.",
        form=_USAGE[verb],
    )


def _join(
    team: str, points: int | None, after: int | None, table: Table, stored_name: StoredName
) -> Join:
    names = [stored_name(name) for name in parse_team(team)]
    check_distinct(names)
    members = _numbered(names, table)
    for side in table.seating.away:
        # Any member stands for a team that comes back.
        if set(dict(members)) <= set(table.sides[side]):
            members = tuple((player, table.names[player]) for player in table.sides[side])
            if points == 0:
                raise AmbiguousError(
                    "{side} comes back to the same score.",
                    "Leave out POINTS.",
                    side=table.side_names[side],
                )
    return Join(members, points or 0, after)


def _numbered(names: Sequence[str], table: Table) -> tuple[tuple[int, str], ...]:
    """Give each name the number that it has had in this partie, or else a new one."""
    unused = count(table.next_number)
    known = (table.ever_seated(name) for name in names)
    return tuple(
        (next(unused), name) if player is None else (player, table.names[player])
        for name, player in zip(names, known, strict=True)
    )
