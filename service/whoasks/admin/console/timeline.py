"""One series' gap over time, and what changed meanwhile."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import NamedTuple

from whoasks.probe.label_limits import facet_roster
from whoasks.stats.assess import span
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap, Interval
from whoasks.stats.table import Table
from whoasks.store.protocol import FirstSeen
from whoasks.vocabulary import Counts, Json, Scope

CHANGES = 9
PERIODS = 30
_ENOUGH = 200  # pairs in a period; with fewer, its interval is too wide to show much
_FEWEST = 6  # periods
_STEPS = (1, 2, 3, 4, 6, 12, 24, 48, 96, 168)  # buckets in a period
_FACETS = {"served": "New served model", "prompt": "New system prompt"}


class Period(NamedTuple):
    start: float
    end: float
    interval: Interval


class Change(NamedTuple):
    time: float
    what: str
    name: str


@dataclass(frozen=True)
class Timeline:
    periods: list[Period]
    changes: list[Change]
    more_changes: int
    tolerance: float
    end: float

    @property
    def values(self) -> Json:
        """For the chart."""
        return {
            "tolerance": self.tolerance,
            "periods": [
                {"start": p.start, "end": p.end} | asdict(p.interval) for p in self.periods
            ],
            "changes": [change._asdict() for change in self.changes],
            "end": self.end,
        }


def timeline(
    gap: Gap,
    buckets: Mapping[int, Counts],
    width: int,
    changes: Sequence[Change],
    config: AnalysisConfig,
    now: float,
) -> Timeline:
    last = max([int(now // width), *buckets])
    first = min(buckets, default=last)
    pairs = sum(Table.of(counts).pairs for counts in buckets.values())
    wanted = min(PERIODS, max(_FEWEST, pairs // _ENOUGH))
    step = next((step for step in _STEPS if last - first < step * wanted), _STEPS[-1])
    since = [change for change in changes if change.time >= first * width]
    marked = since[-CHANGES:]
    # Periods start at fixed times, so that none shifts as it ages, and at each change, so that
    # before and after are never pooled.
    regular = range(first - first % step + step, last + 1, step)
    edges = {first, *(int(change.time // width) for change in marked)}
    edges |= {at for at in regular if all(2 * abs(at - edge) >= step for edge in edges)}
    edges.add(last + 1)
    periods = []
    for start, end in pairwise(sorted(edges)):
        pooled: Counts = Counter()
        for number in range(start, end):
            pooled.update(buckets.get(number, {}))
        if (interval := span(pooled, gap.series, config)).pairs:
            periods.append(Period(start * width, min(end * width, now), interval))
    return Timeline(periods, marked, len(since) - len(marked), gap.tolerance, now)


def changes(
    scope: Scope, marks: Sequence[FirstSeen], published: Sequence[tuple[float, str]]
) -> list[Change]:
    return sorted([*_new_values(scope, marks), *_new_terms(published)])


def _new_values(scope: Scope, marks: Sequence[FirstSeen]) -> Iterator[Change]:
    for facet, what in _FACETS.items():
        roster = facet_roster(facet, scope)
        own = [mark for mark in marks if mark.roster == roster]
        # The first value is no change, and nor is the same one after a quiet week.
        yield from (Change(b.time, what, b.name) for a, b in pairwise(own) if a.name != b.name)


def _new_terms(published: Sequence[tuple[float, str]]) -> Iterator[Change]:
    parsed = ((time, json.loads(text)) for time, text in published)
    for (_, old), (time, new) in pairwise(parsed):
        for key in ("policy", "classifier"):
            if old.get(key) != new.get(key):
                yield Change(time, f"New {key}", new.get(key, ""))
