"""One live WebSocket, relayed message by message and never probed."""

import asyncio
import logging
import time
from contextlib import suppress

from starlette.types import Receive, Scope, Send
from websockets import ConnectionClosed, InvalidProxyStatus, InvalidStatus, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import EXTERNAL_CLOSE_CODES, CloseCode
from websockets.http11 import Response

from whoasks.net.log import cause_of
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay.faults import ErrorReply, RelayError
from whoasks.relay.headers import NOT_IN_HANDSHAKE, without
from whoasks.relay.tap import Headers
from whoasks.relay.traffic import Fault, Traffic

LARGEST_MESSAGE = 64 * 2**20


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # A redirect is the client's to follow.


class Dialer:
    """Opens WebSockets to the upstream."""

    def __init__(self, upstream: Upstream, network: Network, timeout: float) -> None:
        self._upstream = upstream
        self._proxy = network.proxy_for(upstream.origin)
        self._timeout = timeout
        self._tls = {}
        if upstream.origin.startswith("https:"):
            self._tls["ssl"] = network.ssl_context
        if self._proxy and self._proxy.startswith("https:"):
            self._tls["proxy_ssl"] = network.ssl_context
        # The library's own logger would write headers and messages at debug level.
        self._silent = logging.Logger("websocket", logging.CRITICAL)

    async def dial(self, scope: Scope) -> ClientConnection | Response:
        """The open socket, or the reply with which the upstream refused it."""
        url = self._upstream.url_for(scope["raw_path"], scope["query_string"])
        headers = [(name.lower(), value) for name, value in scope["headers"]]
        try:
            return await _Connect(
                "ws" + url.removeprefix("http"),
                additional_headers=[
                    (name.decode("latin-1"), value.decode("latin-1"))
                    for name, value in without(NOT_IN_HANDSHAKE, headers)
                ],
                subprotocols=scope.get("subprotocols") or None,
                user_agent_header=None,
                compression=None,
                proxy=self._proxy,
                open_timeout=self._timeout,
                ping_timeout=None,  # a slow client can hold up the pong too
                close_timeout=0.5,  # the client has gone, so nobody needs the upstream's answer
                max_size=LARGEST_MESSAGE,
                max_queue=4,
                logger=self._silent,
                **self._tls,  # type: ignore[arg-type]
            )
        except InvalidStatus as refusal:
            return refusal.response
        except InvalidProxyStatus as error:
            cause = f"the proxy answered {error.response.status_code}"
            raise RelayError(Fault.UNREACHABLE, cause) from None
        except TimeoutError:
            raise RelayError(Fault.TIMEOUT, f"it was silent for {self._timeout:g} s") from None
        except OSError as error:
            raise RelayError(Fault.UNREACHABLE, cause_of(error)) from None
        except WebSocketException as error:
            raise RelayError(Fault.ABORTED, cause_of(error)) from None


class Tunnel:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._answered = False

    async def relay(self, dialer: Dialer, traffic: Traffic) -> None:
        started = time.perf_counter()
        await self._receive()  # websocket.connect
        dialing = asyncio.ensure_future(dialer.dial(self._scope))
        leaving = asyncio.ensure_future(self._receive())
        try:
            await asyncio.wait([dialing, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            abandoned = dialing.cancel()
        if abandoned:
            return
        upstream = dialing.result()
        response = upstream if isinstance(upstream, Response) else upstream.response
        assert response is not None
        traffic.responded(response.status_code, time.perf_counter() - started)
        if isinstance(upstream, Response):
            await self._refuse(response.status_code, _headers(response), bytes(response.body))
            return
        try:
            # ASGI raises OSError on sending to a client that has left.
            with suppress(OSError):
                if not leaving.done():
                    await self._join(upstream, _headers(response))
        finally:
            upstream.transport.abort()

    async def fail(self, reply: ErrorReply) -> None:
        """Once the socket is open, returning without a close makes the server drop it."""
        if not self._answered:
            await self._refuse(*reply)

    async def _refuse(self, status: int, headers: Headers, body: bytes) -> None:
        self._answered = True
        with suppress(OSError):
            start = {"type": "websocket.http.response.start", "status": status, "headers": headers}
            await self._send(start)
            await self._send({"type": "websocket.http.response.body", "body": body})

    async def _join(self, upstream: ClientConnection, headers: Headers) -> None:
        self._answered = True
        await self._send(
            {"type": "websocket.accept", "subprotocol": upstream.subprotocol, "headers": headers}
        )
        up = asyncio.create_task(self._upward(upstream))
        down = asyncio.create_task(self._downward(upstream))
        try:
            await asyncio.wait([up, down], return_when=asyncio.FIRST_COMPLETED)
            if not up.done():
                down.result()
                return
        finally:
            up.cancel()
            down.cancel()
            await asyncio.gather(up, down, return_exceptions=True)
        await upstream.close(*up.result())

    async def _upward(self, upstream: ClientConnection) -> tuple[int, str]:
        """Until the client leaves. Returns the code and reason to pass on."""
        while (message := await self._receive())["type"] == "websocket.receive":
            text = message.get("text")
            with suppress(ConnectionClosed):  # `_downward` tells the client
                await upstream.send(message["bytes"] if text is None else text)
        return _sendable(message["code"], CloseCode.GOING_AWAY), message.get("reason") or ""

    async def _downward(self, upstream: ClientConnection) -> None:
        try:
            while True:
                data = await upstream.recv()
                kind = "text" if isinstance(data, str) else "bytes"
                await self._send({"type": "websocket.send", kind: data})
        except ConnectionClosed as closed:
            if closed.rcvd is None:
                raise RelayError(Fault.ABORTED, cause_of(closed)) from None
            code = _sendable(closed.rcvd.code, CloseCode.NORMAL_CLOSURE)
            await self._send(
                {"type": "websocket.close", "code": code, "reason": closed.rcvd.reason}
            )


def _sendable(code: int, otherwise: int) -> int:
    """Some codes only say that none was given, and may not go on the wire."""
    return code if code in EXTERNAL_CLOSE_CODES or 3000 <= code < 5000 else otherwise


def _headers(response: Response) -> Headers:
    pairs = response.headers.raw_items()
    encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in pairs]
    return without(NOT_IN_HANDSHAKE, encoded)
