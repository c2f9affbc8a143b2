"""What happens when the client, the upstream or the tap misbehaves."""

import asyncio
import json
import logging
import random
import socket
import time

import openai
import pytest
from structlog.testing import capture_logs

from tests.relay.rig import (
    CHAT,
    END,
    GET,
    OK,
    POST,
    STREAM,
    Recorder,
    Recording,
    answering,
    chunk,
    relay_to,
    relaying,
    until,
)
from whoasks.relay import client as client_module
from whoasks.relay.tap import Ending

EVENT = b'data: {"choices": [{"index": 0, "delta": {"content": "a"}}]}\n\n'


@pytest.fixture
def closed_port():
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))  # bound, so nobody else can listen on it
        yield sock.getsockname()[1]


@pytest.fixture(autouse=True)
def no_library_logs(caplog):
    yield
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING] == []


@pytest.mark.parametrize(
    ("request_", "sent"),
    [
        pytest.param(POST, b"", id="before the first byte"),
        pytest.param(POST, STREAM + chunk(EVENT), id="mid-stream"),
        pytest.param(POST, OK[:-1], id="without streaming"),
        pytest.param(POST[:-1], b"", id="mid-upload"),
        pytest.param(POST, STREAM + chunk(b"data: [DONE]\n\n"), id="as the SDK does at the end"),
    ],
)
async def test_the_upstream_sees_the_client_leave(request_, sent):
    asked, closed, tap = asyncio.Event(), asyncio.Event(), Recorder()

    async def upstream(peer):
        await peer.head()
        peer.write(sent)
        asked.set()
        await peer.rest()
        closed.set()

    async with relaying(upstream, tap=tap) as rig:
        client = await rig.connect(request_)
        await asked.wait()
        assert await client.reader.readexactly(len(sent)) == sent
        client.close()
        await until(closed.is_set)  # no timer is involved, so it is at once or never
        exchange = await tap.only()
    assert exchange.ending == Ending.CLIENT_LEFT
    assert bool(exchange.reply_body) == bool(sent)
    assert rig.faults() == {}


async def test_half_an_upload_never_looks_whole():
    received = asyncio.Queue()

    async def upstream(peer):
        await peer.head()
        received.put_nowait(await peer.chunk())
        received.put_nowait(await peer.rest())

    async with relaying(upstream) as rig:
        head = b"POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n"
        client = await rig.connect(head + chunk(b"half"))
        assert await received.get() == b"half"
        client.close()
        assert await received.get() == b""


async def test_a_storm_of_cancels_leaves_room_for_hundreds_of_streams_and_a_short_call():
    streams = 0

    async def upstream(peer):
        nonlocal streams
        while (await peer.message())[0].startswith(b"GET"):
            peer.write(OK)
        peer.write(STREAM + chunk(EVENT))
        streams += 1
        await peer.rest()
        streams -= 1

    async def cancelled(rng):
        client = await rig.connect(rng.choice([GET, POST, POST[:-1]]))
        for _ in range(rng.randrange(20)):
            await asyncio.sleep(0)
        rng.choice([client.close, client.writer.transport.abort])()

    tap = Recorder()
    async with relaying(upstream, tap=tap) as rig:
        for wave in range(10):
            await asyncio.gather(*(cancelled(random.Random(wave * 30 + n)) for n in range(30)))
        await rig.ask(GET)
        await until(lambda: streams == rig.traffic.open == 0)
        assert {copy.finished for copy in tap} == {1}
        for client in [await rig.connect(POST) for _ in range(300)]:
            await client.head()
        assert (await rig.ask(GET))[1] == b"ok"
        assert streams == 300
    assert rig.faults() == {}


@pytest.mark.parametrize("reset", [False, True])
async def test_the_sdk_raises_when_a_stream_dies(reset):
    got_two, tap = asyncio.Event(), Recorder()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM + chunk(EVENT) * 2)
        await got_two.wait()
        if reset:
            peer.writer.transport.abort()

    events = []
    async with relaying(upstream, tap=tap) as rig, rig.sdk() as sdk:
        with pytest.raises(Exception, match=r"Connection error|incomplete chunked"):
            async for event in await sdk.chat.completions.create(**CHAT, stream=True):
                events.append(event)
                if len(events) == 2:
                    got_two.set()
        assert (await tap.only()).ending == Ending.UPSTREAM_FAILED
    assert len(events) == 2
    assert rig.faults() == {"aborted": 1}


@pytest.mark.parametrize("sent", [OK[:-1], STREAM + chunk(EVENT)])
async def test_a_reply_cut_short_arrives_cut_short(sent):
    async def upstream(peer):
        await peer.message()
        peer.write(sent)

    async with relaying(upstream) as rig:
        assert await (await rig.connect(POST)).rest() == sent


async def test_a_stream_whose_framing_breaks_is_dropped():
    started = asyncio.Event()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM + chunk(EVENT))
        await started.wait()
        peer.write(b"not a chunk\r\n")
        await peer.rest()

    async with relaying(upstream) as rig:
        client = await rig.connect(POST)
        await client.head()
        await client.chunk()
        started.set()
        assert await client.rest() == b""
    assert rig.faults() == {"aborted": 1}


async def test_an_unreachable_upstream_is_a_502_that_the_sdk_can_read(closed_port):
    tap = Recorder()
    async with relay_to(f"http://127.0.0.1:{closed_port}", tap) as rig, rig.sdk() as sdk:
        with pytest.raises(openai.InternalServerError, match="connection refused") as raised:
            await sdk.chat.completions.create(**CHAT)
        exchange = await tap.only()
    assert (raised.value.status_code, raised.value.code) == (502, "whoasks_unreachable")
    assert (exchange.status, exchange.ending) == (0, Ending.UPSTREAM_FAILED)
    assert rig.faults() == {"unreachable": 1}
    assert sum(rig.traffic.responses.values()) == 0


@pytest.mark.parametrize(
    "sent", [b"", b"HTTP/1.1 200", b"SSH-2.0-secret\r\n\r\n", OK.replace(b"200", b"999")]
)
async def test_a_reply_that_is_not_http_is_a_502(sent):
    async def upstream(peer):
        await peer.message()
        peer.write(sent)

    async with relaying(upstream) as rig:
        head, body = await rig.ask(POST)
    assert (head.split()[1], json.loads(body)["error"]["code"]) == (b"502", "whoasks_aborted")
    assert b"secret" not in body


@pytest.mark.parametrize("size", [2, 64 * 2**20], ids=["silent", "not reading"])
async def test_the_wait_for_headers_ends_in_a_504(size):
    async with relaying(lambda peer: asyncio.Event().wait(), timeout=0.3) as rig:
        head, body = await rig.ask(POST[:-7] + b"%d\r\n\r\n" % size + b"x" * size)
    assert (head.split()[1], json.loads(body)["error"]["code"]) == (b"504", "whoasks_timeout")
    assert rig.faults() == {"timeout": 1}


@pytest.mark.parametrize("sent", [STREAM, STREAM + chunk(EVENT)])
async def test_a_stream_that_falls_silent_is_dropped(sent):
    async with relaying(answering(sent), timeout=0.5) as rig:
        assert await (await rig.connect(POST)).rest() == sent
    assert rig.faults() == {"timeout": 1}


async def test_six_quiet_seconds_end_nothing_but_the_idle_upstream_connection():
    """Libraries tend to give up after five. One test waits for all three cases."""
    connections, resume = [], asyncio.Event()

    async def upstream(peer):
        connections.append(peer)
        while (await peer.message())[0].startswith(b"GET"):
            peer.write(OK)
        await resume.wait()
        peer.write(OK)

    async with relaying(upstream) as rig:
        slow = await rig.connect(POST)
        await until(lambda: connections)
        idle = await rig.connect(GET)
        await idle.message()
        await asyncio.sleep(6)
        idle.write(GET)
        assert (await idle.message())[1] == b"ok"
        resume.set()
        assert (await slow.message())[1] == b"ok"
    assert len(connections) == 3


@pytest.mark.parametrize("request_", [GET, POST])
async def test_a_call_lost_on_a_pooled_connection_is_not_sent_again(request_, monkeypatch):
    monkeypatch.setattr(client_module, "IDLE_TIMEOUT", 600)
    seen = []

    async def upstream(peer):
        seen.append(await peer.message())
        peer.write(OK)
        seen.append(await peer.message())

    async with relaying(upstream) as rig:
        await rig.ask(request_)
        assert b" 502 " in (await rig.ask(request_))[0]
    assert len(seen) == 2


@pytest.mark.parametrize("parting", [b"", b"HTTP/1.1 408 Timeout\r\ncontent-length: 0\r\n\r\n"])
@pytest.mark.parametrize("noticed", [True, False], ids=["noticed", "loop too busy to notice"])
async def test_an_idle_connection_that_the_upstream_closed_fails_no_call(parting, noticed):
    sockets = []

    async def upstream(peer):
        await peer.message()
        sockets.append(
            socket.socket(fileno=socket.dup(peer.writer.get_extra_info("socket").fileno()))
        )
        peer.write(OK)
        await peer.rest()

    def hang_up(*_):
        while sockets:
            with sockets.pop() as sock:
                sock.send(parting)
                sock.shutdown(socket.SHUT_WR)
            time.sleep(0.01)

    # The tap runs just before a connection is taken, with no turn of the loop between.
    async with relaying(upstream, tap=hang_up) as rig:
        for _ in range(3):
            assert (await rig.ask(POST))[1] == b"ok"
            if noticed:
                hang_up()
                await asyncio.sleep(0.01)
        hang_up()


async def test_an_outage_logs_one_line_and_no_secret(closed_port, caplog):
    caplog.set_level(logging.DEBUG)
    request = b"POST /v1/secret?key=secret HTTP/1.1\r\nauthorization: secret\r\n"
    request += b"content-length: 6\r\n\r\nsecret"
    with capture_logs() as logs:
        async with relay_to(f"http://127.0.0.1:{closed_port}/v1?key=secret") as rig:
            replies = [await rig.ask(request) for _ in range(50)]
            replies.append(await rig.ask(b"secret \x00\r\n\r\n"))
    assert [(line["event"], line["cause"]) for line in logs] == [
        ("live call failed: unreachable", "connection refused")
    ]
    assert "secret" not in f"{logs}{replies}{caplog.text}"
    assert rig.faults() == {"unreachable": 50}


@pytest.mark.parametrize("broken", ["tap", "request_chunk", "reply_chunk", "finish"])
async def test_a_tap_that_raises_never_hurts_the_call(broken):
    copies = []

    def explode(*_):
        raise ValueError("secret")

    def tap(method, path, headers):
        copies.append(Recording())
        setattr(copies[-1], broken, explode)
        return explode() if broken == "tap" else copies[-1]

    reply = STREAM + chunk(EVENT) + END
    with capture_logs() as logs:
        async with relaying(answering(reply), tap=tap) as rig:
            assert [await rig.ask(POST) for _ in range(3)] == [(STREAM, EVENT)] * 3
    assert [copy.finished for copy in copies] == [broken.endswith("chunk")] * 3
    assert len(logs) == 1
    assert "ValueError in explode" in logs[0]["cause"]
    assert "secret" not in str(logs)


async def test_the_tap_is_asked_before_the_body_exists():
    asked = []
    async with relaying(answering(), tap=lambda *call: asked.append(call[:2])) as rig:
        client = await rig.connect(POST[:-2])
        await until(lambda: asked)
        client.write(b"{}")
        await client.message()
    assert asked == [("POST", "/v1/chat/completions")]


async def test_a_bug_in_the_relay_is_a_500_in_the_envelope(monkeypatch):
    monkeypatch.setattr(client_module.Client, "send", lambda *_: {}["secret"])
    async with relaying(answering()) as rig:
        head, body = await rig.ask(POST)
    assert (head.split()[1], json.loads(body)["error"]["code"]) == (b"500", "whoasks_internal")
    assert b"secret" not in body
    assert rig.faults() == {"internal": 1}
