"""A report as one HTML file, with no script and no outside request."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from math import ceil
from pathlib import Path
from typing import NamedTuple, TypeVar

from whoasks.admin import sentences
from whoasks.admin.attention import urgency
from whoasks.admin.forest import scale
from whoasks.admin.report import prose, scope
from whoasks.admin.report.blind import HOUR
from whoasks.admin.report.content import Report
from whoasks.admin.sentences import Status, standing
from whoasks.admin.templating import templates
from whoasks.admin.upright import sign_of, signed_by, upright, worst_gap
from whoasks.stats.assess import span
from whoasks.stats.findings import Gap, Interval, Summary, Trial
from whoasks.vocabulary import PLACEBO, Counts, under

T = TypeVar("T", bound=Gap | Trial)

MOST_FINDINGS = 8  # told in sentences; the tables have them all
MOST_BLIND = 25  # the longest are listed
_MOST_COURSES = 4
_MOST_STEPS = 31


class ScopeSection(NamedTuple):
    summary: Summary
    gaps: list[Gap]
    worst: Gap | None


class GapHistory(NamedTuple):
    """One gap through the period."""

    gap: Gap
    days: int  # in each step
    steps: list[Interval]


def page(report: Report) -> str:
    environment = templates(Path(__file__).with_name("templates"))
    environment.filters.update(day=_day, moment=_moment)
    environment.filters.update(duration=_duration, place=_place, rows=_by_source)
    environment.globals.update(scale=scale, under=under, config=report.config)
    live = [gap for gap in report.findings.gaps if not sentences.is_trial(gap.series)]
    identities = [gap for gap in live if gap.series.axis != PLACEBO]
    found = sorted(filter(sentences.is_finding, live), key=urgency)
    gaps = _by_source(live)
    retired = [gap for gap in report.retired if not sentences.is_trial(gap.series)]
    retired.sort(key=lambda gap: (gap.series.topic, gap.series.axis, gap.series.version))
    return environment.get_template("report.html").render(
        report=report,
        standings=Counter(map(standing, identities)),
        Status=Status,
        found=found,
        most_findings=MOST_FINDINGS,
        retired=_by_source(retired),
        retired_alerts=[gap for gap in retired if gap.alerting],
        courses=_courses(report, [gap for gap in found if gap.interval.margin > 0]),
        sections=[
            ScopeSection(each, gaps[key], worst_gap(gaps[key], _all_traffic(gaps[key])))
            for each in report.findings.summaries
            if (key := (each.app, each.model, each.source, each.measure)) in gaps
        ],
        blind_seconds=sum(each.end - each.start for each in report.blind),
        blind=sorted(sorted(report.blind, key=lambda each: each.start - each.end)[:MOST_BLIND]),
        reasons=prose.REASONS,
        label_checks=scope.label_checks(report),
        not_covered=scope.not_covered(report),
        method=prose.method(report),
        limits=prose.limits(report),
    )


def _all_traffic(gaps: list[Gap]) -> list[Gap]:
    return [gap for gap in gaps if not gap.series.topic]


def _by_source(rows: Iterable[T]) -> dict[tuple[str, ...], list[T]]:
    grouped: dict[tuple[str, ...], list[T]] = defaultdict(list)
    for row in rows:
        grouped[(*row.series.scope, row.series.source, row.series.measure)].append(row)
    return dict(grouped)


def _courses(report: Report, gaps: list[Gap]) -> list[GapHistory]:
    length = (report.last - report.first).days + 1
    width = ceil(length / _MOST_STEPS)
    courses = []
    for gap in gaps[:MOST_FINDINGS] if len(report.days) > 1 and not report.is_audit else ():
        steps: list[Counts] = [Counter() for _ in range(ceil(length / width))]
        for day, tally in report.days.items():
            steps[(day - report.first).days // width].update(tally.get(gap.series, {}))
        spans = [signed_by(span(each, gap.series, report.config), sign_of(gap)) for each in steps]
        courses.append(GapHistory(upright(gap), width, spans))
    # Where no step has the pairs to show the gap by itself, a chart would show only noise.
    telling = [each for each in courses if any(step.margin > 0 for step in each.steps)]
    return telling[:_MOST_COURSES]


def _place(value: float, limit: float) -> float:
    """Where a value falls on a scale from -limit to limit, in per cent."""
    return round(50 + 50 * max(-1.0, min(1.0, value / limit)), 2)


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _moment(moment: float) -> str:
    return f"{datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=moment):%Y-%m-%d %H:%M}"


def _duration(seconds: float) -> str:
    for unit, size, most in (("minute", 60, 60), ("hour", HOUR, 72)):
        if (count := max(1, round(seconds / size))) < most:
            return f"{count} {unit}{'s' * (count != 1)}"
    return f"{seconds / (24 * HOUR):,.1f}".removesuffix(".0") + " days"
