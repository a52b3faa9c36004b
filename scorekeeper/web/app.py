"""This module routes each request to what answers it."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from scorekeeper.core.errors import GameError, ScorekeeperError, StorageError
from scorekeeper.core.messages import tr
from scorekeeper.web.endpoint import EnterEndpoint
from scorekeeper.web.guard import Guard
from scorekeeper.web.live import Board
from scorekeeper.web.phone import Phone, remembered_name
from scorekeeper.web.secrets import Secrets
from scorekeeper.web.site import Page, Site, render

MOST_BOARDS = 150
MOST_CONNECTIONS = 200
_SCRIPTS = ("live", "board", "outbox", "picker", "counts", "steps", "line", "offline", "phone")
_ASSETS = dict.fromkeys(["page.css", "screens.css", "phone.css", "board.css"], "text/css")
_ASSETS |= dict.fromkeys([f"{name}.js" for name in _SCRIPTS], "text/javascript")


def application(site: Site, board: Board, endpoint: EnterEndpoint, secrets: Secrets) -> Starlette:
    """Make the ASGI application with all its routes."""
    # Pages share one connection, and a crowd of them would only fill the memory.
    one_at_a_time, phone = CapacityLimiter(1), Phone(board, endpoint)

    async def front(request: Request) -> Response:
        return phone.page(request) if request.state.scores else await tables(request)

    async def tables(request: Request) -> Response:
        shown = board.fragment("tables")
        me = remembered_name(request)
        is_seated = bool(board.tonight and board.tonight.table_of(me))
        return HTMLResponse(
            render("board", tables=shown, me=me if is_seated else "", visit=request.state)
        )

    async def events(request: Request) -> Response:
        if board.listeners >= MOST_BOARDS:
            return PlainTextResponse(tr("Too many boards are open."), 503)
        view: Callable[[], object] = partial(board.fragment, "tables")
        if request.state.scores and "me" in request.query_params:
            view = partial(phone.now, request.query_params["me"])
        elif "changes" in request.query_params:
            view = partial(getattr, board, "changes")
        stream = board.events(view) if request.method == "GET" else ()
        return StreamingResponse(stream, media_type="text/event-stream")

    async def read(page: Page, request: Request) -> Response:
        query = dict(request.query_params)
        values = await to_thread.run_sync(page, query, limiter=one_at_a_time)
        shown = partial(render, page.__name__, visit=request.state, **values)
        return HTMLResponse(await to_thread.run_sync(shown, limiter=one_at_a_time))

    routes = [Route("/", front), Route("/board", tables), Route("/events", events)]
    routes += [Route("/enter", phone.enter, methods=["POST"]), Route("/worth", phone.worth)]
    routes += (Route(f"/{page.__name__}", partial(read, page)) for page in site.pages)
    for name, kind in _ASSETS.items():
        asset = Response(
            (files("scorekeeper.web") / "templates" / name).read_bytes(), media_type=kind
        )
        routes.append(Route(f"/{name}", asset, methods=["GET"]))
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, secrets)],
        exception_handlers={404: _refuse, ScorekeeperError: _refuse},
    )
    app.router.redirect_slashes = False
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    # A storage error's own words would show visitors where the file is.
    is_unreadable = isinstance(error, StorageError)
    why = error.for_visitors if isinstance(error, GameError) else None
    return HTMLResponse(
        render("refusal", is_unreadable=is_unreadable, why=why, visit=request.state),
        503 if is_unreadable or why else 404,
    )
