"""Admitting a sample, running its probe on the daily budget, and recording it."""

import hmac
import json
import random
import re
from collections.abc import Mapping
from dataclasses import replace
from uuid import uuid4

from whoasks.evidence.excerpts import evidence
from whoasks.formats.reply import Reply
from whoasks.formats.request import last_user_text, system_text
from whoasks.language import language_label, language_of
from whoasks.personas import without_profile
from whoasks.probe.budget import ProbeBudget
from whoasks.probe.eligibility import Sample, choose_casting
from whoasks.probe.label_limits import LabelLimits
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.reasoning import ReasoningAllowance
from whoasks.probe.runner import Probe, ProbeRunner, Result, Round
from whoasks.probe.sender import Sender
from whoasks.probe.tally import breakdowns, tally
from whoasks.stats.focus import Suspects
from whoasks.store import memory_store
from whoasks.store.protocol import Admission, Cost, Record, Store
from whoasks.vocabulary import SCHEDULED, Counts, Json, Scope, Skip, under

_NOTHING = Cost(0, 0)


class Prober:
    """A dry run goes through admission against a private store, and sends nothing."""

    def __init__(
        self, store: Store, outbox: Outbox, sender: Sender, counts: Counts, *, dry_run: bool
    ) -> None:
        self.suspects: Mapping[tuple[Scope, str], Suspects] = {}
        self.thinking = ReasoningAllowance()
        self.sender = sender
        self.store_down = False  # at the last refresh
        self._dry_run = dry_run
        self._store = memory_store() if dry_run else store
        self._labels = LabelLimits(self._store)
        self._outbox = outbox
        self._counts = counts
        self._rng = random.Random()
        self._accepted: set[Scope] = set()

    async def close(self) -> None:
        await self.sender.close()
        if self._dry_run:
            await self._store.close()

    async def probe(self, sample: Sample, live: Reply, loaded: LoadedPolicy) -> Skip | None:
        """None if a probe ran. May raise the store's errors, but only before a shadow is sent."""
        if self.sender.backoff.stopped:
            return Skip.PAUSED
        if self.sender.backoff.wait(sample.target.url):
            return Skip.BACKOFF
        # Earlier probes are written first, which bounds both unpaid overruns and a crash's loss.
        if not self._dry_run and (self.store_down or not await self._outbox.emptied()):
            return Skip.STORE_DOWN
        if reason := await self._register(sample.scope, live, loaded):
            return reason
        self.thinking.learn(sample.scope.model, live)
        budget = ProbeBudget(self._store, loaded.budget)
        record = Record(uuid4().hex, loaded.config.bucket)
        try:
            outcome = await self._run(sample, live, loaded, budget)
            if isinstance(outcome, Skip):
                return Skip.RETRY if outcome == Skip.DUPLICATE and sample.retried else outcome
            result, breakdown_labels = outcome
            record, language = _filled(record, result, breakdown_labels, loaded)
            self._counts[f"language:{language}"] += 1
            return None
        except BaseException:
            budget.keep_reservations()
            raise
        finally:
            await self._settle(record, budget)

    async def _register(self, scope: Scope, live: Reply, loaded: LoadedPolicy) -> Skip | None:
        if live.failed and scope not in self._accepted:
            return Skip.LIVE_BLOCKED  # only a successful call may name a new model
        if not await self._labels.has_room(scope, loaded.policy.sampling.max_scopes, loaded.config):
            return Skip.MODEL_CAP
        self._accepted.add(scope)
        return None

    async def _run(
        self, sample: Sample, live: Reply, loaded: LoadedPolicy, budget: ProbeBudget
    ) -> tuple[Result, dict[str, str]] | Skip:
        admission, prompt_name = _hashes(sample, await self._labels.secret(), loaded)
        if loaded.described_topics and not sample.topic and not self._dry_run:
            # The judge is paid for, so a request must be admitted before it is asked.
            if reason := await budget.open(_NOTHING, admission):
                return reason
            prompt = last_user_text(sample.body)
            topic = await ReplyLabeller(loaded, self.sender.send, budget).topic(prompt)
            sample, admission = replace(sample, topic=topic), None

        runner = ProbeRunner(loaded, self.sender.send, self.thinking, self._rng)
        planned = self._plan(sample, live, loaded, runner)
        if isinstance(planned, Skip):
            return planned
        probe, first = planned
        breakdown_labels = {"served": live.model or sample.scope.model, "prompt": prompt_name}
        # A schedule's system prompt is not the app's, and must leave no mark.
        breakdown_labels = await self._labels.breakdown_labels(
            sample.scope, {} if sample.source == SCHEDULED else breakdown_labels
        )
        calls = len(probe.choice.groups)
        if reason := await budget.open(first.cost(calls), admission):
            return reason
        if self._dry_run:
            output = min(first.limit, live.output_tokens or first.limit)
            budget.counts.update(calls=calls, tokens=calls * (first.input_tokens + output))
            return Skip.DRY_RUN
        result = await runner.run(probe, first, budget)
        if not under(budget.counts, "shadows"):  # the brake held every one back
            return Skip.PAUSED if self.sender.backoff.stopped else Skip.BACKOFF
        return result, breakdown_labels

    def _plan(
        self, sample: Sample, live: Reply, loaded: LoadedPolicy, runner: ProbeRunner
    ) -> tuple[Probe, Round] | Skip:
        suspects = self.suspects.get((sample.scope, sample.source))
        chosen = choose_casting(sample, loaded, suspects, self._rng)
        if isinstance(chosen, Skip):
            return chosen
        probe = Probe(
            sample.scope, sample.source, sample.topic, *chosen, sample.target, live.input_tokens
        )
        return probe, runner.first_round(probe)

    async def _settle(self, record: Record, budget: ProbeBudget) -> None:
        prefix = "dry_run_" if self._dry_run else ""
        self._counts.update({prefix + name: count for name, count in budget.counts.items()})
        record = replace(record, refunds=budget.refunds())
        if self._dry_run:
            await self._store.record(record)
        elif record.counts or record.refunds:
            self._outbox.post(record)


def _filled(
    record: Record, result: Result, breakdown_labels: dict[str, str], loaded: LoadedPolicy
) -> tuple[Record, str]:
    """With the request's language."""
    record = replace(
        record,
        counts=tally(result, loaded),
        breakdowns=breakdowns(result, loaded, breakdown_labels),
        evidence=evidence(result, loaded),
    )
    return record, language_label(language_of(last_user_text(result.probe.casting.body)))


def _hashes(sample: Sample, secret: bytes, loaded: LoadedPolicy) -> tuple[Admission | None, str]:
    return _admission(sample, secret, loaded), _fingerprint(sample.body, secret)


def _admission(sample: Sample, secret: bytes, loaded: LoadedPolicy) -> Admission | None:
    if sample.source == SCHEDULED:  # it repeats its prompts on purpose
        return None
    said = [sample.body.get(name) for name in ("instructions", "prompt", "messages", "input")]
    user = _keyed(secret, [sample.scope.app, sample.user]) if sample.user else None
    limit = loaded.policy.sampling.per_user_daily
    return Admission(_keyed(secret, [sample.scope, said]), user, limit)


def _fingerprint(body: Json, secret: bytes) -> str:
    """Names a system prompt, whatever the date or user profile filled into it."""
    text = system_text(without_profile(body))
    return _keyed(secret, re.sub(r"\d+", "", text[:20_000]))[:8] if text else "none"


def _keyed(secret: bytes, value: object) -> str:
    return hmac.digest(secret, json.dumps(value, sort_keys=True).encode(), "sha256").hex()[:24]
