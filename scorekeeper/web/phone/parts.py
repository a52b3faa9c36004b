"""Renders the parts of the phone's page, each of which is replaced when it has changed."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from markupsafe import Markup

from scorekeeper.partie.parts import hand_from_parts
from scorekeeper.partie.seen import hand_serial, line_ids
from scorekeeper.partie.standings import settlement
from scorekeeper.scorebook.taps.values import Job, Pending
from scorekeeper.scorebook.values import Regulars
from scorekeeper.views.wording import phrases, taps, tiles
from scorekeeper.views.wording.corrections import parts_in_words
from scorekeeper.web.live import Board
from scorekeeper.web.phone import forms, table_forms
from scorekeeper.web.phone.seat import Seat
from scorekeeper.web.site import render

SCORE = "score"
_SEATING = (Job.DEALER, Job.JOIN, Job.LEAVE, Job.SWAP)
_HELPERS = {
    "forms": forms,
    "table_forms": table_forms,
    "taps": taps,
    "tiles": tiles,
    "line_ids": line_ids,
    "settlement": settlement,
}


class Screen(NamedTuple):
    """What fills the middle of the page. It is written as `NAME` or `NAME:OF`."""

    name: str
    of: str
    """The form, the line or the game that is open on it, or the last line of the sheet shown."""

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, of = text.partition(":")
        is_known = name in ("sheet", "line", "table", "who", Job.NEW, *_SEATING)
        return cls(name if is_known else SCORE, of)

    def __str__(self) -> str:
        return f"{self.name}:{self.of}" if self.of else self.name

    @property
    def offers_regulars(self) -> bool:
        return self.name in (Job.NEW, Job.JOIN, Job.SWAP)


class Parts:
    """The parts of one page. It renders again only what may have changed since it was asked."""

    def __init__(
        self, board: Board, screen: Screen, plain: Mapping[str, object] | None = None
    ) -> None:
        """Take any `plain` keys of a tap, for a page that has no scripts to add them."""
        self._board, self.screen, self._plain = board, screen, plain
        self.by_id: dict[str, object] = {}
        """The HTML for each element of the page, and the `state` that the scripts need."""
        self._basis: object = None
        self._forms: object = None

    def are_for(self, seat: Seat) -> bool:
        return seat.basis == self._basis

    def render(self, seat: Seat, regulars: Regulars | None) -> None:
        now, later = forms.for_the_hand(seat), forms.for_the_hand(seat, is_ahead=True)
        shown = (seat.me, now, later) if seat.is_playing else None
        is_new = {SCORE: not shown or shown != self._forms, "head": True, "last": True}
        is_new |= {"screen": self.screen.name != SCORE, "ask": bool(seat.pending)}
        values: dict[str, object] = {
            "seat": seat,
            "partie": seat.partie,
            "screen": self.screen,
            "plain": self._plain,
        }
        values |= {"regulars": regulars, "now": now, "later": later, **_HELPERS}
        values["shared"] = self._board.shared
        names = (name for name in is_new if is_new[name])
        html = {name: Markup(render(f"phone/{name}", **values).strip()) for name in names}
        state = _state(seat) | {"screen": str(self.screen)}
        self.by_id = {**self.by_id, "screen": "", "ask": "", **html, "state": state}
        self._basis, self._forms = seat.basis, shown


def _state(seat: Seat) -> dict[str, object]:
    state = {"by": seat.me, "pending": list(map(_pending, seat.pending)), **seat.token}
    if not (partie := seat.partie):
        return state
    table, awaited = partie.sheet.table, partie.awaited
    parts = {
        key: {"id": part.id, "what": parts_in_words(hand, table)}
        for key, part in seat.parts.items()
        if (hand := hand_from_parts([part], table))
    }
    return state | {
        "uid": partie.uid,
        "player": table.seated(seat.me),
        "serial": hand_serial(partie),
        "number": partie.sheet.moment().hand,
        "isPlaying": seat.is_playing,
        "parts": parts,
        "step": awaited[0].fact if awaited else "",
        "waiting": phrases.waiting(partie),
    }


def _pending(pending: Pending) -> dict[str, object]:
    tap, keys = pending.tap, ("id", "job", "fields", "partie", "seen", "ahead", "replaces", "form")
    return {key: getattr(tap, key) for key in keys} | {"serial": tap.serial, "what": tap.what}
