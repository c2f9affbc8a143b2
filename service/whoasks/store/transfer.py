"""Taking a backup of a running store, and merging one into a store.

Counts only grow, and each was first recorded by exactly one store, its origin. A store remembers
the share of each sheet that it imported from each origin, and an import raises that share to the
backup's. So imports can be repeated, interrupted, chained and given in any order.
"""

import json
from collections.abc import Iterator
from functools import partial

from whoasks.store import layout
from whoasks.store.backend import Backend, change
from whoasks.store.backup import Backup, Share
from whoasks.store.config_history import ConfigHistory
from whoasks.store.layout import MARKS, META, ROSTERS, SERIES, SETTINGS, WHOLE, Sheet
from whoasks.store.reader import Changed, StoreReader, StoreState
from whoasks.vocabulary import Json, UserError

BATCH = 1000  # rows in one call, which keeps running replicas waiting for some milliseconds


async def backup(backend: Backend) -> Backup:
    reader = StoreReader(backend)
    state = await _open_sheets(reader)
    held = {name: layout.parse_sheet(text) for name, text in state.texts.items()}
    async for name, text in reader.pages([n for n in state.listing if n not in held], state):
        held[name] = layout.parse_sheet(text)
    origin = state.meta.get("origin")
    return Backup(
        origin=origin,
        time=state.now,
        last_probe=state.last_probe,
        paused=state.paused,
        terms=ConfigHistory.parse(held[SETTINGS].get("terms", "")).entries,
        rosters=held[ROSTERS],
        marks=held[MARKS],
        series={row: layout.parse_series(text) for row, text in held[SERIES].items()},
        shares=_shares(origin or "", {name: held[name] for name in state.listing}),
    )


async def _open_sheets(reader: StoreReader) -> StoreState:
    """One moment that holds every sheet which a record could still change."""
    names: list[str] = []
    for _ in range(20):
        state = await reader.state([SERIES, ROSTERS, MARKS, SETTINGS, *names], index=True)
        still_open = [name for name in state.listing if layout.closes(name) > state.now]
        if set(still_open) <= set(names):
            return state
        names = still_open
    raise Changed


def _shares(own: str, held: dict[str, Sheet]) -> dict[str, Share]:
    """Split sheets by origin. What was not imported is the store's own."""
    shares = {own: {name: rows for name, rows in held.items() if not name.startswith("from:")}}
    for name in held.keys() - shares[own].keys():
        _, origin, sheet = name.split(":", 2)
        if held[name] and shares[own].get(sheet):  # unless the bucket expired as it was read
            shares.setdefault(origin, {})[sheet] = held[name]
            shares[own][sheet] = _excess(shares[own][sheet], held[name])
    shares[own] = {name: rows for name, rows in shares[own].items() if rows}
    return {origin: share for origin, share in shares.items() if share}


def _excess(rows: Sheet, other: Sheet) -> Sheet:
    return {k: more for k, row in rows.items() if (more := layout.excess(row, other.get(k, "")))}


async def restore(backend: Backend, imported: Backup) -> int:
    held = await backup(backend)
    _check_lineage(imported, held)
    batches = [
        parts
        for origin, share in imported.shares.items()
        if origin != held.origin
        for parts in _batches(origin, share, held)
    ]
    if batches and imported.paused is not None and imported.shares.keys() - held.shares.keys():
        # Moving to another store must not lift a pause that protects the provider account.
        await change(backend, META, "paused", lambda old, _: old or json.dumps(imported.paused))
    names = {row: layout.series_text(series) for row, series in imported.series.items()}
    grown = 0
    for parts in batches:
        rows = {row for part in parts for row in part["rows"]}
        new = {row: names.pop(row) for row in rows & names.keys()}
        (count,) = await backend.run("merge", series=new, parts=parts)
        grown += int(count)
    if imported.origin != held.origin:
        await _restore_notes(backend, imported)
    return grown


def _check_lineage(imported: Backup, held: Backup) -> None:
    """Of two accounts of one origin, one must contain the other. Otherwise no sum is right."""
    for origin, theirs in imported.shares.items():
        ours = held.shares.get(origin, {})
        if origin == held.origin and _has_more(theirs, ours):
            raise UserError(
                "This export has counts that this very store recorded and no longer holds, as "
                "after a failover, a rollback or a copy of its files. They cannot be told from "
                "those recorded since, so nothing was imported. Import it into an empty store."
            )
        if _has_more(theirs, ours) and _has_more(ours, theirs):
            raise UserError(
                "This export and an earlier import come from one store, yet each has counts that "
                "the other lacks: that store was copied or lost data in between. Their overlap is "
                "unknown, so nothing was imported. Import it into an empty store."
            )


def _has_more(share: Share, other: Share) -> bool:
    lasting = (name for name in share if not layout.expires(name))
    return any(_excess(share[name], other.get(name, {})) for name in lasting)


def _batches(origin: str, share: Share, held: Backup) -> Iterator[list[Json]]:
    parts: list[Json] = []
    size = 0
    # Whole series go first, so that no window ever holds more than its series does.
    for name in sorted(share, key=lambda name: (name != WHOLE, name)):
        expires, ours = layout.expires(name), held.shares.get(origin, {}).get(name, {})
        if 0 < expires <= held.time:
            continue
        rows = [(row, packed) for row, packed in share[name].items() if packed != ours.get(row)]
        part = {"sheet": name, "share": layout.share_sheet(origin, name), "expires": expires}
        for start in range(0, len(rows), BATCH):
            piece = dict(rows[start : start + BATCH])
            parts.append(part | {"rows": piece})
            size += len(piece)
            if size >= BATCH:  # so no call has two pieces of one sheet
                yield parts
                parts, size = [], 0
    if parts:
        yield parts


async def _restore_notes(backend: Backend, imported: Backup) -> None:
    """What is not a count: marks, rosters, configs and the time of the last probe."""

    def marks(theirs: str, old: str, _: float) -> str:
        both = dict.fromkeys(layout.entries(old) + layout.entries(theirs))
        return layout.join(sorted(both, key=lambda mark: mark[1])[-layout.MARKS_KEPT :])

    def roster(theirs: str, old: str, _: float) -> str:
        return old or theirs  # two full rosters together would break the limit

    def config(old: str, now: float) -> str:
        return ConfigHistory.parse(old).merged(imported.terms, now).text()

    def last_probe(old: str, _: float) -> str:
        return repr(imported.last_probe) if (imported.last_probe or 0) > float(old or 0) else old

    for row, packed in imported.marks.items():
        await change(backend, MARKS, row, partial(marks, packed))
    for row, packed in imported.rosters.items():
        await change(backend, ROSTERS, row, partial(roster, packed))
    if imported.terms:
        await change(backend, SETTINGS, "terms", config)
    await change(backend, META, "last_probe", last_probe)
