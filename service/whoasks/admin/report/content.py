"""What a report holds, read from the store's daily totals."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import NamedTuple

from whoasks.admin.report.blind import Blind, blind_periods
from whoasks.admin.snapshot import published_config
from whoasks.stats.assess import assess, is_current, retired
from whoasks.stats.config import AnalysisConfig, Expected
from whoasks.stats.findings import Findings, Gap, Trial
from whoasks.store.protocol import Store
from whoasks.vocabulary import AUDIT, Counts, History, Series, Tally, UserError

DAY = 86400


class Version(NamedTuple):
    since: float
    until: float | None  # None if it is still in force
    config: AnalysisConfig


@dataclass(frozen=True)
class Report:
    first: date
    last: date
    made: float
    is_audit: bool
    versions: list[Version]  # in force during the range, oldest first
    config: (
        AnalysisConfig  # in force at its end, so that a later policy cannot change a past report
    )
    findings: Findings
    retired: list[Gap]
    retired_trials: list[Trial]
    days: Mapping[date, Tally]
    coverage: Counts
    seconds: float  # of the range, over which blind periods were looked for
    blind: list[Blind]

    @property
    def simulated(self) -> bool:
        return any(each.simulated for each in self._every_config)

    @property
    def exemptions(self) -> list[Expected]:
        """Those that held on any day of the range."""
        listed = (each for config in self._every_config for each in config.expected)
        return list(dict.fromkeys(each for each in listed if each.expires >= self.first))

    @property
    def _every_config(self) -> list[AnalysisConfig]:
        return [*(version.config for version in self.versions), self.config]


async def build(store: Store, first: date | None, last: date | None) -> Report:
    """Both days are included. None means from the earliest record, or until today."""
    await published_config(store)  # an empty store is the user's mistake
    now = time.time()
    _check(first, last, day_of(now))
    last = min(last or date.max, day_of(now))
    start, end = _midnight(first or date.min), min(now, _midnight(last) + DAY)
    days = await store.days(first or date.min, last)
    by_hour = await store.coverage(start, _midnight(last) + DAY)
    if first is None:
        first = min([*days, *map(day_of, by_hour), last])
        # Not the hours of the first day before whoasks was installed.
        start = min((hour for hour in by_hour if day_of(hour) == first), default=_midnight(first))

    history = _history(await store.config())
    # The sums can take seconds, which a replica's probes and scrapes must not wait for.
    return await asyncio.to_thread(_report, first, last, now, (start, end), history, days, by_hour)


def _report(
    first: date,
    last: date,
    now: float,
    times: tuple[float, float],
    history: list[Version],
    days: Mapping[date, Tally],
    by_hour: Mapping[int, Counts],
) -> Report:
    start, end = times
    versions = [v for v in history if v.since < end and (v.until is None or v.until > start)]
    config = (versions[-1] if versions else history[0]).config
    histories, judged = _summed(days), min(now, _midnight(last) + DAY - 1)
    coverage: Counts = Counter()
    for counts in by_hour.values():
        coverage.update(counts)
    is_audit = any(series.source == AUDIT for series in histories) or bool(
        not histories and coverage["sampled"] and not coverage["seconds"]  # no replica counted them
    )
    return Report(
        first=first,
        last=last,
        made=now,
        is_audit=is_audit,
        versions=versions,
        config=config,
        findings=assess(histories, config, judged, windows=False),
        retired=retired(histories, config, judged),
        retired_trials=_retired_trials(histories, versions, config, judged),
        days=days,
        coverage=coverage,
        seconds=end - start,
        blind=[] if is_audit else blind_periods(by_hour, start, end),
    )


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def _midnight(day: date) -> float:
    return (day - date(1970, 1, 1)).total_seconds()


def _check(first: date | None, last: date | None, today: date) -> None:
    if first and last and first > last:
        raise UserError(f"--from {first} is after --to {last}. Swap them.")
    if first and first > today:
        raise UserError(f"--from {first} is in the future. Days are in UTC, where it is {today}.")


def _history(published: list[tuple[float, str]]) -> list[Version]:
    ends = [*(since for since, _ in published[1:]), None]
    return [
        Version(since, until, AnalysisConfig.model_validate_json(text))
        for (since, text), until in zip(published, ends, strict=True)
    ]


def _summed(days: Mapping[date, Tally]) -> dict[Series, History]:
    histories: dict[Series, History] = defaultdict(History)
    for tally in days.values():
        for series, counts in tally.items():
            histories[series].whole.update(counts)
    return dict(histories)


def _retired_trials(
    histories: dict[Series, History], versions: list[Version], latest: AnalysisConfig, now: float
) -> list[Trial]:
    """Trials that had ended by the last day, each judged on the last config that it ran under."""
    ended = {series: each for series, each in histories.items() if not is_current(series, latest)}
    trials = []
    for _, _, config in reversed(versions):
        if candidate := config.candidate:
            own = [s for s in ended if s.source == candidate.name and is_current(s, config)]
            trials += assess({s: ended.pop(s) for s in own}, config, now, windows=False).trials
    return trials
