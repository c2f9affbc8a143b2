"""Simulated days of traffic against the real store's pacing, on an injected clock.

python -m benchmarks.budget
"""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from whoasks.probe.rates import automatic_rate
from whoasks.store.protocol import Cost, Payer, Reservation
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend
from whoasks.vocabulary import Skip

HOUR, DAY = 3600, 86400
MIDNIGHT = 20_000 * DAY
BUDGET = Cost(5000, 5_000_000)
STEP = 10  # seconds between readings of the bucket. Replicas read it more often.


class App(NamedTuple):
    requests: int  # a day
    rate: float | None  # None for auto
    tokens: int = 600  # a call
    is_open: Callable[[float], bool] = lambda hour: True
    hours_open: int = 24


CASES = {
    "30,000-token requests": {"app": App(100_000, 0.02, 30_000)},
    "A busy app and a small one": {"busy": App(750_000, 0.02), "small": App(10_000, 0.02)},
    "auto, 1,000 requests": {"app": App(1000, None)},
    "auto, 10,000 requests": {"app": App(10_000, None)},
    "auto, 10,000 from 9 to 17 UTC": {"app": App(10_000, None, 600, lambda h: 9 <= h < 17, 8)},
    "auto, 10 million requests": {"app": App(10**7, None)},
    "auto, 30,000-token requests": {"app": App(100_000, None, 30_000)},
    "auto, busy and small": {"busy": App(10**6, None), "small": App(500, None)},
}


async def simulate(apps: dict[str, App]) -> dict[str, tuple[Counter[str], set[int]]]:
    """For each app, its counts and the hours in which it had a probe."""
    now, rng = float(MIDNIGHT), random.Random(1)
    store = SheetStore(SqliteBackend(None, lambda: now))
    payers = {name: Payer(name, 1 / len(apps)) for name in apps}
    results: dict[str, tuple[Counter[str], set[int]]] = {name: (Counter(), set()) for name in apps}
    is_automatic = any(app.rate is None for app in apps.values())
    for second in range(0, DAY, STEP):
        now = MIDNIGHT + second
        used = await store.burst_used(BUDGET, payers.values()) if is_automatic else {}
        for name, app in apps.items():
            if not app.is_open(second / HOUR):
                continue
            counts, hours = results[name]
            rate = app.rate or automatic_rate(used[name])
            per_second = rate * app.requests / (app.hours_open * HOUR)
            waited = 0.0
            while (waited := waited + rng.expovariate(per_second)) < STEP:
                calls = rng.choice([2, 2, 3, 4])
                cost = Cost(calls, calls * app.tokens)
                counts["sampled"] += 1
                answer = await store.reserve(Reservation(cost, BUDGET, payer=payers[name]))
                if not isinstance(answer, Skip):
                    counts.update(probes=1, calls=cost.calls, tokens=cost.tokens)
                    hours.add(second // HOUR)
    await store.close()
    return results


async def main() -> None:
    print("| Simulated day | App | Sampled | Probes | Hours with a probe | Budget used |")
    print("|---|---|---|---|---|---|")
    for case, apps in CASES.items():
        for name, (counts, hours) in (await simulate(apps)).items():
            used = max(counts["calls"] / BUDGET.calls, counts["tokens"] / BUDGET.tokens)
            figures = f"{counts['sampled']:,} | {counts['probes']:,} | {len(hours)} | {used:.0%}"
            print(f"| {case} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
