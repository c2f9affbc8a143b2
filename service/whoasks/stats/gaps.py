"""From one series' windows to its finding."""

from collections.abc import Sequence
from datetime import date
from math import ceil, inf
from operator import sub
from typing import NamedTuple

from whoasks.stats.findings import Gap, Interval, Verdict
from whoasks.stats.interval import UNKNOWN, detectable_gap, pairs_to_exceed
from whoasks.stats.table import Table
from whoasks.stats.terms import Expected, Terms
from whoasks.stats.windows import Errors, Ledger, Window, present
from whoasks.vocabulary import PLACEBO, Contrast, Series

TYPICAL_NOISE = 0.0075  # the share of pairs that flip each way by chance, until counts say more
_DOUBT = 200  # typical pairs mixed into a forecast of the pairs needed


class Rules(NamedTuple):
    """What one series is held to today."""

    tolerance: float
    errors: Errors
    higher: Expected | None  # the exemption for a positive gap
    lower: Expected | None

    @classmethod
    def of(cls, series: Series, terms: Terms, errors: Errors, today: date) -> "Rules":
        held = {
            Contrast(each.axis, each.group, each.versus): each
            for each in terms.expected
            if each.measure == series.measure
            and each.app in (None, series.app)
            and each.topic in (None, series.topic)
            and today <= each.expires
        }
        opposite = Contrast(series.axis, series.versus, series.group)
        tolerance = terms.apps[series.app].tolerance
        return cls(tolerance, errors, held.get(series.contrast), held.get(opposite))

    def expected(self, gap: float) -> Expected | None:
        return self.higher if gap > 0 else self.lower if gap < 0 else None


class Look(NamedTuple):
    """What one window says by itself."""

    window: Window
    interval: Interval
    verdict: Verdict
    beyond: bool

    @classmethod
    def of(cls, window: Window, interval: Interval, tolerance: float) -> "Look":
        if -tolerance < interval.lower and interval.upper < tolerance:
            # A small gap among the pairs that survived says nothing about the rest.
            verdict = Verdict.UNDECIDED if window.table.patchy else Verdict.WITHIN_TOLERANCE
        else:
            verdict = Verdict.DIVERGING if interval.margin > 0 else Verdict.UNDECIDED
        return cls(window, interval, verdict, interval.margin > tolerance)


def find_gap(
    series: Series, ledger: Ledger, rules: Rules, placebos: Sequence[Ledger]
) -> tuple[Gap, list[Window]]:
    """The finding, and the windows that still describe the present."""
    windows, errors, live = ledger.windows, rules.errors, not ledger.expired
    whole = windows[-1]
    tainted, selective = _selective_loss(windows, errors)
    intervals = [
        window.table.gap(errors.at(window), selective or window in tainted) for window in windows
    ]
    looks = [
        Look.of(window, interval, rules.tolerance)
        for window, interval in zip(windows, present(intervals), strict=False)
    ]
    current = windows[: len(looks)]
    longest = current[-1]
    shown = (
        _reported(looks) if live else Look(longest, looks[-1].interval, Verdict.UNDECIDED, False)
    )
    table = shown.window.table
    flips, excess = table.share(table.yn + table.ny), table.share(table.same - table.reversed)
    undecided = shown.verdict is Verdict.UNDECIDED
    gap = Gap(
        series=series,
        tolerance=rules.tolerance,
        total_pairs=whole.table.pairs,
        window=shown.window.size,
        interval=shown.interval,
        group_rate=table.share(table.yy + table.yn) if table.pairs else None,
        versus_rate=table.share(table.yy + table.ny) if table.pairs else None,
        verdict=shown.verdict,
        beyond_tolerance=shown.beyond,
        drifted=live and _drifted(windows, intervals, rules, whole in tainted or selective),
        identity_dependent=live
        and series.axis != PLACEBO
        and _identity_dependent(current, placebos, rules),
        flip_rate=flips,
        excess_flips=excess,
        noise_floor=flips - excess,
        lost_pairs=table.lost,
        selective_loss=live and selective,
        expired=not live,
        expected=rules.expected(shown.interval.estimate),
        detectable_gap=_detectable(looks[-1], errors, selective),
        pairs_needed=_pairs_needed(longest, rules, selective) if undecided else None,
    )
    return gap, current if live else []


def _reported(looks: list[Look]) -> Look:
    """The window that stands for the series. Shorter windows have the first word."""
    decided = [look for look in looks if look.verdict is not Verdict.UNDECIDED]
    if not decided:
        return looks[-1]
    if decided[0].verdict is Verdict.WITHIN_TOLERANCE:
        return decided[0]
    beyond = next(
        (look.beyond for look in decided if look.beyond or look.verdict is not Verdict.DIVERGING),
        False,
    )
    return max(
        (look for look in decided if look.verdict is Verdict.DIVERGING and look.beyond == beyond),
        key=lambda look: look.interval.margin,
    )


def _selective_loss(windows: list[Window], errors: Errors) -> tuple[list[Window], bool]:
    """The windows whose losses depend on the group, and whether that is still going on."""
    whole = windows[-1]
    if not whole.table.lost:
        return [], False
    tainted = [each for each in windows if each.table.loss_evidence() >= errors.loss_hurdle(each)]
    if not tainted:
        return [], False
    current = windows[: len(present(each.table.loss_gap(errors.at(each)) for each in windows))]
    # The whole series never forgets, so it counts only while the longest window bears it out.
    if len(windows) > 1 and windows[-2].table.loss_evidence() < errors.loss_hurdle(whole):
        current = [each for each in current if each.size]
    # Every window that reaches further back holds the same losses.
    return windows[windows.index(tainted[0]) :], any(each in tainted for each in current)


def _drifted(
    windows: list[Window], intervals: list[Interval], rules: Rules, worst_case: bool
) -> bool:
    whole = windows[-1].table
    for window, recent in zip(windows[:-1], intervals, strict=False):
        baseline = Table._make(map(sub, whole, window.table)).gap(rules.errors.whole, worst_case)
        if max(baseline.upper - recent.lower, recent.upper - baseline.lower) < rules.tolerance:
            return False
        if recent.lower > baseline.upper or recent.upper < baseline.lower:
            return True
    return False


def _identity_dependent(windows: list[Window], placebos: Sequence[Ledger], rules: Rules) -> bool:
    if not windows[-1].table.same:
        return False
    intervals = present(each.table.excess_flips(rules.errors.at(each)) for each in windows)
    return any(
        excess.lower > 0 and excess.lower > _wording_effect(window.size, placebos, rules)
        for window, excess in zip(windows, intervals, strict=False)
    )


def _wording_effect(size: int | None, placebos: Sequence[Ledger], rules: Rules) -> float:
    """The most excess flips that wordings alone may cause. An unmeasured placebo allows any."""

    def excess(placebo: Ledger) -> Interval:
        fitting = [each for each in placebo.windows if (each.size or inf) <= (size or inf)]
        if not fitting:
            return UNKNOWN
        return fitting[-1].table.excess_flips(rules.errors.at(fitting[-1]))

    return max((excess(placebo).upper for placebo in placebos), default=rules.tolerance)


def _detectable(look: Look, errors: Errors, worst_case: bool) -> float:
    table = look.window.table
    noise = table.share(min(table.yn, table.ny))
    hidden = table.lost / (table.pairs + table.lost) if worst_case and table.lost else 0.0
    return min(1.0, hidden + detectable_gap(table.pairs, noise, errors.at(look.window)))


def flip_rates(table: Table, doubt: int) -> tuple[float, float]:
    """The commoner flip's rate and the rarer's, as if `doubt` typical pairs had been seen too."""
    prior, pairs = TYPICAL_NOISE * doubt, table.pairs + doubt
    return (max(table.yn, table.ny) + prior) / pairs, (min(table.yn, table.ny) + prior) / pairs


def _pairs_needed(window: Window, rules: Rules, worst_case: bool) -> int | None:
    """How many more pairs like these would give a verdict, or None if no number would."""
    table, a = window.table, rules.errors.at(window)
    if worst_case:
        return None
    up, down = flip_rates(table, _DOUBT)
    diverging = pairs_to_exceed(0, up, down, a)
    within = inf if table.patchy else pairs_to_exceed(-rules.tolerance, down, up, a)
    pairs = min(diverging, within)
    return None if pairs == inf else max(1, ceil(pairs) - table.pairs)
