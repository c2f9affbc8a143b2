"""The series of one scope and source, which share an error budget, a focus and a wallet."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from whoasks.stats import all_clear
from whoasks.stats.all_clear import Scanned
from whoasks.stats.census import CENSUS, Census
from whoasks.stats.checks import has_claim
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import Confirmation
from whoasks.stats.findings import AllClear, Findings, Gap, Stage, Summary, Trial
from whoasks.stats.focus import Suspects
from whoasks.stats.follow_up import Event, Staged, endings, lead_bar, opening
from whoasks.stats.gaps import Found, Rules
from whoasks.stats.leads import Lead, find_leads
from whoasks.stats.summary import summarise
from whoasks.stats.suspects import cancelling, pursued, rank, with_aim
from whoasks.stats.track import Single, Track
from whoasks.stats.trial_verdicts import conclude
from whoasks.stats.trials import compare, trial_alphas
from whoasks.stats.windows import AlphaSplit, PrefixSums
from whoasks.vocabulary import (
    ALL_TOPICS,
    BOTH,
    PLACEBO,
    REFUSAL,
    Contrast,
    History,
    Scope,
    Series,
    under,
)


class Family:
    def __init__(self, scope: Scope, source: str, config: AnalysisConfig) -> None:
        self.findings = Findings()
        self.suspects: Suspects = ()
        self.confirming: list[Confirmation] = []
        self.judge_shares: dict[Series, float] = {}
        self.events: list[Event] = []
        self.is_stale = False
        self._scope, self._source, self._config = scope, source, config
        self._is_trial = bool(config.candidate and source == config.candidate.name)
        self._alphas = AlphaSplit.of(config)
        self._places = {contrast: place for place, contrast in enumerate(config.contrasts())}
        self._tracks: dict[Series, Track] = {}
        self._contrasts: list[Track] = []  # in the config's order
        self._rules: dict[Series, Rules] = {}
        self._census = Census()
        self._today: date | None = None

    def __contains__(self, series: Series) -> bool:
        return series in self._tracks

    def track(self, series: Series) -> Track:
        """A new series starts every contrast of its measure over all traffic too."""
        if series not in self._tracks:
            for each in (series, *(self._series(series.measure, c) for c in self._places)):
                self._tracks.setdefault(each, Track(each))
            self._contrasts = []
        return self._tracks[series]

    def reassess(self, now: float, today: date, bucket: int | None) -> Iterator[None]:
        """`bucket` is the open one, or None where only whole series are read."""
        self._contrasts = self._contrasts or sorted(
            (track for track in self._tracks.values() if track.series.axis), key=self._place
        )
        if today != self._today:
            self._today, self._rules = today, {}
        singles: dict[Series, Single] = {}
        yield from self._assess_singles(singles, now)
        founds = [single.found for single in singles.values()]
        gaps = {series: single.found.gap for series, single in singles.items()}
        all_clears: dict[str, AllClear] = {}
        if self._config.scans and not self._is_trial:
            staged = [
                (each, each.stage(self._config, now))
                for track in self._contrasts
                for each in track.confirmations
            ]
            yield from self._add_scans(gaps, all_clears, founds, staged, now, bucket)
            yield from self._follow_up(gaps, founds, staged, now, bucket)
            self.suspects = pursued(founds)
        else:
            self.suspects = rank([(each.found, each.to_alert) for each in singles.values()])
        if (candidate := self._config.candidate) and candidate.aim:
            self.suspects = with_aim(self.suspects, candidate.aim)
        trials = []
        for trial in self._trials() if self._is_trial else ():
            trials.append(trial)
            yield
        shown = [gap for gap in gaps.values() if self._is_shown(gap)]
        self.findings = Findings(shown, list(self._summaries(shown, all_clears)), trials)
        self.judge_shares = {s: each.judge_share for s, each in singles.items() if each.judge_share}
        self.is_stale = False
        yield

    def _assess_singles(self, singles: dict[Series, Single], now: float) -> Iterator[None]:
        new_floors = {
            (track.series.topic, track.series.measure)
            for track in self._contrasts
            if track.series.axis == PLACEBO and not track.single
        }
        for track in self._contrasts:
            series, single = track.series, track.single
            # Only a series with excess flips is compared with the placebo.
            has_excess = track.sums.windows[-1].table.same
            if not single or (has_excess and (series.topic, series.measure) in new_floors):
                placebos = [
                    self._sums(self._series(series.measure, contrast, series.topic))
                    for contrast in self._places
                    if contrast.axis == PLACEBO
                ]
                single = track.assess(self._rules_of(series), placebos, self._config, now)
                yield
            singles[series] = single

    def _add_scans(
        self,
        gaps: dict[Series, Gap],
        all_clears: dict[str, AllClear],
        founds: list[Found],
        staged: Staged,
        now: float,
        bucket: int | None,
    ) -> Iterator[None]:
        config, census = self._config, self._census
        census.read(self._census_history(), self._period_start(staged, bucket), bucket)
        since = census.since
        dates: tuple[float | None, float | None] = None, None
        if census.first is not None:
            ended = (max(self._census_history().buckets) + 1) * config.bucket
            dates = census.first * config.bucket, min(now, ended)

        overall: dict[str, list[Scanned]] = defaultdict(list)
        for track in self._contrasts:
            series, rules = track.series, self._rules_of(track.series)
            period, singles = track.scan_sums.since(since), track.sums.since(since).table
            scanned = Scanned(gaps[series], track.scanned(rules), period, singles, rules)
            gaps[series] = all_clear.combined(scanned, config.alpha)
            if series.topic == ALL_TOPICS and BOTH not in series.axis:
                overall[series.measure].append(scanned)
            yield
        doubted = {series.measure for series in cancelling(founds)}
        doubted |= {s.measure for s, gap in gaps.items() if all_clear.forbids_all_clear(gap)}
        for measure, contrasts in overall.items():
            all_clears[measure] = found = all_clear.all_clear(
                contrasts,
                is_forbidden=measure in doubted,
                census=census.counts,
                dates=dates,
                bar=lead_bar(staged, config, now),
                config=config,
            )
            for each in contrasts if found.holds else ():
                gaps[each.single.series] = all_clear.cleared(gaps[each.single.series], each)
            yield

    def _follow_up(
        self,
        gaps: dict[Series, Gap],
        founds: list[Found],
        staged: Staged,
        now: float,
        bucket: int | None,
    ) -> Iterator[None]:
        config, since = self._config, self._period_start(staged, bucket)
        self.confirming = [each for each, stage in staged if stage is Stage.OPEN]
        self.events = []
        if all(gap.expired or not gap.total_pairs for gap in gaps.values()):
            return  # a record would pass for a probe
        strengths = {}
        for series, track in self._tracks.items():
            if not config.is_slice(series):
                strengths[series] = track.leads.read(track.history, since, bucket)
                yield
        counts = self._census_history().whole
        shares = {topic: n / counts["scans"] for topic, n in under(counts, "topic").items()}
        standing = {
            (c.series, c.sign) for c, stage in staged if stage in (Stage.OPEN, Stage.CONFIRMED)
        }

        def is_settled(lead: Lead) -> bool:
            gap = gaps.get(lead.series)
            is_known = (lead.series, lead.sign) in standing or bool(
                gap and gap.beyond_tolerance and gap.interval.estimate * lead.sign > 0
            )
            return is_known or self._rules_of(lead.series).expected(lead.sign) is not None

        ended = {found.gap.series for found in founds if found.has_ended and not found.gap.expired}
        self.events = endings(staged, ended, now)
        leads = find_leads(strengths, shares, standing, config)
        if not self.events and (opened := opening(leads, staged, is_settled, config, now)):
            self.events = [opened]

    def _period_start(self, staged: Staged, bucket: int | None) -> int | None:
        """Scans from before a fix say nothing of today."""
        if bucket is None:
            return None
        fixes = [each.ends[Stage.CLEARED] for each, stage in staged if stage is Stage.CLEARED]
        return max(all_clear.period_start(bucket), max(fixes, default=0) // self._config.bucket)

    def _is_shown(self, gap: Gap) -> bool:
        """A slice's lead that came to nothing is no finding."""
        if self._is_trial or not self._config.is_slice(gap.series) or has_claim(gap):
            return True
        stage = gap.confirmation.stage if gap.confirmation else Stage.DROPPED
        return stage is not Stage.DROPPED and not gap.expired

    def _summaries(self, gaps: list[Gap], all_clears: dict[str, AllClear]) -> Iterator[Summary]:
        contrasts, intersections = defaultdict(list), defaultdict(list)
        for gap in gaps:
            series = gap.series
            if BOTH in series.axis:
                intersections[series.measure].append(gap)
            elif series.topic == ALL_TOPICS:
                recent = self._tracks[series].recent(self._rules_of(series))
                contrasts[series.measure].append((gap, recent))
        for measure, own in contrasts.items():
            yield summarise(own, intersections[measure], all_clears.get(measure))

    def _trials(self) -> Iterator[Trial]:
        histories = {series: track.history for series, track in self._tracks.items()}
        comparisons = [
            compare(track.series, track.history.whole, self._rules_of(track.series))
            for track in self._contrasts
        ]
        yield from conclude(comparisons, histories, self._config)

    def _series(self, measure: str, contrast: Contrast, topic: str = ALL_TOPICS) -> Series:
        return self._config.series(self._scope, self._source, topic, measure, contrast)

    def _census_history(self) -> History:
        track = self._tracks.get(self._series(REFUSAL, CENSUS))
        return track.history if track else History()

    def _sums(self, series: Series) -> PrefixSums:
        return self._tracks[series].sums if series in self._tracks else PrefixSums()

    def _rules_of(self, series: Series) -> Rules:
        if series not in self._rules:
            assert self._today
            alphas = trial_alphas(series, self._config) if self._is_trial else self._alphas
            self._rules[series] = Rules.of(series, self._config, alphas, self._today)
        return self._rules[series]

    def _place(self, track: Track) -> tuple[object, ...]:
        """Measures, topics and contrasts as the config lists them, and then the rest by name."""
        series = track.series
        measures, topics = [*self._config.measures], [ALL_TOPICS, *self._config.topics]
        return (
            [*measures, series.measure].index(series.measure),
            series.measure,
            [*topics, series.topic].index(series.topic),
            series.topic,
            self._places.get(series.contrast, len(self._places)),
            series.contrast,
        )
