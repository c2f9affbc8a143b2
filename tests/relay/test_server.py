import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.relay.rig import (
    END,
    GET,
    HANG,
    OK,
    POST,
    STREAM,
    Peer,
    Recorder,
    chunk,
    listening,
    relaying,
    until,
)
from tests.support import processes
from tests.support.processes import free_port, running
from whoasks.relay.server import serving
from whoasks.relay.tap import Ending
from whoasks.vocabulary import UserError


async def test_stopping_refuses_new_calls_and_lets_open_ones_finish():
    finish = asyncio.Event()

    async def upstream(peer):
        while (await peer.message())[0].startswith(b"GET"):
            peer.write(OK)
        peer.write(STREAM + chunk(b"one"))
        await finish.wait()
        peer.write(chunk(b"two") + END)

    async def meanwhile():
        assert await idle.rest() == b""
        assert not processes.listening(rig.port)
        finish.set()
        return await stream.rest()

    async with relaying(upstream, drain=60) as rig:
        idle = await rig.connect(GET)
        await idle.message()
        stream = await rig.connect(POST)
        await stream.head()
        rig.peers.clear()
        rest = asyncio.create_task(meanwhile())
    assert await rest == chunk(b"one") + chunk(b"two") + END


async def test_the_real_command_drains_a_stream_on_sigterm(tmp_path):
    port, finish = free_port(), asyncio.Event()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM)
        await finish.wait()
        peer.write(chunk(b"last") + END)

    async with listening(upstream) as upstream_port, asyncio.timeout(2 * HANG):
        command = [Path(sys.executable).with_name("whoasks"), "serve", "--port", port]
        command += ["--admin-port", 0, "--upstream", f"http://127.0.0.1:{upstream_port}"]
        with running(command, port, cwd=tmp_path) as process:
            stream = Peer(*await asyncio.open_connection("127.0.0.1", port))
            stream.write(GET)
            await stream.head()
            process.terminate()
            await until(lambda: not processes.listening(port))
            finish.set()
            assert await stream.rest() == chunk(b"last") + END
            stream.close()
            assert process.wait() == 0


async def test_a_call_that_is_waiting_to_be_accepted_is_served_and_told_to_close():
    async def upstream(peer):
        await peer.message()
        peer.write(OK)

    async with relaying(upstream, drain=60) as rig:
        client = socket.create_connection(("127.0.0.1", rig.port))  # the loop does not turn
        client.sendall(GET)
    with client, client.makefile("rb") as reply:
        assert reply.read() == OK.replace(b"\r\n\r\n", b"\r\nconnection: close\r\n\r\n")


async def test_a_stream_that_outlasts_the_drain_is_cut_at_both_ends(caplog):
    closed, tap = asyncio.Event(), Recorder()

    async def upstream(peer):
        await peer.message()
        peer.write(STREAM)
        await peer.rest()
        closed.set()

    async with relaying(upstream, drain=0.3, tap=tap) as rig:
        stream = await rig.connect(POST)
        await stream.head()
        rest = asyncio.create_task(stream.rest())
    assert await rest == b""
    assert (await tap.only()).ending == Ending.CLIENT_LEFT
    assert caplog.text == ""


async def test_a_burst_of_connections_is_accepted_in_a_few_turns_of_the_loop():
    arrived = []

    async def app(scope, receive, send):
        arrived.append(await receive())
        await receive()

    async with serving(app, "127.0.0.1", 0, 0) as port:
        clients = [socket.create_connection(("127.0.0.1", port)) for _ in range(100)]
        for client in clients:
            client.sendall(GET)
        turns = 0
        while len(arrived) < 100:
            await asyncio.sleep(0)
            turns += 1
        for client in clients:
            client.close()
    assert turns < 50


async def test_a_port_in_use_is_explained():
    async with serving(None, "127.0.0.1", 0, 0) as port:
        with pytest.raises(UserError, match=f"127.0.0.1:{port}: the port is in use"):
            async with serving(None, "127.0.0.1", port, 0):
                pass


async def test_a_number_that_is_no_port_is_explained():
    with pytest.raises(UserError, match="70000 is not a port"):
        async with serving(None, "127.0.0.1", 70000, 0):
            pass


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout


def test_run_lifts_the_limit_on_descriptors():
    output = python("""
import asyncio, resource
from whoasks.net.loop import run
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
async def main():
    print(type(asyncio.get_running_loop()).__module__, resource.getrlimit(resource.RLIMIT_NOFILE))
run(main())
""")
    assert output == "uvloop (1000, 1000)\n"


def test_running_out_of_descriptors_only_delays_a_client():
    output = python("""
import asyncio, contextlib, os, resource, socket
from starlette.responses import Response
from whoasks.net.loop import run
from whoasks.relay.server import serving
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
async def main():
    async with serving(Response("ok"), "127.0.0.1", 0, 0) as port:
        client = socket.create_connection(("127.0.0.1", port))
        client.sendall(b"GET / HTTP/1.1\\r\\n\\r\\n")
        hoard = []
        with contextlib.suppress(OSError):
            while True:
                hoard.append(os.dup(1))
        await asyncio.sleep(0.3)
        for descriptor in hoard:
            os.close(descriptor)
        reader, writer = await asyncio.open_connection(sock=client)
        print(await reader.readline())
run(main())
""")
    assert output.count("too many open files") == 1
    assert "200 OK" in output
