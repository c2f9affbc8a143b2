"""Probing a fixed prompt set inside `serve`, for apps with too little traffic to decide.

The clock divides each period into one turn per prompt. Every replica works out the same turns, and
the first to claim one in the store runs it. A turn that began before a replica started is not its
to run, so a restart repeats nothing.
"""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

from whoasks.formats import FORMATS
from whoasks.formats.target import Target
from whoasks.net.log import SparseLog
from whoasks.net.upstream import shadow_key_variable
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.rates import payer_of
from whoasks.probe.sample import Prompt, Sample, scope_of
from whoasks.sources.files import read_prompts
from whoasks.sources.protocol import Offer
from whoasks.store.protocol import (
    Admission,
    Cost,
    NewerFormat,
    Priority,
    Reservation,
    Store,
    StoreDown,
)
from whoasks.vocabulary import ALL_TOPICS, SCHEDULED, Counts, Skip, UserError, digest

LATEST = 60.0  # seconds after its time that a turn may still be run
_DAY = 86400
_POLL = 1.0  # so that a reload is noticed


def with_schedule(loaded: LoadedPolicy, upstreams: Collection[str]) -> LoadedPolicy:
    """With the schedule's prompts, if the policy has one."""
    schedule = loaded.policy.schedule
    if not schedule:
        return loaded
    upstream = upstream_named(schedule.upstream, upstreams, "schedule.upstream")
    if not loaded.keys.shadow_for(upstream):
        raise UserError(
            "The policy has a `schedule`, and its probes have no caller whose key they could use. "
            f"Set {shadow_key_variable(upstream)} (to any text, if the upstream needs no key) "
            "and restart."
        )
    api = FORMATS[schedule.api] if schedule.api else None
    prompts = read_prompts(schedule.prompts, loaded.policy.topics, api)
    return replace(loaded, scheduled=tuple(prompts))


def upstream_named(given: str | None, names: Collection[str], key: str) -> str:
    """The upstream that a key of the policy names, or else the only one, or the unnamed one."""
    name = given or (next(iter(names)) if len(names) == 1 else "")
    if name not in names:
        choices = ", ".join(filter(None, names)) or "there are none, so leave the key out"
        raise UserError(f"`{key}` must be a NAME from --upstream NAME=URL: {choices}.")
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
    """Offers one prompt at a time, so live probes keep the rest of the policy's concurrency.

    A dry run has no `store`: it must not take turns from replicas that would run them.
    """

    def __init__(
        self,
        *,
        upstreams: Mapping[str, str],
        store: Store | None,
        counts: Counts,
        loaded: Callable[[], LoadedPolicy],
        spent: Callable[[], Cost],
    ) -> None:
        self._upstreams = upstreams
        self._store = store
        self._counts = counts
        self._loaded = loaded
        self._spent = spent
        self._ended = asyncio.Event()
        self._log = SparseLog()

    async def offers(self) -> AsyncGenerator[Offer, None]:
        while True:
            loaded = self._loaded()
            async for turn, name in self._turns(loaded):
                reason = await self._claim(f"schedule:{name}:{turn}", loaded)
                if reason is None:
                    self._ended.clear()
                    yield Offer(partial(self._sample, turn, loaded), self._end)
                    await self._ended.wait()
                elif reason != Skip.DUPLICATE:  # another replica's, which counts it
                    self._end(reason)

    async def _turns(self, loaded: LoadedPolicy) -> AsyncGenerator[tuple[int, str], None]:
        """Each turn as it falls due, with the schedule's name, until the policy is reloaded."""
        if not (schedule := loaded.policy.schedule):
            await asyncio.sleep(_POLL)
            return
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
            elif wait > step + LATEST:  # the clock was set back
                turn = int(time.time() / step) + 1
            elif wait <= 0:
                yield turn, name
                turn += 1

    async def _claim(self, key: str, loaded: LoadedPolicy) -> Skip | None:
        budget = loaded.budget
        if self._store:
            assert loaded.policy.schedule
            payer = payer_of(loaded.policy.schedule.app, loaded.config)
            turn = Admission(key, None, 0)
            claim = Reservation(Cost(0, 0), budget, turn, payer, Priority.SCHEDULED)
            try:
                if isinstance(reason := await self._store.reserve(claim), Skip):
                    return reason
            except (StoreDown, NewerFormat):
                return Skip.STORE_DOWN
        return None if leaves_enough(self._spent(), budget, time.time()) else Skip.BUDGET

    def _sample(self, turn: int, claimed_under: LoadedPolicy, loaded: LoadedPolicy) -> Sample:
        schedule, prompt = claimed_under.policy.schedule, prompt_of(turn, claimed_under.scheduled)
        assert schedule
        request = prompt.asked(schedule.model, schedule.system)
        upstream = upstream_named(schedule.upstream, self._upstreams, "schedule.upstream")
        key = loaded.keys.shadow_for(upstream)
        return Sample(
            scope=scope_of(schedule.app, schedule.model, upstream),
            source=SCHEDULED,
            request=request,
            target=Target.at(self._upstreams[upstream], request.format, key),
            # Only the policy's topics: each one takes a share of live traffic's error budget too.
            topic=prompt.topic if prompt.topic in loaded.policy.topics else ALL_TOPICS,
        )

    def _end(self, reason: Skip | None) -> None:
        self._counts.update(["sampled", f"skipped:{reason}" if reason else "probes"])
        self._ended.set()
