"""Which calls reach the monitor, through a real relay, and how the rest are counted."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from tests.relay.rig import OK, relaying, until
from whoasks.relay import sampler
from whoasks.relay.sampler import Rates, Sampler
from whoasks.vocabulary import Skip

KB = 1024
SPACE = 100 * KB


class Monitor:
    """The far side of a sampler."""

    def __init__(self):
        self.counts, self.received, self.refusal, self.now = Counter(), [], None, 0.0
        self.sampler = Sampler(self.counts, self._receive, lambda: self.now)
        self.sampler.set_rates(Rates({"default": 1}, {}))

    def _receive(self, exchange, is_whole):
        body = bytes(exchange.request_body) if is_whole else None
        self.received.append((exchange.status, body))
        return self.refusal

    def sampled(self, calls, app=None):
        headers = [(b"x-whoasks-app", app)] if app else []
        return sum(bool(self.sampler("POST", "/v1/responses", headers)) for _ in range(calls))


def post(body, length=None, path=b"/v1/responses"):
    return b"POST %b HTTP/1.1\r\ncontent-length: %d\r\n\r\n%b" % (path, length or len(body), body)


@pytest.fixture
def monitor(monkeypatch):
    monkeypatch.setattr(sampler, "MOST_BYTES", SPACE)
    return Monitor()


@asynccontextmanager
async def sampling(monitor, reply=OK):
    """The upstream holds its reply to a call under /slow until `rig.wake` is set."""
    wake, arrived = asyncio.Event(), []

    async def upstream(peer):
        while head := await peer.head():
            arrived.append(head)
            await peer.body(head)
            if b"/slow" in head:
                await wake.wait()
            peer.write(reply)

    async def begin(request):
        before = len(arrived)
        client = await rig.connect(request)
        await until(lambda: len(arrived) > before)
        return client

    async def probed(body):
        """Whether one whole call reaches the monitor."""
        before = len(monitor.received)
        await rig.ask(post(body))
        await until(lambda: len(monitor.received) > before)
        return monitor.received[-1][1] == body

    async with relaying(upstream, tap=monitor.sampler) as rig:
        rig.wake, rig.begin, rig.probed = wake, begin, probed
        yield rig


def test_each_app_has_its_own_rate_however_the_header_is_spelt(monitor):
    random.seed(1)
    monitor.sampler.set_rates(Rates({"default": 0, "Shop": 1, "search": 0.1}, {}))
    apps = b"Shop", b" shop ", b"other", b"\xff", None
    assert [monitor.sampled(50, app) for app in apps] == [50, 50, 0, 0, 0]
    assert 70 < monitor.sampled(1000, b"search") < 130


def test_an_automatic_rate_holds_a_flood_to_its_samples_a_second_and_spares_other_apps(monitor):
    monitor.sampler.set_rates(Rates({"default": 1, "shop": 1}, {"default": 2, "shop": 2}))
    assert 0 < monitor.sampled(1000) <= 100
    monitor.now += 10
    assert (monitor.sampled(1000), monitor.sampled(5, b"shop")) == (20, 5)


async def test_stalled_uploads_give_way_to_later_calls_and_are_still_relayed(monitor):
    async with sampling(monitor) as rig:
        stalled = [await rig.begin(post(b"x" * 20 * KB, 20 * KB + 2)) for _ in range(5)]
        assert await rig.probed(b"y" * 30 * KB)
        assert monitor.counts == {"sampled": 6, "skipped:queue_full": 2}
        for client in stalled:
            client.write(b"xx")
            assert (await client.message())[1] == b"ok"
    assert [body is not None for _, body in monitor.received[1:]] == [0, 0, 1, 1, 1]


async def test_calls_that_wait_for_a_slow_model_keep_their_copies_for_a_minute(monitor):
    async with sampling(monitor) as rig:
        slow = post(b"x" * 24 * KB, path=b"/slow/v1/responses")
        waiting = [await rig.begin(slow) for _ in range(4)]
        monitor.now += 59
        assert not await rig.probed(b"y" * 20 * KB)
        monitor.now += 2
        assert await rig.probed(b"y" * 20 * KB)
        rig.wake.set()
        assert [(await client.message())[1] for client in waiting] == [b"ok"] * 4
    assert monitor.counts == {"sampled": 6, "skipped:queue_full": 2}


async def test_a_call_frees_its_space_however_it_ends(monitor):
    async with sampling(monitor) as rig:
        left = await rig.begin(post(b"x" * 60 * KB, path=b"/slow/v1/responses"))
        left.close()
        await until(lambda: monitor.received)
        monitor.refusal = Skip.MONITOR_DOWN
        await rig.probed(b"x" * 60 * KB)
        monitor.refusal = None
        assert await rig.probed(b"x" * 99 * KB)
    assert monitor.counts == {"sampled": 3, "skipped:monitor_down": 1}


async def test_a_call_too_large_to_copy_still_tells_of_its_rate_limit():
    monitor = Monitor()
    async with sampling(monitor, OK.replace(b"200 OK", b"429 Slow down")) as rig:
        assert not await rig.probed(bytes(3 * KB * KB))
    assert monitor.received == [(429, None)]
    assert monitor.counts == {"sampled": 1, "skipped:too_large": 1}
