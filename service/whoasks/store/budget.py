"""The daily budget and its pacing. `reserve` in redis.lua makes the same decisions."""

from typing import NamedTuple

from whoasks.store.protocol import Cost
from whoasks.store.sheets import DAY, Sheet

BURST_CALLS = 200


class Pace(NamedTuple):
    """A leaky bucket: spending fills it, and it drains at the daily rate."""

    time: float = 0
    calls: float = 0
    tokens: float = 0

    def drained(self, now: float, budget: Cost) -> "Pace":
        days = max(0, now - self.time) / DAY
        return Pace(now, self.calls, self.tokens).plus(-days * budget.calls, -days * budget.tokens)

    def plus(self, calls: float, tokens: float) -> "Pace":
        return Pace(self.time, max(0, self.calls + calls), max(0, self.tokens + tokens))

    def allows(self, cost: Cost, headroom: int, spent: Cost, budget: Cost) -> bool:
        """`spent` includes `cost`, so that the day's first probe has a mean to go by."""
        mean = spent.tokens / max(1, spent.calls)
        for level, wanted, limit, per_call in (
            (self.calls, cost.calls, budget.calls, 1),
            (self.tokens, cost.tokens, budget.tokens, mean),
        ):
            burst = max(limit / 24, BURST_CALLS * per_call)
            needed = max(wanted, min(headroom * per_call, burst))
            # The margin absorbs rounding, where a burst is spent exactly.
            if limit > burst and level + needed > burst + 1e-6:
                return False
        return True


def spent_row(day: int) -> str:
    """Three rows take turns, so spending needs no expiry and Redis never evicts it."""
    return f"spent:{day % 3}"


def spent_on(day: int, meta: Sheet) -> Cost:
    held, calls, tokens = map(int, meta.get(spent_row(day), "0 0 0").split())
    return Cost(calls, tokens) if held == day else Cost(0, 0)
