"""Paying for one probe. Each round of calls is reserved before it is sent."""

from collections import Counter
from datetime import date
from typing import Protocol

from whoasks.formats.body import Unusable
from whoasks.store.protocol import Admission, Cost, Reservation, Store, StoreDown
from whoasks.vocabulary import Counts, Skip

HEADROOM = 16  # calls: enough for a probe of four groups with its repeats, a trial and a judge


class Budget(Protocol):
    counts: Counts  # what was sent: "calls", "tokens", "judge_calls" and "shadows:OUTCOME"

    async def reserve(self, cost: Cost) -> bool: ...


class ProbeBudget:
    """Draws on the daily budget. If the process dies, what it reserved counts as spent."""

    def __init__(self, store: Store, budget: Cost, *, is_retry: bool = False) -> None:
        self.counts: Counts = Counter()
        self._store = store
        self._budget = budget
        self._is_retry = is_retry
        self._reserved: list[tuple[date, Cost]] = []

    async def open(self, cost: Cost, admission: Admission | None) -> None:
        """The first reservation, which also checks the daily caps. Raises Unusable."""
        if reason := await self._reserve(Reservation(cost, self._budget, HEADROOM, admission)):
            raise Unusable(Skip.RETRY if reason == Skip.DUPLICATE and self._is_retry else reason)

    async def reserve(self, cost: Cost) -> bool:
        return await self._reserve(Reservation(cost, self._budget)) is None

    def keep_reservations(self) -> None:
        """For a probe that was cut off: a call may have gone out without being counted."""
        self._reserved.clear()

    def refunds(self) -> dict[date, Cost]:
        """Reserved minus spent. A probe that spans midnight keeps its reservations whole."""
        days = {day for day, _ in self._reserved}
        if len(days) != 1:
            return {}
        calls, tokens = map(sum, zip(*(cost for _, cost in self._reserved), strict=True))
        return {days.pop(): Cost(calls - self.counts["calls"], tokens - self.counts["tokens"])}

    async def _reserve(self, reservation: Reservation) -> Skip | None:
        try:
            day = await self._store.reserve(reservation)
        except StoreDown:
            return Skip.STORE_DOWN
        if isinstance(day, Skip):
            return day
        self._reserved.append((day, reservation.cost))
        return None
