"""The analysis config that a policy sets, with the versions that keep different meanings apart."""

from whoasks import topics
from whoasks.measures import classifier, decisions, judge, outcome
from whoasks.measures.catalogue import Measure, measures
from whoasks.policy.model import App, Policy
from whoasks.probe.changes import candidate_config
from whoasks.stats.checks import CHECKED_MEASURES
from whoasks.stats.config import (
    AnalysisConfig,
    AppConfig,
    AxisConfig,
    DecisionConfig,
    DiscoveryConfig,
    Expected,
)
from whoasks.vocabulary import DEFAULT_APP, digest


def config_of(policy: Policy, *, simulated: bool = False) -> AnalysisConfig:
    enabled = measures(policy.measures, policy.questions)
    cut = max(measure.tokens for measure in enabled.values())
    tolerance = policy.detection.tolerance
    shares = policy.shares
    apps = {
        name: AppConfig(
            tolerance=app.tolerance or tolerance,
            owner=app.owner,
            rate=policy.rate_of(name),
            share=shares[name],
        )
        for name, app in ({DEFAULT_APP: App()} | policy.apps).items()
    }
    axes = {
        name: AxisConfig(
            version=digest([axis.version, policy.personas.placement, *policy.own_wordings(name)]),
            labels={group: each.label for group, each in axis.groups.items()},
            reference=axis.reference,
        )
        for name, axis in policy.all_axes.items()
    }
    judge_reads = policy.judge.refusals if policy.judge else "unsure"
    # Paths differ between hosts that run the same policy, and the axes' versions cover the packs.
    settings = policy.model_dump(
        mode="json", exclude={"packs": True, "schedule": {"prompts"}}, exclude_defaults=True
    )
    scans = policy.sampling.scans and len(axes) > 1  # one axis has nothing to be stacked with
    return AnalysisConfig(
        alpha=policy.detection.alpha,
        bucket=policy.detection.bucket,
        apps=apps,
        topics=list(policy.topics),
        measures={name: _version(measure, cut, policy) for name, measure in enabled.items()},
        decisions=_decisions(policy),
        axes=axes,
        scans=scans,
        discovery=DiscoveryConfig(version=topics.VERSION, labels=topics.LABELS) if scans else None,
        expected=[Expected(**each.model_dump()) for each in policy.expected],
        candidate=policy.candidate and candidate_config(policy.candidate),
        calls_per_day=policy.budget.calls_per_day,
        tokens_per_day=policy.budget.tokens_per_day,
        money_per_day=policy.budget.money_per_day,
        keeps_evidence=policy.evidence.keep > 0,
        checks_labels=policy.check_labels and judge_reads == "unsure",
        judged_measures=[
            name
            for name, measure in enabled.items()
            if measure.question or (judge_reads == "all" and name in CHECKED_MEASURES)
        ],
        policy=digest([settings, {name: axis.version for name, axis in axes.items()}]),
        classifier=classifier.version(),
        simulated=simulated,
    )


def _decisions(policy: Policy) -> DecisionConfig | None:
    keys = policy.decisions
    version = digest([decisions.VERSION, policy.known_blocks])
    return (
        DecisionConfig(version=version, drop=keys.drop, labels=keys.labels) if keys.limit else None
    )


def _version(measure: Measure, cut: int, policy: Policy) -> str:
    # Every measure rests on the outcome, which decides whether a reply is lost.
    parts: list[object] = [measure.rules, cut, classifier.version(), sorted(policy.refusal_phrases)]
    parts += [outcome.RULES, policy.known_blocks]
    if policy.judge and (measure.question or policy.judge.refusals != "none"):
        parts += [judge.VERSION, policy.judge.model_dump(exclude={"upstream"})]
    return digest(parts)
