"""Format 1, which both stores share. docs/reference/store.md describes an export.

A store is a set of named sheets, and a sheet maps rows to one line of ASCII text each. Most rows
hold packed counts, such as " nn=41 yn=2", under the short id of a series: a space before each,
and names percent-encoded. Scans, leads and confirmations are further names in those counts.

In Redis a sheet is the hash {whoasks}:1:SHEET, and the key `whoasks` holds the format's number. In
SQLite the table `rows` holds the sheets, and PRAGMA user_version the number. Every call checks it.

    Sheet              Row             Value
    series             series id       its nine fields as compact JSON. The id is 11 characters
                                       of the URL-safe Base64 of that value's SHA-256
    whole, breakdowns  series id       packed counts
    day:N              series id       the same, where N is Unix time // 86400
    bucket:WIDTH:N     series id       the same, where N is Unix time // WIDTH
    coverage:N         an hour's time  packed counts, for day N
    from:ORIGIN:SHEET  as in SHEET     the part of SHEET that was imported from ORIGIN
    rosters, marks     roster          names, with the Unix ms when each was last seen, or joined
    scores             roster          names, with the Unix ms when each one's score falls to 1
    meta               origin, generation, paused, paused_since, pace, pace:*, spent:*, apps:*,
                       total*, last_probe
    settings           secret (the key for hashes), terms (their history), failures (of shadows)

Hashes, record ids and evidence have expiring keys of their own in Redis, and the tables `seen` and
`evidence` in SQLite. Buckets have no time to live, so that a wrong clock cannot delete them.
"""

import base64
import hashlib
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from urllib.parse import quote, unquote

from whoasks.vocabulary import LONGEST_WINDOW, Counts, Series, Tally

FORMAT = 1

HOUR = 3600
DAY = 86400
MARKS_KEPT = 200  # per roster

WHOLE = "whole"
BREAKDOWNS = "breakdowns"
SERIES = "series"
ROSTERS = "rosters"
SCORES = "scores"
MARKS = "marks"
META = "meta"
SETTINGS = "settings"

Sheet = dict[str, str]

_NEEDS_NO_ESCAPE = re.compile(r"[A-Za-z0-9_.:/@,+|-]*")
_EPOCH = date(1970, 1, 1)


def day_of(number: int) -> date:
    return _EPOCH + timedelta(number)


def day_number(day: date) -> int:
    return (day - _EPOCH).days


def bucket_sheet(width: int, number: int) -> str:
    return f"bucket:{width}:{number}"


def share_sheet(origin: str, sheet: str) -> str:
    """The part of `sheet` that was imported, and first recorded by the store `origin`."""
    return f"from:{origin}:{sheet}"


def closes(sheet: str) -> float:
    """When records stop changing a sheet."""
    match sheet.split(":"):
        case ["bucket", width, number]:
            return (int(number) + 1) * int(width)
        case ["day" | "coverage", number]:
            return (int(number) + 1) * DAY
        case ["from", *_]:
            return 0
    return math.inf


def expires(sheet: str) -> int:
    """When a sheet is no longer read, or 0 if it is kept for good."""
    match sheet.split(":"):
        case ["bucket", width, number]:
            return (int(number) + 1 + LONGEST_WINDOW) * int(width)
    return 0


@lru_cache(maxsize=4096)  # each probe writes to many of the same series
def series_text(series: Series) -> str:
    return json.dumps(series, separators=(",", ":"))


@lru_cache(maxsize=4096)
def series_id(series: Series) -> str:
    """Made from the series alone, so no replica can hold an id that the store has forgotten."""
    hashed = hashlib.sha256(series_text(series).encode()).digest()
    return base64.urlsafe_b64encode(hashed).decode()[:11]


def parse_series(text: str) -> Series:
    return Series(*map(sys.intern, json.loads(text)))


def escape(name: str) -> str:
    if _NEEDS_NO_ESCAPE.fullmatch(name):  # most names, and quote() is slow
        return name
    return quote(name, safe=":/@,+|", errors="surrogatepass")


def unescape(name: str) -> str:
    return sys.intern(unquote(name, errors="surrogatepass"))


def entries(packed: str) -> list[tuple[str, int]]:
    """The names, still escaped, and the numbers of a packed row."""
    return [(name, int(n)) for name, _, n in (entry.partition("=") for entry in packed.split())]


def join(pairs: Iterable[tuple[str, int]]) -> str:
    return "".join(f" {name}={n}" for name, n in pairs)


def pack(counts: Mapping[str, int]) -> str:
    return join((escape(name), n) for name, n in counts.items() if n > 0)


def unpack(packed: str) -> Counts:
    return Counter({unescape(name): n for name, n in entries(packed)})


def pack_tally(tally: Tally) -> Sheet:
    return {series_id(series): row for series, counts in tally.items() if (row := pack(counts))}


def add(packed: str, more: str) -> str:
    """The sum of two packed rows. It splices, since a breakdown's row can be long."""
    for name, n in entries(more):
        before, _, rest = packed.partition(f" {name}=")
        old, space, after = rest.partition(" ")
        packed = f"{before} {name}={int(old or 0) + n}{space}{after}"
    return packed


def excess(packed: str, other: str) -> str:
    """By how much each count of one packed row is above the other's."""
    if packed == other:
        return ""
    held = dict(entries(other))
    return join((k, n - held.get(k, 0)) for k, n in entries(packed) if n > held.get(k, 0))


def parse_sheet(text: str) -> Sheet:
    """A sheet travels as one text of alternating rows and values, which is quick to receive."""
    lines = text.split("\n") if text else []
    return dict(zip(lines[::2], lines[1::2], strict=True))
