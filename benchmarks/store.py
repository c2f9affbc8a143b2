"""What each store costs with 400 days of simulated history, and with ten times that.

    python -m benchmarks.store [--days 400 4000] [--scopes 20]

Every series has counts in every day and in each of the last 512 hourly buckets. The history is
written as one record per day or bucket, through the product's own code, on a simulated clock.
"""

import argparse
import asyncio
import gc
import random
import tempfile
import time
import tracemalloc
import uuid
from collections import Counter
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from redis import Redis
from rich.console import Console
from rich.table import Table

from tests.support.processes import free_port, redis_server
from whoasks.store import backup
from whoasks.store.cache import CountsCache
from whoasks.store.layout import DAY, HOUR
from whoasks.store.protocol import Admission, Cost, Record, Reservation
from whoasks.store.redis import RedisBackend
from whoasks.store.redis_url import parse
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend
from whoasks.vocabulary import LONGEST_WINDOW, Series

GROUPS = {"age": 3, "gender": 3, "ethnicity": 4, "ideology": 2, "fandom": 4, "placebo": 2}
PROBES, REFRESHES = 500, 50


class Run:
    """One store under measurement. `server` is a plain client of its Redis, if it has one."""

    def __init__(self, folder, server, scopes):
        self.folder, self.server = folder, server
        self.now = time.time() // DAY * DAY
        self.calls = 0
        self.rng = random.Random(0)
        self.series = [
            Series("default", f"model-{n}", "live", "", "refusal", axis, *pair, "0" * 25)
            for n in range(scopes)
            for axis, count in GROUPS.items()
            for pair in combinations("abcd"[:count], 2)
        ]
        self.connect(0)

    def connect(self, db):
        if self.server:
            port = self.server.get_connection_kwargs()["port"]
            self.backend = RedisBackend(parse(f"redis://127.0.0.1:{port}/{db}"), lambda: self.now)
        else:
            self.backend = SqliteBackend(self.folder / f"{db}.sqlite3", lambda: self.now)
        self.store = SheetStore(self)

    async def run(self, operation, **arguments):
        self.calls += 1
        return await self.backend.run(operation, **arguments)

    def counts(self, pairs):
        shares = {"nn": 0.9, "yy": 0.05, "yn": 0.015, "ny": 0.015, "ln": 0.01, "nl": 0.01}
        return Counter({k: int(2 * pairs * p * self.rng.random() + p) for k, p in shares.items()})

    async def fill(self, days):
        for step, pairs, count in ((DAY, 1000, days - 22), (HOUR, 40, 22 * 24)):
            pool = [self.counts(pairs) for _ in range(20_000)]
            for _ in range(count):
                counts = {series: self.rng.choice(pool) for series in self.series}
                await self.store.record(Record(uuid.uuid4().hex, HOUR, counts))
                for _ in range(step // HOUR):
                    coverage = Counter(requests=52_000, sampled=1040, probes=990, calls=3100)
                    await self.store.record(Record("c" + str(self.now), HOUR, coverage=coverage))
                    self.now += HOUR
        self.now -= HOUR / 2
        if self.server:
            # Redis expires keys by the real clock, so do what the passing days would have done.
            oldest = self.now // HOUR - LONGEST_WINDOW
            for key in self.server.scan_iter("*:bucket:*", 10_000):
                if int(key.split(":")[-1]) < oldest:
                    self.server.delete(key)
            self.server.delete(*self.server.keys("*:record:*"))

    def size(self):
        if self.server:
            return self.server.info("memory")["used_memory"]
        return sum(file.stat().st_size for file in self.folder.glob("*.sqlite3*"))

    async def probe(self):
        """A probe of four groups, with the calls that a live one makes."""
        name, six = uuid.uuid4().hex, self.series[6:12]
        await self.store.register("scopes", "model-0", 50, 7 * DAY, DAY)
        reservation = Reservation(Cost(4, 4000), Cost(10**9, 10**12), Admission(name, name, 20))
        day = await self.store.reserve(reservation)
        for roster in ("served", "system"):
            await self.store.register(roster, "name", 8, DAY)
        details = [
            f"{k}:{self.rng.randrange(8)}:nn" for k in ("wording", "served", "system", "mode")
        ]
        await self.store.record(
            Record(
                name,
                HOUR,
                {series: Counter(nn=1) for series in six},
                {series: Counter(details) for series in six},
                Counter(probes=1, calls=4, tokens=900),
                refunds={day: Cost(0, 3100)},
            )
        )

    def meters(self):
        meters = Counter({"CPU ms": time.process_time() * 1000, "round trips": self.calls})
        if self.server:
            stats = self.server.info("commandstats")
            stats.pop("cmdstat_info", None)
            cpu = self.server.info("cpu")
            meters["Redis CPU ms"] = 1000 * (cpu["used_cpu_sys"] + cpu["used_cpu_user"])
            meters["commands in Redis"] = sum(each["calls"] for each in stats.values())
        return meters

    @contextmanager
    def metered(self, results, label, per=1):
        before = self.meters()
        yield
        for name, value in self.meters().items():
            results[f"{label}: {name}"] += (value - before[name]) / per


async def pieces_of(work):
    """The CPU time, in ms, that `work` takes from the event loop between chances for others."""
    task, pieces = asyncio.ensure_future(work), []
    while not task.done():
        before = time.thread_time()
        await asyncio.sleep(0)
        pieces.append((time.thread_time() - before) * 1000)
    await task
    return sorted(pieces)


async def measure(run, days):
    results = Counter()
    await run.fill(days)
    results["Store size, MB"] = run.size() / 1e6
    gc.collect()
    gc.freeze()  # the imports are not what is measured

    cache = CountsCache(run.store, HOUR)
    with run.metered(results, "First read"):
        await cache.refresh()
    assert all(len(history.buckets) > 450 for history in cache.histories.values())
    pieces = await pieces_of(CountsCache(run.store, HOUR).refresh())
    busy = [piece for piece in pieces if piece > 0.2]  # the rest only wait for the store
    results["First read: median piece, ms"] = busy[len(busy) // 2]
    results["First read: longest piece, ms"] = busy[-1]
    tracemalloc.start()
    other = CountsCache(run.store, HOUR)
    await other.refresh()
    results["Mirror size, MB"] = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()

    for _ in range(REFRESHES):
        await run.probe()
        with run.metered(results, "Refresh", REFRESHES):
            await cache.refresh()
    before = run.size()
    with run.metered(results, "Probe", PROBES):
        for _ in range(PROBES):
            await run.probe()
    if run.server:
        results["Probe: bytes held for a day"] = (run.size() - before) / PROBES

    with run.metered(results, "Export"):
        text = backup.dumps(await run.store.backup())
    results["Export size, MB"] = len(text) / 1e6
    await run.backend.close()
    run.connect(1)
    with run.metered(results, "Import"):
        await run.store.restore(backup.loads(text, "export"))
    await run.backend.close()
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, nargs="+", default=[400, 4000])
    parser.add_argument("--scopes", type=int, default=20)
    arguments = parser.parse_args()
    columns = {}
    for days in arguments.days:
        with tempfile.TemporaryDirectory() as name:
            folder, port = Path(name), free_port()
            with redis_server(folder, port), Redis("127.0.0.1", port, decode_responses=True) as r:
                for kind, server in (("Redis", r), ("SQLite", None)):
                    run = Run(folder, server, arguments.scopes)
                    columns[f"{kind}, {days} days"] = asyncio.run(measure(run, days))
    table = Table("", *columns, title=f"{len(run.series)} series, simulated history")
    for row in next(iter(columns.values())):
        table.add_row(row, *(f"{c[row]:,.1f}" if row in c else "" for c in columns.values()))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
