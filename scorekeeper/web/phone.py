"""This module serves the page on which a player enters and corrects scores."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from markupsafe import Markup
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from scorekeeper.core.errors import GameError, NotFoundError, ScorekeeperError
from scorekeeper.core.text import normalise
from scorekeeper.engine.editors import editor_of
from scorekeeper.engine.form import FormRow, ShownRows
from scorekeeper.engine.game import Game
from scorekeeper.partie.line import Line
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.seen import SeenToken
from scorekeeper.views.wording.forms import worth
from scorekeeper.web.endpoint import EnterEndpoint, EnterResponse
from scorekeeper.web.guard import A_YEAR
from scorekeeper.web.live import Board
from scorekeeper.web.site import render


class OpenLine(NamedTuple):
    """A line of the sheet that has been opened to be corrected."""

    line: Line
    rows: list[FormRow]
    filled: Mapping[str, str]
    """The values of the rows' fields, by the names under which they are posted."""
    shows_score: bool


class Phone:
    """The routes of the phone's page."""

    def __init__(self, board: Board, endpoint: EnterEndpoint) -> None:
        self._board, self._endpoint = board, endpoint

    def page(self, request: Request, answer: EnterResponse | None = None) -> Response:
        """Render the page. An `answer` is the refusal of a form sent without JavaScript."""
        asked = answer.fields.get("by") if answer else request.query_params.get("me")
        remembered = remembered_name(request) if asked is None else asked
        me = self._known(remembered)
        partie = self._table_of(me)
        sent = answer.fields if answer else {}
        label = sent.get("edit") if answer else request.query_params.get("edit")
        opened = _opened(partie, label, me) if partie and label else None
        if opened and answer:
            opened = None if answer.code == 409 else opened._replace(filled=sent)
        html = render(
            "phone",
            visit=request.state,
            me=me,
            remembered=remembered,
            now=self.now(me),
            answer=answer,
            filled={} if label else sent,
            opened=opened,
            unknown_line=None if opened or answer else label,
            is_stored="stored" in request.query_params,
            new_id=secrets.token_urlsafe(12),
            form=partie and partie.sheet.table.format.form,
            shown=_shown_rows(partie, me) if partie else None,
            cards_by_hand=_cards_by_hand(partie.sheet.table.game) if partie else [],
            **self._about(partie),
        )
        response = HTMLResponse(html, answer.code if answer else 200)
        if me and asked:
            response.set_cookie("me", quote(me), A_YEAR, httponly=True)
        return response

    def now(self, me: str) -> Markup:
        """Render the part of the page that follows the database."""
        me = self._known(me)
        partie = self._table_of(me)
        return self._board.fragment(
            "seat", partie.id if partie else me, lambda: {"me": me, **self._about(partie)}
        )

    async def enter(self, request: Request) -> Response:
        """Answer a submission with JSON, or with the page if it came from a plain form."""
        answer = await self._endpoint.answer(request)
        backup = BackgroundTask(self._endpoint.back_up) if answer.code == 200 else None
        if answer.code == 409:
            await self._board.caught_up()  # The page will now fetch what it had missed.
        if not (request.state.scores and "text/html" in request.headers.get("accept", "")):
            text = json.dumps(answer.data, default=str)
            return Response(text, answer.code, media_type="application/json", background=backup)
        if answer.code != 200:
            return self.page(request, answer)
        await self._board.caught_up()
        query = urlencode({"me": answer.fields.get("by", ""), "stored": 1})
        return RedirectResponse(f"./?{query}", 303, background=backup)

    async def worth(self, request: Request) -> Response:
        """Say what the cards or the facts in a form are worth. Nothing is stored."""
        query = request.query_params
        partie = self._table_of(self._known(query.get("by", "")))
        try:
            said = worth(query, partie) if partie else ""
        except ScorekeeperError as error:
            said = str(error.for_visitors if isinstance(error, GameError) else error.cause)
        return PlainTextResponse(said)

    def _known(self, name: str) -> str:
        people = self._board.tonight.people if self._board.tonight else []
        alike = (each for each in people if normalise(each) == normalise(name))
        return name if name in people else next(alike, "")

    def _table_of(self, me: str) -> Partie | None:
        return self._board.tonight.table_of(me) if self._board.tonight else None

    def _about(self, partie: Partie | None) -> Mapping[str, object]:
        if not (partie and self._board.tonight):
            return {"partie": None, "shape": ""}
        table, night = partie.sheet.table, self._board.tonight.night_of(partie)
        is_closed = bool(night and not night.is_open)
        return {
            "partie": partie,
            "night": night,
            "is_closed": is_closed,
            "seen": str(SeenToken.of(partie, self._board.tonight.epoch)),
            # The form is kept for as long as this stays the same.
            "shape": ascii(
                (
                    partie.uid,
                    table.present,
                    table.game,
                    partie.sheet.is_over,
                    is_closed,
                    table.format.form.turn(partie.sheet.moment(), partie.hand),
                )
            ),
        }


def remembered_name(request: Request) -> str:
    """Give the name that was last chosen on this phone, if its cookie has one."""
    return unquote(request.cookies.get("me", ""))


def _opened(partie: Partie, label: str, me: str) -> OpenLine | None:
    """Open the line with that label, with one's own row first."""
    with suppress(NotFoundError):
        line = partie.sheet.lines[partie.sheet.position(label.strip())]
        table = line.before.table
        if editor := editor_of(line.entry, line.before):
            player = table.seated(me)
            own = None if player is None else table.side_names[table.side_of[player]]
            rows = sorted(editor.rows(), key=lambda row: row.title not in (own, me))
            filled = {f"{k}-{row.number}": text for row in rows for k, text in row.filled.items()}
            return OpenLine(line, rows, filled, editor.shows_score)
    return None


def _shown_rows(partie: Partie, me: str) -> ShownRows:
    """Give the rows that a player's phone shows for the hand in progress."""
    sheet, player = partie.sheet, partie.sheet.table.seated(me)
    if player is None or sheet.is_over:
        return ShownRows()
    return sheet.table.format.form.shown_to(player, sheet.moment(), partie.hand)


def _cards_by_hand(game: Game) -> list[int | None]:
    """List the cards that are dealt in each hand, in a game where that changes."""
    hands = game.goal.last_hand if game.cards_in(1) != game.cards_in(2) else None
    return [game.cards_in(hand + 1) for hand in range(hands or 0)]
