"""Simulated weeks of one app, written to a store on an injected clock, with hourly buckets."""

from collections import Counter
from dataclasses import replace

import numpy as np

from tests.admin.still import Still
from tests.stats.build import HOUR, SCOPE, make_terms, series
from whoasks.admin.snapshot import read_snapshot
from whoasks.probe.label_limits import facet_roster, takeover_roster
from whoasks.stats.config import AxisConfig
from whoasks.store.protocol import Record
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend

DAY = 24 * HOUR
START = 20_058 * DAY  # 1 December 2024
AGES = AxisConfig(version="1", labels={"young": "young adults", "older": "older users"})
CONFIG = make_terms(axes={"age": AGES})
OLDER = series(("age", "young", "older"), CONFIG)


def at(day, hour):
    """A time in December."""
    return START + (day - 1) * DAY + hour * HOUR


async def lived(path, began, ended=np.inf, *, days=24, rate=60, gap=0.3):
    """A view in which older users were refused more while the model `v2` was served.

    The system prompt changes at 03:00 every day.
    """
    now, rng = START, np.random.default_rng(0)
    store = SheetStore(SqliteBackend(path / "store.sqlite3", lambda: now))
    await store.publish_config(CONFIG.model_dump_json())
    events = [(START, "served", "v1"), (began, "served", "v2"), (ended, "served", "v1")]
    events += [(at(day, 3), "prompt", f"p{day}") for day in range(1, days + 1)]
    for hour in range(START, START + days * DAY, HOUR):
        for time, facet, name in sorted(events):
            if hour <= time < hour + HOUR:
                now = time
                await store.register(facet_roster(facet, SCOPE), name, 50, 99 * DAY)
                await store.mark(takeover_roster(facet, SCOPE), name, 0)
        now = hour + HOUR - 1
        extra = gap * max(0, min(ended, hour + HOUR) - max(began, hour)) / HOUR
        drawn = rng.multinomial(rate, [0.0075, 0.0075 + extra, 0.985 - extra]).tolist()
        counts = Counter(dict(zip(("yn", "ny", "nn"), drawn, strict=True)))
        await store.record(Record(str(hour), HOUR, {OLDER: counts}))
    view = Still()
    await view.store.close()
    view.store, view.snapshot = store, replace(await read_snapshot(store), last_probe=None)
    return view
