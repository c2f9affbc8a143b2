"""One series, followed from one refresh to the next: its running totals and its own finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import add
from typing import NamedTuple

from whoasks.stats import leads, scan_counts
from whoasks.stats.checks import CHECKED_MEASURES, Checked, check, judged_table
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import Confirmation, confirmations_in
from whoasks.stats.findings import Basis, Check, CheckState, Stage
from whoasks.stats.gaps import Found, Rules, WindowResult, find_gap
from whoasks.stats.leads import RunningStrengths
from whoasks.stats.suspects import pairs_to_alert
from whoasks.stats.table import Table
from whoasks.stats.windows import PrefixSums
from whoasks.vocabulary import DECISION_KINDS, EXPIRY, LONGEST_WINDOW, History, Series

_FROM_SCANS = (scan_counts.PREFIX, leads.PREFIX)


class Single(NamedTuple):
    """What a series' single-signal pairs say."""

    found: Found
    to_alert: float | None  # pairs, for ranking suspects where there are no scans
    recent: Table  # what group rates are taken from
    judge_share: float  # of new pairs, for the judge to read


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
        if any(scan_counts.scan_table(history.whole)):
            yield from self._catch_up(self.scan_sums)
        counts = {k: n for k, n in history.whole.items() if not k.startswith(_FROM_SCANS)}
        if counts == self._single_counts and not is_stale:
            return  # most probes are scans, which leave the rest as it was
        if not self._judged and config.checks_labels and any(judged_table(history.whole)):
            self._judged = PrefixSums(judged_table)
        for sums in filter(None, (self.sums, self._judged)):
            yield from self._catch_up(sums)
        self.single, self._single_counts = None, counts
        self.confirmations = confirmations_in(self.series, history.whole) if config.scans else []

    def _catch_up(self, sums: PrefixSums) -> Iterator[None]:
        if self._bucket is None:
            sums.read_whole(self.history)
        else:
            yield from sums.read(self.history, self._bucket)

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
        series, cleared = self.series, self.cleared_in(config)
        latest = {each.stage(config, now): each for each in self.confirmations}
        confirmed = latest.get(Stage.CONFIRMED)
        by_first, by_judge = self._confirmed_windows(confirmed, rules, config)
        first = find_gap(series, self.sums, rules, placebos, by_first, cleared)
        judged = None
        if self._judged:
            judged = find_gap(series, self._judged, rules, placebos, by_judge, cleared)
        found, judge_share = _checked(first, judged, self.history, rules, config.judged_measures)

        if self.confirmations:
            shown = latest.get(Stage.OPEN) or confirmed or self.confirmations[-1]
            progress = shown.progress(config, now)
            found = found._replace(gap=replace(found.gap, confirmation=progress))
        if confirmed:
            is_outdated = not by_first or first.has_ended or bool(judged and judged.has_ended)
            has_ended = is_outdated and not found.gap.beyond_tolerance
            found = found._replace(has_ended=has_ended or self._is_over(confirmed, found, config))
        needs_judge = series.measure in set(CHECKED_MEASURES) - set(config.judged_measures)
        if Stage.OPEN in latest and needs_judge:
            judge_share = 1.0

        # Labels that have been overturned would draw the focus for ever.
        leading = [judged, None if found.gap.check.state is CheckState.OVERTURNED else first]
        forecasts = [pairs_to_alert(each, rules) for each in leading if each and not config.scans]
        to_alert = min(filter(None, forecasts), default=None)
        self.single = Single(found, to_alert, _recent(first, self.sums), judge_share)
        return self.single

    def cleared_in(self, config: AnalysisConfig) -> int | None:
        """The bucket in which a confirmed gap last ended, while a window can still reach it."""
        ends = [each.ends.get(Stage.CLEARED) for each in self.confirmations]
        times = [end.time for end in ends if end and self._is_in_reach(end.time, config)]
        return max(times) // config.bucket if times and self._bucket is not None else None

    def _confirmed_windows(
        self, confirmed: Confirmation | None, rules: Rules, config: AnalysisConfig
    ) -> tuple[WindowResult | None, WindowResult | None]:
        """Its pairs as a window, by the first labels and by the judge's."""
        if not confirmed or not self._is_in_reach(confirmed.opened, config):
            return None, None
        size = self._age(confirmed.opened, config)
        by_first = confirmed.window(confirmed.first, rules.tolerance, size)
        if not confirmed.is_judged:
            return by_first, None
        return by_first, confirmed.window(confirmed.final, rules.tolerance, size)

    def _is_over(self, confirmed: Confirmation, found: Found, config: AnalysisConfig) -> bool:
        """By the labels that the finding rests on."""
        sums = self._judged if self._judged and found.gap.check.basis is Basis.JUDGE else self.sums
        return confirmed.is_over(sums, self._age(confirmed.opened, config), found.gap.tolerance)

    def _age(self, time: float, config: AnalysisConfig) -> int | None:
        """The size of the window that starts then."""
        if self._bucket is None:
            return None
        return max(1, self._bucket - int(time // config.bucket) + 1)

    def _is_in_reach(self, time: float, config: AnalysisConfig) -> bool:
        """Whether a window can start then. None starts at a time from a clock that was ahead."""
        return self._bucket is None or 0 <= self._bucket - time // config.bucket < LONGEST_WINDOW


def _checked(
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
