"""These functions give the words that Tab offers in the shell."""

from pathlib import Path

import typer

from scorekeeper.core.errors import GameError
from scorekeeper.engine.scoring import PART, SCORING_VERBS, Verb
from scorekeeper.games.registry import game_class
from scorekeeper.notation.prompts import entry_words
from scorekeeper.scorebook.opening import current_table, database_path, known_games, known_players


def games(ctx: typer.Context) -> list[str]:
    """Offer the names of all games."""
    return known_games(_database(ctx)).names


def players(ctx: typer.Context) -> list[str]:
    """Offer everyone who has played."""
    return known_players(_database(ctx))


def seated(ctx: typer.Context) -> list[str]:
    """Offer the players of the partie that is being set up, or else of the current one."""
    typed = [name for team in ctx.params.get("players") or () for name in team.split("+")]
    return typed or current_table(_database(ctx))[1] or players(ctx)


def entries(ctx: typer.Context) -> list[str]:
    """Offer the words that may come next in an entry of the current partie."""
    key, names = current_table(_database(ctx))
    try:
        game = game_class(key or "")()
    except GameError:
        return []
    before = list(ctx.params.get("entry") or ())
    if ctx.info_name in SCORING_VERBS:
        before.insert(0, ctx.info_name)
    if ctx.info_name == PART and not before:
        before = [Verb.HAND]
    return entry_words(game, names, before) if before else list(Verb)


def melds(ctx: typer.Context) -> list[str]:
    """Offer the keywords of the game that `score` was given."""
    game = known_games(_database(ctx)).named(ctx.params.get("game") or "")
    return list(game_class(game.like).format.keywords) if game else []


def _database(ctx: typer.Context) -> Path:
    return database_path(ctx.find_root().params.get("db"))
