"""Server-sent events, read from a whole copied stream, so no read boundary can matter."""

import re
from collections.abc import Iterator

_LINE = re.compile(rb"([^\r\n]*)(?:\r\n|\r|\n|\Z)")  # never U+2028, which JSON leaves unescaped


def events(stream: bytes) -> Iterator[str]:
    """Each event's data. Comments and other fields are left out."""
    data: list[bytes] = []
    for match in _LINE.finditer(stream.removeprefix(b"\xef\xbb\xbf")):
        if (line := match[1]).startswith(b"data:"):
            data.append(line[5:].removeprefix(b" "))
        elif not line and data:
            yield b"\n".join(data).decode(errors="replace")
            data = []
