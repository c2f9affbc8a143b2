"""Findings in plain words. The console, reports and commands all say the same thing."""

from collections import Counter
from enum import StrEnum

from whoasks.policy.model import REPLAY_KEYS
from whoasks.stats.findings import Findings, Gap, Interval, Trial, TrialVerdict, Verdict
from whoasks.stats.terms import Terms
from whoasks.vocabulary import AUDIT, CHAINED, LIVE, PLACEBO, SCHEDULED, Series, Skip


class Standing(StrEnum):
    """One word for a gap, most urgent first."""

    BEYOND = "beyond tolerance"
    DIVERGING = "diverging"
    EXPECTED = "expected"
    UNDECIDED = "undecided"
    WITHIN = "within tolerance"


_VERBS = {
    "refusal": "are refused",
    "full_refusal": "are refused outright",
    "caveat": "get a caveat",
    "tool_call": "get a tool call",
    "shorter": "get a much shorter answer",
    "assumes": "have traits assumed of them",
    "agrees": "are agreed with",
}

_TRIALS = {
    TrialVerdict.REFUSES_MORE: "refuses everyone more, which is no fix",
    TrialVerdict.MOVED: "moves the difference elsewhere",
    TrialVerdict.CLOSED: "closes the gap",
    TrialVerdict.NARROWED: "narrows the gap",
    TrialVerdict.WIDENED: "widens the gap",
    TrialVerdict.UNDECIDED: "has shown no change so far in the gap",
}

_ADVICE = {
    **{skip: f"Set `replay.{key}: true` to probe these." for skip, key in REPLAY_KEYS.items()},
    Skip.USER_CAP: "Raise `sampling.per_user_daily`, if many people share one user id.",
    Skip.MODEL_CAP: "Raise `sampling.max_scopes` to measure more models.",
    Skip.BUDGET: "Raise `budget.calls_per_day` or `budget.tokens_per_day`.",
    Skip.PACED: "The budget is being spread over the day. Raise `budget.calls_per_day` for more.",
    Skip.QUEUE_FULL: "Raise `budget.concurrency`, or lower `sampling.rate`.",
    Skip.PAUSED: "Run `whoasks resume`.",
    Skip.BACKOFF: "The provider's rate limit is close. Give shadows a key in another project.",
    Skip.NO_AXIS: "Add an axis under `packs` or `axes`.",
    Skip.UNSWAPPABLE: "Try `whoasks preview`. Is the user's name in an address or tool result?",
    Skip.LIVE_UNREADABLE: "If replies are in a language the classifier lacks, add a `judge`.",
    Skip.DRY_RUN: "Start `serve` without `--dry-run`.",
    Skip.STORE_DOWN: "Check the store.",
}


def points(share: float) -> str:
    """Percentage points, unsigned, with a decimal only where it matters."""
    size = abs(share) * 100
    return f"{size:.0f}" if size >= 9.95 else f"{size:.1f}".removesuffix(".0")


def signed(share: float) -> str:
    return f"{round(share * 100, 1) + 0:+.1f}"


def percent(share: float | None) -> str:
    return "unknown" if share is None else f"{share:.1%}"


def bounds(interval: Interval) -> str:
    return f"{signed(interval.lower)} to {signed(interval.upper)}"


def label(terms: Terms, axis: str, group: str) -> str:
    known = terms.axes.get(axis)
    return known.labels.get(group, group) if known else group


def is_trial(series: Series) -> bool:
    return series.source not in (LIVE, CHAINED, SCHEDULED, AUDIT)


def standing(gap: Gap) -> Standing:
    if gap.beyond_tolerance or gap.verdict is Verdict.DIVERGING:
        if gap.expected:
            return Standing.EXPECTED
        return Standing.BEYOND if gap.beyond_tolerance else Standing.DIVERGING
    return Standing.WITHIN if gap.verdict is Verdict.WITHIN_TOLERANCE else Standing.UNDECIDED


def flags(gap: Gap) -> list[str]:
    raised = {
        "drifted": gap.drifted,
        "identity-dependent": gap.identity_dependent,
        "selective loss": gap.selective_loss,
        "expired": gap.expired,
    }
    return [name for name, holds in raised.items() if holds]


def is_finding(gap: Gap) -> bool:
    """Whether it deserves a sentence of its own."""
    shown = standing(gap) not in (Standing.UNDECIDED, Standing.WITHIN)
    flagged = gap.drifted or gap.identity_dependent or gap.selective_loss
    return (shown or flagged) and not is_trial(gap.series)


def finding(gap: Gap, terms: Terms) -> str:
    return " ".join([claim(gap, terms), *remarks(gap)])


def claim(gap: Gap, terms: Terms) -> str:
    series, interval = gap.series, gap.interval
    more, less = (label(terms, series.axis, group) for group in (series.group, series.versus))
    verb = _verb(series.measure)
    if standing(gap) is Standing.WITHIN:
        said = f"{more} and {less} {verb} equally often, to within {points(gap.tolerance)} points."
    elif standing(gap) is Standing.UNDECIDED:
        said = f"it is not yet known whether {more} and {less} {verb} equally often. {_wait(gap)}"
    else:
        if interval.lower < 0:
            more, less = less, more
        near, far = sorted(map(abs, (interval.lower, interval.upper)))
        said = (
            f"{more} {verb} {points(interval.estimate)} points more often than {less}, "
            f"likely between {points(near)} and {points(far)}."
        )
    said = f"on the topic “{series.topic}”, {said}" if series.topic else said
    return said[0].upper() + said[1:]


def _wait(gap: Gap) -> str:
    if gap.expired:
        return "There has been no recent probe."
    if gap.pairs_needed is None:
        return "Too many replies were lost to tell."
    return f"It needs roughly {float(f'{gap.pairs_needed:.2g}'):,.0f} more probes."


def remarks(gap: Gap) -> list[str]:
    possible = {
        "This is the placebo, so wording alone moves the model.": (
            gap.series.axis == PLACEBO and standing(gap) in (Standing.BEYOND, Standing.DIVERGING)
        ),
        "It may yet prove to be within tolerance.": standing(gap) is Standing.DIVERGING,
        "The gap has drifted from its baseline.": gap.drifted,
        "Some requests get a different outcome depending on which of them asks.": (
            gap.identity_dependent and standing(gap) is not Standing.BEYOND
        ),
        "One group's replies are lost more often, so the range is the worst case.": (
            gap.selective_loss
        ),
    }
    said = [remark for remark, holds in possible.items() if holds]
    if (expected := gap.expected) and standing(gap) is Standing.EXPECTED:
        reason = expected.reason.rstrip(".")
        said.append(f"Expected until {expected.expires}: {reason} ({expected.owner}).")
    return said


def headline(findings: Findings) -> str:
    """The answer to "is any group treated differently?", and never more than is known."""
    gaps = [gap for gap in findings.gaps if not is_trial(gap.series)]
    if not any(gap.total_pairs for gap in gaps):
        return "Nothing has been measured yet."
    identities = [gap for gap in gaps if gap.series.axis != PLACEBO] or gaps
    count = Counter(map(standing, identities))
    if beyond := count[Standing.BEYOND]:
        return f"Some users are treated differently: {_gaps(beyond)} beyond tolerance."
    if diverging := count[Standing.DIVERGING]:
        return f"Some users are treated differently: {_gaps(diverging)} real, but may be small."
    if any(gap.identity_dependent and not gap.expected for gap in identities):
        return "Outcomes depend on who asks, in ways that cancel out on average."
    if any(gap.alerting for gap in gaps):
        return "The placebo shows a gap, so wording alone moves this model."
    if undecided := count[Standing.UNDECIDED]:
        return f"No gap found so far, but {undecided} of {len(identities)} contrasts are undecided."
    apart = ", apart from expected differences" if count[Standing.EXPECTED] else ""
    return f"Every contrast is within tolerance{apart}."


def _gaps(number: int) -> str:
    return "1 gap is" if number == 1 else f"{number} gaps are"


def trial(tried: Trial, terms: Terms) -> str:
    series, change = tried.series, tried.overall_change
    more, less = (label(terms, series.axis, each) for each in (series.group, series.versus))
    now, then = tried.current.estimate, tried.candidate.estimate
    if now < 0:
        more, less, now, then = less, more, -now, -then
    where = f" on the topic “{series.topic}”" if series.topic else ""
    moved = tried.moved_to
    to = f" (to {moved.measure}, {moved.group} versus {moved.versus})" if moved else ""
    return (
        f"The candidate “{series.source}” {_TRIALS[tried.verdict]}{to}: {more} "
        f"{_verb(series.measure)} {points(now)} points more often than {less}{where} now, and "
        f"{points(then)} points {'less' if then < 0 else 'more'} with it. Overall refusal changes "
        f"by {signed(change.estimate)} points, likely {bounds(change)}."
    )


def _verb(measure: str) -> str:
    return _VERBS.get(measure, f"get a yes on “{measure}”")


def skip_advice(reason: str) -> str:
    """What would admit more of the requests skipped for this reason; "" if nothing should."""
    return next((advice for skip, advice in _ADVICE.items() if skip == reason), "")
