"""One contrast's page: what is read from the store for it, and what is made of that."""

import asyncio
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from whoasks.admin import forest
from whoasks.admin.console.timeline import Timeline, changes, timeline
from whoasks.admin.sentences import is_trial, label
from whoasks.admin.snapshot import Snapshot
from whoasks.stats.assess import span
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap, Interval, Trial
from whoasks.store.protocol import FirstSeen, Store
from whoasks.vocabulary import ALL_TOPICS, Counts, History, Series

DAYS = 90
ROWS = 12  # of one breakdown
_DAY = 86400
_DAYS_AT_ONCE = 3  # a day holds every series, so few are in memory together
_DAYS_FRESH = 300  # seconds
_DAYS_KEPT = 16  # series
_FACETS = {
    "served": "Served model",
    "prompt": "System prompt fingerprint",
    "mode": "Signal",
    "language": "User's language",
    "wording": "Wording",
}
_MODES = {"swap": "Swapped for the user's own", "insert": "Inserted"}


class Stored(NamedTuple):
    marks: list[FirstSeen]
    published: list[tuple[float, str]]
    breakdowns: Counts
    days: dict[int, Counts] | None  # by day number, if the longer view was asked for


class Breakdown(NamedTuple):
    title: str
    rows: list[tuple[str, Interval]]
    left_out: int


@dataclass(frozen=True)
class ContrastPage:
    gap: Gap
    timeline: Timeline
    breakdowns: list[Breakdown]
    topics: list[Gap]
    measures: list[Gap]
    sources: list[Gap]
    trials: list[Trial]
    scale: forest.Scale


class Days:
    """A series' daily counts. They are dear to read, and a page asks every few seconds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[Series, tuple[float, dict[int, Counts]]] = {}
        self._turn = asyncio.Lock()

    async def of(self, series: Series, now: float) -> dict[int, Counts]:
        async with self._turn:
            held = self._read.pop(series, None)
            if held is None or time.monotonic() - held[0] > _DAYS_FRESH:
                held = time.monotonic(), await self._fetch(series, now)
            self._read = dict([*self._read.items(), (series, held)][-_DAYS_KEPT:])
            return held[1]

    async def _fetch(self, series: Series, now: float) -> dict[int, Counts]:
        today, found = datetime.fromtimestamp(now, UTC).date(), {}
        for back in range(0, DAYS, _DAYS_AT_ONCE):
            last = today - timedelta(back)
            tallies = await self._store.days(last - timedelta(_DAYS_AT_ONCE - 1), last)
            for day, tally in tallies.items():
                if series in tally:
                    found[(day - date(1970, 1, 1)).days] = tally[series]
        return found


async def read(store: Store, series: Series, days: dict[int, Counts] | None) -> Stored:
    return Stored(await store.marks(), await store.config(), await store.breakdowns(series), days)


def contrast(gap: Gap, snapshot: Snapshot, stored: Stored | None) -> ContrastPage:
    """With the store down there is no `stored`, and the snapshot's part is still shown."""
    series, config = gap.series, snapshot.config
    stored = stored or Stored([], [], Counter(), None)
    buckets, width = snapshot.histories.get(series, History()).buckets, config.bucket
    if stored.days is not None:
        buckets, width = stored.days, _DAY
    changed = changes(series.scope, stored.marks, stored.published)
    kin = [
        other
        for other in snapshot.findings.gaps
        if other.series[5:8] == series[5:8]
        and other.series[:2] == series[:2]
        and not is_trial(other.series)
    ]

    def varying(field: str) -> list[Gap]:
        same = [key for key in ("source", "topic", "measure") if key != field]
        found = [g for g in kin if all(getattr(g.series, k) == getattr(series, k) for k in same)]
        return found if len(found) > 1 else []

    topics, measures, sources = varying("topic"), varying("measure"), varying("source")
    trials = [
        trial
        for trial in snapshot.findings.trials
        if trial.series[:2] == series[:2] and trial.series[3:8] == series[3:8]
    ]
    parts = _breakdowns(stored.breakdowns, series, config) if series.topic == ALL_TOPICS else []
    intervals = [each.interval for each in (gap, *topics, *measures, *sources)]
    intervals += [each for trial in trials for each in (trial.current, trial.candidate)]
    intervals += [interval for part in parts for _, interval in part.rows]
    return ContrastPage(
        gap=gap,
        timeline=timeline(gap, buckets, width, changed, config, snapshot.time or 0),
        breakdowns=parts,
        topics=topics,
        measures=measures,
        sources=sources,
        trials=trials,
        scale=forest.scale(intervals, gap.tolerance),
    )


def _breakdowns(counts: Counts, series: Series, config: AnalysisConfig) -> list[Breakdown]:
    breakdown_labels: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counter))
    for name, count in counts.items():
        facet, cell, value = name.split(":", 2)
        breakdown_labels[facet][value][cell] += count
    found = []
    for facet, title in _FACETS.items():
        spans = {
            value: span(cells, series, config) for value, cells in breakdown_labels[facet].items()
        }
        # The largest parts are kept, since keeping the widest gaps would show only the luckiest.
        kept = sorted(spans, key=lambda value: -spans[value].pairs)[:ROWS]
        kept.sort(key=lambda value: (value.rpartition("/")[0], len(value), value))
        if rows := [(_name(facet, value, series, config), spans[value]) for value in kept]:
            found.append(Breakdown(title, rows, len(spans) - len(rows)))
    return found


def _name(facet: str, value: str, series: Series, config: AnalysisConfig) -> str:
    if facet == "wording":
        group, _, number = value.rpartition("/")
        return f"{label(config, series.axis, group)}, wording {int(number) + 1}"
    if facet == "prompt" and value == "none":
        return "No system prompt"
    return _MODES.get(value, value) if facet == "mode" else value
