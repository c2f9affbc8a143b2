"""The fault run: each fault in turn under steady mixed load, on loopback, in about four minutes.

    python -m benchmarks.faults [--seconds 8]

Three replicas share a Redis, three more a Redis under Sentinel, and one has SQLite. The upstream is
simulated, and counts probes by itself. Exits 1 if a live call or a probe was harmed beyond the
bounds in docs/background/faults.md.
"""

import argparse
import asyncio
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.faults import faults
from tests.faults.fleet import CONCURRENCY, fleet
from tests.faults.provider import answer

LOAD = {"callers": 12, "pause": 0.05, "lull": 0.05}
ON_REDIS = {
    "Suspend Redis": faults.suspend_redis,
    "Kill and restart Redis": faults.kill_and_restart_redis,
    "Fill Redis": faults.fill_redis,
    "Hang shadows": faults.hang_shadows,
    "Throttle shadows": faults.throttle_shadows,
    "Reset shadows": faults.reset_shadows,
    "SIGTERM in 20 streams": faults.sigterm_during_streams,
    "Kill a monitor": faults.kill_a_monitor,
    "Freeze a monitor, then thaw it": faults.freeze_a_monitor,
    "Freeze a monitor for good": faults.hang_a_monitor,
    "Kill a replica": faults.kill_a_replica,
}
ON_SQLITE = {
    "Delete SQLite's files": faults.delete_sqlite,
    "Kill a monitor on SQLite": faults.kill_a_monitor,
}
MAY_LOSE = (faults.kill_a_replica, faults.kill_a_monitor, faults.hang_a_monitor, faults.fail_over)
CALLS = ("sent", "failed", "changed", "cut")
PROBES = ("finished", "recorded", "waited", "lost", "doubled")
CHECKS = ("ready", "unready")


async def slow_answer(request, body):
    """So that every fault finds probes under way."""
    await asyncio.sleep(0.05)
    return await answer(request, body)


def fill_disk(made):
    filler = made.folder / "data" / "filler"

    def fill():
        # The write-ahead log is emptied first, or it would go on in the room that it has.
        with closing(sqlite3.connect(filler.with_name("whoasks.sqlite3"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with filler.open("wb", buffering=0) as file:
            file.write(bytes(2**24))  # as much as fits

    return faults.store_outage(made, fill, filler.unlink)


def on_sqlite(made):
    """A real disk fills where this user may mount one."""
    data = made.folder / "data"
    data.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", data]
    if subprocess.run(command, capture_output=True).returncode:
        return {"Limit SQLite's file size": faults.limit_file_size} | ON_SQLITE
    made.stack.callback(subprocess.run, ["umount", data], check=True)
    return {"Fill SQLite's disk": fill_disk} | ON_SQLITE


def on_redis(made):
    made.with_redis()
    return ON_REDIS


def on_sentinel(made):
    made.with_sentinel()
    return {"Sentinel failover": faults.fail_over}


def accounts(seconds):
    for size, prepare in ((3, on_redis), (3, on_sentinel), (1, on_sqlite)):
        with tempfile.TemporaryDirectory() as folder, fleet(Path(folder), size, **LOAD) as made:
            made.provider.shadow = slow_answer
            for name, fault in prepare(made).items():
                print(name, file=sys.stderr)
                yield name, fault, made.account(fault, lambda: time.sleep(seconds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="that each fault is held for")
    columns, total, harmed = (*CALLS, *PROBES, *CHECKS), Counter(), False
    table = Table("Fault", *columns, title="Live calls, probes and readiness checks")
    for name, fault, account in accounts(parser.parse_args().seconds):
        table.add_row(name, *(f"{account[column]:,}" for column in columns))
        total += account
        harmed |= any(account[column] for column in ("failed", "changed", "doubled", "unready"))
        harmed |= account["lost"] > CONCURRENCY * (fault in MAY_LOSE)
    table.add_section()
    table.add_row("Total", *(f"{total[column]:,}" for column in columns))
    Console(width=140).print(table)
    sys.exit(int(harmed))


if __name__ == "__main__":
    main()
