"""The HTTP client for live calls and shadows, and the only module that knows it is aiohttp.

aiohttp's connector (pool, DNS, TLS, proxy tunnels) and reply parser are used without its session.
The session is where cookies, redirects, retries, added headers and re-quoting live. It also drops
header bytes that are not UTF-8, and is slow. These parts have no stable API, so pyproject.toml
holds aiohttp to one minor version.
"""

import asyncio
import select
from base64 import b64encode
from collections.abc import AsyncIterator

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.connector import Connection
from aiohttp.http import StreamWriter
from yarl import URL

from whoasks.net.log import cause_of
from whoasks.net.network import Network
from whoasks.relay.faults import RelayError
from whoasks.relay.tap import Headers
from whoasks.relay.traffic import Fault

CONNECT_TIMEOUT = 10
# A call written just as the upstream closes an idle connection is lost, and may not be retried.
# So we close first: vLLM and other uvicorn or Node servers wait 5 s.
IDLE_TIMEOUT = 4
READ_BUFFER = 2**16
LONGEST_HEADER = 2**16

Body = bytes | AsyncIterator[bytes]


class Client:
    """Calls one origin. `timeout` is the longest that it may stay silent, or refuse to read."""

    def __init__(self, origin: str, network: Network, timeout: float) -> None:
        url = URL(origin)
        proxy = URL(found) if (found := network.proxy_for(origin)) else None
        self._timeout = timeout
        self._connect_timeout = aiohttp.ClientTimeout(connect=min(timeout, CONNECT_TIMEOUT))
        uses_tls = url.scheme == "https" or proxy is not None
        self._connector = aiohttp.TCPConnector(
            limit=0, keepalive_timeout=IDLE_TIMEOUT, ssl=network.ssl_context if uses_tls else True
        )
        # Never sent: it tells the connector where to connect.
        self._route = aiohttp.ClientRequest(
            "GET", url, proxy=proxy, loop=asyncio.get_running_loop()
        )
        self._before_target = b" "
        self._after_target = f" HTTP/1.1\r\nhost: {url.host_port_subcomponent}".encode()
        if proxy and url.scheme == "http":  # no tunnel, so the proxy reads each request
            self._before_target += origin.encode()
            if proxy.user:
                login = b64encode(f"{proxy.user}:{proxy.password or ''}".encode())
                self._after_target += b"\r\nproxy-authorization: Basic " + login

    async def close(self) -> None:
        await self._connector.close()

    async def send(
        self, method: str, target: bytes, headers: Headers, body: Body
    ) -> "UpstreamReply":
        """Send a request once, framed as its headers say. The caller must close the reply."""
        line = method.encode() + self._before_target + target + self._after_target
        head = b"\r\n".join([line, *map(b": ".join, headers), b"\r\n"])
        chunked = b"\r\ntransfer-encoding: " in head
        reply = UpstreamReply(await self._connect(), method, self._timeout)
        try:
            await reply.ask(head, body, chunked)
        except BaseException:
            reply.close()
            raise
        return reply

    async def _connect(self) -> Connection:
        try:
            while _stale(
                link := await self._connector.connect(self._route, [], self._connect_timeout)
            ):
                link.close()
        except aiohttp.ClientHttpProxyError as error:
            raise RelayError(Fault.UNREACHABLE, f"the proxy answered {error.status}") from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            raise RelayError(Fault.UNREACHABLE, cause_of(error)) from None
        return link


def _stale(link: Connection) -> bool:
    """Whether a pooled connection has been closed, though a busy event loop has yet to notice."""
    protocol, transport = link.protocol, link.transport
    if protocol is None or transport is None or protocol.read_timeout is None:  # never used
        return False
    sock = transport.get_extra_info("socket")
    if sock is None or protocol.should_close:  # some upstreams say goodbye with a 408
        return True
    if not hasattr(select, "poll"):  # Windows
        return False
    poll = select.poll()
    poll.register(sock, select.POLLIN)
    return bool(poll.poll(0))


def _ignore_error(lost: asyncio.Future[None]) -> None:
    """Or asyncio would log the reset of an idle connection as an error that nobody saw."""
    if not lost.cancelled():
        lost.exception()


class UpstreamReply:
    """One call's use of a connection. Whatever goes wrong with it is a RelayError."""

    status: int
    headers: Headers  # with names in lower case

    def __init__(self, link: Connection, method: str, timeout: float) -> None:
        assert link.protocol is not None
        self._link = link
        self._protocol: ResponseHandler = link.protocol
        self._timeout = timeout
        self._upload: asyncio.Task[None] | None = None
        self._lost: asyncio.Future[None] | None = None
        self._sent = False
        self._body: aiohttp.StreamReader | None = None
        self._protocol.set_response_params(
            skip_payload=method == "HEAD",
            read_until_eof=True,
            auto_decompress=False,
            read_timeout=timeout,
            read_bufsize=READ_BUFFER,
            max_line_size=LONGEST_HEADER,
            max_field_size=LONGEST_HEADER,
            max_headers=1000,
        )

    async def ask(self, head: bytes, body: Body, chunked: bool) -> None:
        """Write the request and wait for the reply's head, which may come before the last byte."""
        transport = self._protocol.transport
        if transport is None or transport.is_closing():
            raise RelayError(Fault.ABORTED, "it closed the connection at once")
        if isinstance(body, bytes):
            if chunked:
                body = (b"%x\r\n%b\r\n" % (len(body), body) if body else b"") + b"0\r\n\r\n"
            transport.write(head + body)
            self._sent = True
        else:
            transport.write(head)
            self._upload = asyncio.create_task(self._write(body, chunked))
        try:
            self.status = 100
            while 100 <= self.status < 200:  # such as 100 Continue, which the server sends itself
                if self._sent:
                    self._protocol.start_timeout()
                message, payload = await self._protocol.read()
                self.status = message.code
        except Exception as error:
            raise self._failure(error) from None
        if not 200 <= self.status < 600:
            raise RelayError(Fault.ABORTED, f"{self.status} is not an HTTP status")
        self.headers = [(name.lower(), value) for name, value in message.raw_headers]
        self._body = payload
        if not payload.is_eof():
            self._await_loss()

    def _await_loss(self) -> None:
        """On a malformed chunk aiohttp closes the connection, but leaves the reader waiting."""
        if (lost := self._protocol.closed) is not None:
            self._lost = lost
            lost.remove_done_callback(_ignore_error)
            lost.add_done_callback(_ignore_error)
            lost.add_done_callback(self._wake)

    def _wake(self, _: object) -> None:
        if self._body is not None and not self._body.is_eof() and not self._body.exception():
            self._body.set_exception(ConnectionError())

    async def _write(self, body: AsyncIterator[bytes], chunked: bool) -> None:
        writer = StreamWriter(self._protocol, asyncio.get_running_loop())
        if chunked:
            writer.enable_chunking()
        try:
            async for chunk in body:
                async with asyncio.timeout(self._timeout):
                    await writer.write(chunk)
            async with asyncio.timeout(self._timeout):
                await writer.write_eof()
        except TimeoutError as error:
            self._protocol.set_exception(error)
        except (OSError, RuntimeError):
            pass  # The connection is gone. The reader learns so, after any reply that came first.
        else:
            self._sent = True
            self._protocol.start_timeout()

    @property
    def ended(self) -> bool:
        return self._body is not None and self._body.at_eof()

    async def read(self) -> bytes:
        """All of the body that has arrived, as soon as any has."""
        assert self._body is not None
        try:
            return await self._body.readany()
        except Exception as error:
            raise self._failure(error) from None

    def close(self) -> None:
        """Pool the connection if the call ran to its end. If not, the upstream must see it drop."""
        if self._upload:
            self._upload.cancel()
        if self._lost:
            self._lost.remove_done_callback(self._wake)
        if self._sent and self.ended:
            # A timer started after an early answer must not follow the connection into the pool.
            self._protocol.read_timeout = 0
            self._protocol.start_timeout()
            self._link.release()
        else:
            self._protocol.abort()
            self._link.close()

    def _failure(self, error: Exception) -> RelayError:
        if isinstance(error, TimeoutError):
            return RelayError(Fault.TIMEOUT, f"it was silent for {self._timeout:g} s")
        return RelayError(Fault.ABORTED, cause_of(error))
