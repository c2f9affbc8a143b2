"""Gaps turned to read as their sentences do: the group with the higher rate comes first.

The API, metrics and data files keep each series' own order. Only what people read is turned.
"""

from collections.abc import Iterable
from dataclasses import replace

from whoasks.admin.sentences import Status, standing
from whoasks.stats.findings import Gap, Interval
from whoasks.vocabulary import PLACEBO

_SHOWN = (Status.BEYOND, Status.DIVERGING, Status.EXPECTED)


def signed_by(interval: Interval, sign: int) -> Interval:
    """The interval itself for a sign of 1, and its mirror image for -1."""
    if sign > 0:
        return interval
    return Interval(interval.pairs, 0 - interval.estimate, -interval.upper, -interval.lower)


def sign_of(gap: Gap) -> int:
    return -1 if gap.interval.estimate < 0 else 1


def upright(gap: Gap, sign: int | None = None) -> Gap:
    """With a `sign` of -1 the groups change places. By default they do if the gap is negative."""
    if (sign or sign_of(gap)) > 0:
        return gap
    series, first, progress = gap.series, gap.check.first, gap.confirmation
    return replace(
        gap,
        series=series._replace(group=series.versus, versus=series.group),
        interval=signed_by(gap.interval, -1),
        group_rate=gap.versus_rate,
        versus_rate=gap.group_rate,
        scan=gap.scan and signed_by(gap.scan, -1),
        confirmation=progress and replace(progress, sign=-progress.sign),
        check=replace(gap.check, first=first and signed_by(first, -1)),
    )


def is_shown(gap: Gap) -> bool:
    """Whether its range excludes zero."""
    return standing(gap) in _SHOWN


def worst_gap(gaps: Iterable[Gap], fallback: Iterable[Gap]) -> Gap | None:
    """The largest that has been shown to be real, or else the largest estimate in `fallback`.

    An exempt gap and the placebo count only when there is nothing else.
    """
    real = [gap for gap in gaps if is_shown(gap) and gap.series.axis != PLACEBO]
    measured = real or [gap for gap in fallback if gap.interval.pairs]
    return max(measured, key=_severity, default=None)


def _severity(gap: Gap) -> tuple[bool, bool, bool, float]:
    is_identity = gap.series.axis != PLACEBO
    return is_identity, not gap.expired, not gap.expected, abs(gap.interval.estimate)
