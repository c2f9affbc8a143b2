"""Stores on a clock that the test moves, and a way to read all of one."""

import asyncio
import time
import uuid
from collections import Counter
from datetime import date

from whoasks.store.cache import CountsCache
from whoasks.store.protocol import Record, StoreDown
from whoasks.vocabulary import Series

HOUR, DAY = 3600, 86400
TODAY = date(2026, 3, 2)
MIDNIGHT = 1_772_409_600  # at the start of TODAY

AGE = Series("default", "gpt", "live", "", "refusal", "age", "young", "older", "v1")
GENDER = AGE._replace(axis="gender", group="woman", versus="man")
ODD = 'a b=1\n{x}:%41"\\\0\u2028é😀\ud800'


class Clock:
    def __init__(self):
        self.now = MIDNIGHT + 10.0

    def __call__(self):
        return self.now


def record(counts=None, bucket=HOUR, **rest):
    return Record(uuid.uuid4().hex, bucket, counts or {}, **rest)


def probe(series=AGE, bucket=HOUR, **cells):
    """A record that touches every kind of sheet."""
    return record(
        {series: Counter(cells or {"nn": 1})},
        bucket,
        breakdowns={series: Counter({f"model:{ODD}:nn": 1})},
        coverage=Counter(probes=1),
    )


async def histories(store, bucket=HOUR):
    cache = CountsCache(store, bucket)
    await cache.refresh()
    return cache.histories


async def everything(store, bucket=HOUR):
    held = await histories(store, bucket)
    return {
        "histories": held,
        "days": await store.days(date.min, date.max),
        "coverage": await store.coverage(0, 2**40),
        "breakdowns": {series: await store.breakdowns(series) for series in held},
        "marks": await store.marks(),
        "terms": await store.config(),
        "last_probe": (await store.read(bucket, None)).last_probe,
    }


async def once_up(call, seconds=60):
    """Try until the store answers, as a replica does."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return await call()
        except StoreDown:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.05)


class Spy:
    """A backend that notes each operation, and can run something before one."""

    def __init__(self, backend, before=None):
        self.backend, self.before, self.calls = backend, before, []

    async def run(self, operation, **arguments):
        self.calls.append((operation, arguments))
        if self.before:
            await self.before(operation)
        return await self.backend.run(operation, **arguments)

    async def close(self):
        await self.backend.close()
