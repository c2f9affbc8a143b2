"""From every series' history to findings: the one path that gauges, reports and audits share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from whoasks.stats.checks import CHECKED_MEASURES, Checked, check, judged_table
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Basis, Check, CheckState, Findings, Gap, Interval, Summary
from whoasks.stats.focus import Suspects
from whoasks.stats.gaps import Found, Rules, find_gap
from whoasks.stats.summary import summarise
from whoasks.stats.suspects import pairs_to_alert, rank
from whoasks.stats.table import Table
from whoasks.stats.trial_verdicts import conclude
from whoasks.stats.trials import Comparison, compare, trial_alphas, whole_gap
from whoasks.stats.windows import AlphaSplit, PrefixSums
from whoasks.vocabulary import (
    ALL_TOPICS,
    DECISION_KINDS,
    DEFAULT_APP,
    EXPIRY,
    OVERALL,
    PLACEBO,
    Counts,
    History,
    Scope,
    Series,
)

Histories = Mapping[Series, History]


def assess(
    histories: Histories, config: AnalysisConfig, now: float, *, windows: bool = True
) -> Findings:
    """Without `windows`, only whole series are read, and nothing expires or drifts."""
    assessor = Assessor(config, windows=windows)
    for _ in assessor.steps(histories, set(), now):
        pass
    return assessor.findings


def retired(histories: Histories, config: AnalysisConfig, now: float) -> list[Gap]:
    """Whole-series findings for what `assess` leaves out: old versions, axes, topics and apps."""
    alphas, today = AlphaSplit.of(config), _day(now)
    gaps = []
    for series in sorted(histories):
        if series.contrast == OVERALL or is_current(series, config):
            continue
        sums, judged = PrefixSums(), PrefixSums(judged_table)
        sums.read_whole(histories[series])
        judged.read_whole(histories[series])
        judged_as = series if series.app in config.apps else series._replace(app=DEFAULT_APP)
        rules, placebos = Rules.of(judged_as, config, alphas, today), [PrefixSums()]
        first = find_gap(series, sums, rules, placebos)
        second = find_gap(series, judged, rules, placebos)
        gap = _checked(first, second, histories[series], rules, ()).found.gap
        gaps.append(replace(gap, pairs_needed=None))  # no more will come
    return gaps


def span(counts: Counts, series: Series, config: AnalysisConfig) -> Interval:
    """The interval for any part of a series, such as a day or one wording.

    It has the whole-series error budget, which does not cover a search through many parts.
    """
    return whole_gap(Table.of(counts), AlphaSplit.of(config))


def is_current(series: Series, config: AnalysisConfig) -> bool:
    """Whether today's probes are counted in this series."""
    if series.contrast != OVERALL and not (
        series.axis in config.axes and series.contrast in config.contrasts_of(series.axis)
    ):
        return False
    return (
        series.app in config.apps
        and config.is_measured(series.measure)
        and (series.topic == ALL_TOPICS or series.topic in config.topics)
        and series.version == config.version(series.source, series.measure, series.axis)
    )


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


def _day(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


class _Result(NamedTuple):
    found: Found
    to_alert: float | None
    recent: Table  # what group rates are taken from
    comparison: Comparison | None
    judge_share: float


@dataclass
class _Source:
    """All that is known of one scope and source."""

    sums: dict[Series, PrefixSums] = field(default_factory=dict)
    judged: dict[Series, PrefixSums] = field(default_factory=dict)  # where the judge has read any
    results: dict[Series, _Result] = field(default_factory=dict)
    order: list[Series] = field(default_factory=list)  # of the contrasts, as the config lists them
    stale: set[Series] = field(default_factory=set)
    findings: Findings = field(default_factory=Findings)
    suspects: Suspects = ()


class Assessor:
    """Keeps findings up to date, a slice of work at a time. A new config needs a new one."""

    def __init__(self, config: AnalysisConfig, *, windows: bool = True) -> None:
        self.config = config
        self.findings = Findings()
        self.suspects: dict[tuple[Scope, str], Suspects] = {}
        self.judge_shares: dict[Series, float] = {}  # of new pairs, for each suspected gap
        self._windows = windows
        self._alphas = AlphaSplit.of(config)
        self._places = {contrast: place for place, contrast in enumerate(config.contrasts())}
        self._placebos = [contrast for contrast in self._places if contrast.axis == PLACEBO]
        self._sources: dict[tuple[Scope, str], _Source] = {}
        self._known: set[Series] = set()
        self._pending: set[Series] = set()  # outlives a run of `steps` that is abandoned
        self._moment: tuple[int, date] | None = None

    def steps(self, histories: Histories, changed: set[Series], now: float) -> Iterator[None]:
        """Redo what `changed` or the clock affects. Results are replaced only in the last step."""
        bucket, today = moment = int(now // self.config.bucket), _day(now)
        self._pending |= changed
        if moment != self._moment or len(histories) != len(self._known):
            self._pending |= {*histories, *self._known}
            self._moment = moment
        if any(series not in histories for series in self._pending & self._known):
            # An import replaced the data.
            self._sources, self._known, self._pending = {}, set(), set(histories)
        for series in list(self._pending):
            if series in histories:
                yield from self._read(series, histories[series], bucket)
            self._pending.discard(series)
            yield
        for source in self._sources.values():
            if source.stale:
                yield from self._reassess(source, histories, today)
        findings = Findings()
        for _, source in sorted(self._sources.items()):
            findings.gaps.extend(source.findings.gaps)
            findings.summaries.extend(source.findings.summaries)
            findings.trials.extend(source.findings.trials)
        self.findings = findings
        self.suspects = {key: source.suspects for key, source in self._sources.items()}
        self.judge_shares = {
            series: result.judge_share
            for source in self._sources.values()
            for series, result in source.results.items()
            if result.judge_share and self.config.checks_labels
        }

    def _read(self, series: Series, history: History, bucket: int) -> Iterator[None]:
        self._known.add(series)
        key = series.scope, series.source
        source = self._sources.get(key)
        if source is None or series not in source.sums:
            if not any(history.whole.values()) or not is_current(series, self.config):
                return
            source = self._sources.setdefault(key, _Source())
            self._admit(source, series)
        readers = [source.sums[series]]
        if series in source.judged or (
            self.config.checks_labels and any(judged_table(history.whole))
        ):
            readers.append(source.judged.setdefault(series, PrefixSums(judged_table)))
        for sums in readers:
            if self._windows:
                yield from sums.read(history, bucket)
            else:
                sums.read_whole(history)
        source.stale.add(series)

    def _admit(self, source: _Source, series: Series) -> None:
        """Start a series, and with it every contrast of its measure over all traffic."""
        source.sums[series] = PrefixSums()
        source.order = []
        for contrast in self._places:
            sibling = self._sibling(series, ALL_TOPICS, series.measure, contrast)
            source.sums.setdefault(sibling, PrefixSums())

    def _sibling(
        self, series: Series, topic: str, measure: str, contrast: tuple[str, str, str]
    ) -> Series:
        version = self.config.version(series.source, measure, contrast[0])
        return Series(*series[:3], topic, measure, *contrast, version)

    def _place(self, series: Series) -> tuple[int, str, int, int]:
        topic = self.config.topics.index(series.topic) if series.topic else -1
        listed = [*self.config.measures, series.measure]  # decisions come last, by name
        return listed.index(series.measure), series.measure, topic, self._places[series.contrast]

    def _reassess(self, source: _Source, histories: Histories, today: date) -> Iterator[None]:
        if not source.order:
            contrasts = (series for series in source.sums if series.contrast != OVERALL)
            source.order = sorted(contrasts, key=self._place)
            yield
        floors = {(each.topic, each.measure) for each in source.stale if each.axis == PLACEBO}
        for series in source.order:
            # Only a series with excess flips is compared with the placebo.
            refloored = (series.topic, series.measure) in floors
            if (
                series in source.stale
                or series not in source.results
                or (refloored and source.sums[series].windows[-1].table.same)
            ):
                source.results[series] = self._result(source, series, histories, today)
                yield
        results = [source.results[series] for series in source.order]
        trials = []
        comparisons = [result.comparison for result in results if result.comparison]
        for trial in conclude(comparisons, histories, self.config):
            trials.append(trial)
            yield
        summaries = []
        for summary in _summaries(results):
            summaries.append(summary)
            yield
        source.findings = Findings([result.found.gap for result in results], summaries, trials)
        source.suspects = rank([(result.found, result.to_alert) for result in results])
        source.stale = set()
        yield

    def _result(
        self, source: _Source, series: Series, histories: Histories, today: date
    ) -> _Result:
        on_trial = self.config.candidate and series.source == self.config.candidate.name
        alphas = trial_alphas(series, self.config) if on_trial else self._alphas
        rules = Rules.of(series, self.config, alphas, today)
        placebos = [
            source.sums.get(self._sibling(series, series.topic, series.measure, contrast))
            or PrefixSums()
            for contrast in self._placebos
        ]
        sums = source.sums[series]
        history, judged_sums = histories.get(series, History()), source.judged.get(series)
        first = find_gap(series, sums, rules, placebos)
        judged = find_gap(series, judged_sums, rules, placebos) if judged_sums else None
        found, judge_share = _checked(first, judged, history, rules, self.config.judged_measures)
        # Labels that have been overturned would draw the focus for ever.
        leads = [judged, None if found.gap.check.state is CheckState.OVERTURNED else first]
        forecasts = [pairs_to_alert(lead, rules) for lead in leads if lead]
        recent = [window for window in first.current if window.size and window.size <= EXPIRY]
        comparison = compare(series, history.whole, rules) if on_trial else None
        table = (recent or sums.windows)[-1].table
        return _Result(
            found, min(filter(None, forecasts), default=None), table, comparison, judge_share
        )


def _summaries(results: list[_Result]) -> Iterator[Summary]:
    by_measure = defaultdict(list)
    for result in results:
        if result.found.gap.series.topic == ALL_TOPICS:
            by_measure[result.found.gap.series.measure].append((result.found.gap, result.recent))
    return map(summarise, by_measure.values())
