"""The relay's process: its ports, and a monitor process for all that is more than copying bytes.

It imports nothing that probes, assesses or draws a page, and a test holds it to that.
"""

import asyncio
import gc
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog

from whoasks.admin.counters import Counters, MonitorHealth
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.relay.app import Relay
from whoasks.relay.server import serving
from whoasks.relay.traffic import Traffic
from whoasks.server.admin_port import AdminPort
from whoasks.server.ingest_port import IngestPort
from whoasks.server.process import MonitorProcess
from whoasks.server.settings import Settings
from whoasks.server.supervisor import Launch, Supervisor
from whoasks.vocabulary import AUTO, DEFAULT_APP

_LAG_TICK = 0.25

log = structlog.get_logger()


class Replica:
    def __init__(self, settings: Settings, launch: Launch = MonitorProcess) -> None:
        self.ready = False
        self.port = self.admin_port = self.ingest_port = 0
        self.traffic = Traffic()
        self.supervisor = Supervisor(settings, self.traffic, launch)
        self._settings = settings
        self._counters = Counters()
        self._relay = Relay(
            {name: Upstream.parse(url) for name, url in settings.upstreams.items()},
            Network(settings.ca_file),
            self.supervisor.sampler,
            settings.upstream_timeout,
            self.traffic,
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Stops in this order: the data and ingest ports, the monitor, and then the admin port."""
        settings = self._settings
        admin = AdminPort(self.supervisor, lambda: self.ready, self._exposition)
        async with AsyncExitStack() as stops_last, AsyncExitStack() as stack:
            await stack.enter_async_context(self.supervisor.running())
            await stack.enter_async_context(self._relay)
            self.admin_port = await stops_last.enter_async_context(
                serving(admin, settings.admin_host, settings.admin_port, 1)
            )
            stops_last.callback(asyncio.create_task(self._watch_lag()).cancel)
            if settings.ingest_port is not None:
                ingest = IngestPort(self.supervisor, settings.secrets.ingest_token)
                self.ingest_port = await stack.enter_async_context(
                    serving(ingest, settings.host, settings.ingest_port, 1)
                )
            if settings.port is not None:
                self.port = await stack.enter_async_context(
                    serving(self._relay, settings.host, settings.port, settings.drain_timeout)
                )
            self.supervisor.ports_open.set()
            self.ready = True
            try:
                yield
            finally:
                self.ready = False

    def _exposition(self) -> bytes:
        supervisor, ledger = self.supervisor, self.supervisor.ledger
        health = MonitorHealth(
            supervisor.is_up,
            supervisor.restarts,
            ledger.monitor_cpu_seconds,
            supervisor.resident_bytes,
        )
        return self._counters.text(self.traffic, ledger.counts, ledger.backlog, health)

    async def _watch_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_TICK
            await asyncio.sleep(_LAG_TICK)
            self._counters.loop_lag.observe(max(0.0, time.monotonic() - due))


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or Ctrl-C. A second one cuts the calls that are still open."""
    replica, stop = Replica(settings), asyncio.Event()
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def stopping() -> None:
        if stop.is_set() or not replica.ready:
            task.cancel()
        stop.set()

    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGTERM, stopping)
        loop.add_signal_handler(signal.SIGINT, stopping)
        loop.add_signal_handler(signal.SIGHUP, replica.supervisor.reload)
    gc.freeze()  # so that a full collection does not walk every imported module
    gc.set_threshold(10_000)  # the default walks the open calls' objects every few dozen calls
    with suppress(asyncio.CancelledError):
        async with replica.running():
            _announce(settings, replica)
            await stop.wait()
            log.info("draining", open_calls=replica.traffic.open)


def _announce(settings: Settings, replica: Replica) -> None:
    rates = replica.supervisor.sampler.rates
    for name, url in settings.upstreams.items():
        ways_in = {}
        if settings.port is not None:
            ways_in["base_url"] = f"http://{settings.host}:{replica.port}{name and '/'}{name}/v1"
        if settings.ingest_port is not None:
            ways_in["ingest_url"] = f"http://{settings.host}:{replica.ingest_port}"
        log.info(
            "dry run: no shadow will be sent" if settings.dry_run else "serving",
            **ways_in,
            console=f"http://{settings.admin_host}:{replica.admin_port}/",
            upstream=str(Upstream.parse(url)),
            store="redis" if settings.redis_url else str(settings.data_dir),
            rate=AUTO if DEFAULT_APP in rates.most_per_second else rates.by_app[DEFAULT_APP],
        )
    for variable in settings.secrets.unused_shadow_keys(settings.upstreams):
        log.warning("a shadow key is not used: it matches no --upstream", variable=variable)
