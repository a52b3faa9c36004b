"""Reads what the served pages show."""

import datetime
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlencode

from scorekeeper.core.errors import (
    AmbiguousError,
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    StorageError,
    UnreadableError,
)
from scorekeeper.core.messages import month, tr
from scorekeeper.review.figures import Filter, RankBy
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web.page import Links, chances_of, templates

# Relative, so that they stay under a secret address.
_LINKS = Links(lambda name: f"player?{urlencode({'name': name})}", "partie?id={}".format)
_PARTIES_ON_A_PAGE = 30
_T = TypeVar("_T")

Query = Mapping[str, str]
Values = dict[str, Any]
Page = Callable[[Query], Values]


def render(page: str, **values: Any) -> str:
    """Render the template of a page."""
    return templates().get_template(f"{page}.html").render(page=page, links=_LINKS, **values)


class Site:
    """The pages that only read. Each method gives the values for the template of its name."""

    def __init__(self, book: Scorebook) -> None:
        self._book = book
        self._version: Hashable = None
        self._remembered = lru_cache(maxsize=8)(lambda work, *given: work(*given))
        self.pages: list[Page] = [self.leaderboard, self.players, self.player, self.versus]
        self.pages += self.parties, self.partie, self.nights, self.night, self.season

    def _once(self, work: Callable[..., _T], *given: Hashable) -> _T:
        """Cache slow work, such as ratings and chances, until the database changes."""
        if (version := self._book.version()) != self._version:
            self._version = version
            self._remembered.cache_clear()
        result: _T = self._remembered(work, *given)
        return result

    def leaderboard(self, query: Query) -> Values:
        today, on = datetime.date.today(), query.get("on", "")
        by, days = RankBy.parse(query.get("by", RankBy.RATING)), Filter(on=on or None).days()
        # By the days themselves, since "today" moves on.
        since, until = (None if day is None else str(day) for day in days)
        only, months = Filter(since=since, until=until), self._book.months()
        periods = {tr("Today"): "today", month(today): f"{today:%Y-%m}"}
        periods |= {str(today.year): str(today.year), tr("All time"): ""}
        # Every year, and the months of the one that is shown.
        earlier = {str(each.year): str(each.year) for each in months if each.year != today.year}
        year = (days[0] or today).year
        earlier |= {
            f"{month(each)} {year}": f"{each:%Y-%m}"
            for each in months
            if each.year == year and each != today.replace(day=1)
        }
        rows, records = (
            self._once(self._book.leaderboard, only),
            self._once(self._book.records, only),
        )
        games, game = list(dict.fromkeys(row.game for row in rows)), query.get("game", "")
        if game in games:
            rows = [row for row in rows if row.game == game]
            records = [record for record in records if record.game == game]
        return {"rows": rows, "records": records, "by": by, "on": on, "only": only} | {
            "games": games,
            "game": game if game in games else "",
            "periods": periods,
            "earlier": earlier,
        }

    def players(self, query: Query) -> Values:
        return {"people": self._book.people()}

    def player(self, query: Query) -> Values:
        stats = self._book.stats(query.get("name", ""))
        rows = self._once(self._book.leaderboard, Filter())
        listing = self._listing(
            "player", query, Filter(player=stats.player), _number(query, "page")
        )
        return {"stats": stats, "rows": rows, "rivals": self._book.rivals(stats.player), **listing}

    def versus(self, query: Query) -> Values:
        pair = self._book.versus(query.get("name", ""), query.get("other", ""))
        return {
            "pair": pair,
            **self._listing("versus", query, Filter(others=pair.players), _number(query, "page")),
        }

    def parties(self, query: Query) -> Values:
        words, player, on = (query.get(key, "").strip() for key in ("words", "player", "on"))
        only = Filter(player=player or None, on=on or None, words=words.split())
        page = _number(query, "page")
        search = {"query": query, "people": self._book.known_players(), "refusal": None}
        try:
            return search | self._listing("parties", query, only, page)
        except StorageError:
            raise
        except ScorekeeperError as error:
            return search | {"overview": {}, "newer": None, "older": None, "refusal": error}

    def partie(self, query: Query) -> Values:
        [found] = self._book.whole_parties(Filter(ids=[_number(query, "id")]))
        chances = self._once(chances_of, self._book, found.id, found.standings.hands)
        return {"partie": found, "chances": chances}

    def nights(self, query: Query) -> Values:
        return {"nights": self._book.nights()}

    def night(self, query: Query) -> Values:
        night = self._book.night(_number(query, "id"), query.get("by"))
        return {"night": night, "recap": self._once(self._book.recap, Filter(night=night.id))}

    def season(self, query: Query) -> Values:
        years = sorted({night.date.year for night in self._once(self._book.nights)}, reverse=True)
        since, until = (query.get(key, "").strip() or None for key in ("since", "until"))
        latest = str(years[0]) if years and not (since or until) else ""
        only = Filter(since=since, until=until, on=query.get("on", latest) or None)
        best, by = _number(query, "best") if query.get("best") else None, query.get("by") or None
        chosen = {"only": only, "best": best, "by": by or "", "years": years, "refusal": None}
        try:
            rows = self._book.season(only, best, by)
        except (IllegalError, UnreadableError, AmbiguousError) as error:
            return chosen | {"rows": [], "unfinished": [], "refusal": error.cause}
        return {"rows": rows, "unfinished": self._book.unfinished_tables(only), **chosen}

    def _listing(self, path: str, query: Query, only: Filter, page: int) -> dict[str, Any]:
        page = max(page, 1)
        found = self._book.history(only, _PARTIES_ON_A_PAGE + 1, (page - 1) * _PARTIES_ON_A_PAGE)
        newer, older = (f"{path}?{urlencode({**query, 'page': page + by})}" for by in (-1, 1))
        return {
            "overview": dict(list(found.items())[:_PARTIES_ON_A_PAGE]),
            "newer": page > 1 and newer,
            "older": len(found) > _PARTIES_ON_A_PAGE and older,
        }


def _number(query: Query, key: str) -> int:
    word = query.get(key, "1")
    if not word.isdecimal() or len(word) > 12:
        raise NotFoundError
    return int(word)
