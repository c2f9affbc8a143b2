"""Serving an ASGI app on uvicorn's protocols, in the caller's event loop.

uvicorn's own server is left out. It takes over the signals, cuts WebSockets as soon as it stops,
and under uvloop accepts one connection per turn of the loop, so that a burst of new clients waits
for seconds behind the busy ones.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import ServerState

from whoasks.net.log import SparseLog, cause_of
from whoasks.relay.inbound import Inbound
from whoasks.relay.websocket import LARGEST_MESSAGE
from whoasks.vocabulary import UserError

# Longer than a load balancer keeps an idle connection (Google's: 600 s), so that it closes first.
KEEP_ALIVE = 650
BACKLOG = 4096
# On stopping, how long a request already on its way over an idle connection has to arrive.
LAST_CALL = 0.25


@asynccontextmanager
async def serving(app: ASGIApp, host: str, port: int, drain: float) -> AsyncIterator[int]:
    """Serve until the block ends, then give open calls up to `drain` seconds. Yields the port.

    The app gets no lifespan events. Cancelling the wait cuts the remaining calls at once.
    """
    config = uvicorn.Config(
        app,
        interface="asgi3",
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_timeout=None,  # a pong can be stuck behind messages that a slow upstream holds up
        timeout_keep_alive=KEEP_ALIVE,
        proxy_headers=False,
        access_log=False,
        log_config=None,
        log_level="error",  # below this it logs queries, and a line for each bad request
    )
    config.load()
    logging.getLogger("uvicorn.error").addFilter(_unexpected)
    state = ServerState()
    listener = _Listener(_bind(host, port), lambda: Inbound(config, state, {}))
    try:
        yield listener.port
    finally:
        try:
            await listener.close()
            await _drain(state, drain)
        finally:
            await _cut(state)


def _unexpected(record: logging.LogRecord) -> bool:
    """ASGI's only way to abort a reply, or to drop a handshake, is to leave it unfinished."""
    return not str(record.msg).startswith("ASGI callable returned without completing")


def _bind(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
            backlog=BACKLOG,
        )
    except OverflowError:
        raise UserError(f"{port} is not a port. Choose one from 0 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = "the port is in use. Stop what holds it, or choose another"
        elif error.errno == errno.EACCES:
            problem = "permission denied. Choose a port above 1023"
        else:
            problem = "that is not an address of this machine. Try 127.0.0.1 or 0.0.0.0"
        raise UserError(f"Cannot listen on {host}:{port}: {problem}.") from None


class _Listener:
    """Accepts every waiting connection at each turn of the loop."""

    def __init__(self, sock: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self.port: int = sock.getsockname()[1]
        self._socket = sock
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._joining: set[asyncio.Task[None]] = set()
        self._log = SparseLog()
        sock.setblocking(False)
        self._listen()

    async def close(self) -> None:
        self._accept()  # or closing would reset those that the kernel has already let in
        self._loop.remove_reader(self._socket.fileno())
        self._socket.close()
        await asyncio.gather(*self._joining)

    def _listen(self) -> None:
        if self._socket.fileno() >= 0:
            self._loop.add_reader(self._socket.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(BACKLOG):
            try:
                client, _ = self._socket.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:  # out of descriptors: the rest wait in the backlog
                self._log.warn("cannot accept connections", cause_of(error))
                self._loop.remove_reader(self._socket.fileno())
                self._loop.call_later(0.1, self._listen)
                return
            task = self._loop.create_task(self._join(client))
            self._joining.add(task)
            task.add_done_callback(self._joining.discard)

    async def _join(self, client: socket.socket) -> None:
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            # Or a client that vanished without a word would be held for ever.
            client.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
            await self._loop.connect_accepted_socket(self._protocol, client)
        except OSError:
            client.close()


async def _drain(state: ServerState, seconds: float) -> None:
    """Busy clients are told to go with `Connection: close`, and only then are idle ones closed."""
    grace = min(LAST_CALL, seconds)
    for connection in list(state.connections):
        connection.retire(grace)
    await _until_empty(state, grace)
    for connection in list(state.connections):
        if isinstance(connection, Inbound):  # a WebSocket is an open call
            connection.shutdown()
    await _until_empty(state, seconds - grace)


async def _cut(state: ServerState) -> None:
    """To the app it is as if the clients had left."""
    for connection in list(state.connections):
        if not isinstance(connection, Inbound):
            connection.shutdown()  # sends 1012, "service restart"
    await asyncio.sleep(0)
    for connection in list(state.connections):
        connection.transport.abort()
    await _until_empty(state, 1)
    for task in state.tasks:
        task.cancel()


async def _until_empty(state: ServerState, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while state.connections or state.tasks:  # noqa: ASYNC110 (uvicorn has no event for it)
                await asyncio.sleep(0.01)
