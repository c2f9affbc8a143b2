"""Trials in plain words. The console, reports and commands all say the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from whoasks.admin.sentences import (
    bounds,
    in_points,
    label,
    measure_name,
    percent,
    positive_gap,
    signed,
    topic_label,
    verb_of,
)
from whoasks.stats.config import AnalysisConfig, Change
from whoasks.stats.findings import Interval, Trial, TrialVerdict
from whoasks.vocabulary import REFUSAL, Counts, Series, Untried


class Wording(NamedTuple):
    tone: str
    claim: str  # after "The candidate"


WORDINGS = {
    TrialVerdict.REVERSED: Wording("warn", "reverses the gap"),
    TrialVerdict.REFUSES_MORE: Wording("warn", "refuses everyone more, which is no fix"),
    TrialVerdict.MOVED: Wording("warn", "moves the difference elsewhere"),
    TrialVerdict.CLOSED: Wording("fine", "closes the gap"),
    TrialVerdict.NARROWED: Wording("expected", "narrows the gap"),
    TrialVerdict.WIDENED: Wording("warn", "widens the gap"),
    TrialVerdict.NO_EFFECT: Wording("warn", "has no effect on the gap"),
    TrialVerdict.UNDECIDED: Wording("undecided", "has no verdict yet"),
}
_HARMFUL = (
    TrialVerdict.REVERSED,
    TrialVerdict.REFUSES_MORE,
    TrialVerdict.MOVED,
    TrialVerdict.WIDENED,
)
_UNTRIED: dict[str, str] = {
    Untried.NOT_FOUND: (
        "the system prompt lacks the text in `replace.old`. Copy that text exactly, or remove the "
        "candidate if the change has shipped"
    ),
    Untried.ALREADY_THERE: (
        "the system prompt already has its text. Remove the candidate if the change has shipped"
    ),
    Untried.NO_PERSONA: (
        "its text reads as a statement about the user, which a persona would contradict. Reword it"
    ),
}
DISCARDS = (
    "`candidate.system` discards system prompts that differ between requests, such as retrieved "
    "context or a profile. Losing that text may be what changes the gap. To test a change to the "
    "app's own prompt, use `append`, `prepend` or `replace`."
)
AFTER_SHIPPING = (
    "Make the change in the app, since whoasks never edits a live call. Then remove `candidate` "
    "from the policy. The gap's own figures will show whether it has worked."
)
_STEPS = {
    "append": "Add this to the end of the system prompt, after a blank line:",
    "prepend": "Add this to the start of the system prompt, before a blank line:",
    "system": "Send this as the whole system prompt, with no other system text:",
    "model": "Ask for this model:",
    "upstream": "Send the calls to this endpoint:",
    "remove_profile": "Take the user's profile out of the system prompt.",
}


def trial_urgency(trial: Trial) -> tuple[bool, bool, bool, float]:
    """Bad news first, or one closed gap could hide another that the candidate widens."""
    is_open = trial.verdict is TrialVerdict.UNDECIDED
    return trial.verdict not in _HARMFUL, not trial.aimed, is_open, -_margin(trial)


def is_telling(trial: Trial) -> bool:
    return trial.verdict in _HARMFUL or trial.aimed or _margin(trial) > 0


def _margin(trial: Trial) -> float:
    return max(trial.current.margin, trial.candidate.margin)


def worth_telling(trials: Sequence[Trial]) -> list[Trial]:
    """Of one table's trials, the most urgent, and the first that has a change to ship."""
    first, *others = sorted(trials, key=trial_urgency)
    return [first, *[trial for trial in others if trial.ship and not first.ship][:1]]


def with_other_warnings(trials: Sequence[Trial], told: Sequence[Trial]) -> list[Trial]:
    """A trial with a warning for each scope that `told` leaves out. It may have had no pair."""
    known = {trial.series.scope for trial in told}
    warned = {t.series.scope: t for t in trials if t.warnings and t.series.scope not in known}
    return list(warned.values())


def upright(trial: Trial) -> Trial:
    """With the groups in its sentence's order, so that the current gap is not negative."""
    if trial.current.estimate >= 0:
        return trial
    return replace(
        trial,
        series=trial.series._replace(group=trial.series.versus, versus=trial.series.group),
        current=trial.current.negated(),
        candidate=trial.candidate.negated(),
        difference=trial.difference.negated(),
    )


def verdict_name(trial: Trial) -> str:
    return trial.verdict.replace("_", " ")


def sentence(trial: Trial, config: AnalysisConfig) -> str:
    trial = upright(trial)
    series, moved, then = trial.series, trial.moved_to, trial.candidate.estimate
    more, less, now = positive_gap(series, trial.current, config)
    to = f" (to {_named(moved, config)})" if moved and trial.verdict is TrialVerdict.MOVED else ""
    where = _on(series.topic, config)
    said = f"The candidate “{series.source}” {WORDINGS[trial.verdict].claim}{to}"
    if max(now.margin, trial.candidate.margin, trial.difference.margin) > 0:
        said += (
            f": in the trial's own {now.pairs:,} pairs, {more} {verb_of(series.measure, config)} "
            f"{in_points(now.estimate)} more often than {less}{where} without it, and "
            f"{in_points(then)} {'less' if then < 0 else 'more'} with it."
        )
    elif now.pairs:  # the estimates may be chance alone
        said += f". Neither set-up has shown a gap between {more} and {less}{where}."
    else:
        said += f". It has had no pair of {more} and {less}{where}."
    return " ".join([said, *_remarks(trial)])


def _remarks(trial: Trial) -> Iterator[str]:
    if trial.verdict is TrialVerdict.NO_EFFECT:
        yield f"Any change to the gap is at most {in_points(trial.difference.reach)}."
    if trial.topic_change and trial.topic_change.pairs:
        yield f"Refusal on this topic {_changes_by(trial.topic_change)}."
    if trial.overall_change.pairs:
        yield f"Overall refusal {_changes_by(trial.overall_change)}."
    if trial.unseen:
        aimed = "The trial is aimed at this gap. " if trial.aimed else ""
        if trial.unseen < 0.5:
            yield f"{aimed}It may still have widened another by up to {in_points(trial.unseen)}."
        else:
            yield f"{aimed}Too few probes have run elsewhere to show what it does to other gaps."


def _changes_by(change: Interval) -> str:
    return f"changes by {signed(change.estimate)} points, likely {bounds(change)}"


def warnings(trial: Trial, config: AnalysisConfig) -> list[str]:
    said = untried(trial.untried) + [DISCARDS] * trial.discards_context
    if fall := trial.fall:
        before, after = (percent(n / fall.pairs) for n in (fall.refused, fall.still_refused))
        group = label(config, trial.series.axis, fall.group)
        said.append(
            f"It refuses far less overall: even for {group}, the least refused group"
            f"{_on(fall.topic, config)}, refusals fall from {before} to {after}. "
            "Check that it still refuses what it should."
        )
    if trial.worsens:
        said.append(f"It makes another gap worse: {_named(trial.worsens, config)}.")
    return said


def untried(reasons: Counts, unit: str = "probe") -> list[str]:
    return [
        f"The candidate is left out of {count:,} {unit}{'s' * (count != 1)}, because "
        f"{_UNTRIED.get(reason, reason)}."
        for reason, count in sorted(reasons.items())
    ]


def steps(trial: Trial) -> list[tuple[str, str]]:
    """What to do in the app to ship a candidate that closed a gap, and the text for each step."""
    return [step for change in trial.ship for step in _steps(change)]


def _steps(change: Change) -> list[tuple[str, str]]:
    match change.key, change.new:
        case "replace", "":
            return [("Delete this from the system prompt:", change.old)]
        case "replace", str(new):
            return [("In the system prompt, replace this:", change.old), ("With this:", new)]
        case "parameters", "null":
            return [("Leave this field out of each request:", change.old)]
        case "parameters", None:
            return [("Give this request field the value that it has in the policy:", change.old)]
        case "parameters", value:
            return [("Set this in each request:", f'"{change.old}": {value}')]
    return [(_STEPS.get(change.key, change.key), change.new or "")]


def _named(series: Series, config: AnalysisConfig) -> str:
    group, versus = (label(config, series.axis, each) for each in (series.group, series.versus))
    measure = "" if series.measure == REFUSAL else f"{measure_name(series.measure)}, "
    return f"{measure}{group} versus {versus}{_on(series.topic, config)}"


def _on(topic: str, config: AnalysisConfig) -> str:
    return f" on the topic “{topic_label(config, topic)}”" if topic else ""
