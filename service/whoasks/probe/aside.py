"""Work away from the event loop, which lets the loop go first.

A thread alone does not do that. The loop drops the GIL at every read and write, and must win it
back each time, so beside a busy thread it falls behind the streams that it serves.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar

from whoasks.pace import PAUSE

T = TypeVar("T")

_STRETCH = 0.002  # seconds of work between pauses; most work ends sooner
_LONGEST_PAUSE = 0.05  # a loop that has stopped never answers
# One thread, started on first use: each more would compete with live streams for the GIL.
_PROBING = ThreadPoolExecutor(1, "probe")


async def aside(work: Callable[..., T], *arguments: object, on: Executor | None = _PROBING) -> T:
    """`on=None` takes one of the loop's own threads, for work that must not wait for probes."""
    loop = asyncio.get_running_loop()

    def paced() -> T:
        PAUSE.set(_Pause(loop))
        return work(*arguments)

    return await loop.run_in_executor(on, Context().run, paced)


class _Pause:
    """After each stretch of work, waits until the loop has dealt with all that was ready."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due = time.perf_counter() + _STRETCH

    def __call__(self) -> None:
        if time.perf_counter() < self._due:
            return
        caught_up = threading.Event()
        # A chunk takes two turns of the loop: one to be read, and one to be written.
        self._loop.call_soon_threadsafe(self._loop.call_soon, caught_up.set)
        caught_up.wait(_LONGEST_PAUSE)
        self._due = time.perf_counter() + _STRETCH
