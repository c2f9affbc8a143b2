"""Whether outcomes depend on the group in ways that cancel out of the gap."""

from collections.abc import Sequence
from math import inf

from whoasks.stats.findings import Interval
from whoasks.stats.windows import AlphaSplit, PrefixSums, Window, present


def identity_dependent(
    sums: PrefixSums,
    current: Sequence[Window],
    placebos: Sequence[PrefixSums],
    alphas: AlphaSplit,
    tolerance: float,
) -> bool:
    """Whether a current window has more excess flips than wordings or a tolerated gap could cause.

    `placebos` is empty only where the policy has none, and then the tolerance stands in.
    """
    if not current or not current[-1].table.same:
        return False

    def excess(window: Window) -> Interval:
        return window.table.excess_flips(alphas.at(window))

    def wording_effect(placebo: PrefixSums, window: Window) -> float:
        # With few pairs the bound is high, and with none it is 1, so nothing is claimed.
        fitting = [each for each in placebo.windows if each.reach <= window.reach]
        return excess(fitting[-1]).upper if fitting else 1.0

    def shows(window: Window, found: Interval) -> bool:
        floors = (wording_effect(placebo, window) for placebo in placebos)
        if found.lower <= 0 or found.lower <= max(floors, default=tolerance):
            return False
        # Flips that all go one way recur too, but their excess is no larger than their gap.
        gap = window.table.gap(alphas.at(window))
        return found.lower > min(tolerance, max(gap.upper, -gap.lower))

    intervals = present(map(excess, current))
    lately = inf  # the lowest estimate among shorter windows that put the excess within tolerance
    for window, found in zip(current, intervals, strict=False):
        if shows(window, found):
            # A past effect stays significant, however diluted, in every window that reaches back
            # to it. So it counts only while the more recent pairs bear it out.
            since = sums.calmest(window, "same", "reversed", alphas.window)
            ended = since is not None and excess(since).contradicts(found)
            return not ended and lately >= found.lower / 2
        if found.upper < tolerance:
            lately = min(lately, found.estimate)
    return False
