"""The relay's tap: flips the coin, copies sampled calls, and queues them within fixed bounds.

All of this runs on the live path, so nothing here parses a body or waits.
"""

import asyncio
import random
import time
from collections import deque

from whoasks.formats.body import LARGEST_REPLY, LARGEST_REQUEST
from whoasks.formats.request import is_probed
from whoasks.probe.backoff import Backoff
from whoasks.relay.tap import Exchange, named
from whoasks.vocabulary import Counts, Skip

MOST_BYTES = 64 * 1024 * 1024  # in copies that are being made, queued or probed
USUALLY_QUEUED = 1000
MOST_QUEUED = 4000
LONGEST_BACKLOG = 300  # seconds of work, past the usual length: callers' tokens expire
_OBJECTS = 4096  # bytes that a queued call takes beside its text


class Intake:
    def __init__(self, rate: float, counts: Counts, backoff: Backoff) -> None:
        self.rate = rate
        self.backoff = backoff
        self.held = 0  # bytes
        self.queue: asyncio.Queue[SampledCall] = asyncio.Queue()
        self.counts = counts
        self.probed: deque[float] = deque(maxlen=16)  # when the latest probes ended

    def has_room(self) -> bool:
        """A burst may queue past the usual length, if probes are quick enough to clear it."""
        if (queued := self.queue.qsize()) < USUALLY_QUEUED:
            return True
        if queued >= MOST_QUEUED or not self.probed:
            return False
        return queued * (time.monotonic() - self.probed[0]) < LONGEST_BACKLOG * len(self.probed)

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
        self._intake.backoff.warned(exchange.url, exchange.status, named(exchange.reply_headers))
        headers = (*exchange.request_headers, *exchange.reply_headers)
        self._hold(_OBJECTS + len(exchange.url) + sum(len(n) + len(value) for n, value in headers))
        if not self._intake.has_room():
            self.end(Skip.QUEUE_FULL)
        elif not self._ended:
            self._intake.queue.put_nowait(self)

    def end(self, reason: Skip | None) -> None:
        if not self._ended:
            self._ended = True
            self._intake.counts[f"skipped:{reason}" if reason else "probes"] += 1
            if not reason:
                self._intake.probed.append(time.monotonic())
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
