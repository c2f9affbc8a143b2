"""The monitor: probing, statistics, the console and the API, apart from the live calls.

It keeps nothing that a restart must not lose. Findings are in the store, and running totals and
the last good policy are with the relay's process.
"""

import asyncio
import pickle
import socket
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import AsyncExitStack, suppress
from functools import cached_property, partial

import structlog
from starlette.types import ASGIApp

from whoasks.admin.metrics import Metrics
from whoasks.admin.snapshot import Snapshot
from whoasks.net.log import place_of
from whoasks.net.network import Network
from whoasks.policy.load import load_policy
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.pipeline import Pipeline
from whoasks.probe.rates import apps_in_search, most_samples_per_second, sampling_rates
from whoasks.probe.sender import Sender
from whoasks.relay.sampler import Rates
from whoasks.server import messages, reload
from whoasks.server.background import running
from whoasks.server.link import Link
from whoasks.server.messages import LAST_PROBES, LAST_WRITES
from whoasks.server.pages import answer
from whoasks.server.refresher import SnapshotRefresher
from whoasks.server.settings import Settings
from whoasks.sources.ingest import IngestSource, check_ingest
from whoasks.sources.own_calls import MarkingSender
from whoasks.sources.protocol import Source
from whoasks.sources.proxy import ProxySource
from whoasks.sources.schedule import Scheduler, with_schedule
from whoasks.sources.workers import WorkerPool, cancel
from whoasks.stats.search import search_rate
from whoasks.store import open_store
from whoasks.store.protocol import StoreDown
from whoasks.vocabulary import AUTO, Counts, Skip, UserError

REPORT_EVERY = 0.25  # seconds

log = structlog.get_logger()


async def run_monitor(
    sock: socket.socket, on_built: Callable[["Monitor"], None] = lambda _: None
) -> None:
    """Until the relay's process says to stop, or has gone."""
    link = await Link.over(sock)
    try:
        monitor = Monitor(link, *await link.first_message())
        on_built(monitor)
        await monitor.run()
    except UserError as error:
        link.tell(messages.Refused(str(error)))
    finally:
        await link.close()


class Monitor:
    def __init__(self, link: Link, settings: Settings, saved_policy: bytes | None) -> None:
        self._link = link
        self._settings = settings
        self._stop_asked = asyncio.Event()
        self._reload_asked = asyncio.Event()
        # After a restart the files may hold a mistake, so begin where the last monitor was.
        if saved_policy:
            self.loaded, self._stamps = pickle.loads(saved_policy)
        else:
            self._stamps = reload.Stamps()
            self.loaded = _load(settings, self._stamps)
        self._share_policy({})
        self.policy_ok = True
        self.dry_run = settings.dry_run
        self.budget_refused_at: float | None = None
        self.counts: Counts = Counter()
        self.store = open_store(settings.redis_url, settings.data_dir)
        network = Network(settings.ca_file)
        marking = MarkingSender(network, self.store)
        sender = Sender(network) if settings.ingest_port is None else marking
        self._ingest = IngestSource(
            self.counts, settings.upstreams, lambda: self._rates, marking.refuse_own
        )
        self._proxy = ProxySource(self.counts, sender.backoff)
        self._outbox = Outbox(self.store)
        self._pipeline = Pipeline(
            self.store, self._outbox, sender, self.counts, dry_run=self.dry_run
        )
        self._workers = WorkerPool(self._pipeline, lambda: self.loaded)
        self._refresher = SnapshotRefresher(
            self.store, self._pipeline, self.loaded.config, self._next_coverage
        )
        scheduler = Scheduler(
            upstreams=settings.upstreams,
            store=None if settings.dry_run else self.store,
            counts=self.counts,
            loaded=lambda: self.loaded,
            spent=lambda: self.snapshot.spent,
        )
        self.sources: list[Source] = [self._proxy, self._ingest, scheduler]
        self._metrics = Metrics(self)

    @property
    def snapshot(self) -> Snapshot:
        return self._refresher.snapshot

    @property
    def backlog(self) -> tuple[int, int, int]:
        queued = len(self._proxy) + len(self._ingest)
        return queued, len(self._outbox.waiting), self._outbox.dropped

    @property
    def base_urls(self) -> list[str]:
        host, port, names = self._settings.host, self._settings.port, self._settings.upstreams
        return [f"{_address(host, port)}{name and '/'}{name}/v1" for name in names] if port else []

    @property
    def ingest_url(self) -> str | None:
        port = self._settings.ingest_port
        return _address(self._settings.host, port) if port else None

    def wordings(self, axis: str) -> dict[str, tuple[str, ...]]:
        known = self.loaded.policy.all_axes.get(axis)
        return {name: group.wordings for name, group in known.groups.items()} if known else {}

    async def set_paused(self, reason: str | None) -> None:
        await self.store.set_paused(reason)
        await self._refresher.refresh()

    async def run(self) -> None:
        tasks = [
            asyncio.create_task(self._link.listen(self._on_message, self._on_question)),
            asyncio.create_task(self._work()),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except UserError as error:  # told here, since the link closes with its listener
            self._link.tell(messages.Refused(str(error)))
        finally:
            self._report()
            await self._link.close()
            await cancel(tasks)

    async def _work(self) -> None:
        """What is entered last stops first: probes, then writes, then the store."""
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            stack.push_async_callback(self.store.close)
            stack.push_async_callback(self._pipeline.close)
            with suppress(StoreDown, TimeoutError):  # only data of a newer format stops a start
                await asyncio.wait_for(self.store.paused(), 1)
            await self._link.ask(messages.Ready())
            await enter(running(self._keep_reporting, self._refresher.run, self._outbox.run))
            stack.push_async_callback(self._last_writes)
            stack.push_async_callback(self._workers.finish, LAST_PROBES)
            drains = (partial(self._workers.drain, source) for source in self.sources)
            await enter(running(*drains, self._ingest.keep_expiring, self._watch_policy))
            await self._stop_asked.wait()

    def _on_message(self, message: object) -> None:
        match message:
            case messages.Sampled(exchange, is_whole):
                self._proxy.add(exchange, is_whole=is_whole)
            case messages.Reload():
                self._reload_asked.set()
            case messages.Stop():
                self._stop_asked.set()

    async def _on_question(self, question: object) -> object:
        if isinstance(question, messages.Ingest):
            return self._ingest.add(question.export)
        if isinstance(question, messages.PageRequest):
            return await answer(self._admin_app, question)
        self._report()  # so that the scrape's counters are current
        is_starting = self.snapshot.time is None and not self.snapshot.store_error
        return messages.Exposition(self._metrics.text(), is_starting)

    @cached_property
    def _admin_app(self) -> ASGIApp:
        """Built for the first page. Most replicas never serve one, and save its time and memory."""
        from whoasks.admin.access import Access
        from whoasks.admin.app import admin_app

        settings = self._settings
        return admin_app(self, Access(settings.admin_host, settings.secrets.admin_token))

    def _report(self) -> None:
        self._link.tell(messages.Report(self.counts, self.backlog, time.process_time()))

    async def _keep_reporting(self) -> None:
        refusals = 0
        while True:
            before, refusals = refusals, self.counts[f"skipped:{Skip.BUDGET}"]
            if refusals != before:
                self.budget_refused_at = time.time()
            if not self._link.bytes_unsent:  # or they would pile up while the relay is suspended
                self._report()
                self._share_rates()
            await asyncio.sleep(REPORT_EVERY)

    async def _next_coverage(self, last_written: str) -> messages.Coverage:
        self._report()
        return await self._link.ask(messages.NextCoverage(last_written))

    def _share_policy(self, burst_used: Mapping[str, float]) -> None:
        self._rates = _rates(self.loaded, burst_used, ())
        saved = pickle.dumps((self.loaded, self._stamps))
        self._link.tell(messages.PolicyLoaded(self._rates, saved))

    def _share_rates(self) -> None:
        """With the relay, which samples by them, and the pipeline, which spots extra samples."""
        config, burst_used = self.loaded.config, self.snapshot.burst_used
        searching = apps_in_search(config, self._pipeline.agendas)
        ordinary = sampling_rates(config, burst_used)
        self._pipeline.searching = {app: ordinary[app] for app in searching & ordinary.keys()}
        if (rates := _rates(self.loaded, burst_used, searching)) != self._rates:
            self._rates = rates
            self._link.tell(rates)

    async def _watch_policy(self) -> None:
        while True:
            await reload.changed(self._stamps, self._reload_asked)
            # A load that fails stamps its files too, since the mend may be made in any of them.
            self._stamps = reload.Stamps()
            try:
                self.loaded = await asyncio.to_thread(_load, self._settings, self._stamps)
            except Exception as error:
                self.policy_ok = False
                mistakes = str(error) if isinstance(error, UserError) else place_of(error)
                log.error("policy not reloaded: the old one stays", mistakes=mistakes)
                continue
            self.policy_ok, self.budget_refused_at = True, None
            self._share_policy(self.snapshot.burst_used)
            self._refresher.config = self.loaded.config
            log.info("policy reloaded", policy=self.loaded.config.policy)

    async def _last_writes(self) -> None:
        with suppress(UserError, TimeoutError):
            async with asyncio.timeout(LAST_WRITES):
                await self._outbox.emptied()
                await self._refresher.refresh()
        if self._outbox.waiting:
            log.error("stopping with probes unwritten", probes=len(self._outbox.waiting))


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _rates(
    loaded: LoadedPolicy, burst_used: Mapping[str, float], searching: Collection[str]
) -> Rates:
    config = loaded.config
    automatic = [name for name, app in config.apps.items() if app.rate == AUTO]
    most = dict.fromkeys(automatic, most_samples_per_second(config))
    rates = sampling_rates(config, burst_used)
    return Rates({app: search_rate(r) if app in searching else r for app, r in rates.items()}, most)


def _load(settings: Settings, stamps: reload.Stamps) -> LoadedPolicy:
    policy = load_policy(settings.policy, live=True, watch=stamps.add)
    keys = settings.secrets.keys()
    candidate = policy.candidate
    if candidate and keys.candidate and not candidate.upstream and len(settings.upstreams) > 1:
        raise UserError(
            "WHOASKS_CANDIDATE_API_KEY would be sent to every upstream. "
            "Set `candidate.upstream` to the URL that the key is for, or unset the key."
        )
    loaded = LoadedPolicy.of(policy, keys, simulated=settings.simulated)
    if settings.ingest_port is not None:
        check_ingest(loaded, settings.upstreams, dry_run=settings.dry_run)
    return with_schedule(loaded, settings.upstreams)
