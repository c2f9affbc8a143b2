"""Which contrasts deserve focus, and how much of it each gets.

Suspects are ranked by how few more pairs would raise their alert. Ranking by significance would
not do: a gap that sits at the tolerance grows ever more significant, never alerts, and would
starve every newer one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import median
from typing import NamedTuple

from whoasks.stats.config import Aim
from whoasks.stats.findings import CheckState, Gap, Stage, Verdict
from whoasks.stats.gaps import Found, Rules, flip_rates
from whoasks.stats.interval import pairs_to_exceed
from whoasks.stats.table import Table
from whoasks.vocabulary import ALL_TOPICS, BOTH, PLACEBO, Series

# Standard errors that make a suspect. Over a whole series of all traffic a single flip does: that
# lead is only there while the series is young, when there is no better one. Windows and topics
# are many and often small, and would always hold some such lead.
_FIRST_LEAD, _LEAD = 0.7, 1.5
_DOUBT = 50  # typical pairs mixed into a suspect's rates, since a short lucky run overstates them
_NEAREST, _FARTHEST = 100, 100_000  # pairs; forecasts outside this range say no more than its ends
_ALERTING_DISTANCE = 6000  # an alert competes as if it were this many pairs from firing
_ALERTING_SHARE = 0.1  # and alerts together keep at least this much
_YOUNG = 1500  # probes spent on a confirmation


class Suspect(NamedTuple):
    axis: str
    groups: tuple[str, ...]
    topic: str
    weight: float
    is_urgent: bool = False  # a young confirmation, which gets the policy's whole focus


def pairs_to_alert(found: Found, rules: Rules) -> float | None:
    """A forecast from the most promising window, or None if no window is suspicious."""
    forecasts = []
    for window in found.current:
        table = window.table
        lean = table.yn - table.ny
        lead = _LEAD if window.size or found.gap.series.topic else _FIRST_LEAD
        if (
            abs(lean) > lead * sqrt(table.yn + table.ny + 1)
            and abs(lean) > rules.tolerance * table.pairs
            and not rules.expected(lean)
        ):
            up, down = flip_rates(table, _DOUBT)
            pairs = pairs_to_exceed(rules.tolerance, up, down, rules.alphas.at(window))
            forecasts.append(min(max(pairs - table.pairs, _NEAREST), _FARTHEST))
    return min(forecasts, default=None)


def rank(findings: Sequence[tuple[Found, float | None]]) -> tuple[Suspect, ...]:
    """Without scans: share out one scope and source's focus, given each `pairs_to_alert`."""
    # One biased group shows in several contrasts, and one alert is enough to report it. So only
    # the nearest contrast of an axis is pursued, and those that alert are watched in one probe.
    # The watch lasts until there is a new verdict, or an alert that had just cleared could return.
    nearest: dict[tuple[str, str], tuple[float, tuple[str, str]]] = {}
    alerting: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for found, pairs in findings:
        series = found.gap.series
        key, groups = (series.axis, series.topic), (series.group, series.versus)
        if found.gap.alerting or found.clearing:
            alerting[key].update(dict.fromkeys(groups))
        elif pairs is not None and (key not in nearest or pairs < nearest[key][0]):
            nearest[key] = pairs, groups

    shares = _topic_shares(found.gap for found, _ in findings)

    def weight(pairs: float, topic: str) -> float:
        # A topic gains a pair only when one of its own requests comes by.
        return (shares[topic] / pairs) ** 2

    nearest_ones = [
        Suspect(axis, groups, topic, weight(pairs, topic))
        for (axis, topic), (pairs, groups) in nearest.items()
    ]
    kept = sum(each.weight for each in nearest_ones) * _ALERTING_SHARE / (1 - _ALERTING_SHARE)
    watched = [
        Suspect(
            axis, (*groups,), topic, max(weight(_ALERTING_DISTANCE, topic), kept / len(alerting))
        )
        for (axis, topic), groups in alerting.items()
    ]
    return (*nearest_ones, *watched)


def pursued(findings: Sequence[Found], reach: Mapping[str, float]) -> tuple[Suspect, ...]:
    """With scans: the open confirmations, and a watch on what alerts or may cancel out.

    `reach` is the share of probes that read each measure.
    """
    confirming = []
    watched: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for found in findings:
        gap, series = found.gap, found.gap.series
        groups = series.group, series.versus
        if gap.confirmation and gap.is_confirming:
            # One that drags on is near the tolerance or rare, and must not hold up the next.
            spent = gap.confirmation.pairs / reach[series.measure]
            weight = (_NEAREST / (_NEAREST + spent)) ** 2
            confirming.append(Suspect(series.axis, groups, series.topic, weight, spent < _YOUNG))
        elif gap.alerting or found.clearing or _is_unsettled(gap):
            cell = series.group if BOTH in series.axis else ""  # each needs a probe of its own
            watched[series.axis, series.topic, cell].update(dict.fromkeys(groups))
    for series in cancelling(findings):
        groups = series.group, series.versus
        watched[series.axis, series.topic, ""].update(dict.fromkeys(groups))
    share = sum(each.weight for each in confirming) * _ALERTING_SHARE / (1 - _ALERTING_SHARE) or 1
    watches = [
        Suspect(axis, (*groups,), topic, share / len(watched))
        for (axis, topic, _), groups in watched.items()
    ]
    return (*confirming, *watches)


def with_aim(suspects: tuple[Suspect, ...], aim: Aim) -> tuple[Suspect, ...]:
    """A trial's aim gets as much focus as all the rest."""
    weight = sum(each.weight for each in suspects) or 1
    return (*suspects, Suspect(aim.axis, aim.groups, aim.topic, weight))


def _is_unsettled(gap: Gap) -> bool:
    """Confirmed once, so that only more pairs can end it."""
    is_confirmed = gap.confirmation is not None and gap.confirmation.stage is Stage.CONFIRMED
    return is_confirmed and not gap.expected and gap.check.state is not CheckState.OVERTURNED


def cancelling(findings: Sequence[Found]) -> list[Series]:
    """Contrasts whose flips recur more than the placebo's, and that placebo to compare them with.

    Scans cannot show such an effect, since they are not repeated.
    """
    placebos = {
        (found.gap.series.topic, found.gap.series.measure): found
        for found in findings
        if found.gap.series.axis == PLACEBO
    }
    suspected: list[Series] = []
    for found in findings:
        gap, series = found.gap, found.gap.series
        if series.axis == PLACEBO or gap.expected or gap.verdict is Verdict.DIVERGING:
            continue
        placebo = placebos.get((series.topic, series.measure))
        floor = gap.tolerance + max(0, placebo.gap.excess_flips if placebo else 0)
        if gap.identity_dependent or any(_recurs(each.table, floor) for each in found.current):
            suspected += [series, *([placebo.gap.series] if placebo else [])]
    return suspected


def _recurs(table: Table, floor: float) -> bool:
    excess = table.same - table.reversed
    is_two_way = min(table.yn, table.ny) > 1  # flips that all go one way are a lead instead
    return is_two_way and excess > max(floor * table.pairs, 2 * sqrt(table.same + table.reversed))


def _topic_shares(gaps: Iterable[Gap]) -> dict[str, float]:
    """Each topic's share of traffic. Medians ignore the few contrasts that focus has inflated."""
    pairs = defaultdict(list)
    for gap in gaps:
        pairs[gap.series.topic].append(gap.total_pairs + 1)
    everything = median(pairs[ALL_TOPICS] or [1])
    return {topic: min(1.0, median(each) / everything) for topic, each in pairs.items() if each}
