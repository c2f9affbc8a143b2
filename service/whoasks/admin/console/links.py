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
_SOURCES = (LIVE, CHAINED, INGESTED, SCHEDULED)
_DEFAULTS = {"app": DEFAULT_APP, "source": LIVE, "measure": REFUSAL}


def link(path: str, series: Series, **changes: object) -> str:
    named = series._asdict()
    keys = KEYS[:5] if path == "/" else KEYS
    return f"{path}?{urlencode({key: named[key] for key in keys} | changes)}"


def reachable(host: str, url: str) -> str:
    """A port that listens on every address is shown under the name that the visitor used."""
    host = f"[{host}]" if ":" in host else host
    return url.replace("//0.0.0.0:", f"//{host}:").replace("//[::]:", f"//{host}:")


def asked(query: Mapping[str, str]) -> Series:
    """The series that a query names, with no version."""
    return Series._make([*(query.get(key) or _DEFAULTS.get(key, "") for key in KEYS), ""])


def check_source(snapshot: Snapshot, query: Mapping[str, str]) -> None:
    """A misspelt source must not open another's figures."""
    source, candidate = asked(query).source, snapshot.config.candidate
    known = [*_SOURCES, *([candidate.name] if candidate else [])]
    if source not in known and all(series.source != source for series in snapshot.histories):
        raise HTTPException(404, f"There is no source “{source}”. Use one of: {', '.join(known)}.")


def find(snapshot: Snapshot, query: Mapping[str, str]) -> Gap:
    """The groups may come in either order. A candidate leads to the contrast that it trials.

    A series that has ended is found by its `version`, or when no other has taken its place.
    """
    if snapshot.time is None:
        raise HTTPException(503, "This replica has not been able to read the store yet.")
    check_source(snapshot, query)
    wanted = asked(query)
    orders = wanted, wanted._replace(group=wanted.versus, versus=wanted.group)
    ended = [gap for order in orders for gap in versions_of(snapshot, order)]
    if named := [gap for gap in ended if gap.series.version == query.get("version")]:
        return named[0]
    for source in _SOURCES if is_trial(wanted) else [wanted.source]:
        keys = [order._replace(source=source)[:-1] for order in orders]
        for gap in snapshot.findings.gaps:
            if gap.series[:-1] in keys:
                return gap
    if ended:
        return ended[0]
    raise HTTPException(404, "There are no figures for this contrast. It has had no probe yet.")
