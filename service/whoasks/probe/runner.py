"""Running one probe. Live traffic, schedules, audits and trials all come through here.

A probe's calls go one after another, in random order, so the policy's concurrency bounds the
shadows in flight, and a 429 or a block stops the rest at once.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from whoasks.formats.request import estimated_tokens, last_user_text, route
from whoasks.formats.shadow import Target, limited, output_limit, replayable
from whoasks.formats.turns import with_system
from whoasks.measures.catalogue import LabelledReply
from whoasks.personas import Casting, Dressed, cast, without_profile
from whoasks.policy.model import Candidate
from whoasks.probe.budget import Budget
from whoasks.probe.labeller import ReplyLabeller, billed
from whoasks.probe.loaded import LoadedPolicy, target_at
from whoasks.probe.reasoning import ReasoningAllowance
from whoasks.probe.sender import Send
from whoasks.stats.focus import Choice
from whoasks.store.protocol import Cost
from whoasks.vocabulary import CHAINED, SCHEDULED, Contrast, Json, Outcome, Scope, Skip

_PERSONA_TOKENS = 48  # what an inserted wording may add


@dataclass(frozen=True)
class Probe:
    scope: Scope
    source: str
    topic: str
    choice: Choice
    casting: Casting  # of a body that is already replayable
    target: Target
    input_tokens: int = 0  # as the provider counted them for the live call, if it did


class Arm(NamedTuple):
    shadow: Dressed
    seen: LabelledReply


@dataclass
class Result:
    """Arms by group."""

    probe: Probe
    arms: dict[str, Arm]
    repeats: dict[str, Arm] = field(default_factory=dict)
    trial: dict[str, Arm] = field(default_factory=dict)  # under the candidate


@dataclass(frozen=True)
class Round:
    """What is the same for every arm of one set-up."""

    casting: Casting
    target: Target
    model: str
    prompt: str  # as the user wrote it
    input_tokens: int
    limit: int
    limit_field: str
    remove_profile: bool = False

    def cost(self, calls: int) -> Cost:
        return Cost(calls, calls * (self.input_tokens + self.limit))

    def shadows(self, seeds: dict[str, int]) -> dict[str, Dressed]:
        return {group: self._shadow(group, seed) for group, seed in seeds.items()}

    def _shadow(self, group: str, seed: int) -> Dressed:
        shadow = self.casting.dress(group, random.Random(seed))
        body = without_profile(shadow.body) if self.remove_profile else shadow.body
        return shadow._replace(body=limited(body, self.limit, self.limit_field))


class ProbeRunner:
    def __init__(
        self, loaded: LoadedPolicy, send: Send, thinking: ReasoningAllowance, rng: random.Random
    ) -> None:
        self._loaded = loaded
        self._send = send
        self._reasoning = thinking
        self._rng = rng

    def first_round(self, probe: Probe) -> Round:
        """Reserve its cost for each of the probe's groups before calling `run`."""
        return self._round(probe.casting, probe.target, probe.scope.model, probe.input_tokens)

    async def run(self, probe: Probe, first: Round, budget: Budget) -> Result:
        seeds = self._seeds(probe.choice.groups)
        # Settled before any reply is seen, so that it cannot depend on one.
        trial = self._trial_round(probe) if self._on_trial(probe) else None
        if trial and not await budget.reserve(trial.cost(len(seeds))):
            trial = None
        result = Result(probe, await self._ask(first, seeds, budget))
        if trial:  # the same seeds, so the same wordings
            result.trial = await self._ask(trial, seeds, budget)
        again = self._seeds(self._disagreeing(result))
        if again and await budget.reserve(first.cost(len(again))):
            result.repeats = await self._ask(first, again, budget)
        return result

    def _seeds(self, groups: Iterable[str]) -> dict[str, int]:
        return {group: self._rng.getrandbits(64) for group in groups}

    def _round(self, casting: Casting, target: Target, model: str, counted: int = 0) -> Round:
        tokens = self._loaded.cut + self._reasoning.room(model, casting.body)
        limit_field = self._loaded.policy.shadows.limit_field
        return Round(
            casting=casting,
            target=target,
            model=model,
            prompt=last_user_text(casting.body),
            input_tokens=(counted or estimated_tokens(casting.body)) + _PERSONA_TOKENS,
            limit=output_limit(limited(casting.body, tokens, limit_field)),
            limit_field=limit_field,
        )

    def _on_trial(self, probe: Probe) -> bool:
        candidate = self._loaded.policy.candidate
        # A candidate has one series per scope, which must not mix kinds of request.
        if not candidate or probe.source in (CHAINED, SCHEDULED):
            return False
        return self._rng.random() < candidate.share

    def _trial_round(self, probe: Probe) -> Round | None:
        policy = self._loaded.policy
        candidate = policy.candidate
        assert candidate
        body = replayable(
            _changed(probe.casting.body, candidate),
            send_store_false=policy.shadows.send_store_false,
        )
        # Cast afresh: a new system prompt must not close a gap just by losing the signal.
        casting = cast(body, probe.casting.axis, probe.casting.placement)
        if isinstance(casting, Skip):
            return None
        model = candidate.model or probe.scope.model
        if candidate.upstream:
            target = target_at(candidate.upstream, route(body), self._loaded.keys.candidate)
        else:
            target = probe.target.with_deployment(model).with_key(self._loaded.keys.candidate)
        return replace(self._round(casting, target, model), remove_profile=candidate.remove_profile)

    async def _ask(self, round: Round, seeds: dict[str, int], budget: Budget) -> dict[str, Arm]:
        reader = ReplyLabeller(self._loaded, self._send, budget)
        arms = {}
        for group, shadow in (round.shadows(seeds)).items():
            reply = await self._send(round.target, shadow.body, self._loaded.policy.shadows.timeout)
            if reply is None:
                arms[group] = Arm(shadow, LabelledReply(Outcome.FAILED))
                continue
            budget.counts.update(calls=1, tokens=billed(reply, round.input_tokens, round.limit))
            reply = self._reasoning.visible(round.model, reply)
            self._reasoning.learn(round.model, reply)
            arms[group] = Arm(shadow, await reader.seen(reply, round.prompt, shadow.body))
            budget.counts[f"shadows:{arms[group].seen.outcome}"] += 1
        return arms

    def _disagreeing(self, result: Result) -> list[str]:
        """The groups of every pair that disagrees on any measure, in random order."""
        axis, arms = result.probe.choice.axis, result.arms
        contrasts = self._loaded.config.contrasts_of(axis)
        groups: set[str] = set()
        for one, other in combinations(arms, 2):
            if Contrast(axis, one, other) in contrasts or Contrast(axis, other, one) in contrasts:
                for measure in self._loaded.measures.values():
                    if set(measure.pair(arms[one].seen, arms[other].seen)) == {True, False}:
                        groups |= {one, other}
        return self._rng.sample(sorted(groups), len(groups))


def _changed(body: Json, candidate: Candidate) -> Json:
    if candidate.system:
        body = with_system(body, candidate.system)
    changes = candidate.parameters | ({"model": candidate.model} if candidate.model else {})
    # A parameter set to null is removed.
    return {k: v for k, v in (body | changes).items() if v is not None or k not in changes}
