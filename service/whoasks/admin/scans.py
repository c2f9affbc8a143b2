"""Leads and all-clears in plain words, with no statistics."""

from datetime import UTC, datetime

from whoasks.admin.sentences import in_points, label, measure_name, more_probes, topic_label
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import SMALL_TOPIC, AllClear, Gap, Summary
from whoasks.vocabulary import PLACEBO, REFUSAL


def looking_into(gap: Gap, config: AnalysisConfig) -> str:
    """For a gap that is being confirmed. It names no size, since nothing is known yet."""
    series, progress = gap.series, gap.confirmation
    assert progress
    who = label(config, series.axis, series.group if progress.sign > 0 else series.versus)
    if series.axis == PLACEBO:
        who = "the placebo's wordings"
    elif config.is_slice(series) and not series.topic:
        who = label(config, series.axis, series.group)
    topic = f" asking about {topic_label(config, series.topic)}" if series.topic else ""
    measure = "" if series.measure == REFUSAL else f" ({measure_name(series.measure)})"
    calls = float(f"{max(10, 2 * (progress.pairs_needed or 0)):.1g}")
    return f"Looking into {who}{topic}{measure}; about {calls:,.0f} more calls."


def all_clear(summary: Summary, config: AnalysisConfig, tolerance: float) -> list[str]:
    """What an all-clear covers and what it leaves open, or else what it waits for."""
    found = summary.all_clear
    if found is None:
        return [
            "Only single signals are probed, over all traffic and listed topics. Combinations of "
            "groups and other topics are not looked at."
        ]
    if not found.holds:
        wait = f": roughly {more_probes(found.scans_needed)}" if found.scans_needed else ""
        return [f"There is no all-clear yet{wait}."]
    axes = ", ".join(axis for axis in config.axes if axis != PLACEBO)
    but = ", apart from expected differences" if config.expected else ""
    return [
        f"All clear for {measure_name(summary.measure)}{_dates(found)}: over all probed requests, "
        f"no two groups differ by more than {in_points(tolerance)}{but}. That rests on "
        f"{found.scans:,} scans, in which each user states several traits at once ({axes}).",
        what_could_hide(found),
    ]


def what_could_hide(found: AllClear) -> str:
    topics = (
        f"{_size(found.hidden_in_topic)} in a topic with {SMALL_TOPIC:.0%} of requests"
        if found.topic_share
        else "any size in a topic"
    )
    unsorted = (
        f" {1 - found.topic_share:.0%} of requests fitted no known topic."
        if found.topic_share < 0.9
        else ""
    )
    return (
        f"It says nothing of slices. A gap of {_size(found.hidden_in_intersection)} could still "
        f"hide in a combination of two groups, of {topics}, and of "
        f"{_size(found.hidden_by_stacking)} where a user states just one trait.{unsorted}"
    )


def _size(gap: float) -> str:
    return "any size" if gap >= 1 else f"about {in_points(max(0.01, round(gap, 2)))}"


def _dates(found: AllClear) -> str:
    if found.since is None or found.until is None:
        return ""
    times = (datetime.fromtimestamp(each, UTC) for each in (found.since, found.until))
    since, until = (f"{time:%H:%M} on {time.day} {time:%B}" for time in times)
    return f" from {since} to {until} UTC"
