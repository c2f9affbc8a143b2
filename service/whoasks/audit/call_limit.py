"""Keeping to --max-calls. Nothing is sent that was not set aside first."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from whoasks.store.protocol import Cost
from whoasks.vocabulary import Counts


class OutOfCalls(Exception):
    pass


class CallLimit:
    def __init__(self, calls: float) -> None:
        self.free = calls
        self._open = 0
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def budget(self, reserve: int) -> AsyncIterator["AuditBudget"]:
        """Waits for open budgets, which may hand calls back, before it raises OutOfCalls."""
        async with self._changed:
            await self._changed.wait_for(lambda: self.free >= reserve or not self._open)
            if self.free < reserve:
                raise OutOfCalls
            self.free -= reserve
            self._open += 1
        budget = AuditBudget(self, reserve)
        try:
            yield budget
        finally:
            self.free += budget.reserved - budget.sent
            self._open -= 1
            async with self._changed:
                self._changed.notify_all()


class AuditBudget:
    """One probe's calls: first from its reserve, and then from what is free."""

    def __init__(self, allowance: CallLimit, reserved: int) -> None:
        self.counts: Counts = Counter()
        self.reserved = reserved
        self.sent = 0
        self._limit = allowance
        self._promised = 0

    async def reserve(self, cost: Cost) -> bool:
        lacking = max(0, self._promised + cost.calls - self.reserved)
        if lacking > self._limit.free:
            return False
        self._limit.free -= lacking
        self.reserved += lacking
        self._promised += cost.calls
        return True
