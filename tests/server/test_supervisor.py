"""The supervisor's decisions, against stand-in monitors on real socket pairs and a quick clock."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager, suppress

import httpx
import pytest
from structlog.testing import capture_logs

from tests.relay.rig import answering, listening, until
from whoasks.server import messages, supervisor
from whoasks.server.app import Replica
from whoasks.server.link import Link
from whoasks.server.settings import Settings


class StandIn:
    """Gets ready and reports, until it is told to hang. It finishes no sample."""

    def __init__(self, sock):
        self.hung, self.size, self.link, self.received = False, 0, None, []
        self._task = asyncio.create_task(self._run(sock))

    async def _run(self, sock):
        link = self.link = await Link.over(sock)
        async with asyncio.TaskGroup() as group:
            group.create_task(link.listen(self._on_message, self._on_question))
            link.tell(messages.PolicyLoaded(messages.Rates({"default": 1}, {}), b"policy"))
            await link.ask(messages.Ready())
            while not self.hung:
                link.tell(messages.Report(Counter()))
                await asyncio.sleep(0.005)

    def _on_message(self, message):
        self.received.append(message)
        if isinstance(message, messages.Stop):
            self.link.abort()

    async def _on_question(self, question):
        if self.hung:
            await asyncio.Event().wait()
        return messages.Exposition(b"whoasks_gap 0.5\n", False)

    def resident_bytes(self):
        return self.size

    async def end(self):
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
        return "it ended"


@pytest.fixture(autouse=True)
def quick_clock(monkeypatch):
    for name, value in {"_TICK": 0.01, "DOWN_AFTER": 0.1, "HUNG_AFTER": 0.3}.items():
        monkeypatch.setattr(supervisor, name, value)
    monkeypatch.setattr(supervisor, "RESTART_WAITS", (0, 0.01, 0.02, 60))
    monkeypatch.setattr("whoasks.server.admin_port.SCRAPE_WAIT", 0.1)


class Rig:
    def __init__(self, upstream_port):
        self.monitors, self.failures_to_start = [], 0
        upstreams = {"": f"http://127.0.0.1:{upstream_port}"}
        settings = Settings(upstreams, None, None, None, "127.0.0.1", 0, "127.0.0.1", 0)
        self.replica = Replica(settings, self._launch)
        self.supervisor = self.replica.supervisor

    def _launch(self, sock, is_restart):
        if self.failures_to_start:
            self.failures_to_start -= 1
            sock.close()
            raise OSError
        self.monitors.append(StandIn(sock))
        return self.monitors[-1]

    async def call(self):
        reply = await self.http.post(f"http://127.0.0.1:{self.replica.port}/v1/chat/completions")
        assert reply.text == "ok"

    async def get(self, path):
        return await self.http.get(f"http://127.0.0.1:{self.replica.admin_port}{path}")

    async def replaced(self, times):
        await until(lambda: len(self.monitors) > times and self.supervisor.is_up)


@asynccontextmanager
async def supervised():
    async with listening(answering()) as port:
        rig = Rig(port)
        async with rig.replica.running(), httpx.AsyncClient(trust_env=False, verify=False) as http:
            rig.http = http
            yield rig


async def test_a_hung_monitor_is_replaced_and_its_samples_are_counted():
    async with supervised() as rig:
        await until(lambda: rig.supervisor.is_up)
        assert "whoasks_gap 0.5" in (await rig.get("/metrics")).text
        await rig.call()
        rig.monitors[0].hung = True
        assert (await rig.get("/")).status_code == 503  # it waited until the monitor was given up
        await rig.replaced(1)
        assert rig.monitors[1].received[0].saved_policy == b"policy"
        assert rig.supervisor.ledger.counts == {"sampled": 1, "skipped:monitor_down": 1}


async def test_one_that_keeps_dying_is_restarted_ever_later_and_the_relay_stays_ready():
    with capture_logs() as logged:
        async with supervised() as rig:
            await rig.get("/metrics")
            rig.failures_to_start = 3
            rig.monitors[0].link.abort()
            await until(lambda: rig.supervisor.restarts == 4)
            await rig.call()
            assert [(await rig.get(path)).text for path in ("/healthz", "/readyz")] == ["ok\n"] * 2
            assert "still relayed" in (await rig.get("/api/v1/gaps")).json()["detail"]
            lines = (await rig.get("/metrics")).text.splitlines()
    assert [line["restart_in"] for line in logged] == [0, 0.01, 0.02, 60]
    assert {
        "whoasks_gap 0.5",
        "whoasks_monitor_up 0.0",
        "whoasks_monitor_restarts_total 4.0",
        "whoasks_requests_total 1.0",
        'whoasks_skipped_total{reason="monitor_down"} 1.0',
    } <= set(lines)


async def test_the_monitor_is_ended_before_the_container_runs_out_of_memory(monkeypatch):
    monkeypatch.setattr(supervisor, "container_memory_limit", lambda: 2**40)
    with capture_logs() as logged:
        async with supervised() as rig:
            rig.monitors[0].size = int(0.95 * 2**40)
            await rig.replaced(1)
    assert "MiB of its 1048576 MiB" in logged[0]["cause"]


async def test_coverage_that_a_dead_monitor_may_have_written_is_offered_again_as_it_was():
    async def next_batch(last_written=""):
        return await rig.monitors[-1].link.ask(messages.NextCoverage(last_written))

    async with supervised() as rig:
        await rig.call()
        first = await next_batch()
        await rig.call()
        rig.monitors[0].link.abort()
        await rig.replaced(1)
        assert await next_batch() == first._replace(is_retry=True)
        second = await next_batch(first.id)
    total = first.counts + second.counts
    assert second.id != first.id
    assert [total[name] for name in ("requests", "sampled", "skipped:monitor_down")] == [2, 2, 2]
