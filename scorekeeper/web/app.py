"""Routes each request to what answers it."""

from collections.abc import Iterator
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
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.web.endpoint import enter
from scorekeeper.web.guard import Guard
from scorekeeper.web.live import Board
from scorekeeper.web.phone.routes import Phone, remembered_name
from scorekeeper.web.secrets import Secrets
from scorekeeper.web.site import Page, Site, render
from scorekeeper.web.writer import Writer

MOST_BOARDS = 150
MOST_CONNECTIONS = 200
_KINDS = {"css": "text/css", "js": "text/javascript"}


def application(book: Scorebook, board: Board, writer: Writer, secrets: Secrets) -> Starlette:
    """Make the ASGI application with all its routes."""
    # Pages share one connection, and a crowd of them would only fill the memory.
    one_at_a_time, site, phone = CapacityLimiter(1), Site(book), Phone(book, board, writer)

    async def front(request: Request) -> Response:
        return await (phone.page if request.state.scores else tables)(request)

    async def tables(request: Request) -> Response:
        me = remembered_name(request)
        me = me if board.shown.tonight.table_of(me) else ""
        return HTMLResponse(render("board", tables=board.tables(), me=me, visit=request.state))

    async def events(request: Request) -> Response:
        async def board_view() -> object:
            return board.changed_at if "changes" in request.query_params else board.tables()

        if board.listeners >= MOST_BOARDS:
            return PlainTextResponse(tr("Too many boards are open."), 503)
        is_a_phone = request.state.scores and "me" in request.query_params
        name, view = ("parts", phone.view(request)) if is_a_phone else ("board", board_view)
        stream = board.events(name, view) if request.method == "GET" else ()
        return StreamingResponse(stream, media_type="text/event-stream")

    async def read(page: Page, request: Request) -> Response:
        query = dict(request.query_params)
        values = await to_thread.run_sync(page, query, limiter=one_at_a_time)
        shown = partial(render, page.__name__, visit=request.state, **values)
        return HTMLResponse(await to_thread.run_sync(shown, limiter=one_at_a_time))

    routes = [Route("/", front), Route("/board", tables), Route("/events", events)]
    routes += [Route("/enter", partial(enter, writer), methods=["POST"])]
    routes += [Route("/tap", phone.tap, methods=["POST"]), Route("/worth", phone.worth)]
    routes += (Route(f"/{page.__name__}", partial(read, page)) for page in site.pages)
    routes += _assets()
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, secrets)],
        exception_handlers={404: _refuse, ScorekeeperError: _refuse},
    )
    app.router.redirect_slashes = False
    return app


def _assets() -> Iterator[Route]:
    """Give a route for each style sheet and script. All are read now, and no request opens one."""
    templates = files("scorekeeper.web") / "templates"
    for path, folder in (("/", templates), ("/phone/", templates / "phone")):
        for file in folder.iterdir():
            if kind := _KINDS.get(file.name.rpartition(".")[2]):
                asset = Response(file.read_bytes(), media_type=kind)
                yield Route(path + file.name, asset, methods=["GET"])


async def _refuse(request: Request, error: Exception) -> Response:
    # A storage error's own words would show visitors where the file is.
    is_unreadable = isinstance(error, StorageError)
    why = error.for_visitors if isinstance(error, GameError) else None
    return HTMLResponse(
        render("refusal", is_unreadable=is_unreadable, why=why, visit=request.state),
        503 if is_unreadable or why else 404,
    )
