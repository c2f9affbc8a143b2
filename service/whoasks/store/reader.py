"""Reading sheets: the open ones at one moment, and the closed ones a page at a time."""

import json
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from whoasks.store import layout
from whoasks.store.backend import Backend
from whoasks.store.budget import spent_by_app, spent_on
from whoasks.store.layout import DAY, WHOLE, Sheet
from whoasks.store.pieces import Pieces
from whoasks.store.protocol import Cursor, StoreDown, Update
from whoasks.vocabulary import LONGEST_WINDOW, Counts, Series, Tally

PAGE = 16  # sheets in one call, which keeps Redis busy for a few milliseconds
ATTEMPTS = 4


class Changed(StoreDown):
    def __init__(self) -> None:
        super().__init__(
            "The store changed while it was read. Is an import running? Try again. If this lasts, "
            "it is damaged: from SQLite, `whoasks export --salvage FILE` saves what can be read."
        )


class StoreState(NamedTuple):
    """One moment of the store."""

    now: float
    meta: Sheet
    listing: list[str]  # the names of the sheets that hold counts
    open_bucket: str
    texts: dict[str, str]

    def number(self, row: str) -> int:
        return int(self.meta.get(row, 0))

    @property
    def paused(self) -> str | None:
        reason: str | None = json.loads(self.meta.get("paused") or "null")
        return reason

    @property
    def last_probe(self) -> float | None:
        return float(self.meta["last_probe"]) if "last_probe" in self.meta else None


class StoreReader:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._series: dict[str, Series] = {}
        self.rest = Pieces().rest

    async def state(
        self, names: Sequence[str] = (), width: int = 0, index: bool = False
    ) -> StoreState:
        now, meta, listing, open_bucket, *texts = await self._backend.run(
            "look", names=list(names), width=width, index=index
        )
        by_name = dict(zip(names, texts, strict=True))
        return StoreState(
            float(now), layout.parse_sheet(meta), listing.split(), open_bucket, by_name
        )

    async def pages(
        self, names: Sequence[str], since: StoreState
    ) -> AsyncIterator[tuple[str, str]]:
        """Sheets by name. Raises Changed if an import or a loss of data comes in between."""
        for start in range(0, len(names), PAGE):
            state = await self.state(names[start : start + PAGE])
            if state.number("generation") != since.number("generation"):
                raise Changed
            for item in state.texts.items():
                await self.rest()
                yield item

    async def numbered(self, kind: str, first: float, last: float) -> dict[int, str]:
        """The sheets of one kind, such as "day", whose numbers are from `first` to `last`."""
        state = await self.state(index=True)
        held = [int(name.split(":")[1]) for name in state.listing if name.startswith(f"{kind}:")]
        names = {f"{kind}:{n}": n for n in sorted(held) if first <= n <= last}
        return {names[name]: text async for name, text in self.pages(list(names), state)}

    async def tally(self, text: str, shared: dict[str, Counts] | None = None) -> Tally:
        """With `shared`, equal rows become one object. In buckets, most rows have a twin."""
        tally = {}
        for row, packed in layout.parse_sheet(text).items():
            if row not in self._series:
                await self._learn_series(row)
            counts = shared.get(packed) if shared else None
            if counts is None:
                await self.rest()
                counts = layout.unpack(packed)
                if shared is not None:
                    shared[packed] = counts
            tally[self._series[row]] = counts
        return tally

    async def update(self, width: int, cursor: Cursor | None) -> Update:
        for _ in range(ATTEMPTS):
            try:
                return await self._update(width, cursor)
            except Changed:
                cursor = None
        raise Changed

    async def _update(self, width: int, cursor: Cursor | None) -> Update:
        state = await self.state([] if cursor else [WHOLE], width)
        if cursor and _elsewhere(state, width) != cursor.elsewhere:
            state = await self.state([WHOLE], width)
        generation, last = state.number("generation"), int(state.now // width)
        first = cursor.bucket if cursor else last - LONGEST_WINDOW + 1
        if cursor and (cursor.generation != generation or not 0 <= last - first < LONGEST_WINDOW):
            raise Changed

        shared: dict[str, Counts] = {}
        numbers = {layout.bucket_sheet(width, n): n for n in range(first, last)}
        buckets = {
            numbers[name]: await self.tally(text, shared)
            async for name, text in self.pages(list(numbers), state)
        }
        buckets[last] = await self.tally(state.open_bucket, shared)

        total = state.number(f"total:{width}")
        if cursor and total - sum([await self._sum(t) for t in buckets.values()]) != cursor.closed:
            raise Changed  # a bucket that was read as closed is no longer what it was
        closed = total - await self._sum(buckets[last])
        return Update(
            now=state.now,
            cursor=Cursor(generation, last, closed, _elsewhere(state, width)),
            whole=await self.tally(state.texts[WHOLE]) if WHOLE in state.texts else None,
            buckets={number: tally for number, tally in buckets.items() if tally},
            spent=spent_on(int(state.now // DAY), state.meta),
            last_probe=state.last_probe,
            paused=state.paused,
            paused_since=int(state.meta.get("paused_since") or 0) or None,
            full=cursor is None,
            spent_by_app=spent_by_app(int(state.now // DAY), state.meta),
        )

    async def _sum(self, tally: Tally) -> int:
        await self.rest()
        return sum(sum(counts.values()) for counts in tally.values())

    async def _learn_series(self, wanted: str) -> None:
        state = await self.state([layout.SERIES])
        for row, text in layout.parse_sheet(state.texts[layout.SERIES]).items():
            if row not in self._series:
                await self.rest()
                self._series[row] = layout.parse_series(text)
        if wanted not in self._series:
            raise Changed


def _elsewhere(state: StoreState, width: int) -> int:
    return state.number("total") - state.number(f"total:{width}")
