"""Whom the server answers, and the headers that keep its pages to themselves."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from scorekeeper.core.messages import tr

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


class Guard:
    def __init__(self, app: ASGIApp, secret: str | None) -> None:
        self._app, self._secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_HEADERS)
            await send(event)

        await self._answerer(scope)(scope, receive, with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        if not self._is_own_host(Headers(scope=scope).get("host", "")):
            return PlainTextResponse(tr("Use the address that `serve` printed."), 400)
        if self._secret:
            given, slash, _ = scope["path"].removeprefix("/").partition("/")
            if not secrets.compare_digest(given.encode(errors="replace"), self._secret.encode()):
                return PlainTextResponse(tr("Not found."), 404)
            if not slash:
                return RedirectResponse(f"/{given}/")
            scope["root_path"] = f"/{given}"
        return self._app

    def _is_own_host(self, header: str) -> bool:
        """Any website can point its own name at this machine, so only addresses will do."""
        if not (host := _HOST.fullmatch(header.lower())):
            return False
        try:
            return ipaddress.ip_address(host[1].strip("[]")).is_loopback or self._secret is not None
        except ValueError:
            return host[1] == "localhost"
