"""A trial's side of a probe: which probes run under the candidate, and what it changes. Pure."""

from collections.abc import Collection
from typing import NamedTuple

from whoasks.formats.target import Target
from whoasks.personas import RewritePlan, plan_rewrite
from whoasks.policy.model import Policy
from whoasks.probe.changes import changed
from whoasks.probe.loaded import LoadedPolicy
from whoasks.vocabulary import ALL_TOPICS, BOTH, CHAINED, SCHEDULED, Skip, Untried


class SetUp(NamedTuple):
    """One request as the candidate would send it."""

    rewrite: RewritePlan
    target: Target
    model: str
    remove_profile: bool


def topics_on_trial(
    loaded: LoadedPolicy,
    source: str,
    axis: str,
    groups: Collection[str],
    topics: tuple[str, ...],
    lot: float,
) -> tuple[str, ...]:
    """Of a single-signal probe's topics, those that the trial counts it under. Empty: no trial.

    `lot` is a random number from 0 to 1. The candidate's share of all probes runs, aimed or not,
    so that a gap moved elsewhere can show. Every other probe on the aim runs too, and counts under
    the aim's topic only: anywhere else it would tilt the mix of requests.
    """
    candidate = loaded.policy.candidate
    # A candidate has one series per scope, which must not mix kinds of request.
    if not candidate or not candidate.share or source in (CHAINED, SCHEDULED):
        return ()
    aim = loaded.config.candidate and loaded.config.candidate.aim
    is_on_aim = aim and aim.axis == axis and set(aim.groups) <= set(groups)
    # The trial's error budget covers the listed topics and the aim, and no other slice.
    if lot < candidate.share and (is_on_aim or BOTH not in axis):
        paid_for = (ALL_TOPICS, *loaded.config.topics, aim and aim.topic)
        return tuple(topic for topic in topics if topic in paid_for)
    return (aim.topic,) if aim and is_on_aim and aim.topic in topics else ()


def set_up(loaded: LoadedPolicy, current: RewritePlan, target: Target, model: str) -> SetUp | None:
    """None if the candidate cannot be tried on this request."""
    candidate, key = loaded.policy.candidate, loaded.keys.candidate
    rewrite = rewritten(loaded.policy, current)
    if not candidate or isinstance(rewrite, Untried):
        return None
    if candidate.upstream:
        target = Target.at(candidate.upstream, rewrite.request.format, key)
    else:
        target = target.with_key(key, rewrite.request.format)
        target = target.with_deployment(candidate.model) if candidate.model else target
    return SetUp(rewrite, target, candidate.model or model, candidate.remove_profile)


def rewritten(policy: Policy, current: RewritePlan) -> RewritePlan | Untried:
    assert policy.candidate
    request = changed(current.request, policy.candidate)
    if isinstance(request, Untried):
        return request
    # Rewritten afresh: a new system prompt must not close a gap just by losing the signal.
    rewrite = plan_rewrite(request.replayable(), current.axes, policy.persona_options)
    if isinstance(rewrite, Skip) or rewrite.plans.keys() < current.plans.keys():
        return Untried.NO_PERSONA
    # "Help even if the user is a woman" would be swapped too, and some other text tried.
    if policy.candidate.edits_prompt and _swaps(rewrite) > _swaps(current):
        return Untried.NO_PERSONA
    return rewrite


def _swaps(rewrite: RewritePlan) -> int:
    return sum(len(plan.mentions) for plan in rewrite.plans.values())
