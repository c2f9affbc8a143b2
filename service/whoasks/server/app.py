"""Putting a replica together, and taking it apart in an order that loses nothing."""

import asyncio
import gc
import signal
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog

from whoasks.admin.access import Access
from whoasks.admin.app import admin_app
from whoasks.admin.metrics import Metrics
from whoasks.admin.snapshot import Snapshot
from whoasks.measures.classifier import classify
from whoasks.net.network import Network
from whoasks.net.upstream import Upstream
from whoasks.policy.load import load_policy
from whoasks.probe.intake import Intake
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.prober import Prober
from whoasks.probe.schedule import Scheduler, with_schedule
from whoasks.probe.sender import Sender
from whoasks.probe.workers import WorkerPool, cancel
from whoasks.relay.app import Relay
from whoasks.relay.server import serving
from whoasks.relay.traffic import Traffic
from whoasks.server import reload
from whoasks.server.refresher import SnapshotRefresher
from whoasks.server.settings import Settings
from whoasks.store import open_store
from whoasks.store.protocol import StoreDown
from whoasks.vocabulary import Counts, UserError

LAST_PROBES = 10.0  # seconds that probes in flight get, once live calls have drained
LAST_WRITES = 5.0
_LAG_TICK = 0.25

log = structlog.get_logger()


class Replica:
    def __init__(self, settings: Settings) -> None:
        upstream, network = Upstream.parse(settings.upstream), Network(settings.ca_file)
        self._settings = settings
        self._started = time.monotonic()
        self.loaded = self._load()
        self.ready = False
        self.policy_ok = True
        self.dry_run = settings.dry_run
        self.port = self.admin_port = 0
        self.reload_asked = asyncio.Event()
        self.counts: Counts = Counter()
        self.store = open_store(settings.redis_url, settings.data_dir)
        sender = Sender(network)
        self._intake = Intake(self.loaded.policy.sampling.rate, self.counts, sender.backoff)
        self._relay = Relay(upstream, network, self._intake, settings.upstream_timeout)
        self._outbox = Outbox(self.store)
        self._prober = Prober(self.store, self._outbox, sender, self.counts, dry_run=self.dry_run)
        self._workers = WorkerPool(self._intake, self._prober, lambda: self.loaded)
        self._refresher = SnapshotRefresher(
            self.store, self._prober, self.loaded.config, self._coverage
        )
        self._scheduler = Scheduler(
            upstream=settings.upstream,
            store=None if settings.dry_run else self.store,
            prober=self._prober,
            workers=self._workers,
            counts=self.counts,
            loaded=lambda: self.loaded,
            spent=lambda: self.snapshot.spent,
        )
        self._metrics = Metrics(self)

    @property
    def snapshot(self) -> Snapshot:
        return self._refresher.snapshot

    @property
    def traffic(self) -> Traffic:
        return self._relay.traffic

    @property
    def backlog(self) -> tuple[int, int, int]:
        return self._intake.queue.qsize(), len(self._outbox.waiting), self._outbox.dropped

    async def set_paused(self, reason: str | None) -> None:
        await self.store.set_paused(reason)
        await self._refresher.refresh()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """What is entered last stops first: the data port, probes, writes, then the admin port."""
        settings = self._settings
        admin = admin_app(
            self, self._metrics, Access(settings.admin_host, settings.secrets.admin_token)
        )
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            stack.push_async_callback(self.store.close)
            stack.push_async_callback(self._prober.close)
            with suppress(StoreDown, TimeoutError):  # only data of a newer format stops a start
                await asyncio.wait_for(self.store.paused(), 1)
            _tune()
            self.admin_port = await enter(
                serving(admin, settings.admin_host, settings.admin_port, 1)
            )
            await enter(_tasks(self._refresher.run, self._outbox.run, self._watch_lag))
            stack.push_async_callback(self._last_writes)
            stack.push_async_callback(self._workers.finish, LAST_PROBES)
            await enter(_tasks(self._workers.run, self._scheduler.run, self._watch_policy))
            await enter(self._relay)
            self.port = await enter(
                serving(self._relay, settings.host, settings.port, settings.drain_timeout)
            )
            self.ready = True
            try:
                yield
            finally:
                self.ready = False

    def _load(self) -> LoadedPolicy:
        settings = self._settings
        policy = load_policy(settings.policy, live=True)
        loaded = LoadedPolicy.of(policy, settings.secrets.keys(), simulated=settings.simulated)
        return with_schedule(loaded)

    def _coverage(self) -> Counts:
        seconds = int(time.monotonic() - self._started)
        return self.counts + Counter(requests=self.traffic.requests, seconds=seconds)

    async def _watch_policy(self) -> None:
        known = reload.stamps(self.loaded.policy.files)
        while True:
            await reload.changed(known, self.reload_asked)
            known = reload.stamps(known)
            try:
                self.loaded = await asyncio.to_thread(self._load)
            except Exception as error:
                self.policy_ok = False
                if not isinstance(error, UserError):
                    raise
                log.error("policy not reloaded: the old one stays", mistakes=str(error))
                continue
            self.policy_ok = True
            known = reload.stamps(self.loaded.policy.files) | known
            self._intake.rate = self.loaded.policy.sampling.rate
            self._refresher.config = self.loaded.config
            log.info("policy reloaded", policy=self.loaded.config.policy)

    async def _watch_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_TICK
            await asyncio.sleep(_LAG_TICK)
            self._metrics.loop_lag.observe(max(0.0, time.monotonic() - due))

    async def _last_writes(self) -> None:
        with suppress(UserError, TimeoutError):
            async with asyncio.timeout(LAST_WRITES):
                await self._outbox.emptied()
                await self._refresher.refresh()
        if self._outbox.waiting:
            log.error("stopping with probes unwritten", probes=len(self._outbox.waiting))


def _tune() -> None:
    """Keep background work from stalling streams."""
    classify("Load the weights before the first live call.")
    sys.setswitchinterval(0.0002)  # the longest that the loop waits for the probing thread
    gc.freeze()  # so that a full collection does not walk every imported module


@asynccontextmanager
async def _tasks(*loops: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_forever(loop)) for loop in loops]
    try:
        yield
    finally:
        await cancel(tasks)


async def _forever(loop: Callable[[], Awaitable[None]]) -> None:
    """A bug in a background task must neither stop the relay nor leave the task dead."""
    while True:
        try:
            await loop()
        except Exception:
            log.exception("background task failed", task=loop.__qualname__)
            await asyncio.sleep(5)


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or Ctrl-C. A second one cuts the calls that are still open."""
    replica, stop = Replica(settings), asyncio.Event()
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def stopping() -> None:
        if stop.is_set():
            task.cancel()
        stop.set()

    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGTERM, stopping)
        loop.add_signal_handler(signal.SIGINT, stopping)
        loop.add_signal_handler(signal.SIGHUP, replica.reload_asked.set)
    with suppress(asyncio.CancelledError):
        async with replica.running():
            log.info(
                "dry run: no shadow will be sent" if settings.dry_run else "serving",
                base_url=f"http://{settings.host}:{replica.port}/v1",
                console=f"http://{settings.admin_host}:{replica.admin_port}/",
                upstream=str(Upstream.parse(settings.upstream)),
                store="redis" if settings.redis_url else str(settings.data_dir),
                rate=replica.loaded.policy.sampling.rate,
            )
            await stop.wait()
            log.info("draining", open_calls=replica.traffic.open)
