"""Records until the kernel refuses to grow the file. The limit needs a process of its own."""

import asyncio
import resource
import sys
from pathlib import Path

from tests.store.support import AGE, everything, probe
from whoasks.store import open_store
from whoasks.store.protocol import StoreDown


async def pairs(store):
    held = await everything(store)
    whole = sum(history.whole.total() for history in held["histories"].values())
    assert whole == sum(hour["probes"] for hour in held["coverage"].values())
    return whole


async def main():
    store = open_store(None, Path(sys.argv[1]))
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, most))
    for accepted in range(10_000):
        last = probe(AGE._replace(model=str(accepted)))
        try:
            await store.record(last)
        except StoreDown as error:
            assert "disk has room" in str(error)
            break
    while_full = await pairs(store)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
    await store.record(last)
    await store.record(last)
    print(accepted, while_full, await pairs(store))
    await store.close()


if __name__ == "__main__":
    asyncio.run(main())
