"""Answers the requests of the phone's page."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, unquote, urlencode

from anyio import to_thread
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from scorekeeper.core.errors import StorageError
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.scorebook.taps.values import Job, Tap
from scorekeeper.views.wording.forms import Worth, worth
from scorekeeper.web.guard import A_YEAR
from scorekeeper.web.live import Board, View
from scorekeeper.web.phone.parts import Parts, Screen
from scorekeeper.web.phone.seat import Seat
from scorekeeper.web.posted import parse_tap
from scorekeeper.web.site import render
from scorekeeper.web.writer import Writer


class Phone:
    """The routes of the phone's page. Their queries say who asks, and which screen is open."""

    def __init__(self, book: Scorebook, board: Board, writer: Writer) -> None:
        self._book, self._board, self._writer = book, board, writer

    async def page(self, request: Request) -> Response:
        """Render the page as it works without scripts, with the parts that those put in it."""
        query = request.query_params
        name = query.get("me", remembered_name(request))
        phone = request.cookies.get("phone", "")[:32] or secrets.token_urlsafe(9)
        who = {"me": name, "phone": phone, "screen": query.get("screen", "")}
        seat, screen = self._seat(who), Screen.parse(who["screen"])
        keys = {"id": secrets.token_urlsafe(9), "phone": phone, "by": seat.me, **seat.token}
        plain = await self._up_to_date(Parts(self._board, screen, keys), who)
        live = await self._up_to_date(Parts(self._board, screen), who)
        html = render("phone/page", who=who, plain=plain, parts=live)
        response = HTMLResponse(html)
        response.set_cookie("phone", phone, A_YEAR, httponly=True)
        if seat.me and "me" in query:
            response.set_cookie("me", quote(seat.me), A_YEAR, httponly=True)
        return response

    def view(self, request: Request) -> View:
        """Give what gives a page's live parts."""
        query = dict(request.query_params)
        parts = Parts(self._board, Screen.parse(query.get("screen", "")))
        return lambda: self._up_to_date(parts, query)

    async def tap(self, request: Request) -> Response:
        """Take a tap, and answer with the page as it is after that."""
        body, kind = await self._writer.admit(request), request.headers.get("content-type", "")
        tap = parse_tap(body, kind, request.query_params)
        await self._writer.take(request, tap)
        backup = BackgroundTask(self._writer.back_up)
        if "json" not in kind:
            return RedirectResponse(f"./?{urlencode({'me': tap.by})}", 303, background=backup)
        answer = {"at": self._board.changed_at, "parts": await self.view(request)()}
        return JSONResponse(answer, background=backup)

    async def worth(self, request: Request) -> Response:
        """Say what a form would score. Nothing is stored."""
        fields = dict(request.query_params)
        partie = self._seat(fields).partie if request.state.scores else None
        job = Job.CORRECT if fields.get("job") == Job.CORRECT else Job.HAND
        found = worth(Tap("", "", job, fields, fields.get("me", "")), partie) if partie else Worth()
        return JSONResponse(found._asdict())

    def _seat(self, query: Mapping[str, str]) -> Seat:
        return Seat(self._board.shown, query.get("me", ""), query.get("phone", ""))

    async def _up_to_date(self, parts: Parts, who: Mapping[str, str]) -> Mapping[str, object]:
        if not parts.are_for(seat := self._seat(who)):
            regulars = None
            with suppress(StorageError):
                if parts.screen.offers_regulars or not seat.tonight.people:
                    regulars = await to_thread.run_sync(self._book.regulars)
            parts.render(self._seat(who), regulars)  # The table may have changed meanwhile.
        return parts.by_id


def remembered_name(request: Request) -> str:
    """Give the name that was last chosen on this phone, if its cookie has one."""
    return unquote(request.cookies.get("me", ""))
