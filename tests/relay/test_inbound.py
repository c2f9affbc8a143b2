"""Unusual clients. Every port speaks through the same protocol class."""

import asyncio

import pytest

from tests.relay.rig import END, GET, OK, POST, STREAM, Recorder, answering, chunk, relaying
from whoasks.relay.tap import Ending

KB = 1024
OLD_POST = POST.replace(b"HTTP/1.1", b"HTTP/1.0")
CHUNKED = b"POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n"


def head_of(size):
    start, end = GET[:-2] + b"x-long: ", b"\r\n\r\n"
    return start + b"x" * (size - len(start + end)) + end


async def test_a_head_may_have_64_kb_and_no_more_on_each_call_of_a_connection():
    seen = []
    async with relaying(answering(seen=seen)) as rig:
        client = await rig.connect()
        for size, status in ((64 * KB, b"200"), (64 * KB, b"200"), (64 * KB + 1, b"431")):
            client.write(head_of(size))
            head, body = await client.message()
            assert head.split()[1] == status
        assert b"64 KiB" in body
        assert await client.rest() == b""
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("start", "filler"),
    [(GET[:-2] + b"x: ", b"x"), (GET[:-2], b"a: b\r\n"), (b"GET /", b"x"), (b"", b"\r\n")],
    ids=["one header", "many headers", "the path", "blank lines"],
)
async def test_a_client_that_sends_all_of_a_huge_head_before_it_reads_gets_the_431(start, filler):
    async with relaying(answering()) as rig:
        client = await rig.connect(start + filler * (8 * KB * KB // len(filler)))
        await client.writer.drain()
        assert (await client.head()).startswith(b"HTTP/1.1 431 ")
    assert rig.traffic.requests == 0


@pytest.mark.parametrize("start", [b"0\r\nx-trailer: ", b"1;extension="])
async def test_endless_framing_in_a_body_ends_the_call(start):
    async with relaying(lambda upstream: upstream.rest()) as rig:
        client = await rig.connect(CHUNKED + chunk(b"hi") + start + b"x" * 200 * KB)
        assert (await client.rest())[:12] in (b"HTTP/1.1 431", b"")  # a reset can overtake it


async def test_an_http_1_0_client_gets_a_stream_without_chunks_as_it_comes():
    more = asyncio.Event()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM + chunk(b"one"))
        await more.wait()
        peer.write(chunk(b"two" * KB * KB) + END)

    async with relaying(upstream) as rig:
        client = await rig.connect(OLD_POST)
        head = await client.head()
        assert b"transfer-encoding" not in head and b"connection: close" in head
        assert await client.reader.readexactly(3) == b"one"
        more.set()
        assert await client.reader.read() == b"two" * KB * KB


async def test_an_http_1_0_client_gets_a_stated_length_and_no_100_continue():
    async with relaying(answering()) as rig:
        client = await rig.connect(OLD_POST.replace(b"host: relay", b"expect: 100-continue"))
        assert await client.rest() == OK.replace(b"\r\n\r\n", b"\r\nconnection: close\r\n\r\n")


async def test_a_dead_stream_never_looks_finished_to_an_http_1_0_client():
    die = asyncio.Event()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM + chunk(b"one"))
        await die.wait()

    async with relaying(upstream) as rig:
        client = await rig.connect(OLD_POST)
        await client.head()
        die.set()
        with pytest.raises(ConnectionResetError):
            await client.reader.read()


async def test_a_half_close_counts_as_leaving():
    asked, tap = asyncio.Event(), Recorder()

    async def upstream(peer):
        await peer.message()
        asked.set()
        await peer.rest()

    async with relaying(upstream, tap=tap) as rig:
        client = await rig.connect(POST)
        await asked.wait()
        client.writer.write_eof()
        assert await client.rest() == b""
        assert (await tap.only()).ending == Ending.CLIENT_LEFT


@pytest.mark.parametrize("target", ["/v1/models/é", "/v1/models?q=模"])
async def test_raw_utf_8_in_a_path_is_refused_with_the_remedy(target):
    async with relaying(answering()) as rig:
        head, body = await rig.ask(GET.replace(b"/v1/models", target.encode()))
    assert head.startswith(b"HTTP/1.1 400 ") and b"Percent-encode" in body
