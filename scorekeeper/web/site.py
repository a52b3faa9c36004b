"""The served pages. Each is read in short transactions, and rendered outside them."""

import datetime
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from scorekeeper.core.errors import NotFoundError, ScorekeeperError
from scorekeeper.review.figures import By, Filter, Ranked, Record
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.views import phrases
from scorekeeper.web.page import Links, templates

# Relative, so that they stay under a secret address.
_LINKS = Links(lambda name: f"player?{urlencode({'name': name})}", "partie?id={}".format)
_PARTIES_ON_A_PAGE = 30
UNREADABLE = "The scores cannot be read just now. The scorekeeper's `check` can say why."

Query = Mapping[str, str]


def render(page: str, title: str, **values: Any) -> str:
    return (
        templates()
        .get_template("served.html")
        .render(page=page, title=title, links=_LINKS, **values)
    )


def render_board(book: Scorebook | None) -> Markup:
    """With no book, it says that the database cannot be read."""
    parties, why = (book.board(), "") if book else ([], UNREADABLE)
    return Markup(
        templates().get_template("board.html").render(parties=parties, why=why, links=_LINKS)
    )


class Site:
    def __init__(self, book: Scorebook) -> None:
        self._book = book
        # Rating a large club takes a second, so it is done once for each change.
        self._ranked = lru_cache(maxsize=8)(self._rank)
        self._records = lru_cache(maxsize=8)(self._find_records)
        self.pages: dict[str, Callable[[Query], str]] = {
            page.__name__: page
            for page in (self.leaderboard, self.players, self.player, self.parties, self.partie)
        }

    def leaderboard(self, query: Query) -> str:
        today, on = datetime.date.today(), query.get("on", "")
        only = Filter(on=on or None)
        try:
            by, days = By.read(query.get("by", By.RATING)), only.days()
        except ScorekeeperError as error:
            raise NotFoundError(str(error)) from None
        # By the days themselves, since "today" moves on.
        since, until = (None if day is None else str(day) for day in days)
        only, version = Filter(since=since, until=until), self._book.version()
        periods = {
            "Today": "today",
            f"{today:%B}": f"{today:%Y-%m}",
            str(today.year): str(today.year),
        }
        return render(
            "leaderboard",
            "Leaderboard",
            rows=self._ranked(version, only),
            records=self._records(version, only),
            by=by,
            on=on,
            period=phrases.period(only),
            periods=periods | {"All time": ""},
        )

    def players(self, query: Query) -> str:
        return render("players", "Players", people=self._book.people())

    def player(self, query: Query) -> str:
        stats = self._book.stats(query.get("name", ""))
        rows = [
            row
            for row in self._ranked(self._book.version(), Filter())
            if stats.player in row.players
        ]
        listing = self._listing("player", query, Filter(player=stats.player))
        return render("player", stats.player, stats=stats, rows=rows, **listing)

    def parties(self, query: Query) -> str:
        return render("parties", "Parties", **self._listing("parties", query, Filter()))

    def partie(self, query: Query) -> str:
        partie = _number(query, "id")
        [found] = self._book.whole_parties(Filter(ids=[partie]))
        return render("partie", f"Partie {partie}", partie=found)

    def _rank(self, version: Hashable, only: Filter) -> list[Ranked]:
        return self._book.leaderboard(only)

    def _find_records(self, version: Hashable, only: Filter) -> list[Record]:
        return self._book.records(only)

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
        raise NotFoundError("There is no such page.")
    return int(word)
