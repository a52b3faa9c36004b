"""The rules that doubt a change to a partie for what it does beyond its own line."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlmodel import Session

from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message
from scorekeeper.core.names import slips
from scorekeeper.core.text import digest
from scorekeeper.engine.scoring import Stop, Verb
from scorekeeper.partie.journal import Action, Activity, LastDone, LineChange
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.parts import StoredPart, whose
from scorekeeper.scorebook import attendance
from scorekeeper.scorebook.values import Outcome, PartsOutcome
from scorekeeper.store import last_done, parties

_A_DAY = datetime.timedelta(days=1)
_LAST_DONE = {
    Activity.CHANGE: Message("The last thing done was a change to partie {number}."),
    Activity.START: Message("The last thing done was to start or import partie {number}."),
    Activity.DISCARD: Message("The last thing done was to discard partie {number}."),
    Activity.NIGHT_END: Message("The last thing done was to end night {number}."),
    Activity.ATTENDANCE: Message(
        "The last thing done was to change who is present, as `night add` and `night drop` do."
    ),
    Activity.RENAME: Message("The last thing done was to rename or merge a player."),
}


class Proposal(NamedTuple):
    """A change that has been made in a transaction, and stands only if its doubts are accepted."""

    session: Session
    old: Partie
    outcome: Outcome | PartsOutcome
    words: Sequence[str]
    """The line that was typed, if the change was one."""
    played_at: datetime.datetime
    """When the partie was last changed before."""

    @property
    def situation(self) -> str:
        """A text that is another once anything else has happened to the partie."""
        return digest(ascii((self.old.uid, self.old.record[-1], self.old.parts)))

    @property
    def doubts(self) -> list[Doubt]:
        """All its doubts: those about its line, and those of every rule here."""
        return [*self.outcome.doubts, *(doubt for rule in _RULES for doubt in rule(self))]


def _dropped_parts(proposal: Proposal) -> Iterator[Doubt]:
    """Doubt a change that drops waiting parts or bids, and does not repeat them."""
    old, outcome = proposal.old, proposal.outcome
    if isinstance(outcome, PartsOutcome) or outcome.hand or outcome.partie.parts:
        return
    table, hand, change = old.sheet.table, old.hand, outcome.applied.change
    if hand and outcome.action is Action.ADD and isinstance(change, LineChange) and change.entry:
        hand = hand.without(change.entry, table)
    if lost := hand and hand.to_data(table):
        said = Message(
            "This drops what was entered for {names:and} in the hand in progress.",
            names=whose([StoredPart(0, 0, lost)], table),
        )
        yield Doubt("drops-parts", said)


def _left_open(proposal: Proposal) -> Iterator[Doubt]:
    """Doubt a line for a partie that only `end` can finish, long after it was last played."""
    old, outcome = proposal.old, proposal.outcome
    if outcome.action is not Action.ADD or outcome.partie.sheet.is_over:
        return
    is_stale = datetime.datetime.now(datetime.UTC) - proposal.played_at >= _A_DAY
    if is_stale and not old.sheet.setup.game.goal.has_an_end:
        said = Message(
            "Partie {number} was last played on {day}, and may never have been ended.",
            number=old.id,
            day=proposal.played_at.astimezone().date(),
        )
        yield Doubt("left-open", said, [Choice([local_word(each)]) for each in ("end", "rematch")])


def _has_no_effect(proposal: Proposal) -> Iterator[Doubt]:
    """Doubt a correction that changes no total, because a `final` line comes after it."""
    if proposal.outcome.action not in (Action.EDIT, Action.INSERT, Action.DELETE):
        return
    old, new = (
        next((line for line in partie.sheet.counted if line.entry.verb is Verb.FINAL), None)
        for partie in (proposal.old, proposal.outcome.partie)
    )
    if old and new and old.entry == new.entry and old.before.scores != new.before.scores:
        said = Message(
            "This changes no total, since the final score in line {label} decides them.",
            label=new.label,
        )
        advice = Message("`edit {label}` corrects that.", label=new.label)
        yield Doubt("no-effect", said, advice=advice)


def _cuts_the_sheet_short(proposal: Proposal) -> Iterator[Doubt]:
    """Doubt a correction after which the partie is won before lines that counted."""
    old, new = proposal.old.sheet, proposal.outcome.partie.sheet
    is_reversal = proposal.outcome.action in (Action.UNDO, Action.REDO)
    if len(new.lines) - len(new.counted) > len(old.lines) - len(old.counted) and not is_reversal:
        said = Message(
            "The partie would be won at line {label}, and the lines after it would not count.",
            label=new.counted[-1].label,
        )
        yield Doubt("cut-short", said)


def _mistyped_names(proposal: Proposal) -> Iterable[Doubt]:
    outcome = proposal.outcome
    is_typed = outcome.action not in (Action.UNDO, Action.REDO)
    return slips(outcome.newcomers if is_typed and isinstance(outcome, Outcome) else ())


def _upsets_the_night(proposal: Proposal) -> Iterator[Doubt]:
    session, old, new = proposal.session, proposal.old, proposal.outcome.partie
    if old.drawn and not new.drawn:
        said = Message(
            "The partie would leave night {night}, whose date and game it must have.",
            night=old.drawn.night,
        )
        yield Doubt("leaves-the-night", said)
    has_counted = old.drawn and old.sheet.stop is not Stop.ABANDONED
    before = old.sheet.table.present if has_counted else ()
    yield from attendance.seated_twice(session, new, before)
    if new.sheet.table.names == old.sheet.table.names:  # Whoever arrives comes from elsewhere.
        yield from attendance.namesakes(session, old, proposal.words)


_RULES: list[Callable[[Proposal], Iterable[Doubt]]] = [
    _left_open,
    _mistyped_names,
    _dropped_parts,
    _has_no_effect,
    _cuts_the_sheet_short,
    _upsets_the_night,
]


def done_elsewhere(session: Session, partie: int, action: Action) -> list[Doubt]:
    """Doubt an undo or a redo in a partie, if the last thing was done to something else."""
    last = last_done.fetch(session)
    # Table mode stays on its partie while another terminal starts one of its own.
    if last is None or last.is_to(partie) or last == (Activity.START, parties.current(session)):
        return []
    said = Message(_LAST_DONE[last.activity].text, number=last.subject)
    return [Doubt("elsewhere", said, _reversing(session, last, action), last.activity)]


def _reversing(session: Session, last: LastDone, action: Action) -> list[Choice]:
    """Offer the command that does to the last thing what an undo or a redo was meant to."""
    number = str(last.subject)
    for other in parties.load_many(session, [last.subject] * (last.activity is Activity.CHANGE)):
        was_undone = other.record[-1].action == Action.UNDO and not other.last_part
        if was_undone or action is Action.UNDO:
            command = local_word(Action.REDO if was_undone else Action.UNDO)
            return [Choice([command, "--partie", number])]
    command = {Activity.START: "discard", Activity.DISCARD: "resume"}.get(last.activity, "")
    return [Choice([command, number])] if command and action is Action.UNDO else []
