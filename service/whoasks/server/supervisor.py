"""Keeping a monitor running, from the relay's process. Nothing here can hold up a live call."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import structlog

from whoasks.net.log import place_of
from whoasks.relay.sampler import Rates, Sampler
from whoasks.relay.tap import Exchange
from whoasks.relay.traffic import Traffic
from whoasks.server import messages
from whoasks.server.ledger import Ledger
from whoasks.server.link import Link, NoAnswer, Question
from whoasks.server.process import Child, container_memory_limit, resident_bytes
from whoasks.server.settings import Settings
from whoasks.vocabulary import Skip, UserError

# Seconds without a report, after which a monitor is shown as down, and then is replaced.
DOWN_AFTER = 10.0
HUNG_AFTER = 30.0
LONGEST_RESTART = 120.0  # seconds to load its code and say that it is ready
# Seconds before each restart in a row. A monitor that outlasts the longest ends the row.
RESTART_WAITS = (0, 1, 2, 4, 8, 15, 30, 60)
MOST_UNSENT = 16 * 2**20  # bytes in the pipe
MOST_QUESTIONS = 256  # pages and scrapes that wait for the monitor
# Of a container's memory. At the limit itself, Kubernetes kills every process in the container.
MOST_MEMORY = 0.9
_TICK = 0.25

T = TypeVar("T")
Launch = Callable[[socket.socket, bool], Child]

log = structlog.get_logger()


class Supervisor:
    def __init__(self, settings: Settings, traffic: Traffic, launch: Launch) -> None:
        self.ledger = Ledger()
        self.sampler = Sampler(self.ledger.settled, self._hand_over)
        self.restarts = 0
        self.ports_open = asyncio.Event()
        self._settings = settings
        self._traffic = traffic
        self._launch = launch
        self._child: Child | None = None
        self._link: Link | None = None
        self._is_ready = False  # the current monitor
        self._was_ready = asyncio.Event()  # any monitor
        self._silence = 0.0
        self._refusal: str | None = None
        self._saved_policy: bytes | None = None
        self._reload_waits = False
        self._stopping = False

    @property
    def is_up(self) -> bool:
        return self._is_ready and self._silence < DOWN_AFTER

    @property
    def has_spare_room(self) -> bool:
        """For telemetry, which leaves half of the pipe to relayed calls, pages and scrapes."""
        link = self._link
        if not (link and self.is_up):
            return False
        return link.bytes_unsent < MOST_UNSENT / 2 and link.open_questions < MOST_QUESTIONS / 2

    @property
    def resident_bytes(self) -> int:
        return self._child.resident_bytes() if self._child else 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Enters once the first monitor is ready, and raises if that one cannot start."""
        keeping = asyncio.create_task(self._keep_running())
        ready = asyncio.create_task(self._was_ready.wait())
        try:
            await asyncio.wait([keeping, ready], return_when=asyncio.FIRST_COMPLETED)
            if keeping.done():
                keeping.result()
            yield
        finally:
            ready.cancel()
            await self._stop(keeping)

    def reload(self) -> None:
        self._reload_waits = not self._is_ready
        if self._link and self._is_ready:
            self._link.tell(messages.Reload())

    async def ask(self, question: Question[T]) -> T:
        """Raises NoAnswer: at once if there is no monitor, or when a hung one is replaced."""
        link = self._link_with_room()
        if not link or link.open_questions >= MOST_QUESTIONS:
            raise NoAnswer
        return await link.ask(question)

    def _hand_over(self, exchange: Exchange, is_whole: bool) -> Skip | None:
        if not (link := self._link_with_room()):
            return Skip.QUEUE_FULL if self.is_up else Skip.MONITOR_DOWN
        link.tell(messages.Sampled(exchange, is_whole))
        self.ledger.handed_over += is_whole
        return None

    def _link_with_room(self) -> Link | None:
        link = self._link
        return link if link and self._is_ready and link.bytes_unsent < MOST_UNSENT else None

    async def _keep_running(self) -> None:
        in_a_row = 0
        while True:
            started = time.monotonic()
            try:
                cause = await self._run_one()
            except Exception as error:  # such as no memory or descriptors to start a process with
                cause = place_of(error)
            if not self._was_ready.is_set():
                if self._refusal:
                    raise UserError(self._refusal)
                raise RuntimeError(f"The monitor process could not start: {cause}.")
            if self._stopping:
                return
            if time.monotonic() - started > RESTART_WAITS[-1]:
                in_a_row = 0
            wait = RESTART_WAITS[min(in_a_row, len(RESTART_WAITS) - 1)]
            in_a_row += 1
            self.restarts += 1
            log.error("monitor down: live calls go on, probes stop", cause=cause, restart_in=wait)
            await asyncio.sleep(wait)

    async def _run_one(self) -> str:
        """One monitor's whole life. Returns why it ended."""
        self._silence, self._refusal = 0.0, None
        ours, theirs = socket.socketpair()
        link = self._link = await Link.over(ours)
        try:
            child = self._child = self._launch(theirs, self._was_ready.is_set())
            try:
                link.tell(messages.Start(self._settings, self._saved_policy))
                fault = await self._watch(link)
            finally:
                self._is_ready = False
                ending = await child.end()
        finally:
            link.abort()
            self._link = self._child = None
            self.ledger.monitor_ended()
        return self._refusal or fault or ending

    async def _watch(self, link: Link) -> str | None:
        """Returns None when the monitor ends by itself, or the reason to end it."""
        listening = asyncio.create_task(link.listen(self._on_message, self._on_question))
        memory_limit = container_memory_limit()
        try:
            while not (await asyncio.wait([listening], timeout=_TICK))[0]:
                # Counted in ticks, so that time for which both processes were suspended is not.
                self._silence += _TICK
                if self._was_ready.is_set() and (fault := self._fault(memory_limit)):
                    return fault
            return listening.result()
        finally:
            listening.cancel()

    def _fault(self, memory_limit: int | None) -> str | None:
        if self._silence > (HUNG_AFTER if self._is_ready else LONGEST_RESTART):
            return f"it was silent for {self._silence:.0f} s"
        if memory_limit:
            used = self.resident_bytes + resident_bytes(os.getpid())
            if used > MOST_MEMORY * memory_limit:
                return f"the replica held {used >> 20} MiB of its {memory_limit >> 20} MiB"
        return None

    def _on_message(self, message: object) -> None:
        match message:
            case messages.Report():
                self.ledger.report, self._silence = message, 0.0
            case messages.PolicyLoaded():
                self.sampler.set_rates(message.rates)
                self._saved_policy = message.saved_policy
            case Rates():
                self.sampler.set_rates(message)
            case messages.Refused():
                self._refusal = message.reason

    async def _on_question(self, question: messages.Ready | messages.NextCoverage) -> object:
        if isinstance(question, messages.NextCoverage):
            return self.ledger.next_coverage(question.last_written, self._traffic)
        if self._was_ready.is_set():
            log.info("monitor up")
        self._is_ready, self._silence = True, 0.0
        self._was_ready.set()
        if self._reload_waits:
            self.reload()
        await self.ports_open.wait()
        return None

    async def _stop(self, keeping: asyncio.Task[None]) -> None:
        """Let a working monitor finish its probes and writes. Any other is killed."""
        self._stopping = True
        try:
            if self._link and self.is_up and self.ports_open.is_set():
                self._link.tell(messages.Stop())
                patience = messages.LAST_PROBES + messages.LAST_WRITES + 2
                await asyncio.wait([keeping], timeout=patience)
        finally:
            if keeping.cancel():
                with suppress(asyncio.CancelledError):
                    await keeping
