"""What crosses the relay is what was sent."""

import asyncio
import gzip
import random
import zlib

import brotli
import pytest
import zstandard

from tests.relay.rig import END, GET, OK, POST, STREAM, Recorder, answering, chunk, relaying, until
from whoasks.relay.tap import Ending


@pytest.mark.parametrize(
    "target",
    [
        b"/v1/models/org%2Fname%2fx",
        b"/v1/a/../b/./c//d;e=f",
        b"//v1/%7e%41%zz%ff",
        b"/v1/files?b=1&a=%20+%2B&a=&c&include[]=x|y&q={%22}?",
    ],
)
async def test_the_path_and_query_are_not_normalised(target):
    seen = []
    async with relaying(answering(seen=seen)) as rig:
        await rig.ask(b"GET %b HTTP/1.1\r\nhost: relay\r\n\r\n" % target)
    assert seen == [(b"GET %b HTTP/1.1\r\nhost: %b\r\n\r\n" % (target, rig.upstream_host), b"")]


async def test_headers_keep_their_order_repeats_and_bytes_and_none_is_added():
    kept = b"x-a: 1\r\nx-b: caf\xe9 \xff\r\nx-a: 2\r\nx-c: \xe2\x82\xac\r\nx-empty: \r\n"
    kept += b"x-long: %b\r\ncontent-length: 2\r\n" % (b"x" * 20_000)
    dropped = (
        b"Connection: keep-alive, X-Hop, content-length\r\nX-Hop: 1\r\nKeep-Alive: timeout=5\r\n"
        b"TE: trailers\r\nProxy-Authorization: Basic eA==\r\nX-Whoasks-App: shop\r\n"
    )
    seen = []
    async with relaying(
        answering(b"HTTP/1.1 418 Tea\r\n%b%b\r\nok" % (dropped, kept), seen)
    ) as rig:
        head, body = await rig.ask(b"PUT /x HTTP/1.1\r\nHost: r\r\n%b%b\r\nhi" % (dropped, kept))
    assert seen == [(b"PUT /x HTTP/1.1\r\nhost: %b\r\n%b\r\n" % (rig.upstream_host, kept), b"hi")]
    assert (head.split()[1], head.partition(b"\r\n")[2], body) == (b"418", kept + b"\r\n", b"ok")
    assert rig.traffic.responses == {"2xx": 0, "3xx": 0, "4xx": 1, "5xx": 0}
    assert rig.traffic.first_byte_buckets()[-1] == ("+Inf", 1)


@pytest.mark.parametrize("method", [b"POST", b"DELETE", b"PATCH", b"OPTIONS", b"GET"])
async def test_any_method_goes_with_or_without_a_body(method):
    seen = []
    async with relaying(answering(seen=seen)) as rig:
        await rig.ask(GET.replace(b"GET", method))
        await rig.ask(POST.replace(b"POST", method))
    assert [(head.split()[0], body) for head, body in seen] == [(method, b""), (method, b"{}")]
    assert b"content-" not in seen[0][0]


@pytest.mark.parametrize(
    ("method", "reply", "shown"),
    [
        (b"HEAD", b"200 OK\r\ncontent-length: 50", b"content-length: 50"),
        (b"HEAD", b"200 OK\r\ntransfer-encoding: chunked", b"200"),
        (b"GET", b"204 No Content", b"204"),
        (b"GET", b'304 Not Modified\r\ncontent-length: 50\r\netag: "a"', b'etag: "a"'),
        (b"GET", b"200 OK\r\ncontent-length: 0", b"content-length: 0"),
    ],
)
async def test_a_reply_without_a_body_leaves_both_connections_usable(method, reply, shown):
    async def upstream(peer):
        await peer.message()
        peer.write(b"HTTP/1.1 %b\r\n\r\n" % reply)
        await answering()(peer)

    async with relaying(upstream) as rig:
        client = await rig.connect(GET.replace(b"GET", method))
        assert shown in await client.head()
        client.write(GET)
        assert await client.message() == (OK[:-2], b"ok")


async def test_a_reply_that_ends_with_its_connection_is_complete():
    async def upstream(peer):
        await peer.message()
        peer.write(b"HTTP/1.0 200 OK\r\n\r\n" + b"x" * 1_000_000)

    async with relaying(upstream) as rig:
        assert (await rig.ask(GET))[1] == b"x" * 1_000_000


async def test_a_redirect_is_passed_on_and_not_followed():
    moved = b"HTTP/1.1 307 Temporary Redirect\r\nlocation: /there\r\ncontent-length: 0\r\n\r\n"
    seen = []
    async with relaying(answering(moved, seen)) as rig:
        assert await rig.ask(POST) == (moved, b"")
    assert len(seen) == 1


async def test_one_callers_cookie_never_reaches_another():
    cookies = OK.replace(b"OK\r\n", b"OK\r\nset-cookie: a=1\r\nset-cookie: b=2\r\n")
    seen = []
    async with relaying(answering(cookies, seen), host="localhost") as rig:
        assert b"".join(await rig.ask(GET)) == cookies
        await rig.ask(GET)
    assert b"cookie" not in seen[1][0].lower()


@pytest.mark.parametrize("upstream_continues", [True, False])
async def test_a_client_that_expects_100_continue_gets_it_once(upstream_continues):
    async def upstream(peer):
        head = await peer.head()
        if upstream_continues:
            peer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        assert await peer.body(head) == b"{}"
        peer.write(OK)

    async with relaying(upstream) as rig:
        client = await rig.connect(POST[:-4] + b"expect: 100-continue\r\n\r\n")
        assert await client.head() == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.write(b"{}")
        assert await client.message() == (OK[:-2], b"ok")


CHUNKED = b"POST /v1/files HTTP/1.1\r\nhost: relay\r\ntransfer-encoding: chunked\r\n\r\n"


@pytest.mark.parametrize("size", [0, 5, 3_000_000])
async def test_a_chunked_upload_arrives_whole(size):
    data, seen = random.Random(0).randbytes(size), []
    async with relaying(answering(seen=seen)) as rig:
        client = await rig.connect(CHUNKED + (chunk(data) if data else b"") + END)
        await client.message()
        client.write(GET)
        await client.message()
    assert [body for _, body in seen] == [data, b""]


async def test_a_trailer_does_not_become_a_header():
    seen = []
    async with relaying(answering(seen=seen)) as rig:
        await rig.ask(CHUNKED + chunk(b"hi") + b"0\r\nx-late: 1\r\n\r\n")
    assert seen[0][1] == b"hi"
    assert b"x-late" not in seen[0][0]


@pytest.mark.parametrize("apart", [False, True])
async def test_an_offer_of_http2_is_declined_and_the_body_kept(apart):
    """Java's own HTTP client makes this offer on every plain-text call."""
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEA\r\n\r\n"
    seen = []
    async with relaying(answering(seen=seen)) as rig:
        client = await rig.connect()
        for _ in range(2):
            client.write(POST[:-4] + offer)
            if apart:
                await until(lambda: rig.traffic.open)
            client.write(b"{}")
            assert (await client.message())[1] == b"ok"
    assert seen == [(POST[:-2].replace(b"relay", rig.upstream_host), b"{}")] * 2


async def test_each_piece_moves_before_the_next_exists_both_ways():
    async def echo(peer):
        await peer.head()
        peer.write(STREAM)
        while data := await peer.chunk():
            peer.write(chunk(data))
        peer.write(END)

    async with relaying(echo) as rig:
        client = await rig.connect(CHUNKED + chunk(b"data: 0\n\n"))
        await client.head()
        assert await client.chunk() == b"data: 0\n\n"
        for piece in [b"data: \xf0\x9f", b"\x98\x80\r", b"\n\r\n"]:
            client.write(chunk(piece))
            assert await client.chunk() == piece
        client.write(END)
        assert await client.chunk() == b""


@pytest.mark.parametrize(
    ("encoding", "compress"),
    [
        (b"gzip", gzip.compress),
        (b"br", brotli.compress),
        (b"zstd", zstandard.compress),
        (b"gzip", lambda data: b"corrupt"),
    ],
)
async def test_a_compressed_reply_stays_with_its_headers(encoding, compress):
    body, tap = compress(b'{"a": 1}' * 100), Recorder()
    head = b"HTTP/1.1 200 OK\r\ncontent-encoding: %b\r\ncontent-length: %d\r\n\r\n"
    head %= (encoding, len(body))
    async with relaying(answering(head + body), tap=tap) as rig:
        assert await rig.ask(POST) == (head, body)
        assert (await tap.only()).reply_body == body


async def test_a_gzip_stream_stays_incremental():
    received = asyncio.Queue()
    events = [b"data: %d\n\n" % number for number in range(3)]

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM[:-2] + b"content-encoding: gzip\r\n\r\n")
        packer = zlib.compressobj(wbits=31)
        for event in events:
            peer.write(chunk(packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)))
            assert await received.get() == event
        peer.write(chunk(packer.flush()) + END)

    async with relaying(upstream) as rig, rig.http() as http, http.stream("GET", "/") as reply:
        async for event in reply.aiter_bytes():
            received.put_nowait(event)
    assert reply.status_code == 200
    assert received.empty()


MEGABYTE = b"x" * 2**20
FLOOD = 256  # megabytes, far more than the kernel's buffers along the way hold


async def flood(peer):
    """Write until the other side stops taking it, and return the megabytes written."""
    for written in range(1, FLOOD):
        peer.write(MEGABYTE)
        try:
            await asyncio.wait_for(peer.writer.drain(), 0.3)
        except TimeoutError:
            return written
    return FLOOD


async def pour(peer, megabytes):
    for _ in range(megabytes):
        peer.write(MEGABYTE)
        await peer.writer.drain()


async def swallow(peer, megabytes):
    for _ in range(megabytes):
        assert await peer.reader.readexactly(2**20) == MEGABYTE


async def test_a_slow_upstream_holds_back_an_upload():
    reading = asyncio.Event()

    async def upstream(peer):
        await peer.head()
        await reading.wait()
        await swallow(peer, FLOOD)
        peer.write(OK)

    async with relaying(upstream) as rig:
        client = await rig.connect(POST[:-7] + b"%d\r\n\r\n" % (FLOOD * 2**20))
        written = await flood(client)
        assert written < FLOOD / 2
        reading.set()
        await pour(client, FLOOD - written)
        assert (await client.message())[1] == b"ok"


async def test_a_slow_client_holds_back_a_download():
    written = asyncio.Queue()

    async def upstream(peer):
        await peer.head()
        peer.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n" % (FLOOD * 2**20))
        written.put_nowait(sent := await flood(peer))
        await pour(peer, FLOOD - sent)

    async with relaying(upstream) as rig:
        client = await rig.connect(GET)
        assert await written.get() < FLOOD / 2
        await client.head()
        await swallow(client, FLOOD)


@pytest.mark.parametrize("hangs_up", [False, True])
async def test_an_answer_that_comes_before_the_upload_ends_is_delivered(hangs_up):
    refusal = b"HTTP/1.1 413 Too Large\r\ncontent-length: 2\r\n\r\nno"

    async def upstream(peer):
        if (await peer.head()).startswith(b"GET"):
            peer.write(OK)
        else:
            peer.write(refusal)
            if not hangs_up:
                await peer.rest()

    async with relaying(upstream) as rig, rig.http() as http:
        for _ in range(10):
            reply = await http.post("/v1/files", content=MEGABYTE * 8)
            assert (reply.status_code, reply.content) == (413, b"no")
            # The half-used connection was not pooled, or this would be taken for more of the body.
            assert (await http.get("/")).content == b"ok"


async def test_the_copy_holds_the_whole_exchange():
    tap = Recorder()
    reply = STREAM + chunk(b"one") + chunk(b"two") + END
    async with relaying(answering(reply), path="/api", tap=tap) as rig:
        head = (
            b"POST /v1/responses?v=1 HTTP/1.1\r\nX-Whoasks-App: shop\r\ncontent-length: %d\r\n\r\n"
        )
        await rig.ask(head % 2**20 + MEGABYTE)
        exchange = await tap.only()
    assert exchange.url == f"http://{rig.upstream_host.decode()}/api/responses?v=1"
    assert exchange.request_headers[0] == (b"x-whoasks-app", b"shop")
    assert (exchange.request_body, exchange.reply_body) == (MEGABYTE, b"onetwo")
    assert (exchange.status, exchange.ending) == (200, Ending.COMPLETE)
    assert exchange.reply_headers[0] == (b"content-type", b"text/event-stream")
