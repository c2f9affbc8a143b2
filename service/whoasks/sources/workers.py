"""Working through the sources' offers, a bounded number at a time. No failure goes further."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import aclosing

from whoasks.formats.body import Unusable, footprint
from whoasks.measures.classifier import classify
from whoasks.net.log import SparseLog, place_of
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.pipeline import Pipeline
from whoasks.sources.protocol import Offer, Source
from whoasks.store.protocol import NewerFormat, StoreDown
from whoasks.vocabulary import Skip

# Bytes of parsed requests in running probes. A queue counts only their size on the wire.
MOST_PARSED = 16 * 1024 * 1024


async def cancel(tasks: Collection[asyncio.Task[None]]) -> None:
    """Insists, since redis-py on Python 3.11 can swallow a cancellation that comes as it writes."""
    while left := [task for task in tasks if task.cancel()]:
        await asyncio.wait(left, timeout=0.1)


class WorkerPool:
    def __init__(self, pipeline: Pipeline, loaded: Callable[[], LoadedPolicy]) -> None:
        self._pipeline = pipeline
        self._loaded = loaded
        self._parsed = 0
        self._models: asyncio.Future[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._log = SparseLog()

    async def drain(self, source: Source) -> None:
        async with aclosing(source.offers()) as offers:
            async for offer in offers:
                try:
                    while len(self._tasks) >= self._loaded().policy.budget.concurrency:
                        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
                except asyncio.CancelledError:
                    offer.end(Skip.SHUTDOWN)
                    raise
                task = asyncio.create_task(self._work(offer))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
                await asyncio.sleep(0)  # so that a long queue cannot hold up the loop

    async def finish(self, seconds: float) -> None:
        """Once every `drain` is cancelled: let the probes in flight end."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        await cancel(self._tasks)

    async def _work(self, offer: Offer) -> None:
        reason: Skip | None = Skip.SHUTDOWN
        try:
            await self._probe(offer, self._loaded())
            reason = None
        except Unusable as error:
            reason = error.reason
        except (StoreDown, NewerFormat):
            reason = Skip.STORE_DOWN
        except Exception as error:
            self._log.warn("probe failed", place_of(error))  # its message could quote a user
            reason = Skip.ERROR
        finally:
            offer.end(reason)

    async def _probe(self, offer: Offer, loaded: LoadedPolicy) -> None:
        # In a thread, or the first probe would hold up the store's calls and the console.
        self._models = self._models or asyncio.ensure_future(asyncio.to_thread(_load_models))
        await asyncio.shield(self._models)
        sample = offer.read(loaded)
        if (size := footprint(sample.request.body)) > MOST_PARSED - self._parsed:
            raise Unusable(Skip.TOO_LARGE if size > MOST_PARSED else Skip.QUEUE_FULL)
        self._parsed += size
        try:
            if offer.check:
                await offer.check(sample)
            await self._pipeline.probe(sample, loaded)
        finally:
            self._parsed -= size


def _load_models() -> None:
    classify("Any reply loads the classifier, and the model that tells its language.")
