"""Classic Belote is scored from who took, the card points, the annonces and the belote."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Carry,
    Contract,
    DeclaredFacts,
    Guide,
    Hand,
    IllegalError,
    Message,
    Points,
    Result,
    Section,
    SideFacts,
    UsualRules,
    flag,
    number,
    word,
)
from scorekeeper.games.jass import (
    ALL_POINTS,
    CARDS,
    Jass,
    card_points,
    check_all_tricks,
    check_meld_points,
    divided,
    plays,
)

_BELOTE, _ANNONCES = Message("belote"), Message("annonces")
_CAPOT, _DEDANS = Message("capot"), Message("dedans")
_HELD = Carry("held", Message("Held for the next hand's winner"))
_CAPOT_POINTS = 252
_MOST_ANNONCES = 550
"""Two carrés in each partner's hand: the jacks, the nines, and two of 100."""


class BeloteFacts(SideFacts):
    plays: bool = plays()
    points: int | None = card_points("capot", "dedans")
    belote: bool = flag(word("belote", _BELOTE), only_one=True)
    annonces: int = number(word("annonces", _ANNONCES), 0, 2000, step=10, repeats=True, rare=True)
    capot: bool = flag(word("capot", _CAPOT), only_one=True, rare=True)
    dedans: bool = flag(word("dedans", _DEDANS), rare=True, of_the_declarer=True)


GUIDE = Guide(
    summary=Message("classic Belote, in which the takers need more of the 162 than the defence"),
    examples=(
        (
            "{0} plays 92 belote, {1} annonces 20",
            Message("who plays, either side's card points, and any more"),
        ),
        ("{0} plays dedans", Message("the side that played did not make it")),
        ("{0} plays capot", Message("all the tricks")),
        ("{numbers}", Message("or the points, as counted")),
    ),
    points=(120, 62),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A side's total is its share of the 162 card points, its annonces, and 20 for the "
                "belote. If the takers have more, each side scores its total. If they have less, "
                "they are dedans, and the defence scores 162 and all the annonces. A capot scores "
                "252 and all the annonces. The belote always stays with its side."
            ),
        ),
        Section(
            Message("A tie"),
            Message(
                "In a litige the defence scores its total, and the takers' is held for the side "
                "that wins the next hand. Ruling: that includes their belote, a second litige adds "
                "to it, and what is held at the end is lost."
            ),
        ),
    ),
)


class Belote(Jass):
    key, guide = "belote", GUIDE
    format = DeclaredFacts(BeloteFacts, may_pass=True, home="fr")
    rules = UsualRules(target=1000)
    carries = (_HELD,)
    all_tricks = "capot", _CAPOT
    least_total = ALL_POINTS // 2  # In a litige, the other half is held.

    def check(self, hand: Hand[BeloteFacts]) -> None:
        us, them = hand.facts.values()
        if them.dedans:
            raise IllegalError("Only the side that plays can be {label:q}.", label=_DEDANS)
        is_counted = (us.points, them.points) != (None, None)
        for side, points in zip((us, them), divided(us.points, them.points), strict=True):
            if side.capot and is_counted:
                check_all_tricks(points, _CAPOT)
        ours, theirs = _totals(us, them)
        if us.dedans and (us.capot or (is_counted and not them.capot and ours >= theirs)):
            raise IllegalError(
                "The takers do not have less, so they are not {label:q}.", label=_DEDANS
            )
        for side in (us, them):
            check_meld_points(side.annonces, _ANNONCES, _MOST_ANNONCES)

    def score(self, hand: Hand[BeloteFacts]) -> Iterator[Result]:
        (own, us), (other, them) = hand.facts.items()
        (ours, theirs), held = _totals(us, them), hand.carried(_HELD)
        cards = dict(zip((own, other), divided(us.points, them.points), strict=True))
        is_made = us.capot or (ours > theirs and not (us.dedans or them.capot))
        is_tied = ours == theirs and not (us.capot or them.capot or us.dedans)
        winner, is_counted = own if is_made else other, (us.points, them.points) != (None, None)
        working = [Message("{ours} against {theirs}", ours=ours, theirs=theirs)] * is_counted
        yield Contract(hand.side_of(own), is_made)
        yield _HELD.of(held + ours if is_tied else 0)
        if is_tied:
            yield Points(
                own,
                "litige",
                Message("litige"),
                0,
                [*working, Message("{ours} are held", ours=ours)],
            )
            yield from _own_points(other, them, cards[other])
            return
        if is_made and not us.capot:
            yield from _own_points(own, us, cards[own])
            yield from _own_points(other, them, cards[other])
        else:
            if us.capot or them.capot:
                yield Points(winner, "capot", _CAPOT, _CAPOT_POINTS)
            else:
                yield Points(own, "dedans", _DEDANS, 0, working)
                yield Points(winner, "cards", CARDS, ALL_POINTS)
            if annonces := us.annonces + them.annonces:
                yield Points(winner, "annonces", _ANNONCES, annonces)
            yield from (Points(s, "belote", _BELOTE, 20) for s, f in hand.facts.items() if f.belote)
        if held:
            yield Points(winner, "held", Message("held from the litige"), held)


def _totals(us: BeloteFacts, them: BeloteFacts) -> tuple[int, int]:
    ours, theirs = divided(us.points, them.points)
    return ours + us.annonces + 20 * us.belote, theirs + them.annonces + 20 * them.belote


def _own_points(player: int, facts: BeloteFacts, cards: int) -> Iterator[Points]:
    yield Points(player, "cards", CARDS, cards)
    if facts.annonces:
        yield Points(player, "annonces", _ANNONCES, facts.annonces)
    if facts.belote:
        yield Points(player, "belote", _BELOTE, 20)
