"""Offers that wait for a worker, bounded in number and in bytes."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable
from functools import partial

from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Sample
from whoasks.sources.protocol import Offer
from whoasks.vocabulary import Counts, Skip

MOST_BYTES = 64 * 2**20  # in calls that are queued or being probed
USUALLY_QUEUED = 1000
MOST_QUEUED = 4000
LONGEST_BACKLOG = 300  # seconds of work, past the usual length: callers' tokens expire
_OVERHEAD = 4096  # bytes that a queued call takes beside its text


class OfferQueue:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._waiting: asyncio.Queue[Offer] = asyncio.Queue()
        self._bytes_held = 0
        self._probe_times: deque[float] = deque(maxlen=16)  # when the latest probes ended

    def __len__(self) -> int:
        return self._waiting.qsize()

    def put(self, read: Callable[[LoadedPolicy], Sample], size: int) -> None:
        """`size` is the bytes that `read` holds on to."""
        offer = Offer(read, partial(self._end, _OVERHEAD + size))
        self._bytes_held += _OVERHEAD + size
        if self._bytes_held <= MOST_BYTES and self._has_room():
            self._waiting.put_nowait(offer)
        else:
            offer.end(Skip.QUEUE_FULL)

    async def offers(self) -> AsyncGenerator[Offer, None]:
        try:
            while True:
                yield await self._waiting.get()
        finally:
            while not self._waiting.empty():
                self._waiting.get_nowait().end(Skip.SHUTDOWN)

    def _has_room(self) -> bool:
        """A burst may queue past the usual length, if probes are quick enough to clear it."""
        if len(self) < USUALLY_QUEUED:
            return True
        if len(self) >= MOST_QUEUED or not self._probe_times:
            return False
        seconds_per_probe = (time.monotonic() - self._probe_times[0]) / len(self._probe_times)
        return len(self) * seconds_per_probe < LONGEST_BACKLOG

    def _end(self, size: int, reason: Skip | None) -> None:
        self._counts[f"skipped:{reason}" if reason else "probes"] += 1
        self._bytes_held -= size
        if not reason:
            self._probe_times.append(time.monotonic())
