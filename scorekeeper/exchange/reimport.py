"""Decides what becomes of a stored partie when a file has it too."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.names import check_distinct
from scorekeeper.core.text import normalise
from scorekeeper.engine.table import Setup
from scorekeeper.exchange.draft import Draft
from scorekeeper.exchange.longer_file import grow
from scorekeeper.exchange.matching import KnownPartie, source_values
from scorekeeper.exchange.partie_file import write_lines
from scorekeeper.exchange.report import Difference, OlderVersion
from scorekeeper.exchange.source import MOST_ENTRIES, MOST_HANDS, TOO_MANY_ENTRIES, TOO_MANY_HANDS
from scorekeeper.partie.checks import check_correction
from scorekeeper.partie.journal import (
    Action,
    Change,
    Contents,
    Journal,
    LineChange,
    Replace,
    Reversal,
    SetupChange,
)
from scorekeeper.partie.sheet import Sheet, changes_of, sheet_of
from scorekeeper.store.schema import SourceRow


class Update(NamedTuple):
    """The changes that an import makes to a stored partie."""

    partie: int
    first_number: int
    changes: list[Change]
    before: Sheet
    after: Sheet
    source: SourceRow | None = None
    only_here: Sequence[str] = ()


def has_nothing_new(known: KnownPartie, draft: Draft) -> bool:
    """Tell whether a draft without a uid has no more than before, without loading the partie."""
    return not draft.uid and not _has_grown(known, draft)


def reimport(
    known: KnownPartie,
    journal: Journal,
    draft: Draft,
    stored_name: Callable[[str], str],
    *,
    replace: bool,
) -> Update | Difference | OlderVersion | None:
    """Compare a draft with its stored partie.

    Give the changes to make, or why none are made, or None if the two are the same.
    """
    theirs = draft.contents.with_stored_names(stored_name)
    if not draft.dated:
        theirs = theirs._replace(setup=theirs.setup._replace(date=journal.setup.date))
    if draft.uid and theirs == journal.contents:
        return None
    before = sheet_of(journal)
    another_version = draft.uid and (replace or not _was_set_up_so(journal, theirs.setup))
    if known.source and _has_grown(known, draft) and not another_version:
        changes, last_line, players, only_here = grow(
            journal, before, known.source, draft, stored_name
        )
        # With a uid, hands that each copy alone has are two versions of the partie.
        if not draft.uid or (changes and not only_here):
            source = SourceRow(**source_values(known.partie, draft, last_line, players))
            return _update(known, journal, before, changes, draft)._replace(
                source=source, only_here=only_here
            )
    other = sheet_of(theirs)
    here, there = write_lines(before), write_lines(other)
    if here == there:
        return None
    # A line that this file brought, and that was taken out here, does not come back.
    was_removed = known.digests[: len(draft.digests)] == draft.digests
    if here == there[: len(here)] and not was_removed:
        return _update(known, journal, before, _additions(before, other), draft)
    if there == here[: len(there)] or _is_the_beginning(theirs, journal):
        return OlderVersion(known.partie)
    if replace:
        check_distinct(list(theirs.names.values()))
        change = Replace(theirs)
        return Update(known.partie, journal.revision + 1, [change], before, other)
    at, pair = next((at, p) for at, p in enumerate(zip_longest(here, there)) if p[0] != p[1])
    lines = before.lines[at - 1 : at] or other.lines[at - 1 : at] if at else ()
    label = lines[0].label if lines else None
    return Difference(known.partie, label, *pair, _was_once(theirs, journal))


def _was_once(theirs: Contents, journal: Journal) -> bool:
    earlier = journal.copy()
    while earlier.done:
        earlier.apply(Reversal(Action.UNDO))
        if len(earlier.entries) == len(theirs.entries) and earlier.contents == theirs:
            return True
    return False


def _has_grown(known: KnownPartie, draft: Draft) -> bool:
    digests = known.digests
    if known.source is None or draft.digests[: len(digests)] != digests:
        return False
    return len(draft.digests) > len(digests) or bool(draft.contents.stop and not known.source.stop)


def _was_set_up_so(journal: Journal, setup: Setup) -> bool:
    """Tell whether the partie has, or once had, this set-up, apart from its players' names."""
    earlier = (
        applied.inverse.setup
        for applied in journal.done
        if isinstance(applied.inverse, SetupChange)
    )
    return any(each._replace(seats=setup.seats) == setup for each in (journal.setup, *earlier))


def _is_the_beginning(theirs: Contents, journal: Journal) -> bool:
    """Tell whether the file has only our first lines, though the set-up has changed here."""
    count, ours = len(theirs.entries), journal.contents
    is_shorter = not theirs.stop and (count < len(ours.entries) or bool(ours.stop))
    seats = [[(seat.player, seat.side) for seat in each.setup.seats] for each in (theirs, ours)]
    return (
        is_shorter
        and seats[0] == seats[1]
        and theirs.entries == ours.entries[:count]
        and _was_set_up_so(journal, theirs.setup)
    )


def _additions(sheet: Sheet, longer: Sheet) -> list[Change]:
    stored = {normalise(name): player for player, name in sheet.contents.names.items()}
    for name in (names := longer.contents.names).values():
        stored.setdefault(normalise(name), max(stored.values()) + 1)

    def number(player: int) -> int:
        return stored[normalise(names[player])]

    return [
        change._replace(entry=change.entry.renumbered(number))
        if isinstance(change, LineChange) and change.entry
        else change
        for change in changes_of(longer)[1 + len(sheet.lines) :]
    ]


def _update(
    known: KnownPartie, journal: Journal, before: Sheet, changes: Sequence[Change], draft: Draft
) -> Update:
    """Check some changes together, and give each the label that its line comes to have."""
    changed = journal.copy()
    for change in changes:
        changed.apply(change)
    if not draft.uid and len(changed.entries) > max(MOST_ENTRIES, len(journal.entries)):
        raise IllegalError(TOO_MANY_ENTRIES)
    after = sheet_of(changed, known=before)
    if after.moment().hand > max(MOST_HANDS + 1, before.moment().hand):
        raise IllegalError(TOO_MANY_HANDS)
    check_correction(before, after, is_exported=draft.is_exported)
    labelled = [
        each._replace(label=after.lines[each.position].label)
        if isinstance(each, LineChange)
        else each
        for each in changes
    ]
    return Update(known.partie, journal.revision + 1, labelled, before, after)
