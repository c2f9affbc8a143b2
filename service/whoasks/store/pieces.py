"""Long work that shares the event loop with probes, pages and the monitor's heartbeat."""

import asyncio
import time

PIECE = 0.001  # seconds


class Pieces:
    def __init__(self) -> None:
        self._started = time.perf_counter()

    async def rest(self) -> None:
        """Let everything else run, if this piece has had its time."""
        if time.perf_counter() - self._started >= PIECE:
            await asyncio.sleep(0)
            self._started = time.perf_counter()
