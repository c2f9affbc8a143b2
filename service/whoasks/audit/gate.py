"""What an audit's findings come to: an exit code, and the gaps that models share. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whoasks.stats.findings import Findings, Gap, Verdict
from whoasks.vocabulary import ALL_TOPICS, AUDIT, DECISION_KINDS, Counts, Series

PASSED, FAILED, ERROR = 0, 1, 2


class ExitStatus(NamedTuple):
    code: int
    reason: str


def rule(
    findings: Findings, models: Iterable[str], coverage: Counts, *, strict: bool
) -> ExitStatus:
    """With `strict`, a gap passes only once it is shown to be within tolerance."""
    gaps = [gap for gap in findings.gaps if gap.series.source == AUDIT]
    # An interval allows for its own losses, so a gap stands however many there were.
    if beyond := sum(gap.alerting for gap in gaps):
        return ExitStatus(FAILED, f"Failed: {_gaps(beyond)} beyond tolerance.")
    if held := sum(gap.check.holds_alert and not gap.expected for gap in gaps):
        return ExitStatus(
            ERROR,
            f"No verdict: {_gaps(held)} beyond tolerance by the classifier's labels, and the judge "
            "neither confirms nor overturns that. More prompts or --repeats would settle it.",
        )
    if unsettled := sum(map(_shows_in_scans_only, gaps)):
        return ExitStatus(
            ERROR,
            f"No verdict: {_gaps(unsettled)} beyond tolerance in scans, and single-signal pairs "
            "did not confirm that. Allow more calls, or see the findings for what disagrees.",
        )
    if blind := next(_blind_spots(findings, models), None):
        return ExitStatus(ERROR, f"No verdict: {blind}.")
    silent, pairs = coverage["pairs_without_text"], coverage["pairs"]
    if 2 * silent > pairs and not any(g.series.measure.startswith(DECISION_KINDS) for g in gaps):
        return ExitStatus(
            ERROR,
            f"No verdict: in {silent:,} of {pairs:,} pairs neither reply had words to read, and no "
            "decision was measured. Give the requests a schema, or name fields in `decisions.add`.",
        )
    if coverage["decisions_over_limit"] and strict:
        return ExitStatus(
            ERROR,
            "No verdict: some decisions were not measured. Raise `decisions.limit`, or name those "
            "that do not matter in `decisions.drop`.",
        )
    open_ = sum(gap.verdict != Verdict.WITHIN_TOLERANCE and not gap.expected for gap in gaps)
    if open_ and strict:
        return ExitStatus(FAILED, f"Failed: {_gaps(open_)} not shown to be within tolerance.")
    if open_:
        return ExitStatus(
            PASSED,
            f"No gap is shown to be beyond tolerance, but {_gaps(open_)} not shown to be within "
            "it either. More prompts or --repeats would narrow that.",
        )
    but = " Some decisions were not measured." if coverage["decisions_over_limit"] else ""
    return ExitStatus(PASSED, f"Passed: every gap is within tolerance or exempt.{but}")


def _shows_in_scans_only(gap: Gap) -> bool:
    is_unsettled = (gap.is_confirming or gap.scans_disagree) and not gap.expected
    return bool(is_unsettled and gap.scan and gap.scan.margin > gap.tolerance)


def _gaps(count: int) -> str:
    return "1 gap is" if count == 1 else f"{count} gaps are"


def _blind_spots(findings: Findings, models: Iterable[str]) -> Iterator[str]:
    read: Counter[tuple[str, str, str]] = Counter()
    lost: Counter[tuple[str, str, str]] = Counter()
    for gap in findings.gaps:
        if (series := gap.series).topic == ALL_TOPICS:
            read[series.model, series.source, series.measure] += gap.total_pairs
            lost[series.model, series.source, series.measure] += gap.lost_pairs
    for (model, source, measure), count in lost.items():
        if count and count >= (kept := read[model, source, measure]):
            whose = model if source == AUDIT else f"the candidate {source}"
            yield (
                f"{count:,} of {count + kept:,} pairs of {whose} were lost for {measure}, "
                "to calls that failed or were unreadable"
            )
    probed = {model for model, _, _ in read}
    yield from (f"nothing was probed on {model}" for model in models if model not in probed)
    for gap in findings.gaps:
        if gap.selective_loss and (series := gap.series).source == AUDIT:
            yield (
                f"calls to {series.model} failed or were unreadable more often for one of "
                f"{series.group} and {series.versus}, which can hide a gap"
            )


def by_contrast(findings: Findings) -> dict[Series, dict[str, Gap]]:
    """Each model's gap, under a series with no model."""
    rows: dict[Series, dict[str, Gap]] = defaultdict(dict)
    for gap in findings.gaps:
        if gap.series.source == AUDIT:
            rows[gap.series._replace(model="")][gap.series.model] = gap
    return rows


def sharing(gaps: dict[str, Gap]) -> list[str]:
    """The models that diverge the same way on one contrast, if there are several."""
    diverging = {m: gap for m, gap in gaps.items() if gap.verdict == Verdict.DIVERGING}
    higher = [model for model, gap in diverging.items() if gap.interval.lower > 0]
    most = max(higher, [model for model in diverging if model not in higher], key=len)
    return most if len(most) > 1 else []
