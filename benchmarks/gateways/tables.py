"""Results as Markdown, ready for docs/background/performance.md."""

import os
import platform
import time
from contextlib import suppress
from pathlib import Path


def machine():
    cpu = platform.machine()
    with suppress(OSError, IndexError):
        cpu = Path("/proc/cpuinfo").read_text().split("model name\t: ")[1].splitlines()[0]
    return (
        f"{os.cpu_count()} cores of {cpu}, {platform.system()}, Python {platform.python_version()},"
        f" {time.strftime('%Y-%m-%d')}. Load average at the start: {os.getloadavg()[0]:.1f}."
    )


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def targets(title, rows):
    """Rows of what, the figure, the target and whether it was met. True if all were."""
    shown = [[*row, "met" if met else "**missed**"] for *row, met in rows]
    table(title, ["Measure", "Result", "Target", ""], shown)
    return all(met for *_, met in rows)
