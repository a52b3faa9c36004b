"""Lays out what a change did, straight after it is made and in the log."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.messages import Message, day, ngettext, tr
from scorekeeper.core.names import Newcomer
from scorekeeper.core.words import join
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.localised import localised
from scorekeeper.partie.journal import Action, LineChange, Logged, SetupChange
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import common_start
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.views.terminal.layout import GAP, Lines, commas, flow, heading, prose
from scorekeeper.views.terminal.standings import (
    line_lines,
    parts_lines,
    standing_lines,
    title_lines,
)
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.changes import describe, describe_edit, describe_logged


def opening_lines(outcome: Outcome, width: int) -> Lines:
    """Lay out a partie that has just been set up, without its standings."""
    partie = outcome.partie
    lines = title_lines(partie.id, partie.sheet.table, width)
    lines += seating_lines(partie.sheet.opening.table, width)
    return lines + newcomer_lines(outcome.newcomers, width)


def outcome_lines(outcome: Outcome | PartsOutcome, width: int) -> Lines:
    """Lay out the reply to a change or a part."""
    lines: Lines = []
    if old := ", ".join(map(join, outcome.hand.replaced if outcome.hand else ())):
        old = localised(old, outcome.partie.sheet.table)
        lines += prose(tr("That replaces `{old}`.", old=old), width, "yellow")
    if isinstance(outcome, PartsOutcome):
        return lines + _parts_lines(outcome, width)
    return lines + _change_lines(outcome, width) + parts_lines(outcome.partie, width)


def _parts_lines(outcome: PartsOutcome, width: int) -> Lines:
    partie, action, names, *_ = outcome
    said = []
    if action is Action.UNDO:
        said = [tr("Undone: the part entered for {names:and}.", names=names)]
    elif action is Action.DELETE and names:
        said = [tr("Dropped the parts entered for {names:and}.", names=names)]
    elif action is Action.DELETE:
        said = [tr("No part of this hand is in.")]
    said += phrases.bids(partie)
    return prose(" ".join(filter(None, [*said, phrases.waiting(partie)])), width)


def _change_lines(outcome: Outcome, width: int) -> Lines:
    partie, (change, inverse, _) = outcome.partie, outcome.applied
    sheet = partie.sheet
    table = sheet.moment(getattr(change, "position", 0)).table
    lines: Lines = []
    if outcome.action in (Action.UNDO, Action.REDO):
        said = (
            Message("Undone: {what}")
            if outcome.action is Action.UNDO
            else Message("Redone: {what}")
        )
        lines += prose(said.format(what=describe(outcome.applied, table)), width, rest=GAP)
    elif isinstance(change, SetupChange):
        if change.action is Action.AMEND:
            lines += prose(
                tr("Was: {what}", what=describe_edit(inverse, table)), width, "dim", rest=GAP
            )
        lines += opening_lines(outcome, width)
    elif isinstance(change, LineChange):
        places = {
            "label": change.label,
            "was": describe_edit(inverse, table),
            "now": describe_edit(change, table),
        }
        if change.action is Action.DELETE:
            lines += prose(tr("Deleted {label}: {was}", **places), width, rest=GAP)
        if change.action is Action.EDIT:
            old = {**places, "label": outcome.before.lines[change.position].label}
            lines += prose(tr("Was {label}: {was}", **old), width, rest=GAP)
            lines += prose(tr("Now {label}: {now}", **places), width, rest=GAP)
        if change.entry:
            lines += line_lines(sheet.lines[change.position], width, whole_hand=True)
        if change.entry and change.entry.verb in (Verb.JOIN, Verb.LEAVE):
            lines += seating_lines(sheet.table, width)
        lines += newcomer_lines(outcome.newcomers, width)
    if (other := outcome.other_table) and other.drawn:
        said = Message("At table {table} now: {names:and}.")
        lines += prose(said.format(table=other.drawn.table, names=other.sheet.table.present), width)
    if outcome.before.is_over and not sheet.is_over:
        lines += prose(tr("The partie is open again."), width, "yellow")
    return lines + standing_lines(sheet, width)


def seating_lines(table: Table, width: int) -> Lines:
    """Lay out the players in order of play, and their teams."""
    label = (
        tr("Seats, counter-clockwise:") if table.game.plan.is_counter_clockwise else tr("Seats:")
    )
    lines = flow([label, *commas(table.present, ".")], width, rest=GAP)
    if len(table.playing) < len(table.players):
        teams = [table.side_names[side] for side in table.playing]
        lines += flow([tr("Teams:"), *commas(teams, ".")], width, rest=GAP)
    return lines


def newcomer_lines(newcomers: Sequence[Newcomer], width: int) -> Lines:
    if not newcomers:
        return []
    label = ngettext("Newcomer:", "Newcomers:", len(newcomers))
    return flow([label, *commas([each.name for each in newcomers], ".")], width, rest=GAP)


def log_lines(log: Iterable[Logged], cards: CardLanguage | None, width: int) -> Lines:
    lines: Lines = []
    for date, changes in groupby(log, key=lambda logged: logged.made_at.astimezone().date()):
        lines += heading(day(date), width)
        for logged in changes:
            first = Text(f"{logged.number:>3} {logged.made_at.astimezone():%H:%M}{GAP}", "dim")
            text = describe_logged(logged, cards)
            if logged.sender:
                text = tr("{change} (by phone: {name})", change=text, name=logged.sender)
            elif logged.sender is not None:
                text = tr("{change} (by phone)", change=text)
            lines += prose(text, width, first=first)
    return lines[1:]


def elsewhere_lines(old: Partie, new: Partie, log: Sequence[Logged], width: int) -> Lines:
    """Lay out what another terminal or a phone has done between two states of a partie."""
    if new.record == old.record:
        return parts_lines(new, width) or prose(tr("No part of this hand is in."), width)
    shared = common_start(new.record, old.record)
    said = tr("This partie was changed elsewhere:")
    if shared < old.revision:
        said = tr("This partie was changed elsewhere by restoring a backup:")
    changes = log_lines(log[shared : new.revision], new.sheet.table.fixed_cards, width)[1:]
    return prose(said, width) + changes + standing_lines(new.sheet, width) + parts_lines(new, width)
