"""Everything that a replica's two processes say to each other."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from whoasks.relay.ingest import Export
from whoasks.relay.sampler import Rates
from whoasks.relay.tap import Exchange, Headers
from whoasks.server.link import Question
from whoasks.server.settings import Settings
from whoasks.vocabulary import Counts

# Seconds that a stopping monitor gives to probes in flight, and then to its last writes.
LAST_PROBES = 10.0
LAST_WRITES = 5.0

# From the relay's process to the monitor


class Start(NamedTuple):
    """The first message. After a restart it has the policy that the last monitor ran."""

    settings: Settings
    saved_policy: bytes | None


class Sampled(NamedTuple):
    exchange: Exchange
    is_whole: bool  # if not, it has no bodies and is already counted as skipped


@dataclass(frozen=True, repr=False)
class Ingest(Question[str]):
    """Answered with what became of the export."""

    export: Export


class Reload:
    pass


class Stop:
    pass


class Exposition(NamedTuple):
    text: bytes
    is_starting: bool  # it has not yet tried to read the store


class Scrape(Question[Exposition]):
    pass


class Page(NamedTuple):
    status: int
    headers: Headers
    body: bytes


@dataclass(frozen=True, repr=False)
class PageRequest(Question[Page]):
    """A request for the console or the API."""

    scope: dict[str, Any]  # as in ASGI
    body: bytes


# From the monitor to the relay's process


class Refused(NamedTuple):
    """The monitor cannot start, because of a mistake that the user can mend."""

    reason: str


class PolicyLoaded(NamedTuple):
    rates: Rates  # later changes come as messages of their own
    saved_policy: bytes  # only a monitor can read it


class Ready(Question[None]):
    """Answered once the ports are open. Until then the monitor writes nothing to the store."""


class Report(NamedTuple):
    """This monitor's totals since it started. Reports are also its heartbeat."""

    counts: Counts
    backlog: tuple[int, int, int] = (0, 0, 0)  # probes: queued, unwritten and dropped
    cpu_seconds: float = 0.0


class Coverage(NamedTuple):
    """Counts to add to the store's coverage. The store ignores an id that it has seen."""

    id: str
    counts: Counts
    is_retry: bool = False


@dataclass(frozen=True)
class NextCoverage(Question[Coverage]):
    last_written: str  # an id
