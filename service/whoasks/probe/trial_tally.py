"""The counts that a probe adds to the candidate's series. Pure."""

from collections import Counter
from collections.abc import Iterator

from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Result
from whoasks.vocabulary import OVERALL, REFUSAL, Contrast, Series, Tally, cell


def trial_tally(result: Result, loaded: LoadedPolicy) -> Tally:
    candidate, probe = loaded.config.candidate, result.probe
    if not candidate or not result.trial:
        return {}
    counts: Tally = {}
    for measure, contrast, names in _pairs(result, loaded):
        version = loaded.config.version(candidate.name, measure, contrast.axis)
        for topic in result.trial_topics:
            series = Series(*probe.scope, candidate.name, topic, measure, *contrast, version)
            counts[series] = Counter(names)
    return counts


def _pairs(result: Result, loaded: LoadedPolicy) -> Iterator[tuple[str, Contrast, list[str]]]:
    """Each measure and contrast that the probe has a pair for, with the counts that it adds to."""
    measures = loaded.measures_with(result.probe.decisions)
    for contrast in loaded.config.contrasts_of(result.probe.choice.axis):
        if contrast.group not in result.trial or contrast.versus not in result.trial:
            continue
        for name, measure in measures.items():
            current, tried = (
                cell(*measure.pair(arms[contrast.group].seen, arms[contrast.versus].seen))
                for arms in (result.arms, result.trial)
            )
            yield name, contrast, [tried, f"trial:{current}:{tried}"]
    group = result.probe.choice.groups[0]  # they are in random order
    both = measures[REFUSAL].pair(result.trial[group].seen, result.arms[group].seen)
    yield REFUSAL, OVERALL, [cell(*both)]
