"""The ingest port, in the relay's process. It checks a sender, and passes its bytes to the monitor.

Senders retry after 429, 502, 503 and 504, which would add to a load. So an export that there is no
room for is dropped, counted, and answered with 200.
"""

import asyncio
import hmac
import json
from contextlib import suppress

from starlette.types import Receive, Scope, Send

from whoasks.net.guesses import Guesses, TooManyGuesses
from whoasks.net.log import SparseLog
from whoasks.relay.ingest import LARGEST_EXPORT, LITELLM, LOGS, TRACES, Export
from whoasks.relay.tap import named
from whoasks.server.link import NoAnswer
from whoasks.server.messages import Ingest
from whoasks.server.supervisor import Supervisor

VERDICT_WAIT = 0.25  # seconds for the monitor to find fault with an export, before it gets a 200
UPLOAD_WAIT = 30.0
MOST_BYTES = 64 * 2**20  # in exports that are still being received

_PROTOBUF = "application/x-protobuf"
# Each is under 128 bytes, so that its length is one byte in protobuf.
_REFUSALS = {
    "unauthorized": (401, "Send WHOASKS_INGEST_TOKEN as `Authorization: Bearer TOKEN`."),
    "guessing": (429, "Too many wrong tokens. Try again in a few seconds."),
    "from_browser": (403, "This port takes nothing from web pages."),
    "no_route": (404, f"This port takes only POST {TRACES}, {LOGS} and {LITELLM}, over HTTP/1.1."),
    "too_slow": (408, f"The body took over {UPLOAD_WAIT:.0f} seconds to arrive."),
    "too_large": (
        413,
        f"Over {LARGEST_EXPORT >> 20} MiB or too many values. Send smaller batches.",
    ),
    "malformed": (400, "The body is not what its path, Content-Type and Content-Encoding say."),
}


class IngestPort:
    def __init__(self, supervisor: Supervisor, token: str | None) -> None:
        self._supervisor = supervisor
        self._token = token
        self._counts = supervisor.ledger.settled
        self._bytes_held = 0
        self._guesses = Guesses()
        self._log = SparseLog()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        headers, path = named(scope["headers"]), scope["path"].rstrip("/")
        is_protobuf = "protobuf" in headers.get("content-type", "").lower()
        export = Export(path, is_protobuf, headers.get("content-encoding", ""))
        outcome = self._fault(scope, path, headers) or await self._take(export, receive)

        status, message = _REFUSALS.get(outcome, (200, ""))
        if outcome != "taken":
            self._log.warn(f"an export was not taken: {outcome}", message or "there is no room")
        if is_protobuf:  # an empty response, or a google.rpc.Status with only a message
            body = bytes([0x12, len(message)]) + message.encode() if message else b""
        else:
            body = json.dumps({"message": message} if message else {}).encode()
        kind = _PROTOBUF if is_protobuf else "application/json"
        head = [(b"content-type", kind.encode()), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": status, "headers": head})
        return await send({"type": "http.response.body", "body": body})

    def _fault(self, scope: Scope, path: str, headers: dict[str, str]) -> str | None:
        """What can be told without reading the body."""
        try:
            if not self._is_allowed(scope["client"], headers.get("authorization", "")):
                return self._counted("unauthorized")
        except TooManyGuesses:
            self._counted("unauthorized")
            return "guessing"
        if "origin" in headers:  # any page that the operator opens could post to loopback
            return self._counted("from_browser")
        if scope["method"] != "POST" or path not in (TRACES, LOGS, LITELLM):
            return self._counted("no_route")
        if int(headers.get("content-length", 0)) > LARGEST_EXPORT:
            return self._counted("too_large")
        return None

    def _is_allowed(self, client: tuple[str, int] | None, authorization: str) -> bool:
        if not self._token:
            return True
        scheme, _, text = authorization.partition(" ")
        given = text.encode("latin-1").strip() if scheme.lower() == "bearer" else b""
        is_right = hmac.compare_digest(given, self._token.encode())
        return self._guesses.check(given, is_right, client[0] if client else "", holder=client)

    async def _take(self, export: Export, receive: Receive) -> str:
        body = bytearray()
        try:
            async with asyncio.timeout(UPLOAD_WAIT):
                fault = await self._read(receive, body)
            if fault or not self._supervisor.has_spare_room:
                return self._counted(fault or "shed")
            with suppress(NoAnswer, TimeoutError):  # the monitor counts those that reach it
                async with asyncio.timeout(VERDICT_WAIT):
                    return await self._supervisor.ask(Ingest(export._replace(body=bytes(body))))
            return "taken"
        except TimeoutError:
            return self._counted("too_slow")
        finally:
            self._bytes_held -= len(body)

    async def _read(self, receive: Receive, body: bytearray) -> str | None:
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            self._bytes_held += len(message["body"])
            if len(body) > LARGEST_EXPORT:
                return "too_large"
            if self._bytes_held > MOST_BYTES:
                return "shed"
            if not message.get("more_body"):
                return None
        return "malformed"  # the sender left half-way

    def _counted(self, outcome: str) -> str:
        self._counts[f"exports:{outcome}"] += 1
        return outcome
