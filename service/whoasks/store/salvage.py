"""Copying what can still be read of a damaged SQLite store into a new one."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from whoasks.store import layout
from whoasks.store.backend import newer_format
from whoasks.store.backup import Name, Origin, Packed, SheetName, Time
from whoasks.store.layout import MARKS, META, ROSTERS, SERIES, SETTINGS, WHOLE, Sheet
from whoasks.store.operations import SCHEMA, Operations
from whoasks.store.sqlite_file import connect_read_only
from whoasks.vocabulary import UserError

_NOT_COUNTS = (META, SETTINGS, SERIES, ROSTERS, MARKS)
_IMPORTED = re.compile("^from:[0-9a-f]{16}:")
# What an export takes as a sheet's name, a row's name and its counts.
_COUNTS_ROW = TypeAdapter(tuple[SheetName, Name, Packed])
_META: dict[str, Callable[[str], object]] = {
    "origin": TypeAdapter(Origin).validate_python,
    "last_probe": TypeAdapter(Time).validate_python,
    "paused": json.loads,
}


def salvage(damaged: Path, new: Path) -> None:
    """`damaged` is only read."""
    sheets: defaultdict[str, Sheet] = defaultdict(dict)
    with suppress(sqlite3.DatabaseError), closing(connect_read_only(damaged, 3)) as db:
        for sheet, row, value in _readable_rows(db, damaged):
            with suppress(ValueError, TypeError, AttributeError):
                if _is_sound(sheet, row, value, sheets[SERIES]):
                    sheets[sheet][row] = value
    _mend_whole(sheets)
    if not sheets[WHOLE]:
        raise UserError(
            f"{damaged}: no count in it can be read. Import your last export into a new --data-dir."
        )
    with closing(sqlite3.connect(new)) as db, db:
        for statement in (*SCHEMA, f"PRAGMA user_version = {layout.FORMAT}"):
            db.execute(statement)
        Operations(db, 0).identify()  # in case its own name is among what was lost
        for sheet, rows in sheets.items():
            values = [(sheet, *item) for item in rows.items()]
            db.executemany("REPLACE INTO rows VALUES (?, ?, ?)", values)
            if sheet not in _NOT_COUNTS:
                expires = layout.expires(_IMPORTED.sub("", sheet)) or None
                db.execute("INSERT INTO sheets VALUES (?, ?)", (sheet, expires))


def _readable_rows(db: sqlite3.Connection, path: Path) -> Iterator[Any]:
    """A scan stops at a damaged page, so each sheet is read by itself, from both of its ends."""

    def from_both_ends(query: str, *values: str) -> Iterator[Any]:
        for order in ("ASC", "DESC"):
            with suppress(sqlite3.DatabaseError):
                yield from db.execute(f"{query} {order}", values)

    db.text_factory = lambda raw: raw.decode("ascii", "replace")
    db.execute("PRAGMA writable_schema = ON")  # or a file that was cut short is refused whole
    if (found := db.execute("PRAGMA user_version").fetchone()[0]) > layout.FORMAT:
        raise newer_format(path, found)
    listings = ("name FROM sheets ORDER BY name", "DISTINCT sheet FROM rows ORDER BY sheet")
    names = {str(name) for each in listings for (name,) in from_both_ends(f"SELECT {each}")}
    for name in (*_NOT_COUNTS, *names.difference(_NOT_COUNTS)):
        yield from from_both_ends("SELECT * FROM rows WHERE sheet = ? ORDER BY row", name)


def _is_sound(sheet: str, row: str, value: str, series: Sheet) -> bool:
    """Whether an export can hold this row. It may also raise, if the row cannot be parsed."""
    if sheet == META:
        return row in _META and bool(_META[row](value))
    if sheet == SETTINGS:
        return bool(json.loads(value))
    if sheet == SERIES:
        return layout.series_id(layout.parse_series(value)) == row
    layout.unescape(row + value)
    if sheet in (ROSTERS, MARKS):  # packed as counts are, under any name
        return bool(_COUNTS_ROW.validate_python((WHOLE, row, value)))
    name, _, _ = _COUNTS_ROW.validate_python((_IMPORTED.sub("", sheet), row, value))
    is_known = row.isdigit() if name.startswith("coverage:") else row in series
    return is_known and len(layout.unpack(value)) == value.count("=")


def _mend_whole(sheets: defaultdict[str, Sheet]) -> None:
    """A series' total is at least the sum of its days, and of its buckets."""
    whole = sheets[WHOLE]
    for kind in ("day:", "bucket:"):
        sums: defaultdict[str, str] = defaultdict(str)
        for name, rows in sheets.items():
            if name.startswith(kind):
                for row, packed in rows.items():
                    sums[row] = layout.add(sums[row], packed)
        for row, packed in sums.items():
            held = whole.get(row, "")
            whole[row] = layout.add(held, layout.excess(packed, held))
