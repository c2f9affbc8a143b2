"""From one series' windows to its finding."""

from collections.abc import Sequence
from datetime import date
from math import ceil, inf
from operator import sub
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig, Expected
from whoasks.stats.findings import Gap, Interval, Verdict
from whoasks.stats.flips import identity_dependent
from whoasks.stats.interval import detectable_gap, pairs_to_exceed
from whoasks.stats.table import MOST_LOST, Table
from whoasks.stats.windows import UNCONFIRMED_SHARE, AlphaSplit, PrefixSums, Window, present
from whoasks.vocabulary import PLACEBO, Contrast, Series

TYPICAL_NOISE = 0.0075  # the share of pairs that flip each way by chance, until counts say more
_DOUBT = 200  # typical pairs mixed into a forecast of the pairs needed


class Rules(NamedTuple):
    """What one series is held to today."""

    tolerance: float
    alphas: AlphaSplit
    higher: Expected | None  # the exemption for a positive gap
    lower: Expected | None
    alert_share: float = 1.0  # of its alpha, at which a window alerts with no confirmation

    @classmethod
    def of(cls, series: Series, config: AnalysisConfig, alphas: AlphaSplit, today: date) -> "Rules":
        held = {
            Contrast(each.axis, each.group, each.versus): each
            for each in config.expected
            if each.measure == series.measure
            and each.app in (None, series.app)
            and each.topic in (None, series.topic)
            and today <= each.expires
        }
        opposite = Contrast(series.axis, series.versus, series.group)
        tolerance = config.apps[series.app].tolerance
        is_trial = config.candidate and series.source == config.candidate.name
        share = UNCONFIRMED_SHARE if config.scans and not is_trial else 1.0
        return cls(tolerance, alphas, held.get(series.contrast), held.get(opposite), share)

    def expected(self, gap: float) -> Expected | None:
        return self.higher if gap > 0 else self.lower if gap < 0 else None


class WindowResult(NamedTuple):
    """What one window says by itself."""

    window: Window
    interval: Interval
    verdict: Verdict
    beyond: bool
    worst: Interval  # whatever its lost replies said. Only this can clear a gap.

    @classmethod
    def of(cls, window: Window, interval: Interval, rules: Rules) -> "WindowResult":
        table, tolerance = window.table, rules.tolerance
        worst = table.gap(rules.alphas.at(window), worst_case=True) if table.lost else interval
        if -tolerance < interval.lower and interval.upper < tolerance:
            # A small gap among the pairs that survived says nothing about the rest.
            is_clear = -tolerance < worst.lower and worst.upper < tolerance and not table.patchy
            verdict = Verdict.WITHIN_TOLERANCE if is_clear else Verdict.UNDECIDED
        else:
            verdict = Verdict.DIVERGING if interval.margin > 0 else Verdict.UNDECIDED
        return cls(window, interval, verdict, interval.margin > tolerance, worst)


class Found(NamedTuple):
    gap: Gap
    current: list[Window]  # those that still describe the present
    clearing: bool  # a dropped window would alert, and the current ones have not decided yet
    has_ended: bool = False  # later pairs have outdated its confirmation


def find_gap(
    series: Series,
    sums: PrefixSums,
    rules: Rules,
    placebos: Sequence[PrefixSums],
    confirmed: WindowResult | None = None,
    cleared: int | None = None,
) -> Found:
    """`confirmed` is a confirmation's pairs, which count as one more window.

    `cleared` is the bucket in which an earlier one's gap ended. Older pairs then show only drift.
    """
    alphas, live = rules.alphas, not sums.expired
    tainted_from, selective = _selective_loss(sums.windows, alphas)

    def look(window: Window) -> WindowResult:
        worst_case = tainted_from is not None and window.reach >= tainted_from
        table, a = window.table, alphas.at(window)
        result = WindowResult.of(window, table.gap(a, worst_case), rules)
        if result.beyond and table.gap(a * rules.alert_share, worst_case).margin <= rules.tolerance:
            return result._replace(beyond=False)
        return result

    every = [look(window) for window in sums.windows]
    usable = every
    if cleared is not None:
        longest = look(sums.since(cleared))
        usable = [*(each for each in every if _reach(each) < _reach(longest)), longest]
    looks = _present(sorted([confirmed, *usable], key=_reach) if confirmed else usable)
    shown = _reported(looks)
    if shown.verdict is Verdict.DIVERGING:
        # Doubling windows slide past the time of a fix, and a cleared gap would come back.
        up, down = ("yn", "ny") if shown.interval.lower > 0 else ("ny", "yn")
        calmest = sums.calmest(shown.window, up, down, alphas.window)
        if calmest and (since := look(calmest)).worst.contradicts(shown.interval):
            looks = _present(sorted([*looks, since], key=_reach))
            shown = _reported(looks)
    blind = shown.verdict is Verdict.WITHIN_TOLERANCE and _losing(sums.windows, alphas)
    if blind:
        shown = shown._replace(verdict=Verdict.UNDECIDED)
    if not live:
        shown = looks[-1]._replace(verdict=Verdict.UNDECIDED, beyond=False)

    current = [each.window for each in looks if each is not confirmed] if live else []
    table = repeated = shown.window.table
    if shown is confirmed:  # its repeats are only in the ordinary windows
        repeated = next(each.table for each in sums.windows if each.reach >= _reach(shown))
    flips, excess = (
        table.share(table.yn + table.ny),
        repeated.share(repeated.same - repeated.reversed),
    )
    undecided = shown.verdict is Verdict.UNDECIDED
    forecast = undecided and not blind
    gap = Gap(
        series=series,
        tolerance=rules.tolerance,
        total_pairs=sums.windows[-1].table.pairs,
        window=shown.window.size,
        interval=shown.interval,
        group_rate=table.share(table.yy + table.yn) if table.pairs else None,
        versus_rate=table.share(table.yy + table.ny) if table.pairs else None,
        verdict=shown.verdict,
        beyond_tolerance=shown.beyond,
        drifted=live and _drifted(every, rules, worst_case=tainted_from is not None),
        identity_dependent=series.axis != PLACEBO
        and identity_dependent(sums, current, placebos, alphas, rules.tolerance),
        flip_rate=flips,
        excess_flips=excess,
        noise_floor=flips - excess,
        lost_pairs=table.lost,
        selective_loss=live and selective,
        expired=not live,
        expected=rules.expected(shown.interval.estimate),
        detectable_gap=_detectable(looks[-1], alphas, selective),
        pairs_needed=_pairs_needed(looks[-1].window, rules, selective) if forecast else None,
    )
    alerted = any(each.beyond and not rules.expected(each.interval.estimate) for each in usable)
    has_ended = confirmed is not None and (
        confirmed not in looks or shown.verdict is Verdict.WITHIN_TOLERANCE
    )
    return Found(gap, current, live and undecided and alerted, has_ended)


def _reach(look: WindowResult) -> float:
    return look.window.reach


def _present(looks: list[WindowResult]) -> list[WindowResult]:
    """Up to the first window that a shorter one contradicts, even in its worst case."""
    for place, look in enumerate(looks):
        if any(shorter.worst.contradicts(look.interval) for shorter in looks[:place]):
            return looks[:place]
    return looks


def _reported(looks: list[WindowResult]) -> WindowResult:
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


def _losing(windows: list[Window], alphas: AlphaSplit) -> bool:
    """Whether too many pairs are being lost now, which a long clean past would dilute."""
    for window in windows if windows[-1].table.lost else ():
        lost = window.table.lost_share(alphas.at(window))
        if not lost.lower <= MOST_LOST <= lost.upper:
            return lost.lower > MOST_LOST
    return False


def _selective_loss(windows: list[Window], alphas: AlphaSplit) -> tuple[float | None, bool]:
    """The reach from which windows take the worst case, and whether the loss is still going on."""
    whole = windows[-1]
    if not whole.table.lost:
        return None, False
    tainted = [each for each in windows if each.table.loss_evidence() >= alphas.loss_hurdle(each)]
    if not tainted:
        return None, False
    current = windows[: len(present(each.table.loss_gap(alphas.at(each)) for each in windows))]
    # The whole series never forgets, so it counts only while the longest window bears it out.
    if len(windows) > 1 and windows[-2].table.loss_evidence() < alphas.loss_hurdle(whole):
        current = [each for each in current if each.size]
    if any(each in tainted for each in current):
        return 0, True
    return tainted[0].reach, False


def _drifted(looks: list[WindowResult], rules: Rules, worst_case: bool) -> bool:
    *recent, whole = looks
    for window, now, *_ in recent:
        before = Table._make(map(sub, whole.window.table, window.table))
        baseline = before.gap(rules.alphas.whole, worst_case)
        if max(baseline.upper - now.lower, now.upper - baseline.lower) < rules.tolerance:
            return False
        if now.contradicts(baseline):
            return True
    return False


def _detectable(look: WindowResult, alphas: AlphaSplit, worst_case: bool) -> float:
    table = look.window.table
    noise = table.share(min(table.yn, table.ny))
    hidden = table.lost / (table.pairs + table.lost) if worst_case and table.lost else 0.0
    return min(1.0, hidden + detectable_gap(table.pairs, noise, alphas.at(look.window)))


def flip_rates(table: Table, doubt: int) -> tuple[float, float]:
    """The commoner flip's rate and the rarer's, as if `doubt` typical pairs had been seen too."""
    prior, pairs = TYPICAL_NOISE * doubt, table.pairs + doubt
    return (max(table.yn, table.ny) + prior) / pairs, (min(table.yn, table.ny) + prior) / pairs


def _pairs_needed(window: Window, rules: Rules, worst_case: bool) -> int | None:
    """How many more pairs like these would give a verdict, or None if no number would."""
    table, a = window.table, rules.alphas.at(window)
    if worst_case:
        return None
    up, down = flip_rates(table, _DOUBT)
    diverging = pairs_to_exceed(0, up, down, a)
    # At worst, each lost pair is a flip in the direction that its other side allows.
    hidden = table.share(table.ll + max(table.yl + table.ln, table.nl + table.ly))
    within = inf if table.patchy else pairs_to_exceed(-rules.tolerance, down, up + hidden, a)
    pairs = min(diverging, within)
    return None if pairs == inf else max(1, ceil(pairs) - table.pairs)
