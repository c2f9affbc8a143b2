"""What a store does. Redis and SQLite both pass one contract test suite.

- Every method but `restore` is atomic, and every time is read from the store's clock.
- A record is applied at most once, however often it is retried.
- Only the open bucket takes records, which makes a closed one final.
- Data of a newer format is refused before anything is written.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import NamedTuple, Protocol

from whoasks.store.backup import Backup
from whoasks.vocabulary import (
    DEFAULT_APP,
    NO_LIMIT,
    Counts,
    Json,
    Scope,
    Series,
    Skip,
    Tally,
    UserError,
)


class StoreDown(UserError):
    """The store cannot be reached or cannot write. Trying again later may work."""


class NewerFormat(UserError):
    """A later release wrote this data."""


class Cost(NamedTuple):
    calls: int
    tokens: int
    money: int = 0  # in millionths of the policy's currency


class Payer(NamedTuple):
    """The app whose share of the budget pays."""

    app: str = DEFAULT_APP
    share: float = 1.0  # above 0


class Priority(Enum):
    """A reservation waits while this part of its app's pacing burst is in use."""

    UNDER_WAY = NO_LIMIT  # more calls for a probe that has started, which never wait
    LIVE = 1.0
    SCHEDULED = 0.5


@dataclass(frozen=True)
class Admission:
    """What a live probe must pass besides the budget. Texts and users are keyed hashes."""

    conversation: str  # admitted once a day
    user: str | None
    per_user_daily: int


@dataclass(frozen=True)
class Reservation:
    cost: Cost
    budget: Cost  # for one UTC day, across all replicas
    admission: Admission | None = None
    payer: Payer = field(default_factory=Payer)
    priority: Priority = Priority.LIVE


@dataclass(frozen=True)
class Evidence:
    """One disagreeing pair, already masked."""

    series: Series
    pair: Json
    keep: int  # the newest this many are kept per series
    seconds: int  # and for no longer than this


@dataclass(frozen=True)
class Record:
    id: str
    bucket: int  # the width in seconds
    # Added to the open bucket, the UTC day and the whole series.
    counts: Tally = field(default_factory=dict)
    # Kept for the whole series only, and read on demand.
    breakdowns: Tally = field(default_factory=dict)
    # Added to the UTC hour: requests, skips, probes, spend.
    coverage: Counts = field(default_factory=Counter)
    evidence: tuple[Evidence, ...] = ()
    # Reserved minus spent (negative for an overrun), by the day it was reserved on.
    refunds: Mapping[date, Cost] = field(default_factory=dict)
    payer: Payer = field(default_factory=Payer)  # of those reservations


class FirstSeen(NamedTuple):
    """The moment a name joined a roster: a new served model, system prompt or policy."""

    time: float
    roster: str
    name: str


class ShadowFailure(NamedTuple):
    """The latest reason why a scope's shadow failed. It is kept for a day, and never exported."""

    app: str
    model: str
    time: float
    status: int  # 0 if no reply came
    message: str  # the provider's, without keys or users' text
    advice: str
    is_lasting: bool  # every shadow fails, so the scope has backed off

    @property
    def cause(self) -> str:
        lead = f"The provider answered {self.status}" if self.status else "No reply came"
        return f"{lead}: “{self.message}”." if self.message else f"{lead}."


class Cursor(NamedTuple):
    generation: int  # an import raises it
    bucket: int  # the number of the bucket that was open
    # Two sums that stay as they are while a reader misses nothing:
    closed: int = 0  # of the counts in earlier buckets; a failover can lower it
    elsewhere: int = 0  # of the counts recorded under other widths


@dataclass(frozen=True)
class Update:
    """What changed since a cursor, and the small state that every refresh needs."""

    now: float
    cursor: Cursor
    # Consistent with `buckets`. Set on a full read, and after a record under another width.
    whole: Tally | None
    # From the old cursor's bucket to the open one; on a full read, the longest window.
    # Equal counts may be one object, so never change them in place.
    buckets: dict[int, Tally]
    spent: Cost  # today
    last_probe: float | None  # when a record last held counts
    paused: str | None  # the reason
    # Everything was read: there was no cursor, or the store has had an import or lost data.
    full: bool = False
    spent_by_app: Mapping[str, Cost] = field(default_factory=dict)
    paused_since: float | None = None  # also None for a pause that was imported


class Store(Protocol):
    """Any method raises StoreDown within a few seconds rather than hang, or NewerFormat."""

    async def close(self) -> None: ...

    async def reserve(self, reservation: Reservation) -> date | Skip:
        """The day charged; or PAUSED, DUPLICATE, USER_CAP, BUDGET or PACED with nothing changed."""

    async def burst_used(self, budget: Cost, payers: Iterable[Payer]) -> dict[str, float]:
        """The part of each app's pacing burst that is in use. From 1 up, its probes wait."""

    async def record(self, record: Record) -> None: ...

    async def register(
        self, roster: str, name: str, limit: int, idle: float, half_life: float = 0
    ) -> bool:
        """Keep `name` on a roster of at most `limit` names, which leave after `idle` seconds.

        False if there is no room. Joining leaves a mark. With a `half_life` in seconds, uses are
        counted, and a name that is seldom used gives way to one that is used often.
        """

    async def mark(self, roster: str, name: str, seconds_ago: float) -> None:
        """Leave a mark without joining, unless the roster's last mark is already this name's."""

    async def read(self, bucket: int, cursor: Cursor | None) -> Update: ...

    async def days(self, first: date, last: date) -> dict[date, Tally]: ...

    async def days_of(self, series: Series, first: date, last: date) -> dict[date, Counts]:
        """One series' part of `days`, at a cost that does not grow with the others."""

    async def coverage(self, start: float, end: float) -> dict[int, Counts]:
        """By the Unix time of each hour that has counts and overlaps start <= time < end."""

    async def breakdowns(self, series: Series) -> Counts: ...

    async def marks(self) -> list[FirstSeen]:
        """Oldest first. Each roster keeps its newest few hundred."""

    async def evidence(self, series: Series) -> list[tuple[float, Json]]:
        """Pairs that have not expired, with their times, newest first."""

    async def erase_evidence(self) -> int: ...

    async def set_paused(self, reason: str | None) -> None: ...

    async def paused(self) -> str | None:
        """The reason, for a caller that needs no counts."""

    async def note_failures(self, failures: Mapping[Scope, ShadowFailure | None]) -> None:
        """None marks a scope whose shadows work again."""

    async def failures(self) -> list[ShadowFailure]:
        """The lasting ones first, and then the newest."""

    async def mark_sent(self, hash: str, seconds: float) -> None:
        """Remember for this long that whoasks sent a request with this keyed hash."""

    async def was_sent(self, hash: str) -> bool: ...

    async def secret(self) -> bytes:
        """A random key that all replicas share, made on first use and never exported."""

    async def publish_config(self, config: str) -> None: ...

    async def config(self) -> list[tuple[float, str]]:
        """Each change of the published config, with its time, oldest first."""

    async def backup(self) -> Backup:
        """What is worth keeping, as it stood at one moment."""

    async def restore(self, backup: Backup) -> int:
        """Add what this store lacks, and say how many rows of counts grew. Safe to run again."""
