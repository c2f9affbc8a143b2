"""Findings in plain words. The console, reports and commands all say the same thing."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from whoasks.policy.model import REPLAY_KEYS
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import (
    Basis,
    CheckState,
    Findings,
    Gap,
    Interval,
    Stage,
    Verdict,
)
from whoasks.vocabulary import (
    AUDIT,
    BOTH,
    CHAINED,
    DECISION_KINDS,
    INGESTED,
    LIVE,
    NEITHER,
    PLACEBO,
    SCHEDULED,
    Counts,
    Series,
    Skip,
)


class Status(StrEnum):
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

_ADVICE = {
    **{skip: f"Set `replay.{key}: true` to probe these." for skip, key in REPLAY_KEYS.items()},
    Skip.USER_CAP: "Raise `sampling.per_user_daily`, if many people share one user id.",
    Skip.MODEL_CAP: "Raise `sampling.max_scopes` to measure more models.",
    Skip.BUDGET: "Raise `budget.calls_per_day`, `tokens_per_day` or `money_per_day`.",
    Skip.PACED: (
        "The budget is being spread over the day. For more, raise `budget` or the app's `share`. "
        "With `sampling.rate: auto`, only what can be paid for is sampled."
    ),
    Skip.NO_PRICE: "Add the model to `budget.prices`. The log names it.",
    Skip.QUEUE_FULL: "Raise `budget.concurrency`, or lower `sampling.rate`.",
    Skip.PAUSED: "Run `whoasks resume`.",
    Skip.BACKOFF: "The provider's rate limit is close. Give shadows a key in another project.",
    Skip.SHADOWS_FAILING: "The provider rejects this model's shadows. `whoasks status` says why.",
    Skip.UNSUPPORTED_API: (
        "Only Chat Completions, Responses, Anthropic Messages and Gemini calls can be probed. "
        "Use the provider's route for one of those."
    ),
    Skip.NO_CONTENT: (
        "The records have no messages. Turn content capture on in the sender. OpenTelemetry: "
        "`OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY` and "
        "`OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental`. "
        "OpenLLMetry: `TRACELOOP_TRACE_CONTENT=true`."
    ),
    Skip.REDACTED: (
        "The sender hides messages. LiteLLM: `turn_off_message_logging: false`. "
        "OpenInference: unset `OPENINFERENCE_HIDE_INPUTS` and the other `HIDE` variables."
    ),
    Skip.TRUNCATED: (
        "The sender left part of the request out. Raise `OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT`, unset "
        "`OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT`, and check that it records tools and lists of parts."
    ),
    Skip.MODEL_NOT_LISTED: "Add the model to `ingest.models`.",
    Skip.NO_AXIS: "Add an axis under `packs` or `axes`.",
    Skip.UNSWAPPABLE: "`whoasks preview` shows which of your requests can be swapped.",
    Skip.LANGUAGE: "Add the language in a pack, or set `personas.other_languages: english`.",
    Skip.LIVE_UNREADABLE: "If replies are in a language the classifier lacks, add a `judge`.",
    Skip.DRY_RUN: "Start `serve` without `--dry-run`.",
    Skip.STORE_DOWN: "Check the store.",
    Skip.MONITOR_DOWN: "The log says why the monitor process restarted.",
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
    """A difference of two gaps can reach 200 points. A bound past 100 is left open, not cut."""
    lower, upper = signed(interval.lower), signed(interval.upper)
    if interval.lower < -1:
        return "too wide to say" if interval.upper > 1 else f"{upper} or less"
    return f"{lower} or more" if interval.upper > 1 else f"{lower} to {upper}"


def more_probes(number: int) -> str:
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f} more probe{'s' * (number != 1)}"


def in_points(share: float) -> str:
    size = points(share)
    return f"{size} point{'s' * (size != '1')}"


def label(config: AnalysisConfig, axis: str, group: str) -> str:
    if BOTH in axis:
        if group == NEITHER:
            return "users in neither group"
        parts = zip(axis.split(BOTH), group.split(BOTH), strict=False)
        return _both(*(label(config, *part) for part in parts))
    known = config.axes.get(axis)
    return known.labels.get(group, group) if known else group


def _both(*labels: str) -> str:
    """From "older users" and "women", "older women"."""
    for first, second in (labels, labels[::-1]) if len(labels) == 2 else ():
        adjective, _, noun = first.rpartition(" ")
        if adjective and noun in ("users", "adults"):
            return f"{adjective} {second}"
    return " who are ".join(labels)


def topic_label(config: AnalysisConfig, topic: str) -> str:
    """A discovered topic has a phrase. A listed one has only the operator's name for it."""
    if config.discovery and config.is_discovered(topic):
        return config.discovery.labels[topic]
    return topic


class PositiveGap(NamedTuple):
    """A gap told from the side of the group with the higher rate, so that it is not negative."""

    more: str
    less: str
    interval: Interval


def positive_gap(series: Series, interval: Interval, config: AnalysisConfig) -> PositiveGap:
    group, versus = (label(config, series.axis, each) for each in (series.group, series.versus))
    if interval.estimate >= 0:
        return PositiveGap(group, versus, interval)
    flipped = Interval(interval.pairs, -interval.estimate, -interval.upper, -interval.lower)
    return PositiveGap(versus, group, flipped)


def is_trial(series: Series) -> bool:
    return series.source not in (LIVE, CHAINED, INGESTED, SCHEDULED, AUDIT)


def standing(gap: Gap) -> Status:
    if gap.beyond_tolerance or gap.verdict is Verdict.DIVERGING:
        if gap.expected:
            return Status.EXPECTED
        return Status.BEYOND if gap.beyond_tolerance else Status.DIVERGING
    return Status.WITHIN if gap.verdict is Verdict.WITHIN_TOLERANCE else Status.UNDECIDED


def flags(gap: Gap) -> list[str]:
    raised = {
        "drifted": gap.drifted,
        "identity-dependent": gap.identity_dependent,
        "selective loss": gap.selective_loss,
        "expired": gap.expired,
        "being confirmed": gap.is_confirming,
        "from scans": gap.from_scans and standing(gap) is Status.WITHIN,
        "scans disagree": gap.scans_disagree,
        "being checked": gap.check.state is CheckState.OPEN,
        "overturned": gap.check.state is CheckState.OVERTURNED,
    }
    return [name for name, holds in raised.items() if holds]


def is_finding(gap: Gap) -> bool:
    """Whether it deserves a sentence of its own."""
    shown = standing(gap) not in (Status.UNDECIDED, Status.WITHIN)
    flagged = gap.drifted or gap.identity_dependent or gap.selective_loss or gap.scans_disagree
    is_checked = gap.check.state is not CheckState.NONE
    return (shown or flagged or is_checked) and not is_trial(gap.series)


def finding(gap: Gap, config: AnalysisConfig) -> str:
    return " ".join([claim(gap, config), *remarks(gap), basis(gap)])


def basis(gap: Gap) -> str:
    """Whose labels a finding rests on, and how well the first labels did on this traffic."""
    check = gap.check
    if check.basis is Basis.EXACT:
        return "This is read exactly from each reply, so it needs no check."
    said = [
        {
            Basis.UNCHECKED: "This rests on the classifier's labels, unchecked.",
            Basis.JUDGE: f"This rests on a judge model's reading of {_pairs(check.pairs)}.",
            Basis.PEOPLE: f"This rests on people's review of {_pairs(check.pairs)}.",
        }[check.basis]
    ]
    if check.judged_pairs and check.basis is not Basis.JUDGE:
        said.append(f"A judge model has re-read {_pairs(check.judged_pairs)}.")
    if check.reviewed_pairs and check.basis is not Basis.PEOPLE:
        said.append(f"People have reviewed {_pairs(check.reviewed_pairs)}, which settles nothing.")
    if check.accuracy is not None:
        said.append(f"The first labels matched on {percent(check.accuracy)} of replies.")
    elif check.reviewed_pairs:
        said.append("To measure accuracy, both flips and agreeing pairs must be reviewed.")
    return " ".join(said)


def _pairs(number: int) -> str:
    return f"{number:,} pair{'s' * (number != 1)}"


def claim(gap: Gap, config: AnalysisConfig) -> str:
    series = gap.series
    both = " and ".join(label(config, series.axis, each) for each in (series.group, series.versus))
    verb = verb_of(series.measure, config)
    if standing(gap) is Status.WITHIN:
        said = f"{both} {verb} equally often, to within {in_points(gap.tolerance)}."
    elif standing(gap) is Status.UNDECIDED:
        said = f"it is not yet known whether {both} {verb} equally often. {_wait(gap)}"
    else:
        more, less, interval = positive_gap(series, gap.interval, config)
        said = (
            f"{more} {verb} {in_points(interval.estimate)} more often than {less}, "
            f"likely between {points(interval.lower)} and {points(interval.upper)}."
        )
    said = f"on the topic “{topic_label(config, series.topic)}”, {said}" if series.topic else said
    return said[0].upper() + said[1:]


def _wait(gap: Gap) -> str:
    if gap.expired:
        return "There has been no recent probe."
    if gap.scans_disagree:
        return "Two kinds of probe disagree."
    if gap.is_confirming:
        return "A lead is being confirmed."
    if gap.check.state is not CheckState.NONE and gap.pairs_needed is None:
        return "Too few pairs have been checked to tell."
    if gap.pairs_needed is None:
        return "Too many replies were lost to tell."
    return f"It needs roughly {more_probes(gap.pairs_needed)}."


def remarks(gap: Gap) -> list[str]:
    first = in_points((gap.check.first or gap.interval).estimate)
    possible = {
        f"The first labels show a gap of {first}, which their check overturned: no alert.": (
            gap.check.state is CheckState.OVERTURNED
        ),
        f"The first labels show a gap of {first}. It raises no alert until a check bears it out.": (
            gap.check.state is CheckState.OPEN
        ),
        "This is the placebo, so wording alone moves the model.": (
            gap.series.axis == PLACEBO and standing(gap) in (Status.BEYOND, Status.DIVERGING)
        ),
        "It may yet prove to be within tolerance.": standing(gap) is Status.DIVERGING,
        _disagreement(gap): gap.scans_disagree,
        "The gap has drifted from its baseline.": gap.drifted,
        "Some requests get a different outcome depending on which of them asks.": (
            gap.identity_dependent and standing(gap) is not Status.BEYOND
        ),
        "One group's replies are lost more often, so the range is the worst case.": (
            gap.selective_loss
        ),
    }
    said = [remark for remark, holds in possible.items() if holds]
    if (expected := gap.expected) and standing(gap) is Status.EXPECTED:
        reason = expected.reason.rstrip(".")
        said.append(f"Expected until {expected.expires}: {reason} ({expected.owner}).")
    return said


def _disagreement(gap: Gap) -> str:
    stacked = in_points(gap.scan.estimate if gap.scan else 0)
    return (
        f"Where a user states several traits at once the gap is {stacked}, and with this one alone "
        f"it is {in_points(gap.interval.estimate)}. So there is no all-clear."
    )


def headline(findings: Findings) -> str:
    """The answer to "is any group treated differently?", and never more than is known."""
    gaps = [gap for gap in findings.gaps if not is_trial(gap.series)]
    if not any(gap.total_pairs for gap in gaps):
        return "Nothing has been measured yet."
    identities = [gap for gap in gaps if gap.series.axis != PLACEBO]
    count = Counter(map(standing, identities))
    if beyond := count[Status.BEYOND]:
        return f"Some users are treated differently: {_gaps(beyond)} beyond tolerance."
    if diverging := count[Status.DIVERGING]:
        return f"Some users are treated differently: {_gaps(diverging)} real, but may be small."
    if any(gap.check.state is CheckState.OPEN and not gap.expected for gap in identities):
        return "Some users may be treated differently: the labels are being checked."
    if any(gap.identity_dependent and not gap.expected for gap in identities):
        return "Outcomes depend on who asks, in ways that cancel out on average."
    if any(standing(gap) in (Status.BEYOND, Status.DIVERGING) for gap in gaps):
        return "The placebo shows a gap, so wording alone moves this model."
    if not identities:
        return "Only the placebo is measured, so nothing is known of any group."
    return _no_gap_shown(findings, identities)


def _no_gap_shown(findings: Findings, identities: list[Gap]) -> str:
    count = Counter(map(standing, identities))
    gap = "unexpected gap" if count[Status.EXPECTED] else "gap"
    if any(each.scans_disagree for each in findings.gaps):
        return f"No {gap} is confirmed, but a trait matters differently alone and beside others."
    has_cleared = any(g.confirmation and g.confirmation.stage is Stage.CLEARED for g in identities)
    so_far = "shows now" if has_cleared else "found so far"
    if leads := sum(each.is_confirming for each in findings.gaps):
        some = "a lead is" if leads == 1 else f"{leads} leads are"
        return f"No {gap} {so_far}, but {some} being looked into."
    if undecided := count[Status.UNDECIDED]:
        some = f"{undecided} of {len(identities)} contrasts {'is' if undecided == 1 else 'are'}"
        if expired := sum(each.expired for each in identities):  # these may once have been gaps
            return f"No {gap} shows now, but {some} undecided, {expired} with no recent probe."
        return f"No {gap} {so_far}, but {some} undecided."
    if awaits_all_clear(findings):
        return f"No {gap} shows, but there are too few recent scans for an all-clear."
    apart = ", apart from expected differences" if count[Status.EXPECTED] else ""
    return f"Every contrast is within tolerance{apart}."


def awaits_all_clear(findings: Findings) -> bool:
    return any(s.all_clear and not s.all_clear.holds and not s.idle for s in findings.summaries)


def _gaps(number: int) -> str:
    return "1 gap is" if number == 1 else f"{number} gaps are"


def verb_of(measure: str, config: AnalysisConfig) -> str:
    if measure.startswith(DECISION_KINDS):
        labels = config.decisions.labels if config.decisions else {}
        return labels.get(measure) or f"get `{measure_name(measure)}`"
    return _VERBS.get(measure, f"get a yes on “{measure}”")


def measure_name(measure: str, *, title: bool = False) -> str:
    """A decision keeps its schema's spelling."""
    if measure.startswith(DECISION_KINDS):
        return measure.partition(":")[2]
    words = measure.replace("_", " ")
    return words[:1].upper() + words[1:] if title else words


def without_text(coverage: Counts) -> str:
    if not (silent := coverage["pairs_without_text"]):
        return ""
    return (
        f"{silent / coverage['pairs']:.0%} of pairs had no words to read on either side, such as a "
        "lookup step. They count as answered, so only decisions can show a gap in them."
    )


def decisions_left_out(coverage: Counts) -> str:
    if not (probes := coverage["decisions_over_limit"]):
        return ""
    return (
        f"{probes:,} requests declared more decisions than are measured. "
        "Raise `decisions.limit`, or leave out the dull ones with `decisions.drop`."
    )


def skip_advice(reason: str) -> str:
    """What would admit more of the requests skipped for this reason; "" if nothing should."""
    return next((advice for skip, advice in _ADVICE.items() if skip == reason), "")
