"""Probing a fixed prompt set inside `serve`, for apps with too little traffic to decide.

The clock divides each period into one turn per prompt. Every replica works out the same turns, and
the first to claim one in the store runs it. A turn that began before a replica started is not its
to run, so a restart repeats nothing.
"""

import asyncio
import random
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from whoasks.formats.body import as_label
from whoasks.formats.reply import Reply
from whoasks.formats.request import last_user_text, route
from whoasks.net.log import SparseLog
from whoasks.net.upstream import shadow_key_variable
from whoasks.policy.model import Schedule
from whoasks.probe.eligibility import Sample, replay_of
from whoasks.probe.loaded import LoadedPolicy, target_at
from whoasks.probe.prober import Prober
from whoasks.probe.prompts import Prompt, read_prompts
from whoasks.probe.workers import WorkerPool
from whoasks.store.budget import BURST_CALLS
from whoasks.store.protocol import Admission, Cost, Reservation, Store
from whoasks.vocabulary import SCHEDULED, Counts, Scope, Skip, UserError, digest

LATEST = 60.0  # seconds after its time that a turn may still be run
_DAY = 86400
_POLL = 1.0  # so that a reload is noticed


def with_schedule(loaded: LoadedPolicy, upstreams: Collection[str]) -> LoadedPolicy:
    """With the schedule's prompts, if the policy has one."""
    schedule = loaded.policy.schedule
    if not schedule:
        return loaded
    upstream = _upstream_of(schedule, upstreams)
    if not loaded.keys.shadow_for(upstream):
        raise UserError(
            "The policy has a `schedule`, and its probes have no caller whose key they could use. "
            f"Set {shadow_key_variable(upstream)} (to any text, if the upstream needs no key) "
            "and restart."
        )
    return replace(loaded, scheduled=tuple(read_prompts(schedule.prompts, loaded.policy.topics)))


def _upstream_of(schedule: Schedule, names: Collection[str]) -> str:
    """The upstream that the schedule names. If it names none: the only one, or the unnamed one."""
    name = schedule.upstream or (next(iter(names)) if len(names) == 1 else "")
    if name not in names:
        choices = ", ".join(filter(None, names)) or "there are none, so leave the key out"
        raise UserError(f"`schedule.upstream` must be a NAME from --upstream NAME=URL: {choices}.")
    return name


def prompt_of(turn: int, prompts: tuple[Prompt, ...]) -> Prompt:
    """Each once a period, in an order that is new each period and the same on every replica."""
    period, place = divmod(turn, len(prompts))
    return random.Random(period).sample(prompts, len(prompts))[place]


def leaves_enough(spent: Cost, budget: Cost, now: float) -> bool:
    """Whether live traffic would still have half of what the rest of the UTC day is due."""
    kept = (1 - now % _DAY / _DAY) / 2
    return all(limit - used >= kept * limit for used, limit in zip(spent, budget, strict=True))


class Scheduler:
    """Runs one probe at a time, so live probes keep the rest of the policy's concurrency.

    A dry run has no `store`: it must not take turns from replicas that would run them.
    """

    def __init__(
        self,
        *,
        upstreams: Mapping[str, str],
        store: Store | None,
        prober: Prober,
        workers: WorkerPool,
        counts: Counts,
        loaded: Callable[[], LoadedPolicy],
        spent: Callable[[], Cost],
    ) -> None:
        self._upstreams = upstreams
        self._store = store
        self._prober = prober
        self._workers = workers
        self._counts = counts
        self._loaded = loaded
        self._spent = spent
        self._log = SparseLog()

    async def run(self) -> None:
        while True:
            await self._follow(self._loaded())

    async def _follow(self, loaded: LoadedPolicy) -> None:
        """Until the policy is reloaded."""
        if not (schedule := loaded.policy.schedule):
            return await asyncio.sleep(_POLL)
        step = schedule.every / len(loaded.scheduled)
        # Paths differ between hosts that run the same policy.
        name = digest([schedule.model_dump(exclude={"prompts"}), len(loaded.scheduled)])
        turn = int(time.time() / step) + 1
        while self._loaded() is loaded:
            wait = turn * step - time.time()
            await asyncio.sleep(min(max(wait, 0), _POLL))
            if -wait > LATEST:
                self._log.warn("schedule is behind: turns were dropped", "lengthen schedule.every")
                turn = int(time.time() / step) + 1
            elif wait <= 0:
                await self._take(turn, name, loaded)
                turn += 1
        return None

    async def _take(self, turn: int, name: str, loaded: LoadedPolicy) -> None:
        reason = await self._workers.guarded(self._claim(f"schedule:{name}:{turn}", loaded))
        if reason == Skip.DUPLICATE:  # another replica's, which counts it
            return
        try:
            if not reason:
                reason = Skip.SHUTDOWN  # unless it ends
                async with self._workers.slot():
                    reason = await self._workers.guarded(self._probe(turn, loaded))
        finally:
            self._counts.update(["sampled", f"skipped:{reason}" if reason else "probes"])

    async def _claim(self, key: str, loaded: LoadedPolicy) -> Skip | None:
        budget = loaded.budget
        if self._store:
            # Only while half of the pacing burst is free, so that live probes always come first.
            headroom = max(budget.calls // 24, BURST_CALLS) // 2
            claim = Reservation(Cost(0, 0), budget, headroom, Admission(key, None, 0))
            if isinstance(reason := await self._store.reserve(claim), Skip):
                return reason
        return None if leaves_enough(self._spent(), budget, time.time()) else Skip.BUDGET

    async def _probe(self, turn: int, loaded: LoadedPolicy) -> Skip | None:
        sample = _sample(turn, loaded, self._upstreams)
        if isinstance(sample, Skip):
            return sample
        return await self._prober.probe(sample, Reply(200), loaded)


def _sample(turn: int, loaded: LoadedPolicy, upstreams: Mapping[str, str]) -> Sample | Skip:
    policy, prompt = loaded.policy, prompt_of(turn, loaded.scheduled)
    assert policy.schedule
    body = replay_of(prompt.asked(policy.schedule.model, policy.schedule.system), policy)
    if isinstance(body, Skip):
        return body
    # Only the policy's topics: each one takes a share of live traffic's error budget too.
    named = prompt.topic in policy.topics
    upstream = _upstream_of(policy.schedule, upstreams)
    return Sample(
        scope=Scope(
            policy.schedule.app, as_label(policy.schedule.model) + (upstream and f"@{upstream}")
        ),
        source=SCHEDULED,
        topic=prompt.topic if named else loaded.topic_by_pattern(last_user_text(body)),
        body=body,
        target=target_at(upstreams[upstream], route(body), loaded.keys.shadow_for(upstream)),
    )
