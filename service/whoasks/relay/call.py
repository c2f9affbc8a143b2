"""One live HTTP call, from the client's first byte to the upstream's last."""

import asyncio
import time
from collections.abc import AsyncIterator

from starlette.types import Message, Receive, Scope, Send

from whoasks.relay.client import Body, Client, UpstreamReply
from whoasks.relay.faults import ErrorReply
from whoasks.relay.headers import NOT_IN_REPLY, NOT_IN_REQUEST, without
from whoasks.relay.tap import Copy, Headers
from whoasks.relay.traffic import Traffic

# These have no body whatever length they state, and uvicorn would wait for one.
_BODILESS = (204, 304)


class ClientLeft(Exception):
    pass


class Call:
    def __init__(self, scope: Scope, receive: Receive, send: Send, copy: Copy | None) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._copy = copy
        self._task = asyncio.current_task()  # until there is nothing left to cancel
        self._watcher: asyncio.Task[None] | None = None
        self._left = False
        self._replying = False

    async def relay(self, client: Client, target: bytes, traffic: Traffic) -> None:
        """Returns once the whole reply is sent. Raises ClientLeft or RelayError otherwise."""
        started = time.perf_counter()
        headers = without(NOT_IN_REQUEST, self._scope["headers"])
        try:
            reply = await client.send(self._scope["method"], target, headers, await self._body())
            try:
                traffic.responded(reply.status, time.perf_counter() - started)
                await self._pass_on(reply)
            finally:
                reply.close()
        except asyncio.CancelledError:
            if self._left and self._task and not self._task.uncancel():
                raise ClientLeft from None
            raise
        finally:
            self._task = None

    async def fail(self, reply: ErrorReply) -> None:
        """Once a reply has begun, leaving it unfinished makes the server drop the connection."""
        if not self._replying:
            status, headers, body = reply
            await self._start(status, headers)
            await self._send({"type": "http.response.body", "body": body})

    async def _body(self) -> Body:
        """Most bodies arrive whole, and go out in one write with their headers."""
        message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ClientLeft
        return self._upload(message) if message.get("more_body") else self._take(message)

    async def _upload(self, message: Message) -> AsyncIterator[bytes]:
        while message["type"] == "http.request":
            yield self._take(message)
            if not message.get("more_body"):
                return
            message = await self._receive()
        self._leave()
        # To return would end the body, and the upstream would take half an upload for all of it.
        raise ConnectionAbortedError

    def _take(self, message: Message) -> bytes:
        chunk: bytes = message.get("body", b"")
        if self._copy:
            self._copy.exchange.is_uploaded = not message.get("more_body")
            if chunk:
                self._copy.request_chunk(chunk)
        if not message.get("more_body"):
            self._watcher = asyncio.create_task(self._watch())
        return chunk

    async def _watch(self) -> None:
        """ASGI tells of a disconnect only to one who asks. It says the same when the reply ends."""
        while (await self._receive())["type"] != "http.disconnect":
            pass
        self._leave()

    def _leave(self) -> None:
        if self._task and not self._left:
            self._left = True
            self._task.cancel()

    async def _pass_on(self, reply: UpstreamReply) -> None:
        copy = self._copy
        if copy:
            copy.exchange.status = reply.status
            copy.exchange.reply_headers = reply.headers
        dropped = NOT_IN_REPLY | {b"content-length"} if reply.status in _BODILESS else NOT_IN_REPLY
        await self._start(reply.status, without(dropped, reply.headers))
        more = True
        while more:
            chunk = await reply.read()
            more = not reply.ended
            await self._send({"type": "http.response.body", "body": chunk, "more_body": more})
            if copy and chunk:
                copy.reply_chunk(chunk)

    async def _start(self, status: int, headers: Headers) -> None:
        self._replying = True
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
