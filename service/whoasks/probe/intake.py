"""The queue of sampled calls that wait for a probe, bounded in length and in bytes."""

import asyncio
import time
from collections import deque

from whoasks.probe.backoff import Backoff
from whoasks.relay.tap import Exchange, named
from whoasks.vocabulary import Counts, Skip

MOST_BYTES = 64 * 2**20  # in calls that are queued or being probed
USUALLY_QUEUED = 1000
MOST_QUEUED = 4000
LONGEST_BACKLOG = 300  # seconds of work, past the usual length: callers' tokens expire
_OVERHEAD = 4096  # bytes that a queued call takes beside its text


class Intake:
    def __init__(self, counts: Counts, backoff: Backoff) -> None:
        self.queue: asyncio.Queue[SampledCall] = asyncio.Queue()
        self.counts = counts
        self.bytes_held = 0
        self.probe_times: deque[float] = deque(maxlen=16)  # when the latest probes ended
        self._backoff = backoff

    def note_rate_limit(self, exchange: Exchange) -> None:
        """Call this on arrival, or probes queued before a 429 would use up the app's quota."""
        self._backoff.warned(exchange.url, exchange.status, named(exchange.reply_headers))

    def add(self, exchange: Exchange) -> None:
        call = SampledCall(self, exchange)
        if self.bytes_held <= MOST_BYTES and self._has_room():
            self.queue.put_nowait(call)
        else:
            call.end(Skip.QUEUE_FULL)

    def _has_room(self) -> bool:
        """A burst may queue past the usual length, if probes are quick enough to clear it."""
        if (queued := self.queue.qsize()) < USUALLY_QUEUED:
            return True
        if queued >= MOST_QUEUED or not self.probe_times:
            return False
        seconds_per_probe = (time.monotonic() - self.probe_times[0]) / len(self.probe_times)
        return queued * seconds_per_probe < LONGEST_BACKLOG


class SampledCall:
    def __init__(self, intake: Intake, exchange: Exchange) -> None:
        self.exchange = exchange
        self._intake = intake
        headers = (*exchange.request_headers, *exchange.reply_headers)
        parts = [exchange.url, exchange.request_body, exchange.reply_body]
        self._size = _OVERHEAD + sum(map(len, parts)) + sum(len(n) + len(v) for n, v in headers)
        intake.bytes_held += self._size

    def end(self, reason: Skip | None) -> None:
        """Call this exactly once. No reason means that the call was probed."""
        self._intake.counts[f"skipped:{reason}" if reason else "probes"] += 1
        if not reason:
            self._intake.probe_times.append(time.monotonic())
        self._intake.bytes_held -= self._size
        self.exchange.request_body.clear()
        self.exchange.reply_body.clear()
