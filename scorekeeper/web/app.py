"""What the server answers, and whom."""

import ipaddress
import re
import secrets
from importlib.resources import files

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.types import Receive, Scope, Send

from scorekeeper.core.errors import ScorekeeperError, StorageError
from scorekeeper.web.live import Board
from scorekeeper.web.site import UNREADABLE, Site, render

MOST_BOARDS = 150
MOST_CONNECTIONS = 200
_ASSETS = {"page.css": "text/css", "live.js": "text/javascript"}
_HOST = re.compile(r"(\[[0-9a-f:]+\]|[\w.-]+)(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class App:
    def __init__(self, site: Site, board: Board, secret: str | None) -> None:
        self._site, self._board, self._secret = site, board, secret
        folder = files("scorekeeper.web") / "templates"
        self._assets = {name: (folder / name).read_bytes() for name in _ASSETS}
        self._one_at_a_time = CapacityLimiter(1)
        """Pages share one connection, and a crowd of them would only fill the memory."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._answer(Request(scope, receive))
        response.headers.update(_HEADERS)
        await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        if not self._is_own_host(request.headers.get("host", "")):
            return PlainTextResponse("Use the address that `serve` printed.", 400)
        path: str = request.scope["path"].removeprefix("/")
        if self._secret:
            given, slash, path = path.partition("/")
            if not secrets.compare_digest(given.encode(errors="replace"), self._secret.encode()):
                return PlainTextResponse("Not found.", 404)
            if not slash:
                return RedirectResponse(f"/{self._secret}/")
        if request.method not in ("GET", "HEAD"):
            return PlainTextResponse("These pages can only be read.", 405, {"Allow": "GET, HEAD"})
        if path == "events" and request.method == "GET":
            if self._board.listeners >= MOST_BOARDS:
                return PlainTextResponse("Too many boards are open.", 503)
            return StreamingResponse(self._board.events(), media_type="text/event-stream")
        if path in _ASSETS:
            return Response(self._assets[path], media_type=_ASSETS[path])
        if not path:
            return HTMLResponse(render("board", "Scores", board=self._board.html))
        return await self._page(path, request)

    async def _page(self, path: str, request: Request) -> Response:
        page, query = self._site.pages.get(path), dict(request.query_params)
        try:
            if page:
                return HTMLResponse(
                    await to_thread.run_sync(page, query, limiter=self._one_at_a_time)
                )
        except StorageError:
            # Its own words would show visitors where the file is.
            return HTMLResponse(render("refusal", "Not just now", why=UNREADABLE), 503)
        except ScorekeeperError:
            pass
        why = "There is no such page, player or partie."
        return HTMLResponse(render("refusal", "Not found", why=why), 404)

    def _is_own_host(self, header: str) -> bool:
        """Any website can point its own name at this machine, so only addresses will do."""
        if not (host := _HOST.fullmatch(header.lower())):
            return False
        try:
            return ipaddress.ip_address(host[1].strip("[]")).is_loopback or self._secret is not None
        except ValueError:
            return host[1] == "localhost"
