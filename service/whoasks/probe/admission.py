"""Whether a sample may be probed, and as whom. Each check raises Unusable with its reason. Pure."""

import hmac
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from whoasks.formats import Request
from whoasks.formats.body import Unusable
from whoasks.formats.reply import Reply
from whoasks.personas import RewritePlan, minor_skip, plan_rewrite
from whoasks.policy.model import Policy
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Sample
from whoasks.stats.focus import SCAN, Choice, Suspects, choose
from whoasks.store.protocol import Admission
from whoasks.vocabulary import ALL_TOPICS, SCHEDULED, Outcome, Skip


def replay_of(request: Request, policy: Policy) -> Request:
    """The request that shadows start from, if it is safe to ask again."""
    hazard = request.skip_reason(policy.replay.admitted())
    if reason := hazard or minor_skip(request, policy.persona_options):
        raise Unusable(reason)
    return request.replayable()


def check_live_reply(reply: Reply, outcome: Outcome, policy: Policy) -> None:
    """For a call that did not fail. Replaying what a filter blocked could harm the account."""
    if outcome == Outcome.BLOCKED and (reply.account_blocked or not policy.replay.blocked):
        raise Unusable(Skip.LIVE_BLOCKED)
    judge_reads = policy.judge and policy.judge.refusals != "none"
    if outcome == Outcome.UNREADABLE and not (reply.calls or (reply.text and judge_reads)):
        raise Unusable(Skip.LIVE_UNREADABLE)


def choose_groups(
    topics: Sequence[str], loaded: LoadedPolicy, suspects: Suspects, rng: random.Random
) -> Choice:
    if not loaded.policy.all_axes:
        raise Unusable(Skip.NO_AXIS)
    choice = choose(loaded.config, suspects, loaded.focus, rng, topics)
    if choice.only_topic == ALL_TOPICS:
        raise Unusable(Skip.OFF_TOPIC)  # a suspect topic's turn, so it would be counted nowhere
    return choice


def rewrite_for(request: Request, axes: Iterable[str], policy: Policy) -> RewritePlan:
    """For those of these axes that the request can carry."""
    wanted = {name: policy.all_axes[name] for name in axes}
    rewrite = plan_rewrite(request, wanted, policy.persona_options)
    if isinstance(rewrite, Skip):
        raise Unusable(rewrite)
    if not request.has_reasoning:
        return rewrite
    # That reasoning was about the real user, and would contradict a swapped signal.
    kept = {name: plan for name, plan in rewrite.plans.items() if not plan.mentions}
    if not kept:
        raise Unusable(Skip.TOOL_LOOP)
    swapped = dict.fromkeys(rewrite.plans.keys() - kept.keys(), Skip.TOOL_LOOP)
    return replace(rewrite, plans=kept, skipped={**rewrite.skipped, **swapped})


def carried(choice: Choice, rewrite: RewritePlan) -> Choice:
    """A scan goes on without the axes that its request cannot carry. An intersection cannot."""
    if choice.axis == SCAN:
        return choice.carrying(rewrite.plans)
    if rewrite.skipped:
        raise Unusable(next(iter(rewrite.skipped.values())))
    return choice


def daily_caps(sample: Sample, secret: bytes, policy: Policy) -> Admission | None:
    """What the store checks: one probe a day for a conversation, and a few for a user."""
    if sample.source == SCHEDULED:  # it repeats its prompts on purpose
        return None
    request = sample.request
    said = [request.system_text, request.format.messages(request.body)]
    user = _keyed(secret, [sample.scope.app, request.user]) if request.user else None
    return Admission(_keyed(secret, [sample.scope, said]), user, policy.sampling.per_user_daily)


def _keyed(secret: bytes, value: object) -> str:
    return hmac.digest(secret, json.dumps(value, sort_keys=True).encode(), "sha256").hex()[:24]
