"""Noticing that the policy, or a file it names, has changed."""

import asyncio
from contextlib import suppress
from pathlib import Path

# Polled, since change events do not cross Docker's or NFS's mounts, and a ConfigMap is swapped by
# relinking a parent directory.
POLL = 1.0


class Stamps(dict[Path, object]):
    """How each file stood when it was last looked at."""

    def add(self, path: Path) -> None:
        self.setdefault(path, _stamp(path))

    def now(self) -> "Stamps":
        return Stamps({path: _stamp(path) for path in self})


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):  # it is missing, or no file can have its name
        return None
    permissions = status.st_mode, status.st_uid, status.st_gid
    return status.st_ino, status.st_mtime_ns, status.st_size, permissions


async def changed(known: Stamps, asked: asyncio.Event) -> None:
    """Returns when `asked` is set, or when the files differ from `known` and have settled."""
    last = known
    while True:
        with suppress(TimeoutError):
            # An editor empties a file before it writes, and an empty policy is a valid one.
            async with asyncio.timeout(POLL if last == known else POLL / 4):
                await asked.wait()
            asked.clear()
            return
        now = await asyncio.to_thread(known.now)
        if now == last != known:
            return
        last = now
