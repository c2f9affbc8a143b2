"""A copy of the store's recent counts in this process, kept current by reading what changed."""

import asyncio
from collections import Counter, defaultdict

from whoasks.store.pieces import Pieces
from whoasks.store.protocol import Cursor, Store, Update
from whoasks.vocabulary import LONGEST_WINDOW, Counts, History, Series


class Mirror:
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
        """If this raises or is cancelled, the mirror stays as it was."""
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
        for series in update.whole if update.whole is not None else [*self.histories, *read]:
            if series not in histories:
                await pieces.rest()
                histories[series] = self._history(series, read.get(series, {}), update)
        changed = {s for s, history in histories.items() if history is not self.histories.get(s)}
        return histories, changed | (self.histories.keys() - histories.keys())

    def _history(self, series: Series, read: dict[int, Counts], update: Update) -> History:
        """The History that is held, if nothing in it has changed, or else a new one."""
        old = self.histories.get(series) or History()
        if update.whole is not None and (update.full or self._cursor is None):
            whole, buckets = update.whole[series], read
            # dict's comparison, as Counter's is a hundred times slower.
            same = buckets.keys() == old.buckets.keys() and all(
                dict.__eq__(counts, old.buckets[n]) for n, counts in buckets.items()
            )
            return old if same and whole == old.whole else History(whole, buckets)

        assert self._cursor is not None
        since, last = self._cursor.bucket, update.cursor.bucket
        passed = range(since - LONGEST_WINDOW + 1, last - LONGEST_WINDOW + 1)
        forgotten = old.buckets.keys() & passed
        # Of the buckets that were read, only the first can be held already.
        before, whole = old.buckets.get(since, {}), update.whole and update.whole[series]
        same = read.keys() <= {since} and dict.__eq__(dict(before), read.get(since, {}))
        if same and not forgotten and whole in (None, old.whole):
            return old

        buckets = old.buckets.copy()
        for number in (*forgotten, since):
            buckets.pop(number, None)
        if not whole:
            whole = Counter(old.whole)
            whole.subtract(before)
            for counts in read.values():
                whole.update(counts)
        return History(+whole, buckets | read)
