"""How a failed live call is told to the client: in OpenAI's error envelope."""

import json
from collections.abc import Iterable

from whoasks.relay.tap import Headers
from whoasks.relay.traffic import Fault

ErrorReply = tuple[int, Headers, bytes]  # the status, headers and body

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

    def reply(self) -> ErrorReply:
        status, summary = _ANSWERS[self.fault]
        return _error_reply(status, "server_error", self.fault, f"{summary}: {self.cause}.")


def no_such_upstream(names: Iterable[str]) -> ErrorReply:
    prefixes = " or ".join(f"/{name}/" for name in names)
    message = f"whoasks has no upstream at this path. Start the path with {prefixes}."
    return _error_reply(404, "invalid_request_error", "unknown_upstream", message)


def _error_reply(status: int, kind: str, code: str, message: str) -> ErrorReply:
    error = {"message": message, "type": kind, "param": None, "code": f"whoasks_{code}"}
    body = json.dumps({"error": error}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    return status, headers, body
