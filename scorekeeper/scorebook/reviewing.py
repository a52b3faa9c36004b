"""Questions about past parties."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session

from scorekeeper.partie.standings import Standings
from scorekeeper.review import history, ratings, records, stats, versus
from scorekeeper.review.figures import Career, Filter, Person, Ranked, Record, Stats, Versus
from scorekeeper.review.scope import Scope, read_scope
from scorekeeper.scorebook.base import Base
from scorekeeper.scorebook.values import Club

EVERYTHING = Filter()


class Reviewing(Base):
    def history(self, only: Filter = EVERYTHING, limit: int | None = None) -> dict[int, Standings]:
        """The standings of each partie by its ID, the newest first."""
        with self._reviewing(only) as (session, scope):
            return history.history(session, scope, limit)

    def people(self, only: Filter = EVERYTHING) -> list[Person]:
        with self._reviewing(only) as (session, scope):
            return history.people(session, scope)

    def stats(self, player: str, only: Filter = EVERYTHING) -> Stats:
        with self._reviewing(only) as (session, scope):
            return stats.stats(session, player, scope)

    def versus(self, first: str, second: str, only: Filter = EVERYTHING) -> Versus:
        with self._reviewing(only) as (session, scope):
            return versus.versus(session, first, second, scope)

    def leaderboard(self, only: Filter = EVERYTHING, *, teams: bool = False) -> list[Ranked]:
        with self._reviewing(only) as (session, scope):
            return ratings.leaderboard(session, scope, teams=teams)

    def career(self, player: str, only: Filter = EVERYTHING) -> Career:
        with self._reviewing(only) as (session, scope):
            return ratings.career(session, player, scope)

    def records(self, only: Filter = EVERYTHING) -> list[Record]:
        with self._reviewing(only) as (session, scope):
            return records.records(session, scope)

    def club(self, only: Filter = EVERYTHING) -> Club:
        with self._reviewing(only) as (session, scope):
            _, parties = history.sheets(session, scope)
            overview = history.history(session, scope)
            shown = scope._replace(player=None, parties=list(overview))
            ranked = ratings.leaderboard(session, shown)
            return Club(overview, parties, ranked, records.records(session, shown))

    @contextmanager
    def _reviewing(self, only: Filter) -> Iterator[tuple[Session, Scope]]:
        with self._database.reading() as session:
            yield session, read_scope(session, only)
