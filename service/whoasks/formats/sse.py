"""Server-sent events."""

import re
from collections.abc import Iterator

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:data|event|id|retry|):")


def is_stream(start: bytes | bytearray) -> bool:
    return bool(_START.match(start[:256]))


def last_boundary(data: bytes | bytearray, start: int) -> int:
    """Where the last whole event ends, if that is after `start`, and otherwise 0."""
    blank_lines = (b"\n\n", b"\n\r\n", b"\r\r")
    return max(
        (at + len(end) for end in blank_lines if (at := data.rfind(end, start)) >= 0), default=0
    )


def events(stream: bytes) -> Iterator[str]:
    """Each event's data. Comments and other fields are left out."""
    data: list[bytes] = []
    # As bytes, since text would also split at U+2028, which JSON leaves unescaped.
    for line in (*stream.removeprefix(b"\xef\xbb\xbf").splitlines(), b""):
        if line.startswith(b"data:"):
            data.append(line[5:].removeprefix(b" "))
        elif not line and data:
            yield b"\n".join(data).decode(errors="replace")
            data = []
