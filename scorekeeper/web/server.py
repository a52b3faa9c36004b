"""Starting and stopping the server."""

import errno
import ipaddress
import secrets
import socket
from collections.abc import Callable
from contextlib import closing

import ifaddr
import segno
import uvicorn
from starlette.types import ASGIApp

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import Message, tr
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.views import screen
from scorekeeper.web.app import MOST_CONNECTIONS, application
from scorekeeper.web.live import Board
from scorekeeper.web.site import Site

_LOOPBACK = "127.0.0.1"
_LAST_PORT = 65535


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, board: Board) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_level="critical",
                server_header=False,
                proxy_headers=False,
                limit_concurrency=MOST_CONNECTIONS,
                timeout_graceful_shutdown=1,
            )
        )
        self._board = board

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._board.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._board.stop()  # Or uvicorn would wait for the open boards.
        await super().shutdown(sockets)


def serve(open_book: Callable[[], Scorebook], port: int, *, lan: bool) -> None:
    """Until Ctrl-C. The board has a connection of its own, so that no slow page delays it."""
    with closing(open_book()) as for_pages, closing(open_book()) as for_the_board:
        board, secret = Board(for_the_board), secrets.token_urlsafe(16) if lan else None
        with closing(_listen("" if lan else _LOOPBACK, port)) as listener:
            _announce(listener.getsockname()[1], secret)
            _Server(application(Site(for_pages), board, secret), board).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if port > _LAST_PORT:
        raise ScorekeeperError(
            "There is no port {port}.",
            "They go up to {last_port}.",
            port=port,
            last_port=_LAST_PORT,
        )
    try:
        return socket.create_server((host, port))
    except OSError as error:
        advice = Message("Give another with --port, or --port 0 for any.")
        if error.errno == errno.EADDRINUSE:
            raise ScorekeeperError("Port {port} is in use.", advice, port=port) from error
        raise ScorekeeperError("Port {port} may not be used.", advice, port=port) from error


def _announce(port: int, secret: str | None) -> None:
    if secret is None:
        print(f"http://{_LOOPBACK}:{port}/", flush=True)
        screen.say(
            tr("The live board is there, on this machine. --lan lets phones in. Ctrl-C stops it.")
        )
        return
    first, *others = [f"http://{host}:{port}/{secret}/" for host in _own_addresses()]
    print(first, flush=True)
    screen.show_code(segno.make(first, error="L", micro=False).matrix_iter(border=2))
    screen.say(
        tr(
            "Anyone on this network who has the address can read the scores. It is plain HTTP, so "
            "use a network that you trust. Ctrl-C stops it."
        )
    )
    if _LOOPBACK in first:
        screen.say(tr("This machine is on no network, so no phone can reach it."))
    for address in others:
        print(tr("Or: {address}", address=address), flush=True)


def _own_addresses() -> list[str]:
    """The likeliest first: a home network before a container's or a VPN's."""
    every = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = (ipaddress.ip_address(address) for address in every if isinstance(address, str))
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return usable or [_LOOPBACK]
