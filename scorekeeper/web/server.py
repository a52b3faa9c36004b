"""Starts and stops the web server."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import NamedTuple

import segno
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import Message, tr
from scorekeeper.scorebook.book import Scorebook
from scorekeeper.views import screen
from scorekeeper.web.addresses import LOOPBACK, own_addresses
from scorekeeper.web.app import MOST_CONNECTIONS, application
from scorekeeper.web.live import Board
from scorekeeper.web.secrets import Secrets, secrets_for
from scorekeeper.web.writer import REQUEST_TIMEOUT_SECONDS, Writer

_LAST_PORT = 65535


class ServerOptions(NamedTuple):
    """The options of the `serve` command."""

    port: int
    lan: bool
    scoring: bool
    host: str | None
    new_secret: bool


class _ProtocolWithTimeout(H11Protocol):
    """Closes a connection whose request does not arrive. Uvicorn would wait for ever."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def on_response_complete(self) -> None:
        self._wait()
        super().on_response_complete()

    def _wait(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(REQUEST_TIMEOUT_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


class Server(uvicorn.Server):
    """The web server.

    Its board, pages and writer each have a connection, so none delays another.
    """

    def __init__(self, open_book: Callable[[bool], Scorebook], how: ServerOptions) -> None:
        """Listen on the port, and open the database.

        `open_book` is told whether to be read-only.
        """
        self._hosts = own_addresses(how.host, lan=how.lan)
        with ExitStack() as stack:
            self._listener = stack.enter_context(
                closing(_listen("" if how.lan else LOOPBACK, how.port))
            )
            for_pages, for_the_board, to_write = (
                stack.enter_context(closing(open_book(read_only)))
                for read_only in (True, True, not how.scoring)
            )
            # This refuses what cannot be served, and upgrades a file that will be written.
            to_write.current()
            self._secrets = Secrets(None, None)
            if how.lan or how.scoring or how.new_secret:
                reading, scoring = secrets_for(for_pages.path, renew=how.new_secret)
                self._secrets = Secrets(
                    reading if how.lan else None, scoring if how.scoring else None
                )
            self._board = Board(for_the_board, to_write.pending if how.scoring else list)
            self._resources = stack.pop_all()
        self._port, self._thread = (
            self._listener.getsockname()[1],
            threading.Thread(target=self.serve_here, daemon=True),
        )
        app = application(for_pages, self._board, Writer(to_write, self._board), self._secrets)
        super().__init__(
            uvicorn.Config(
                app,
                interface="asgi3",
                http=_ProtocolWithTimeout,
                # Windows' default loop stops accepting once a client drops while it connects.
                loop="asyncio:SelectorEventLoop",
                lifespan="off",
                ws="none",
                log_level="error",
                # With no handler, Python logs to whatever stderr is at that moment.
                log_config=None,
                server_header=False,
                proxy_headers=False,
                limit_concurrency=MOST_CONNECTIONS,
                timeout_graceful_shutdown=1,
            )
        )

    def serve_here(self) -> None:
        """Serve in this thread until Ctrl-C."""
        with self._resources:
            self.run([self._listener])

    def serve_in_background(self) -> None:
        """Serve in another thread until `close` is called."""
        self._thread.start()

    def close(self) -> None:
        self.should_exit = True
        self._thread.join()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._board.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._board.stop()  # Or uvicorn would wait for the open boards.
        await super().shutdown(sockets)

    @property
    def addresses(self) -> list[str]:
        """The scoring address, if there is one, and the reading address."""
        reading, scoring = self._secrets
        secrets = [scoring, reading] if scoring else [reading]
        return [self._address(self._hosts[0], secret) for secret in secrets]

    def announce(self) -> None:
        """Print the addresses first, for scripts, and then a QR code and who can reach them."""
        (reading, scoring), first = self._secrets, self.addresses[0]
        print(*self.addresses, sep="\n", flush=True)
        if reading or scoring:
            screen.show_code(segno.make(first, error="L", micro=False).matrix_iter(border=2))
        if scoring:
            screen.say(
                tr(
                    "Whoever has the first address, or scans its code, can enter scores. "
                    "The second only reads."
                )
            )
        if not reading:
            screen.say(tr("Only this machine can reach it. --lan lets phones in."))
        elif self._hosts == [LOOPBACK]:
            screen.say(tr("This machine is on no network, so no phone can reach it."))
        else:
            screen.say(
                tr(
                    "Anyone on this network who has the address can read the scores. "
                    "It is plain HTTP, so use a network that you trust."
                )
            )
            screen.say(
                tr("If a phone cannot connect, turn its mobile data off. Keep this machine awake.")
            )
        if self._hosts[1:]:
            screen.say(
                tr(
                    "If phones cannot reach that address, start again with --host {hosts:or}.",
                    hosts=self._hosts[1:],
                )
            )

    def _address(self, host: str, secret: str | None) -> str:
        return f"http://{host}:{self._port}/" + (f"{secret}/" if secret else "")


def _listen(host: str, port: int) -> socket.socket:
    if port > _LAST_PORT:
        raise ScorekeeperError(
            "There is no port {port}.", "They go up to {last}.", port=port, last=_LAST_PORT
        )
    try:
        return socket.create_server((host, port), backlog=MOST_CONNECTIONS)
    except OSError as error:
        advice = Message("Give another with --port, or --port 0 for any.")
        if error.errno == errno.EADDRINUSE:
            raise ScorekeeperError("Port {port} is in use.", advice, port=port) from error
        raise ScorekeeperError("Port {port} may not be used.", advice, port=port) from error
