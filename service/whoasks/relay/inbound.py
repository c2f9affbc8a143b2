"""uvicorn's HTTP protocol, mended where it would change a request."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class Inbound(HttpToolsProtocol):
    # An offer to upgrade to anything but a WebSocket makes the parser drop the body, and Java's
    # own client offers HTTP/2 on every plain-text call. Such a head is parsed again without it.
    _declined = b""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except httptools.HttpParserUpgrade as upgrade:
            head, self._declined = self._declined, b""
            if head:
                self.parser = httptools.HttpRequestParser(self)
                self.data_received(head + data[upgrade.args[0] :])
            elif self._should_upgrade():
                self.handle_websocket_upgrade()
            else:
                self.transport.close()

    def on_headers_complete(self) -> None:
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

    def on_message_complete(self) -> None:
        if not self._declined:
            super().on_message_complete()
