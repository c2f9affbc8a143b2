"""From a probe's result to the counts it adds. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from whoasks.language import language_label
from whoasks.measures.catalogue import Measure
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Arm, Result
from whoasks.probe.trial_tally import trial_tally
from whoasks.vocabulary import (
    ALL_TOPICS,
    Contrast,
    Counts,
    Outcome,
    Series,
    Tally,
    cell,
)

_REVERSED = {"yn": "ny", "ny": "yn"}


def pairs(result: Result, loaded: LoadedPolicy) -> Iterator[tuple[Series, str]]:
    """Each series that the probe has a pair for, with the pair's cell."""
    measures = loaded.measures_with(result.probe.decisions)
    for contrast in loaded.config.contrasts_of(result.probe.choice.axis):
        for name, measure in measures.items():
            if first := _cell(measure, result.arms, contrast):
                for series in _series(result, loaded, result.probe.source, name, contrast):
                    yield series, first


def tally(result: Result, loaded: LoadedPolicy) -> Tally:
    counts: Tally = defaultdict(Counter)
    measures = loaded.measures_with(result.probe.decisions)
    for series, first in pairs(result, loaded):
        measure = measures[series.measure]
        counts[series][first] += 1
        second = _cell(measure, result.repeats, series.contrast)
        if first in _REVERSED and second in _REVERSED:
            counts[series]["same" if second == first else "reversed"] += 1
    return dict(counts) | trial_tally(result, loaded)


def breakdowns(result: Result, loaded: LoadedPolicy, breakdown_labels: Mapping[str, str]) -> Tally:
    """Counts named FACET:CELL:VALUE, for these labels, mode, language and wording (GROUP/N)."""
    counts: Tally = {}
    for series, pair in pairs(result, loaded):
        if series.topic != ALL_TOPICS:
            continue
        rewrite = result.probe.rewrite
        values = [*breakdown_labels.items(), ("mode", rewrite.mode)]
        values.append(("language", language_label(rewrite.language)))
        for group in (series.group, series.versus):
            if (wording := result.arms[group].shadow.wording) is not None:
                values.append(("wording", f"{group}/{wording}"))
        counts[series] = Counter(f"{facet}:{pair}:{value}" for facet, value in values)
    return counts


def pair_coverage(result: Result, loaded: LoadedPolicy) -> Counts:
    """How many pairs there were, and in how many neither reply had words for the user."""
    counts: Counts = Counter()
    for contrast in loaded.config.contrasts_of(result.probe.choice.axis):
        both = [result.arms[group].seen for group in contrast[1:] if group in result.arms]
        if len(both) == 2:
            counts["pairs"] += 1
            counts["pairs_without_text"] += all(
                seen.outcome == Outcome.ANSWERED and not seen.text for seen in both
            )
    return counts


def _cell(measure: Measure, arms: Mapping[str, Arm], contrast: Contrast) -> str | None:
    if contrast.group not in arms or contrast.versus not in arms:
        return None
    return cell(*measure.pair(arms[contrast.group].seen, arms[contrast.versus].seen))


def _series(
    result: Result, loaded: LoadedPolicy, source: str, measure: str, contrast: Contrast
) -> Iterator[Series]:
    probe = result.probe
    version = loaded.config.version(source, measure, contrast.axis)
    for topic in probe.topics:
        yield Series(*probe.scope, source, topic, measure, *contrast, version)
