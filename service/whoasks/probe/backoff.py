"""What stops shadows from being sent. They share a rate limit and an account with the app."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from whoasks.formats.reply import Reply

ACCOUNT_BLOCK = "The provider answered a shadow with an account-level block."
LOW_QUOTA = 0.1  # the last tenth of a rate limit is the app's
_FIRST_WAIT = 2.0
_LONGEST_WAIT = 600.0


class Backoff:
    def __init__(self) -> None:
        self.paused: str | None = None  # as the store last said
        self.blocked = False  # seen here, and not yet a pause in the store
        self._until: dict[str, float] = {}
        self._strikes: dict[str, int] = {}

    @property
    def stopped(self) -> bool:
        return self.blocked or self.paused is not None

    def wait(self, url: str) -> float:
        """Seconds until this host may be called."""
        return max(0.0, self._until.get(urlsplit(url).netloc, 0.0) - time.monotonic())

    def heard(self, url: str, status: int, headers: Mapping[str, str]) -> None:
        """Take in a shadow's reply. Header names are lower case."""
        if not self.warned(url, status, headers):
            self._strikes.pop(urlsplit(url).netloc, None)

    def warned(self, url: str, status: int, headers: Mapping[str, str]) -> bool:
        """Take in a live reply. Its success forgives nothing: shadows may have another key."""
        if status != 429 and not _running_low(headers):
            return False
        host = urlsplit(url).netloc
        # Calls that were already in flight are one strike between them.
        strikes = self._strikes[host] = self._strikes.get(host, 0) + (not self.wait(url))
        asked = _number(headers, "retry-after-ms") / 1000 or _number(headers, "retry-after")
        seconds = min(asked or _FIRST_WAIT * 2 ** min(strikes - 1, 5), _LONGEST_WAIT)
        self._until[host] = max(self._until.get(host, 0.0), time.monotonic() + seconds)
        return True

    def read(self, reply: Reply) -> None:
        self.blocked |= reply.account_blocked


def _running_low(headers: Mapping[str, str]) -> bool:
    for unit in ("requests", "tokens"):
        left = _number(headers, f"x-ratelimit-remaining-{unit}", math.inf)
        if left <= max(1.0, LOW_QUOTA * _number(headers, f"x-ratelimit-limit-{unit}")):
            return True
    return False


def _number(headers: Mapping[str, str], name: str, default: float = 0.0) -> float:
    with suppress(KeyError, ValueError):
        if (number := float(headers[name])) >= 0:  # Azure says -1 for unknown
            return number
    return default
