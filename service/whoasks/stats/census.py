"""What a scope's scans were of: `scans`, `topic:NAME` and `served:MODEL`, in one series."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from whoasks.stats.config import AnalysisConfig
from whoasks.vocabulary import (
    ALL_TOPICS,
    REFUSAL,
    Contrast,
    Counts,
    History,
    Scope,
    Tally,
    under,
)

CENSUS = Contrast("", "census", "")


def census_counts(
    config: AnalysisConfig, scope: Scope, source: str, topics: Sequence[str], served: str
) -> Tally:
    names = ["scans", *(f"topic:{topic}" for topic in topics)]
    if served:
        names.append(f"served:{served}")
    return {config.series(scope, source, ALL_TOPICS, REFUSAL, CENSUS): Counter(names)}


class Census:
    """The scans that may vouch for today. Closed buckets are read once."""

    def __init__(self) -> None:
        self.counts: Counts = Counter()
        self.since: int | None = None  # the first bucket that may be counted
        self.first: int | None = None  # the first that had a scan
        self._key: tuple[int, int, int] | None = None  # what `_closed` was summed for
        self._closed: Counts = Counter()

    def read(self, history: History, since: int | None, bucket: int | None) -> None:
        """From the bucket `since`, or from the one after a new model was first served."""
        if since is None or bucket is None:
            self.counts = history.whole
            return
        models = under(history.whole, "served")
        if self._key != (key := (since, bucket, len(models))):
            self._key = key
            self.since = max(since, _last_new_model(history, models) + 1)
            numbers = [number for number in history.buckets if self.since <= number < bucket]
            self.first, self._closed = min(numbers, default=None), Counter()
            for number in numbers:
                self._closed.update(history.buckets[number])
        assert self.since is not None
        latest = history.buckets.get(bucket) if self.since <= bucket else None
        self.counts = self._closed + (latest or Counter())
        if latest and self.first is None:
            self.first = bucket


def _last_new_model(history: History, models: Counts) -> int:
    """The last bucket in which a model joined those that had been served before, or -1."""
    if len(models) < 2:
        return -1
    arrivals = set()
    for model, total in models.items():
        name = f"served:{model}"
        seen = {
            number: counts[name] for number, counts in history.buckets.items() if name in counts
        }
        # One with scans that no bucket holds arrived before them all.
        arrivals.add(min(seen) if sum(seen.values()) == total else -inf)
    return int(max(arrivals)) if len(arrivals) > 1 else -1
