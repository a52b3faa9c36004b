"""Words a partie's chances and a period's recap."""

from collections.abc import Iterator

from scorekeeper.core.messages import day, listed, ngettext, tr
from scorekeeper.engine.simulation import HISTORY, PACK
from scorekeeper.review.figures import ENOUGH_HANDS, Chances, Highlight, Recap
from scorekeeper.views.wording import phrases
from scorekeeper.views.wording.night import leaders
from scorekeeper.views.wording.review import record_label, record_value

_MOST_NAMED = 6


def percent(chance: float | None) -> str:
    """Write a chance in percent. Only what is certain is 0% or 100%."""
    if chance is None:
        return "-"
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def in_percent(chances: Chances) -> list[list[float | None]]:
    """Give every chance as a number from 0 to 100, for a chart."""
    return [[None if n is None else 100 * n for n in each] for each in chances.sides]


def turn(chances: Chances) -> str:
    """Say which hand mattered most, or nothing if none did."""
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
    """Say how the chances were worked out."""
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


def headline(recap: Recap) -> str:
    """Say which days a recap covers, and how much was played."""
    if not recap.hands:
        return f"{phrases.span(recap.days)}: {phrases.parties(recap.parties)}."
    return tr(
        "{when}: {parties} and {hands}.",
        when=phrases.span(recap.days),
        parties=phrases.parties(recap.parties),
        hands=phrases.hands(recap.hands),
    )


def highlights(recap: Recap) -> Iterator[tuple[str, Highlight]]:
    """Give each highlight of a recap with the sentence that tells it."""
    played_once = {h.game for h in recap.highlights if h.kind == "most-wins" and h.value == 1}
    tied = {h.partie for h in recap.highlights if h.kind == "closest-finish" and not h.value}
    level = {(h.game, frozenset(h.players)) for h in recap.highlights if h.night and h.players[1:]}
    for each in sorted(recap.highlights, key=lambda each: not each.night):
        if each.kind == "most-wins" and each.value == 1 and each.partie in tied:
            continue  # The tie says who won.
        if each.kind == "most-wins" and (each.game, frozenset(each.players)) in level:
            continue  # So does the night.
        # A game's only finish is not the closest of anything.
        if not (each.kind == "closest-finish" and each.value and each.game in played_once):
            yield _told(each, len(recap.days)), each


def is_of_one_partie(highlight: Highlight) -> bool:
    """Tell whether a highlight happened in its partie, and is no sum of several."""
    return highlight.kind not in ("night-winner", "most-days") and (
        highlight.kind != "most-wins" or highlight.value == 1
    )


def _told(highlight: Highlight, days: int) -> str:
    kind, game, players, _, value, turn, record, night, sides = highlight
    if night:
        when = f"{phrases.title(game)}, {day(night.date)}" if days > 1 else phrases.title(game)
        return f"{when}: {leaders(night)}"
    if sides[1:]:
        players = tuple("+".join(side) for side in sides)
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
            "The hand that mattered most: at {game}, hand {hand} took the chance of {names} "
            "from {before} to {after}.",
            **places,
        )
    if kind == "most-wins" and value == 1:
        return ngettext("{names} won at {game}.", "{names} won at {game}.", len(players), **places)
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
        return tr("A tie at {game}: {names} finished level at the top.", **places)
    return ngettext(
        "The closest finish at {game}: {names}, by {count} point.",
        "The closest finish at {game}: {names}, by {count} points.",
        int(value),
        **places,
    )
