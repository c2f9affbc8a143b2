"""Forest plots: intervals in rows, on one scale, against the tolerance band."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from whoasks.stats.findings import Interval

_LIMITS = (0.01, 0.02, 0.04, 0.06, 0.1, 0.16, 0.2, 0.3, 0.4, 0.6, 0.8)


class Scale(NamedTuple):
    limit: float  # it runs from -limit to limit
    tolerance: float


def scale(intervals: Sequence[Interval], tolerance: float) -> Scale:
    """Room for every sure gap and for a typical interval. Vaguer ones run off the edge."""
    measured = [each for each in intervals if each.pairs]
    reach = [max(-each.lower, each.upper) for each in measured]
    sure = [max(-each.lower, each.upper) for each in measured if each.margin > 0]
    needed = max(2 * tolerance, median(reach or [0]), *sure)
    return Scale(next((limit for limit in _LIMITS if limit >= needed), 1.0), tolerance)
