"""What a scrape and a refresh cost `whoasks serve` with a long history in Redis.

    python -m benchmarks.scrape [--days 400] [--scopes 20] [--scrapes 20]

The history is simulated, and so is the upstream. Probes arrive all the while, so that every scrape
has new findings to render. Redis's MONITOR shows which buckets the refreshes read.
"""

import argparse
import asyncio
import re
import statistics
import tempfile
import threading
import time
from itertools import count
from pathlib import Path

import psutil
from redis import Redis
from rich.console import Console
from rich.table import Table

from benchmarks.store import Run
from tests.faults.provider import provider, question
from tests.support.processes import free_port, redis_server, wait_for
from tests.support.replica import policy, replica
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.server.refresher import REFRESH
from whoasks.store.layout import DAY, HOUR
from whoasks.vocabulary import LIVE, REFUSAL, Series

PROBES_PER_SECOND = 10
WATCHED = 10  # seconds


async def fill(server, days, scopes):
    """Counts for every series that the default policy gives these scopes, up to the last hour."""
    config, run = config_of(load_policy(None, live=True)), Run(None, server, scopes)
    run.series = [
        Series("default", f"model-{n}", LIVE, "", REFUSAL, *contrast, version)
        for n in range(scopes)
        for axis in config.axes
        for version in [config.version(LIVE, REFUSAL, axis)]
        for contrast in config.contrasts_of(axis)
    ]
    run.now = time.time() // HOUR * HOUR - days * DAY
    await run.fill(days)
    await run.backend.close()
    return len(run.series)


def keep_asking(proxy, scopes, stop):
    for number in count():
        if stop.wait(1 / PROBES_PER_SECOND):
            return
        proxy.post(None, content=question(number, f"model-{number % scopes}")).raise_for_status()


def cpu_ms(proxy):
    processes = psutil.Process(proxy.process.pid), proxy.monitor()
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in processes)


def scrapes(proxy, how_many):
    """Wall time and the replica's CPU time in ms, at all points in the cycle of refreshes."""
    for _ in range(how_many):
        time.sleep(REFRESH * 1.13)
        cpu, started = cpu_ms(proxy), time.perf_counter()
        text = proxy.http.get(f"{proxy.admin}/metrics").content
        yield 1000 * (time.perf_counter() - started), cpu_ms(proxy) - cpu, text


def reads(server):
    """How many hours old each bucket was that Redis was asked for, and the days that it was."""
    ages, days, end = [], 0, time.monotonic() + WATCHED
    with server.monitor() as monitor:
        while time.monotonic() < end:
            seen = monitor.next_command()
            if bucket := re.match(r"HGETALL \S+:bucket:\d+:(\d+)", seen["command"]):
                ages.append(int(seen["time"] // HOUR) - int(bucket[1]))
            days += bool(re.match(r"HGETALL \S+:(day:|whole)", seen["command"]))
    return ages, days


def measure(proxy, server, arguments):
    wait_for(lambda: proxy.metric("store_up"), 120, 0.5)
    before = cpu_ms(proxy)
    time.sleep(WATCHED)
    yield "CPU per refresh with nothing new, ms", (cpu_ms(proxy) - before) * REFRESH / WATCHED

    stop = threading.Event()
    asking = threading.Thread(target=keep_asking, args=(proxy, arguments.scopes, stop))
    asking.start()
    try:
        times, cpu, texts = zip(*scrapes(proxy, arguments.scrapes), strict=True)
        before = cpu_ms(proxy)
        ages, others = reads(server)
        busy = (cpu_ms(proxy) - before) * REFRESH / WATCHED
    finally:
        stop.set()
        asking.join()
    yield f"CPU per refresh and its {REFRESH * PROBES_PER_SECOND:.0f} calls and probes, ms", busy
    yield "Probes", proxy.metric("probes_total")
    yield "Gaps in a scrape", texts[-1].count(b"\nwhoasks_gap{")
    yield "Scrape size, kB", len(texts[-1]) / 1000
    yield "Scrape: median, ms", statistics.median(times)
    yield "Scrape: mean CPU, ms", statistics.mean(cpu)
    yield "Scrape: longest, ms", max(times)
    yield f"In {WATCHED} s: reads of the open bucket", ages.count(0)
    yield f"In {WATCHED} s: reads of closed buckets", len(ages) - ages.count(0)
    yield f"In {WATCHED} s: reads of days or whole series", others


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=400)
    parser.add_argument("--scopes", type=int, default=20)
    parser.add_argument("--scrapes", type=int, default=20)
    arguments, port = parser.parse_args(), free_port()
    document, url = policy(packs=["core"], axes={}), f"redis://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory() as folder,
        redis_server(folder, port),
        Redis("127.0.0.1", port, decode_responses=True) as server,
        provider() as upstream,
    ):
        series = asyncio.run(fill(server, arguments.days, arguments.scopes))
        table = Table("Figure", "Result", title=f"{series} series, {arguments.days} simulated days")
        with replica(Path(folder), upstream.url, document, redis_url=url) as proxy:
            for name, value in measure(proxy, server, arguments):
                table.add_row(name, f"{value:,.0f}")
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
