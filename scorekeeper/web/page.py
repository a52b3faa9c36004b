"""Sets up the templates, and exports parties as one web page."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scorekeeper.core.errors import GameError, IllegalError, NotFoundError
from scorekeeper.core.languages import NAMES
from scorekeeper.core.messages import day, language, ngettext, number, tr
from scorekeeper.core.text import alphabetical
from scorekeeper.partie.standings import Standings, State, scores_while_seated
from scorekeeper.review.figures import (
    LONGEST_STORY,
    Chances,
    Filter,
    RankBy,
    Ranked,
    Record,
    rank_leaderboard,
)
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.reviewing import EVERYTHING
from scorekeeper.scorebook.values import Export
from scorekeeper.views.wording import corrections, night, phrases, review, story
from scorekeeper.views.wording.items import by_side
from scorekeeper.views.wording.phrases import house_rules
from scorekeeper.web.chart import chart
from scorekeeper.web.sheet import column_groups, isolated

_MOST_UNFOLDED = 8


class Links(NamedTuple):
    """Two functions that give the address of a player's page, if it has one, and of a partie's."""

    player: Callable[[str], str | None]
    partie: Callable[[int], str]


def team(players: Sequence[str], links: Links | None = None, between: str = " + ") -> Markup:
    """Write a side's names as HTML, each as a link if it leads somewhere."""

    def linked(player: str) -> Markup:
        name, link = Markup("<bdi>{}</bdi>").format(player), links and links.player(player)
        return Markup('<a href="{}">{}</a>').format(link, name) if link else name

    return Markup(between).join(map(linked, players))


@cache
def templates() -> Environment:
    """Make the Jinja2 environment, with the helpers that the templates call."""
    environment = Environment(
        loader=PackageLoader("scorekeeper.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (
        column_groups,
        chart,
        house_rules,
        isolated,
        team,
        by_game,
        rank_leaderboard,
        RankBy,
        tr,
        ngettext,
        day,
    )
    environment.globals |= {each.__name__: each for each in helpers}
    environment.globals |= {
        "phrases": phrases,
        "corrections": corrections,
        "review": review,
        "of_night": night,
        "by_side": by_side,
        "story": story,
        "race": scores_while_seated,
        "number": number,
        "today": datetime.date.today,
        "languages": NAMES,
        "language": language.get,
    }
    return environment


def by_game(rows: Iterable[Ranked | Record]) -> list[tuple[str, list[Ranked | Record]]]:
    """Group rows that are sorted by game."""
    return [(game, list(group)) for game, group in groupby(rows, key=lambda row: row.game)]


def export_page(book: Scorebook, only: Filter = EVERYTHING) -> Export:
    """Write the chosen parties as one HTML file that needs no network and no JavaScript."""
    club = book.club(only)
    members = _members(club.overview) if len(club.overview) > 1 else {}
    anchors = {name: f"#player-{at}" for at, name in enumerate(members, 1) if not club.night}
    first, now = next(iter(club.overview.items()))
    chunks = (
        templates()
        .get_template("export.html")
        .generate(
            club=club,
            chances=None if members else chances_of(book, first, now.hands),
            members=members,
            finished=_finished(club.overview.values()),
            only=only,
            when=phrases.span([now.date for now in club.overview.values()]),
            folded=len(club.overview) > _MOST_UNFOLDED,
            links=Links(anchors.get, "#partie-{}".format),
        )
    )
    return Export(len(club.overview), chunks, book.path, club.left_out)


def export_season(book: Scorebook, only: Filter, best: int | None, by: str | None) -> Export:
    """Write the season's table alone as one HTML file, which prints on A4."""
    if not (rows := book.season(only, best, by)):
        raise NotFoundError("No night was played in this time.")
    played = {(row.game, each.night) for row in rows for each in row.by_night}
    nights = Counter(game for game, _ in played).values()
    values = {"rows": rows, "nights": nights, "unfinished": book.unfinished_tables(only)}
    chunks = templates().get_template("notice.html").generate(only=only, best=best, **values)
    return Export(0, chunks, book.path, {})


def chances_of(book: Scorebook, partie: int, hands: int) -> Chances | None:
    """Work out a partie's chances for its page, unless it has none or is too long."""
    with suppress(IllegalError, GameError):
        return book.chances(partie) if hands <= LONGEST_STORY else None
    return None


def _members(overview: Mapping[int, Standings]) -> dict[str, list[int]]:
    """Give the IDs of each player's parties, the newest first."""
    parties = defaultdict(list)
    for partie, now in overview.items():
        for side in now.sides:
            for name in (*side.players, *side.former):
                parties[name].append(partie)
    return {name: parties[name] for name in sorted(parties, key=alphabetical)}


def _finished(parties: Iterable[Standings]) -> Counter[str]:
    """Count the parties that each player has played to the end, as `players` does."""
    sides = (side for now in parties if now.state is State.FINISHED for side in now.sides)
    return Counter(name for side in sides if not side.left for name in side.players)
