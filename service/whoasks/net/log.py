"""Logging failures without quoting them: an exception's text may hold a key or a user's words."""

import os
import socket
import ssl
import time
import traceback
from collections import Counter

import structlog

LOG_EVERY = 10  # seconds, for each kind of line


def cause_of(error: BaseException) -> str:
    """A few safe words on a network error, from the innermost error that it wraps."""
    while error.__cause__:
        error = error.__cause__
    match error:
        case ssl.SSLCertVerificationError():
            return "its certificate was not accepted (for a private CA, set WHOASKS_CA_FILE)"
        case ssl.SSLError():
            return "TLS failed (is it an http:// server?)"
        case socket.gaierror():
            return "the host name was not found"
        case TimeoutError():
            return "the connection timed out"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return "the connection closed early or broke the protocol"


def place_of(error: BaseException) -> str:
    """Enough to find a bug by."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name}, line {frame.lineno}"


class SparseLog:
    """An outage fails every call alike, so one line stands for all those since the last."""

    def __init__(self, **context: str) -> None:
        self._context = context
        self._due: dict[str, float] = {}
        self._times: Counter[str] = Counter()

    def warn(self, event: str, cause: str) -> None:
        self._times[event] += 1
        now = time.monotonic()
        if now >= self._due.get(event, now):
            self._due[event] = now + LOG_EVERY
            times = self._times.pop(event)
            structlog.get_logger().warning(event, cause=cause, times=times, **self._context)
