"""What has been spent today, and the pacing that makes the rest last. redis.lua does the same.

Calls, tokens and money are each paced by a leaky bucket, with one level for each app:

- Spending raises the app's level. A probe may start while that level is below the app's burst.
- The probe's size plays no part, so long requests are probed as often as short ones. A large one
  overfills the bucket, and the next waits that much longer.
- The bucket drains at the speed that uses up today's budget at midnight.
- Apps that have a level divide the drain by their shares, so an idle app's part goes to the rest.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from whoasks.store import layout
from whoasks.store.layout import DAY, Sheet
from whoasks.store.protocol import Cost, Payer

UNITS = Cost._fields
# A burst is an hour's part of the daily limit, or this. A limit no larger than this is not paced.
SMALLEST_BURST = Cost(calls=200, tokens=50_000, money=0)
SMALLEST_PART = 0.1  # of the burst, for an app with a smaller share
CATCH_UP = 3  # after quiet hours the bucket drains faster, up to this many times the daily rate


@dataclass
class Bucket:
    """One unit's levels. Only apps with a level above zero are kept."""

    time: float
    limit: float  # the daily limit when it was last drained
    levels: dict[str, float]
    shares: dict[str, float]

    @classmethod
    def parse(cls, text: str) -> Self:
        time, limit, *words = text.split()
        apps = [layout.unescape(word) for word in words[::3]]
        shares, levels = (dict(zip(apps, map(float, words[n::3]), strict=True)) for n in (1, 2))
        return cls(float(time), float(limit), levels, shares)

    def text(self) -> str:
        apps = [
            f"{layout.escape(app)} {self.shares[app]!r} {level!r}"
            for app, level in self.levels.items()
            if level > 0
        ]
        return " ".join([repr(self.time), repr(self.limit), *apps])

    def add(self, payer: Payer, amount: float) -> None:
        self.levels[payer.app] = max(0, self.levels.get(payer.app, 0) + amount)
        self.shares[payer.app] = payer.share

    def drain(self, now: float, limit: float, left: float, burst: float) -> None:
        if limit != self.limit:  # what a larger budget left here could take days to drain
            self.levels = {app: min(level, burst) for app, level in self.levels.items()}
        # A clock that was set back drains it too, or probes would wait until it caught up.
        elapsed, to_midnight = abs(now - self.time), DAY - now % DAY
        amount = min(left * elapsed / (elapsed + to_midnight), CATCH_UP * limit * elapsed / DAY)
        # Those that run dry come first, and pass on what they do not need.
        apps = sorted(self.levels, key=lambda app: (self.levels[app] / self.shares[app], app))
        shares = sum(self.shares[app] for app in apps)
        for app in apps:
            drained = min(self.levels[app], amount * self.shares[app] / shares)
            self.levels[app] -= drained
            amount, shares = amount - drained, shares - self.shares[app]
        self.time, self.limit = now, limit


def buckets_at(now: float, meta: Sheet, budget: Cost, app: str) -> dict[str, Bucket]:
    """The bucket of each paced unit, drained up to `now`."""
    spent, buckets = spent_on(int(now // DAY), meta), {}
    for unit, limit, used, smallest in zip(UNITS, budget, spent, SMALLEST_BURST, strict=True):
        if limit > smallest:
            buckets[unit] = _stored_bucket(unit, meta, app)
            buckets[unit].drain(now, limit, max(0, limit - used), max(limit / 24, smallest))
    return buckets


def burst_used(buckets: dict[str, Bucket], payer: Payer) -> float:
    """The part of its burst that an app has in use, in the unit where that is largest."""
    used = 0.0
    for unit, bucket in buckets.items():
        burst = max(bucket.limit / 24, getattr(SMALLEST_BURST, unit))
        own_burst = burst * max(payer.share, SMALLEST_PART)
        used = max(used, bucket.levels.get(payer.app, 0) / own_burst)
    return used


def _stored_bucket(unit: str, meta: Sheet, app: str) -> Bucket:
    if text := meta.get(f"pace:{unit}"):
        return Bucket.parse(text)
    # Earlier releases kept one level for all apps, in the row `pace`. The first to ask takes it on.
    time, calls, tokens = map(float, meta.get("pace", "0 0 0").split())
    return Bucket(time, 0, {app: {"calls": calls, "tokens": tokens}.get(unit, 0)}, {app: 1})


def spent_on(day: int, meta: Sheet) -> Cost:
    held, calls, tokens = map(int, meta.get(f"spent:{_slot(day, meta)}", "0 0 0").split())
    money = sum(cost.money for cost in spent_by_app(day, meta).values())
    return Cost(calls, tokens, money) if held == day else Cost(0, 0)


def spent_by_app(day: int, meta: Sheet) -> dict[str, Cost]:
    counts = _app_counts(day, meta)
    apps = {name.partition(":")[2] for name in counts if name != "day"}
    return {app: Cost(*(counts[f"{unit}:{app}"] for unit in UNITS)) for app in sorted(apps)}


def spent_rows(day: int, meta: Sheet, app: str, cost: Cost) -> Sheet:
    """The day's rows with `cost` added, which a refund makes negative.

    Three days' rows take turns, so spending needs no expiry and Redis never evicts it. The day
    whose turn ends is set aside, since a wrong clock that is corrected returns to it.
    """
    spent, counts = spent_on(day, meta), _app_counts(day, meta)
    calls, tokens = max(0, spent.calls + cost.calls), max(0, spent.tokens + cost.tokens)
    counts.update({f"{unit}:{app}": amount for unit, amount in zip(UNITS, cost, strict=True)})
    turn = day % 3
    rows = {f"spent:{turn}": f"{day} {calls} {tokens}", f"apps:{turn}": layout.pack(counts)}
    if _day_in(str(turn), meta) not in (day, None):
        rows |= {f"{row}:aside": meta.get(row, "") for row in rows}
    return rows


def _slot(day: int, meta: Sheet) -> str:
    turn = str(day % 3)
    return turn if _day_in(turn, meta) == day else f"{turn}:aside"


def _day_in(slot: str, meta: Sheet) -> int | None:
    return int(text.split()[0]) if (text := meta.get(f"spent:{slot}")) else None


def _app_counts(day: int, meta: Sheet) -> Counter[str]:
    counts = layout.unpack(meta.get(f"apps:{_slot(day, meta)}", ""))
    return counts if counts["day"] == day else Counter(day=day)
