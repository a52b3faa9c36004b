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

WHOLE_HAND = "whole"
OWN_PENALTY = "penalty"


class Spelt(NamedTuple):
    line: str
    question: Message | None = None
    """What must be confirmed first."""


def line_of(form: Mapping[str, str], table: Table, *, unfinished: bool = False) -> Spelt:
    """A side's field is `KEY-PLAYER`. A `button` is `for` a player, by their number."""
    game = game_of(table).form
    if (button := form.get("button", "")) in ("", WHOLE_HAND):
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
        return Spelt(f"{Verb.HAND if button else f'/{PART}'} {', '.join(clauses)}")
    if (who := {str(each): each for each in table.players}.get(form.get("for", ""))) is None:
        raise UnreadableError("Say whom it is for.")
    if button == OWN_PENALTY:
        return Spelt(f"{Verb.PENALTY} {table.typed(who)} {points_in(form, OWN_PENALTY)}")
    for each in game.buttons(table):
        if each.key == button:
            question = each.question and Message(each.question.text, name=table.names[who])
            return Spelt(each.line.format(name=table.typed(who)), question)
    raise UnreadableError("{word:q} is no button of this game.", word=button)
