"""What Tab offers, in the shell and at the table."""

from collections.abc import Sequence
from pathlib import Path

import typer

from scorekeeper.core.model import Verb
from scorekeeper.games.game import Game
from scorekeeper.games.registry import GAMES, game_named


def entry_words(game: Game, names: Sequence[str], before: Sequence[str]) -> list[str]:
    """What may come next in an entry that has these words so far."""
    if before and before[0].lower() == Verb.PENALTY:
        kinds = [offence.key for offence in game.rules.offences]
        by_dealer = [offence.key for offence in game.rules.offences if offence.by_dealer]
        return {1: [*names, *by_dealer], 2: kinds}.get(len(before), [])
    if (
        not before
        or before[-1].endswith(",")
        or (len(before) == 1 and before[0].lower() in tuple(Verb))
    ):
        return [*names, *game.notation.clause_words]
    own = [word for word in game.notation.keywords if word not in game.notation.clause_words]
    return list(names) if "=" in before[-1] and not game.notation.empty_hand else own


def games() -> list[str]:
    return list(GAMES)


def players(ctx: typer.Context) -> list[str]:
    from scorekeeper.store.quick_reads import known_players

    return known_players(_database(ctx))


def seated(ctx: typer.Context) -> list[str]:
    """The players of the partie that is being set up, or else of the current one."""
    from scorekeeper.store.quick_reads import current_table

    typed = [name for team in ctx.params.get("players") or () for name in team.split("+")]
    return typed or current_table(_database(ctx))[1] or players(ctx)


def entries(ctx: typer.Context) -> list[str]:
    from scorekeeper.store.quick_reads import current_table

    key, names = current_table(_database(ctx))
    if key not in GAMES:
        return []
    before = list(ctx.params.get("entry") or ())
    if ctx.info_name in tuple(Verb):
        before.insert(0, ctx.info_name)
    return entry_words(GAMES[key], names, before) if before else list(Verb)


def melds(ctx: typer.Context) -> list[str]:
    game = game_named(ctx.params.get("game") or "")
    return list(game.notation.keywords) if game else []


def _database(ctx: typer.Context) -> Path:
    from scorekeeper.store.location import database_path

    return database_path(ctx.find_root().params.get("db"))
