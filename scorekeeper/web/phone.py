"""The phone's page: who you are, your table, and its form."""

import json
import secrets
from collections.abc import Mapping
from urllib.parse import quote, unquote, urlencode

from markupsafe import Markup
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.text import normalise
from scorekeeper.games.registry import game_of
from scorekeeper.partie import seen
from scorekeeper.partie.stored import Partie
from scorekeeper.views.forms import worth
from scorekeeper.web.door import Answer, Door
from scorekeeper.web.guard import A_YEAR
from scorekeeper.web.live import Board
from scorekeeper.web.site import render


class Phone:
    def __init__(self, board: Board, door: Door) -> None:
        self._board, self._door = board, door

    def page(self, request: Request, answer: Answer | None = None) -> Response:
        """With an `answer`, for a browser without JavaScript whose form was refused."""
        asked = answer.fields.get("by") if answer else request.query_params.get("me")
        remembered = unquote(request.cookies.get("me", "")) if asked is None else asked
        me = self._known(remembered)
        partie = self._table_of(me)
        html = render(
            "phone",
            visit=request.state,
            me=me,
            remembered=remembered,
            now=self.now(me),
            answer=answer,
            filled=answer.fields if answer else {},
            is_stored="stored" in request.query_params,
            new_id=secrets.token_urlsafe(12),
            form=partie and game_of(partie.sheet.table).form,
            **self._about(partie),
        )
        response = HTMLResponse(html, answer.code if answer else 200)
        if me and asked:
            response.set_cookie("me", quote(me), A_YEAR, httponly=True)
        return response

    def now(self, me: str) -> Markup:
        """The part of the page that follows the database."""
        me = self._known(me)
        partie = self._table_of(me)
        return self._board.fragment(
            "seat", partie.id if partie else me, me=me, **self._about(partie)
        )

    async def enter(self, request: Request) -> Response:
        answer = await self._door.answer(request)
        backup = BackgroundTask(self._door.back_up) if answer.code == 200 else None
        if not (request.state.scores and "text/html" in request.headers.get("accept", "")):
            text = json.dumps(answer.data, default=str)
            return Response(text, answer.code, media_type="application/json", background=backup)
        if answer.code != 200:
            return self.page(request, answer)
        await self._board.caught_up()
        query = urlencode({"me": answer.fields.get("by", ""), "stored": 1})
        return RedirectResponse(f"./?{query}", 303, background=backup)

    async def worth(self, request: Request) -> Response:
        """What the cards in a form are worth. Nothing is stored."""
        query = request.query_params
        partie = self._table_of(self._known(query.get("by", "")))
        try:
            said = worth(query, partie.sheet.moment()) if partie else ""
        except ScorekeeperError as error:
            said = str(error.cause)
        return PlainTextResponse(said)

    def _known(self, name: str) -> str:
        people = self._board.tonight.people if self._board.tonight else []
        return next((each for each in people if normalise(each) == normalise(name)), "")

    def _table_of(self, me: str) -> Partie | None:
        return self._board.tonight.table_of(me) if self._board.tonight else None

    def _about(self, partie: Partie | None) -> Mapping[str, object]:
        if not (partie and self._board.tonight):
            return {"partie": None, "shape": ""}
        table = partie.sheet.table
        return {
            "partie": partie,
            "seen": seen.token(partie, self._board.tonight.epoch),
            # The form is kept for as long as this stays the same.
            "shape": ascii((partie.uid, table.present, table.rules, partie.sheet.is_over)),
        }
