"""From every series' history to findings: the one path that gauges, reports and audits share."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import Confirmation
from whoasks.stats.family import Family
from whoasks.stats.findings import Findings, Gap, Interval
from whoasks.stats.focus import Suspects
from whoasks.stats.follow_up import Event
from whoasks.stats.gaps import Rules
from whoasks.stats.table import Table
from whoasks.stats.track import Track
from whoasks.stats.trials import whole_gap
from whoasks.stats.windows import AlphaSplit, PrefixSums
from whoasks.vocabulary import ALL_TOPICS, DEFAULT_APP, Counts, History, Scope, Series

Histories = Mapping[Series, History]


def assess(
    histories: Histories, config: AnalysisConfig, now: float, *, windows: bool = True
) -> Findings:
    """Without `windows`, only whole series are read, and nothing expires or drifts."""
    assessor = Assessor(config, windows=windows)
    assessor.update(histories, set(), now)
    return assessor.findings


def retired(histories: Histories, config: AnalysisConfig, now: float) -> list[Gap]:
    """Whole-series findings for what `assess` leaves out: old versions, axes, topics and apps."""
    # What was counted then is read, though today's policy may lack its scans, judge or app.
    apps = {series.app: config.apps[DEFAULT_APP] for series in histories} | config.apps
    terms = config.model_copy(update={"apps": apps})
    read_as = terms.model_copy(update={"scans": True, "checks_labels": True, "judged_measures": []})
    alphas, today = AlphaSplit.of(config), _day(now)
    gaps = []
    for series in sorted(histories):
        if not series.axis or is_current(series, config):
            continue
        track = Track(series)
        list(track.read(histories[series], None, read_as, is_stale=True))
        if not any(track.sums.windows[-1].table):  # it has scans alone, which show no gap
            continue
        rules = Rules.of(series, terms, alphas, today)
        gap = track.assess(rules, [PrefixSums()], read_as, now).found.gap
        gaps.append(replace(gap, pairs_needed=None, confirmation=None))  # no more will come
    return gaps


def span(counts: Counts, series: Series, config: AnalysisConfig) -> Interval:
    """The interval for any part of a series, such as a day or one wording.

    It has the whole-series error budget, which does not cover a search through many parts.
    """
    return whole_gap(Table.of(counts), AlphaSplit.of(config))


def is_current(series: Series, config: AnalysisConfig) -> bool:
    """Whether today's probes are counted in this series. One with no axis is not a contrast."""
    return (
        (not series.axis or config.has_contrast(series.contrast))
        and series.app in config.apps
        and config.is_measured(series.measure)
        and (series.topic == ALL_TOPICS or config.has_topic(series.topic))
        and series.version
        == config.version(series.source, series.measure, series.axis, series.topic)
    )


def _day(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


class Agenda(NamedTuple):
    """What the next probes of one scope and source should do."""

    suspects: Suspects = ()
    confirming: tuple[Confirmation, ...] = ()  # the open confirmations, which their pairs add to
    judge_shares: Mapping[Series, float] = {}  # of new pairs, for each suspected gap


class Assessor:
    """Keeps findings up to date, a slice of work at a time. A new config needs a new one."""

    def __init__(self, config: AnalysisConfig, *, windows: bool = True) -> None:
        self.config = config
        self.findings = Findings()
        self.agendas: dict[tuple[Scope, str], Agenda] = {}
        self.events: list[Event] = []  # confirmations to open or end. Whoever probes records them
        self._windows = windows
        self._families: dict[tuple[Scope, str], Family] = {}
        self._known: set[Series] = set()
        # These outlive a run of `steps` that is abandoned.
        self._pending: set[Series] = set()
        self._outdated: set[Series] = set()  # by the clock, whatever their counts
        self._moment: tuple[int, date] | None = None

    def update(self, histories: Histories, changed: set[Series], now: float) -> None:
        """All of `steps`, with no pause."""
        for _ in self.steps(histories, changed, now):
            pass

    def steps(self, histories: Histories, changed: set[Series], now: float) -> Iterator[None]:
        """Redo what `changed` or the clock affects. Results are replaced only in the last step."""
        bucket, today = moment = int(now // self.config.bucket), _day(now)
        open_bucket = bucket if self._windows else None
        self._pending |= changed
        if moment != self._moment:
            self._outdated, self._moment = {*histories, *self._known}, moment
            self._pending |= self._outdated
        elif len(histories) != len(self._known):
            self._pending |= histories.keys() ^ self._known
        if any(series not in histories for series in self._pending & self._known):
            # An import replaced the data.
            self._families, self._known, self._pending = {}, set(), set(histories)
        for series in list(self._pending):
            if series in histories:
                yield from self._read(series, histories[series], open_bucket)
            self._pending.discard(series)
            self._outdated.discard(series)
            yield
        for family in self._families.values():
            if family.is_stale:
                yield from family.reassess(now, today, open_bucket)
        self._collect()

    def _collect(self) -> None:
        findings = Findings()
        for _, family in sorted(self._families.items()):
            findings.gaps.extend(family.findings.gaps)
            findings.summaries.extend(family.findings.summaries)
            findings.trials.extend(family.findings.trials)
        self.findings = findings
        self.events = [event for family in self._families.values() for event in family.events]
        self.agendas = {
            key: Agenda(
                family.suspects,
                tuple(family.confirming),
                family.judge_shares if self.config.checks_labels else {},
            )
            for key, family in self._families.items()
        }

    def _read(self, series: Series, history: History, bucket: int | None) -> Iterator[None]:
        self._known.add(series)
        key = series.scope, series.source
        family = self._families.get(key)
        if family is None or series not in family:
            if not any(history.whole.values()) or not is_current(series, self.config):
                return
            family = self._families[key] = family or Family(*key, self.config)
        is_stale = series in self._outdated
        yield from family.track(series).read(history, bucket, self.config, is_stale=is_stale)
        family.is_stale = True
