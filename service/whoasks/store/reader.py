"""Reading sheets: the open ones at one moment, and the closed ones a page at a time."""

import json
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from whoasks.store import sheets
from whoasks.store.backend import Backend
from whoasks.store.budget import spent_on
from whoasks.store.pieces import Pieces
from whoasks.store.protocol import Cursor, StoreDown, Update
from whoasks.store.sheets import DAY, WHOLE, Sheet
from whoasks.vocabulary import LONGEST_WINDOW, Counts, Series, Tally

PAGE = 16  # sheets in one call, which keeps Redis busy for a few milliseconds
ATTEMPTS = 4


class Changed(StoreDown):
    def __init__(self) -> None:
        super().__init__("The store changed while it was read. Is an import running? Try again.")


class Look(NamedTuple):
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


class Reader:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._series: dict[str, Series] = {}
        self.rest = Pieces().rest

    async def look(self, names: Sequence[str] = (), width: int = 0, index: bool = False) -> Look:
        now, meta, listing, open_bucket, *texts = await self._backend.run(
            "look", names=list(names), width=width, index=index
        )
        by_name = dict(zip(names, texts, strict=True))
        return Look(float(now), sheets.parse_sheet(meta), listing.split(), open_bucket, by_name)

    async def pages(self, names: Sequence[str], since: Look) -> AsyncIterator[tuple[str, str]]:
        """Sheets by name. Raises Changed if an import or a loss of data comes in between."""
        for start in range(0, len(names), PAGE):
            look = await self.look(names[start : start + PAGE])
            if look.number("generation") != since.number("generation"):
                raise Changed
            for item in look.texts.items():
                await self.rest()
                yield item

    async def numbered(self, kind: str, first: float, last: float) -> dict[int, str]:
        """The sheets of one kind, such as "day", whose numbers are from `first` to `last`."""
        look = await self.look(index=True)
        held = [int(name.split(":")[1]) for name in look.listing if name.startswith(f"{kind}:")]
        names = {f"{kind}:{n}": n for n in sorted(held) if first <= n <= last}
        return {names[name]: text async for name, text in self.pages(list(names), look)}

    async def tally(self, text: str, shared: dict[str, Counts] | None = None) -> Tally:
        """With `shared`, equal rows become one object. In buckets, most rows have a twin."""
        tally = {}
        for row, packed in sheets.parse_sheet(text).items():
            if row not in self._series:
                await self._learn_series(row)
            counts = shared.get(packed) if shared else None
            if counts is None:
                await self.rest()
                counts = sheets.unpack(packed)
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
        look = await self.look([] if cursor else [WHOLE], width)
        if cursor and _elsewhere(look, width) != cursor.elsewhere:
            look = await self.look([WHOLE], width)
        generation, last = look.number("generation"), int(look.now // width)
        first = cursor.bucket if cursor else last - LONGEST_WINDOW + 1
        if cursor and (cursor.generation != generation or not 0 <= last - first < LONGEST_WINDOW):
            raise Changed

        shared: dict[str, Counts] = {}
        numbers = {sheets.bucket_sheet(width, n): n for n in range(first, last)}
        buckets = {
            numbers[name]: await self.tally(text, shared)
            async for name, text in self.pages(list(numbers), look)
        }
        buckets[last] = await self.tally(look.open_bucket, shared)

        total = look.number(f"total:{width}")
        if cursor and total - sum([await self._sum(t) for t in buckets.values()]) != cursor.closed:
            raise Changed  # a bucket that was read as closed is no longer what it was
        closed = total - await self._sum(buckets[last])
        return Update(
            now=look.now,
            cursor=Cursor(generation, last, closed, _elsewhere(look, width)),
            whole=await self.tally(look.texts[WHOLE]) if WHOLE in look.texts else None,
            buckets={number: tally for number, tally in buckets.items() if tally},
            spent=spent_on(int(look.now // DAY), look.meta),
            last_probe=look.last_probe,
            paused=look.paused,
            full=cursor is None,
        )

    async def _sum(self, tally: Tally) -> int:
        await self.rest()
        return sum(sum(counts.values()) for counts in tally.values())

    async def _learn_series(self, wanted: str) -> None:
        look = await self.look([sheets.SERIES])
        for row, text in sheets.parse_sheet(look.texts[sheets.SERIES]).items():
            if row not in self._series:
                await self.rest()
                self._series[row] = sheets.parse_series(text)
        if wanted not in self._series:
            raise Changed


def _elsewhere(look: Look, width: int) -> int:
    return look.number("total") - look.number(f"total:{width}")
