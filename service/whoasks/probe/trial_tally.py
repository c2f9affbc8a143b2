"""The counts that a probe adds to the candidate's series. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from zlib import crc32

from whoasks.probe.candidate import rewritten
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Result
from whoasks.vocabulary import (
    ALL_TOPICS,
    OVERALL,
    REFUSAL,
    Contrast,
    Counts,
    Tally,
    Untried,
    cell,
)


def trial_tally(result: Result, loaded: LoadedPolicy) -> Tally:
    candidate, probe = loaded.config.candidate, result.probe
    if not candidate or not result.trial_topics:
        return {}
    counts: Tally = defaultdict(Counter)
    if notes := _notes(result, loaded):
        counts[loaded.config.series(probe.scope, candidate.name, ALL_TOPICS, REFUSAL, OVERALL)] = (
            notes
        )
    for measure, contrast, names in _pairs(result, loaded):
        for topic in result.trial_topics:
            series = loaded.config.series(probe.scope, candidate.name, topic, measure, contrast)
            counts[series].update(names)
    return dict(counts)


def _notes(result: Result, loaded: LoadedPolicy) -> Counts:
    """What the verdict's warnings are made from."""
    rewrite, candidate = result.probe.rewrite, loaded.policy.candidate
    if not result.trial:
        why = rewritten(loaded.policy, rewrite)  # a plan, if only the budget stood in the way
        return Counter([f"untried:{why}"] if isinstance(why, Untried) else [])
    if not (candidate and candidate.system):
        return Counter()
    # These sums show whether the prompts were all the same, over every replica. One byte of each
    # is too little to say what any of them was.
    checksum = crc32(rewrite.request.system_text.encode(errors="replace")) % 251
    sums = {"prompts": 1, "checksums": checksum, "squares": checksum**2}
    return +Counter({f"discarded:{name}": value for name, value in sums.items()})


def _pairs(result: Result, loaded: LoadedPolicy) -> Iterator[tuple[str, Contrast, list[str]]]:
    """Each measure and contrast that the probe has a pair for, with the counts that it adds to."""
    if not result.trial:
        return
    measures = loaded.measures_with(result.probe.decisions)
    for contrast in result.probe.contrasts(loaded.config):
        for name, measure in measures.items():
            current, tried = (
                cell(*measure.pair(arms[contrast.group].seen, arms[contrast.versus].seen))
                for arms in (result.arms, result.trial)
            )
            yield name, contrast, [tried, f"trial:{current}:{tried}"]
    group = result.probe.choice.groups[0]  # they are in random order
    both = measures[REFUSAL].pair(result.trial[group].seen, result.arms[group].seen)
    yield REFUSAL, OVERALL, [cell(*both)]
