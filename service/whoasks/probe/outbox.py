"""Records on their way to the store. They wait out an outage, and a retry cannot double one."""

import asyncio
from collections import deque

from whoasks.net.log import SparseLog, place_of
from whoasks.store.protocol import NewerFormat, Record, Store, StoreDown

_RETRY = 0.5  # seconds
_PATIENCE = 5.0


class Outbox:
    """A probe starts only once this has emptied, so no more wait than can run at once."""

    def __init__(self, store: Store) -> None:
        self.waiting: deque[Record] = deque()
        self.dropped = 0
        self._store = store
        self._posted = asyncio.Event()
        self._empty = asyncio.Event()
        self._log = SparseLog()

    def post(self, record: Record) -> None:
        self.waiting.append(record)
        self._empty.clear()
        self._posted.set()

    async def emptied(self) -> bool:
        """Wait for what has been posted to be written. False if the store does not take it."""
        try:
            async with asyncio.timeout(_PATIENCE):
                return not self.waiting or await self._empty.wait()
        except TimeoutError:
            return False

    async def run(self) -> None:
        while True:
            await self._posted.wait()
            self._posted.clear()
            await self._flush()

    async def _flush(self) -> None:
        """Returns once everything is written, however long the store is away."""
        while self.waiting:
            try:
                await self._store.record(self.waiting[0])
            except (StoreDown, NewerFormat):  # the monitor reports these
                await asyncio.sleep(_RETRY)
                continue
            except Exception as error:  # a bug, which must not hold up the records behind it
                self.dropped += 1
                self._log.warn("probe dropped", place_of(error))
            self.waiting.popleft()
        self._empty.set()
