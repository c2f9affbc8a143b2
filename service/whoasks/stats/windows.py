"""The windows of a series, and the error budget of each."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator
from math import inf, log
from operator import sub
from typing import NamedTuple

import numpy as np

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Interval
from whoasks.stats.interval import lowest_upper
from whoasks.stats.table import Table
from whoasks.vocabulary import EXPIRY, LONGEST_WINDOW, Counts, History

SIZES = tuple(2**k for k in range(LONGEST_WINDOW.bit_length()))
HORIZON = 720  # buckets over which the error budget holds
STARTS = HORIZON + LONGEST_WINDOW - 1  # where the windows read in that time can begin

# With scans, confirmations raise the alerts. Windows that need none keep this share of alpha.
UNCONFIRMED_SHARE = 0.1

_WIDTH = len(Table._fields)
_SLICE = 64  # buckets read between pauses


class Window(NamedTuple):
    size: int | None  # buckets; None for the whole series
    table: Table

    @property
    def reach(self) -> float:
        return self.size or inf


class AlphaSplit(NamedTuple):
    """Alpha, split over a family's contrasts and slices: half to windows, half to whole series."""

    window: float
    whole: float

    @classmethod
    def of(cls, config: AnalysisConfig) -> "AlphaSplit":
        family = max(1, len(config.contrasts())) * (1 + len(config.topics))
        whole = config.alpha / (2 * family)
        return cls(whole / STARTS, whole)

    def at(self, window: Window) -> float:
        return self.window if window.size else self.whole

    def loss_hurdle(self, window: Window) -> float:
        """The ln E that shows selective loss: ln(M / alpha) for the whole series."""
        return -log(2 * self.at(window))


def present(intervals: Iterable[Interval]) -> list[Interval]:
    """From the shortest window up, the intervals before the first that contradicts an earlier."""
    kept = []
    lower, upper = -1.0, 1.0
    for each in intervals:
        if each.lower > upper or each.upper < lower:
            break
        kept.append(each)
        lower, upper = max(lower, each.lower), min(upper, each.upper)
    return kept


class PrefixSums:
    """Running totals of one series, so that a window costs one subtraction however long it is."""

    def __init__(self, table_of: Callable[[Counts], Table] = Table.of) -> None:
        self._table_of = table_of
        self._numbers: list[int] = []  # of the buckets that hold counts, ascending
        self._before = array("q")  # for each, the series' Table as that bucket opened
        self._open: int | None = None
        self._closed = Table()  # everything before the open bucket
        self.last_pair: int | None = None  # the latest bucket that has one
        self.windows = [Window(None, Table())]  # shortest first, and the whole series last

    @property
    def expired(self) -> bool:
        if self._open is None or not any(self.windows[-1].table):
            return False
        return self.last_pair is None or self.last_pair <= self._open - EXPIRY

    def read_whole(self, history: History) -> None:
        self.windows = [Window(None, self._table_of(history.whole))]

    def read(self, history: History, bucket: int) -> Iterator[None]:
        """Catch up with `history`, in which `bucket` is open. A long reading pauses as it goes."""
        whole = self._table_of(history.whole)
        oldest = bucket - LONGEST_WINDOW + 1
        start = self._open if self._open is not None and oldest <= self._open <= bucket else None
        if start is None or not (yield from self._extend(history, whole, start, bucket)):
            # The first reading, or an import has rewritten closed buckets.
            self._numbers, self._before = [], array("q")
            self._open = self.last_pair = None
            yield from self._extend(history, whole, oldest, bucket)
        stale = bisect_left(self._numbers, oldest)
        del self._numbers[:stale], self._before[: stale * _WIDTH]

        self.windows = []
        previous = len(self._numbers)
        for size in SIZES:
            first = bisect_left(self._numbers, bucket - size + 1)
            if first < previous:  # otherwise it is empty, or the same as a shorter window
                before = self._before[first * _WIDTH : (first + 1) * _WIDTH]
                self.windows.append(Window(size, Table._make(map(sub, whole, before))))
                previous = first
        self.windows.append(Window(None, whole))

    def since(self, bucket: int | None) -> Window:
        """The window that starts at a bucket of the last 512, or all there is for None."""
        whole = self.windows[-1]
        if bucket is None or self._open is None:
            return whole
        first, size = bisect_left(self._numbers, bucket), max(1, self._open - bucket + 1)
        before = self._before[first * _WIDTH : (first + 1) * _WIDTH]
        return Window(size, Table._make(map(sub, whole.table, before)) if before else Table())

    def calmest(self, inside: Window, up: str, down: str, a: float) -> Window | None:
        """Of the windows of any size inside another, the one that best limits `up` minus `down`.

        After a fix this is the one that starts at the fix. Choosing it from the data costs
        nothing, since the error budget already covers a window starting at every bucket.
        """
        if self._open is None:
            return None
        first = bisect_right(self._numbers, self._open - inside.reach + 1)
        if first == len(self._numbers):
            return None
        rows = self.windows[-1].table - np.array(self._before).reshape(-1, _WIDTH)[first:]
        of = dict(zip(Table._fields, rows.T, strict=True))
        best = lowest_upper(of["yy"] + of["yn"] + of["ny"] + of["nn"], of[up], of[down], a)
        return Window(self._open - self._numbers[first + best] + 1, Table(*rows[best].tolist()))

    def _extend(
        self, history: History, whole: Table, start: int, bucket: int
    ) -> Generator[None, None, bool]:
        """Reread the buckets from `start` on. False if the ones before it must have changed."""
        rows: list[tuple[int, list[int]]] = []
        before, closed, last_pair = list(whole), whole, None
        for number in range(bucket, start - 1, -1):
            if counts := history.buckets.get(number):
                row = self._table_of(counts)
                before = list(map(sub, before, row))
                rows.append((number, before))
                if last_pair is None and row.pairs + row.lost:
                    last_pair = number
                if number == bucket:
                    closed = Table._make(before)
                if len(rows) % _SLICE == 0:
                    yield
        if self._open is not None and tuple(before) != self._closed:
            return False
        keep = bisect_left(self._numbers, start)
        del self._numbers[keep:], self._before[keep * _WIDTH :]
        for number, totals in reversed(rows):
            self._numbers.append(number)
            self._before.fromlist(totals)
        self._open, self._closed = bucket, closed
        if last_pair is not None:
            self.last_pair = last_pair
        return True
