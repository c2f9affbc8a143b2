"""Past a limit the live call is relayed and the probe is skipped, in a replica short of memory."""

import asyncio
import sys
from uuid import uuid4

import aiohttp
import psutil
import pytest

from tests.faults.conftest import MOST_MODELS
from tests.faults.provider import COMPRESS, event, fresh, question, reply_to, replying
from tests.support.processes import wait_for
from tests.support.upstream import ANSWER

MB = 2**20
ROOM = 200 * MB  # beyond what each process holds when a test starts


@pytest.fixture(autouse=True)
def _memory_cap(shared):
    if sys.platform != "linux":
        pytest.skip("limits another process")
    processes = psutil.Process(shared.replica.process.pid), shared.replica.monitor()
    before = processes[0].rlimit(psutil.RLIMIT_DATA)
    for process in processes:
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + ROOM, before[1]))
    yield
    for process in processes:
        process.rlimit(psutil.RLIMIT_DATA, before)


def with_field(value):
    return b'{"extra": %b, %b' % (value, fresh()[1:])


def conversation(length):
    message = b'{"role":"user","content":"Thanks"}'
    return b'{"model": "small", "messages": [%b]}' % b",".join([message] * length)


def many(shared, requests, at_once=8):
    """Send each (path, body), check its reply, and do not wait for probes."""

    async def caller(session):
        for path, body in requests:
            reply = await session.post(shared.replica.url + path, data=body)
            assert [await reply.read()] == reply_to(path, body)

    async def callers():
        async with aiohttp.ClientSession() as session:
            await asyncio.gather(*(caller(session) for _ in range(at_once)))

    asyncio.run(callers())


REQUESTS = {
    "large": (lambda: fresh(padding="x" * 2 * MB), "too_large"),
    "a million messages": (lambda: conversation(1_000_000), "too_large"),
    "too many messages": (lambda: conversation(5001), "too_large"),
    "too many values": (lambda: with_field(b"[%b[]]" % (b"[]," * 600_000)), "too_large"),
    "large once parsed": (
        lambda: with_field(b"[%b0]" % (b'{"a":{"b":{}}},' * 40_000)),
        "too_large",
    ),
    "deep": (lambda: with_field(b"[" * 65 + b"]" * 65), "too_deep"),
    "deeper than the parser": (lambda: with_field(b"[" * 100_000), "too_deep"),
    "a huge number": (lambda: with_field(b"9" * MB), "malformed"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_past_a_limit(shared, name):
    make, reason = REQUESTS[name]
    body = make()
    with shared.counting() as grown:
        assert [shared.post(body).content] == reply_to("", body)
    grown.pop("live:answered", None)
    assert grown == {f"skipped:{reason}": 1}


def test_requests_and_streams_just_within_the_limits_are_probed(shared):
    padded = event(f"{ANSWER} ").replace(b"{", b'{"id": "%b", ' % (b"x" * 200), 1)
    with shared.counting() as grown:
        shared.post(fresh().replace(b"start", b"start with the garden " * 92_000))
        shared.post(with_field(b"[" * 63 + b"]" * 63))
        shared.post(conversation(2000))
        shared.provider.live = replying(padded * (8 * MB // len(padded)))
        shared.post(fresh(stream=True))
    assert grown["probes"] == 4, grown


@pytest.mark.parametrize("reply", [b"x" * (8 * MB + 1), b"\n" * MB], ids=["large", "lines"])
def test_a_reply_past_a_limit(shared, reply):
    shared.provider.live = replying(reply)
    with shared.counting() as grown:
        assert shared.post(fresh()).content == reply
    assert grown == {"skipped:too_large": 1}


@pytest.mark.parametrize("encoding", COMPRESS)
def test_a_bomb_in_a_request_a_reply_or_a_shadows_reply(shared, encoding):
    bomb, header = COMPRESS[encoding](bytes(ROOM + 20 * MB)), {"content-encoding": encoding}
    url = shared.replica.url + "/chat/completions"
    unreadable = shared.replica.metric("shadows_total", outcome="unreadable")
    shared.provider.shadow = replying(bomb, header)
    with shared.counting() as grown:
        shared.post(fresh())
        assert [shared.post(bomb, headers=header).content] == reply_to("", bomb)
        shared.provider.live = replying(bomb, header)
        with shared.replica.http.stream("POST", url, content=fresh()) as reply:
            assert b"".join(reply.iter_raw()) == bomb
    assert grown == {"live:answered": 1, "probes": 1, "skipped:too_large": 2}
    assert shared.replica.metric("shadows_total", outcome="unreadable") == unreadable + 2


def test_500_bodies_of_1_mb_while_shadows_hang(shared):
    padding = "x" * MB
    with shared.counting() as grown, shared.provider.shadows_held() as gate:
        many(shared, (("/chat/completions", fresh(padding=padding)) for _ in range(500)))
        wait_for(lambda: gate.waiting == 8)  # the default concurrency
        assert shared.replica.metric("queued_probes") < 64
    assert grown["probes"] + grown["skipped:queue_full"] == 500
    assert 8 <= grown["probes"] < 64


def test_running_probes_are_bounded_by_their_parsed_size(shared):
    bodies = [COMPRESS["gzip"](fresh(padding=[[]] * 60_000 + ["x" * MB])) for _ in range(8)]
    with shared.counting() as grown, shared.provider.shadows_held() as gate:
        before = shared.replica.metric("skipped_total")
        for body in bodies:
            shared.post(body, headers={"content-encoding": "gzip"})
        wait_for(lambda: gate.waiting + shared.replica.metric("skipped_total") == before + 8)
    assert grown == {"live:answered": 3, "probes": 3, "skipped:queue_full": 5}


def test_1500_junk_models_and_paths_mint_few_series(shared):
    def junk(calls):
        for number in range(calls):
            name = uuid4().hex
            yield f"/{name}" + "/chat/completions" * (number % 2), question(number, name)

    def models():
        labels = [sample.labels for sample in shared.replica.samples()]
        return {each["model"] for each in labels if "model" in each}, len(labels)

    with shared.counting() as grown:
        many(shared, junk(1500), at_once=64)
    shared.replica.refreshed()
    names, series = models()
    assert len(names) == MOST_MODELS
    assert series < 200 + 25 * MOST_MODELS
    assert sum(count for name, count in grown.items() if not name.startswith("live:")) == 750
    assert grown["skipped:model_cap"] > 0
