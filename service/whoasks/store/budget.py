"""The daily budget and its pacing. `reserve` in redis.lua makes the same decisions."""

from typing import NamedTuple

from whoasks.store.layout import DAY, Sheet
from whoasks.store.protocol import Cost

BURST_CALLS = 200


class LeakyBucket(NamedTuple):
    """A leaky bucket: spending fills it, and it drains at the daily rate."""

    time: float = 0
    calls: float = 0
    tokens: float = 0

    def after(
        self, now: float, cost: Cost, headroom: int, spent: Cost, budget: Cost
    ) -> "LeakyBucket | None":
        """The pace once `cost` is spent, or None if it must wait.

        `spent` includes `cost`, so that the day's first probe has a mean to go by.
        """
        days, levels = max(0, now - self.time) / DAY, []
        for held, wanted, limit, per_call in (
            (self.calls, cost.calls, budget.calls, 1),
            (self.tokens, cost.tokens, budget.tokens, spent.tokens / max(1, spent.calls)),
        ):
            burst = max(limit / 24, BURST_CALLS * per_call)
            # What a larger budget left in the bucket would otherwise take days to drain.
            level = max(0, min(held, burst) - days * limit)
            needed = max(wanted, min(headroom * per_call, burst))
            # The margin absorbs rounding, where a burst is spent exactly.
            if limit > burst and level + needed > burst + 1e-6:
                return None
            levels.append(level + wanted)
        return LeakyBucket(now, *levels)

    def refunded(self, calls: int, tokens: int) -> "LeakyBucket":
        return LeakyBucket(self.time, max(0, self.calls - calls), max(0, self.tokens - tokens))


def spent_row(day: int) -> str:
    """Three rows take turns, so spending needs no expiry and Redis never evicts it."""
    return f"spent:{day % 3}"


def spent_on(day: int, meta: Sheet) -> Cost:
    held, calls, tokens = map(int, meta.get(spent_row(day), "0 0 0").split())
    return Cost(calls, tokens) if held == day else Cost(0, 0)
