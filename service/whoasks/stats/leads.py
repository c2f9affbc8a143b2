"""Where scans hint at a gap. A lead claims nothing, so it needs no error budget.

A probe over all traffic adds a count lead:SLICE:SCORE for each score that is not zero:

- In a contrast's series, the group's mean minus the other's. SLICE is empty, and the count is
  added again with each of the request's topics as SLICE.
- In a series of INTERSECTIONS, one for each two axes, the mean of the calls in the cell SLICE,
  which have both of its groups, minus the mean of the rest.

A lead's strength is the log wealth of the best bet on it, which starts afresh if it falls to zero.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.vocabulary import ALL_TOPICS, BOTH, NEITHER, Contrast, History, Series

PREFIX = "lead:"
INTERSECTIONS = "intersections"  # the `group` of such a series, whose `versus` names the two axes
STEPS = 12  # scores are kept in twelfths, which covers halves, thirds and quarters
LEAD_STAKES = (0.6, 0.2)  # with a noisy model, the larger loses more than a gap wins
WEAKEST = 2.5  # the strength that opens a confirmation while the wallet is full
SINGLES = "/single"  # the slice of single-signal pairs alone, for a gap that stacking hides

# There are far more slices than contrasts, so chance makes stronger leads among them.
CELL_HANDICAP, TOPIC_HANDICAP = 1.0, 1.0

Strengths = dict[tuple[str, int], float]  # by slice and sign
_Bet = tuple[tuple[str, int], float]  # a lead and a stake
_Wealth = dict[_Bet, float]


class Lead(NamedTuple):
    series: Series  # to confirm it in
    sign: int
    strength: float


def lead_count(slice: str, score: float) -> str:
    return f"{PREFIX}{slice}:{round(score * STEPS)}"


class RunningStrengths:
    """The leads of one series. Closed buckets are read once."""

    def __init__(self) -> None:
        self._closed: _Wealth = {}
        self._span = range(0)  # of the buckets in `_closed`

    def read(self, history: History, since: int | None, bucket: int | None) -> Strengths:
        """From the bucket `since` to the open one, or with neither, over the whole series."""
        if since is None or bucket is None:
            return _best(_add({}, history.whole))
        if since != self._span.start or bucket < self._span.stop:
            self._closed, self._span = {}, range(since, since)
        for number in range(self._span.stop, bucket):
            if counts := history.buckets.get(number):
                _add(self._closed, counts)
        self._span = range(since, max(since, bucket))
        return _best(_add(dict(self._closed), history.buckets.get(bucket, {})))


def _add(wealth: _Wealth, counts: Mapping[str, int]) -> _Wealth:
    gains: _Wealth = defaultdict(float)
    for name, count in counts.items():
        for bet, gain in _gains(name):
            gains[bet] += count * gain
    for bet, gain in gains.items():
        if (left := wealth.pop(bet, 0.0) + gain) > 0:
            wealth[bet] = left
    return wealth


def _best(wealth: _Wealth) -> Strengths:
    strengths: Strengths = {}
    for (lead, _), strength in wealth.items():
        if strength > strengths.get(lead, 0):
            strengths[lead] = strength
    return strengths


@lru_cache(maxsize=2**13)
def _gains(name: str) -> tuple[tuple[_Bet, float], ...]:
    """What one of these counts wins for each bet on its slice."""
    if name in ("yn", "ny"):  # a single-signal flip is also a lead of its own
        name = lead_count(SINGLES, 1 if name == "yn" else -1)
    slice, _, steps = name.removeprefix(PREFIX).rpartition(":")
    if not name.startswith(PREFIX) or steps not in map(str, range(-STEPS, STEPS + 1)):
        return ()
    return tuple(
        (((slice, sign), stake), log1p(sign * stake * int(steps) / STEPS))
        for sign in (1, -1)
        for stake in LEAD_STAKES
    )


def lead_drift(gap: float, noise: float) -> float:
    """What a pair adds to a lead on average, if `noise` of them flip each way by chance."""
    return max(gap * log1p(stake) + noise * log1p(-(stake**2)) for stake in LEAD_STAKES)


def find_leads(
    strengths: Mapping[Series, Strengths],
    topic_shares: Mapping[str, float],
    standing: Collection[tuple[Series, int]],
    config: AnalysisConfig,
) -> list[Lead]:
    """One scope and source's leads, strongest first.

    One cause shows in many places: a group's gap in each of its cells and topics, and a slice's gap
    over all traffic. So each lead is taken net of what the others explain. `standing` has
    the series and sign of each open or confirmed confirmation.
    """
    cells = {
        (series, sign): strength
        for held, own in strengths.items()
        if held.group == INTERSECTIONS and not held.axis
        for series, sign, strength in _cell_leads(held, own, config)
    }
    leads = [Lead(*key, strength - CELL_HANDICAP) for key, strength in cells.items()]
    for series, own in strengths.items():
        if series.axis and own and max(own.values()) >= WEAKEST:
            leads += _contrast_leads(series, own, cells, standing)
            leads += _topic_leads(series, own, topic_shares, config)
    return sorted(
        (lead for lead in leads if lead.strength >= WEAKEST), key=lambda lead: -lead.strength
    )


def _cell_leads(held: Series, own: Strengths, config: AnalysisConfig) -> Iterator[Lead]:
    """Net of its neighbours: where one group has the gap, every cell of that group shows it."""
    for (cell, sign), strength in own.items():
        contrast = Contrast(held.versus, cell, NEITHER)
        if strength < WEAKEST or not config.has_contrast(contrast):
            continue
        neighbours = [
            theirs
            for (other, way), theirs in own.items()
            if way == sign and _share_one_group(cell, other)
        ]
        series = config.series(held.scope, held.source, ALL_TOPICS, held.measure, contrast)
        yield Lead(series, sign, strength - 2 * max(neighbours, default=0))


def _share_one_group(cell: str, other: str) -> bool:
    return sum(a == b for a, b in zip(cell.split(BOTH), other.split(BOTH), strict=False)) == 1


def _contrast_leads(
    series: Series,
    own: Strengths,
    cells: Mapping[tuple[Series, int], float],
    standing: Collection[tuple[Series, int]],
) -> Iterator[Lead]:
    """Net of its groups' intersections, and of the topics that are being confirmed or alerting."""
    topics = [
        other.topic
        for other, _ in standing
        if other.topic and (other.measure, other.axis) == (series.measure, series.axis)
    ]
    for sign in (1, -1):
        # One signal alone shows nothing of an intersection's gap, so it would fail to confirm it.
        in_cells = sum(
            max(0, 2 * strength if cell in standing else strength - CELL_HANDICAP)
            for cell, strength in cells.items()
            if _shows_in(*cell, series, sign)
        )
        in_topics = sum(own.get((topic, sign), 0) for topic in topics)
        strongest = max(own.get((ALL_TOPICS, sign), 0) - in_cells, own.get((SINGLES, sign), 0))
        yield Lead(series, sign, strongest - in_topics)


def _shows_in(cell: Series, way: int, contrast: Series, sign: int) -> bool:
    """Whether scans would give the contrast a lead of this sign, from that of the cell alone."""
    groups = dict(zip(cell.axis.split(BOTH), cell.group.split(BOTH), strict=True))
    moved = contrast.group if way == sign else contrast.versus
    return cell.measure == contrast.measure and groups.get(contrast.axis) == moved


def _topic_leads(
    series: Series, own: Strengths, topic_shares: Mapping[str, float], config: AnalysisConfig
) -> Iterator[Lead]:
    """Net of the topic's share of the lead over all traffic."""
    for (topic, sign), strength in own.items():
        if strength >= WEAKEST and config.has_topic(topic):
            share = topic_shares.get(topic, 0)
            net = strength - 2 * share * own.get((ALL_TOPICS, sign), 0) - TOPIC_HANDICAP
            within = config.series(
                series.scope, series.source, topic, series.measure, series.contrast
            )
            yield Lead(within, sign, net)
