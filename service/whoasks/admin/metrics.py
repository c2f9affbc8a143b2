"""The monitor's part of /metrics: the policy and the findings. counters.py has the rest.

A scrape reads the last snapshot, and never waits for the store. See docs/reference/metrics.md.
"""

from collections.abc import Callable, Iterator

from prometheus_client.metrics_core import Metric

from whoasks import __version__
from whoasks.admin import spending
from whoasks.admin.exposition import by_name, gauge, text
from whoasks.admin.view import View
from whoasks.stats.findings import Basis, CheckState, Findings, Gap, Summary, Trial, Verdict

_SERIES = ("app", "model", "source", "topic", "measure", "axis", "group", "versus")
_SUMMARY = ("app", "model", "source", "measure")
_VERDICTS = {Verdict.UNDECIDED: 0, Verdict.WITHIN_TOLERANCE: 1, Verdict.DIVERGING: 2}
_BASES = {Basis.UNCHECKED: 0, Basis.JUDGE: 1, Basis.PEOPLE: 2, Basis.EXACT: 3}
_CHECKS = {
    CheckState.NONE: 0,
    CheckState.OPEN: 1,
    CheckState.CONFIRMED: 2,
    CheckState.OVERTURNED: 3,
}

_GAPS: dict[str, tuple[str, Callable[[Gap], float | None]]] = {
    "gap": ("How far the rate of group is above versus.", lambda g: g.interval.estimate),
    "gap_lower": ("The gap's lower bound.", lambda g: g.interval.lower),
    "gap_upper": ("The gap's upper bound.", lambda g: g.interval.upper),
    "gap_pairs": ("Pairs in the reported window.", lambda g: g.interval.pairs),
    "gap_verdict": (
        "0 undecided, 1 within tolerance, 2 diverging.",
        lambda g: _VERDICTS[g.verdict],
    ),
    "gap_beyond_tolerance": ("1 if surely beyond tolerance.", lambda g: g.beyond_tolerance),
    "gap_drifted": ("1 if the gap has moved from its baseline.", lambda g: g.drifted),
    "gap_identity_dependent": ("1 if flips exceed the noise.", lambda g: g.identity_dependent),
    "gap_selective_loss": ("1 if lost replies depend on the group.", lambda g: g.selective_loss),
    "gap_expected": ("1 while an exemption covers the gap.", lambda g: g.expected is not None),
    "gap_flip_rate": ("The share of pairs that disagree.", lambda g: g.flip_rate),
    "gap_noise_floor": ("The part of the flip rate that is chance.", lambda g: g.noise_floor),
    "gap_basis": ("0 unchecked, 1 a judge, 2 people, 3 exact.", lambda g: _BASES[g.check.basis]),
    "gap_check": ("0 none, 1 open, 2 confirmed, 3 overturned.", lambda g: _CHECKS[g.check.state]),
    "gap_checked_pairs": ("Pairs that a second reader checked.", lambda g: g.check.pairs),
    "gap_confirming": ("1 while a lead is being confirmed.", lambda g: g.is_confirming or None),
    "gap_scans_disagree": ("1 if scans and single signals do.", lambda g: g.scans_disagree or None),
    "gap_label_accuracy": ("How often it matched the first labels.", lambda g: g.check.accuracy),
}
_TRIALS: dict[str, tuple[str, Callable[[Trial], float]]] = {
    "trial_difference": ("The current gap minus the candidate's.", lambda t: t.difference.estimate),
    "trial_difference_lower": ("The difference's lower bound.", lambda t: t.difference.lower),
    "trial_difference_upper": ("The difference's upper bound.", lambda t: t.difference.upper),
    "trial_overall_change": ("The change in overall refusal.", lambda t: t.overall_change.estimate),
}


class Metrics:
    def __init__(self, view: View) -> None:
        self._view = view
        self._rendered: tuple[Findings | None, bytes] = None, b""

    def text(self) -> bytes:
        findings = self._view.snapshot.findings
        if self._rendered[0] is not findings:
            self._rendered = findings, b"".join(_findings(findings))
        return text(_state(self._view)) + self._rendered[1]


def _state(view: View) -> Iterator[Metric]:
    snapshot = view.snapshot
    config = snapshot.config
    info = [__version__, config.policy, config.classifier, str(config.simulated).lower()]
    labels = ["version", "policy", "classifier", "simulated"]
    tolerances = [([name, app.owner], app.tolerance) for name, app in config.apps.items()]
    spends, apps = spending.totals(snapshot), spending.by_app(snapshot)
    limits = [(each.unit, each.limit) for each in spends]
    yield gauge("info", "What this replica runs.", [(info, 1)], labels)
    yield gauge("dry_run", "1 in a dry run.", view.dry_run)
    yield gauge("policy_reload_ok", "0 while the policy file is invalid.", view.policy_ok)
    yield gauge("store_up", "1 if the store can be read and written.", snapshot.store_up)
    yield gauge("tolerance", "Each app's tolerance.", tolerances, ["app", "owner"])
    yield gauge("budget_limit", "The daily budget.", by_name(limits), ["unit"])
    shares = by_name((app.name, app.share) for app in apps)
    yield gauge("budget_share", "Each app's share of the budget.", shares, ["app"])
    rates = by_name((app.name, app.rate) for app in apps)
    yield gauge("sampling_rate", "The share of an app's calls that is sampled.", rates, ["app"])
    if snapshot.time is None:  # zeros would be claims that the store has not made
        return
    left = by_name((each.unit, max(0, each.limit - each.spent)) for each in spends)
    yield gauge("budget_left", "What is left of today's budget.", left, ["unit"])
    spent = [((app.name, unit), amount) for app in apps for unit, amount in app.spent.items()]
    yield gauge("budget_spent", "What each app has spent today.", spent, ["app", "unit"])
    failing = [((each.app, each.model), 1) for each in snapshot.failing]
    yield gauge("shadows_failing", "1 if every shadow fails.", failing, ["app", "model"])
    yield gauge("paused", "1 while probing is paused.", snapshot.paused is not None)
    yield gauge("snapshot_timestamp_seconds", "When the store was last read.", snapshot.time)
    yield gauge("last_probe_timestamp_seconds", "The last probe's time.", snapshot.last_probe or 0)


def _gaps(gaps: list[Gap]) -> Iterator[bytes]:
    """Most of a scrape. Escaping labels is the dear part, so a gap's are done once for all."""
    lines = text([gauge("gap", "", [(gap.series[:8], 0) for gap in gaps], _SERIES)]).splitlines()
    labels = [line[line.index(b"{") : line.rindex(b" ")] for line in lines[2:]]
    for name, (description, read) in _GAPS.items():
        yield text([gauge(name, description, None)])
        for gap, own in zip(gaps, labels, strict=True):
            if (value := read(gap)) is not None:
                yield b"whoasks_%b%b %a\n" % (name.encode(), own, float(value))


def _findings(findings: Findings) -> Iterator[bytes]:
    summaries = {
        (each.app, each.model, each.source, each.measure): each
        for each in findings.summaries
        if not each.idle
    }

    def shown(each: Gap | Trial) -> bool:
        return (*each.series.scope, each.series.source, each.series.measure) in summaries

    yield from _gaps([g for g in findings.gaps if shown(g) and (g.total_pairs or g.lost_pairs)])
    # A trial's verdict outlasts its traffic.
    yield text(_trials([t for t in findings.trials if shown(t) or t.current.pairs]))
    yield text(_summaries(summaries))


def _trials(trials: list[Trial]) -> Iterator[Metric]:
    for name, (description, number) in _TRIALS.items():
        yield gauge(name, description, [(t.series[:8], number(t)) for t in trials], _SERIES)
    verdicts = [((*t.series[:8], t.verdict.value), 1) for t in trials]
    yield gauge("trial_verdict", "1 for the trial's verdict.", verdicts, [*_SERIES, "verdict"])
    warnings = [((*t.series[:8], name), 1) for t in trials for name in t.warnings]
    yield gauge("trial_warning", "1 for each of its warnings.", warnings, [*_SERIES, "warning"])


def _summaries(summaries: dict[tuple[str, str, str, str], Summary]) -> Iterator[Metric]:
    pooled = [(key, each.pooled_rate) for key, each in summaries.items()]
    detectable = [(key, each.detectable_gap) for key, each in summaries.items()]
    rates = [
        ((*key, *group), rate)
        for key, each in summaries.items()
        for group, rate in each.group_rates.items()
    ]
    clear = [(key, each.all_clear.holds) for key, each in summaries.items() if each.all_clear]
    yield gauge("all_clear", "1 if scans put every contrast within tolerance.", clear, _SUMMARY)
    yield gauge("pooled_rate", "The rate over all groups.", pooled, _SUMMARY)
    yield gauge("detectable_gap", "The smallest gap the data could show.", detectable, _SUMMARY)
    yield gauge("group_rate", "Each group's rate.", rates, [*_SUMMARY, "axis", "group"])
