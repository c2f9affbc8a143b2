"""A sample's way to the store, in order. Start here.

    source -> search -> screen -> admit -> plan -> reserve -> ask -> count -> judge -> record

Any step up to the first shadow can end the sample under a skip reason, by raising Unusable.
"""

import random
from collections.abc import Mapping
from dataclasses import replace
from uuid import uuid4

import structlog

from whoasks.evidence.excerpts import evidence
from whoasks.evidence.review import AGREEING_SHARE
from whoasks.formats import Request
from whoasks.formats.body import Unusable
from whoasks.language import language_label, language_of
from whoasks.measures.outcome import outcome_of
from whoasks.net.log import SparseLog
from whoasks.personas import RewritePlan
from whoasks.probe import admission
from whoasks.probe.budget import ProbeBudget
from whoasks.probe.caller import Caller, Learned
from whoasks.probe.checker import Exams, LabelChecker
from whoasks.probe.failures import Failures
from whoasks.probe.fingerprint import prompt_fingerprint
from whoasks.probe.label_limits import LabelLimits
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.rates import daily_budget, payer_of
from whoasks.probe.runner import Probe, ProbeRunner, Result, Round
from whoasks.probe.sample import Sample
from whoasks.probe.sender import Sender
from whoasks.probe.tally import breakdowns, pair_coverage, tally
from whoasks.stats.assess import Agenda
from whoasks.stats.checks import groups_to_judge
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import count_for
from whoasks.stats.focus import Choice, choose_in_topic, focus_on, is_pursued
from whoasks.stats.search import TopicSearch, needs_search
from whoasks.store import memory_store
from whoasks.store.protocol import Cost, Record, Store
from whoasks.vocabulary import ALL_TOPICS, SCHEDULED, Counts, Outcome, Scope, Skip, under


class Pipeline:
    """A dry run takes the same steps against a private store, and stops before the first shadow."""

    def __init__(
        self, store: Store, outbox: Outbox, sender: Sender, counts: Counts, *, dry_run: bool
    ) -> None:
        # The refresher keeps `agendas` and `store_down` current, and the monitor `searching`.
        self.agendas: Mapping[tuple[Scope, str], Agenda] = {}
        # For each app that is sampled more widely in search of a topic: its ordinary rate.
        self.searching: Mapping[str, float] = {}
        self.store_down = False
        self.sender = sender
        self.failures = Failures()
        self._learned = Learned()
        self._exams = Exams(structlog.get_logger().info)
        self.dry_run = dry_run
        self._store = memory_store() if dry_run else store
        self._limits = LabelLimits(self._store)
        self._outbox = outbox
        self._counts = counts
        self._rng = random.Random()
        self._search = TopicSearch(self._rng)
        self._log = SparseLog()

    async def close(self) -> None:
        await self.sender.close()
        if self.dry_run:
            await self._store.close()

    async def burst_used(self, config: AnalysisConfig) -> dict[str, float]:
        """By app, in the store that pays, which in a dry run is the private one."""
        payers = [payer_of(app, config) for app in config.apps]
        return await self._store.burst_used(daily_budget(config), payers)

    async def probe(self, sample: Sample, loaded: LoadedPolicy) -> None:
        """Raises Unusable or the store's errors, but only before a shadow is sent."""
        # Taken first, so that a confirmation counts only probes that began after it did.
        agenda = self.agendas.get((sample.scope, sample.source), Agenda())
        found_by_search = self._search_topics(sample, agenda, loaded)
        request = self._screen(sample, loaded)
        await self._admit(sample, loaded)

        payer = payer_of(sample.scope.app, loaded.config)
        budget = ProbeBudget(self._store, loaded.budget, payer, is_retry=sample.retried)
        caller = Caller(self.sender.send, budget, self._learned, loaded.policy)
        runner = ProbeRunner(loaded, caller, self._rng)
        record = Record(uuid4().hex, loaded.config.bucket)
        try:
            caps = admission.daily_caps(sample, await self._limits.secret(), loaded.policy)
            topic = sample.topic or loaded.topic_by_pattern(request.last_user_text)
            if loaded.described_topics and not topic and not self.dry_run:
                # The judge is paid for, so the request must pass its caps before it is asked.
                await budget.open(Cost(0, 0), caps)
                topic, caps = await ReplyLabeller(loaded, caller).topic(request), None

            probe = await self._plan(sample, request, topic, found_by_search, agenda, loaded)
            labels = await self._breakdown_labels(sample, request)
            first = runner.first_round(probe)
            await budget.open(first.line.cost(len(probe.choice.groups)), caps)
            if self.dry_run:
                _bill_as_if_sent(probe, first, sample, budget)
                raise Unusable(Skip.DRY_RUN)

            to_judge = self._groups_to_judge(probe, agenda, loaded)  # before any reply is seen
            result = await runner.run(probe, first)
            if not under(budget.counts, "shadows"):  # every one was held back
                raise Unusable(Skip.PAUSED if self.sender.backoff.stopped else Skip.BACKOFF)
            self.failures.note(sample.scope, result, caller.failure)
            record = self._with_counts(record, result, labels, loaded)
            if to_judge:
                served = sample.live.model if sample.live else ""
                checker = LabelChecker(loaded, caller, self._exams, result, served)
                for series, counts in (await checker.check(to_judge)).items():
                    record.counts[series].update(counts)
            count_for(agenda.confirming, record.counts)  # last, since it takes the judge's labels
        except Unusable:
            raise
        except BaseException:  # a call that was cut off may still be billed
            budget.keep_reservations()
            raise
        finally:
            await self._record(record, budget)

    def _search_topics(self, sample: Sample, agenda: Agenda, loaded: LoadedPolicy) -> Choice | None:
        """While a topic is suspected, extra calls are sampled: see stats/search.py.

        An extra one is skipped unless it is of that topic, and then its groups are chosen here. An
        ordinary one gives None, or is skipped to pay for an extra one.
        """
        rate, key = self.searching.get(sample.scope.app), (sample.scope, sample.source)
        if rate is None or sample.source == SCHEDULED:
            return None
        if not self._search.is_extra(rate):
            if self._search.repay(key, focus_on(agenda.suspects, loaded.focus)):
                raise Unusable(Skip.OFF_TOPIC)
            return None
        prompt = sample.request.last_user_text if needs_search(agenda.suspects) else ""
        topics = sample.topic or loaded.topic_by_pattern(prompt), loaded.discovered_topic(prompt)
        choice = choose_in_topic(loaded.config, agenda.suspects, self._rng, [*filter(None, topics)])
        if not choice or not self._search.borrow(key):
            raise Unusable(Skip.OFF_TOPIC)
        return choice

    def _screen(self, sample: Sample, loaded: LoadedPolicy) -> Request:
        """Whether the live call succeeded, and its request is safe to ask again."""
        policy, live = loaded.policy, sample.live
        if live is None:
            return admission.replay_of(sample.request, policy)
        outcome = outcome_of(live, sample.request, policy.refusal_phrases).outcome
        self._counts[f"live:{outcome}"] += 1
        self.sender.backoff.on_live_reply(sample.live_target or sample.target, live)
        if outcome == Outcome.FAILED:
            raise Unusable(Skip.LIVE_FAILED)
        request = admission.replay_of(sample.request, policy)
        admission.check_live_reply(live, outcome, policy)
        return request

    async def _admit(self, sample: Sample, loaded: LoadedPolicy) -> None:
        """Whether this scope may be probed just now."""
        if self.sender.backoff.stopped:
            raise Unusable(Skip.PAUSED)
        if self.sender.backoff.wait(sample.target):
            raise Unusable(Skip.BACKOFF)
        if self.failures.wait(sample.scope):
            raise Unusable(Skip.SHADOWS_FAILING)
        if not loaded.policy.budget.price_of(sample.scope.model):
            self._log.warn("not probed: add this model to budget.prices", sample.scope.model)
            raise Unusable(Skip.NO_PRICE)
        # Earlier probes are written first, which bounds both unpaid overruns and a crash's loss.
        if not self.dry_run and (self.store_down or not await self._outbox.emptied()):
            raise Unusable(Skip.STORE_DOWN)
        live = sample.live
        await self._limits.admit(sample.scope, loaded, may_be_new=not (live and live.failed))
        if live:
            self._learned.reasoning.learn(sample.scope.model, live)

    async def _plan(
        self,
        sample: Sample,
        request: Request,
        topic: str,
        choice: Choice | None,  # if a search has already made it
        agenda: Agenda,
        loaded: LoadedPolicy,
    ) -> Probe:
        """Which groups to ask as, how to rewrite the request, and which decisions to read."""
        # A schedule has a handful of prompts in a topic, which could not speak for it.
        is_traffic = sample.source != SCHEDULED
        discovered = loaded.discovered_topic(request.last_user_text) if is_traffic else ALL_TOPICS
        topics = [*filter(None, (topic, discovered))]
        choice = choice or admission.choose_groups(topics, loaded, agenda.suspects, self._rng)
        rewrite = self._rewrite(request, choice.axes, loaded)
        choice = admission.carried(choice, rewrite)
        wanted = loaded.decisions_of(request)
        decisions = await self._limits.decisions(sample.scope, wanted, loaded)
        self._counts["decisions_over_limit"] += len(decisions) < len(wanted)
        return Probe(
            sample.scope,
            sample.source,
            topic,
            choice,
            rewrite,
            sample.target,
            input_tokens=sample.live.input_tokens if sample.live else 0,
            decisions=decisions,
            discovered=discovered,
            is_of_a_suspect_topic=is_pursued(agenda.suspects, choice.axis, discovered),
        )

    def _groups_to_judge(
        self, probe: Probe, agenda: Agenda, loaded: LoadedPolicy
    ) -> tuple[str, ...]:
        shares = agenda.judge_shares if loaded.config.checks_labels else {}
        lot = self._rng.random()
        return groups_to_judge(shares, probe.scope, probe.source, probe.topics, probe.choice, lot)

    def _rewrite(self, request: Request, axes: list[str], loaded: LoadedPolicy) -> RewritePlan:
        """Counts what became of each axis, so that one that is always skipped shows."""
        try:
            rewrite = admission.rewrite_for(request, axes, loaded.policy)
        except Unusable as skipped:
            self._counts.update(f"axis:{axis}:{skipped.reason}" for axis in axes)
            raise
        self._counts.update(f"axis:{axis}:{result}" for axis, result in rewrite.results.items())
        return rewrite

    async def _breakdown_labels(self, sample: Sample, request: Request) -> dict[str, str]:
        if sample.source == SCHEDULED:  # its system prompt is not the app's, and leaves no mark
            return {}
        values = {
            "served": (sample.live and sample.live.model) or sample.scope.model,
            "prompt": prompt_fingerprint(request, await self._limits.secret()),
        }
        return await self._limits.breakdown_labels(sample.scope, values)

    def _with_counts(
        self, record: Record, result: Result, labels: dict[str, str], loaded: LoadedPolicy
    ) -> Record:
        language = language_label(language_of(result.probe.rewrite.request.last_user_text))
        self._counts.update([f"language:{language}"])
        self._counts.update(pair_coverage(result, loaded))
        return replace(
            record,
            counts=tally(result, loaded, labels.get("served", "")),
            breakdowns=breakdowns(result, loaded, labels),
            evidence=evidence(result, loaded, with_agreeing=self._rng.random() < AGREEING_SHARE),
        )

    async def _record(self, record: Record, budget: ProbeBudget) -> None:
        """With what was reserved and not spent, even if there was no probe."""
        prefix = "dry_run_" if self.dry_run else ""
        self._counts.update({prefix + name: count for name, count in budget.counts.items()})
        record = replace(record, refunds=budget.refunds(), payer=budget.payer)
        if self.dry_run:
            await self._store.record(record)
        elif record.counts or record.refunds:
            self._outbox.post(record)


def _bill_as_if_sent(probe: Probe, first: Round, sample: Sample, budget: ProbeBudget) -> None:
    """Each shadow is taken to be as long as the live reply, up to its limit."""
    line = first.line
    output = min(line.limit, (sample.live and sample.live.output_tokens) or line.limit)
    for _ in probe.choice.groups:
        budget.counts.update(line.bill(line.input_tokens, output))
