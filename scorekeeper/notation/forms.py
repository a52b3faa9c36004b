"""A form that was filled in, as the line that it stands for."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.core.errors import UnreadableError
from scorekeeper.core.messages import Message
from scorekeeper.core.model import Verb
from scorekeeper.games.form import points_in
from scorekeeper.games.registry import game_of
from scorekeeper.games.table import Table
from scorekeeper.notation.entries import PART

UNDO = "undo"
OWN_PENALTY = "penalty"


class Spelt(NamedTuple):
    line: str
    question: Message | None = None
    """What must be confirmed first."""
    as_whole_hand: str | None = None
    """Set if the same fields could be meant as the whole hand."""


def line_of(form: Mapping[str, str], table: Table, *, unfinished: bool = False) -> Spelt:
    """A side's field is `KEY-PLAYER`. A `button` is `for` a player, by their number."""
    game = game_of(table).form
    if not (button := form.get("button", "")):
        keys, clauses = [field.key for field in game.fields(table)], []
        for player in (table.sides[side][0] for side in table.playing):
            filled = {
                key: text for key in keys if (text := form.get(f"{key}-{player}", "").strip())
            }
            if filled and not unfinished:
                game.check_whole(table.names[player], filled)
            clauses += [game.clause(table.typed(player), filled, table)] if filled else []
        if not clauses:
            raise UnreadableError("Nothing is filled in.")
        said = ", ".join(clauses)
        may_be_whole = game.may_leave_out(table) and len(clauses) < len(table.playing)
        return Spelt(
            f"/{PART} {said}", as_whole_hand=f"{Verb.HAND} {said}" if may_be_whole else None
        )
    if button == UNDO:
        return Spelt(UNDO)
    if (who := {str(each): each for each in table.players}.get(form.get("for", ""))) is None:
        raise UnreadableError("Say whom it is for.")
    if button == OWN_PENALTY:
        return Spelt(f"{Verb.PENALTY} {table.typed(who)} {points_in(form, OWN_PENALTY)}")
    for each in game.buttons(table):
        if each.key == button:
            question = each.question and Message(each.question.text, name=table.names[who])
            return Spelt(each.line.format(name=table.typed(who)), question)
    raise UnreadableError("{word:q} is no button of this game.", word=button)
