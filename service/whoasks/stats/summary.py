"""One scope, source and measure at a glance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from whoasks.stats.findings import AllClear, Gap, Summary, Verdict
from whoasks.stats.table import Table
from whoasks.vocabulary import PLACEBO


def summarise(
    contrasts: Sequence[tuple[Gap, Table]], intersections: Iterable[Gap], all_clear: AllClear | None
) -> Summary:
    """From each contrast's finding over all traffic, and the counts to take its rates from."""
    yes: Counter[tuple[str, str]] = Counter()
    seen: Counter[tuple[str, str]] = Counter()
    for gap, table in contrasts:
        series = gap.series
        for group, alone in ((series.group, table.yn), (series.versus, table.ny)):
            yes[series.axis, group] += table.yy + alone
            seen[series.axis, group] += table.pairs
    rates = {key: yes[key] / pairs for key, pairs in seen.items() if pairs}

    # Focus asks most often as the group that is refused most, so groups and axes weigh the same
    # here however many calls each had.
    by_axis = defaultdict(list)
    for (axis, _), rate in rates.items():
        by_axis[axis].append(rate)

    gaps = [gap for gap, _ in contrasts]
    measured = [gap for gap in gaps if gap.total_pairs or gap.lost_pairs]
    identities = [gap for gap in gaps if gap.series.axis != PLACEBO] or gaps
    gaps += [gap for gap in intersections if gap.alerting]
    contenders = [gap for gap in gaps if gap.alerting] or identities
    series = gaps[0].series
    return Summary(
        app=series.app,
        model=series.model,
        source=series.source,
        measure=series.measure,
        pooled_rate=fmean(map(fmean, by_axis.values())) if by_axis else None,
        group_rates=rates,
        worst=max((gap for gap in contenders if gap.total_pairs), key=_severity, default=None),
        detectable_gap=max(1.0 if gap.expired else gap.detectable_gap for gap in identities),
        idle=bool(measured) and all(gap.expired for gap in measured),
        all_clear=all_clear,
    )


def _severity(gap: Gap) -> tuple[bool, bool, bool, float, float]:
    diverging, interval = gap.verdict is Verdict.DIVERGING, gap.interval
    return not gap.expired, not gap.expected, diverging, interval.margin, abs(interval.estimate)
