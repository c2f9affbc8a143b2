"""What stops shadows from being sent: a pause, an account block, or a key's rate limit."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from whoasks.formats.reply import Reply
from whoasks.formats.target import Target

ACCOUNT_BLOCK = "The provider answered a shadow with an account-level block."
LOW_QUOTA = 0.1  # the last tenth of a rate limit is the app's
_FIRST_WAIT = 2.0
_LONGEST_WAIT = 600.0
_MOST_KEYS = 10_000
_OVERLOADED = (503, 529)
# The headers that say what is left of a rate limit, and what the limit is.
_QUOTAS = (
    *((f"x-ratelimit-remaining-{u}", f"x-ratelimit-limit-{u}") for u in ("requests", "tokens")),
    *(
        (f"anthropic-ratelimit-{unit}-remaining", f"anthropic-ratelimit-{unit}-limit")
        for unit in ("requests", "tokens", "input-tokens", "output-tokens")
    ),
)


class _Wait(NamedTuple):
    until: float = 0.0
    strikes: int = 0  # since the last shadow that got through


class Backoff:
    """Rate limits belong to a key, so one caller's never stops the shadows sent on another's.

    Header names are in lower case.
    """

    def __init__(self) -> None:
        self.paused: str | None = None  # as the store last said
        self.blocked = False  # seen here, and not yet a pause in the store
        self._waits: dict[str, _Wait] = {}

    @property
    def stopped(self) -> bool:
        return self.blocked or self.paused is not None

    def wait(self, target: Target) -> float:
        """Seconds until this key may be used at this host."""
        return max(0.0, self._waits.get(target.account, _Wait()).until - time.monotonic())

    def on_live_status(self, target: Target, status: int, headers: Mapping[str, str]) -> None:
        """A live call that succeeds does not end the back-off."""
        if status == 429 or _is_warning(status, headers):
            self._strike(target, headers)

    def on_live_reply(self, target: Target, reply: Reply) -> None:
        """For a rate limit that only the body reports."""
        if reply.throttled and reply.status != 429:
            self._strike(target, {})

    def on_shadow_reply(self, target: Target, headers: Mapping[str, str], reply: Reply) -> None:
        self.blocked |= reply.account_blocked
        if reply.no_capacity:
            return
        if reply.throttled or _is_warning(reply.status, headers):
            self._strike(target, headers)
        elif not self.wait(target):
            self._waits.pop(target.account, None)

    def _strike(self, target: Target, headers: Mapping[str, str]) -> None:
        now, before = time.monotonic(), self._waits.pop(target.account, _Wait())
        # Calls that were already in flight are one strike between them.
        strikes = before.strikes + (before.until <= now)
        seconds = _retry_after(headers) or _FIRST_WAIT * 2 ** min(strikes - 1, 5)
        until = max(before.until, now + min(seconds, _LONGEST_WAIT))
        self._waits[target.account] = _Wait(until, strikes)
        if len(self._waits) > _MOST_KEYS:
            del self._waits[next(iter(self._waits))]


def _is_warning(status: int, headers: Mapping[str, str]) -> bool:
    if status in _OVERLOADED and _retry_after(headers):
        return True
    return any(
        _number(headers, left, math.inf) <= max(1.0, LOW_QUOTA * _number(headers, limit))
        for left, limit in _QUOTAS
        if left in headers
    )


def _retry_after(headers: Mapping[str, str]) -> float:
    seconds = _number(headers, "retry-after-ms") / 1000 or _number(headers, "retry-after")
    with suppress(KeyError, ValueError, OverflowError):
        return seconds or max(
            0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
        )
    return seconds


def _number(headers: Mapping[str, str], name: str, default: float = 0.0) -> float:
    with suppress(KeyError, ValueError):
        if (number := float(headers[name])) >= 0:  # Azure says -1 for unknown
            return number
    return default
