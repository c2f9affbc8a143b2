"""Putting a call together from its span and its events, which senders export separately."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from whoasks.formats.body import footprint
from whoasks.sources.records.conventions import Call
from whoasks.sources.records.otlp import Entry

MOST_BYTES = 32 * 2**20  # in calls that wait for the rest of their entries
# Seconds. SDKs export every five, but a request's events are sent before its reply is written.
WAIT_FOR_CONTENT = 15
WAIT_FOR_SPAN = 300


def number_of(id: str) -> int:
    """64 evenly spread bits, the same in every process."""
    return int.from_bytes(blake2b(id.encode(errors="replace"), digest_size=8).digest())


def id_of(entry: Entry) -> str:
    return entry.span or f"{entry.place} {entry.attributes.get('gen_ai.response.id')}"


class Recent:
    """Remembers at least the last `size` numbers, and at most twice as many."""

    def __init__(self, size: int = 100_000) -> None:
        self._size = size
        self._newer: set[int] = set()
        self._older: set[int] = set()

    def __contains__(self, number: int) -> bool:
        return number in self._newer or number in self._older

    def add(self, number: int) -> None:
        if len(self._newer) >= self._size:
            self._newer, self._older = set(), self._newer
        self._newer.add(number)


@dataclass
class Waiting:
    call: Call = field(default_factory=Call)
    size: int = 0
    since: float = 0  # its latest entry


class Joiner:
    """Gives each call once: when it is complete, or as it stands when it can wait no longer."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[int, Waiting] = OrderedDict()
        self._given = Recent()
        self._bytes_held = 0

    def is_waiting_for(self, number: int) -> bool:
        return number in self._waiting

    def add(self, entries: Iterable[Entry], now: float) -> Iterator[Waiting]:
        """`entries` are those of one export."""
        touched = {}
        for entry in entries:
            if (number := number_of(id_of(entry))) not in self._given:
                waiting = touched[number] = self._waiting.setdefault(number, Waiting())
                size = footprint([entry.attributes, entry.body])
                waiting.call.add(entry)
                waiting.size, waiting.since = waiting.size + size, now
                self._bytes_held += size
        for number, waiting in touched.items():
            if waiting.call.is_complete:
                yield self._give(number)
        while self._bytes_held > MOST_BYTES:
            yield self._give(next(iter(self._waiting)))

    def overdue(self, now: float) -> Iterator[Waiting]:
        for number, waiting in list(self._waiting.items()):
            patience = WAIT_FOR_CONTENT if waiting.call.has_ended else WAIT_FOR_SPAN
            if now - waiting.since >= patience:
                yield self._give(number)

    def _give(self, number: int) -> Waiting:
        waiting = self._waiting.pop(number)
        self._bytes_held -= waiting.size
        self._given.add(number)
        return waiting
