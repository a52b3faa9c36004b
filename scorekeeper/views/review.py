"""History, statistics, ratings and records in the terminal."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.core.messages import listed
from scorekeeper.core.text import plural
from scorekeeper.review.figures import (
    FEW_PARTIES,
    By,
    GameStats,
    Meetings,
    Ranked,
    Record,
    Stats,
    Versus,
)
from scorekeeper.views import phrases
from scorekeeper.views.history import history_lines
from scorekeeper.views.layout import Lines, grid, heading, prose, terms

PROVISIONAL = f"? rests on fewer than {FEW_PARTIES} parties"


def stats_lines(stats: Stats, width: int) -> Lines:
    lines: Lines = []
    for game in stats.games:
        lines += heading(f"{stats.player} at {phrases.title(game.game)}", width)
        lines += terms(figures(game), width)
    return lines[1:]


def figures(stats: GameStats) -> list[tuple[str, str]]:
    hands = stats.hands
    rows = [("Parties", str(stats.parties))]
    if stats.parties:
        rows += [
            ("Wins", f"{stats.wins} ({phrases.percent(stats.wins, stats.parties)})"),
            ("Streak", f"{stats.current_streak} now, {stats.longest_streak} at best"),
        ]
    rows.append(("Hands", f"{hands.hands}, for {plural(hands.points, 'point')}"))
    if hands.hands:
        rows.append(("A hand", f"mean {hands.mean:.1f}, best {hands.best}, worst {hands.worst}"))
    if partner := stats.best_partner:
        rows.append(
            ("Best partner", f"{partner.player} (won {partner.times} of {partner.parties})")
        )
    if rival := stats.toughest_opponent:
        rows.append(
            ("Toughest opponent", f"{rival.player} (ahead in {rival.times} of {rival.parties})")
        )
    for feat in stats.feats:
        if feat.hands:
            shown = f" in the {plural(feat.hands, 'hand')} typed in full"
            basis = shown if feat.hands < hands.hands else ""
            rows.append((feat.label, f"{feat.times}{basis}"))
    if stats.penalties:
        rows.append(("Penalties", ", ".join(f"{kind} {n}" for kind, n in stats.penalties.items())))
    return rows


def versus_lines(versus: Versus, width: int) -> Lines:
    first, second = versus.players
    if not versus.games:
        return prose(f"{first} and {second} have finished no partie together.", width)
    sections = {phrases.title(game): meetings for game, meetings in versus.games.items()}
    if len(sections) > 1:
        sections["All games"] = versus.overall
    lines: Lines = []
    for title, meetings in sections.items():
        lines += heading(title, width) + terms(_meetings(meetings, first, second), width)
    lines += heading("Lately", width)
    for name, last in zip(versus.players, versus.last_ahead, strict=True):
        if last:
            lines += prose(f"{name} was last ahead on {last[1]}, in partie {last[0]}.", width)
    lines += history_lines(versus.recent, width)
    return lines[1:]


def _meetings(met: Meetings, first: str, second: str) -> list[tuple[str, str]]:
    rows = []
    if met.parties:
        level = f", level in {met.level}" if met.level else ""
        ahead = f"{first} ahead in {met.ahead[0]}, {second} in {met.ahead[1]}{level}"
        rows.append(("As opponents", f"{plural(met.parties, 'partie')}: {ahead}"))
    if met.as_partners:
        rows.append(
            ("As partners", f"{plural(met.as_partners, 'partie')}: won {met.won_as_partners}")
        )
    return rows


COLUMNS = {
    By.RATING: ("Rating", "Wins", "Rate"),
    By.WINS: ("Wins", "Margin", "Rate"),
    By.POINTS: ("Points", "Wins", "Margin"),
}


def ranked_cells(row: Ranked, by: By = By.RATING) -> list[str]:
    cells = {
        "Rating": f"{row.rating:z.1f}{'?' if row.provisional else ' '}",
        "Wins": f"{row.wins}/{row.parties}",
        "Rate": phrases.percent(row.wins, row.parties),
        "Points": str(row.points),
        "Margin": f"{row.margin:+}" if row.margin else "0",
    }
    return [cells[column] for column in COLUMNS[by]]


def ranking(row: Ranked, by: By, period: str) -> str:
    """What is ranked in that row's game, and over what period."""
    fewest = "fewest " if by is By.POINTS and row.fewer_is_better else ""
    return f"by {fewest}{by}, {period}"


def leaderboard_lines(rows: Sequence[Ranked], by: By, period: str, width: int) -> Lines:
    lines: Lines = []
    for game, (*group,) in groupby(rows, key=lambda row: row.game):
        cells = [[str(row.rank), "+".join(row.players), *ranked_cells(row, by)] for row in group]
        lines += heading(f"{phrases.title(game)} {ranking(group[0], by, period)}", width)
        lines += grid(["#", "Player", *COLUMNS[by]], cells, width, right=(0, 2, 3, 4))
    if by is By.RATING and any(row.provisional for row in rows):
        lines += prose(PROVISIONAL, width, "dim")
    return lines[1:]


def record_holder(record: Record) -> str:
    value = f"{plural(record.value, record.unit)}, " if record.unit else ""
    return value + listed(record.players)


def record_origin(record: Record) -> str:
    hand = f", hand {record.hand}" if record.hand else ""
    return f"partie {record.partie}{hand}, {record.date}"


def records_lines(records: Sequence[Record], whose: str | None, width: int) -> Lines:
    lines: Lines = []
    for game, group in groupby(records, key=lambda record: record.game):
        name = phrases.title(game)
        lines += heading(f"{whose}'s own records at {name}" if whose else name, width)
        lines += terms(
            [(r.label, f"{record_holder(r)} ({record_origin(r)})") for r in group], width
        )
    return lines[1:]
