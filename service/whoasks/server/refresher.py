"""Keeps a snapshot of the store current, so that no scrape or page has to wait for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import structlog

from whoasks.admin.snapshot import Snapshot
from whoasks.probe.backoff import ACCOUNT_BLOCK
from whoasks.probe.pipeline import Pipeline
from whoasks.server.messages import Coverage
from whoasks.stats.assess import Assessor
from whoasks.stats.config import AnalysisConfig
from whoasks.store.cache import CountsCache
from whoasks.store.pieces import Pieces
from whoasks.store.protocol import NewerFormat, Record, Store, StoreDown

REFRESH = 2.0  # seconds, at most
CLOCK_JUMP = 300  # seconds that the store's clock must gain or lose to be logged

log = structlog.get_logger()


class SnapshotRefresher:
    """`coverage` takes the id of the last batch of counts that was written, and gives the next."""

    def __init__(
        self,
        store: Store,
        pipeline: Pipeline,
        config: AnalysisConfig,
        coverage: Callable[[str], Awaitable[Coverage]],
    ) -> None:
        self.config = config
        self.snapshot = Snapshot(config)
        self._store = store
        self._pipeline = pipeline
        self._coverage = coverage
        self._last_written = ""
        self._cache = CountsCache(store, config.bucket)
        self._assessor = Assessor(config)
        self._published: AnalysisConfig | None = None
        self._turn = asyncio.Lock()
        self._clock_offset: float | None = None

    async def run(self) -> None:
        while True:
            started = time.monotonic()
            await self.refresh()
            every = min(REFRESH, self.config.bucket / 2)
            await asyncio.sleep(max(0.1, started + every - time.monotonic()))

    async def refresh(self) -> None:
        async with self._turn:
            before, error = self.snapshot.store_error, None
            # A full store can still be read, so a failed write must not stop the read.
            for step in (self._write, self._read, self._follow_up):
                try:
                    await step()
                except (StoreDown, NewerFormat) as failure:
                    error = str(failure)
            self.snapshot = replace(self.snapshot, store_error=error)
            self._pipeline.store_down = error is not None
            if error and not before:
                log.error("store down: live calls go on, probes stop", cause=error)
            elif before and not error:
                log.info("store up")

    async def write_coverage(self) -> None:
        """A batch that may not have arrived is written again first, and then a new one."""
        while True:
            batch = await self._coverage(self._last_written)
            await self._store.record(Record(batch.id, self.config.bucket, coverage=batch.counts))
            self._last_written = batch.id
            if not batch.is_retry:
                return

    async def _write(self) -> None:
        backoff, config = self._pipeline.sender.backoff, self.config
        if backoff.blocked:
            await self._store.set_paused(ACCOUNT_BLOCK)
            backoff.paused, backoff.blocked = ACCOUNT_BLOCK, False
            log.error("probing paused until `whoasks resume`", cause=ACCOUNT_BLOCK)
        if self._published is not config:
            await self._store.publish_config(config.model_dump_json())
            self._published = config
        if unsaved := dict(self._pipeline.failures.unsaved):
            await self._store.note_failures(unsaved)
            self._pipeline.failures.saved(unsaved)
        await self.write_coverage()

    async def _follow_up(self) -> None:
        """Open and end confirmations. One that another replica has beaten us to is ignored."""
        if (events := self._assessor.events) and not self._pipeline.dry_run:
            for event in events:
                await self._store.record(Record(event.id, self.config.bucket, event.counts))
            await self._read()

    async def _read(self) -> None:
        config = self.config
        if config.bucket != self._assessor.config.bucket:
            self._cache = CountsCache(self._store, config.bucket)
        if config is not self._assessor.config:
            self._assessor = Assessor(config)
        update = await self._cache.refresh()
        if update.full:  # as after an import, which rewrites buckets that an assessor reads once
            self._assessor = Assessor(config)
        self._watch_clock(update.now)
        if update.full and self.snapshot.time is not None:
            self._published = None  # the store may have come back empty
        failures = await self._store.failures()
        burst_used = await self._pipeline.burst_used(config)
        self._pipeline.sender.backoff.paused = update.paused
        histories, pieces = dict(self._cache.histories), Pieces()
        for _ in self._assessor.steps(histories, self._cache.take_changed(), update.now):
            await pieces.rest()
        self._pipeline.agendas = self._assessor.agendas
        self.snapshot = replace(
            self.snapshot,
            config=config,
            findings=self._assessor.findings,
            histories=histories,
            time=update.now,
            spent=update.spent,
            spent_by_app=update.spent_by_app,
            burst_used=burst_used,
            last_probe=update.last_probe,
            paused=update.paused,
            paused_since=update.paused_since,
            failures=failures,
        )

    def _watch_clock(self, store_time: float) -> None:
        before, self._clock_offset = self._clock_offset, store_time - time.monotonic()
        if before is not None and abs(jump := self._clock_offset - before) > CLOCK_JUMP:
            log.warning("the store's clock jumped: probes are dated by it", seconds=round(jump))
