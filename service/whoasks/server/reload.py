"""Noticing that the policy, or a file it names, has changed."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# Polled, since change events do not cross Docker's or NFS's mounts, and a ConfigMap is swapped by
# relinking a parent directory.
POLL = 1.0


def stamps(paths: Iterable[Path]) -> dict[Path, object]:
    found: dict[Path, object] = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError):
            status = path.stat()
            found[path] = status.st_ino, status.st_mtime_ns, status.st_size
    return found


async def changed(known: dict[Path, object], asked: asyncio.Event) -> None:
    """Returns when `asked` is set, or when the files differ from `known` and have settled."""
    last = known
    while True:
        with suppress(TimeoutError):
            # An editor empties a file before it writes, and an empty policy is a valid one.
            async with asyncio.timeout(POLL if last == known else POLL / 4):
                await asked.wait()
            asked.clear()
            return
        now = await asyncio.to_thread(stamps, known)
        if now == last != known:
            return
        last = now
