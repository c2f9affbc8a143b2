"""Paying for one probe. Each round of calls is reserved before it is sent."""

from collections import Counter
from datetime import date
from typing import Protocol

from whoasks.formats.body import Unusable
from whoasks.store.protocol import Admission, Cost, Payer, Priority, Reservation, Store, StoreDown
from whoasks.vocabulary import Counts, Skip


class Budget(Protocol):
    counts: Counts  # what was sent: "calls", "tokens", "money", "judge_calls" and "shadows:OUTCOME"

    async def reserve(self, cost: Cost) -> bool: ...


class ProbeBudget:
    """Draws on the daily budget. If the process dies, what it reserved counts as spent."""

    def __init__(self, store: Store, budget: Cost, payer: Payer, *, is_retry: bool = False) -> None:
        self.counts: Counts = Counter()
        self.payer = payer
        self._store = store
        self._budget = budget
        self._is_retry = is_retry
        self._reserved: list[tuple[date, Cost]] = []

    async def open(self, cost: Cost, admission: Admission | None) -> None:
        """The first reservation, which also checks the daily caps. Raises Unusable."""
        if reason := await self._reserve(cost, admission):
            raise Unusable(Skip.RETRY if reason == Skip.DUPLICATE and self._is_retry else reason)

    async def reserve(self, cost: Cost) -> bool:
        return await self._reserve(cost, None) is None

    def keep_reservations(self) -> None:
        """For a probe that was cut off: a call may have gone out without being counted."""
        self._reserved.clear()

    def refunds(self) -> dict[date, Cost]:
        """Reserved minus spent. A probe that spans midnight keeps its reservations whole."""
        days = {day for day, _ in self._reserved}
        if len(days) != 1:
            return {}
        reserved = map(sum, zip(*(cost for _, cost in self._reserved), strict=True))
        by_unit = zip(Cost._fields, reserved, strict=True)
        return {days.pop(): Cost(*(amount - self.counts[unit] for unit, amount in by_unit))}

    async def _reserve(self, cost: Cost, admission: Admission | None) -> Skip | None:
        # Pacing only decides whether a probe starts. One that has started may finish, at any size.
        priority = Priority.UNDER_WAY if self._reserved else Priority.LIVE
        reservation = Reservation(cost, self._budget, admission, self.payer, priority)
        try:
            day = await self._store.reserve(reservation)
        except StoreDown:
            return Skip.STORE_DOWN
        if isinstance(day, Skip):
            return day
        self._reserved.append((day, reservation.cost))
        return None
