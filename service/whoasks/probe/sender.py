"""Sending one call of whoasks's own, and reading its reply."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp
import httpx
from aiohttp.http import HttpProcessingError
from httpx_aiohttp import AiohttpTransport

from whoasks.formats import Request
from whoasks.formats.body import LARGEST_REPLY, LARGEST_SHADOW_REPLY, Unusable, decoded
from whoasks.formats.reader import Block, ReplyReader, read_reply
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.net.network import Network
from whoasks.probe.backoff import Backoff
from whoasks.vocabulary import Skip

# Not compressed, so that a stream can be read as it comes.
_OWN_HEADERS = ((b"content-type", b"application/json"), (b"accept-encoding", b"identity"))
_FAILURES = (httpx.HTTPError, httpx.InvalidURL, aiohttp.ClientError, HttpProcessingError, OSError)


@dataclass(frozen=True, repr=False)
class Call:
    target: Target
    request: Request
    timeout: float  # seconds
    longest: int  # characters of output, at which a stream is closed
    blocks: tuple[Block, ...] = ()


# Gives None if the call was held back, and so cost nothing.
Send = Callable[[Call], Awaitable[Reply | None]]


class Sender:
    """Uses httpx's transports bare: a client would add a cookie jar and log whole URLs."""

    def __init__(self, network: Network) -> None:
        self.backoff = Backoff()
        self._network = network
        self._transports: dict[bytes, AiohttpTransport] = {}

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    async def send(self, call: Call) -> Reply | None:
        if self.backoff.stopped or self.backoff.wait(call.target):
            return None
        try:
            async with asyncio.timeout(call.timeout):
                return await self._exchange(call)
        except TimeoutError:
            return Reply(failed=True, error=f"no reply within {call.timeout:g} s")
        except _FAILURES as error:
            return Reply(failed=True, error=f"{type(error).__name__}: {error}")

    async def _exchange(self, call: Call) -> Reply:
        body, url = call.request.format.closed(call.request.body, call.target.url)
        headers = [*call.target.headers, *_OWN_HEADERS]
        request = httpx.Request("POST", url, headers=headers, content=json.dumps(body).encode())
        response = await self._transport(request.url).handle_async_request(request)
        try:
            reply = await _read(response, call)
        except Unusable:
            reply = read_reply(call.request.format, response.status_code, b"")
        finally:
            await response.aclose()
        self.backoff.on_shadow_reply(call.target, response.headers, reply)
        return reply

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


async def _read(response: httpx.Response, call: Call) -> Reply:
    """Raises Unusable if the reply is past a limit."""
    reader = ReplyReader(call.request.format, response.status_code, LARGEST_SHADOW_REPLY)
    encoding = response.headers.get("content-encoding", "identity")
    compressed, size = bytearray(), 0
    async for chunk in response.aiter_raw():
        if (size := size + len(chunk)) > LARGEST_REPLY:
            raise Unusable(Skip.TOO_LARGE)
        if encoding != "identity":
            compressed += chunk
            continue
        reader.feed(chunk)
        draft = reader.draft
        if not draft.ended and draft.written + draft.thoughts > call.longest:
            draft.abandoned = True
            break
    if compressed:
        reader.feed(decoded(bytes(compressed), encoding, LARGEST_SHADOW_REPLY))
    return reader.finish(call.blocks)
