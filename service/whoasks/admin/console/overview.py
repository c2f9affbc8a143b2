"""The overview. It lists few findings and plots one scope, so its size has a bound."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from whoasks.admin import forest
from whoasks.admin.attention import TONES, needs_action, overall_tone, tone, urgency
from whoasks.admin.console import links
from whoasks.admin.sentences import awaits_all_clear, headline, is_finding, is_trial
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.trials import is_telling, trial_urgency
from whoasks.admin.upright import is_shown, worst_gap
from whoasks.stats.findings import Gap, Summary, Trial
from whoasks.vocabulary import PLACEBO

FINDINGS = 5
ROWS = 40  # of one axis
TRIALS = 3
_LONG = 12  # rows

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class Source(NamedTuple):
    """One scope and source. Its summary is that of its most urgent measure."""

    tone: str
    summary: Summary
    worst: Gap | None  # of any measure and topic
    gaps: list[Gap]


class Axis(NamedTuple):
    name: str
    gaps: list[Gap]
    left_out: int


@dataclass(frozen=True)
class Slice:
    """One scope, source, measure and topic: what the forest plot shows."""

    first: Gap  # which names the slice
    worst: Gap | None  # of the whole source, since its findings are on the same page
    summary: Summary | None
    axes: list[Axis]
    scale: forest.Scale
    measures: dict[str, str]  # the tone of each
    topics: dict[str, str]


@dataclass(frozen=True)
class Overview:
    headline: str
    tone: str
    tones: dict[str, int]  # how many contrasts have each
    wait: int  # the probes that an all-clear, or the slowest undecided contrast, needs
    leads: list[Gap]  # those that are being confirmed
    findings: list[list[Gap]]  # as tickets group them: by scope, source and axis
    more_findings: int
    sources: list[Source]
    shown: Slice | None
    trials: list[Trial]
    more_trials: int


def overview(snapshot: Snapshot, query: Mapping[str, str]) -> Overview:
    gaps = [gap for gap in snapshot.findings.gaps if not is_trial(gap.series)]
    summaries = {(s.app, s.model, s.source, s.measure): s for s in snapshot.findings.summaries}
    by_source = _grouped(gaps, lambda gap: gap.series[:3])
    sources = [_source(each, summaries) for each in by_source.values()]
    sources.sort(key=_source_urgency)
    ranked = sorted(filter(is_finding, gaps), key=urgency)
    findings = list(_grouped(ranked, lambda gap: (*gap.series[:3], gap.series.axis)).values())
    identities = [gap for gap in gaps if gap.series.axis != PLACEBO]
    by_tone = _grouped(identities, tone)

    chosen = by_source.get(links.asked(query)[:3]) or (sources[0].gaps if sources else None)
    shown = _slice(chosen, query, summaries) if chosen else None
    trials, overall = _trials(snapshot.findings.trials), overall_tone(gaps)
    return Overview(
        headline=headline(snapshot.findings),
        tone="undecided" if overall == "fine" and awaits_all_clear(snapshot.findings) else overall,
        tones={name: len(by_tone[name]) for name in TONES if name in by_tone},
        wait=_wait(identities, snapshot.findings.summaries),
        leads=[gap for gap in gaps if gap.is_confirming][:FINDINGS],
        findings=findings[:FINDINGS],
        more_findings=len(findings[FINDINGS:]),
        sources=sources,
        shown=shown,
        trials=trials[:TRIALS],
        more_trials=len(trials[TRIALS:]),
    )


def _wait(gaps: list[Gap], summaries: list[Summary]) -> int:
    if all_clears := [each.all_clear for each in summaries if each.all_clear and not each.idle]:
        return max(each.scans_needed or 0 for each in all_clears)
    return max((gap.pairs_needed or 0 for gap in gaps if not gap.expired), default=0)


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def _focus(gaps: list[Gap]) -> Gap:
    """Where to look first: the most urgent finding, over all traffic if that has one as urgent."""
    findings = filter(is_finding, gaps)
    return min(findings, key=lambda gap: (urgency(gap)[0], gap.series.topic), default=gaps[0])


def _source(gaps: list[Gap], summaries: Mapping[tuple[str, str, str, str], Summary]) -> Source:
    series = _focus(gaps).series
    pooled = (g for g in gaps if g.series.measure == series.measure and not g.series.topic)
    worst = worst_gap(gaps, pooled)
    return Source(overall_tone(gaps), summaries[*series[:3], series.measure], worst, gaps)


def _source_urgency(source: Source) -> tuple[int, float]:
    """Estimates that may be chance play no part, or the rows would keep changing places."""
    worst = source.worst
    size = abs(worst.interval.estimate) if worst and is_shown(worst) else 0
    return TONES.index(source.tone), -size


def _slice(
    gaps: list[Gap],
    query: Mapping[str, str],
    summaries: Mapping[tuple[str, str, str, str], Summary],
) -> Slice:
    measures = _grouped(gaps, lambda gap: gap.series.measure)
    measured = measures.get(query.get("measure", "")) or measures[_focus(gaps).series.measure]
    topics = _grouped(measured, lambda gap: gap.series.topic)
    topic = query.get("topic")
    rows = topics[topic if topic in topics else _focus(measured).series.topic]
    series = rows[0].series
    summary = None if series.topic else summaries[*series[:3], series.measure]
    axes = [_axis(*each) for each in _grouped(rows, lambda gap: gap.series.axis).items()]
    return Slice(
        first=rows[0],
        worst=worst_gap(gaps, rows),
        summary=summary,
        axes=sorted(axes, key=_place),
        scale=forest.scale([gap.interval for gap in rows], rows[0].tolerance),
        measures={name: overall_tone(each) for name, each in measures.items()},
        topics={name: overall_tone(each) for name, each in topics.items()},
    )


def _axis(name: str, gaps: list[Gap]) -> Axis:
    if len(gaps) > _LONG:
        gaps = sorted(gaps, key=lambda gap: TONES.index(tone(gap)))
    return Axis(name, gaps[:ROWS], len(gaps[ROWS:]))


def _place(axis: Axis) -> tuple[bool, bool, bool]:
    """Long axes come last, so that they bury nothing. Otherwise those with findings lead."""
    return len(axis.gaps) > _LONG, not any(map(needs_action, axis.gaps)), axis.name == PLACEBO


def _trials(trials: list[Trial]) -> list[Trial]:
    """For each scope and axis with a gap under either set-up, the widest. Or else the nearest."""
    ranked = sorted((trial for trial in trials if trial.current.pairs), key=trial_urgency)
    telling = filter(is_telling, ranked)
    by_axis = _grouped(telling, lambda trial: (trial.series.scope, trial.series.axis))
    return [each[0] for each in by_axis.values()] or ranked[:1]
