"""A replica's memory under many streams, a huge upload, a slow reader and a long mixed load.

    python -m benchmarks.memory [--only streams upload reader soak] [--minutes 10]

Each case gets a new replica. Memory is the resident size of the process and any children. Exits
with 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.gateways import contenders, tables
from benchmarks.gateways.load import HEADERS, Caller, chat, load, paced
from whoasks.net.loop import run

STREAMS = 2000
MOST = 350  # megabytes, with that many streams open
FLAT = 20  # megabytes of growth


async def peak(gateway, work):
    """The most megabytes seen while `work` runs."""
    task, most = asyncio.create_task(work), 0
    while not task.done():
        most = max(most, gateway.megabytes())
        await asyncio.wait([task], timeout=0.05)
    task.result()
    return most


class Case(NamedTuple):
    what: str
    before: float  # megabytes
    after: float
    most: float


def growth(what, before, after):
    return Case(what, before, after, before + FLAT)


async def streams(gateway, _):
    async def hold():
        callers = [await Caller.to(gateway.port) for _ in range(STREAMS)]
        for caller in callers:
            caller.ask(paced(0.5))
        while min(len(caller.arrivals) for caller in callers) < 10:
            assert not any(caller.reply.done() for caller in callers), "a stream was cut"
            await asyncio.sleep(0.2)
        for caller in callers:
            caller.transport.close()

    before, most = gateway.megabytes(), await peak(gateway, hold())
    return Case(f"{STREAMS:,} open streams", before, most, MOST)


async def upload(gateway, _):
    async def send():
        reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
        head = b"POST /v1/chat/completions HTTP/1.1\r\n%bcontent-length: %d\r\n\r\n"
        writer.write(head % (HEADERS, 2**30))
        for _ in range(2**10):
            writer.write(bytes(2**20))
            await writer.drain()
        assert b" 200 " in await reader.readline(), "the upload failed"
        writer.close()

    return growth("A sampled 1 GB upload", gateway.megabytes(), await peak(gateway, send()))


async def reader(gateway, _):
    async def sip():
        reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
        writer.write(b"GET /v1/files/endless/content HTTP/1.1\r\n%b\r\n" % HEADERS)
        for _ in range(100):
            await reader.readexactly(100_000)
            await asyncio.sleep(0.1)
        writer.close()

    what = "An endless download, read at 1 MB/s for 10 s"
    return growth(what, gateway.megabytes(), await peak(gateway, sip()))


async def soak(gateway, options):
    async def abandon():
        callers = [await Caller.to(gateway.port) for _ in range(20)]
        for caller in callers:
            caller.ask(paced(0.05))
        await asyncio.sleep(1)
        for caller in callers:
            caller.transport.abort()

    sizes, calls, failures = [], 0, Counter()
    end = time.monotonic() + options.minutes * 60
    while time.monotonic() < end or len(sizes) < 5:
        loads = [load(gateway.port, 32, 2, partial(chat, stream)) for stream in (False, True)]
        *results, _ = await asyncio.gather(*loads, abandon())
        for result in results:
            calls += len(result.latencies)
            failures += result.failures
        await asyncio.to_thread(gateway.scrape)
        sizes.append(gateway.megabytes())
    assert not failures, f"calls failed: {dict(failures)}"
    fifth = len(sizes) // 5  # the first is left for warming up
    counts = gateway.counts()
    queued = counts["sampled"] - counts["probes"] - counts["skipped"]
    what = (
        f"A {options.minutes:g}-minute soak: {calls:,} calls, {counts['probes']:,} probes, "
        f"{queued:,} queued at the end"
    )
    return growth(what, median(sizes[fifth : 2 * fifth]), median(sizes[-fifth:]))


CASES = {case.__name__: case for case in (streams, upload, reader, soak)}


async def main(options):
    print(tables.machine())
    cases = []
    with contenders.provider() as upstream:
        for name in options.only:
            policy = {"sampling": {"rate": 1}} if name == "upload" else {}
            with contenders.whoasks(upstream, **policy) as gateway:
                # A few probes load what they need. With every call sampled, few calls are enough.
                await load(gateway.port, 4, 0.02 if policy else 1, partial(chat, False))
                await gateway.settled()
                cases.append(await CASES[name](gateway, options))
    figures = [[each.what, f"{each.before:.0f} MB", f"{each.after:.0f} MB"] for each in cases]
    tables.table("Memory", ["Load", "Before", "After"], figures)
    rows = [
        [each.what, f"{each.after:.0f} MB", f"at most {each.most:.0f} MB", each.after <= each.most]
        for each in cases
    ]
    return tables.targets("Memory against its targets", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--minutes", type=float, default=10, help="of the soak")
    sys.exit(not run(main(parser.parse_args())))
