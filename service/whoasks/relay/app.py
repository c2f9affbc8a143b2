"""The relay as an ASGI app. Every fault, the tap's included, is contained here."""

from collections.abc import Callable, Mapping
from typing import Self

from starlette.types import Receive, Scope, Send

from whoasks.net.log import SparseLog, place_of
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay.call import Call, ClientLeft
from whoasks.relay.client import Client
from whoasks.relay.faults import ErrorReply, RelayError, no_such_upstream
from whoasks.relay.tap import Copy, Ending, Tap
from whoasks.relay.traffic import Fault, Traffic
from whoasks.relay.websocket import Dialer, Tunnel

_TAP_FAILED = "sampling failed; the live call was not affected"


class _Route:
    """The way to one upstream."""

    def __init__(self, name: str, upstream: Upstream, network: Network, timeout: float) -> None:
        self.name = name
        self.upstream = upstream
        self.client = Client(upstream.origin, network, timeout)
        self.dialer = Dialer(upstream, network, timeout)
        self.log = SparseLog(upstream=str(upstream))


class Relay:
    """Serves inside `async with`. `timeout` is an upstream's longest silence, in seconds.

    Each upstream is served under /NAME/. One with the name "" takes the remaining paths.
    """

    def __init__(
        self,
        upstreams: Mapping[str, Upstream],
        network: Network,
        tap: Tap,
        timeout: float = 600,
        traffic: Traffic | None = None,
    ) -> None:
        self.traffic = traffic or Traffic()
        self._upstreams = upstreams
        self._network = network
        self._tap = tap
        self._timeout = timeout

    async def __aenter__(self) -> Self:
        routes = [_Route(*each, self._network, self._timeout) for each in self._upstreams.items()]
        self._named = {route.name.encode(): route for route in routes}
        self._unnamed = self._named.pop(b"", None)
        self._routes = routes
        return self

    async def __aexit__(self, *exception: object) -> None:
        for route in self._routes:
            await route.client.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return
        self.traffic.requests += 1
        self.traffic.open += 1
        try:
            route = self._route(scope) if self._named else self._unnamed
            if route is None:
                await self._not_found(scope, receive, send)
            elif scope["type"] == "http":
                await self._call(route, scope, receive, send)
            else:
                await self._tunnel(route, scope, receive, send)
        finally:
            self.traffic.open -= 1

    def _route(self, scope: Scope) -> _Route | None:
        """Takes a named upstream's prefix off the scope's raw path."""
        name, _, rest = scope["raw_path"][1:].partition(b"/")
        if route := self._named.get(name):
            scope["raw_path"] = b"/" + rest
        return route or self._unnamed

    async def _not_found(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply = no_such_upstream(self._upstreams)
        if scope["type"] == "http":
            await Call(scope, receive, send, None).fail(reply)
        else:
            await Tunnel(scope, receive, send).fail(reply)

    async def _call(self, route: _Route, scope: Scope, receive: Receive, send: Send) -> None:
        copy = self._sample(route, scope)
        call = Call(scope, receive, send, copy)
        ending = Ending.CLIENT_LEFT  # also if the server cancels the call as it stops
        try:
            target = route.upstream.target(scope["raw_path"], scope["query_string"])
            await call.relay(route.client, target, self.traffic)
            ending = Ending.COMPLETE
        except ClientLeft:
            pass
        except Exception as error:
            ending = Ending.UPSTREAM_FAILED
            await call.fail(self._count_failure(route, error))
        finally:
            if copy:
                copy.exchange.ending = ending
                copy.finish()

    async def _tunnel(self, route: _Route, scope: Scope, receive: Receive, send: Send) -> None:
        tunnel = Tunnel(scope, receive, send)
        try:
            await tunnel.relay(route.dialer, self.traffic)
        except Exception as error:
            await tunnel.fail(self._count_failure(route, error))

    def _sample(self, route: _Route, scope: Scope) -> Copy | None:
        try:
            copy = self._tap(scope["method"], scope["path"], scope["headers"])
            if copy is None:
                return None
            copy.exchange.upstream = route.name
            copy.exchange.url = route.upstream.url_for(scope["raw_path"], scope["query_string"])
            copy.exchange.request_headers = list(scope["headers"])
            return _SafeCopy(copy, route.log)
        except Exception as error:
            route.log.warn(_TAP_FAILED, place_of(error))
            return None

    def _count_failure(self, route: _Route, error: Exception) -> ErrorReply:
        if not isinstance(error, RelayError):
            error = RelayError(Fault.INTERNAL, place_of(error))
        self.traffic.errors[error.fault] += 1
        route.log.warn(f"live call failed: {error.fault}", error.cause)
        return error.reply()


class _SafeCopy:
    """Keeps a copy's errors from the live call. After one, the copy gets only `finish`."""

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
