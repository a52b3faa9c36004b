"""Whom the server answers, and the headers that keep its pages to themselves."""

import ipaddress
import re
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from scorekeeper.core.messages import tr
from scorekeeper.web.secrets import Secrets

_HOST = re.compile(r"(\[[0-9a-f:]+\]|[\w.-]+)(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


# Under no-referrer, a page's own form would post `Origin: null`.
_WITH_FORMS = _HEADERS | {"Referrer-Policy": "same-origin"}


class Guard:
    """Tells the routes, as `state.scores`, whether the address is the scoring one."""

    def __init__(self, app: ASGIApp, secrets: Secrets) -> None:
        self._app, self._secrets = app, secrets

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})
        state["scores"] = False

        async def with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_WITH_FORMS if state["scores"] else _HEADERS)
            await send(event)

        await self._answerer(scope)(scope, receive, with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        if not self._is_own_host(host := headers.get("host", "")):
            return PlainTextResponse(tr("Use the address that `serve` printed."), 400)
        given, slash, _ = scope["path"].removeprefix("/").partition("/")
        reads, scores = (
            bool(secret and compare_digest(given.encode(errors="replace"), secret.encode()))
            for secret in self._secrets
        )
        if reads or scores:
            if not slash:
                return RedirectResponse(f"/{given}/")
            scope["root_path"], scope["state"]["scores"] = f"/{given}", scores
        elif self._secrets.reading:
            return PlainTextResponse(tr("Not found."), 404)
        if scope["method"] == "POST" and headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse(tr("Another site may not send scores."), 403)
        return self._app

    def _is_own_host(self, header: str) -> bool:
        """Any website can point its own name at this machine, so only addresses will do."""
        if not (host := _HOST.fullmatch(header.lower())):
            return False
        try:
            return ipaddress.ip_address(host[1].strip("[]")).is_loopback or bool(
                self._secrets.reading
            )
        except ValueError:
            return host[1] == "localhost"
