"""What a change did: straight after it is made, and in the log."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.messages import Message, day, ngettext, tr
from scorekeeper.core.model import Stop, Verb
from scorekeeper.core.names import Newcomer
from scorekeeper.core.words import join
from scorekeeper.games.table import Table
from scorekeeper.notation.abroad import in_own_words, show_entry
from scorekeeper.notation.setups import write_setup
from scorekeeper.partie.journal import Action, Edit, LineChange, Logged, Replace, SetupChange, Step
from scorekeeper.partie.sheet import alike
from scorekeeper.partie.stored import Partie
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.views import partie_json, phrases
from scorekeeper.views.layout import GAP, Lines, commas, flow, heading, prose
from scorekeeper.views.standings import line_lines, parts_lines, standing_lines, title_lines


def opening_lines(outcome: Outcome, width: int) -> Lines:
    """Of a partie that has been set up, without its standings."""
    partie = outcome.partie
    lines = title_lines(partie.id, partie.sheet.table, width)
    lines += seating_lines(partie.sheet.opening.table, width)
    return lines + newcomer_lines(outcome.newcomers, width)


def outcome_lines(outcome: Outcome | PartsOutcome, width: int) -> Lines:
    lines: Lines = []
    if old := ", ".join(map(join, outcome.replaced)):
        old = in_own_words(old, outcome.partie.sheet.table)
        lines += prose(tr("That replaces `{old}`.", old=old), width, "yellow")
    if isinstance(outcome, PartsOutcome):
        return lines + _parts_lines(outcome, width)
    if outcome.dropped:
        said = tr("That drops the parts entered for {names:and}.", names=outcome.dropped)
        lines += prose(said, width, "yellow")
    if outcome.left_night:
        said = tr(
            "The partie has left night {night}, whose date and game it no longer has.",
            night=outcome.left_night,
        )
        lines += prose(said, width, "yellow")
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
    return prose(" ".join(filter(None, [*said, phrases.waiting(partie)])), width)


def _change_lines(outcome: Outcome, width: int) -> Lines:
    partie, (change, inverse, _) = outcome.partie, outcome.step
    sheet = partie.sheet
    table = sheet.moment(getattr(change, "position", 0)).table
    lines: Lines = []
    if outcome.action in (Action.UNDO, Action.REDO):
        said = (
            Message("Undone: {what}")
            if outcome.action is Action.UNDO
            else Message("Redone: {what}")
        )
        lines += prose(said.format(what=describe(outcome.step, table)), width, rest=GAP)
    elif isinstance(change, SetupChange):
        if change.action is Action.AMEND:
            lines += prose(tr("Was: {what}", what=_text(inverse, table)), width, "dim", rest=GAP)
        lines += opening_lines(outcome, width)
    elif isinstance(change, LineChange):
        places = {"label": change.label, "was": _text(inverse, table), "now": _text(change, table)}
        if change.action is Action.DELETE:
            lines += prose(tr("Deleted {label}: {was}", **places), width, rest=GAP)
        if change.action is Action.EDIT:
            lines += prose(tr("Was {label}: {was}", **places), width, rest=GAP)
            lines += prose(tr("Now {label}: {now}", **places), width, rest=GAP)
        if change.entry:
            lines += line_lines(sheet.lines[change.position], width, whole_hand=True)
        if change.entry and change.entry.verb in (Verb.JOIN, Verb.LEAVE):
            lines += seating_lines(sheet.table, width)
        lines += newcomer_lines(outcome.newcomers, width, mend=f"edit {change.label}")
    if outcome.before.is_over and not sheet.is_over:
        lines += prose(tr("The partie is open again."), width, "yellow")
    return lines + standing_lines(sheet, width)


def outcome_json(outcome: Outcome | PartsOutcome) -> partie_json.Json:
    status = partie_json.status(outcome.partie.id, outcome.partie.standings)
    if isinstance(outcome, PartsOutcome):
        return status | {"line": None, "newcomers": [], "warning": None}
    partie, change = outcome.partie, outcome.step.change
    written = outcome.action in (Action.ADD, Action.INSERT, Action.EDIT)
    line = (
        partie.sheet.lines[change.position] if written and isinstance(change, LineChange) else None
    )
    return status | {
        "line": partie_json.line(line, partie.sheet.table) if line else None,
        "newcomers": [newcomer.name for newcomer in outcome.newcomers],
        "warning": outcome.warning,
    }


def seating_lines(table: Table, width: int) -> Lines:
    lines = flow([tr("Seats:"), *commas(table.present, ".")], width, rest=GAP)
    if len(table.playing) < len(table.players):
        teams = [table.side_names[side] for side in table.playing]
        lines += flow([tr("Teams:"), *commas(teams, ".")], width, rest=GAP)
    return lines


def newcomer_lines(newcomers: Sequence[Newcomer], width: int, mend: str = "amend") -> Lines:
    if not newcomers:
        return []
    label = ngettext("Newcomer:", "Newcomers:", len(newcomers))
    lines = flow([label, *commas([each.name for each in newcomers], ".")], width, rest=GAP)
    for name, resembles in newcomers:
        if resembles:
            question = tr(
                "Is {name} a slip for {resembles:or}? `{mend}` puts it right.",
                name=name,
                resembles=resembles,
                mend=mend,
            )
            lines += prose(question, width, "yellow")
    return lines


def describe(step: Step, table: Table) -> str:
    change, text, was = step.change, _text(step.change, table), _text(step.inverse, table)
    match change:
        case LineChange(Action.ADD):
            return tr("line {label}: {entry}", label=change.label, entry=text)
        case LineChange(Action.EDIT):
            return tr("edit {label}: {entry} (was {was})", label=change.label, entry=text, was=was)
        case LineChange():
            return f"{change.action} {change.label}: {text or was}"
        case SetupChange():
            return f"{change.action} {text}"
    return text


def log_json(log: Iterable[Logged]) -> list[partie_json.Json]:
    return [
        {
            "change": logged.number,
            "at": logged.made_at.isoformat(),
            "action": logged.action,
            "line": getattr(logged.step.change, "label", None),
            "text": _logged_text(logged, ENGLISH),
            "phone": logged.sender is not None,
            "by": logged.sender or None,
        }
        for logged in log
    ]


def _logged_text(logged: Logged, cards: CardLanguage | None) -> str:
    text = describe(logged.step, Table(logged.setup, cards, logged.seating))
    return f"{logged.action} {text}" if logged.action in (Action.UNDO, Action.REDO) else text


def log_lines(log: Iterable[Logged], cards: CardLanguage | None, width: int) -> Lines:
    lines: Lines = []
    for date, changes in groupby(log, key=lambda logged: logged.made_at.astimezone().date()):
        lines += heading(day(date), width)
        for logged in changes:
            first = Text(f"{logged.number:>3} {logged.made_at.astimezone():%H:%M}{GAP}", "dim")
            text = _logged_text(logged, cards)
            if logged.sender:
                text = tr("{change} (by phone: {name})", change=text, name=logged.sender)
            elif logged.sender is not None:
                text = tr("{change} (by phone)", change=text)
            lines += prose(text, width, first=first)
    return lines[1:]


def elsewhere_lines(old: Partie, new: Partie, log: Sequence[Logged], width: int) -> Lines:
    """What another terminal or a phone has done."""
    if new.record == old.record:
        return parts_lines(new, width) or prose(tr("No part of this hand is in."), width)
    shared = alike(new.record, old.record)
    said = tr("This partie was changed elsewhere:")
    if shared < old.revision:
        said = tr("This partie was changed elsewhere by restoring a backup:")
    changes = log_lines(log[shared : new.revision], new.sheet.table.fixed_cards, width)[1:]
    return prose(said, width) + changes + standing_lines(new.sheet, width) + parts_lines(new, width)


def _text(edit: Edit, table: Table) -> str:
    match edit:
        case LineChange(entry=entry):
            return show_entry(entry, table) if entry else ""
        case SetupChange(_, setup):
            return write_setup(setup)
        case Replace(contents):
            return ngettext(
                "import --replace, with {count} line",
                "import --replace, with {count} lines",
                len(contents.entries),
            )
    return "end --abandon" if edit.stop is Stop.ABANDONED else "end"
