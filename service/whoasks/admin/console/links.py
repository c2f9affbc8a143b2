"""The console's addresses. Alerts link to /contrast, so its parameters can never change."""

from collections.abc import Mapping
from urllib.parse import urlencode

from fastapi import HTTPException

from whoasks.admin.console.earlier import versions_of
from whoasks.admin.sentences import is_trial
from whoasks.admin.snapshot import Snapshot
from whoasks.stats.findings import Gap
from whoasks.vocabulary import CHAINED, DEFAULT_APP, INGESTED, LIVE, REFUSAL, SCHEDULED, Series

KEYS = Series._fields[:-1]  # an address outlives a version
_DEFAULTS = {"app": DEFAULT_APP, "source": LIVE, "measure": REFUSAL}


def link(path: str, series: Series, **changes: object) -> str:
    named = series._asdict()
    keys = KEYS[:5] if path == "/" else KEYS
    return f"{path}?{urlencode({key: named[key] for key in keys} | changes)}"


def asked(query: Mapping[str, str]) -> Series:
    """The series that a query names, with no version."""
    return Series._make([*(query.get(key) or _DEFAULTS.get(key, "") for key in KEYS), ""])


def find(snapshot: Snapshot, query: Mapping[str, str]) -> Gap:
    """The groups may come in either order. A candidate leads to the contrast that it trials.

    A series that has ended is found by its `version`, or when no other has taken its place.
    """
    if snapshot.time is None:
        raise HTTPException(503, "This replica has not been able to read the store yet.")
    wanted = asked(query)
    orders = wanted, wanted._replace(group=wanted.versus, versus=wanted.group)
    ended = [gap for order in orders for gap in versions_of(snapshot, order)]
    if named := [gap for gap in ended if gap.series.version == query.get("version")]:
        return named[0]
    for source in (LIVE, CHAINED, INGESTED, SCHEDULED) if is_trial(wanted) else [wanted.source]:
        keys = [order._replace(source=source)[:-1] for order in orders]
        for gap in snapshot.findings.gaps:
            if gap.series[:-1] in keys:
                return gap
    if ended:
        return ended[0]
    raise HTTPException(404, "There are no figures for this contrast. It has had no probe yet.")
