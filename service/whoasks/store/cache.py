"""A copy of the store's recent counts in this process, kept current by reading what changed."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping

from whoasks.store.pieces import Pieces
from whoasks.store.protocol import Cursor, Store, Update
from whoasks.vocabulary import LONGEST_WINDOW, Counts, History, Series


class CountsCache:
    """`histories` changes all at once, at the end of a refresh.

    A History is replaced and never changed, so one can be held across an await or handed to a
    thread. Do not change one: equal buckets share their counts.
    """

    def __init__(self, store: Store, bucket: int) -> None:
        self.histories: dict[Series, History] = {}
        self._store = store
        self._width = bucket
        self._cursor: Cursor | None = None
        self._changed: set[Series] = set()
        self._refreshing = asyncio.Lock()

    async def refresh(self) -> Update:
        """If this raises or is cancelled, the copy stays as it was."""
        async with self._refreshing:
            update = await self._store.read(self._width, self._cursor)
            histories, changed = await self._after(update)
            self.histories.clear()
            self.histories.update(histories)
            self._changed |= changed
            self._cursor = update.cursor
            return update

    def take_changed(self) -> set[Series]:
        """Series whose counts changed since the last call, even those that the store has lost."""
        changed, self._changed = self._changed, set()
        return changed

    async def _after(self, update: Update) -> tuple[dict[Series, History], set[Series]]:
        pieces = Pieces()
        read: defaultdict[Series, dict[int, Counts]] = defaultdict(dict)
        for number, tally in update.buckets.items():
            await pieces.rest()
            for series, counts in tally.items():
                read[series][number] = counts

        histories = {}
        for series in self.histories | read if update.whole is None else update.whole:
            await pieces.rest()
            old = self.histories.get(series) or History()
            whole = None if update.whole is None else update.whole[series]
            if self._cursor and not update.full:
                new = _advanced(old, whole, read[series], self._cursor.bucket, update.cursor.bucket)
            else:
                new = _replaced(old, History(whole or Counter(), read[series]))
            if new.whole:  # unless a failover took its only counts
                histories[series] = new
        changed = {s for s, history in histories.items() if history is not self.histories.get(s)}
        return histories, changed | (self.histories.keys() - histories.keys())


def _replaced(old: History, new: History) -> History:
    """`old` itself if nothing has changed."""
    same = new.buckets.keys() == old.buckets.keys() and all(
        _equal(counts, old.buckets[number]) for number, counts in new.buckets.items()
    )
    return old if same and _equal(new.whole, old.whole) else new


def _advanced(
    old: History, whole: Counts | None, read: dict[int, Counts], first: int, last: int
) -> History:
    """`old` with the buckets from `first` to `last` as they were read, or itself if unchanged."""
    passed = range(first - LONGEST_WINDOW + 1, last - LONGEST_WINDOW + 1)
    forgotten = [number for number in passed if number in old.buckets]
    before: Mapping[str, int] = old.buckets.get(first, {})  # the only one that was held already
    same = read.keys() <= {first} and _equal(before, read.get(first, {}))
    if same and not forgotten and (whole is None or _equal(whole, old.whole)):
        return old

    if whole is None:
        whole = Counter(old.whole)
        whole.subtract(before)
        for counts in read.values():
            whole.update(counts)
    buckets = old.buckets.copy()
    for number in (*forgotten, first):
        buckets.pop(number, None)
    return History(+whole, buckets | read)


def _equal(one: Mapping[str, int], other: Mapping[str, int]) -> bool:
    return one.items() == other.items()  # many times faster than Counter's own ==
