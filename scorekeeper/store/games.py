"""Stores the games that the user has defined."""

import json

from sqlmodel import Session, col, select

from scorekeeper.core.errors import DamagedError
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.named import NamedGame
from scorekeeper.store.location import RESTORE_ADVICE
from scorekeeper.store.schema import GameRow, ResultRow


def catalogue(session: Session, *, with_played: bool = False) -> Catalogue:
    """Read the user's games into a catalogue, beside the built-in ones.

    Only a catalogue `with_played` knows which games have parties, which takes longer to read.
    """
    rows = session.exec(select(GameRow).order_by(col(GameRow.name)))
    played = set(session.exec(select(ResultRow.game).distinct())) if with_played else set()
    try:
        own = [NamedGame.stored(row.name, row.kind, json.loads(row.rules)) for row in rows]
    except ValueError as error:
        raise DamagedError("A stored game cannot be read.", RESTORE_ADVICE) from error
    return Catalogue(own, played)


def define(session: Session, game: NamedGame) -> None:
    """Store a game, in the place of any of the same name."""
    session.merge(GameRow(name=game.name, kind=game.like, rules=json.dumps(game.definition)))
    session.flush()
