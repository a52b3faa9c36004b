"""These use cases answer questions about past parties."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from sqlmodel import Session

from scorekeeper.core.errors import GameError
from scorekeeper.core.money import Settlement, parse_stake
from scorekeeper.core.text import alphabetical
from scorekeeper.games.catalogue import in_order
from scorekeeper.night.night import SEASON_WAYS, season
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.standings import Standings
from scorekeeper.review import board, history, ratings, records, settling, stats, versus
from scorekeeper.review.chances import TIMES, Forecaster
from scorekeeper.review.figures import (
    Career,
    Chances,
    Filter,
    Meetings,
    Person,
    RankBy,
    Ranked,
    Recap,
    Record,
    Stats,
    Versus,
)
from scorekeeper.review.nights import complete_nights, list_nights, load_night
from scorekeeper.review.recap import RecapBuilder
from scorekeeper.review.scope import Scope, finishes, resolve_filter
from scorekeeper.scorebook.base import ScorebookBase
from scorekeeper.scorebook.values import Club, PartieRef, Regulars, Tonight
from scorekeeper.store import nights
from scorekeeper.store.games import catalogue
from scorekeeper.store.parties import current, epoch
from scorekeeper.store.roster import Roster

EVERYTHING = Filter()
_LATELY = 50
"""The number of parties whose games and players a phone offers first."""


class Reviewing(ScorebookBase):
    """The part of the scorebook that looks back. `only` chooses the parties that count."""

    def history(
        self, only: Filter = EVERYTHING, limit: int | None = None, offset: int = 0
    ) -> dict[int, Standings]:
        """Give the standings of each partie by its ID, the newest first."""
        with self._reviewing(only) as (session, scope):
            return history.history(session, scope, limit, offset)

    def settle(self, only: Filter | None = None, stake: str | None = None) -> Settlement:
        """Say who pays whom, by default for the current partie. A `stake` overrules its own."""
        stake = None if stake is None else parse_stake(stake)
        with self._reviewing(only or Filter(ids=[self.partie().id])) as (session, scope):
            return settling.settle(session, scope, stake)

    def count_open(self, only: Filter = EVERYTHING) -> int:
        """Count the parties that are still being played, and so are in no ranking."""
        with self._reviewing(only) as (session, scope):
            return history.count_open(session, scope)

    def people(self, only: Filter = EVERYTHING) -> list[Person]:
        with self._reviewing(only) as (session, scope):
            return history.people(session, scope)

    def stats(self, player: str, only: Filter = EVERYTHING) -> Stats:
        with self._reviewing(only) as (session, scope):
            return stats.stats(session, player, scope)

    def versus(self, first: str, second: str, only: Filter = EVERYTHING) -> Versus:
        with self._reviewing(only) as (session, scope):
            return versus.versus(session, first, second, scope)

    def leaderboard(
        self, only: Filter = EVERYTHING, *, teams: bool = False, by: str = RankBy.RATING
    ) -> list[Ranked]:
        ranking = RankBy.parse(by)
        with self._reviewing(only) as (session, scope):
            played = ratings.rating_input(session, scope)
        return ratings.leaderboard(played, ranking, teams=teams)

    def career(self, player: str, only: Filter = EVERYTHING) -> Career:
        """Give a player's rating after each partie."""
        with self._reviewing(only) as (session, scope):
            return ratings.career(session, player, scope)

    def records(self, only: Filter = EVERYTHING) -> list[Record]:
        with self._reviewing(only) as (session, scope):
            return records.records(session, scope)

    def rivals(self, player: str) -> dict[str, Meetings]:
        """Give a player's meetings with everyone whom they have met."""
        with self._database.reading() as session:
            return versus.rivals(session, player)

    def chances(self, partie: PartieRef = None, times: int = TIMES) -> Chances:
        """Work out each side's chances, by playing on this many `times` from each hand."""
        forecaster = Forecaster()
        with self._database.reading() as session:
            forecaster.prepare(session, found := self._load(session, partie).partie)
        return forecaster.chances(found, times)

    def recap(self, only: Filter = EVERYTHING) -> Recap:
        """Pick the highlights of a period, by default of the latest day that was played on."""
        with self._reviewing(only) as (session, scope):
            if (scope.since, scope.until, scope.parties) == (None, None, None):
                day = history.latest_day(session, scope)
                scope = scope._replace(since=day, until=day)
            builder = RecapBuilder(session, scope, finishes(session, scope))
        return builder.recap()

    def club(self, only: Filter = EVERYTHING) -> Club:
        """Read all that an exported page shows, in one transaction."""
        left_out: dict[int, GameError] = {}
        with self._reviewing(only) as (session, scope):
            roster = Roster(session)
            named = {
                roster.find(name) for name in (scope.player, *scope.others) if name is not None
            }
            players = sorted((roster.names[player] for player in named), key=alphabetical)
            # One player picks their own figures. Several pick the parties that they shared.
            alone = players[0] if len(players) == 1 else None
            scope = scope._replace(player=alone, others=() if alone else players)
            _, parties = history.sheets(session, scope, left_out, newest_first=only.night is None)
            overview = history.history(session, scope)
            # As in `leaderboard`, a player in scope changes no rating.
            played = ratings.rating_input(session, scope._replace(player=None))
            finished = finishes(session, scope)
            best = records.records(session, scope, finished)
            night = (
                None
                if only.night is None
                else load_night(session, nights.find(session, only.night))
            )
            builder = RecapBuilder(session, scope, finished) if night or len(overview) > 1 else None
            whole = complete_nights(session, scope) if len(overview) > 1 and not night else {}
            in_scope = list_nights(session, scope) if whole else []
            played_nights = [each for each in in_scope if each.id in whole]
        games = in_order(each.game for each in played_nights)
        rankings = ratings.leaderboard(played)
        usual = season(played_nights, games, None)
        both = (row for by in SEASON_WAYS for row in season(played_nights, games, None, by))
        way_of = {row.game: row.by for row in usual}
        return Club(
            overview,
            at_least_one(parties, left_out),
            rankings,
            best,
            players,
            night,
            builder.recap() if builder else None,
            usual + [row for row in both if row.by != way_of.get(row.game)],
            [partie for each in played_nights for partie in each.unfinished],
            left_out,
        )

    def whole_parties(self, only: Filter = EVERYTHING) -> Iterator[Partie]:
        """Give each partie whole. It is replayed as it is taken, after the transaction."""
        left_out: dict[int, GameError] = {}
        with self._reviewing(only) as (session, scope):
            parties = history.sheets(session, scope, left_out)[1]
        return at_least_one(parties, left_out)

    def months(self) -> list[datetime.date]:
        """Give the first day of each month in which anything was played, the latest first."""
        with self._reviewing(EVERYTHING) as (session, scope):
            return sorted(
                {day.replace(day=1) for day in history.days(session, scope)}, reverse=True
            )

    def board(self) -> Tonight:
        """Read tonight's tables and nights, for the live board."""
        left_out: dict[int, GameError] = {}
        with self._database.reading() as session:
            ids, earlier, on = board.shown(session)
            parties = history.sheets(session, Scope(parties=ids), left_out)[1] if ids else ()
            restored, at = epoch(session), current(session)
        return Tonight(list(parties), earlier, on, restored, at, left_out)

    def regulars(self) -> Regulars:
        """Read the games and the players of the latest parties."""
        with self._database.reading() as session:
            latest = history.history(session, Scope(), limit=_LATELY).values()
            games = catalogue(session)
        played = {game.name: game for now in latest if (game := games.named(now.game))}
        others = sorted((g for g in games if g.name not in played), key=lambda game: game.name)
        names = (name for now in latest for side in now.sides for name in side.players)
        return Regulars([*played.values(), *others], len(played), list(dict.fromkeys(names)))

    @contextmanager
    def _reviewing(self, only: Filter) -> Iterator[tuple[Session, Scope]]:
        with self._database.reading() as session:
            yield session, resolve_filter(session, only)


def at_least_one(parties: Iterator[Partie], left_out: dict[int, GameError]) -> Iterator[Partie]:
    """Give the parties back, or raise the first one's fault if all are left out."""
    if (first := next(parties, None)) is None:
        raise next(iter(left_out.values()))
    return chain([first], parties)
