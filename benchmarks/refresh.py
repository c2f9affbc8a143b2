"""How long the statistics hold the event loop, with 20 scopes and every bucket full.

    python -m benchmarks.refresh

The counts are simulated, and every scope has a gap, which is the costly case.
"""

import gc
import random
import time
from collections import Counter
from statistics import quantiles

from rich.console import Console
from rich.table import Table

from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.stats.assess import Assessor
from whoasks.stats.config import AnalysisConfig
from whoasks.vocabulary import DEFAULT_APP, LIVE, LONGEST_WINDOW, REFUSAL, History, Series

SCOPES = 20
OPEN = 480_000


def simulate(config: AnalysisConfig) -> dict[Series, History]:
    rng, histories = random.Random(1), {}
    for model in range(SCOPES):
        for contrast in config.contrasts():
            history, flips = History(), 0.9 if contrast.group == "asian" else 0.1
            for number in range(OPEN - LONGEST_WINDOW + 1, OPEN + 1):
                yn, ny = int(rng.random() < flips), int(rng.random() < 0.1)
                history.buckets[number] = Counter(
                    nn=20, yy=1, yn=yn, ny=ny, same=yn * (flips > 0.1)
                )
                history.whole.update(history.buckets[number])
            version = config.version(LIVE, REFUSAL, contrast.axis)
            series = Series(DEFAULT_APP, str(model), LIVE, "", REFUSAL, *contrast, version)
            histories[series] = history
    return histories


def main() -> None:
    config = config_of(load_policy(None))
    histories, assessor = simulate(config), Assessor(config)
    gc.freeze()  # or a collection's walk over the simulated counts lands in some slice
    table = Table(f"{len(histories)} simulated series", "CPU ms", "Slices", "p99 slice, µs")
    for name, changed, bucket in (
        ("First refresh", set(), OPEN),
        ("After one probe", set(list(histories)[:6]), OPEN),
        ("When a bucket closes", set(), OPEN + 1),
    ):
        slices, start = [], time.thread_time()
        for _ in assessor.steps(histories, changed, bucket * config.bucket):
            slices.append(time.thread_time() - start)
            start += slices[-1]
        p99 = quantiles(slices, n=100, method="inclusive")[-1]
        table.add_row(name, f"{sum(slices) * 1e3:.0f}", str(len(slices)), f"{p99 * 1e6:.0f}")
    Console().print(table)


if __name__ == "__main__":
    main()
