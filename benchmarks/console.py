"""The CPU time of each console page, with the usual number of series and with ten times that.

    python -m benchmarks.console [--scopes 20 200] [--days 100]

The history is simulated, in SQLite. Every series has counts in every day and in each of the last
512 hourly buckets. Five scopes have a gap, and five more had one that was fixed.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.store import Run
from tests.admin.still import Still, admin_port
from whoasks.admin.console.links import link
from whoasks.admin.snapshot import read_snapshot
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.stats.findings import Findings
from whoasks.store.layout import DAY, HOUR
from whoasks.store.protocol import Record
from whoasks.store.sheet_store import SheetStore
from whoasks.vocabulary import LIVE, REFUSAL, Series

LOADS = 3


async def filled(folder, scopes, days):
    config, run = config_of(load_policy(None, live=True)), Run(folder, None, scopes)
    run.series = [
        Series("default", f"model-{n}", LIVE, "", REFUSAL, *contrast, version)
        for n in range(scopes)
        for contrast in config.contrasts()
        for version in [config.version(LIVE, REFUSAL, contrast.axis)]
    ]
    firsts, end = run.series[:: len(config.contrasts())], time.time() // HOUR * HOUR
    run.now = end - days * DAY
    await run.store.publish_config(config.model_dump_json())
    await run.fill(days)
    for ago in range(100, 0, -1):
        run.now = end - ago * HOUR
        biased = {series: Counter(yn=10) for series in firsts[: 10 if ago > 50 else 5]}
        await run.store.record(Record(f"gap {ago}", HOUR, biased))
    run.now = time.time()
    view = Still()
    view.store, view.snapshot = SheetStore(run.backend), await read_snapshot(run.store)
    return view, firsts[0]


async def cpu_ms(client, path):
    times = []
    for _ in range(LOADS):
        before = time.process_time()
        (await client.get(path)).raise_for_status()
        times.append(1000 * (time.process_time() - before))
    return f"{max(times):,.0f}"


async def measure(folder, scopes, days):
    view, series = await filled(folder, scopes, days)
    pages = {
        "Overview": "/",
        "A finding": link("/contrast", series),
        "A finding over 90 days": link("/contrast", series, span="days"),
        "Evidence": link("/evidence", series),
        "Coverage of 30 days": "/coverage?span=month",
        "The API's gaps": "/api/v1/gaps",
        "A report of 30 days": "/report/download",
    }
    figures = {"Series": f"{len(view.snapshot.histories):,}"}
    async with admin_port(view) as client:
        for name, path in pages.items():
            figures[name] = await cpu_ms(client, path)
        snapshot = view.snapshot
        config = snapshot.config.model_copy(update={"measures": {REFUSAL: "upgraded"}})
        view.snapshot = replace(snapshot, config=config, findings=Findings())
        figures["Overview, when an upgrade has ended every series"] = await cpu_ms(client, "/")
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scopes", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--days", type=int, default=100)
    arguments, columns = parser.parse_args(), []
    for scopes in arguments.scopes:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(asyncio.run(measure(Path(folder), scopes, arguments.days)))
    names = (f"{scopes} scopes" for scopes in arguments.scopes)
    table = Table(f"CPU ms, the slowest of {LOADS} loads", *names, title="Simulated history")
    for row in columns[0]:
        table.add_row(row, *(column[row] for column in columns))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
