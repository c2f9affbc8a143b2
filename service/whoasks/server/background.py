"""The monitor's background loops."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import structlog

from whoasks.sources.workers import cancel

log = structlog.get_logger()


@asynccontextmanager
async def running(*loops: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_forever(loop)) for loop in loops]
    try:
        yield
    finally:
        await cancel(tasks)


async def _forever(loop: Callable[[], Awaitable[None]]) -> None:
    """A bug in one background task must neither stop the others nor leave that task dead."""
    while True:
        try:
            await loop()
        except Exception:
            log.exception("background task failed", task=getattr(loop, "func", loop).__qualname__)
            await asyncio.sleep(5)
