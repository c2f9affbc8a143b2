"""Several upstreams behind one data port."""

import json

import pytest
from websockets import InvalidStatus
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.relay.rig import POST, Recorder, answering, listening, relay_to


def post(path):
    return POST.replace(b"/v1/chat/completions", path)


@pytest.mark.parametrize(
    ("path", "name", "target"),
    [
        (b"/one/v1/chat/completions?a=%2f", "one", b"/api/chat/completions?a=%2f"),
        (b"/one/chat/completions", "one", b"/api/chat/completions"),
        (b"/two/v1/messages", "two", b"/v1/messages"),
        (b"/two/one/x", "two", b"/one/x"),
        (b"/two", "two", b"/"),
        (b"/v1/responses", "", b"/v1/responses"),
        (b"/twofold/x", "", b"/twofold/x"),
    ],
)
async def test_the_first_segment_chooses_the_upstream(path, name, target):
    seen, tap = {"one": [], "two": [], "": []}, Recorder()
    async with (
        listening(answering(seen=seen["one"])) as one,
        listening(answering(seen=seen["two"])) as two,
        listening(answering(seen=seen[""])) as rest,
    ):
        ends = {"one": f"{one}/api", "two": two, "": rest}
        urls = {name: f"http://127.0.0.1:{end}" for name, end in ends.items()}
        async with relay_to(urls, tap) as rig:
            assert (await rig.ask(post(path)))[1] == b"ok"
            exchange = await tap.only()
    assert [(n, head.split()[1]) for n in seen for head, _ in seen[n]] == [(name, target)]
    assert exchange.upstream == name
    assert exchange.url.endswith(target.decode())


async def test_websockets_follow_the_prefix_and_an_unknown_one_gets_a_404():
    async def tell_path(socket):
        await socket.send(socket.request.path)

    async with serve(tell_path, "127.0.0.1", 0) as server:
        url, tap = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", Recorder()
        async with relay_to({"one": f"{url}/a", "two": f"{url}/b"}, tap) as rig:
            async with connect(f"ws://127.0.0.1:{rig.port}/two/v1/realtime?x=1") as socket:
                assert await socket.recv() == "/b/realtime?x=1"
            with pytest.raises(InvalidStatus, match="404"):
                await connect(f"ws://127.0.0.1:{rig.port}/v1/realtime")
            head, body = await rig.ask(POST)
    assert head.startswith(b"HTTP/1.1 404")
    assert "/one/ or /two/" in json.loads(body)["error"]["message"]
    assert (tap, rig.faults()) == ([], {})
