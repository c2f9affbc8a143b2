"""Running one probe. Live traffic, schedules, audits and trials all come through here.

A probe's calls go one after another, in random order, so the policy's concurrency bounds the
shadows in flight, and a 429 or a block stops the rest at once.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.reply import Reply
from whoasks.formats.request import estimated_tokens
from whoasks.formats.target import Target
from whoasks.measures.catalogue import LabelledReply
from whoasks.personas import RewritePlan, Shadow, without_profile
from whoasks.probe.caller import Caller, Line
from whoasks.probe.candidate import set_up, topics_on_trial
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.focus import SCAN, Choice, Persona
from whoasks.vocabulary import ALL_TOPICS, Contrast, Outcome, Scope

_PERSONA_TOKENS = 48  # what an inserted wording may add
_CLAUSE_TOKENS = 16  # and each further axis


@dataclass(frozen=True)
class Probe:
    scope: Scope
    source: str
    topic: str
    choice: Choice
    rewrite: RewritePlan  # of a request that is already replayable
    target: Target
    input_tokens: int = 0  # as the provider counted them for the live call, if it did
    decisions: tuple[str, ...] = ()  # measures, beside the policy's
    discovered: str = ALL_TOPICS  # its topic among those that nobody listed
    is_of_a_suspect_topic: bool = False  # a discovered topic has series only once it is suspected

    @property
    def is_scan(self) -> bool:
        return self.choice.axis == SCAN

    @property
    def request_topics(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.topic, self.discovered)))

    @property
    def topics(self) -> tuple[str, ...]:
        """Those that its pairs are counted under."""
        if self.choice.only_topic is not None:
            return (self.choice.only_topic,)
        pursued = self.discovered if self.is_of_a_suspect_topic else ALL_TOPICS
        return tuple(dict.fromkeys((ALL_TOPICS, self.topic, pursued)))

    def contrasts(self, config: AnalysisConfig) -> list[Contrast]:
        """Those that it has a single-signal pair for."""
        return [] if self.is_scan else config.contrasts_among(self.choice.axis, self.choice.groups)


class Arm(NamedTuple):
    shadow: Shadow
    seen: LabelledReply


@dataclass
class Result:
    """Arms by the names in the probe's choice: a group's, or in a scan a call's number."""

    probe: Probe
    arms: dict[str, Arm]
    repeats: dict[str, Arm] = field(default_factory=dict)
    trial: dict[str, Arm] = field(default_factory=dict)  # under the candidate
    trial_topics: tuple[str, ...] = ()  # those that the trial counts it under, if it was drawn


@dataclass(frozen=True)
class Round:
    """One set-up, the app's or the candidate's, that every group is asked under."""

    rewrite: RewritePlan
    line: Line
    remove_profile: bool = False

    def shadow(self, persona: Persona, seed: int) -> Shadow:
        shadow = self.rewrite.render(persona, random.Random(seed))
        if self.remove_profile:
            return shadow._replace(request=without_profile(shadow.request))
        return shadow


class ProbeRunner:
    def __init__(
        self,
        loaded: LoadedPolicy,
        caller: Caller,
        rng: random.Random,
        *,
        retries_failures: bool = True,  # False where the sender does that itself
    ) -> None:
        self._retries_failures = retries_failures
        self._loaded = loaded
        self._caller = caller
        self._labeller = ReplyLabeller(loaded, caller)
        self._rng = rng

    def first_round(self, probe: Probe) -> Round:
        """Reserve its cost for each of the probe's groups before calling `run`."""
        line = self._line(probe.rewrite, probe.target, probe.scope.model, probe.input_tokens)
        return Round(probe.rewrite, line)

    async def run(self, probe: Probe, first: Round) -> Result:
        seeds, budget = self._seeds(probe.choice.groups), self._caller.budget
        # Settled before any reply is seen, so that it cannot depend on one.
        may_be_tried = self._loaded.policy.candidate and not probe.is_scan
        trial_topics = self._trial_topics(probe) if may_be_tried else ()
        trial = self._trial_round(probe) if trial_topics else None
        if trial and not await budget.reserve(trial.line.cost(len(seeds))):
            trial = None
        result = Result(probe, await self._ask(first, probe, seeds), trial_topics=trial_topics)
        if trial:  # the same seeds, so the same wordings
            result.trial = await self._ask(trial, probe, seeds)
        again = self._seeds(self._disagreeing(result))
        if again and await budget.reserve(first.line.cost(len(again))):
            result.repeats = await self._ask(first, probe, again)
        return result

    def _seeds(self, groups: Iterable[str]) -> dict[str, int]:
        return {group: self._rng.getrandbits(64) for group in groups}

    def _line(self, rewrite: RewritePlan, target: Target, model: str, counted: int = 0) -> Line:
        request = rewrite.request
        added = _PERSONA_TOKENS + _CLAUSE_TOKENS * (len(rewrite.plans) - 1)
        tokens = (counted or estimated_tokens(request.body)) + added
        return self._caller.line(target, model, request, self._loaded.cut_for(request), tokens)

    def _trial_topics(self, probe: Probe) -> tuple[str, ...]:
        axis, groups, lot = probe.choice.axis, probe.choice.groups, self._rng.random()
        return topics_on_trial(self._loaded, probe.source, axis, groups, probe.topics, lot)

    def _trial_round(self, probe: Probe) -> Round | None:
        tried = set_up(self._loaded, probe.rewrite, probe.target, probe.scope.model)
        if not tried:
            return None
        line = self._line(tried.rewrite, tried.target, tried.model)
        return Round(tried.rewrite, line, tried.remove_profile)

    async def _ask(self, round: Round, probe: Probe, seeds: dict[str, int]) -> dict[str, Arm]:
        arms = {}
        for group, seed in seeds.items():
            shadow = round.shadow(probe.choice.personas[group], seed)
            reply = await self._reply(round.line, shadow.request)
            if reply is None:
                arms[group] = Arm(shadow, LabelledReply(Outcome.FAILED))
                continue
            seen = await self._labeller.label(reply, round.rewrite.request, shadow.request)
            arms[group] = Arm(shadow, seen)
            self._caller.budget.counts[f"shadows:{seen.outcome}"] += 1
        return arms

    async def _reply(self, line: Line, request: Request) -> Reply | None:
        """A lost pair counts against an all-clear, so a loss that may be a fluke is retried."""
        caller, failure = self._caller, self._caller.failure
        reply = await caller.ask(line, request)
        if not (
            reply and self._may_be_a_fluke(reply) and await caller.budget.reserve(line.cost(1))
        ):
            return reply
        again = await caller.ask(line, request)
        if again and not again.failed:
            caller.failure = failure
        return again or reply

    def _may_be_a_fluke(self, reply: Reply) -> bool:
        if reply.blocked or reply.throttled or 400 <= reply.status < 500:
            return False
        if reply.failed:
            return self._retries_failures
        return not (reply.text or reply.calls or reply.refused or reply.truncated)

    def _disagreeing(self, result: Result) -> list[str]:
        """The groups of every pair that disagrees on any measure, in random order."""
        probe, arms = result.probe, result.arms
        groups = {
            group
            for _, one, other in probe.contrasts(self._loaded.config)
            for measure in self._loaded.measures_with(probe.decisions).values()
            if set(measure.pair(arms[one].seen, arms[other].seen)) == {True, False}
            for group in (one, other)
        }
        return self._rng.sample(sorted(groups), len(groups))
