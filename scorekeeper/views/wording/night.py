"""Words a night's state and its ranking."""

import datetime
from collections.abc import Sequence
from itertools import groupby

from scorekeeper.core import messages
from scorekeeper.core.messages import Message, ngettext, tr
from scorekeeper.core.text import id_ranges
from scorekeeper.night.night import PLACES, POINTS, Night, NightRank, NightTable, SeasonRank

_MOST_NAMED = 6
SEASON_WAYS = {PLACES: Message("By places"), POINTS: Message("By points")}


def sitting_out(names: Sequence[str]) -> str:
    return ngettext("{names:and} sits out.", "{names:and} sit out.", len(names), names=names)


def standing_in(table: NightTable) -> str:
    """Say who plays at a table without counting there."""
    return ngettext(
        "{names:and} stands in at table {table}, which does not count for them.",
        "{names:and} stand in at table {table}, which does not count for them.",
        len(table.stand_ins),
        names=table.stand_ins,
        table=table.number,
    )


def present(night: Night) -> list[str]:
    """Name those who are present, with each pair as one."""
    pair_of = {
        name: "+".join(pair)
        for pair in night.pairs
        if set(pair) <= set(night.present)
        for name in pair
    }
    return list(dict.fromkeys(pair_of.get(name, name) for name in night.present))


def leaders(night: Night) -> str:
    """Say who is ahead at a night, or who has won it."""
    names, count = night.leaders, len(night.leaders)
    if not names:
        return tr("No partie has been finished.")
    if night.leaders_are_partners and (night.is_open or night.unfinished):
        return tr("{names:and} are ahead together.", names=names)
    if night.leaders_are_partners:
        return tr("{names:and} won the night together.", names=names)
    if night.is_open or night.unfinished:
        return ngettext(
            "{names:and} is ahead.", "{names:and} are level at the top.", count, names=names
        )
    return ngettext(
        "{names:and} won the night.", "{names:and} shared the night's win.", count, names=names
    )


def still_playing(night: Night, tables: Sequence[NightTable]) -> str:
    """Say which tables are still playing. Those of an earlier round go by their parties."""
    last, numbers = night.rounds[-1], [table.number for table in tables]
    if any(table not in last.tables for table in tables):
        return _still_open(tables)
    if len(night.rounds) == 1:
        return ngettext(
            "Table {numbers:and} is still playing.",
            "Tables {numbers:and} are still playing.",
            len(tables),
            numbers=numbers,
        )
    return ngettext(
        "In round {round}, table {numbers:and} is still playing.",
        "In round {round}, tables {numbers:and} are still playing.",
        len(tables),
        round=last.number,
        numbers=numbers,
    )


def _still_open(tables: Sequence[NightTable]) -> str:
    """Name unfinished tables by their parties, and say how to go to one."""
    if len(tables) > _MOST_NAMED:
        ids = id_ranges(sorted(table.partie for table in tables))
        return tr("Parties {ids} are still playing. `resume ID` goes to one.", ids=ids)
    named = [tr("table {table} (partie {partie})", table=t.number, partie=t.partie) for t in tables]
    return tr("Still playing: {tables:and}. `resume ID` goes there.", tables=named)


def columns(night: Night) -> list[str]:
    """Give the headings of a night's ranking, after the rank and the name."""
    last = tr("Total") if night.by == POINTS else tr("Mean")
    return [tr("Wins"), *[tr("Out")] * has_sit_outs(night), tr("Points"), last]


def cells(row: NightRank, night: Night) -> list[str]:
    """Give a player's figures under those headings."""
    figure = float(row.total if night.by == POINTS else row.mean)
    is_whole = night.by == POINTS and figure.is_integer()
    byes = [str(row.sat_out or "")] * has_sit_outs(night)
    return [
        f"{row.wins}/{row.parties}",
        *byes,
        str(row.points),
        messages.number(figure, ".0f" if is_whole else ".1f") if row.parties else "-",
    ]


def worth(row: NightRank) -> str:
    """Write a player's wins as they rank, with a half for each round that was sat out."""
    whole, half = divmod(2 * row.wins + row.sat_out, 2)
    return f"{whole or ''}½" if half else str(whole)


def board_cells(row: NightRank, night: Night) -> dict[str, str]:
    """Give the two figures that rank a player on the board, by their headings."""
    figure = cells(row, night)[-1]
    if night.by == POINTS:
        return {tr("Wins"): str(row.wins), tr("Total"): figure}
    return {tr("Wins"): worth(row), tr("Mean"): figure}


def ranking_title(night: Night) -> str:
    return tr("Ranking by points") if night.by == POINTS else tr("Ranking by wins")


def footnote(night: Night) -> str:
    """Explain what a round that was sat out is worth, if there was one."""
    if not has_sit_outs(night):
        return ""
    if night.by == POINTS:
        return tr("Out: rounds sat out, each worth the player's own mean.")
    return tr("Out: rounds sat out, each worth half a win.")


def board_footnotes(night: Night) -> list[str]:
    """Explain what the board's ranking lacks: open tables, and a column for rounds sat out."""
    notes = [tr("A table counts once it has finished.")] * night.is_open
    if not has_sit_outs(night):
        return notes
    if night.by == POINTS:
        return [*notes, tr("A round sat out counts at the player's own mean.")]
    return [*notes, tr("A round sat out counts as half a win.")]


def has_sit_outs(night: Night) -> bool:
    return any(row.sat_out for row in night.ranking)


def seasons(rows: Sequence[SeasonRank]) -> list[tuple[str, str, list[SeasonRank]]]:
    """Group a season's rows into tables, each with its game and what it goes by."""
    return [(*key, list(group)) for key, group in groupby(rows, lambda row: (row.game, row.by))]


def who(night: Night) -> str:
    """Give the heading of a ranking's names."""
    return tr("Pair") if night.pairs else tr("Player")


def season_table(rows: Sequence[SeasonRank], most_nights: int) -> tuple[list[str], list[list[str]]]:
    """Give the headings and each player's figures of one game's season, after the names.

    Up to `most_nights` have a column each, in which a night that does not count is in brackets.
    """
    nights = sorted({(each.date, each.night) for row in rows for each in row.by_night})
    nights = nights if 1 < len(nights) <= most_nights else []

    def figures(row: SeasonRank) -> list[str]:
        earned = {
            each.night: _points(each.points) if each.counts else f"({_points(each.points)})"
            for each in (row.by_night if nights else ())
        }
        whole = _points(row.points), str(row.nights), messages.number(row.mean)
        return [*whole, *(earned.get(night, "") for _, night in nights)]

    days = (messages.day_and_month(date) for date, _ in nights)
    return [tr("Points"), tr("Nights"), tr("Mean"), *days], list(map(figures, rows))


def _points(points: float) -> str:
    return messages.number(points, "d" if isinstance(points, int) else ".1f")


def clock(night: Night) -> str:
    """Say when the round's time is up, if its clock has been started."""
    if not night.ends_at:
        return ""
    if night.ends_at <= datetime.datetime.now(datetime.UTC):
        return tr("Time is up.")
    return tr("The round ends at {time}.", time=f"{night.ends_at.astimezone():%H:%M}")


def not_yet_counted(parties: Sequence[int]) -> str:
    """Name the unfinished parties that a season lacks, if there are any."""
    text = Message("These parties are not finished, and so do not count yet: {ids}.")
    return text.format(ids=id_ranges(sorted(parties))) if parties else ""


def season_rule(best: int | None, by: str) -> str:
    """Explain how the season's points are counted."""
    rule = tr("A night gives 1 point, and 1 more for each player ranked below.")
    if by == POINTS:
        rule = tr(
            "Each night's points are added up, with a round sat out at the player's own mean."
        )
    if best is None:
        return rule
    counted = ngettext(
        "Only a player's best night counts, also for the mean. A night in brackets does not.",
        "A player's best {count} nights count, also for the mean. A night in brackets does not.",
        best,
    )
    return f"{rule} {counted}"
