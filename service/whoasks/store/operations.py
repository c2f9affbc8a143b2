"""The operations of backend.py in SQL. Each runs inside one transaction."""

import math
import secrets
import sqlite3
from typing import Any

from whoasks.store import layout
from whoasks.store.budget import UNITS, Bucket, buckets_at, burst_used, spent_on, spent_rows
from whoasks.store.layout import DAY, HOUR, META, Sheet
from whoasks.store.protocol import Cost, Payer
from whoasks.store.rosters import Scores
from whoasks.vocabulary import LONGEST_WINDOW, Json, Skip

SCHEMA = (
    "CREATE TABLE sheets (name TEXT PRIMARY KEY, expires REAL) WITHOUT ROWID",
    "CREATE INDEX sheets_expiry ON sheets (expires)",
    "CREATE TABLE rows (sheet TEXT, row TEXT, value TEXT, PRIMARY KEY (sheet, row)) WITHOUT ROWID",
    "CREATE TABLE seen (key TEXT PRIMARY KEY, times INTEGER, expires REAL) WITHOUT ROWID",
    "CREATE INDEX seen_expiry ON seen (expires)",
    "CREATE TABLE evidence "
    "(id INTEGER PRIMARY KEY, series TEXT, time REAL, expires REAL, padding BLOB, pair TEXT)",
    "CREATE INDEX evidence_series ON evidence (series)",
    "CREATE INDEX evidence_expiry ON evidence (expires)",
)


def _payer(app: str, share: float) -> Payer:
    return Payer(layout.unescape(app), share)


class Operations:
    def __init__(self, db: sqlite3.Connection, now: float) -> None:
        self.db = db
        self.now = now
        self.today = int(now // DAY)
        self.deleted_text = False

    def look(self, names: list[str], width: int, index: bool) -> list[str]:
        listing = "SELECT group_concat(name, char(10)) FROM sheets WHERE ifnull(expires > ?, 1)"
        return [
            repr(self.now),
            self._text(META),
            self._one(listing, self.now) or "" if index else "",
            self._text(layout.bucket_sheet(width, int(self.now // width))) if width else "",
            *map(self._text, names),
        ]

    def get(self, sheet: str, row: str) -> list[str]:
        return [repr(self.now), self._get(sheet, row)]

    def evidence(self, series: str) -> list[str]:
        query = "SELECT time, pair FROM evidence WHERE series = ? AND expires > ? ORDER BY id DESC"
        return [f"{time!r} {pair}" for time, pair in self.db.execute(query, (series, self.now))]

    def swap(self, sheet: str, row: str, old: str, new: str) -> list[str]:
        if self._get(sheet, row) != old:
            return []
        self._set(sheet, row, new)
        return ["swapped"]

    def pause(self, reason: str) -> list[str]:
        if not reason or not self._get(META, "paused"):
            self._set(META, "paused_since", reason and str(int(self.now)))
        self._set(META, "paused", reason)
        return []

    def remember(self, key: str, seconds: float) -> list[str]:
        self._see(key, self.now + seconds)
        return []

    def recall(self, key: str) -> list[str]:
        return ["1"] if self._times_seen(key) else []

    def reserve(
        self,
        cost: Cost,
        budget: Cost,
        payer: tuple[str, float],
        waits_at: float,
        caps: list[tuple[str, int, str]],
    ) -> list[str]:
        meta = self._meta()
        if meta.get("paused"):
            return [Skip.PAUSED]
        for key, limit, reason in caps:
            if self._times_seen(f"{key}:{self.today}") >= limit:
                return [reason]
        spent = spent_on(self.today, meta)
        if any(used + more > limit for used, more, limit in zip(spent, cost, budget, strict=True)):
            return [Skip.BUDGET]
        who = _payer(*payer)
        buckets = buckets_at(self.now, meta, budget, who.app)
        if burst_used(buckets, who) >= waits_at:
            return [Skip.PACED]
        self._charge(self.today, meta, buckets, who, cost)
        for key, _, _ in caps:
            self._see(f"{key}:{self.today}", (self.today + 1) * DAY)
        return [str(self.today)]

    def record(
        self,
        id: str,
        width: int,
        series: Sheet,
        counts: Sheet,
        total: int,
        breakdowns: Sheet,
        coverage: str,
        evidence: list[Json],
        refunds: list[tuple[int, int, int, int]],
        payer: tuple[str, float],
    ) -> list[str]:
        if self._times_seen(f"record:{id}"):
            return []
        self._see(f"record:{id}", self.now + DAY)
        self._name(series)
        if counts:
            bucket = layout.bucket_sheet(width, int(self.now // width))
            if not self._one("SELECT 1 FROM sheets WHERE name = ?", bucket):
                self._drop_old_buckets(width)
            self._add(bucket, counts, layout.expires(bucket))
            self._add(f"day:{self.today}", counts)
            self._add(layout.WHOLE, counts)
            for row in ("total", f"total:{width}"):
                self._set_numbers(row, int(self._get(META, row) or 0) + total)
            self._set_numbers("last_probe", self.now)
        if breakdowns:
            self._add(layout.BREAKDOWNS, breakdowns)
        if coverage:
            self._add(f"coverage:{self.today}", {str(int(self.now // HOUR) * HOUR): coverage})
        for item in evidence:
            self._keep(**item)
        for day, *cost in refunds:
            self._refund(day, _payer(*payer), Cost(*cost))
        return []

    def register(
        self, roster: str, name: str, limit: int, idle: float, half_life: float
    ) -> list[str]:
        now = math.floor(self.now * 1000)
        held = layout.entries(self._get(layout.ROSTERS, roster))
        members = {other: min(seen, now) for other, seen in held if now - seen < idle * 1000}
        is_new = name not in members
        has_place = not is_new or len(members) < limit
        if half_life:
            stored = dict(layout.entries(self._get(layout.SCORES, roster)))
            scores = Scores(stored, members, now, half_life * 1000)
            scores.count_use(name)
            if not has_place and members and (displaced := scores.displaced_by(name, members)):
                del members[displaced]
                has_place = True
            kept = scores.worth_keeping(members | {name: now} if has_place else members)
            self._set(layout.SCORES, roster, layout.join(kept))
        if not has_place:
            if members:  # with any time from a clock that was ahead brought back to now
                self._set(layout.ROSTERS, roster, layout.join(members.items()))
            return []
        if is_new:
            marks = [*layout.entries(self._get(layout.MARKS, roster)), (name, now)]
            self._set(layout.MARKS, roster, layout.join(marks[-layout.MARKS_KEPT :]))
        self._set(layout.ROSTERS, roster, layout.join((members | {name: now}).items()))
        return ["enrolled"]

    def merge(self, series: Sheet, parts: list[Json]) -> list[str]:
        self._name(series)
        added = 0
        for part in parts:
            held = layout.parse_sheet(self._text(part["share"]))
            more = {
                row: lacking
                for row, packed in part["rows"].items()
                if (lacking := layout.excess(packed, held.get(row, "")))
            }
            if more:
                self._add(part["share"], more, part["expires"])
                self._add(part["sheet"], more, part["expires"])
                added += len(more)
        if added:
            generation = int(self._get(META, "generation") or 0)
            self._set_numbers("generation", max(generation + 1, int(self.now * 1000)))
        return [str(added)]

    def erase(self) -> list[str]:
        count = self._one("SELECT count(*) FROM evidence WHERE expires > ?", self.now)
        self.db.execute("DELETE FROM evidence")
        self.deleted_text = True
        return [str(count)]

    def identify(self) -> None:
        """Name a new store, so that readers and imports can tell it from any other."""
        self._set(META, "origin", secrets.token_hex(8))
        self._set_numbers("generation", int(self.now * 1000))

    def anything_expired(self) -> bool:
        return any(
            self._one(f"SELECT 1 FROM {table} WHERE expires <= ?", self.now)
            for table in ("evidence", "seen")
        )

    def sweep(self) -> list[str]:
        now = (self.now,)
        self.db.execute("DELETE FROM seen WHERE expires <= ?", now)
        if self.db.execute("DELETE FROM evidence WHERE expires <= ?", now).rowcount:
            self.deleted_text = True
        return []

    def _drop_old_buckets(self, width: int) -> None:
        """Expired buckets go only once a window of newer ones exists: the clock may be wrong."""
        query = "SELECT expires FROM sheets WHERE name GLOB ? ORDER BY 1 DESC LIMIT 1 OFFSET ?"
        if replaced := self._one(query, f"bucket:{width}:*", LONGEST_WINDOW - 1):
            until = (min(replaced, self.now),)
            old = "SELECT name FROM sheets WHERE expires <= ?"
            self.db.execute(f"DELETE FROM rows WHERE sheet IN ({old})", until)
            self.db.execute("DELETE FROM sheets WHERE expires <= ?", until)

    def _one(self, query: str, *values: object) -> Any:
        found = self.db.execute(query, values).fetchone()
        return found and found[0]

    def _text(self, sheet: str) -> str:
        query = "SELECT group_concat(row || char(10) || value, char(10)) FROM rows WHERE sheet = ?"
        return self._one(query, sheet) or ""

    def _meta(self) -> Sheet:
        return layout.parse_sheet(self._text(META))

    def _get(self, sheet: str, row: str) -> str:
        return self._one("SELECT value FROM rows WHERE sheet = ? AND row = ?", sheet, row) or ""

    def _set(self, sheet: str, row: str, value: str) -> None:
        self.db.execute("REPLACE INTO rows VALUES (?, ?, ?)", (sheet, row, value))

    def _set_numbers(self, row: str, *numbers: float) -> None:
        self._set(META, row, " ".join(map(repr, numbers)))

    def _name(self, series: Sheet) -> None:
        rows = [(layout.SERIES, *item) for item in series.items()]
        self.db.executemany("INSERT OR IGNORE INTO rows VALUES (?, ?, ?)", rows)

    def _add(self, sheet: str, rows: Sheet, expires: int = 0) -> None:
        self.db.execute("INSERT OR IGNORE INTO sheets VALUES (?, ?)", (sheet, expires or None))
        self.db.executemany(
            "INSERT INTO rows VALUES (?, ?, ?) "
            "ON CONFLICT (sheet, row) DO UPDATE SET value = add_counts(value, excluded.value)",
            [(sheet, *item) for item in rows.items()],
        )

    def _times_seen(self, key: str) -> int:
        return self._one("SELECT times FROM seen WHERE key = ? AND expires > ?", key, self.now) or 0

    def _see(self, key: str, expires: float) -> None:
        times = self._times_seen(key) + 1
        self.db.execute("REPLACE INTO seen VALUES (?, ?, ?)", (key, times, expires))

    def _charge(
        self, day: int, meta: Sheet, buckets: dict[str, Bucket], payer: Payer, cost: Cost
    ) -> None:
        for row, text in spent_rows(day, meta, payer.app, cost).items():
            self._set(META, row, text)
        for unit, bucket in buckets.items():
            bucket.add(payer, getattr(cost, unit))
            self._set(META, f"pace:{unit}", bucket.text())

    def _refund(self, day: int, payer: Payer, cost: Cost) -> None:
        meta = self._meta()
        if any(spent_on(day, meta)):
            held = {
                unit: Bucket.parse(text) for unit in UNITS if (text := meta.get(f"pace:{unit}"))
            }
            self._charge(day, meta, held, payer, Cost(*(-amount for amount in cost)))

    def _keep(self, series: str, pair: str, keep: int, seconds: int) -> None:
        values = (series, self.now, self.now + seconds, pair)
        # SQLite leaves stray copies of the rows that it moves between pages. A page of padding
        # pushes the text into overflow pages, which never move and are zeroed on deletion.
        padding = "zeroblob((SELECT page_size FROM pragma_page_size))"
        self.db.execute(f"INSERT INTO evidence VALUES (NULL, ?, ?, ?, {padding}, ?)", values)
        older = "SELECT id FROM evidence WHERE series = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        if self.db.execute(f"DELETE FROM evidence WHERE id IN ({older})", (series, keep)).rowcount:
            self.deleted_text = True
