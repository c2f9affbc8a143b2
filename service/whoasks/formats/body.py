"""From the bytes of a copied body to JSON, within limits that bound time and memory."""

import io
import json
import sys
import zlib
from typing import Any

import brotli  # type: ignore[import-untyped]
import zstandard

from whoasks.vocabulary import Skip

LARGEST_REQUEST = 2 * 1024 * 1024  # bytes, both on the wire and decompressed
LARGEST_REPLY = 8 * 1024 * 1024  # a stream spends some 250 bytes on each token
LARGEST_SHADOW_REPLY = 2 * 1024 * 1024  # of a reply that is not a stream, or of one event
DEEPEST = 64
# Parsing costs by the value: "[]," is 3 bytes on the wire and 64 in memory, and holds the GIL.
BYTES_PER_VALUE = 16
_VALUE_MARKS = b"{[,\r\n"
_MOST_CODINGS = 2


class Unusable(Exception):
    """Ends a sample under a skip reason."""

    def __init__(self, reason: Skip) -> None:
        self.reason = reason


def decoded(data: bytes, content_encoding: str, limit: int) -> bytes:
    """Undo Content-Encoding, and refuse what has too many bytes, values or lines to parse.

    A stream that was cut short gives what it holds so far.
    """
    codings = content_encoding.lower().replace(",", " ").split()
    if len(codings) > _MOST_CODINGS:
        raise Unusable(Skip.MALFORMED)
    for coding in reversed(codings):
        try:
            data = _expanded(data, coding, limit + 1)
        except (zlib.error, brotli.error, zstandard.ZstdError):
            raise Unusable(Skip.MALFORMED) from None
        if len(data) > limit:
            raise Unusable(Skip.TOO_LARGE)
    if sum(data.count(mark) for mark in _VALUE_MARKS) > limit // BYTES_PER_VALUE:
        raise Unusable(Skip.TOO_LARGE)
    return data


def _expanded(data: bytes, coding: str, most: int) -> bytes:
    match coding:
        case "identity":
            return data
        case "gzip" | "x-gzip" | "deflate":
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)
        case "br":
            return bytes(brotli.Decompressor().process(data, output_buffer_limit=most))
        case "zstd":
            decompressor = zstandard.ZstdDecompressor(max_window_size=LARGEST_REPLY)
            reader = decompressor.stream_reader(io.BytesIO(data), read_across_frames=True)
            return reader.read(most)
    raise Unusable(Skip.MALFORMED)


def parsed(data: bytes | str) -> Any:
    try:
        return json.loads(data)
    except RecursionError:
        raise Unusable(Skip.TOO_DEEP) from None
    except ValueError:
        raise Unusable(Skip.MALFORMED) from None


def too_deep(value: object) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else as_list(outer))
            if isinstance(inner, dict | list)
        ]
    return bool(level)


def footprint(value: object) -> int:
    """The bytes that a parsed value takes in memory."""
    size, left = 0, [value]
    while left:
        size += sys.getsizeof(each := left.pop())
        left += [*each, *each.values()] if isinstance(each, dict) else as_list(each)
    return size


# Apps and providers send any shape. These read a value as the type it should have had.


def as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_dicts(value: object) -> list[dict[str, Any]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: object) -> int:
    return value if type(value) is int and 0 < value < 10**9 else 0


def as_label(value: object) -> str:
    """Text that is safe in a metric label, a store key and a terminal."""
    return "".join(c if c.isprintable() else "?" for c in as_text(value)[:120]).strip()
