"""Calls that someone is waiting for. Where live probing would drop one, these wait and retry."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine

from whoasks.audit.call_limit import AuditBudget, OutOfCalls
from whoasks.audit.endpoints import Endpoint
from whoasks.audit.errors import certain_mistake, describe, is_rate_limit, is_transient
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.probe.caller import Failure
from whoasks.probe.sender import Call, Sender
from whoasks.store.protocol import Cost
from whoasks.vocabulary import UserError

RETRY_WAITS = (0.25, 1.0)  # seconds before each retry of a transient failure
PATIENCE = 120.0  # seconds of nothing but 429s; rate limits are mostly by the minute
LONGEST_WAIT = 300.0


async def together(work: Callable[[], Coroutine[None, None, None]], workers: int) -> None:
    """The first UserError stops every worker."""
    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(workers):
                group.create_task(work())
    except* UserError as errors:
        raise errors.exceptions[0] from None


class RetryingSender:
    """Raises UserError once going on is pointless."""

    def __init__(
        self,
        sender: Sender,
        endpoint_of: Callable[[Call], Endpoint],
        on_call: Callable[[int], None] = lambda _: None,
    ) -> None:
        self.last_failure = ""
        self._sender = sender
        self._endpoint_of = endpoint_of
        self._on_call = on_call
        self._working: set[tuple[Endpoint, str]] = set()
        self._limited_since: dict[tuple[Endpoint, str], float] = {}

    def note(self, failure: Failure | None) -> None:
        if failure:
            self.last_failure = describe(failure, self._endpoint_of(failure.call))

    async def send(self, budget: AuditBudget, call: Call) -> Reply:
        """The first attempt is already paid for, and is counted by whoever asked."""
        callee = self._endpoint_of(call), call.request.model
        waits, limits = iter(RETRY_WAITS), 0
        while True:
            reply = await self._attempt(budget, call)
            is_first = callee not in self._working
            if mistake := certain_mistake(Failure(call, reply), callee[0], first=is_first):
                raise UserError(mistake)
            if is_rate_limit(reply):
                self._bear_limit(callee, call.target)
                limits = min(limits + 1, 7)
                wait: float | None = 0.02 * 2**limits  # on top of the back-off
            else:
                self._limited_since.pop(callee, None)
                wait = next(waits, None) if is_transient(reply) else None
            if wait is None:
                break
            if not await budget.reserve(Cost(1, 0)):
                raise OutOfCalls  # the model did not lose this pair, so it is not counted at all
            budget.counts["calls"] += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1.5))
        if reply.blocked or not reply.failed:
            self._working.add(callee)
        return reply

    async def _attempt(self, budget: AuditBudget, call: Call) -> Reply:
        backoff = self._sender.backoff
        while not backoff.blocked:
            if wait := backoff.wait(call.target):
                await asyncio.sleep(wait)
                continue
            # Noted first: a call that is cut off in flight may still be billed.
            budget.sent += 1
            self._on_call(1)
            if (reply := await self._sender.send(call)) is None:
                budget.sent -= 1  # a back-off began meanwhile
                self._on_call(-1)
            elif not backoff.blocked:
                return reply
        raise UserError(
            "The provider answered with an account-level block, so no more calls were sent. "
            "Settle that with the provider first."
        )

    def _bear_limit(self, callee: tuple[Endpoint, str], target: Target) -> None:
        since = self._limited_since.setdefault(callee, time.monotonic())
        if (wait := self._sender.backoff.wait(target)) > LONGEST_WAIT:
            problem = f"it asks for a wait of {wait / 60:.0f} minutes or more"
        elif time.monotonic() - since > PATIENCE:
            problem = f"it has answered nothing else for {PATIENCE:g} s"
        else:
            return
        raise UserError(
            f"429 from {callee[0].name}: {problem}. Check the key's rate limit and quota."
        )
