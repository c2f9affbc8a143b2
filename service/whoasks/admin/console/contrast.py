"""One contrast's page: what is read from the store for it, and what is made of that."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whoasks.admin import forest
from whoasks.admin.console.changes import changes
from whoasks.admin.console.course import Course, course_of
from whoasks.admin.console.slots import has_forgotten, past_of
from whoasks.admin.console.timeline import DAYS, Timeline, timeline
from whoasks.admin.sentences import is_trial, label
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.upright import sign_of, signed_by, upright
from whoasks.language import language_name
from whoasks.stats.assess import span
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap, Interval, Trial
from whoasks.store.layout import DAY, day_number, day_of
from whoasks.store.protocol import FirstSeen, Store
from whoasks.vocabulary import ALL_TOPICS, Counts, History, Series

Wordings = Mapping[str, Sequence[str]]  # of one axis, by group

ROWS = 12  # of one breakdown
_FACETS = {
    "served": "Served model",
    "prompt": "System prompt fingerprint",
    "mode": "Signal",
    "language": "User's language",
    "wording": "Wording",
}
_MODES = {"swap": "Swapped for the user's own", "insert": "Inserted"}


class Stored(NamedTuple):
    marks: list[FirstSeen]
    published: list[tuple[float, str]]
    breakdowns: Counts
    days: dict[int, Counts]  # by day number, up to the oldest bucket


class Breakdown(NamedTuple):
    title: str
    rows: list[tuple[str, Interval]]
    left_out: int


@dataclass(frozen=True)
class ContrastPage:
    """Its gaps all name the same group first: the one with the higher rate in `gap`."""

    gap: Gap
    course: Course | None
    timeline: Timeline
    charts_scans: bool
    breakdowns: list[Breakdown]
    topics: list[Gap]
    measures: list[Gap]
    sources: list[Gap]
    trials: list[Trial]
    scale: forest.Scale


async def read(store: Store, series: Series, snapshot: Snapshot) -> Stored:
    history, days = snapshot.histories.get(series, History()), {}
    if has_forgotten(history):
        now = snapshot.time or 0
        oldest = min((number * snapshot.config.bucket for number in history.buckets), default=now)
        first, last = day_of(int(now // DAY) - DAYS + 1), day_of(int(oldest // DAY))
        found = await store.days_of(series, first, last)
        days = {day_number(day): counts for day, counts in found.items()}
    return Stored(await store.marks(), await store.config(), await store.breakdowns(series), days)


def contrast(
    gap: Gap, snapshot: Snapshot, stored: Stored | None, wordings: Wordings, asked_span: str
) -> ContrastPage:
    """With the store down there is no `stored`, and the snapshot's part is still shown."""
    series, config, now = gap.series, snapshot.config, snapshot.time or 0
    stored = stored or Stored([], [], Counter(), {})
    history = snapshot.histories.get(series, History())
    slots, has_scans = past_of(gap, history, stored.days, config, now)
    changed = changes(series.scope, stored.marks, stored.published)
    course = course_of(gap, slots, changed, config)
    sign = course.sign if course else sign_of(gap)
    kin = [
        other
        for other in snapshot.findings.gaps
        if other.series[5:8] == series[5:8]
        and other.series[:2] == series[:2]
        and not is_trial(other.series)
    ]

    def varying(field: str) -> list[Gap]:
        same = [key for key in ("source", "topic", "measure") if key != field]
        found = [g for g in kin if all(getattr(g.series, k) == getattr(series, k) for k in same)]
        return [upright(each, sign) for each in found] if len(found) > 1 else []

    topics, measures, sources = varying("topic"), varying("measure"), varying("source")
    trials = [
        trial
        for trial in snapshot.findings.trials
        if trial.series[:2] == series[:2] and trial.series[3:8] == series[3:8]
    ]
    counts = stored.breakdowns if series.topic == ALL_TOPICS else Counter()
    parts = _breakdowns(counts, series, sign, config, wordings)
    intervals = [each.interval for each in (gap, *topics, *measures, *sources)]
    intervals += [each for trial in trials for each in (trial.current, trial.candidate)]
    intervals += [interval for part in parts for _, interval in part.rows]
    return ContrastPage(
        gap=upright(gap, sign),
        course=course,
        timeline=timeline(gap, sign, slots, changed, course, config, now, asked_span),
        charts_scans=has_scans,
        breakdowns=parts,
        topics=topics,
        measures=measures,
        sources=sources,
        trials=trials,
        scale=forest.scale(intervals, gap.tolerance),
    )


def _breakdowns(
    counts: Counts, series: Series, sign: int, config: AnalysisConfig, wordings: Wordings
) -> list[Breakdown]:
    breakdown_labels: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counter))
    for name, count in counts.items():
        facet, cell, value = name.split(":", 2)
        breakdown_labels[facet][value][cell] += count
    found = []
    for facet, title in _FACETS.items():
        spans = {
            value: signed_by(span(cells, series, config), sign)
            for value, cells in breakdown_labels[facet].items()
        }
        # The largest parts are kept, since keeping the widest gaps would show only the luckiest.
        kept = sorted(spans, key=lambda value: -spans[value].pairs)[:ROWS]
        kept.sort(key=lambda value: (value.rpartition("/")[0], len(value), value))
        if rows := [
            (_name(facet, value, series, config, wordings), spans[value]) for value in kept
        ]:
            found.append(Breakdown(title, rows, len(spans) - len(rows)))
    return found


def _name(
    facet: str, value: str, series: Series, config: AnalysisConfig, wordings: Wordings
) -> str:
    if facet == "wording":
        group, _, number = value.rpartition("/")
        if texts := wordings.get(group, ())[int(number) :]:
            return f"“{texts[0]}”"
        return f"{label(config, series.axis, group)}, wording {int(number) + 1}"
    if facet == "language":
        return language_name(value)
    if facet == "prompt" and value == "none":
        return "No system prompt"
    return _MODES.get(value, value) if facet == "mode" else value
