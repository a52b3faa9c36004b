"""Decides whom the server answers, and sets the security headers."""

import ipaddress
import re
from contextlib import suppress
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from scorekeeper.core.languages import first_known
from scorekeeper.core.messages import SOURCE_LANGUAGE, Language, tr, using_language
from scorekeeper.core.pasting import shown_in_a_shell
from scorekeeper.web.secrets import Secrets

A_YEAR = 365 * 24 * 60 * 60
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
    """Middleware that checks a request's host, secret and origin, and sets its language.

    It tells the routes, as `state.scores`, whether the address may enter scores.
    """

    def __init__(self, app: ASGIApp, secrets: Secrets) -> None:
        self._app, self._secrets = app, secrets

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})
        request = HTTPConnection(scope)
        state |= {"scores": False, "query": dict(request.query_params)}
        chosen = first_known([state["query"].get("lang", "")])

        async def with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_WITH_FORMS if state["scores"] else _HEADERS)
                if chosen:
                    cookie = f"lang={chosen.code}; Max-Age={A_YEAR}; Path=/; HttpOnly; SameSite=lax"
                    MutableHeaders(scope=event).append("Set-Cookie", cookie)
            await send(event)

        with using_language(chosen or _language_of(request)), shown_in_a_shell(False):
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
        """Tell whether a Host header is an address.

        Any website can point its name at this machine.
        """
        if not (host := _HOST.fullmatch(header.lower())):
            return False
        try:
            return ipaddress.ip_address(host[1].strip("[]")).is_loopback or bool(
                self._secrets.reading
            )
        except ValueError:
            return host[1] == "localhost"


def _language_of(request: HTTPConnection) -> Language:
    """Give the language that the visitor switched to, or else the browser's favourite."""
    tags: list[tuple[float, int, str]] = []
    for each in request.headers.get("accept-language", "").split(","):
        tag, _, weight = each.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            tags += [(-float(weight or 1), len(tags), tag)] if float(weight or 1) > 0 else []
    wanted = [request.cookies.get("lang", ""), *(tag for _, _, tag in sorted(tags))]
    return first_known(wanted) or SOURCE_LANGUAGE
