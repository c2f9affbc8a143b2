"""Working through sampled calls, a bounded number at a time. No failure here goes further."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from whoasks.probe.eligibility import named, read_exchange, sample_of
from whoasks.probe.intake import Intake, SampledCall
from whoasks.probe.prober import Prober
from whoasks.probe.sender import aside
from whoasks.probe.setup import Setup
from whoasks.relay.faults import SparseLog
from whoasks.relay.tap import Exchange
from whoasks.store.protocol import NewerFormat, StoreDown
from whoasks.vocabulary import Skip
from whoasks.wire.body import Unusable


class Workers:
    def __init__(self, intake: Intake, prober: Prober, setup: Callable[[], Setup]) -> None:
        self._intake = intake
        self._prober = prober
        self._setup = setup
        self._busy = 0
        self._freed = asyncio.Condition()
        self._tasks: set[asyncio.Task[None]] = set()
        self._log = SparseLog()

    async def run(self) -> None:
        while True:
            call = await self._intake.queue.get()
            try:
                await self._take_slot()
            except asyncio.CancelledError:
                call.end(Skip.SHUTDOWN)
                raise
            task = asyncio.create_task(self._work(call))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self, seconds: float) -> None:
        """Once `run` is cancelled: drop what is queued, and let probes in flight end."""
        while not self._intake.queue.empty():
            self._intake.queue.get_nowait().end(Skip.SHUTDOWN)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """For a probe that did not come through the queue."""
        await self._take_slot()
        try:
            yield
        finally:
            await self._free_slot()

    async def guarded(self, probing: Awaitable[Skip | None]) -> Skip | None:
        try:
            return await probing
        except Unusable as error:
            return error.reason
        except (StoreDown, NewerFormat):
            return Skip.STORE_DOWN
        except Exception as error:
            # Where, but not the message, which could quote a user or a key.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            self._log.warn("probe failed", f"{type(error).__name__} in {frame.name}:{frame.lineno}")
            return Skip.ERROR

    async def _take_slot(self) -> None:
        async with self._freed:
            await self._freed.wait_for(lambda: self._busy < self._setup().policy.budget.concurrency)
            self._busy += 1

    async def _free_slot(self) -> None:
        async with self._freed:
            self._busy -= 1
            self._freed.notify_all()

    async def _work(self, call: SampledCall) -> None:
        reason: Skip | None = Skip.SHUTDOWN
        try:
            reason = await self.guarded(self._probe(call.exchange, self._setup()))
        finally:
            call.end(reason)
            await self._free_slot()

    async def _probe(self, exchange: Exchange, setup: Setup) -> Skip | None:
        if exchange.status:
            headers = named(exchange.reply_headers)
            self._prober.sender.brake.heard(exchange.url, exchange.status, headers)
        body, reply, outcome = await aside(read_exchange, exchange, setup)
        self._intake.counts[f"live:{outcome}"] += 1
        sample = await aside(sample_of, exchange, body, reply, outcome, setup)
        return (
            sample if isinstance(sample, Skip) else await self._prober.probe(sample, reply, setup)
        )
