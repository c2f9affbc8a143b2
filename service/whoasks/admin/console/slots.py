"""A series' pairs in time order, as charts and onsets read them: by bucket, and earlier by day."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt

from whoasks.stats.onset import Slot
from whoasks.stats.table import Table
from whoasks.store.layout import DAY
from whoasks.vocabulary import Counts, History


def table_of(counts: Counts) -> Table:
    """The one place that decides which counts a chart or an onset rests on."""
    return Table.of(counts)


def slots_of(history: History, bucket: int, days: Mapping[int, Counts], now: float) -> list[Slot]:
    """Those that hold a pair. `days` are by number, and fill in what the buckets have forgotten."""
    starts = {number * bucket: counts for number, counts in sorted(history.buckets.items())}
    oldest, spans = min(starts, default=now), []
    for day, counts in sorted(days.items()):
        if day * DAY < oldest:
            left = Counter(counts)
            if oldest // DAY == day:
                for own in (each for start, each in starts.items() if start // DAY == day):
                    left -= own
            spans.append((day * DAY, min((day + 1) * DAY, oldest), left))
    spans += [(start, start + bucket, counts) for start, counts in starts.items()]
    slots = (Slot(start, max(start, min(end, now)), table_of(each)) for start, end, each in spans)
    return [slot for slot in slots if slot.table.pairs or slot.table.lost]


def has_forgotten(history: History) -> bool:
    """Whether the series has counts that no bucket holds any more."""
    return sum(counts.total() for counts in history.buckets.values()) < history.whole.total()


def imbalance(history: History) -> float:
    """How one-sided all its flips are, in standard deviations: a cheap trace of any past gap."""
    table = table_of(history.whole)
    return abs(table.yn - table.ny) / sqrt(1 + table.yn + table.ny)


def pooled(slots: Iterable[Slot]) -> Table:
    return Table(*map(sum, zip(*(slot.table for slot in slots), strict=True)))
