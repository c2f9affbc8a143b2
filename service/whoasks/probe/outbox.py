"""Records on their way to the store. They wait out an outage, and a retry cannot double one."""

import asyncio
from collections import deque
from contextlib import suppress

from whoasks.store.protocol import NewerFormat, Record, Store, StoreDown

# No probe starts while the store is down, so this is a backstop: only those in flight arrive.
MOST_WAITING = 10_000
_RETRY = 0.5


class Outbox:
    def __init__(self, store: Store) -> None:
        self.waiting: deque[Record] = deque()
        self.dropped = 0
        self._store = store
        self._posted = asyncio.Event()

    def post(self, record: Record) -> None:
        if len(self.waiting) >= MOST_WAITING:
            self.dropped += 1
            return
        self.waiting.append(record)
        self._posted.set()

    async def run(self) -> None:
        while True:
            await self._posted.wait()
            self._posted.clear()
            await self.flush()

    async def flush(self) -> None:
        """Returns once everything is written, however long the store is away."""
        while self.waiting:
            with suppress(StoreDown, NewerFormat):  # the monitor reports these
                await self._store.record(self.waiting[0])
                self.waiting.popleft()
                continue
            await asyncio.sleep(_RETRY)
