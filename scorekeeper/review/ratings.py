"""Works out OpenSkill ratings afresh from the finished parties, in the order played."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlmodel import Session

from scorekeeper.core.text import alphabetical
from scorekeeper.games.catalogue import in_order
from scorekeeper.partie.standings import Finish, Placing
from scorekeeper.review.figures import Career, RankBy, Ranked, RatingAfter, rank_leaderboard
from scorekeeper.review.scope import Scope, finishes
from scorekeeper.store.roster import Roster

_Entrant = tuple[int, ...]
"""The IDs of whoever is rated: one player, or one partnership."""


class _Skill(NamedTuple):
    mu: float
    """The estimate, which is the rating."""
    sigma: float
    """The uncertainty of the estimate."""


class _Rated(NamedTuple):
    finish: Finish
    entrant: _Entrant
    side: Placing
    rating: float


class RatingInput(NamedTuple):
    """All that a leaderboard needs from the database. The slow rating follows the transaction."""

    finished: list[Finish]
    names: dict[int, str]
    only: int | None
    """The player whose rows are wanted, if any. That changes nobody's rating."""


def rating_input(session: Session, scope: Scope) -> RatingInput:
    roster = Roster(session)
    only = None if scope.player is None else roster.find(scope.player)
    return RatingInput(finishes(session, scope._replace(player=None)), roster.names, only)


def leaderboard(
    rating_input: RatingInput, by: RankBy = RankBy.RATING, *, teams: bool = False
) -> list[Ranked]:
    """Rank the players, or the partnerships, game by game and the best first."""
    finished, called, only = rating_input
    careers: dict[str, dict[_Entrant, list[_Rated]]] = {
        game: defaultdict(list) for game in in_order(finish.game for finish in finished)
    }
    for rated in _rate(finished, teams):
        if (len(rated.entrant) > 1) == teams:
            careers[rated.finish.game][rated.entrant].append(rated)
    rows = []
    for game, entrants in careers.items():
        fewer = all(finish.fewer_is_better for finish in finished if finish.game == game)
        rows += [
            Ranked(
                game,
                rank=0,
                players=tuple(sorted((called[player] for player in entrant), key=alphabetical)),
                rating=career[-1].rating,
                parties=len(career),
                wins=sum(each.side.won for each in career),
                points=sum(each.side.points for each in career),
                margin=sum(each.finish.margin(each.side) for each in career),
                fewer_is_better=fewer,
                career=[(each.finish.partie, each.finish.date, each.rating) for each in career],
            )
            for entrant, career in entrants.items()
        ]
    return [
        row for row in rank_leaderboard(rows, by) if only is None or called[only] in row.players
    ]


def career(session: Session, name: str, scope: Scope) -> Career:
    """Give a player's rating after each partie. The first day in scope changes no rating."""
    roster = Roster(session)
    player = roster.find(name)
    games: dict[str, list[RatingAfter]] = defaultdict(list)
    finished = finishes(session, Scope(scope.game, until=scope.until))
    for finish, entrant, _, rating in _rate(finished, teams=False):
        if entrant == (player,) and finish.date >= (scope.since or finish.date):
            games[finish.game].append(RatingAfter(finish.partie, finish.date, rating))
    return Career(roster.names[player], dict(games))


def _rate(finished: Iterable[Finish], teams: bool) -> Iterator[_Rated]:
    # Loaded late, since no other command should wait for it.
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(mu=0)
    skills: dict[tuple[str, _Entrant], _Skill] = defaultdict(lambda: _Skill(0, model.sigma))
    # The model draws a UUID for each new rating, which is slow, so the same few are filled in.
    ratings = defaultdict[int, Any](model.rating)
    for finish in finished:
        sides = [
            [tuple(sorted(side.players))] if teams else [(player,) for player in side.players]
            for side in finish.sides
        ]
        # The model adds a team up, so that size would count. As its mean, any side is one entrant.
        before = [_mean([skills[finish.game, entrant] for entrant in side]) for side in sides]
        for at, skill in enumerate(before):
            ratings[at].mu, ratings[at].sigma = skill
        entrants = [[ratings[at]] for at in range(len(before))]
        after = model.rate(entrants, ranks=[side.place for side in finish.sides])
        for placing, side, old, [new] in zip(finish.sides, sides, before, after, strict=True):
            for entrant in side:
                mu, sigma = skills[finish.game, entrant]
                # As in the model, the less certain partner moves further.
                mu += (new.mu - old.mu) * (sigma / old.sigma) ** 2
                skills[finish.game, entrant] = _Skill(mu, sigma * new.sigma / old.sigma)
                yield _Rated(finish, entrant, placing, round(mu, 2) + 0.0)  # Never -0.0.


def _mean(skills: Sequence[_Skill]) -> _Skill:
    if len(skills) == 1:
        return skills[0]
    mus, sigmas = zip(*skills, strict=True)
    return _Skill(sum(mus) / len(skills), math.hypot(*sigmas) / math.sqrt(len(skills)))
