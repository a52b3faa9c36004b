"""Writes a tap as the line that it stands for."""

from collections.abc import Mapping, Sequence

from scorekeeper.core.errors import StaleError, UnreadableError
from scorekeeper.core.words import split
from scorekeeper.engine.penalty_form import PenaltyForm
from scorekeeper.engine.seating import AFTER
from scorekeeper.engine.table import Table
from scorekeeper.notation.forms import editor_of
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import line_ids
from scorekeeper.scorebook.taps.values import TARGET, Job, Tap

RULE = "rule-"
"""What the field of each house rule begins with, in the form for a new partie."""


def line_of(tap: Tap, partie: Partie) -> tuple[Sequence[str], str | None]:
    """Give the words of a tap at a partie, and the label of any line that they correct."""
    fields, sheet = tap.fields, partie.sheet
    moment = sheet.moment(len(sheet.counted))
    if tap.job is Job.CORRECT:
        old = target_of(tap, partie)
        editor = editor_of(old.entry, old.before)
        return tap.words or (split(editor.line(fields)) if editor else ()), old.label
    if tap.words:
        return tap.words, None
    match tap.job:
        case Job.HAND:
            return split(moment.table.format.form.line(fields, moment)), None
        case Job.PENALTY:
            return split(PenaltyForm(moment.table).line(fields)), None
        case Job.REMOVE:
            return ["/delete", target_of(tap, partie).label], None
        case Job.TAKE_BACK if target_of(tap, partie) is not partie.last_scored:
            raise StaleError("That is no longer the last thing entered.")
        case Job.TAKE_BACK:
            return ["/undo"], None
    return [f"/{tap.job}", *_seats(tap.job, fields, moment.table)], None


def target_of(tap: Tap, partie: Partie) -> Line:
    """Find the line of the sheet that a tap is about."""
    for line, identity in zip(partie.sheet.lines, line_ids(partie), strict=True):
        if identity.origin == tap.fields.get(TARGET):
            return line
    raise StaleError("That line is no longer on the sheet.")


def _seats(job: Job, fields: Mapping[str, str], table: Table) -> list[str]:
    """Give the words after `dealer`, `leave`, `swap` or `join`."""
    seated = {str(player): table.names[player] for player in table.players}
    who, name = seated.get(fields.get("who", "")), fields.get("name", "").strip()
    if job in (Job.DEALER, Job.LEAVE, Job.SWAP) and not who:
        raise UnreadableError("Choose one of the players.")
    if job in (Job.JOIN, Job.SWAP) and not name:
        raise UnreadableError("Give the name of whoever has come.")
    if job is Job.JOIN:
        return [name, *fields.get("points", "").split()[:1], *([AFTER, who] if who else [])]
    return list(filter(None, [who, name * (job is Job.SWAP)]))


def new_line(tap: Tap) -> Sequence[str]:
    """Give the words of a tap that starts a partie. Its players have commas between them."""
    if tap.words:
        return tap.words
    if not (game := tap.fields.get("game")):
        raise UnreadableError("Choose a game.")
    typed = f"{tap.fields.get('players', '')},{tap.fields.get('name', '')}"
    players = list(filter(None, map(str.strip, typed.split(","))))
    rules = [
        f"--rule={name.removeprefix(RULE)}={value.strip()}"
        for name, value in tap.fields.items()
        if name.startswith(RULE) and value.strip()
    ]
    return ["/new", game, *players, *rules]
