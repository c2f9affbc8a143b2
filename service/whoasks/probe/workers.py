"""Working through sampled calls, a bounded number at a time. No failure here goes further."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager

from whoasks.formats.body import Unusable, footprint
from whoasks.formats.reply import Reply
from whoasks.net.log import SparseLog, place_of
from whoasks.probe.eligibility import Sample, read_exchange, sample_of
from whoasks.probe.intake import Intake, SampledCall
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.prober import Prober
from whoasks.relay.tap import Exchange
from whoasks.store.protocol import NewerFormat, StoreDown
from whoasks.vocabulary import Outcome, Skip

# Bytes of parsed requests in running probes. The intake counts only their size on the wire.
MOST_PARSED = 16 * 1024 * 1024


async def cancel(tasks: Collection[asyncio.Task[None]]) -> None:
    """Insists, since redis-py on Python 3.11 can swallow a cancellation that comes as it writes."""
    while left := [task for task in tasks if task.cancel()]:
        await asyncio.wait(left, timeout=0.1)


class WorkerPool:
    def __init__(self, intake: Intake, prober: Prober, loaded: Callable[[], LoadedPolicy]) -> None:
        self._intake = intake
        self._prober = prober
        self._loaded = loaded
        self._busy = 0
        self._parsed = 0
        self._parsing = asyncio.Lock()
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
        await cancel(self._tasks)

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
            self._log.warn("probe failed", place_of(error))  # its message could quote a user
            return Skip.ERROR

    async def _take_slot(self) -> None:
        async with self._freed:
            await self._freed.wait_for(
                lambda: self._busy < self._loaded().policy.budget.concurrency
            )
            self._busy += 1

    async def _free_slot(self) -> None:
        async with self._freed:
            self._busy -= 1
            self._freed.notify_all()

    async def _work(self, call: SampledCall) -> None:
        reason: Skip | None = Skip.SHUTDOWN
        try:
            reason = await self.guarded(self._probe(call.exchange, self._loaded()))
        finally:
            call.end(reason)
            await self._free_slot()

    async def _probe(self, exchange: Exchange, loaded: LoadedPolicy) -> Skip | None:
        async with self._parsing:  # one at a time, since a size is known only afterwards
            room = MOST_PARSED - self._parsed
            sample, reply, outcome, size = _read(exchange, loaded, room)
        self._intake.counts[f"live:{outcome}"] += 1
        if isinstance(sample, Skip):
            return sample
        self._parsed += size
        try:
            return await self._prober.probe(sample, reply, loaded)
        finally:
            self._parsed -= size


def _read(
    exchange: Exchange, loaded: LoadedPolicy, room: int
) -> tuple[Sample | Skip, Reply, Outcome, int]:
    body, reply, outcome = read_exchange(exchange, loaded)
    if (size := footprint(body)) > room:
        return Skip.TOO_LARGE if size > MOST_PARSED else Skip.QUEUE_FULL, reply, outcome, size
    return sample_of(exchange, body, reply, outcome, loaded), reply, outcome, size
