"""Server-sent events, read from a whole copied stream, so no read boundary can matter."""

from collections.abc import Iterator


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
