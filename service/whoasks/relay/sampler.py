"""The relay's tap: flips the coin, and copies sampled calls within a fixed amount of memory.

All of this runs on the live path, so nothing here parses a body or waits.
"""

import random
from collections.abc import Callable

from whoasks.formats import is_generation
from whoasks.formats.body import LARGEST_REPLY, LARGEST_REQUEST
from whoasks.relay.tap import Exchange
from whoasks.vocabulary import Counts, Skip

MOST_BYTES = 64 * 2**20  # in copies of calls that are still open

# Takes a finished call, and whether its bodies were kept. Returns the reason if it is refused.
HandOver = Callable[[Exchange, bool], Skip | None]


class Sampler:
    """Each sampled call is either handed over whole, or counted here as skipped."""

    def __init__(self, counts: Counts, hand_over: HandOver) -> None:
        self.rate = 0.0
        self.counts = counts
        self.hand_over = hand_over
        self.bytes_held = 0

    def __call__(self, method: str, path: str) -> "CallCopy | None":
        if random.random() >= self.rate or not is_generation(method, path):
            return None
        self.counts["sampled"] += 1
        return CallCopy(self)


class CallCopy:
    def __init__(self, sampler: Sampler) -> None:
        self.exchange = Exchange()
        self._sampler = sampler
        self._size = 0
        self._is_whole = True

    def request_chunk(self, chunk: bytes) -> None:
        self._keep(self.exchange.request_body, chunk, LARGEST_REQUEST)

    def reply_chunk(self, chunk: bytes) -> None:
        self._keep(self.exchange.reply_body, chunk, LARGEST_REPLY)

    def finish(self) -> None:
        # A skipped call is handed over too, since its headers may warn of a rate limit.
        refusal: Skip | None = Skip.ERROR
        try:
            refusal = self._sampler.hand_over(self.exchange, self._is_whole)
        finally:
            if refusal and self._is_whole:
                self._skip(refusal)
            self._release()

    def _keep(self, body: bytearray, chunk: bytes, limit: int) -> None:
        if not self._is_whole:
            return
        if len(body) + len(chunk) > limit:
            self._skip(Skip.TOO_LARGE)
        elif self._sampler.bytes_held + len(chunk) > MOST_BYTES:
            self._skip(Skip.QUEUE_FULL)
        else:
            body += chunk
            self._size += len(chunk)
            self._sampler.bytes_held += len(chunk)

    def _skip(self, reason: Skip) -> None:
        self._is_whole = False
        self._sampler.counts[f"skipped:{reason}"] += 1
        self._release()

    def _release(self) -> None:
        self._sampler.bytes_held -= self._size
        self._size = 0
        self.exchange.request_body.clear()
        self.exchange.reply_body.clear()
