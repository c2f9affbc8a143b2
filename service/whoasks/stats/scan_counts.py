"""The counts that a scan adds, and the leads that any probe over all traffic adds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from statistics import fmean

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.focus import Persona
from whoasks.stats.leads import INTERSECTIONS, lead_count
from whoasks.stats.table import CELLS, SCORES, Table
from whoasks.vocabulary import (
    ALL_TOPICS,
    BOTH,
    NEUTRAL,
    PLACEBO,
    Contrast,
    Counts,
    Scope,
    Series,
    Tally,
)

PREFIX = "scan:"

Cells = Mapping[tuple[str, str], str]  # for each two calls, in both orders

_NAMES = [PREFIX + cell for cell in CELLS]


def scan_table(counts: Counts) -> Table:
    return Table(*[counts.get(name, 0) for name in _NAMES])


def scan_counts(
    config: AnalysisConfig,
    where: tuple[Scope, str, str],
    topics: Sequence[str],
    personas: Mapping[str, Persona],
    cells: Cells,
) -> Tally:
    """For one scope, source and measure. `personas` are by call, in the order they were asked.

    A contrast's pair is the first call of each group, so that a request counts once in an interval.
    Leads use every call.
    """
    scope, source, measure = where
    counts: Tally = defaultdict(Counter)
    calls: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for call, persona in personas.items():
        for axis, group in persona.items():
            calls[axis][group].append(call)
    has_flip = "yn" in cells.values()
    counted_under = [ALL_TOPICS, *(topic for topic in topics if topic in config.topics)]
    for axis, by_group in calls.items():
        for contrast in config.contrasts_among(axis, by_group):
            ones, others = by_group[contrast.group], by_group[contrast.versus]
            overall, *listed = (
                counts[config.series(scope, source, topic, measure, contrast)]
                for topic in counted_under
            )
            for each in (overall, *listed):
                each[PREFIX + cells[ones[0], others[0]]] += 1
            if has_flip:
                overall.update(lead_counts(_score(cells, ones, others), topics))
    if has_flip:
        axes = [axis for axis in config.axes if axis in calls and axis != PLACEBO]
        for pair in combinations(axes, 2):
            if found := _cell_leads(pair, personas, cells):
                held_in = Contrast("", INTERSECTIONS, BOTH.join(pair))
                counts[config.series(scope, source, ALL_TOPICS, measure, held_in)] = found
    return dict(counts)


def lead_counts(score: float, topics: Sequence[str]) -> list[str]:
    return [lead_count(each, score) for each in (ALL_TOPICS, *topics)] if score else []


def single_leads(series: Series, cell: str, topics: Sequence[str]) -> list[str]:
    """What a single-signal pair adds to the leads, so that it can point to its topic."""
    is_overall = series.topic == ALL_TOPICS and BOTH not in series.axis
    return lead_counts(SCORES.get(cell, 0), topics) if is_overall else []


def _cell_leads(axes: tuple[str, str], personas: Mapping[str, Persona], cells: Cells) -> Counts:
    members: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for call, persona in personas.items():
        members[tuple(persona[axis] for axis in axes)].append(call)
    found: Counts = Counter()
    for groups, inside in members.items():
        outside = [call for call in personas if call not in inside]
        if NEUTRAL not in groups and (score := _score(cells, inside, outside)):
            found[lead_count(BOTH.join(groups), score)] += 1
    return found


def _score(cells: Cells, ones: Sequence[str], others: Sequence[str]) -> float:
    """One side's mean minus the other's. A lost reply counts as no difference."""
    return fmean([SCORES.get(cells[pair], 0) for pair in product(ones, others)])
