"""A series' pairs in time order, as charts and onsets read them: by bucket, and earlier by day."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt
from operator import add
from typing import NamedTuple

from whoasks.admin.upright import is_shown
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap
from whoasks.stats.onset import Slot, widest
from whoasks.stats.scan_counts import scan_table
from whoasks.stats.table import Table
from whoasks.stats.windows import AlphaSplit
from whoasks.store.layout import DAY
from whoasks.vocabulary import Counts, History

_Span = tuple[float, float, Counts]


class Past(NamedTuple):
    slots: list[Slot]  # those that hold a pair
    has_scans: bool  # among their pairs


def past_of(
    gap: Gap, history: History, days: Mapping[int, Counts], config: AnalysisConfig, now: float
) -> Past:
    """The one place that decides which counts a chart or an onset rests on.

    Before a lead, nearly all pairs come from scans. But if stacking hides a gap from them, it would
    seem to begin and end whenever the mix of probes changed, so they are then left out.
    """
    spans = _spans(history, days, config.bucket, now)
    singles = [Slot(start, end, Table.of(counts)) for start, end, counts in spans]
    has_scans = any(scan_table(history.whole)) and not gap.scans_disagree
    if has_scans:
        scans = [Slot(start, end, scan_table(counts)) for start, end, counts in spans]
        alone = widest(singles, gap.tolerance).gap(AlphaSplit.of(config).window)
        if is_shown(gap) or alone.margin > 0:
            stacked = widest(scans, gap.tolerance).gap(config.alpha)
            sign = (gap.interval if is_shown(gap) else alone).estimate
            has_scans = stacked.margin > 0 and stacked.estimate * sign > 0
    slots = singles
    if has_scans:
        both = zip(singles, scans, strict=True)
        slots = [a._replace(table=Table(*map(add, a.table, b.table))) for a, b in both]
    return Past([slot for slot in slots if any(slot.table)], has_scans)


def has_forgotten(history: History) -> bool:
    """Whether the series has counts that no bucket holds any more."""
    return sum(counts.total() for counts in history.buckets.values()) < history.whole.total()


def imbalance(history: History) -> float:
    """How one-sided all its flips are, in standard deviations: a cheap trace of any past gap."""
    up, down = history.whole["yn"], history.whole["ny"]
    return abs(up - down) / sqrt(1 + up + down)


def pooled(slots: Iterable[Slot]) -> Table:
    return Table(*map(sum, zip(*(slot.table for slot in slots), strict=True)))


def _spans(history: History, days: Mapping[int, Counts], bucket: int, now: float) -> list[_Span]:
    """`days` are by number, and fill in what the buckets have forgotten."""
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
    return [(start, max(start, min(end, now)), counts) for start, end, counts in spans]
