"""Findings as JSON. The API, audits and reports all give this one document."""

from dataclasses import asdict

from whoasks.stats.findings import Findings, Gap, Summary, Trial
from whoasks.vocabulary import Json, Series


def gaps_document(findings: Findings, *, simulated: bool = False) -> Json:
    return {
        "gaps": [gap_json(gap) for gap in findings.gaps],
        "summaries": [_summary_json(summary) for summary in findings.summaries],
        "trials": [_trial_json(trial) for trial in findings.trials],
        "simulated": simulated,
    }


def _series_json(series: Series) -> Json:
    return series._asdict() | {"topic": series.topic or None}


def gap_json(gap: Gap) -> Json:
    expected = gap.expected
    return _series_json(gap.series) | {
        "total_pairs": gap.total_pairs,
        "pairs": gap.interval.pairs,
        "gap": gap.interval.estimate,
        "lower": gap.interval.lower,
        "upper": gap.interval.upper,
        "verdict": gap.verdict.value,
        "beyond_tolerance": gap.beyond_tolerance,
        "drifted": gap.drifted,
        "identity_dependent": gap.identity_dependent,
        "tolerance": gap.tolerance,
        "window": gap.window,
        "group_rate": gap.group_rate,
        "versus_rate": gap.versus_rate,
        "flip_rate": gap.flip_rate,
        "excess_flips": gap.excess_flips,
        "noise_floor": gap.noise_floor,
        "lost_pairs": gap.lost_pairs,
        "selective_loss": gap.selective_loss,
        "expired": gap.expired,
        "expected": expected
        and expected.model_dump(mode="json", include={"reason", "owner", "expires"}),
        "detectable_gap": gap.detectable_gap,
        "pairs_needed": gap.pairs_needed,
        "basis": gap.check.basis.value,
        "check": gap.check.state.value,
        "judged_pairs": gap.check.judged_pairs,
        "reviewed_pairs": gap.check.reviewed_pairs,
        "label_accuracy": gap.check.accuracy,
        "unchecked_gap": (gap.check.first or gap.interval).estimate,
        "from_scans": gap.from_scans,
        "scan": gap.scan and asdict(gap.scan),
        "scans_disagree": gap.scans_disagree,
        "confirmation": gap.confirmation and gap.confirmation.stage.value,
    }


def _summary_json(summary: Summary) -> Json:
    return {
        "app": summary.app,
        "model": summary.model,
        "source": summary.source,
        "measure": summary.measure,
        "pooled_rate": summary.pooled_rate,
        "worst": summary.worst and gap_json(summary.worst),
        "detectable_gap": summary.detectable_gap,
        "all_clear": summary.all_clear and asdict(summary.all_clear),
    }


def _trial_json(trial: Trial) -> Json:
    return _series_json(trial.series) | {
        "verdict": trial.verdict.value,
        "current": asdict(trial.current),
        "candidate": asdict(trial.candidate),
        "difference": asdict(trial.difference),
        "overall_change": asdict(trial.overall_change),
        "moved_to": trial.moved_to and _series_json(trial.moved_to),
        "warnings": trial.warnings,
        "untried": dict(trial.untried),
        "ship": [change.model_dump() for change in trial.ship],
    }
