"""The whoasks relay with nothing around it, on its own client or on pyqwest.

python -m benchmarks.gateways.alone PORT UPSTREAM aiohttp|pyqwest
"""

import asyncio
import sys

from whoasks.net.loop import run
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay import app
from whoasks.relay.faults import RelayError
from whoasks.relay.server import serving
from whoasks.relay.traffic import Fault


class PyqwestClient:
    """Stands in for relay.client.Client. It knows no proxy or private CA."""

    def __init__(self, origin, network, timeout):
        import pyqwest

        self._library = pyqwest
        self._origin = origin
        self._transport = pyqwest.HTTPTransport(
            read_timeout=timeout,
            pool_max_idle_per_host=10_000,
            pool_idle_timeout=4,
            follow_redirects=False,
            enable_gzip=False,
            enable_brotli=False,
            enable_zstd=False,
            enable_otel=False,
        )

    async def send(self, method, target, headers, body):
        texts = [(name.decode(), value.decode("latin-1")) for name, value in headers]
        url = self._origin + target.decode()
        request = self._library.Request(method, url, self._library.Headers(texts), body)
        try:
            return PyqwestReply(await self._transport.execute(request))
        except Exception as error:
            raise failure(error) from None

    async def close(self):
        await self._transport.aclose()


class PyqwestReply:
    def __init__(self, response):
        self.status = response.status
        self.headers = [(name.encode(), value.encode()) for name, value in response.headers.items()]
        self.ended = False
        self._response = response
        self._content = response.content
        self._left = int(response.headers.get("content-length", -1))

    async def read(self):
        try:
            chunk = bytes(await anext(self._content, b""))
        except Exception as error:
            raise failure(error) from None
        self._left -= len(chunk)
        self.ended = not chunk or self._left == 0
        return chunk

    def close(self):
        if not self.ended:
            self._closing = asyncio.ensure_future(self._response.aclose())


def failure(error):
    faults = {TimeoutError: Fault.TIMEOUT, ConnectionError: Fault.UNREACHABLE}
    return RelayError(faults.get(type(error), Fault.ABORTED), type(error).__name__)


async def main(port, upstream):
    relay = app.Relay({"": Upstream.parse(upstream)}, Network(), lambda *_: None)
    async with relay, serving(relay, "127.0.0.1", port, 0):
        await asyncio.Event().wait()


if __name__ == "__main__":
    port, upstream, client = sys.argv[1:]
    if client == "pyqwest":
        app.Client = PyqwestClient
    run(main(int(port), upstream))
