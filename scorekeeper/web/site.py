"""The served pages. Each is read in short transactions, and has a template of its name."""

import datetime
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.messages import month, tr
from scorekeeper.partie.night import WINS
from scorekeeper.review.figures import By, Filter
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web.page import Links, templates

# Relative, so that they stay under a secret address.
_LINKS = Links(lambda name: f"player?{urlencode({'name': name})}", "partie?id={}".format)
_PARTIES_ON_A_PAGE = 30

Query = Mapping[str, str]
Values = dict[str, Any]
Page = Callable[[Query], Values]


def render(page: str, **values: Any) -> str:
    return templates().get_template(f"{page}.html").render(page=page, links=_LINKS, **values)


class Site:
    def __init__(self, book: Scorebook) -> None:
        self._book = book
        # Rating a large club takes a second, so it is done once for each change.
        self._rankings = lru_cache(maxsize=8)(lambda version, only: book.leaderboard(only))
        self._records = lru_cache(maxsize=8)(lambda version, only: book.records(only))
        self.pages = (
            self.leaderboard,
            self.players,
            self.player,
            self.parties,
            self.partie,
            self.nights,
            self.night,
            self.season,
        )

    def leaderboard(self, query: Query) -> Values:
        today, on = datetime.date.today(), query.get("on", "")
        by, days = By.read(query.get("by", By.RATING)), Filter(on=on or None).days()
        # By the days themselves, since "today" moves on.
        since, until = (None if day is None else str(day) for day in days)
        only, version = Filter(since=since, until=until), self._book.version()
        periods = {tr("Today"): "today", month(today): f"{today:%Y-%m}"}
        periods |= {str(today.year): str(today.year), tr("All time"): ""}
        rows, records = self._rankings(version, only), self._records(version, only)
        return {
            "rows": rows,
            "records": records,
            "by": by,
            "on": on,
            "only": only,
            "periods": periods,
        }

    def players(self, query: Query) -> Values:
        return {"people": self._book.people()}

    def player(self, query: Query) -> Values:
        stats = self._book.stats(query.get("name", ""))
        rows = self._rankings(self._book.version(), Filter())
        listing = self._listing("player", query, Filter(player=stats.player))
        return {"stats": stats, "rows": rows, **listing}

    def parties(self, query: Query) -> Values:
        return self._listing("parties", query, Filter())

    def partie(self, query: Query) -> Values:
        [found] = self._book.whole_parties(Filter(ids=[_number(query, "id")]))
        return {"partie": found}

    def nights(self, query: Query) -> Values:
        return {"nights": self._book.nights()}

    def night(self, query: Query) -> Values:
        night = self._book.night(_number(query, "id"), query.get("by", WINS))
        return {"night": night}

    def season(self, query: Query) -> Values:
        years = self._book.years()
        only = Filter(on=query.get("on", str(years[0]) if years else "") or None)
        best = _number(query, "best") if query.get("best") else None
        rows = self._book.season(only, best)
        return {"rows": rows, "only": only, "best": best, "years": years}

    def _listing(self, path: str, query: Query, only: Filter) -> dict[str, Any]:
        page = max(_number(query, "page"), 1)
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
