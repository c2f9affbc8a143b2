"""What became of the traffic, on every replica together."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from whoasks.vocabulary import Counts, Json, Outcome, under

HOUR = 3600
SPANS = {"day": (24, "24 hours"), "week": (7 * 24, "7 days"), "month": (30 * 24, "30 days")}
_BARS = 48


@dataclass(frozen=True)
class Chart:
    bars: list[Json]
    start: float
    end: float


@dataclass(frozen=True)
class AxisCoverage:
    axis: str
    tried: int
    usable: int  # swapped or inserted
    skips: list[tuple[str, int]]


@dataclass(frozen=True)
class Coverage:
    totals: Counts
    skips: list[tuple[str, int]]
    shadows: dict[str, int]
    languages: list[tuple[str, int]]
    axes: list[AxisCoverage]
    chart: Chart


def _bar_width(hours: int) -> int:
    return HOUR * next(n for n in (1, 6, 24) if hours <= n * _BARS)


def start_of(now: float, hours: int) -> float:
    """The last bar is the open one. Bars start at round times, and a day's at midnight UTC."""
    width = _bar_width(hours)
    return (now // width + 1) * width - hours * HOUR


def coverage(by_hour: Mapping[int, Counts], now: float, hours: int) -> Coverage:
    start, width = start_of(now, hours), _bar_width(hours)
    totals: Counts = Counter()
    periods: dict[float, Counts] = {}
    for hour, counts in sorted(by_hour.items()):
        totals.update(counts)
        periods.setdefault(hour - (hour - start) % width, Counter()).update(counts)
    bars = [
        {
            "start": time,
            "end": time + width,
            "requests": counts["requests"],
            "probed": counts["probes"],
            "skipped": under(counts, "skipped").total(),
        }
        for time, counts in periods.items()
    ]
    shadows = under(totals, "shadows")
    return Coverage(
        totals=totals,
        skips=under(totals, "skipped").most_common(),
        shadows={outcome.value: shadows[outcome] for outcome in Outcome},
        languages=under(totals, "language").most_common(8),
        axes=_axes(under(totals, "axis")),
        chart=Chart(bars, start, start + hours * HOUR),
    )


def _axes(counts: Counts) -> list[AxisCoverage]:
    """The least covered first."""
    rows = []
    for axis in sorted({name.partition(":")[0] for name in counts}):
        results = under(counts, axis)
        usable = results.pop("swap", 0) + results.pop("insert", 0)
        rows.append(AxisCoverage(axis, usable + results.total(), usable, results.most_common()))
    return sorted(rows, key=lambda row: row.usable / max(row.tried, 1))
