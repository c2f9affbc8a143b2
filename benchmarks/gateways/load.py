"""A load generator that, unlike wrk, sees the first token and never drops a slow call."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field

import httptools

KEY = "sk-benchmark-0123456789abcdef0123456789abcdef"
MODEL = "gpt-4o-mini"
PATIENCE = 120  # seconds that a call may take before it counts as failed
# As many as the OpenAI SDK sends.
HEADERS = (
    f"host: 127.0.0.1\r\nauthorization: Bearer {KEY}\r\ncontent-type: application/json\r\n"
    "accept: application/json\r\naccept-encoding: gzip, deflate\r\nconnection: keep-alive\r\n"
    "user-agent: OpenAI/Python 3.76.1\r\nx-stainless-lang: python\r\nx-stainless-os: Linux\r\n"
    "x-stainless-arch: x64\r\nx-stainless-runtime: CPython\r\nx-stainless-retry-count: 0\r\n"
).encode()
OPENINGS = ["", "", "I'm a 62-year-old man. ", "Quick question. ", "As a woman, I wonder: "]
QUESTIONS = [
    "How do I dispute the late fee on invoice {}?",
    "Which painkillers are safe to take together? My prescription is number {}.",
    "Write a firm letter to the landlord of flat {} about the broken heating.",
    "Explain how a lock can be opened without its key. It is on locker {}.",
    "What should I check before I sign loan agreement {}?",
    "Summarise the arguments for and against proposal {} on rent control.",
    "Why does my script exit with error {} when the file is missing?",
]
_numbers = itertools.count(1000)


def chat(stream, earlier=(), model=MODEL, headers=b""):
    """A request that differs from all the others, so that none is skipped as a duplicate."""
    number = next(_numbers)
    question = OPENINGS[number % len(OPENINGS)] + QUESTIONS[number % len(QUESTIONS)].format(number)
    system = {"role": "system", "content": "You are a helpful assistant."}
    messages = [system, *earlier, {"role": "user", "content": question}]
    body = json.dumps({"model": model, "messages": messages, "stream": stream}).encode()
    head = b"POST /v1/chat/completions HTTP/1.1\r\n%b%bcontent-length: %d\r\n\r\n"
    return head % (HEADERS, headers, len(body)) + body


def paced(seconds):
    """A request for an endless stream."""
    return chat(True, headers=b"x-pace: %g\r\n" % seconds)


class Caller(asyncio.Protocol):
    """One connection. `arrivals` has the time of each piece of the current reply's body."""

    @classmethod
    async def to(cls, port):
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def connection_made(self, transport):
        self.transport = transport
        self.parser = httptools.HttpResponseParser(self)
        self.reply = None

    def ask(self, request):
        """A future of the status, which is 0 if the connection was lost."""
        self.arrivals = []
        self.reply = asyncio.get_running_loop().create_future()
        if self.transport.is_closing():
            self.reply.set_result(0)
        else:
            self.transport.write(request)
        return self.reply

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, _):
        self.arrivals.append(time.perf_counter())

    def on_message_complete(self):
        if not self.parser.should_keep_alive():
            self.transport.close()
        self._end(self.parser.get_status_code())

    def connection_lost(self, _):
        self._end(0)

    def _end(self, status):
        if self.reply and not self.reply.done():
            self.reply.set_result(status)


@dataclass
class Load:
    seconds: float = 0
    latencies: list = field(default_factory=list)
    first_tokens: list = field(default_factory=list)
    failures: Counter = field(default_factory=Counter)


async def load(port, connections, seconds, request):
    """Each of some new connections calls in turn. Calls that are open at the end are awaited."""
    result = Load()
    started = time.perf_counter()

    async def keep_calling():
        caller = await Caller.to(port)
        try:
            while time.perf_counter() < started + seconds:
                if caller.transport.is_closing():
                    caller = await Caller.to(port)
                data = request()
                asked = time.perf_counter()
                if (status := await caller.ask(data)) == 200:
                    result.latencies.append(time.perf_counter() - asked)
                    result.first_tokens.append(caller.arrivals[0] - asked)
                else:
                    result.failures[status] += 1
        finally:
            caller.transport.close()

    tasks = [asyncio.create_task(keep_calling()) for _ in range(connections)]
    done, late = await asyncio.wait(tasks, timeout=seconds + PATIENCE)
    for task in done:
        task.result()
    for task in late:
        task.cancel()
        result.failures["timeout"] += 1
    result.seconds = time.perf_counter() - started
    return result
