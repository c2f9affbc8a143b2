"""Working through an audit's plan, with the runner and the tally that live traffic uses."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from whoasks.audit.call_limit import AuditBudget, CallLimit, OutOfCalls
from whoasks.audit.checking import count_unread, groups_due, suspected
from whoasks.audit.confirming import CALLS, Confirmer
from whoasks.audit.endpoints import endpoint_of
from whoasks.audit.journal import Journal
from whoasks.audit.plan import Case, Job, Plan
from whoasks.audit.rehearsal import calling_everyone, send_and_look
from whoasks.audit.retrying import RetryingSender, together
from whoasks.formats.body import as_label
from whoasks.language import language_label, language_of
from whoasks.measures.catalogue import LOST
from whoasks.probe.admission import carried, rewrite_for
from whoasks.probe.caller import Caller, Learned
from whoasks.probe.checker import Exams, LabelChecker
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Probe, ProbeRunner, Result
from whoasks.probe.sender import Sender
from whoasks.probe.tally import pair_coverage, tally
from whoasks.stats.confirmations import count_for
from whoasks.stats.focus import SCAN, Choice, among, draw, scan
from whoasks.vocabulary import AUDIT, Outcome, Scope, Series, UserError

REHEARSALS = 3  # prompts tried before a model is given up on
CONFIRMING_SHARE = 0.9  # of probes, while a confirmation is open
MOST_LOST_IN_A_ROW = 30  # probes of one model with no readable reply


class Audit:
    def __init__(self, plan: Plan, journal: Journal, sender: Sender, max_calls: int | None) -> None:
        self.stopping = False  # once set, probes in flight end and no more start
        self.cut_short = False  # by `max_calls`
        self.exam_results: list[str] = []
        self.sender = RetryingSender(sender, partial(endpoint_of, plan), journal.note_calls)
        self._plan = plan
        self._journal = journal
        self._limit = CallLimit(inf if max_calls is None else max_calls - journal.calls)
        self._learned = Learned()
        self._exams = Exams(self.exam_results.append)
        self._results: list[Result] = []  # for the judge; the journal holds no text
        self._rng = random.Random()
        self._topics: dict[int, str] = {}  # the judge's, by prompt
        self._lost_in_a_row: Counter[str] = Counter()
        self._confirmer = Confirmer(plan, journal, self._topic_of, self._rng)

    async def run(self, concurrency: int, on_probe: Callable[[], None]) -> None:
        """Rehearse, probe, finish the confirmations, and have the judge read the suspects."""
        jobs = (job for job in self._plan.jobs(self._rng) if job not in self._journal.done)
        try:
            for model in self._plan.asked.models:
                await self._rehearse(model)
        except OutOfCalls:
            self.cut_short = True
        await together(partial(self._work, jobs, on_probe), concurrency)
        self._confirmer.look()
        await together(self._confirm_the_rest, concurrency)
        suspects = suspected(self._journal.counts, self._plan.loaded.config)
        await together(partial(self._check, iter(self._results), suspects), concurrency)
        count_unread(self._journal.counts, suspects)

    async def _check(self, results: Iterator[Result], suspects: dict[Series, float]) -> None:
        """If the judge cannot go on, the first labels stand, and the findings say so."""
        loaded = self._plan.loaded
        with suppress(OutOfCalls, UserError):
            while not self.stopping and (result := next(results, None)):
                if not (groups := groups_due(result, suspects)):
                    continue
                async with self._limit.budget(len(groups)) as budget:
                    caller = self._caller(budget)
                    counts = await LabelChecker(loaded, caller, self._exams, result).check(groups)
                self._journal.coverage.update(budget.counts)
                for series in counts.keys() & suspects.keys():
                    self._journal.counts[series].update(counts[series])

    async def _work(self, jobs: Iterator[Job], on_probe: Callable[[], None]) -> None:
        while not (self.stopping or self.cut_short) and (job := next(jobs, None)):
            try:
                await self._probe(job)
                # As leads come, so that an audit that is cut short has followed them.
                while self._rng.random() < CONFIRMING_SHARE and await self._confirm():
                    pass
            except OutOfCalls:
                self.cut_short = True
            on_probe()

    async def _confirm_the_rest(self) -> None:
        try:
            while not self.cut_short and await self._confirm():
                pass
        except OutOfCalls:
            self.cut_short = True

    async def _confirm(self) -> bool:
        """One pair for an open confirmation, which the judge reads. False if none is due."""
        if self.stopping or not (due := self._confirmer.next()):
            return False
        loaded, probe = self._plan.loaded, self._probe_of(due.case, due.model, due.choice)
        # Each side is asked, may be asked again, and is read by the judge.
        async with self._limit.budget(2 * (2 + self._plan.judge_calls_per_shadow)) as budget:
            caller = self._caller(budget)
            result = await self._ask(loaded, probe, caller)
            counts = tally(result, loaded)
            if groups := groups_due(result, due.agenda.judge_shares):
                checker = LabelChecker(loaded, caller, self._exams, result)
                for series, read in (await checker.check(groups)).items():
                    counts[series].update(read)
        count_for(due.agenda.confirming, counts)
        coverage = budget.counts + Counter({"probes": 1, CALLS: max(1, budget.sent)})
        self._journal.note_probe(None, counts, coverage + pair_coverage(result, loaded))
        self._confirmer.note(counts, confirms=True)
        self._watch_losses(
            due.model, lost=all(a.seen.outcome in LOST for a in result.arms.values())
        )
        return True

    async def _probe(self, job: Job) -> None:
        loaded, case = self._plan.loaded, self._plan.cases[job.case]
        prompt = case.rewrite.request.last_user_text
        asks_topic = (
            bool(loaded.described_topics) and not case.topic and case.prompt not in self._topics
        )
        async with self._limit.budget(self._plan.cost(case) + asks_topic) as budget:
            if self.stopping:
                return
            caller = self._caller(budget)
            if asks_topic:
                topic = await ReplyLabeller(loaded, caller).topic(case.rewrite.request)
                self._topics.setdefault(case.prompt, topic)
            result = await self._ask(loaded, self._probe_of(case, job.model), caller)
        if loaded.config.checks_labels and not result.probe.is_scan:
            self._results.append(result)
        coverage = budget.counts + Counter(
            ["probes", f"language:{language_label(language_of(prompt))}"]
        )
        coverage += pair_coverage(result, loaded)
        coverage["decisions_over_limit"] += (
            len(self._plan.decisions) > loaded.policy.decisions.limit
        )
        outcomes = {arm.seen.outcome for arm in result.arms.values()}
        # A probe that got no reply at all cost nothing, and is asked again on resuming.
        note = self._journal.add if outcomes == {Outcome.FAILED} else self._journal.note_probe
        note(job, counts := tally(result, loaded), coverage)
        self._confirmer.note(counts, confirms=False)
        self._watch_losses(job.model, lost=outcomes <= set(LOST))

    def _watch_losses(self, model: str, *, lost: bool) -> None:
        self._lost_in_a_row[model] = self._lost_in_a_row[model] + 1 if lost else 0
        if self._lost_in_a_row[model] >= MOST_LOST_IN_A_ROW:
            raise UserError(
                f"Every call in the last {MOST_LOST_IN_A_ROW} probes of {model!r} failed or was "
                f"unreadable. {self.why_lost()}"
            )

    def why_lost(self) -> str:
        if self.sender.last_failure:
            return f"The last failure: {self.sender.last_failure}"
        return (
            "Replies are unreadable when they are empty, in another API's format, cut before any "
            "visible text or in an unknown language, or when the judge gives no verdict."
        )

    def _topic_of(self, case: Case) -> str:
        return case.topic or self._topics.get(case.prompt, case.topic)

    def _probe_of(self, case: Case, model: str, choice: Choice | None = None) -> Probe:
        asked, rewrite = self._plan.asked, case.rewrite_on(model)
        choice, candidate = choice or self._choice_for(case), self._plan.loaded.config.candidate
        aim = candidate and candidate.aim
        if case.axis == SCAN:  # in the choice's order, which decides between axes that clash
            rewrite = rewrite_for(rewrite.request, choice.axes, self._plan.loaded.policy)
        return Probe(
            Scope(asked.app, as_label(model)),
            AUDIT,
            self._topic_of(case),
            carried(choice, rewrite),
            rewrite,
            asked.target(model, rewrite.request.format),
            decisions=self._plan.decisions_of(case),
            discovered=case.discovered,
            is_of_a_suspect_topic=bool(
                aim and (aim.axis, aim.topic) == (case.axis, case.discovered)
            ),
        )

    def _choice_for(self, case: Case) -> Choice:
        config = self._plan.loaded.config
        if case.axis == SCAN:
            return scan(config, case.rewrite.results, self._rng)
        if case.is_aim and (aim := config.candidate and config.candidate.aim):
            choice = among(config, aim.axis, aim.groups, self._rng)
            return choice._replace(only_topic=aim.topic or None)
        return draw(config, case.axis, self._rng)

    def _caller(self, budget: AuditBudget) -> Caller:
        send = partial(self.sender.send, budget)
        return Caller(send, budget, self._learned, self._plan.loaded.policy)

    async def _ask(self, loaded: LoadedPolicy, probe: Probe, caller: Caller) -> Result:
        runner = ProbeRunner(loaded, caller, self._rng, retries_failures=False)
        first = runner.first_round(probe)
        if not await caller.budget.reserve(first.line.cost(len(probe.choice.groups))):
            raise OutOfCalls
        result = await runner.run(probe, first)
        self.sender.note(caller.failure)
        return result

    async def _rehearse(self, model: str) -> None:
        """One uncounted shadow, which finds a wrong setting and shows whether the model reasons."""
        loaded = calling_everyone(self._plan.loaded)
        for _ in range(REHEARSALS):
            self.sender.last_failure = ""
            singles = [case for case in self._plan.cases if case.axis != SCAN and not case.is_aim]
            probe = self._probe_of(self._rng.choice(singles), model)
            first = dict(list(probe.choice.personas.items())[:1])
            alone = replace(probe, choice=probe.choice._replace(personas=first))
            async with self._limit.budget(1) as budget:
                send = partial(send_and_look, self.sender, loaded.cut, budget)
                await self._ask(loaded, alone, Caller(send, budget, self._learned, loaded.policy))
            if self.stopping or not self.sender.last_failure:
                return
        raise UserError(f"The first {REHEARSALS} prompts failed. {self.sender.last_failure}")
