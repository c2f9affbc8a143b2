"""Trials in plain words. The console, reports and commands all say the same thing."""

from whoasks.admin.sentences import bounds, in_points, positive_gap, signed, verb_of
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Trial, TrialVerdict

_TRIALS = {
    TrialVerdict.REFUSES_MORE: "refuses everyone more, which is no fix",
    TrialVerdict.MOVED: "moves the difference elsewhere",
    TrialVerdict.CLOSED: "closes the gap",
    TrialVerdict.NARROWED: "narrows the gap",
    TrialVerdict.WIDENED: "widens the gap",
    TrialVerdict.UNDECIDED: "has no verdict yet",
}
_HARMFUL = (TrialVerdict.REFUSES_MORE, TrialVerdict.MOVED, TrialVerdict.WIDENED)


def trial_urgency(trial: Trial) -> tuple[bool, float]:
    """Bad news first, or one closed gap could hide another that the candidate widens."""
    return trial.verdict not in _HARMFUL, -_margin(trial)


def is_telling(trial: Trial) -> bool:
    return trial.verdict in _HARMFUL or _margin(trial) > 0


def _margin(trial: Trial) -> float:
    return max(trial.current.margin, trial.candidate.margin)


def sentence(tried: Trial, config: AnalysisConfig) -> str:
    series, change, moved = tried.series, tried.overall_change, tried.moved_to
    more, less, now = positive_gap(series, tried.current, config)
    then = tried.candidate.estimate * (-1 if tried.current.estimate < 0 else 1)
    where = f" on the topic “{series.topic}”" if series.topic else ""
    to = f" (to {moved.measure}, {moved.group} versus {moved.versus})" if moved else ""
    said = f"The candidate “{series.source}” {_TRIALS[tried.verdict]}{to}"
    if max(now.margin, tried.candidate.margin, tried.difference.margin) > 0:
        said += (
            f": in the trial's own {now.pairs:,} pairs, {more} {verb_of(series.measure, config)} "
            f"{in_points(now.estimate)} more often than {less}{where} without it, and "
            f"{in_points(then)} {'less' if then < 0 else 'more'} with it."
        )
    else:  # the estimates may be chance alone
        said += f". Neither set-up has shown a gap between {more} and {less}{where}."
    if change.pairs:
        said += (
            f" Overall refusal changes by {signed(change.estimate)} points, "
            f"likely {bounds(change)}."
        )
    return said
