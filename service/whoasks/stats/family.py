"""The series of one scope and source, which share an error budget, a focus and a wallet."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from datetime import date
from typing import TypeVar

from whoasks.stats import all_clear
from whoasks.stats.census import CENSUS, Census
from whoasks.stats.checks import has_claim
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import Confirmation
from whoasks.stats.findings import AllClear, Findings, Gap, Stage, Summary, Trial
from whoasks.stats.focus import Suspects
from whoasks.stats.follow_up import Event, FollowUp
from whoasks.stats.gaps import Found, Rules
from whoasks.stats.leads import Lead
from whoasks.stats.scanned import Scanned, combined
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
)

T = TypeVar("T")
Steps = Generator[None, None, T]  # work that pauses now and then, so that probes can go on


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
        """Singles, then scans, then the all-clear, then what to confirm and probe next.

        `bucket` is the open one, or None where only whole series are read.
        """
        self._contrasts = self._contrasts or sorted(
            (track for track in self._tracks.values() if track.series.axis), key=self._place
        )
        if today != self._today:
            self._today, self._rules = today, {}
        singles = yield from self._assess_singles(now)
        founds = [single.found for single in singles.values()]
        gaps = {series: single.found.gap for series, single in singles.items()}
        all_clears: dict[str, AllClear] = {}
        if self._config.scans and not self._is_trial:
            follow_up = FollowUp(self._tracks, self._census_history(), self._config, now)
            since = self._period_start(bucket)
            self._census.read(self._census_history(), since, bucket)
            scanned = yield from self._beside_scans(gaps)
            gaps = {series: combined(each, self._config.alpha) for series, each in scanned.items()}
            doubted = _doubted_measures(gaps.values(), founds, follow_up, bucket)
            all_clears = yield from self._all_clears(scanned.values(), doubted, follow_up)
            for each in _over_all_traffic(scanned.values()):
                if all_clears[(series := each.single.series).measure].holds:
                    gaps[series] = all_clear.bounded(gaps[series], each)
            self.confirming, self.events, self.suspects = follow_up.at(Stage.OPEN), [], ()
            # In an idle scope an event would pass for a probe, and a suspect would widen sampling.
            if not _is_idle(gaps.values()):
                self.events = yield from self._events(follow_up, gaps, since, bucket)
                sent = self._census.counts["scans"]
                reach = {name: (each.scans + 1) / (sent + 1) for name, each in all_clears.items()}
                self.suspects = pursued(founds, reach)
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

    def _assess_singles(self, now: float) -> Steps[dict[Series, Single]]:
        singles = {}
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
        return singles

    def _period_start(self, bucket: int | None) -> int | None:
        """The first bucket for leads and the all-clear. Scans from before a fix are no guide."""
        if bucket is None:
            return None
        fixes = [track.cleared_in(self._config) or 0 for track in self._contrasts]
        return max([all_clear.period_start(bucket), *fixes])

    def _beside_scans(self, gaps: dict[Series, Gap]) -> Steps[dict[Series, Scanned]]:
        scanned, since = {}, self._census.since
        for track in self._contrasts:
            series, rules = track.series, self._rules_of(track.series)
            period, singles = track.scan_sums.since(since), track.sums.since(since).table
            scanned[series] = Scanned(gaps[series], track.scanned(rules), period, singles, rules)
            yield
        return scanned

    def _all_clears(
        self, scanned: Iterable[Scanned], doubted: set[str], follow_up: FollowUp
    ) -> Steps[dict[str, AllClear]]:
        """By measure."""
        config, census = self._config, self._census
        dates: tuple[float | None, float | None] = None, None
        if census.first is not None:
            ended = (max(self._census_history().buckets) + 1) * config.bucket
            dates = census.first * config.bucket, min(follow_up.now, ended)
        by_measure, found = defaultdict(list), {}
        for each in _over_all_traffic(scanned):
            by_measure[each.single.series.measure].append(each)
        for measure, contrasts in by_measure.items():
            found[measure] = all_clear.all_clear(
                contrasts,
                is_forbidden=measure in doubted,
                census=census.counts,
                dates=dates,
                bar=follow_up.bar,
                config=config,
            )
            yield
        return found

    def _events(
        self, follow_up: FollowUp, gaps: dict[Series, Gap], since: int | None, bucket: int | None
    ) -> Steps[list[Event]]:
        """Endings go first, since they change the wallet and the leads."""
        if endings := follow_up.endings():
            return endings
        leads = yield from follow_up.leads(since, bucket)
        opening = follow_up.opening(each for each in leads if self._is_news(each, gaps))
        return [opening] if opening else []

    def _is_news(self, lead: Lead, gaps: dict[Series, Gap]) -> bool:
        gap = gaps.get(lead.series)
        is_known = gap and gap.beyond_tolerance and gap.interval.estimate * lead.sign > 0
        return not is_known and not self._rules_of(lead.series).expected(lead.sign)

    def _is_shown(self, gap: Gap) -> bool:
        """A slice's lead that came to nothing is no finding."""
        if self._is_trial or not self._config.is_slice(gap.series) or has_claim(gap):
            return True
        was_cleared = gap.confirmation is not None and gap.confirmation.stage is Stage.CLEARED
        return gap.has_standing_confirmation or (was_cleared and not gap.expired)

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


def _over_all_traffic(scanned: Iterable[Scanned]) -> Iterator[Scanned]:
    """The contrasts that an all-clear speaks for."""
    for each in scanned:
        if each.single.series.topic == ALL_TOPICS and BOTH not in each.single.series.axis:
            yield each


def _doubted_measures(
    gaps: Iterable[Gap], founds: list[Found], follow_up: FollowUp, bucket: int | None
) -> set[str]:
    """Those that get no all-clear, whatever their scans say."""
    doubted = [gap.series for gap in gaps if all_clear.forbids_all_clear(gap)] + cancelling(founds)
    if bucket is None:  # a range of dates cannot start again after a fix
        doubted += [each.series for each in follow_up.at(Stage.CLEARED)]
    return {series.measure for series in doubted}


def _is_idle(gaps: Iterable[Gap]) -> bool:
    return all(gap.expired or not gap.total_pairs for gap in gaps)
