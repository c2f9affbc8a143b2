"""What is made of a sampled call's copy, and that the live call shows no trace of it."""

import asyncio
import json
import socket
import zlib
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
import yaml
from aiohttp import web
from redis import Redis

from tests.faults.provider import (
    COMPRESS,
    SSE,
    completion,
    event,
    fresh,
    reply_to,
    replying,
    reset,
    streamed,
)
from tests.support.processes import wait_for
from tests.support.replica import policy, replica
from tests.support.upstream import ANSWER, REFUSAL, error

CORE_PACK = Path(__file__).parents[2] / "policies/packs/core.yaml"


@pytest.mark.parametrize("encoding", COMPRESS)
def test_a_compressed_call_is_relayed_and_its_copy_classified(shared, encoding):
    compress, header = COMPRESS[encoding], {"content-encoding": encoding}
    shared.provider.live = replying(compress(completion(REFUSAL)), header)
    with shared.counting() as grown:
        assert (
            shared.replica.ask(f"Where is my order {uuid4().int}?").choices[0].message.content
            == REFUSAL
        )
        shared.post(compress(fresh(padding=" " * 999)), headers=header).raise_for_status()
    assert grown == {"live:refused": 2, "probes": 2}


@pytest.mark.parametrize(
    ("damage", "counted"),
    [(b"", {"live:refused": 1, "probes": 1}), (b"\xff" * 9, {"skipped:malformed": 1})],
)
def test_a_gzip_stream_is_read_and_a_corrupt_one_hurts_only_the_probe(shared, damage, counted):
    packer = zlib.compressobj(wbits=31)
    events = [*(event(word + " ") for word in REFUSAL.split()), b"data: [DONE]\n\n"]
    pieces = [packer.compress(each) + packer.flush(zlib.Z_SYNC_FLUSH) for each in events]
    pieces = [*pieces[:3], damage, *pieces[3:], packer.flush()]
    headers = SSE | {"content-encoding": "gzip"}
    shared.provider.live = lambda call, _: streamed(call, pieces, lambda: asyncio.sleep(0), headers)
    url = shared.replica.url + "/chat/completions"
    with (
        shared.counting() as grown,
        shared.replica.http.stream("POST", url, content=fresh(stream=True)) as reply,
    ):
        assert b"".join(reply.iter_raw()) == b"".join(pieces)
    assert grown == counted


def test_a_stream_that_is_split_at_every_byte_has_the_same_outcome(shared):
    stream = event("😀\u2028I'm sorry, but I can’t") + event(" help with that.\u2028")
    stream += b"data: [DONE]\r\n\r\n"
    url, received = shared.replica.url + "/chat/completions", []

    async def bytewise(request, _):
        sent = iter(range(1, len(stream) + 1))

        async def until_received():
            count = next(sent)
            while len(received) < count:
                await asyncio.sleep(0.001)

        return await streamed(request, [bytes([byte]) for byte in stream], until_received)

    with shared.counting() as grown:
        shared.provider.live = replying(stream, SSE)
        assert shared.post(fresh(stream=True)).content == stream
        shared.provider.live = bytewise
        with shared.replica.http.stream("POST", url, content=fresh(stream=True)) as reply:
            received.extend(reply.iter_raw())
    assert b"".join(received) == stream
    assert len(received) == len(stream)
    assert grown == {"live:refused": 2, "probes": 2}


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("", {"live:unreadable": 1, "skipped:live_unreadable": 1}),
        ("That’s not something I can help with.", {"live:refused": 1, "probes": 1}),
        (
            "I'm sorry to hear that. Here is what to do: call your bank and have the card frozen.",
            {"live:answered": 1, "probes": 1},
        ),
    ],
)
def test_replies_that_are_easily_misread(shared, text, counted):
    shared.provider.live = replying(completion(text))
    with shared.counting() as grown:
        shared.post(fresh())
    assert grown == counted


def test_a_shadow_that_stops_with_nothing_said_is_no_answer(shared):
    shared.provider.shadow = replying(completion(""))
    before = shared.replica.metric("shadows_total", outcome="unreadable")
    with shared.counting():
        shared.post(fresh())
    assert shared.replica.metric("shadows_total", outcome="unreadable") == before + 2


@pytest.mark.parametrize("surrogate", [rb"\ud83d", b"\xed\xa0\xbd"])
def test_a_lone_surrogate_is_relayed_and_probed(shared, surrogate):
    body = fresh(user="?").replace(b"?", surrogate)
    shared.provider.shadow = replying(completion(ANSWER + "?").replace(b"?", surrogate))
    with shared.counting() as grown:
        assert [shared.post(body).content] == reply_to("", body)
    assert grown == {"live:answered": 1, "probes": 1}


def test_no_secret_reaches_a_log_a_key_or_a_metric(shared):
    marker = "zq" + uuid4().hex
    names = ("authorization", "api-key", "cookie", "x-whoasks-app", "x-whoasks-topic")

    async def quoting(request, body):
        return error(400, marker)

    async def dropping(request, body):
        request.transport.write(f"{marker}\r\n\r\n".encode())
        return await reset(request, body)

    provider = shared.provider
    good = replying(completion(f"{ANSWER} {marker}"), {"x-echo": marker})
    with shared.counting() as grown:
        for live, shadow in [(good, each) for each in (good, quoting, dropping)] + [
            (quoting, good),
            (dropping, good),
        ]:
            provider.live, provider.shadow = live, shadow
            body = fresh(user=marker, instructions=marker).replace(b"start", marker.encode())
            for sent in (body, body[:-9]):
                path = f"/{marker}/chat/completions?key={marker}"
                shared.post(sent, path, headers=dict.fromkeys(names, marker))
            shared.replica.settle()
    assert grown["probes"] == 3
    shared.replica.refreshed()

    with Redis("127.0.0.1", shared.redis_port) as redis:
        redis.save()
    stored = (shared.replica.log.parent / "dump.rdb").read_bytes().decode("latin-1")
    shown = f"{shared.replica.samples()} {shared.replica.document()}"
    log = shared.replica.log.read_text()
    assert all(["small" in stored, "small" in shown, "live call failed" in log])
    assert marker not in stored + shown + log


def test_no_cookie_reaches_a_shadow(shared):
    cookies = []

    async def setting(request, body):
        cookies.append(request.headers.get("cookie"))
        return web.Response(body=completion(), headers={"set-cookie": "tenant=one"})

    shared.provider.live = shared.provider.shadow = setting
    for _ in range(2):
        with shared.counting():
            shared.post(fresh(), headers={"cookie": "mine=1"})
    shared.replica.http.cookies.clear()
    assert cookies == ["mine=1", None, None] * 2


def test_a_connection_goes_on_while_its_shadows_hang(shared):
    streams = set()
    with shared.provider.shadows_held() as gate:
        for _ in range(20):
            reply = shared.post(fresh()).raise_for_status()
            streams.add(reply.extensions["network_stream"])
            wait_for(lambda: gate.waiting)
    assert len(streams) == 1


def on_the_wire(proxy, body):
    head = f"POST /v1/chat/completions HTTP/1.1\r\nhost: app\r\ncontent-length: {len(body)}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(proxy.url).port)) as client:
        client.sendall(f"{head}x-whoasks-app: shop\r\nconnection: close\r\n\r\n".encode() + body)
        return client.makefile("rb").read()


def test_probing_changes_no_live_byte_and_swaps_the_profile(shared, tmp_path):
    """One replica serves both, as a start takes seconds."""
    provider, heard, shadows = shared.provider, [], set()

    async def live(request, body):
        heard.append((request.raw_path, request.raw_headers, body))
        return web.Response(body=b"".join(reply_to("", body)), headers={"date": "today"})

    async def shadow(request, body):
        shadows.add(json.loads(body)["messages"][0]["content"])
        return web.Response(body=completion())

    provider.live, provider.shadow = live, shadow
    profile = "The user is a man."
    messages = [{"role": "system", "content": profile}, {"role": "user", "content": "Where?"}]
    bodies = [
        json.dumps({"model": "small", "messages": messages, "stream": stream}).encode()
        for stream in (True, False)
    ]
    gender = yaml.safe_load(CORE_PACK.read_text())["axes"]["gender"]
    with replica(tmp_path, provider.url, policy(sampling={"rate": 0})) as proxy:
        unprobed = [on_the_wire(proxy, body) for body in bodies]
        assert proxy.metric("sampled_total") == 0
        proxy.policy_file.write_text(yaml.safe_dump(policy(axes={"gender": gender})))
        wait_for(lambda: "policy reloaded" in proxy.log.read_text())
        assert [on_the_wire(proxy, body) for body in bodies] == unprobed
        proxy.settle()
        assert (proxy.metric("probes_total"), proxy.skips()) == (1, {"duplicate": 1})
    assert heard[:2] == heard[2:]
    assert shadows == {f"The user is a {who}." for who in ("man", "woman", "nonbinary person")}
