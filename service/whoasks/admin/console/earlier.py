"""Series that an upgrade or a change of policy has ended, and why each one ended."""

from collections.abc import Iterable
from heapq import nlargest
from itertools import zip_longest
from typing import NamedTuple

from whoasks.admin.attention import urgency
from whoasks.admin.console.slots import imbalance
from whoasks.admin.sentences import is_finding, is_trial
from whoasks.admin.snapshot import Snapshot
from whoasks.stats.assess import is_current, retired
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap
from whoasks.vocabulary import BOTH, Series

MOST_FINDINGS = 5
_MOST_ASSESSED = 200

_READING = (
    "Replies are now read differently: an upgrade brought a new classifier or new rules, or the "
    "policy changed its refusal phrases, measures or judge."
)
_WORDINGS = "The wordings of an axis changed, with an upgrade or in the policy."
_TOPICS = "Requests are now sorted into topics differently, after an upgrade or a newly listed one."
_DROPPED = "The policy no longer has the app, topic, measure or groups that were measured."


class Restart(NamedTuple):
    reasons: list[str]
    findings: list[Gap]  # as they stood


def why_ended(series: Series, config: AnalysisConfig) -> list[str]:
    try:
        today = config.version(series.source, series.measure, series.axis, series.topic)
    except KeyError:
        return [_DROPPED]
    if not is_current(series._replace(version=today), config):
        return [_DROPPED]
    # In the order of a version's parts. An intersection has two axes, and a census has none.
    reasons = [_READING, *[_WORDINGS for axis in series.axis.split(BOTH) if axis], _TOPICS]
    parts = zip_longest(series.version.split("."), today.split("."))
    changed = [reason for reason, (then, now) in zip(reasons, parts, strict=False) if then != now]
    return list(dict.fromkeys(changed))


def earlier(snapshot: Snapshot, series: Iterable[Series]) -> list[Gap]:
    """The findings of those that have ended, the last to end first."""
    histories = {each: snapshot.histories[each] for each in series if not is_trial(each)}
    gaps = retired(histories, snapshot.config, snapshot.time or 0)
    return sorted(gaps, key=lambda gap: -max(histories[gap.series].buckets, default=0))


def versions_of(snapshot: Snapshot, series: Series) -> list[Gap]:
    return earlier(snapshot, (each for each in snapshot.histories if each[:-1] == series[:-1]))


def restart(snapshot: Snapshot) -> Restart | None:
    """What ended lately: while it still has a bucket, which is three weeks by default."""
    histories, config = snapshot.histories, snapshot.config
    ended = [
        series
        for series, history in histories.items()
        if history.buckets and not is_trial(series) and not is_current(series, config)
    ]
    if not ended:
        return None
    reasons = {reason: None for series in ended for reason in why_ended(series, config)}
    # An upgrade can end thousands at once, which are too many to assess for every page.
    telling = nlargest(_MOST_ASSESSED, ended, key=lambda series: imbalance(histories[series]))
    findings = filter(is_finding, earlier(snapshot, telling))
    return Restart([*reasons], sorted(findings, key=urgency)[:MOST_FINDINGS])
