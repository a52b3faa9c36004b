"""A partie's chances, and a period's recap, in words."""

from collections.abc import Iterator

from rich.text import Text

from scorekeeper.core.messages import listed, ngettext, tr
from scorekeeper.games.game import HISTORY, PACK
from scorekeeper.review.figures import ENOUGH_HANDS, Chances, Highlight, Recap
from scorekeeper.views import phrases
from scorekeeper.views.chart import pen, plot
from scorekeeper.views.layout import GAP, WIDE_GAP, Lines, flow, prose
from scorekeeper.views.partie_json import Json
from scorekeeper.views.review import record_label, record_value
from scorekeeper.views.scales import spread
from scorekeeper.views.standings import title_lines

_MOST_NAMED = 6


def chances_json(chances: Chances) -> Json:
    sides, turn = zip(chances.partie.standings.sides, chances.sides, strict=True), chances.turn
    return {
        "partie": chances.partie.id,
        "basis": chances.basis,
        "sides": [{"players": side.players, "chances": each} for side, each in sides],
        "turning_point": turn and turn._asdict(),
    }


def recap_json(recap: Recap) -> Json:
    highlights = [
        {key: getattr(each, key) for key in ("kind", "game", "players", "partie", "value")}
        | {"hand": each.turn and each.turn.hand, "record": each.record and each.record.key}
        for each in recap.highlights
    ]
    return {"parties": recap.parties, "hands": recap.hands, "highlights": highlights}


def percent(chance: float | None) -> str:
    """Only what is certain is 0% or 100%."""
    if chance is None:
        return "-"
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def in_percent(chances: Chances) -> list[list[float | None]]:
    return [[None if n is None else 100 * n for n in each] for each in chances.sides]


def turn(chances: Chances) -> str:
    if not chances.turn:
        return ""
    hand, side, before, after = chances.turn
    places = {"before": percent(before), "after": percent(after), "hand": hand}
    places["side"] = chances.partie.standings.sides[side].name
    if chances.partie.sheet.win:
        return tr(
            "Hand {hand} turned the partie: it took the chance of {side} from {before} to {after}.",
            **places,
        )
    return tr(
        "Hand {hand} has mattered most: it took the chance of {side} from {before} to {after}.",
        **places,
    )


def basis(chances: Chances) -> str:
    places = {"times": chances.times, "hands": chances.hands, "least": ENOUGH_HANDS}
    if chances.basis == PACK:
        return tr(
            "The partie was played out {times:,} times from each hand, among equals, with deals "
            "from the pack.",
            **places,
        )
    if chances.basis == HISTORY:
        return tr(
            "The partie was played out {times:,} times from each hand, among equals, with "
            "{hands:,} of your own hands.",
            **places,
        )
    return tr(
        "The partie was played out {times:,} times from each hand, among equals, with simulated "
        "hands. Your own take over once there are {least} at a table of this size.",
        **places,
    )


def chances_lines(chances: Chances, width: int) -> Lines:
    partie, series = chances.partie, in_percent(chances)
    hands = {hand: str(hand) for hand in spread(len(series[0]), width // 8)}
    legend = [
        Text.assemble(pen(seat), f" {side.name} {percent(chances.sides[seat][-1])}")
        for seat, side in enumerate(partie.standings.sides)
    ]
    lines = title_lines(partie.id, partie.sheet.table, width)
    lines += prose(tr("The chance of winning in percent, by hand"), width)
    lines += plot(series, hands, [0, 100], width) + flow(legend, width, WIDE_GAP)
    lines += prose(turn(chances), width, "bold") if chances.turn else []
    return lines + prose(basis(chances), width, "dim")


def headline(recap: Recap) -> str:
    if not recap.hands:
        return f"{phrases.span(recap.days)}: {phrases.parties(recap.parties)}."
    return tr(
        "{when}: {parties} and {hands}.",
        when=phrases.span(recap.days),
        parties=phrases.parties(recap.parties),
        hands=phrases.hands(recap.hands),
    )


def highlights(recap: Recap) -> Iterator[tuple[str, Highlight]]:
    return ((_told(each, len(recap.days)), each) for each in recap.highlights)


def recap_lines(recap: Recap, width: int) -> Lines:
    lines = prose(headline(recap), width, "bold")
    for text, each in highlights(recap):
        lines += prose(
            f"{text} ({tr('partie {number}', number=each.partie)})", width, first="- ", rest=GAP
        )
    return lines


def _told(highlight: Highlight, days: int) -> str:
    kind, game, players, _, value, turn, record = highlight
    if len(players) > _MOST_NAMED:
        players = (*players[:3], tr("{count} more", count=len(players) - 3))
    places = {"names": listed(players), "game": phrases.title(game), "value": value}
    if record:
        label, figure = record_label(record), record_value(record)
        return tr(
            "A new record at {game}. {record}: {figure}{names}.",
            record=label,
            figure=figure,
            **places,
        )
    if turn:
        places |= {"hand": turn.hand, "before": percent(turn.before), "after": percent(turn.after)}
        return tr(
            "The turning point: at {game}, hand {hand} took the chance of {names} "
            "from {before} to {after}.",
            **places,
        )
    if kind == "most-wins":
        return tr("Most wins at {game}: {names}, with {value}.", **places)
    if kind == "most-days":
        return tr("There most often: {names}, on {value} of {days} days.", days=days, **places)
    if kind == "unlikeliest-win":
        return tr(
            "The unlikeliest win: {names} at {game}, from a chance of {chance}.",
            chance=percent(value),
            **places,
        )
    if not value:
        return tr("The closest finish at {game}: {names} finished level at the top.", **places)
    return ngettext(
        "The closest finish at {game}: {names}, by {count} point.",
        "The closest finish at {game}: {names}, by {count} points.",
        int(value),
        **places,
    )
