"""The relay as an ASGI app. Every fault, the tap's included, is contained here."""

from collections.abc import Callable
from typing import Self

from starlette.types import Receive, Scope, Send

from whoasks.net.log import SparseLog, place_of
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay.call import Call, ClientLeft
from whoasks.relay.client import Client
from whoasks.relay.faults import RelayError
from whoasks.relay.tap import Copy, Ending, Tap
from whoasks.relay.traffic import Fault, Traffic
from whoasks.relay.websocket import Dialer, Tunnel

_TAP_FAILED = "sampling failed; the live call was not affected"


class Relay:
    """Serves inside `async with`. `timeout` is the upstream's longest silence, in seconds."""

    def __init__(
        self, upstream: Upstream, network: Network, tap: Tap, timeout: float = 600
    ) -> None:
        self.traffic = Traffic()
        self._upstream = upstream
        self._network = network
        self._tap = tap
        self._timeout = timeout
        self._dialer = Dialer(upstream, network, timeout)
        self._log = SparseLog(upstream=str(upstream))

    async def __aenter__(self) -> Self:
        self._client = Client(self._upstream.origin, self._network, self._timeout)
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._client.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return
        self.traffic.requests += 1
        self.traffic.open += 1
        try:
            if scope["type"] == "http":
                await self._call(scope, receive, send)
            else:
                await self._tunnel(scope, receive, send)
        finally:
            self.traffic.open -= 1

    async def _call(self, scope: Scope, receive: Receive, send: Send) -> None:
        copy = self._sample(scope)
        call = Call(scope, receive, send, copy)
        ending = Ending.CLIENT_LEFT  # also if the server cancels the call as it stops
        try:
            target = self._upstream.target(scope["raw_path"], scope["query_string"])
            await call.relay(self._client, target, self.traffic)
            ending = Ending.COMPLETE
        except ClientLeft:
            pass
        except Exception as error:
            ending = Ending.UPSTREAM_FAILED
            await call.fail(self._noted(error))
        finally:
            if copy:
                copy.exchange.ending = ending
                copy.finish()

    async def _tunnel(self, scope: Scope, receive: Receive, send: Send) -> None:
        tunnel = Tunnel(scope, receive, send)
        try:
            await tunnel.relay(self._dialer, self.traffic)
        except Exception as error:
            await tunnel.fail(self._noted(error))

    def _sample(self, scope: Scope) -> Copy | None:
        try:
            copy = self._tap(scope["method"], scope["path"])
            if copy is None:
                return None
            copy.exchange.url = self._upstream.url_for(scope["raw_path"], scope["query_string"])
            copy.exchange.request_headers = list(scope["headers"])
            return _SafeCopy(copy, self._log)
        except Exception as error:
            self._log.warn(_TAP_FAILED, place_of(error))
            return None

    def _noted(self, error: Exception) -> RelayError:
        if not isinstance(error, RelayError):
            error = RelayError(Fault.INTERNAL, place_of(error))
        self.traffic.errors[error.fault] += 1
        self._log.warn(f"live call failed: {error.fault}", error.cause)
        return error


class _SafeCopy:
    """A copy that cannot raise. One that has tried gets no more chunks, but is still finished."""

    def __init__(self, copy: Copy, log: SparseLog) -> None:
        self.exchange = copy.exchange
        self._copy = copy
        self._log = log
        self._whole = True

    def request_chunk(self, chunk: bytes) -> None:
        if self._whole:
            self._try(self._copy.request_chunk, chunk)

    def reply_chunk(self, chunk: bytes) -> None:
        if self._whole:
            self._try(self._copy.reply_chunk, chunk)

    def finish(self) -> None:
        self._try(self._copy.finish)

    def _try(self, method: Callable[..., None], *chunk: bytes) -> None:
        try:
            method(*chunk)
        except Exception as error:
            self._whole = False
            self._log.warn(_TAP_FAILED, place_of(error))
