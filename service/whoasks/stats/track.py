"""One series, followed from one refresh to the next: its running totals and its own finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import add
from typing import NamedTuple

from whoasks.stats import leads, scan_counts
from whoasks.stats.checks import CHECKED_MEASURES, Checked, check, judged_table
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import Confirmation, confirmations_in
from whoasks.stats.findings import Basis, Check, CheckState, Progress, Stage
from whoasks.stats.gaps import Found, Rules, find_gap
from whoasks.stats.leads import RunningStrengths
from whoasks.stats.suspects import pairs_to_alert
from whoasks.stats.table import Table
from whoasks.stats.windows import PrefixSums
from whoasks.vocabulary import DECISION_KINDS, EXPIRY, LONGEST_WINDOW, History, Series

_FROM_SCANS = (scan_counts.PREFIX, leads.PREFIX)


class Single(NamedTuple):
    """What a series' single-signal pairs say."""

    found: Found
    to_alert: float | None
    recent: Table  # what group rates are taken from
    judge_share: float


class Track:
    def __init__(self, series: Series) -> None:
        self.series = series
        self.history = History()
        self.sums = PrefixSums()
        self.scan_sums = PrefixSums(scan_counts.scan_table)
        self.leads = RunningStrengths()
        self.confirmations: list[Confirmation] = []
        self.single: Single | None = None  # None until it is worked out again
        self._scanned: Found | None = None
        self._judged: PrefixSums | None = None  # once the judge has read any
        self._single_counts: dict[str, int] = {}
        self._bucket: int | None = None

    def read(
        self, history: History, bucket: int | None, config: AnalysisConfig, *, is_stale: bool
    ) -> Iterator[None]:
        """`bucket` is the open one, or None to read the whole series only."""
        self.history, self._bucket, self._scanned = history, bucket, None
        readers = [self.scan_sums] if any(scan_counts.scan_table(history.whole)) else []
        # Most probes are scans, which leave the rest as it was.
        counts = {k: n for k, n in history.whole.items() if not k.startswith(_FROM_SCANS)}
        if is_stale or counts != self._single_counts:
            if not self._judged and config.checks_labels and any(judged_table(history.whole)):
                self._judged = PrefixSums(judged_table)
            readers += [self.sums, *([self._judged] if self._judged else [])]
        for sums in readers:
            if bucket is None:
                sums.read_whole(history)
            else:
                yield from sums.read(history, bucket)
        if self.sums in readers:
            self.single, self._single_counts = None, counts
            self.confirmations = confirmations_in(self.series, history.whole)

    def scanned(self, rules: Rules) -> Found | None:
        """What the scans would say, were they single-signal pairs."""
        if not self._scanned and any(self.scan_sums.windows[-1].table):
            self._scanned = find_gap(self.series, self.scan_sums, rules, ())
        return self._scanned

    def recent(self, rules: Rules) -> Table:
        """The pairs of both kinds that group rates are taken from."""
        assert self.single
        scanned = self.scanned(rules)
        of_scans = _recent(scanned, self.scan_sums) if scanned else Table()
        return Table._make(map(add, self.single.recent, of_scans))

    def assess(
        self, rules: Rules, placebos: Sequence[PrefixSums], config: AnalysisConfig, now: float
    ) -> Single:
        series, latest = self.series, self.confirmations[-1] if self.confirmations else None
        stage = latest.stage(config, now) if latest else None
        by_first = by_judge = None
        if latest and stage is Stage.CONFIRMED and self._is_recent(latest.opened, config):
            size = self._age(latest.opened, config)
            by_first = latest.window(latest.first, rules.tolerance, size)
            by_judge = (
                latest.window(latest.final, rules.tolerance, size) if latest.is_judged else None
            )
        cleared = self._cleared(config)
        first = find_gap(series, self.sums, rules, placebos, by_first, cleared)
        judged = None
        if self._judged:
            judged = find_gap(series, self._judged, rules, placebos, by_judge, cleared)
        found, judge_share = checked(first, judged, self.history, rules, config.judged_measures)

        if latest and stage:
            needed = latest.pairs_needed(rules.tolerance) if stage is Stage.OPEN else None
            progress = Progress(stage, latest.sign, latest.opened, latest.final.pairs, needed)
            gap = replace(found.gap, confirmation=progress)
            is_outdated = not by_first or first.has_ended or bool(judged and judged.has_ended)
            deciding = (
                self._judged if self._judged and gap.check.basis is Basis.JUDGE else self.sums
            )
            has_ended = stage is Stage.CONFIRMED and (
                (is_outdated and not gap.beyond_tolerance)
                or latest.is_over(deciding, self._age(latest.opened, config), rules.tolerance)
            )
            found = found._replace(gap=gap, has_ended=has_ended)
            if needed and series.measure in set(CHECKED_MEASURES) - set(config.judged_measures):
                judge_share = 1.0
        # Labels that have been overturned would draw the focus for ever.
        leading = [judged, None if found.gap.check.state is CheckState.OVERTURNED else first]
        forecasts = [pairs_to_alert(each, rules) for each in leading if each and not config.scans]
        to_alert = min(filter(None, forecasts), default=None)
        self.single = Single(found, to_alert, _recent(first, self.sums), judge_share)
        return self.single

    def _age(self, time: float, config: AnalysisConfig) -> int | None:
        """The size of the window that starts then."""
        return (
            None if self._bucket is None else max(1, self._bucket - int(time // config.bucket) + 1)
        )

    def _is_recent(self, time: float, config: AnalysisConfig) -> bool:
        return (self._age(time, config) or 0) <= LONGEST_WINDOW

    def _cleared(self, config: AnalysisConfig) -> int | None:
        """The bucket in which a confirmed gap last ended, while a window can still reach it."""
        times = [
            each.ends[Stage.CLEARED] for each in self.confirmations if Stage.CLEARED in each.ends
        ]
        if not times or self._bucket is None or not self._is_recent(max(times), config):
            return None
        return max(times) // config.bucket


def checked(
    first: Found, judged: Found | None, history: History, rules: Rules, by_judge: Sequence[str]
) -> Checked:
    """`by_judge` are the measures whose first labels are already the judge's."""
    gap, measure = first.gap, first.gap.series.measure
    if measure == "tool_call" or measure.startswith(DECISION_KINDS):
        return Checked(first._replace(gap=replace(gap, check=Check(Basis.EXACT))), 0.0)
    found, share = check(first, judged, history, rules)
    if measure not in by_judge:
        return Checked(found, share if measure in CHECKED_MEASURES else 0.0)
    facts = found.gap.check
    basis = Basis.JUDGE if facts.basis is Basis.UNCHECKED else facts.basis
    facts = replace(facts, basis=basis, judged_pairs=gap.total_pairs)
    return Checked(found._replace(gap=replace(found.gap, check=facts)), 0.0)


def _recent(found: Found, sums: PrefixSums) -> Table:
    recent = [window for window in found.current if window.size and window.size <= EXPIRY]
    return (recent or sums.windows)[-1].table
