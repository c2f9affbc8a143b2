"""How a failed live call is told to the client: in OpenAI's error envelope."""

import json

from whoasks.relay.tap import Headers
from whoasks.relay.traffic import Fault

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
