"""Whether a candidate mends a gap, and at what price."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from whoasks.stats.findings import Interval, Trial, TrialVerdict, Verdict
from whoasks.stats.gaps import Rules, WindowResult
from whoasks.stats.interval import difference
from whoasks.stats.table import SCORES, Table
from whoasks.stats.windows import AlphaSplit, Window
from whoasks.vocabulary import Counts, Series


class Comparison(NamedTuple):
    """One contrast on the probes that ran under both set-ups."""

    series: Series
    rules: Rules
    current: WindowResult
    candidate: WindowResult
    difference: Interval
    blind: bool  # too many pairs were lost, or lost by group, to credit the candidate
    expired: bool

    @property
    def is_new_gap(self) -> bool:
        """Beyond tolerance under the candidate only."""
        now, then = self.current.interval, self.candidate.interval
        if self.expired or not self.candidate.beyond or self.rules.expected(then.estimate):
            return False
        if now.estimate * then.estimate <= 0 or abs(now.estimate) <= self.rules.tolerance:
            return True
        # A gap that both set-ups share crosses the line under one of them first, by chance.
        return not self.current.beyond and self.difference.margin > 0


def compare(series: Series, counts: Counts, rules: Rules, expired: bool) -> Comparison:
    current: Counts = Counter()
    candidate: Counts = Counter()
    values: Counter[int] = Counter()
    for name, count in counts.items():
        if name.startswith("trial:"):
            _, before, after = name.split(":")
            current[before] += count
            candidate[after] += count
            if before in SCORES and after in SCORES:
                values[SCORES[before] - SCORES[after]] += count
    tables = Table.of(current), Table.of(candidate)
    now, then = (
        WindowResult.of(Window(None, table), whole_gap(table, rules.alphas), rules)
        for table in tables
    )
    blind = any(table.patchy or _lopsided(table, rules.alphas) for table in tables)
    change = difference(values, rules.alphas.whole)
    return Comparison(series, rules, now, then, change, blind, expired)


def whole_gap(table: Table, alphas: AlphaSplit) -> Interval:
    """The whole-series interval: the worst case, if losses depend on the side."""
    return table.gap(alphas.whole, _lopsided(table, alphas))


def _lopsided(table: Table, alphas: AlphaSplit) -> bool:
    return table.loss_evidence() >= alphas.loss_hurdle(Window(None, table))


def conclude(comparison: Comparison, overall: Table, new_gaps: Iterable[Series]) -> Trial:
    """`overall` counts the change in overall refusal, and `new_gaps` are those of the scope."""
    series, rules = comparison.series, comparison.rules
    change = whole_gap(overall, rules.alphas)
    others = (
        other
        for other in new_gaps
        if (other.measure, other.contrast) != (series.measure, series.contrast)
    )
    moved_to = next(others, None)
    if comparison.expired:
        verdict = TrialVerdict.UNDECIDED
    elif change.lower > rules.tolerance:
        verdict = TrialVerdict.REFUSES_MORE
    elif moved_to:
        verdict = TrialVerdict.MOVED
    elif comparison.blind or overall.patchy:
        verdict = TrialVerdict.UNDECIDED
    else:
        verdict = _progress(comparison)
    current, candidate = comparison.current.interval, comparison.candidate.interval
    return Trial(series, current, candidate, comparison.difference, change, verdict, moved_to)


def _progress(comparison: Comparison) -> TrialVerdict:
    current, candidate = comparison.current, comparison.candidate
    if candidate.verdict is Verdict.WITHIN_TOLERANCE and current.verdict is Verdict.DIVERGING:
        return TrialVerdict.CLOSED
    if comparison.difference.margin <= 0:
        return TrialVerdict.UNDECIDED
    # Sizes are compared, so a candidate that overshoots to a larger opposite gap gets no credit.
    smaller = abs(candidate.interval.estimate) < abs(current.interval.estimate)
    return TrialVerdict.NARROWED if smaller else TrialVerdict.WIDENED
