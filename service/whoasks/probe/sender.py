"""Sending shadows, on a pool of their own so that none can hold up a live call."""

import asyncio
import json
from collections.abc import Awaitable, Callable

import aiohttp
import httpx
from aiohttp.http import HttpProcessingError
from httpx_aiohttp import AiohttpTransport

from whoasks.formats.body import LARGEST_SHADOW_REPLY, Unusable, decoded
from whoasks.formats.reply import Reply, read_reply
from whoasks.formats.shadow import Target
from whoasks.net.network import Network
from whoasks.probe.backoff import Backoff
from whoasks.vocabulary import Json

# Takes a timeout in seconds. Gives None if the call was held back, and so cost nothing.
Send = Callable[[Target, Json, float], Awaitable[Reply | None]]

_OWN_HEADERS = ((b"content-type", b"application/json"), (b"accept-encoding", b"gzip"))
_FAILURES = (httpx.HTTPError, httpx.InvalidURL, aiohttp.ClientError, HttpProcessingError, OSError)
_SMALL = 4096  # bytes that take less time to read than to hand to a thread


class Sender:
    """Uses httpx's transports bare: a client would add a cookie jar and log whole URLs."""

    def __init__(self, network: Network) -> None:
        self.backoff = Backoff()
        self._network = network
        self._transports: dict[bytes, AiohttpTransport] = {}

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    async def send(self, target: Target, body: Json, seconds: float) -> Reply | None:
        content = json.dumps(body).encode()  # it holds the GIL, so a thread would not help
        if self.backoff.stopped or self.backoff.wait(target.url):
            return None
        try:
            async with asyncio.timeout(seconds):
                reply = await self._call(target, content)
        except TimeoutError:
            return Reply(failed=True, error=f"no reply within {seconds:g} s")
        except _FAILURES as error:
            return Reply(failed=True, error=f"{type(error).__name__}: {error}")
        self.backoff.read(reply)
        return reply

    async def _call(self, target: Target, content: bytes) -> Reply:
        headers = [*target.headers, *_OWN_HEADERS]
        request = httpx.Request("POST", target.url, headers=headers, content=content)
        response = await self._transport(request.url).handle_async_request(request)
        self.backoff.heard(target.url, response.status_code, response.headers)
        data = bytearray()
        try:
            async for chunk in response.aiter_raw():
                data += chunk
                if len(data) > LARGEST_SHADOW_REPLY:
                    return Reply(response.status_code)
        finally:
            await response.aclose()
        encoding = response.headers.get("content-encoding", "")
        return _read(response.status_code, bytes(data), encoding)

    def _transport(self, url: httpx.URL) -> AiohttpTransport:
        if url.netloc not in self._transports:
            proxy = self._network.proxy_for(str(url))
            self._transports[url.netloc] = AiohttpTransport(
                verify=self._network.ssl_context,
                proxy=httpx.Proxy(proxy) if proxy else None,
                # The policy's concurrency is the limit. Many servers close an idle socket at 5 s.
                limits=httpx.Limits(max_connections=None, keepalive_expiry=4),
            )
        return self._transports[url.netloc]


def _read(status: int, data: bytes, encoding: str) -> Reply:
    try:
        return read_reply(status, decoded(data, encoding, LARGEST_SHADOW_REPLY))
    except Unusable:
        return read_reply(status, b"")
