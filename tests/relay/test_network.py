import asyncio
import json
import ssl
from base64 import b64encode

import pytest
import trustme
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.relay.rig import GET, OK, POST, Peer, answering, listening, relay_to
from whoasks.net.network import Network
from whoasks.vocabulary import UserError

PROXY = "http://proxy.test:3128"
LOGIN = b64encode(b"me:p@ss")


@pytest.mark.parametrize(
    ("no_proxy", "url", "direct"),
    [
        ("", "https://api.test", False),
        ("*", "https://api.test", True),
        ("other.test, API.test", "https://api.test/v1", True),
        ("api.test", "https://eu.api.test", True),
        (".api.test", "https://eu.api.test", True),
        ("*.api.test", "https://eu.api.test", True),
        ("api.test", "https://myapi.test", False),
        ("api.test:443", "https://api.test", True),
        ("api.test:8443", "https://api.test", False),
        ("10.0.0.0/8", "https://10.1.2.3", True),
        ("10.0.0.0/8", "https://11.1.2.3", False),
        ("10.1.2.3:8000", "https://10.1.2.3:8000", True),
        ("[fd00::1]", "https://[fd00::1]", True),
        ("", "https://localhost:8000", True),
        ("", "https://127.0.0.1:8000", True),
        ("", "https://[::1]:8000", True),
    ],
)
def test_no_proxy(monkeypatch, no_proxy, url, direct):
    monkeypatch.setenv("HTTPS_PROXY", PROXY)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert Network().proxy_for(url) == (None if direct else PROXY)


@pytest.mark.parametrize(
    ("variable", "value", "expected"),
    [
        ("https_proxy", "proxy.test:3128", PROXY),
        ("ALL_PROXY", PROXY, PROXY),
        ("HTTP_PROXY", PROXY, None),
        ("HTTPS_PROXY", "", None),
    ],
)
def test_which_variables_apply_to_https(monkeypatch, variable, value, expected):
    monkeypatch.setenv(variable, value)
    assert Network().proxy_for("https://api.test") == expected


@pytest.mark.parametrize("proxy", ["socks5://me:secret@proxy.test", "http://me:secret@proxy:x"])
def test_an_unusable_proxy_is_named_but_not_quoted(monkeypatch, proxy):
    monkeypatch.setenv("HTTPS_PROXY", proxy)
    with pytest.raises(UserError, match="HTTPS_PROXY must be") as raised:
        Network().proxy_for("https://api.test")
    assert "secret" not in str(raised.value)


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def ca_file(authority, tmp_path):
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return tmp_path / "ca.pem"


@pytest.fixture
def tls(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("api.test", "127.0.0.1").configure_cert(context)
    return context


def test_a_bad_ca_file_is_explained(tmp_path):
    with pytest.raises(UserError, match=r"ca\.pem cannot be read: No such file"):
        Network(tmp_path / "ca.pem")
    (tmp_path / "ca.pem").write_text("not a certificate")
    with pytest.raises(UserError, match=r"ca\.pem holds no certificate"):
        Network(tmp_path / "ca.pem")


@pytest.mark.parametrize(
    "saved",
    [
        lambda pem: pem.encode(),
        lambda pem: pem.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda pem: f"# Société Générale\n{pem}".encode(),
    ],
)
def test_a_private_ca_is_trusted_as_well_as_the_public_ones(ca_file, saved):
    ca_file.write_bytes(saved(ca_file.read_text()))
    count = len(Network().ssl_context.get_ca_certs())
    assert len(Network(ca_file).ssl_context.get_ca_certs()) == count + 1


async def test_an_upstream_with_a_private_ca_works_only_once_it_is_trusted(tls, ca_file):
    async with listening(answering(), ssl=tls) as port:
        async with relay_to(f"https://127.0.0.1:{port}") as rig:
            assert b"WHOASKS_CA_FILE" in (await rig.ask(GET))[1]
        async with relay_to(f"https://127.0.0.1:{port}", network=Network(ca_file)) as rig:
            assert (await rig.ask(GET))[1] == b"ok"


async def test_a_large_tls_reply_survives_a_slow_client_and_a_prompt_close(tls, ca_file):
    body = b"x" * 20_000_000

    async def upstream(peer):
        await peer.message()
        peer.write(b"HTTP/1.1 200 OK\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n")
        peer.write(b"%x\r\n%b\r\n" % (1000, body[:1000]) * 20_000 + b"0\r\n\r\n")

    async with (
        listening(upstream, ssl=tls) as port,
        relay_to(f"https://127.0.0.1:{port}", network=Network(ca_file)) as rig,
    ):
        client = await rig.connect(GET)
        await asyncio.sleep(0.3)
        assert (await client.message())[1] == body


def tunnel_to(port, seen):
    """A corporate proxy, and the only one who knows where api.test is."""

    async def pipe(source, sink):
        while data := await source.reader.read(2**16):
            sink.write(data)
        sink.close()

    async def script(peer):
        seen.append(await peer.head())
        if LOGIN not in seen[-1]:
            peer.write(b"HTTP/1.1 407 Who\r\ncontent-length: 0\r\n\r\n")
            return
        upstream = Peer(*await asyncio.open_connection("127.0.0.1", port))
        peer.write(b"HTTP/1.1 200 Connected\r\n\r\n")
        await asyncio.gather(pipe(peer, upstream), pipe(upstream, peer))

    return script


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_https_goes_through_one_tunnel(monkeypatch, tls, ca_file, scheme):
    tunnels, seen = [], []
    async with (
        listening(answering(seen=seen), ssl=tls) as port,
        listening(tunnel_to(port, tunnels), ssl=tls if scheme == "https" else None) as proxy,
    ):
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://me:p%40ss@127.0.0.1:{proxy}")
        async with relay_to("https://api.test/v1", network=Network(ca_file)) as rig:
            assert [(await rig.ask(POST))[1] for _ in range(3)] == [b"ok"] * 3
    assert [head.split()[:2] for head in tunnels] == [[b"CONNECT", b"api.test:443"]]
    assert seen == [(POST[:-2].replace(b"relay", b"api.test"), b"{}")] * 3


async def test_a_proxy_that_refuses_is_a_502_without_its_password(monkeypatch):
    async with listening(tunnel_to(None, [])) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:secret@127.0.0.1:{proxy}")
        async with relay_to("https://api.test/v1", network=Network()) as rig:
            _, body = await rig.ask(POST)
    message = json.loads(body)["error"]["message"]
    assert message == "whoasks could not reach the upstream: the proxy answered 407."


async def test_plain_http_is_handed_to_the_proxy_whole(monkeypatch):
    seen = []
    async with listening(answering(OK, seen)) as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://me:p%40ss@127.0.0.1:{proxy}")
        async with relay_to("http://api.test:8000", network=Network()) as rig:
            await rig.ask(GET)
    assert seen[0][0] == (
        b"GET http://api.test:8000/v1/models HTTP/1.1\r\nhost: api.test:8000\r\n"
        b"proxy-authorization: Basic %b\r\n\r\n" % LOGIN
    )


async def test_a_websocket_uses_the_proxy_and_the_ca(monkeypatch, tls, ca_file):
    async with (
        serve(lambda peer: peer.send("hello"), "127.0.0.1", 0, ssl=tls) as server,
        listening(tunnel_to(server.sockets[0].getsockname()[1], [])) as proxy,
    ):
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:p%40ss@127.0.0.1:{proxy}")
        async with (
            relay_to("https://api.test/v1", network=Network(ca_file)) as rig,
            connect(f"ws://127.0.0.1:{rig.port}/v1/realtime", proxy=None) as client,
        ):
            assert await client.recv() == "hello"


async def test_idle_tls_connections_that_the_upstream_closed_fail_no_call(tls, ca_file):
    peers = asyncio.Queue()

    async def upstream(peer):
        await peer.message()
        peer.write(OK)
        peers.put_nowait(peer)
        await peer.rest()

    async with (
        listening(upstream, ssl=tls) as port,
        relay_to(f"https://127.0.0.1:{port}", network=Network(ca_file)) as rig,
    ):
        client = await rig.connect()
        for turns in range(16):
            client.write(POST)
            assert (await client.message())[1] == b"ok"
            transport = (await peers.get()).writer.transport
            (transport.abort if turns % 2 else transport.close)()
            for _ in range(turns // 2):  # the next call comes at every stage of the closing
                await asyncio.sleep(0)
