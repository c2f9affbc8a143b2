import asyncio
import json
import logging
import socket
from contextlib import asynccontextmanager

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.relay.rig import END, answering, chunk, relay_to, relaying, until

HANDSHAKE = (
    b"GET /v1/realtime HTTP/1.1\r\nhost: relay\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture(autouse=True)
def no_server_logs(caplog):
    yield
    records = caplog.get_records("call")
    assert [r for r in records if r.levelno >= logging.WARNING and "websockets" not in r.name] == []


@asynccontextmanager
async def tunnelling(handler, drain=0, **options):
    async with serve(handler, "127.0.0.1", 0, max_size=None, **options) as server:
        port = server.sockets[0].getsockname()[1]
        async with relay_to(f"http://127.0.0.1:{port}/api", drain=drain) as rig:
            yield rig


def dial(rig, target="/v1/realtime", **options):
    return connect(f"ws://127.0.0.1:{rig.port}{target}", max_size=None, **options)


async def echo(peer):
    async for message in peer:
        await peer.send(message)


async def test_the_handshake_crosses_both_ways():
    requests = []

    def respond(peer, request, response):
        requests.append(request)
        response.headers["x-request-id"] = "r1"

    headers = [("Authorization", "k"), ("X-A", "1"), ("X-A", "caf\xe9"), ("X-Whoasks-App", "shop")]
    async with (
        tunnelling(echo, subprotocols=["second"], process_response=respond) as rig,
        dial(
            rig,
            "/v1/a%2fb?model=m%20x",
            subprotocols=["first", "second"],
            additional_headers=headers,
            user_agent_header=None,
        ) as client,
    ):
        assert client.subprotocol == "second"
        assert client.response.headers["x-request-id"] == "r1"
    assert requests[0].path == "/api/a%2fb?model=m%20x"
    sent = requests[0].headers
    assert (sent["authorization"], sent.get_all("x-a")) == ("k", ["1", "caf\xe9"])
    assert "x-whoasks-app" not in sent
    assert "user-agent" not in sent


async def test_text_stays_text_and_binary_stays_binary_at_any_size():
    async with tunnelling(echo) as rig, dial(rig) as client:
        for message in ["héllo 😀", b"\x00\xff", "", b"", b"x" * 20_000_000]:
            await client.send(message)
            assert await client.recv() == message
        assert (rig.traffic.requests, rig.traffic.open) == (1, 1)


async def test_the_upstreams_last_words_and_close_code_reach_the_client():
    async def upstream(peer):
        for number in range(50):
            await peer.send(str(number))
        await peer.close(4001, "quota")

    async with tunnelling(upstream) as rig, dial(rig) as client:
        assert [await client.recv() for _ in range(50)] == [str(n) for n in range(50)]
        await client.wait_closed()
    assert (client.close_code, client.close_reason) == (4001, "quota")
    assert rig.faults() == {}


@pytest.mark.parametrize("vanishes", [False, True])
async def test_the_upstream_learns_how_the_client_left(vanishes):
    closes = asyncio.Queue()

    async def upstream(peer):
        await peer.wait_closed()
        closes.put_nowait((peer.close_code, peer.close_reason))

    async with tunnelling(upstream) as rig, dial(rig) as client:
        if vanishes:
            client.transport.abort()
        else:
            await client.close(4002, "bye")
        assert await closes.get() == ((1001, "") if vanishes else (4002, "bye"))


async def test_a_client_that_leaves_mid_flood_ends_the_call():
    async def upstream(peer):
        while True:
            await peer.send(b"x" * 50_000)
            await asyncio.sleep(0)

    async with tunnelling(upstream) as rig, dial(rig) as client:
        await client.recv()
        client.transport.abort()
        await until(lambda: rig.traffic.open == 0)
    assert rig.faults() == {}


async def test_an_upstream_that_dies_does_not_look_closed():
    async def upstream(peer):
        await peer.recv()
        peer.transport.abort()

    async with tunnelling(upstream) as rig, dial(rig) as client:
        await client.send("hello")
        with pytest.raises(ConnectionClosed):
            await client.recv()
    assert client.close_code == 1006
    assert rig.faults() == {"aborted": 1}


@pytest.mark.parametrize(
    ("status", "rest"),
    [
        (401, b"content-length: 2\r\n\r\n{}"),
        (429, b"transfer-encoding: chunked\r\n\r\n" + chunk(b"{}") + END),
        (307, b"location: /there\r\ncontent-length: 2\r\n\r\n{}"),
    ],
)
async def test_a_refused_handshake_keeps_its_status_headers_and_body(status, rest):
    seen = []
    reply = b"HTTP/1.1 %d No\r\nretry-after: 3\r\n%b" % (status, rest)
    async with relaying(answering(reply, seen)) as rig:
        client = await rig.connect(HANDSHAKE)
        head, body = await client.head(), await client.rest()
    assert (int(head.split()[1]), body, len(seen)) == (status, b"{}", 1)
    assert b"retry-after: 3" in head


async def refusal(rig):
    with pytest.raises(InvalidStatus) as raised:
        await dial(rig)
    response = raised.value.response
    return response.status_code, json.loads(response.body)["error"]["code"]


async def test_an_unreachable_upstream_is_a_502():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with relay_to(f"http://127.0.0.1:{closed.getsockname()[1]}") as rig:
            assert await refusal(rig) == (502, "whoasks_unreachable")


async def test_a_silent_upstream_is_a_504():
    async with relaying(lambda peer: peer.rest(), timeout=0.3) as rig:
        assert await refusal(rig) == (504, "whoasks_timeout")


async def test_a_client_that_leaves_during_the_handshake_ends_it():
    steps = asyncio.Queue()

    async def upstream(peer):
        steps.put_nowait(await peer.head())
        steps.put_nowait(await peer.rest())

    async with relaying(upstream) as rig:
        client = await rig.connect(HANDSHAKE)
        await steps.get()
        client.close()
        assert await steps.get() == b""


async def test_a_socket_works_through_the_drain_and_is_then_told_of_the_restart():
    async def chat():
        await asyncio.sleep(0.4)  # past the moment at which idle connections are closed
        await client.send("still here")
        answer = await client.recv()
        await client.wait_closed()
        return answer, client.close_code

    async with tunnelling(echo, drain=2) as rig:
        client = await dial(rig)
        chatting = asyncio.create_task(chat())
    assert await chatting == ("still here", 1012)
