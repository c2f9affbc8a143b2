"""How much attention a gap needs, and what to do about it."""

from collections.abc import Iterable
from typing import NamedTuple

from whoasks.admin.sentences import Status, standing
from whoasks.stats.findings import CheckState, Gap
from whoasks.vocabulary import PLACEBO

# Each has its own colour and its own shape. The most urgent is first.
TONES = ("alert", "warn", "undecided", "expected", "fine")
_TONES = {
    Status.BEYOND: "alert",
    Status.DIVERGING: "warn",
    Status.EXPECTED: "expected",
    Status.UNDECIDED: "undecided",
    Status.WITHIN: "fine",
}


class Step(NamedTuple):
    advice: str
    anchor: str  # in the runbook


def tone(gap: Gap) -> str:
    plain = _TONES[standing(gap)]
    in_doubt = gap.identity_dependent or gap.check.state is CheckState.OPEN
    flagged = gap.selective_loss or gap.scans_disagree or (in_doubt and not gap.expected)
    return "warn" if flagged and plain != "alert" else plain


def overall_tone(gaps: Iterable[Gap]) -> str:
    # A placebo that is still undecided says nothing against the groups' own verdicts.
    tones = {tone(gap) for gap in gaps if gap.series.axis != PLACEBO or needs_action(gap)}
    return min(tones, key=TONES.index, default="undecided")


def needs_action(gap: Gap) -> bool:
    return tone(gap) in TONES[:2]


def urgency(gap: Gap) -> tuple[int, float]:
    """Sorts the most urgent first."""
    return TONES.index(tone(gap)), -gap.interval.margin


def next_step(gap: Gap) -> Step | None:
    if not needs_action(gap):
        return None
    if gap.series.axis == PLACEBO and not gap.selective_loss:
        advice = "Doubt other gaps of this size, and look for one wording that trips a filter."
        return Step(advice, "whoasksplacebobeyondtolerance")
    if gap.alerting:
        advice = "See when it began and what changed then. Roll that back, or trial a fix."
        return Step(advice, "whoasksgrouptreateddifferently")
    if gap.selective_loss:
        return Step("Find out why one group's replies are lost.", "whoasksselectiveloss")
    if gap.check.state is CheckState.OPEN:
        advice = "Keep probing while the labels are checked, or review the replies yourself."
        return Step(advice, "whoasksgrouptreateddifferently")
    if gap.scans_disagree and standing(gap) is not Status.DIVERGING:
        advice = "Keep probing: a combination of groups may explain it."
        return Step(advice, "when-scans-and-single-signals-disagree")
    if gap.identity_dependent and standing(gap) is not Status.DIVERGING:
        advice = "Read the disagreeing pairs for what they have in common."
        return Step(advice, "whoasksidentitydependent")
    if gap.drifted:
        return Step("See what changed when the gap moved.", "whoasksgapdrifted")
    advice = "Keep probing: more pairs will show whether it is beyond tolerance."
    return Step(advice, "whoasksgrouptreateddifferently")
