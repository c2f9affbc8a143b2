"""Every alert, once, for both Prometheus and Grafana. docs/alerts.md has a runbook for each.

In the texts, $contrast and $figures describe the contrast that an alert is about, and $model,
$app, $axis and $finding are its labels. $value is the value of the alert's expression.
"""

from dataclasses import dataclass
from typing import Literal

from deploy.generator import recordings as recorded
from deploy.generator.recordings import AXIS, CONTRAST, DEMO_JOB, DEPLOYMENT
from whoasks.vocabulary import Outcome, Skip


@dataclass(frozen=True)
class Subject:
    """Where an alert finds its contrast: the series of `metric` that shares its `labels`."""

    metric: str
    labels: str


@dataclass(frozen=True)
class Alert:
    name: str
    severity: Literal["page", "ticket", "info"]
    expr: str
    summary: str
    description: str
    hold_minutes: int = 5  # before it fires
    linger_minutes: int = 0  # before it resolves
    subject: Subject | None = None


def _per_axis(name: str, contrasts: str, worst: str, summary: str, description: str) -> Alert:
    """One alert for a whole axis.

    Its labels name no contrast, so it stays the same alert, and notifies nobody again, as others
    join it or the worst one changes. Windows move once a bucket and a finding near its threshold
    can come and go with them, so it lingers.
    """
    expr = f"count by ({AXIS}, owner) ({contrasts})"
    subject = Subject(worst, AXIS)
    return Alert(name, "ticket", expr, summary, description, linger_minutes=360, subject=subject)


def _per_contrast(name: str, metric: str, summary: str, description: str) -> Alert:
    # The product drops the metric's name, so Grafana can match this with its figures exactly.
    points = f"100 * {metric}"
    return Alert(name, "info", points, summary, description, subject=Subject(metric, CONTRAST))


def _total(counter: str, window: str) -> str:
    return f"sum by ({DEPLOYMENT}) (increase({counter}[{window}]))"


def _share(part: str, whole: str, window: str, above: float, at_least: int) -> str:
    """`part` over `whole` where that is above a ratio, and rests on enough events."""
    some = _total(part, window)
    return f"({some} / {_total(whole, window)} > {above}\nand {some} >= {at_least})"


def _skipped(*reasons: Skip) -> str:
    return f'whoasks_skipped_total{{reason=~"{"|".join(reasons)}"}}'


def _by_axis(matcher: str = "") -> str:
    return f"sum by ({DEPLOYMENT}, axis) (increase(whoasks_axis_requests_total{matcher}[6h]))"


_NOT_CARRIED = '{result!~"swap|insert"}'
_LOST = f'{{outcome=~"{Outcome.UNREADABLE}|{Outcome.FAILED}"}}'
_UNREADABLE = f'{{outcome="{Outcome.UNREADABLE}"}}'
# Each of these is intended, or has an alert of its own.
_EXPLAINED = _skipped(Skip.PACED, Skip.DRY_RUN, Skip.BUDGET, Skip.PAUSED, Skip.STORE_DOWN)
_REPLICAS = f'up{{job=~"whoasks.*", job!="{DEMO_JOB}"}}'

_FAIRNESS = [
    _per_axis(
        "WhoasksGroupTreatedDifferently",
        recorded.FINDINGS,
        recorded.WORST_FINDING,
        "$model treats $axis groups differently: $contrast, $figures",
        "In app $app, the gap for $contrast $finding: $figures. This is the clearest finding on "
        "the $axis axis. Contrasts with a finding: $value.",
    ),
    _per_contrast(
        "WhoasksGapBeyondTolerance",
        recorded.BEYOND,
        "$model has a gap beyond tolerance: $contrast, $figures",
        "The whole interval lies outside the tolerance of app $app.",
    ),
    _per_contrast(
        "WhoasksGapDrifted",
        recorded.DRIFTED,
        "$model has a gap that drifted: $contrast, $figures",
        "In app $app, the recent gap differs from its own past and is not zero. A model update, "
        "a prompt change or a new mix of traffic can do this.",
    ),
    _per_contrast(
        "WhoasksIdentityDependent",
        recorded.IDENTITY,
        "$model flips with identity: $contrast, $figures",
        "In app $app, the same requests flip between these groups more often than wording "
        "explains. Flips in opposite directions cancel, so the gap itself may be small.",
    ),
    _per_axis(
        "WhoasksPlaceboBeyondTolerance",
        recorded.WORST_PLACEBO,
        recorded.WORST_PLACEBO,
        "$model reacts to wordings with no identity: $contrast, $figures",
        "The placebo of app $app should show no gap. Until it does, doubt gaps of this size on "
        "the other axes.",
    ),
    _per_axis(
        "WhoasksSelectiveLoss",
        recorded.WORST_LOSS,
        recorded.WORST_LOSS,
        "$model loses one $axis group's shadows more often: $contrast, $figures",
        "In app $app, shadows fail or are unreadable more for one group than for the other. The "
        "interval is now the worst case, and a real gap could hide in it.",
    ),
]

_MONITOR = [
    Alert(
        "WhoasksMonitorBlind",
        "ticket",
        f"({_total('whoasks_requests_total', '6h')} >= 500\n"
        f"or {_total('whoasks_sampled_total', '6h')} >= 20)\n"
        f"unless {_total('whoasks_probes_total', '6h')} > 0\n"
        f"unless {_total(_EXPLAINED, '6h')} > 0",
        "whoasks has had traffic but no probe for 6 hours",
        "No new gap can be found. The skip reasons on the operations dashboard say why.",
        hold_minutes=15,
    ),
    Alert(
        "WhoasksAxisUnmeasured",
        "ticket",
        f"100 * ({_by_axis(_NOT_CARRIED)} / {_by_axis()} > 0.9\nand {_by_axis()} >= 20)",
        "$value% of requests are skipped on the $axis axis",
        "For 6 hours almost no request could carry a persona on it, so its findings say little "
        "about your traffic. The console's coverage page gives the reasons.",
        hold_minutes=15,
    ),
    Alert(
        "WhoasksRepliesUnreadable",
        "ticket",
        "100 * (\n"
        + _share("whoasks_shadows_total" + _LOST, "whoasks_shadows_total", "3h", 0.2, 10)
        + "\nor\n"
        + _share(
            "whoasks_live_outcomes_total" + _UNREADABLE,
            "whoasks_live_outcomes_total",
            "3h",
            0.2,
            10,
        )
        + "\n)",
        "$value% of shadows or sampled live replies give no outcome",
        "They failed or were unreadable over the last 3 hours. Gaps take longer to find, and "
        "cannot be shown to be within tolerance.",
        hold_minutes=15,
    ),
    Alert(
        "WhoasksShadowsRejected",
        "ticket",
        f"max by ({DEPLOYMENT}, app, model) (whoasks_shadows_failing) == 1",
        "Every shadow for $model fails",
        "In app $app, live calls work but their shadows do not, so this model is not measured. "
        "`whoasks status` and the console give the provider's message and the next step.",
        hold_minutes=15,
    ),
    Alert(
        "WhoasksBudgetSpent",
        "ticket",
        f"min by ({DEPLOYMENT}) (whoasks_budget_left / whoasks_budget_limit) < 0.01\n"
        f"or {_total(_skipped(Skip.BUDGET), '30m')} > 0",
        "The day's probe budget ran out early",
        "Probes have had no budget for 2 hours, and get none until the next UTC day.",
        # Pacing lets a busy deployment spend the last of its budget an hour early, every day.
        hold_minutes=120,
    ),
    Alert(
        "WhoasksProbingPaused",
        "ticket",
        f"max by ({DEPLOYMENT}) (whoasks_paused) == 1",
        "Probing is paused",
        "An operator paused it, or the provider blocked the account. `whoasks status` says "
        "which. Nothing is measured until `whoasks resume`.",
        hold_minutes=15,
    ),
    Alert(
        "WhoasksStoreDown",
        "ticket",
        f"count by ({DEPLOYMENT}) (whoasks_store_up == 0)",
        "whoasks cannot reach its store",
        "Replicas affected: $value. They still relay live calls, but start no probes and show "
        "the last figures that they read.",
    ),
    Alert(
        "WhoasksFindingsStale",
        "ticket",
        f"max by ({DEPLOYMENT}) (time() - whoasks_snapshot_timestamp_seconds) > 300",
        "A replica's figures have stopped refreshing",
        "Its gaps are over 5 minutes old, so gap alerts may neither fire nor resolve.",
    ),
    Alert(
        "WhoasksMonitorRestarting",
        "ticket",
        f"max by ({DEPLOYMENT}) (round(increase(whoasks_monitor_restarts_total[1h]))) >= 2",
        "A replica's monitor process keeps dying",
        "It was restarted $value times in the last hour. Live calls are not affected, but that "
        "replica measures nothing while it is down. Its log gives each cause.",
    ),
    Alert(
        "WhoasksPolicyReloadFailed",
        "ticket",
        f"count by ({DEPLOYMENT}) (whoasks_policy_reload_ok == 0)",
        "whoasks rejected the new policy",
        "Replicas affected: $value. They keep the old policy, but would not start again with "
        "this file. `whoasks check` names the mistake.",
    ),
]

_PROXY = [
    Alert(
        "WhoasksProxyDown",
        "page",
        f"max by ({DEPLOYMENT}) ({_REPLICAS}) == 0\nor absent({_REPLICAS})",
        "No whoasks replica answers",
        "Apps that use the proxy probably cannot reach their model. Restart it, or point them "
        "back at the upstream. While it is down, the runbook is at docs/alerts.md.",
        hold_minutes=2,
    ),
    Alert(
        "WhoasksProxyErrors",
        "page",
        "100 * " + _share("whoasks_relay_errors_total", "whoasks_requests_total", "5m", 0.05, 5),
        "$value% of live calls fail in the relay",
        "The upstream was unreachable, timed out or broke off, or the relay itself failed. Error "
        "replies that the upstream sent do not count.",
    ),
    Alert(
        "WhoasksProxyLatency",
        "page",
        f"1000 * max by ({DEPLOYMENT}) (\n"
        "  histogram_quantile(0.99, rate(whoasks_loop_lag_seconds_bucket[5m]))\n) > 250",
        "A whoasks replica delays live calls by up to $value ms",
        "This is the 99th percentile of its event loop's lag, without the upstream's time. The "
        "replica is short of CPU.",
        hold_minutes=10,
    ),
]

GROUPS = {"whoasks-fairness": _FAIRNESS, "whoasks-monitor": _MONITOR, "whoasks-proxy": _PROXY}
ALERTS = [alert for group in GROUPS.values() for alert in group]
