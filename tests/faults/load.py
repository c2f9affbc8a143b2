"""Steady mixed traffic over some replicas, with every reply checked byte for byte."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

from tests.faults.provider import question, reply_to
from tests.support.processes import wait_for

MODELS = 40  # probes are counted by model, so that a lost one is unlikely to hide a doubled one
_FAILURES = (aiohttp.ClientError, OSError)


def mixed(number):
    model = f"model-{number // 4 % MODELS}"
    match number % 4:
        case 0:
            return "/chat/completions", question(number, model)
        case 1:
            return "/chat/completions", question(number, model, stream=True)
        case 2:
            return "/responses", question(number, model, "responses")
    return "/files", random.Random(number).randbytes(200_000)


class Load:
    """Acts as the apps and their balancer. It never retries."""

    def __init__(self, callers, pause, lull):
        """Callers rest `pause` seconds between calls, or `lull` while nobody counts their calls."""
        self.replicas = []  # in rotation
        self.killed = []
        self.counts = Counter()
        self._callers, self._pause, self._lull = callers, pause, lull
        self._busy_until = 0.0
        self._numbers = count()
        self._open = 0
        self._unanswered = Counter()
        self._on = False

    @asynccontextmanager
    async def running(self):
        timeout = aiohttp.ClientTimeout(total=60)
        async with aiohttp.ClientSession(timeout=timeout) as self._session:
            loops = [self._check_readiness(), *(self._keep_calling() for _ in range(self._callers))]
            tasks = [asyncio.create_task(loop) for loop in loops]
            yield self
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def start(self):
        self._on = True

    def stop(self):
        self._on = False
        wait_for(lambda: not self._open, 90)

    def serve(self, calls):
        """Wait for this many more live calls."""
        goal = self.counts["sent"] + calls
        self.until(lambda: self.counts["sent"] >= goal, 90)

    def until(self, condition, seconds):
        """Call at full pace until then, and for a second more, as a fault starts or ends."""

        def is_met():
            self._busy_until = time.monotonic() + 1
            return condition()

        wait_for(is_met, seconds)

    def take_out(self, replica):
        """As a balancer does before a replica is stopped. Open streams stay open."""
        self.replicas.remove(replica)
        wait_for(lambda: not self._unanswered[replica.url])

    async def long_stream(self, replica):
        body = question(next(self._numbers), "model-0", stream=True, long=True)
        await self._call(replica, "/chat/completions", body)

    async def _keep_calling(self):
        while True:
            if self._on:
                await self._call(random.choice(self.replicas[:]), *mixed(next(self._numbers)))
            await asyncio.sleep(self._pause if time.monotonic() < self._busy_until else self._lull)

    async def _call(self, replica, path, body):
        self._open += 1
        self._unanswered[replica.url] += 1
        try:
            try:
                reply = await self._session.post(replica.url + path, data=body)
            finally:
                self._unanswered[replica.url] -= 1
            received = await reply.read()
            self.counts["failed"] += reply.status != 200
            self.counts["changed"] += received != b"".join(reply_to(path, body))
        except _FAILURES:
            self.counts["cut" if replica in self.killed else "failed"] += 1
        finally:
            self.counts["sent"] += 1
            self._open -= 1

    async def _check_readiness(self):
        while True:
            for replica in self.replicas[:] if self._on else ():
                try:
                    async with self._session.get(f"{replica.admin}/readyz") as reply:
                        ready = reply.status == 200
                except _FAILURES:
                    ready = False
                if replica in self.replicas:
                    self.counts["ready" if ready else "unready"] += 1
            await asyncio.sleep(0.1)
