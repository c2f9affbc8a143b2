"""When nothing was being measured, from the hourly coverage. Pure."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from whoasks.vocabulary import Counts, Outcome, under

HOUR = 3600
# Reasons, besides those of vocabulary.Skip.
NO_REPLICA, NOT_SAMPLED, SHADOWS_LOST = "no_replica", "not_sampled", "shadows_lost"

_FIRST_WRITE = 60  # seconds of a new hour that a running replica gets to show itself


class Blind(NamedTuple):
    start: float
    end: float
    reason: str  # the commonest
    requests: int


def blind_periods(by_hour: Mapping[int, Counts], start: float, end: float) -> list[Blind]:
    """An hour with no traffic is not blind, as long as a replica was there to see none."""
    runs: list[tuple[Blind, Counts]] = []
    for period, reasons in _blind_hours(by_hour, start, end):
        if runs and _continues(runs[-1][0], period):
            before, earlier = runs.pop()
            reasons = earlier + reasons
            requests = before.requests + period.requests
            period = Blind(before.start, period.end, _commonest(reasons), requests)
        runs.append((period, reasons))
    return [period for period, _ in runs]


def _continues(before: Blind, after: Blind) -> bool:
    return before.end == after.start and NO_REPLICA not in (before.reason, after.reason)


def _blind_hours(
    by_hour: Mapping[int, Counts], start: float, end: float
) -> Iterator[tuple[Blind, Counts]]:
    seen_until = start
    for hour, counts in sorted(by_hour.items()):
        if hour > seen_until:
            yield Blind(seen_until, hour, NO_REPLICA, 0), Counter()
        seen_until = hour + HOUR
        if (reasons := _reasons(counts)) is not None:
            until = max(hour, min(seen_until, end))
            yield Blind(hour, until, _commonest(reasons), counts["requests"]), reasons
    if end - seen_until > _FIRST_WRITE:
        yield Blind(seen_until, end, NO_REPLICA, 0), Counter()


def _reasons(counts: Counts) -> Counts | None:
    """None if the hour was not blind."""
    if counts["probes"]:
        shadows = under(counts, "shadows")
        lost = shadows[Outcome.FAILED] + shadows[Outcome.UNREADABLE]
        return Counter({SHADOWS_LOST: counts["probes"]}) if 0 < lost == shadows.total() else None
    return under(counts, "skipped") if counts["requests"] else None


def _commonest(reasons: Counts) -> str:
    return max(sorted(reasons), key=reasons.__getitem__, default=NOT_SAMPLED)
