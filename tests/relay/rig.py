"""A relay between a scripted upstream and a raw client, so that tests see every byte."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from functools import cache

import httpx
import openai

from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay.app import Relay
from whoasks.relay.server import serving
from whoasks.relay.tap import Exchange

HANG = 60  # seconds; only there to end a test that has failed
OK = b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok"
STREAM = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
END = b"0\r\n\r\n"
GET = b"GET /v1/models HTTP/1.1\r\nhost: relay\r\n\r\n"
POST = b"POST /v1/chat/completions HTTP/1.1\r\nhost: relay\r\ncontent-length: 2\r\n\r\n{}"
CHAT = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


async def until(condition):
    async with asyncio.timeout(HANG):
        while not condition():
            await asyncio.sleep(0.005)


class Peer:
    """Either end of a connection."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.write, self.close = writer.write, writer.close

    async def head(self):
        return await self.reader.readuntil(b"\r\n\r\n")

    async def chunk(self):
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def body(self, head):
        if b"transfer-encoding: chunked" in head:
            body = bytearray()
            while data := await self.chunk():
                body += data
            return bytes(body)
        _, found, rest = head.partition(b"content-length: ")
        return await self.reader.readexactly(int(rest.split()[0])) if found else b""

    async def message(self):
        head = await self.head()
        return head, await self.body(head)

    async def rest(self):
        """Whatever comes before the other end closes."""
        data = bytearray()
        with suppress(ConnectionError):
            while more := await self.reader.read(2**16):
                data += more
        return bytes(data)


@asynccontextmanager
async def listening(script, **options):
    """Run `script(peer)` on each connection to a new port."""
    tasks = []

    async def serve(reader, writer):
        tasks.append(asyncio.current_task())
        gone = suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError)
        with closing(writer), gone:
            await script(Peer(reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0, backlog=1024, limit=2**18, **options)
    with closing(server):
        yield server.sockets[0].getsockname()[1]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks)


def answering(reply=OK, seen=None):
    """A script that gives every request the same reply."""

    async def script(peer):
        while True:
            request = await peer.message()
            if seen is not None:
                seen.append(request)
            peer.write(reply)

    return script


@dataclass
class Recording:
    exchange: Exchange = field(default_factory=Exchange)
    finished: int = 0

    def request_chunk(self, data):
        self.exchange.request_body += data

    def reply_chunk(self, data):
        self.exchange.reply_body += data

    def finish(self):
        self.finished += 1


class Recorder(list):
    """A tap that samples everything."""

    def __call__(self, method, path, headers):
        self.append(Recording())
        return self[-1]

    async def only(self):
        await until(lambda: self and self[0].finished)
        assert [copy.finished for copy in self] == [1]
        return self[0].exchange


class Rig:
    def __init__(self, relay, port):
        self.traffic = relay.traffic
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.peers = []

    async def connect(self, request=b""):
        peer = Peer(*await asyncio.open_connection("127.0.0.1", self.port, limit=2**18))
        self.peers.append(peer)
        peer.write(request)
        return peer

    async def ask(self, request):
        return await (await self.connect(request)).message()

    def http(self):
        return httpx.AsyncClient(base_url=self.url, timeout=60, verify=False)

    def sdk(self):
        return sdk(self.url)

    def faults(self):
        return {str(fault): count for fault, count in self.traffic.errors.items() if count}


def sdk(url):
    return openai.AsyncOpenAI(base_url=f"{url}/v1", api_key="sk-test", max_retries=0)


plain_network = cache(Network)  # loading the public CAs takes longer than most tests


@asynccontextmanager
async def relay_to(url, tap=lambda *_: None, network=None, drain=0, **options):
    """`url` may be a dict of URLs by name."""
    urls = url if isinstance(url, dict) else {"": url}
    upstreams = {name: Upstream.parse(each) for name, each in urls.items()}
    async with (
        asyncio.timeout(HANG),  # uvloop swallows what pytest-timeout raises
        Relay(upstreams, network or plain_network(), tap, **options) as relay,
        serving(relay, "127.0.0.1", 0, drain) as port,
    ):
        rig = Rig(relay, port)
        yield rig
    for peer in rig.peers:
        peer.close()
    assert relay.traffic.open == 0


@asynccontextmanager
async def relaying(script, host="127.0.0.1", path="", **options):
    async with listening(script) as port, relay_to(f"http://{host}:{port}{path}", **options) as rig:
        rig.upstream_host = f"{host}:{port}".encode()
        yield rig
