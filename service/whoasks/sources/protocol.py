"""What a source of samples does. To add one, write a module with such a class, and list it in
`Monitor.sources` (server/monitor.py).
"""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import NamedTuple, Protocol

from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Sample
from whoasks.vocabulary import Skip


class Offer(NamedTuple):
    """Something that was sampled, and is not read until a worker is free for it."""

    read: Callable[[LoadedPolicy], Sample]  # may raise Unusable
    # Called exactly once: with None after a probe, and otherwise with the reason for the skip.
    end: Callable[[Skip | None], None]
    check: Callable[[Sample], Awaitable[None]] | None = None  # may wait, and raise Unusable


class Source(Protocol):
    def offers(self) -> AsyncGenerator[Offer, None]:
        """Goes on until it is closed, when it must end whatever it still holds."""
