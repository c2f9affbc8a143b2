"""A simulated provider that costs almost nothing, so that a gateway's own cost shows.

python -m benchmarks.gateways.upstream PORT
"""

import asyncio
import json
import re
import sys

import httptools

from whoasks.net.loop import run

EVENTS = 20
PIECE = "Here is one more step that you can take. "
USAGE = {"prompt_tokens": 40, "completion_tokens": 180, "total_tokens": 220}
STREAMED = re.compile(rb'"stream": ?true')
HEAD = (
    b"HTTP/1.1 200 OK\r\ncontent-type: %b\r\nx-request-id: req_1\r\nopenai-processing-ms: 1\r\n"
    b"x-ratelimit-remaining-requests: 9999\r\nx-ratelimit-remaining-tokens: 9999999\r\n%b\r\n\r\n"
)


def completion(kind, choice, **more):
    reply = {"id": "chatcmpl-1", "object": kind, "created": 1, "model": "gpt-4o-mini"}
    return json.dumps({**reply, "choices": [{"index": 0, **choice}], **more}).encode()


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def event(delta, finish=None):
    choice = {"delta": delta, "finish_reason": finish}
    return chunk(b"data: %b\n\n" % completion("chat.completion.chunk", choice))


MESSAGE = {"message": {"role": "assistant", "content": PIECE * EVENTS}, "finish_reason": "stop"}
BODY = completion("chat.completion", MESSAGE, usage=USAGE)
PLAIN = HEAD % (b"application/json", b"content-length: %d" % len(BODY)) + BODY
STREAM = HEAD % (b"text/event-stream", b"transfer-encoding: chunked")
EVENT = event({"content": PIECE})
END = event({}, "stop") + chunk(b"data: [DONE]\n\n") + chunk(b"")
BLOCK = chunk(bytes(2**16))


class Provider(asyncio.Protocol):
    """`x-pace: SECONDS` streams for ever at that pace. A GET is an endless download."""

    def connection_made(self, transport):
        self.transport = transport
        self.loop = asyncio.get_running_loop()
        self.parser = httptools.HttpRequestParser(self)
        self.downloading = self.paused = False

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_message_begin(self):
        self.pace, self.tail, self.streamed = 0, b"", False

    def on_header(self, name, value):
        if name == b"x-pace":
            self.pace = float(value)

    def on_body(self, data):
        self.streamed = self.streamed or bool(STREAMED.search(self.tail + data))
        self.tail = data[-20:]

    def on_message_complete(self):
        if self.parser.get_method() == b"GET":
            self.transport.write(STREAM)
            self.downloading = True
            self.resume_writing()
        elif self.streamed:
            self.transport.write(STREAM)
            self.stream(EVENTS)
        else:
            self.transport.write(PLAIN)

    def stream(self, left):
        """One write for each event, as from a model."""
        if self.transport.is_closing():
            return
        self.transport.write(EVENT if left else END)
        if self.pace:
            self.loop.call_later(self.pace, self.stream, left)
        elif left:
            self.loop.call_soon(self.stream, left - 1)

    def pause_writing(self):
        self.paused = True

    def resume_writing(self):
        self.paused = False
        self.pour()

    def pour(self):
        if self.downloading and not self.paused and not self.transport.is_closing():
            self.transport.write(BLOCK)
            self.loop.call_soon(self.pour)


async def main(port):
    loop = asyncio.get_running_loop()
    server = await loop.create_server(Provider, "127.0.0.1", port, backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    run(main(int(sys.argv[1])))
