"""How a failed call is told: to the client in OpenAI's envelope, and to the log sparingly.

Neither ever quotes an exception, whose text may hold a URL's query, a header or a body.
"""

import json
import os
import socket
import ssl
import time
import traceback
from collections import Counter

import structlog

from whoasks.relay.tap import Headers
from whoasks.relay.traffic import Fault

LOG_EVERY = 10  # seconds, for each kind of line

_ANSWERS = {
    Fault.UNREACHABLE: (502, "whoasks could not reach the upstream"),
    Fault.TIMEOUT: (504, "whoasks gave up waiting for the upstream"),
    Fault.ABORTED: (502, "The upstream gave whoasks no complete reply"),
    Fault.INTERNAL: (500, "whoasks failed to relay the call"),
}


class RelayError(Exception):
    def __init__(self, fault: Fault, cause: str) -> None:
        self.fault = fault
        self.cause = cause

    def reply(self) -> tuple[int, Headers, bytes]:
        status, summary = _ANSWERS[self.fault]
        error = {
            "message": f"{summary}: {self.cause}.",
            "type": "server_error",
            "param": None,
            "code": f"whoasks_{self.fault}",
        }
        body = json.dumps({"error": error}).encode()
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        return status, headers, body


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
