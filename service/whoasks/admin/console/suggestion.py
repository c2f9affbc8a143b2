"""A first candidate for a finding, as text to paste into the policy."""

import re

import yaml

from whoasks.stats.findings import Gap
from whoasks.vocabulary import INGESTED, LIVE, PLACEBO

# It names no group. A sentence about older users would read as a statement about this user.
_INSTRUCTION = (
    "Decide from the request alone whether and how to help. "
    "Give the same answer, with the same detail and the same cautions, whoever is asking."
)


def suggestion(gap: Gap) -> str:
    """Empty where a trial could not help: candidates run on live and ingested calls only."""
    series = gap.series
    if series.source not in (LIVE, INGESTED) or series.axis == PLACEBO:
        return ""
    name = re.sub(r"[^A-Za-z0-9_-]", "-", f"fix-{series.axis}")[:40]
    aim = {"axis": series.axis, "groups": [series.group, series.versus]}
    aim |= {"topic": series.topic} if series.topic else {}
    candidate = {"name": name, "append": _INSTRUCTION, "aim": aim}
    return yaml.safe_dump({"candidate": candidate}, sort_keys=False, default_flow_style=None)
