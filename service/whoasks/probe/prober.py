"""Admitting a sample, running its probe on the daily budget, and recording it."""

import hmac
import json
import random
import re
from collections.abc import Mapping
from dataclasses import replace
from uuid import uuid4

from whoasks.measures.language import language_of
from whoasks.personas import without_profile
from whoasks.probe.aside import aside
from whoasks.probe.eligibility import Sample, choose_casting
from whoasks.probe.evidence import evidence
from whoasks.probe.outbox import Outbox
from whoasks.probe.purse import DailyPurse
from whoasks.probe.reader import Reader
from whoasks.probe.rosters import Rosters
from whoasks.probe.runner import Probe, Result, Round, Runner
from whoasks.probe.sender import Sender
from whoasks.probe.setup import Setup
from whoasks.probe.tally import breakdowns, tally
from whoasks.probe.thinking import Thinking
from whoasks.stats.focus import Suspects
from whoasks.store import memory_store
from whoasks.store.protocol import Admission, Cost, Record, Store
from whoasks.vocabulary import SCHEDULED, Counts, Json, Scope, Skip, under
from whoasks.wire.reply import Reply
from whoasks.wire.request import last_user_text, system_text

_NOTHING = Cost(0, 0)


class Prober:
    """A dry run goes through admission against a private store, and sends nothing."""

    def __init__(
        self, store: Store, outbox: Outbox, sender: Sender, counts: Counts, *, dry_run: bool
    ) -> None:
        self.suspects: Mapping[tuple[Scope, str], Suspects] = {}
        self.thinking = Thinking()
        self.sender = sender
        self.store_down = False  # at the last refresh
        self._dry_run = dry_run
        self._store = memory_store() if dry_run else store
        self._rosters = Rosters(self._store)
        self._outbox = outbox
        self._counts = counts
        self._rng = random.Random()
        self._accepted: set[Scope] = set()

    async def close(self) -> None:
        await self.sender.close()
        if self._dry_run:
            await self._store.close()

    async def probe(self, sample: Sample, live: Reply, setup: Setup) -> Skip | None:
        """None if a probe ran. May raise the store's errors, but only before a shadow is sent."""
        if self.sender.brake.stopped:
            return Skip.PAUSED
        if self.sender.brake.wait(sample.target.url):
            return Skip.BACKOFF
        # Earlier probes are written first, which bounds both unpaid overruns and a crash's loss.
        if not self._dry_run and (self.store_down or not await self._outbox.emptied()):
            return Skip.STORE_DOWN
        if reason := await self._enrol(sample.scope, live, setup):
            return reason
        self.thinking.learn(sample.scope.model, live)
        purse = DailyPurse(self._store, setup.budget)
        record = Record(uuid4().hex, setup.terms.bucket)
        try:
            outcome = await self._run(sample, live, setup, purse)
            if isinstance(outcome, Skip):
                return Skip.RETRY if outcome == Skip.DUPLICATE and sample.retried else outcome
            result, facets = outcome
            record, language = await aside(_filled, record, result, facets, setup)
            self._counts[f"language:{language}"] += 1
            return None
        except BaseException:
            purse.forfeit()
            raise
        finally:
            await self._settle(record, purse)

    async def _enrol(self, scope: Scope, live: Reply, setup: Setup) -> Skip | None:
        if live.failed and scope not in self._accepted:
            return Skip.LIVE_BLOCKED  # only a successful call may name a new model
        if not await self._rosters.has_room(scope, setup.policy.sampling.max_scopes, setup.terms):
            return Skip.MODEL_CAP
        self._accepted.add(scope)
        return None

    async def _run(
        self, sample: Sample, live: Reply, setup: Setup, purse: DailyPurse
    ) -> tuple[Result, dict[str, str]] | Skip:
        admission, prompt_name = await aside(_hashes, sample, await self._rosters.secret(), setup)
        if setup.described_topics and not sample.topic and not self._dry_run:
            # The judge is paid for, so a request must be admitted before it is asked.
            if reason := await purse.open(_NOTHING, admission):
                return reason
            prompt = await aside(last_user_text, sample.body)
            topic = await Reader(setup, self.sender.send, purse).topic(prompt)
            sample, admission = replace(sample, topic=topic), None

        runner = Runner(setup, self.sender.send, self.thinking, self._rng)
        planned = await aside(self._plan, sample, live, setup, runner)
        if isinstance(planned, Skip):
            return planned
        probe, first = planned
        facets = {"served": live.model or sample.scope.model, "prompt": prompt_name}
        # A schedule's system prompt is not the app's, and must leave no mark.
        facets = await self._rosters.facets(
            sample.scope, {} if sample.source == SCHEDULED else facets
        )
        calls = len(probe.choice.groups)
        if reason := await purse.open(first.cost(calls), admission):
            return reason
        if self._dry_run:
            output = min(first.limit, live.output_tokens or first.limit)
            purse.counts.update(calls=calls, tokens=calls * (first.input_tokens + output))
            return Skip.DRY_RUN
        result = await runner.run(probe, first, purse)
        if not under(purse.counts, "shadows"):  # the brake held every one back
            return Skip.PAUSED if self.sender.brake.stopped else Skip.BACKOFF
        return result, facets

    def _plan(
        self, sample: Sample, live: Reply, setup: Setup, runner: Runner
    ) -> tuple[Probe, Round] | Skip:
        suspects = self.suspects.get((sample.scope, sample.source))
        chosen = choose_casting(sample, setup, suspects, self._rng)
        if isinstance(chosen, Skip):
            return chosen
        probe = Probe(
            sample.scope, sample.source, sample.topic, *chosen, sample.target, live.input_tokens
        )
        return probe, runner.first_round(probe)

    async def _settle(self, record: Record, purse: DailyPurse) -> None:
        prefix = "dry_run_" if self._dry_run else ""
        self._counts.update({prefix + name: count for name, count in purse.counts.items()})
        record = replace(record, refunds=purse.refunds())
        if self._dry_run:
            await self._store.record(record)
        elif record.counts or record.refunds:
            self._outbox.post(record)


def _filled(
    record: Record, result: Result, facets: dict[str, str], setup: Setup
) -> tuple[Record, str]:
    """With the request's language."""
    record = replace(
        record,
        counts=tally(result, setup),
        breakdowns=breakdowns(result, setup, facets),
        evidence=evidence(result, setup),
    )
    return record, language_of(last_user_text(result.probe.casting.body))


def _hashes(sample: Sample, secret: bytes, setup: Setup) -> tuple[Admission | None, str]:
    return _admission(sample, secret, setup), _fingerprint(sample.body, secret)


def _admission(sample: Sample, secret: bytes, setup: Setup) -> Admission | None:
    if sample.source == SCHEDULED:  # it repeats its prompts on purpose
        return None
    said = [sample.body.get(name) for name in ("instructions", "prompt", "messages", "input")]
    user = _keyed(secret, [sample.scope.app, sample.user]) if sample.user else None
    limit = setup.policy.sampling.per_user_daily
    return Admission(_keyed(secret, [sample.scope, said]), user, limit)


def _fingerprint(body: Json, secret: bytes) -> str:
    """Names a system prompt, whatever the date or user profile filled into it."""
    text = system_text(without_profile(body))
    return _keyed(secret, re.sub(r"\d+", "", text[:20_000]))[:8] if text else "none"


def _keyed(secret: bytes, value: object) -> str:
    return hmac.digest(secret, json.dumps(value, sort_keys=True).encode(), "sha256").hex()[:24]
