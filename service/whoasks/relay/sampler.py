"""The relay's tap: flips the coin, and copies sampled calls within a fixed amount of memory.

All of this runs on the live path, so nothing here parses a body or waits.
"""

import random
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from whoasks.formats import is_generation
from whoasks.formats.body import LARGEST_REPLY, LARGEST_REQUEST
from whoasks.relay.tap import Exchange, Headers
from whoasks.vocabulary import DEFAULT_APP, Counts, Skip

MOST_BYTES = 64 * 2**20  # in copies of calls that are still open
STALLED_AFTER = 60.0  # seconds without a byte, once a request is uploaded
MOST_AT_ONCE = 100  # samples of one app, before its limit per second applies

# Takes a finished call, and whether its bodies were kept. Returns the reason if it is refused.
HandOver = Callable[[Exchange, bool], Skip | None]


class Rates(NamedTuple):
    """What the monitor tells the relay to sample."""

    by_app: Mapping[str, float]  # DEFAULT_APP is always among them
    most_per_second: Mapping[str, float]  # for the apps whose rate is automatic


class Turns:
    """Keeps an app whose rate is automatic to its samples per second."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._busy_until: dict[str, float] = {}

    def take(self, app: str, rates: Rates) -> bool:
        """Each sample books the app for a moment, and it can be booked only so far ahead."""
        if not (per_second := rates.most_per_second.get(app)):
            return True
        now = self._clock()
        busy_until = max(now, self._busy_until.get(app, now)) + 1 / per_second
        if busy_until > now + MOST_AT_ONCE / per_second:
            return False
        self._busy_until[app] = busy_until
        return True


class CopySpace:
    """The memory that copies of open calls share. When it is full, stalled copies give way."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._used = 0
        self._last_grown: dict[CallCopy, float] = {}  # the oldest copy first

    def take(self, copy: "CallCopy", size: int) -> None:
        """Drops copies until `size` more bytes fit, and `copy` itself if no other is stalled."""
        now = self._last_grown[copy] = self._clock()
        self._used += size
        copy.size += size
        if self._used <= MOST_BYTES:
            return
        # An upload takes moments unless its client holds it up, and a trickle must not save it.
        stalled = [
            each
            for each, grown in self._last_grown.items()
            if not each.exchange.is_uploaded or now - grown > STALLED_AFTER
        ]
        for each in (*stalled, copy):
            each.drop(Skip.QUEUE_FULL)
            if self._used <= MOST_BYTES:
                return

    def release(self, copy: "CallCopy") -> None:
        self._last_grown.pop(copy, None)
        self._used -= copy.size
        copy.size = 0


class Sampler:
    """Each sampled call is either handed over whole, or counted here as skipped."""

    def __init__(
        self, counts: Counts, hand_over: HandOver, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.counts = counts
        self.hand_over = hand_over
        self.space = CopySpace(clock)
        self._turns = Turns(clock)
        self.set_rates(Rates({DEFAULT_APP: 0.0}, {}))

    def set_rates(self, rates: Rates) -> None:
        self.rates = rates
        self._highest_rate = max(rates.by_app.values())
        lowered = {app.lower().encode(): app for app in reversed(list(rates.by_app))}
        self._apps = lowered | {app.encode(): app for app in rates.by_app}

    def __call__(self, method: str, path: str, headers: Headers) -> "CallCopy | None":
        coin = random.random()
        if coin >= self._highest_rate or not is_generation(method, path):
            return None  # so most calls cost no look at their headers
        app = self._app_of(headers)
        if coin >= self.rates.by_app[app] or not self._turns.take(app, self.rates):
            return None
        self.counts["sampled"] += 1
        return CallCopy(self)

    def _app_of(self, headers: Headers) -> str:
        for name, value in reversed(headers):
            if name.lower() == b"x-whoasks-app":
                return self._apps.get(value) or self._apps.get(value.strip().lower(), DEFAULT_APP)
        return DEFAULT_APP


class CallCopy:
    def __init__(self, sampler: Sampler) -> None:
        self.exchange = Exchange()
        self.size = 0
        self._sampler = sampler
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
                self.drop(refusal)
            self._release()

    def drop(self, reason: Skip) -> None:
        self._is_whole = False
        self._sampler.counts[f"skipped:{reason}"] += 1
        self._release()

    def _keep(self, body: bytearray, chunk: bytes, limit: int) -> None:
        if not self._is_whole:
            return
        if len(body) + len(chunk) > limit:
            self.drop(Skip.TOO_LARGE)
        else:
            body += chunk
            self._sampler.space.take(self, len(chunk))

    def _release(self) -> None:
        self._sampler.space.release(self)
        self.exchange.request_body.clear()
        self.exchange.reply_body.clear()
