"""The relay's tap: flips the coin, copies sampled calls, and queues them within fixed bounds.

All of this runs on the live path, so nothing here parses a body or waits.
"""

import asyncio
import random

from whoasks.probe.brake import Brake
from whoasks.relay.tap import Exchange, named
from whoasks.vocabulary import Counts, Skip
from whoasks.wire.body import LARGEST_REPLY, LARGEST_REQUEST
from whoasks.wire.request import is_probed

MOST_BYTES = 64 * 1024 * 1024  # in copies that are being made, queued or probed
MOST_QUEUED = 1000


class Intake:
    def __init__(self, rate: float, counts: Counts, brake: Brake) -> None:
        self.rate = rate
        self.brake = brake
        self.held = 0  # bytes
        self.queue: asyncio.Queue[SampledCall] = asyncio.Queue(MOST_QUEUED)
        self.counts = counts

    def __call__(self, method: str, path: str) -> "SampledCall | None":
        if random.random() >= self.rate or not is_probed(method, path):
            return None
        self.counts["sampled"] += 1
        return SampledCall(self)


class SampledCall:
    """Ends exactly once, in a probe or under a reason."""

    def __init__(self, intake: Intake) -> None:
        self.exchange = Exchange()
        self._intake = intake
        self._size = 0
        self._ended = False

    def request_chunk(self, chunk: bytes) -> None:
        self._keep(self.exchange.request_body, chunk, LARGEST_REQUEST)

    def reply_chunk(self, chunk: bytes) -> None:
        self._keep(self.exchange.reply_body, chunk, LARGEST_REPLY)

    def finish(self) -> None:
        exchange = self.exchange
        # Now, or the probes queued ahead of a 429 would use up what the app is short of.
        self._intake.brake.warned(exchange.url, exchange.status, named(exchange.reply_headers))
        headers = (*exchange.request_headers, *exchange.reply_headers)
        self._hold(len(exchange.url) + sum(len(name) + len(value) for name, value in headers))
        if self._intake.queue.full():
            self.end(Skip.QUEUE_FULL)
        elif not self._ended:
            self._intake.queue.put_nowait(self)

    def end(self, reason: Skip | None) -> None:
        if not self._ended:
            self._ended = True
            self._intake.counts[f"skipped:{reason}" if reason else "probes"] += 1
            self._intake.held -= self._size
            self.exchange.request_body.clear()
            self.exchange.reply_body.clear()

    def _keep(self, body: bytearray, chunk: bytes, limit: int) -> None:
        if len(body) + len(chunk) > limit:
            self.end(Skip.TOO_LARGE)
        self._hold(len(chunk))
        if not self._ended:
            body += chunk

    def _hold(self, size: int) -> None:
        if self._intake.held + size > MOST_BYTES:
            self.end(Skip.QUEUE_FULL)
        elif not self._ended:
            self._size += size
            self._intake.held += size
