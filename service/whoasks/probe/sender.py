"""Sending one call of whoasks's own, and reading its reply."""

import asyncio
import json
import math
import re
import string
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from whoasks.formats import Request
from whoasks.formats.body import LARGEST_REPLY, LARGEST_SHADOW_REPLY, Unusable, decoded
from whoasks.formats.reader import Block, ReplyReader, read_reply
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.net.network import Network
from whoasks.probe.backoff import Backoff
from whoasks.relay.client import Client, UpstreamReply
from whoasks.relay.faults import RelayError
from whoasks.relay.tap import named
from whoasks.relay.traffic import Fault
from whoasks.vocabulary import Skip

# Not compressed, so that a stream can be read as it comes.
_OWN_HEADERS = ((b"content-type", b"application/json"), (b"accept-encoding", b"identity"))
_CONTROL_CHARACTER = re.compile(rb"[\0-\x08\n-\x1f\x7f]")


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
    """Uses the relay's HTTP client, which keeps no cookies, adds no header and logs no URL."""

    def __init__(self, network: Network) -> None:
        self.backoff = Backoff()
        self._network = network
        self._clients: dict[str, Client] = {}  # by origin

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    async def send(self, call: Call) -> Reply | None:
        if self.backoff.stopped or self.backoff.wait(call.target):
            return None
        try:
            async with asyncio.timeout(call.timeout):
                return await self._exchange(call)
        except TimeoutError:
            return Reply(failed=True, error=f"no reply within {call.timeout:g} s")
        except RelayError as error:
            what = "no connection" if error.fault == Fault.UNREACHABLE else "disconnected"
            return Reply(failed=True, error=f"{what}: {error.cause}")

    async def _exchange(self, call: Call) -> Reply:
        # The client writes headers as they are, so a line break in a key would start a new one.
        if any(_CONTROL_CHARACTER.search(value) for _, value in call.target.headers):
            return Reply(failed=True, error="the API key holds a line break or control character")
        body, url = call.request.format.closed(call.request.body, call.target.url)
        origin, path = _split(url)
        content = json.dumps(body).encode()
        headers = [*call.target.headers, *_OWN_HEADERS, (b"content-length", b"%d" % len(content))]
        response = await self._client(origin).send("POST", path, headers, content)
        try:
            reply_headers = named(response.headers)
            reply = await _read(response, reply_headers.get("content-encoding", "identity"), call)
        except Unusable:
            reply = read_reply(call.request.format, response.status, b"")
        finally:
            response.close()
        self.backoff.on_shadow_reply(call.target, reply_headers, reply)
        return reply

    def _client(self, origin: str) -> Client:
        if origin not in self._clients:
            # Each call has a timeout of its own.
            self._clients[origin] = Client(origin, self._network, timeout=math.inf)
        return self._clients[origin]


def _split(url: str) -> tuple[str, bytes]:
    """The origin, and the path and query as a request line has them."""
    scheme, host, path, query, _ = urlsplit(url)
    target = f"{path or '/'}?{query}" if query else path or "/"
    return f"{scheme}://{host}", quote(target, safe=string.punctuation).encode()


async def _read(response: UpstreamReply, encoding: str, call: Call) -> Reply:
    """Raises Unusable if the reply is past a limit."""
    reader = ReplyReader(call.request.format, response.status, LARGEST_SHADOW_REPLY)
    compressed, size = bytearray(), 0
    while not response.ended:
        chunk = await response.read()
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
