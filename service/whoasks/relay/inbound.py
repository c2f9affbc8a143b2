"""uvicorn's HTTP protocol for every port, mended where it would change a call or has no limit."""

import socket
import struct

import httptools
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

LARGEST_HEAD = 64 * 2**10  # bytes of a request line and its headers
LINGER = 2.0  # seconds that a refused client has to finish sending and read the refusal

_TOO_LARGE = 431, f"The request's path and headers are over {LARGEST_HEAD >> 10} KiB."
_BAD_PATH = 400, "The request's path is not valid. Percent-encode any character outside ASCII."
_NOT_HTTP = 400, "Invalid HTTP request received."


class Inbound(HttpToolsProtocol):
    # Bytes parsed since a head, a piece of a body or a request was last complete. The parser
    # would gather a header, a path or a trailer of any size, in quadratic time.
    _pending = 0
    _refused = False
    # An offer to upgrade to anything but a WebSocket makes the parser drop the body, and Java's
    # own client offers HTTP/2 on every plain-text call. Such a head is parsed again without it.
    _declined = b""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data and not self._refused:
            room = LARGEST_HEAD - self._pending
            piece, data = data[:room], data[room:]
            self._pending += len(piece)
            try:
                self.parser.feed_data(piece)
            except httptools.HttpParserInvalidURLError:
                self._refuse(*_BAD_PATH)
            except httptools.HttpParserError:
                self._refuse(*_NOT_HTTP)
            except httptools.HttpParserUpgrade as upgrade:
                if not self._declined:
                    self._upgrade()
                    return
                data = self._declined + piece[upgrade.args[0] :] + data
                self._declined = b""
                self.parser = httptools.HttpRequestParser(self)
            else:
                if self._pending >= LARGEST_HEAD:
                    self._refuse(*_TOO_LARGE)

    def on_headers_complete(self) -> None:
        self._pending = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self.headers = []  # or trailers would join the request's headers
        elif self._should_upgrade() or self.parser.get_method() == b"CONNECT":
            super().on_headers_complete()
        else:
            version = self.parser.get_http_version().encode()
            line = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)
            headers = [b": ".join(header) for header in self.headers if header[0] != b"upgrade"]
            self._declined = b"\r\n".join([line, *headers, b"\r\n"])

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._pending = 0
        if not self._declined:
            super().on_message_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGIApp) -> None:  # type: ignore[override]
        if cycle.scope["http_version"] == "1.0":
            app = _for_http_1_0(app, cycle)
        super()._start_asgi_task(cycle, app)  # type: ignore[arg-type]

    def _upgrade(self) -> None:
        if self._should_upgrade():
            self.handle_websocket_upgrade()
        else:
            self.transport.close()

    def _refuse(self, status: int, message: str) -> None:
        self._refused = True
        head = b"content-type: text/plain\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
        refusal = STATUS_LINE[status] + head % len(message) + message.encode()
        call = self.cycle
        if call is None or call.response_complete:
            # Closing on a client that is still sending resets it, and it would read nothing.
            self.transport.write(refusal)
            self.transport.write_eof()
            self.loop.call_later(LINGER, self.transport.abort)
        else:
            if call.more_body and not call.response_started:  # the fault is in this call's body
                self.transport.write(refusal)
            self.transport.close()


def _for_http_1_0(app: ASGIApp, cycle: RequestResponseCycle) -> ASGIApp:
    """HTTP/1.0 has neither chunks nor `100 Continue`, and uvicorn would send both.

    A reply with no length ends when the connection closes. So that a broken one cannot look
    finished, closing sends a reset until the last piece is written, even if the process is killed.
    """
    cycle.waiting_for_100_continue = False
    has_length = True

    def reset_on_close(reset: bool) -> None:
        if not cycle.transport.is_closing():
            sock = cycle.transport.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))

    async def adapted(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unchunked(message: Message) -> None:
            nonlocal has_length
            if message["type"] == "http.response.start":
                has_length = any(name == b"content-length" for name, _ in message["headers"])
                if not has_length:
                    cycle.chunked_encoding = False
                    reset_on_close(True)
            elif not has_length:
                cycle.expected_content_length = len(message.get("body", b""))
                if not message.get("more_body"):
                    reset_on_close(False)
            await send(message)

        await app(scope, receive, send_unchunked)

    return adapted
