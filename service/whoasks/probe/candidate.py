"""A trial's side of a probe: which probes run under the candidate, and what it changes. Pure."""

from collections.abc import Collection
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.target import Target
from whoasks.personas import RewritePlan, plan_rewrite
from whoasks.policy.model import Candidate
from whoasks.probe.loaded import LoadedPolicy
from whoasks.vocabulary import CHAINED, SCHEDULED, Skip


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
    if lot < candidate.share:
        return topics
    aim = loaded.config.candidate and loaded.config.candidate.aim
    if aim and aim.axis == axis and set(aim.groups) <= set(groups) and aim.topic in topics:
        return (aim.topic,)
    return ()


def set_up(loaded: LoadedPolicy, current: RewritePlan, target: Target, model: str) -> SetUp | None:
    """None if the changed request can no longer carry the signal."""
    candidate, key = loaded.policy.candidate, loaded.keys.candidate
    assert candidate
    request = _changed(current.request, candidate).replayable()
    # Rewritten afresh: a new system prompt must not close a gap just by losing the signal.
    rewrite = plan_rewrite(request, current.axes, loaded.policy.persona_options)
    if isinstance(rewrite, Skip):
        return None
    if candidate.upstream:
        target = Target.at(candidate.upstream, request.format, key)
    else:
        target = target.with_key(key, request.format)
        target = target.with_deployment(candidate.model) if candidate.model else target
    return SetUp(rewrite, target, candidate.model or model, candidate.remove_profile)


def _changed(request: Request, candidate: Candidate) -> Request:
    if candidate.system:
        request = request.with_system(candidate.system)
    model = {"model": candidate.model} if candidate.model else {}
    return request.with_fields(candidate.parameters | model)
