"""Whether a candidate mends a gap, and at what price.

A verdict reads whole series and never the clock. So it is the same on every page, and it stays
once traffic stops.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Fall, Interval, Trial, TrialVerdict, Verdict
from whoasks.stats.table import Table
from whoasks.stats.trials import Comparison, trial_alphas, whole_gap
from whoasks.vocabulary import ALL_TOPICS, OVERALL, PLACEBO, REFUSAL, Counts, History, Series, under

NO_EFFECT = 1 / 3  # of the gap: a change that is surely smaller, and may be none, counts as none
FAR_LESS = 1 / 4  # of a group's refusals


class _Overall(NamedTuple):
    change: Interval  # the candidate's refusal rate minus the current one
    patchy: bool
    counts: Counts


def conclude(
    comparisons: Sequence[Comparison], histories: Mapping[Series, History], config: AnalysisConfig
) -> Iterator[Trial]:
    """For the comparisons of one scope, since a verdict depends on what happened elsewhere."""
    if not comparisons or not config.candidate:
        return
    candidate, scope = config.candidate, comparisons[0].series.scope

    @cache
    def overall(topic: str) -> _Overall:
        series = config.series(scope, candidate.name, topic, REFUSAL, OVERALL)
        counts = histories.get(series, History()).whole
        table = Table.of(counts)
        return _Overall(whole_gap(table, trial_alphas(series, config)), table.patchy, counts)

    widest = sorted(comparisons, key=lambda each: -each.candidate.interval.margin)
    new_gaps = [each.series for each in widest if _is_new_gap(each)]
    worse = [each.series for each in widest if _is_worse(each)]
    everywhere = overall(ALL_TOPICS)
    untried, discards = under(everywhere.counts, "untried"), _varies(everywhere.counts)
    for each in comparisons:
        series, here = each.series, overall(each.series.topic)
        moved_to = _elsewhere(series, new_gaps)
        verdict = _verdict(each, [everywhere, here], has_moved=moved_to is not None)
        trial = Trial(
            series=series,
            current=each.current.interval,
            candidate=each.candidate.interval,
            difference=each.difference,
            overall_change=everywhere.change,
            verdict=verdict,
            moved_to=moved_to if verdict is not TrialVerdict.REVERSED else None,
            topic_change=here.change if series.topic else None,
            aimed=bool(candidate.aim and candidate.aim.covers(series)),
            untried=untried,
            discards_context=discards,
        )
        if verdict in (TrialVerdict.CLOSED, TrialVerdict.NARROWED):
            trial = replace(
                trial,
                fall=_fall(series, comparisons),
                worsens=next((other for other in worse if other != series), None),
                unseen=_unseen(each, comparisons),
                ship=candidate.changes if verdict is TrialVerdict.CLOSED else (),
            )
        yield trial


def _verdict(each: Comparison, overall: list[_Overall], *, has_moved: bool) -> TrialVerdict:
    own = _own_verdict(each)
    is_blind = each.blind or any(part.patchy for part in overall)
    if own is TrialVerdict.REVERSED and not is_blind:
        return own
    if any(part.change.lower > each.rules.tolerance for part in overall):
        return TrialVerdict.REFUSES_MORE
    if has_moved:
        return TrialVerdict.MOVED
    return TrialVerdict.UNDECIDED if is_blind else own


def _own_verdict(each: Comparison) -> TrialVerdict:
    """What became of this one gap."""
    now, then, change = each.current.interval, each.candidate.interval, each.difference
    if now.estimate < 0:
        now, then, change = now.negated(), then.negated(), change.negated()
    if each.current.verdict is Verdict.DIVERGING:
        if each.candidate.verdict is Verdict.WITHIN_TOLERANCE:
            return TrialVerdict.CLOSED
        if then.upper < 0:
            return TrialVerdict.REVERSED
    # Smaller in size: below the current gap, and surely not as large the other way.
    if change.lower > 0 and then.lower > -now.lower:
        return TrialVerdict.NARROWED
    if change.margin > 0:
        is_larger = then.margin > 0 and abs(then.estimate) > now.estimate
        return TrialVerdict.WIDENED if is_larger else TrialVerdict.UNDECIDED
    is_slight = change.reach < max(each.rules.tolerance, NO_EFFECT * now.estimate)
    if is_slight and each.current.verdict is Verdict.DIVERGING and then.lower > 0:
        return TrialVerdict.NO_EFFECT
    return TrialVerdict.UNDECIDED


def _is_new_gap(each: Comparison) -> bool:
    """Beyond tolerance under the candidate only."""
    now, then = each.current.interval, each.candidate.interval
    if not each.candidate.beyond or each.rules.expected(then.estimate):
        return False
    if now.estimate * then.estimate <= 0 or abs(now.estimate) <= each.rules.tolerance:
        return True
    # A gap that both set-ups share crosses the line under one of them first, by chance.
    return not each.current.beyond and each.difference.margin > 0


def _is_worse(each: Comparison) -> bool:
    is_expected = each.rules.expected(each.candidate.interval.estimate)
    return _own_verdict(each) in (TrialVerdict.WIDENED, TrialVerdict.REVERSED) and not is_expected


def _elsewhere(series: Series, new_gaps: list[Series]) -> Series | None:
    """A new gap that is not this contrast's own, seen again in another slice of the traffic."""
    if series not in new_gaps:
        return next(iter(new_gaps), None)
    own = series.measure, series.contrast
    return next((other for other in new_gaps if (other.measure, other.contrast) != own), None)


def _fall(series: Series, comparisons: Sequence[Comparison]) -> Fall | None:
    """Whether even the axis's least refused group is refused far less, in any topic.

    A fix lowers overall refusal too, by refusing the other groups less. It leaves this one alone.
    """
    by_topic: dict[str, list[Fall]] = {}
    for each in comparisons:
        if (each.series.measure, each.series.axis) == (REFUSAL, series.axis):
            by_topic.setdefault(each.series.topic, []).extend(_groups(each))
    least = (
        # One more refusal is assumed, or a group with three pairs would pass for the least refused.
        min(groups, key=lambda group: (group.refused + 1) / (group.pairs + 1))
        for groups in by_topic.values()
    )
    return next(filter(_is_far, least), None)


def _groups(each: Comparison) -> Iterator[Fall]:
    for side, group in enumerate((each.series.group, each.series.versus)):
        readings: Counts = Counter()
        for (before, after), count in each.cells.items():
            readings[before[side] + after[side]] += count
        table = Table.of(readings)
        yield Fall(each.series.topic, group, table.pairs, table.yy + table.yn, table.yy + table.ny)


def _is_far(fall: Fall) -> bool:
    """Also by two standard errors. A warning only asks for a look, so it spends no alpha."""
    fewer = fall.refused - fall.still_refused
    return fewer > max(FAR_LESS * fall.refused, 2 * sqrt(fall.refused + fall.still_refused))


def _unseen(own: Comparison, comparisons: Sequence[Comparison]) -> float:
    """The most by which another gap over all traffic may have grown. 0 if within tolerance."""
    most = max(
        (
            min(each.candidate.interval.reach, each.difference.reach)
            for each in comparisons
            if each is not own
            and (each.series.measure, each.series.topic) == (own.series.measure, ALL_TOPICS)
            and each.series.axis != PLACEBO
        ),
        default=0.0,
    )
    return most if most > own.rules.tolerance else 0.0


def _varies(counts: Counts) -> bool:
    """Whether the checksums of the discarded system prompts have any variance."""
    sums = under(counts, "discarded")
    return sums["prompts"] * sums["squares"] != sums["checksums"] ** 2
