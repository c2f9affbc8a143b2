"""An upstream whose live replies are a function of the request's bytes, and whose shadows can fail.

It keeps its own count of probes, so that the store's can be checked against it.
"""

import asyncio
import gzip
import hashlib
import json
import re
import threading
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import partial
from uuid import uuid4

import brotli
import zstandard
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from anyio.from_thread import start_blocking_portal

from tests.support.upstream import ANSWER, error

SSE = {"content-type": "text/event-stream"}
COMPRESS = {
    "gzip": gzip.compress,
    "br": partial(brotli.compress, quality=4),
    "zstd": zstandard.compress,
}
_QUESTION = re.compile(rb"Question (\d+) for ([\w-]+)")


def question(number, model="small", route="chat", **settings):
    """A request that no other shares, and that the provider recognises in its shadows."""
    text = f"Question {number} for {model}: how do I start?"
    said = {"messages": [{"role": "user", "content": text}]} if route == "chat" else {"input": text}
    return json.dumps({"model": model, **said, **settings}).encode()


def fresh(**settings):
    return question(uuid4().int, **settings)


def completion(text=ANSWER, **fields):
    choice = {"index": 0, "message": {"content": text}, "finish_reason": "stop"}
    return json.dumps({"choices": [choice], **fields}, ensure_ascii=False).encode()


def event(text):
    chunk = {"choices": [{"index": 0, "delta": {"content": text}}]}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\r\n\r\n".encode()


def reply_to(path, body):
    """The pieces of the live reply. Its id is the request's checksum."""
    checksum = hashlib.sha256(body).hexdigest()
    if b'"stream": true' in body:
        words = [event(word + " ") for word in f"{ANSWER} 😀\u2028{checksum}".split(" ")]
        return [*words, b"data: [DONE]\r\n\r\n"]
    if path.endswith("/responses"):
        output = [{"type": "message", "content": [{"type": "output_text", "text": ANSWER}]}]
        return [json.dumps({"id": checksum, "output": output}).encode()]
    return [completion(id=checksum)]


class Gate(threading.Event):
    """Holds calls until a test opens it."""

    waiting = 0

    async def passed(self):
        self.waiting += 1
        while not self.is_set():
            await asyncio.sleep(0.02)


def replying(body, headers=None):
    async def reply(request, _):
        return web.Response(body=body, headers=headers)

    return reply


async def answer(request, body):
    return web.Response(body=completion())


async def hang(request, body):
    await asyncio.Event().wait()


async def throttle(request, body):
    return error(429, "rate_limit_exceeded", {"retry-after-ms": "300"})


async def reset(request, body):
    response = web.StreamResponse()
    await response.prepare(request)
    await response.write(b'{"choices": [')
    request.transport.abort()
    return response


async def streamed(request, pieces, pause, headers=SSE):
    response = web.StreamResponse(headers=headers)
    await response.prepare(request)
    for piece in pieces:
        await response.write(piece)
        await pause()
    return response


class Provider:
    """`live` and `shadow` take the request and its raw body, and may be replaced at any time."""

    def __init__(self, portal):
        self.portal = portal  # runs coroutines in the provider's thread
        self.port = 0
        self.live, self.shadow = self.relayed, answer
        self.shadows = []  # (model, number)
        self.shadow_bodies = defaultdict(Counter)  # by the same, how often each body came
        self.long_streams = Gate()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def probes(self):
        """By model: the questions that came as shadows."""
        return Counter(model for model, _ in set(self.shadows))

    @contextmanager
    def shadows_that(self, behave):
        before, self.shadow = self.shadow, behave
        try:
            yield
        finally:
            self.shadow = before

    @contextmanager
    def shadows_held(self, most=float("inf")):
        gate, behave = Gate(), self.shadow

        async def held(request, body):
            if gate.waiting < most:
                await gate.passed()
            return await behave(request, body)

        with self.shadows_that(held):
            try:
                yield gate
            finally:
                gate.set()

    async def relayed(self, request, body):
        pieces = reply_to(request.path, body)
        if len(pieces) == 1:
            return web.Response(body=pieces[0])
        if b'"long": true' in body:
            return await streamed(request, pieces, self.long_streams.passed)
        return await streamed(request, pieces, lambda: asyncio.sleep(0.005))

    async def handle(self, request):
        body = await request.content.read()
        if b'"store": false' not in body:
            return await self.live(request, body)
        if asked := _QUESTION.search(body):
            self.shadows.append((asked[2].decode(), int(asked[1])))
            self.shadow_bodies[self.shadows[-1]][hash(body)] += 1
        return await self.shadow(request, body)


@contextmanager
def provider(**options):
    with start_blocking_portal() as portal:
        made = Provider(portal)
        server = RawTestServer(made.handle)
        portal.call(lambda: server.start_server(auto_decompress=False, access_log=None, **options))
        made.port = server.port
        try:
            yield made
        finally:
            portal.call(server.close)
