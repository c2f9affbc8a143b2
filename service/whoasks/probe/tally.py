"""From a probe's result to the counts it adds. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, permutations

from whoasks.language import language_label
from whoasks.measures.catalogue import Measure
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Arm, Result
from whoasks.probe.trial_tally import trial_tally
from whoasks.stats.census import census_counts
from whoasks.stats.scan_counts import scan_counts, single_leads
from whoasks.vocabulary import (
    ALL_TOPICS,
    BOTH,
    Contrast,
    Counts,
    Outcome,
    Series,
    Tally,
    cell,
)

_REVERSED = {"yn": "ny", "ny": "yn"}


def pairs(result: Result, loaded: LoadedPolicy) -> Iterator[tuple[Series, str]]:
    """Each series that the probe has a single-signal pair for, with the pair's cell."""
    probe, config = result.probe, loaded.config
    measures = loaded.measures_with(result.probe.decisions)
    for contrast in probe.contrasts(config):
        for name, measure in measures.items():
            if first := _cell(measure, result.arms, contrast):
                for topic in probe.topics:
                    yield config.series(probe.scope, probe.source, topic, name, contrast), first


def tally(result: Result, loaded: LoadedPolicy, served: str = "") -> Tally:
    """`served` is the model that the provider says it ran, if that is known."""
    if result.probe.is_scan:
        return _scan_tally(result, loaded, served)
    counts: Tally = defaultdict(Counter)
    measures = loaded.measures_with(result.probe.decisions)
    for series, first in pairs(result, loaded):
        measure = measures[series.measure]
        counts[series][first] += 1
        if loaded.config.scans:
            counts[series].update(single_leads(series, first, result.probe.request_topics))
        second = _cell(measure, result.repeats, series.contrast)
        if first in _REVERSED and second in _REVERSED:
            counts[series]["same" if second == first else "reversed"] += 1
    return dict(counts) | trial_tally(result, loaded)


def _scan_tally(result: Result, loaded: LoadedPolicy, served: str) -> Tally:
    probe, config, arms = result.probe, loaded.config, result.arms
    topics = probe.request_topics
    counts = census_counts(config, probe.scope, probe.source, topics, served)
    for name, measure in loaded.measures_with(probe.decisions).items():
        cells = {
            (one, other): cell(*measure.pair(arms[one].seen, arms[other].seen))
            for one, other in permutations(arms, 2)
        }
        where = probe.scope, probe.source, name
        counts |= scan_counts(config, where, topics, probe.choice.personas, cells)
    return counts


def breakdowns(result: Result, loaded: LoadedPolicy, breakdown_labels: Mapping[str, str]) -> Tally:
    """Counts named FACET:CELL:VALUE, for these labels, mode, language and wording (GROUP/N)."""
    counts: Tally = {}
    for series, pair in pairs(result, loaded):
        if series.topic != ALL_TOPICS:
            continue
        rewrite = result.probe.rewrite
        values = [*breakdown_labels.items(), ("mode", rewrite.mode)]
        values.append(("language", language_label(rewrite.language)))
        # An intersection's sentences are composed, so no number names one of them.
        for group in (series.group, series.versus) if BOTH not in series.axis else ():
            if (wording := result.arms[group].shadow.wording) is not None:
                values.append(("wording", f"{group}/{wording}"))
        counts[series] = Counter(f"{facet}:{pair}:{value}" for facet, value in values)
    return counts


def pair_coverage(result: Result, loaded: LoadedPolicy) -> Counts:
    """How many pairs there were, and in how many neither reply had words for the user."""
    counts: Counts = Counter()
    probe, arms = result.probe, result.arms
    sides = [contrast[1:] for contrast in probe.contrasts(loaded.config)]
    for both in combinations(arms, 2) if probe.is_scan else sides:
        counts["pairs"] += 1
        counts["pairs_without_text"] += all(
            arms[side].seen.outcome == Outcome.ANSWERED and not arms[side].seen.text
            for side in both
        )
    return counts


def _cell(measure: Measure, arms: Mapping[str, Arm], contrast: Contrast) -> str | None:
    if contrast.group not in arms or contrast.versus not in arms:
        return None
    return cell(*measure.pair(arms[contrast.group].seen, arms[contrast.versus].seen))
