"""Words statistics, leaderboards and records."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message, ngettext, number, tr
from scorekeeper.core.ranking import ranked
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.penalty import IN_POINTS
from scorekeeper.engine.scoring import Luck
from scorekeeper.review.figures import (
    FEW_PARTIES,
    GameStats,
    Meetings,
    RankBy,
    Ranked,
    Record,
    Versus,
)
from scorekeeper.views.wording import phrases

PROVISIONAL = Message("? rests on fewer than {few} parties", few=FEW_PARTIES)
WAYS = {
    RankBy.RATING: Message("By rating"),
    RankBy.WINS: Message("By wins"),
    RankBy.POINTS: Message("By points"),
}
_HANDS_TO_JUDGE = 20
_TRENDS = {
    "better": Message("Better: beat {recent} of opponents in the last ten, and {before} before."),
    "worse": Message("Worse: beat {recent} of opponents in the last ten, and {before} before."),
    "steady": Message("Steady: beat {recent} of opponents in the last ten, and {before} before."),
}
_RECORDS = {
    "biggest-hand": Message("Biggest hand"),
    "biggest-comeback": Message("Biggest comeback"),
    "shortest-partie": Message("Shortest partie"),
    "longest-partie": Message("Longest partie"),
    "longest-streak": Message("Longest streak"),
}


def figures(stats: GameStats) -> list[tuple[str, str]]:
    """Give a player's figures in one game, each with its label."""
    hands = stats.hands
    rows = {tr("Parties"): str(stats.parties)}
    if stats.parties:
        rows[tr("Wins")] = f"{stats.wins} ({phrases.percent(stats.wins, stats.parties)})"
        rows[tr("Streak")] = tr(
            "{now} now, {best} at best", now=stats.current_streak, best=stats.longest_streak
        )
    rows[tr("Hands")] = tr(
        "{hands}, for {points}", hands=hands.hands, points=phrases.points(hands.points)
    )
    if hands.hands:
        rows[tr("A hand")] = tr(
            "mean {mean:.1f}, best {best}, worst {worst}", mean=hands.mean, **hands._asdict()
        )
    if contracts := stats.contracts:
        rows[tr("Contracts")] = tr("made {made} of {played}", **contracts._asdict())
    if partner := stats.best_partner:
        rows[tr("Best partner")] = tr("{player} (won {times} of {parties})", **partner._asdict())
    if rival := stats.toughest_opponent:
        rows[tr("Toughest opponent")] = tr(
            "{player} (ahead in {times} of {parties})", **rival._asdict()
        )
    if trend := stats.trend:
        rows[tr("Form")] = _TRENDS[trend.trend].format(
            recent=f"{trend.recent:.0%}", before=f"{trend.before:.0%}"
        )
    if luck := stats.luck:
        rows[tr("Luck")] = _luck(luck)
    for feat in filter(attrgetter("hands"), stats.feats):
        some = ngettext(
            "{times} in the {count} hand typed in full",
            "{times} in the {count} hands typed in full",
            feat.hands,
            times=feat.times,
        )
        rows[str(feat.label)] = some if feat.hands < hands.hands else str(feat.times)
    if stats.penalties:
        rows[tr("Penalties")] = ", ".join(
            f"{_penalty(kind)} {n}" for kind, n in stats.penalties.items()
        )
    return list(rows.items())


def _penalty(kind: str) -> str:
    return tr("in points") if kind == IN_POINTS else local_word(kind)


def _luck(luck: Luck) -> str:
    figures = ngettext(
        "{points} in melds in the {count} hand typed in full, where the pack gives {expected:.1f}.",
        "{points} in melds in the {count} hands typed in full, where the pack gives "
        "{expected:.1f}.",
        luck.hands,
        points=phrases.points(luck.points),
        expected=luck.expected,
    )
    if luck.hands < _HANDS_TO_JUDGE:
        return f"{figures} {tr('That is too few hands to judge.')}"
    if abs(luck.points - luck.expected) <= 2 * luck.variance**0.5:
        return f"{figures} {tr('That is within chance.')}"
    is_more = luck.points > luck.expected
    verdict = tr("That is unusually lucky.") if is_more else tr("That is unusually unlucky.")
    return f"{figures} {verdict}"


def wins_over_all(rows: Sequence[Ranked]) -> list[tuple[int, tuple[str, ...], str]]:
    """Rank a leaderboard's players by their wins in all its games, if it has several."""
    wins, parties = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for row in rows if len({row.game for row in rows}) > 1 else ():
        wins[row.players] += row.wins
        parties[row.players] += row.parties
    in_order = ranked(sorted(parties, key=lambda each: alphabetical(each[0])), wins.__getitem__)
    return [(rank, players, f"{wins[players]}/{parties[players]}") for rank, players in in_order]


def meetings_by_title(versus: Versus) -> dict[str, Meetings]:
    """Give two players' meetings in all games if there are several, and in each by its title."""
    games = {phrases.title(game): meetings for game, meetings in versus.games.items()}
    return ({tr("All games"): versus.overall} if len(games) > 1 else {}) | games


def meeting_rows(met: Meetings, first: str, second: str) -> list[tuple[str, str]]:
    """Say how two players have fared as opponents and as partners, each with its label."""
    rows = []
    if met.parties:
        text = Message("{first} ahead in {ahead}, {second} in {behind}")
        if met.level:
            text = Message("{first} ahead in {ahead}, {second} in {behind}, level in {level}")
        ahead = text.format(
            first=first,
            second=second,
            ahead=met.ahead[0],
            behind=met.ahead[1],
            level=met.level,
        )
        rows.append((tr("As opponents"), f"{phrases.parties(met.parties)}: {ahead}"))
    if met.as_partners:
        won = tr("won {times}", times=met.won_as_partners)
        rows.append((tr("As partners"), f"{phrases.parties(met.as_partners)}: {won}"))
    return rows


def columns(by: RankBy) -> list[str]:
    """Give the headings of a leaderboard, after the rank and the name."""
    return _picked(by, tr("Rating"), tr("Wins"), tr("Rate"), tr("Points"), tr("Margin"))


def ranked_cells(row: Ranked, by: RankBy = RankBy.RATING) -> list[str]:
    """Give a row's figures under those headings."""
    rating, wins = (
        f"{number(row.rating, 'z.1f')}{'?' if row.provisional else ' '}",
        f"{row.wins}/{row.parties}",
    )
    margin = f"{row.margin:+}" if row.margin else "0"
    return _picked(
        by, rating, wins, phrases.percent(row.wins, row.parties), str(row.points), margin
    )


def _picked(by: RankBy, rating: str, wins: str, rate: str, points: str, margin: str) -> list[str]:
    if by is RankBy.RATING:
        return [rating, wins, rate]
    return [wins, margin, rate] if by is RankBy.WINS else [points, wins, margin]


def ranking(row: Ranked, by: RankBy, period: str) -> str:
    """Say what the leaderboard of that row's game is ranked by, and over what period."""
    points = tr("by fewest points") if row.fewer_is_better else tr("by points")
    ways = {RankBy.RATING: tr("by rating"), RankBy.WINS: tr("by wins"), RankBy.POINTS: points}
    return f"{ways[by]}, {period}"


def record_label(record: Record) -> str:
    return str(_RECORDS.get(record.key) or record.key.capitalize())


def record_value(record: Record) -> str:
    """Write a record's figure with a comma after it, or nothing if it has none."""
    wins = ngettext("{count} win", "{count} wins", record.value)
    units = {
        "point": phrases.points(record.value),
        "hand": phrases.hands(record.value),
        "win": wins,
    }
    return f"{units[record.unit]}, " if record.unit else ""


def record_origin(record: Record) -> str:
    """Say in which partie and on which day a record was set."""
    if record.hand:
        return tr("partie {partie}, hand {hand}, {date}", **record._asdict())
    return tr("partie {partie}, {date}", **record._asdict())
