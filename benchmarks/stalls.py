"""Whether probing 200 KB conversations, refreshing statistics and scraping stall open streams.

    python -m benchmarks.stalls [--seconds 15] [--rounds 3]

Two replicas, one with probing off and one that probes every request, take turns at the same load:
steady streams, with long conversations and scrapes beside them. Exits with 1 if the target is
missed.
"""

import argparse
import asyncio
import json
import sys
from itertools import cycle, product

import numpy as np

from benchmarks.gateways import contenders, tables
from benchmarks.gateways.load import QUESTIONS, Caller, chat, load, paced
from whoasks.net.loop import run

STREAMS = 50
PACE = 0.02  # 50 tokens a second
MODELS = [f"model-{number}" for number in range(5)]


def conversation(size):
    turns = []  # numbered past any age, which would make a swap of that age skip
    while len(json.dumps(turns)) < size:
        asked = " ".join(question.format(1000 + len(turns)) for question in QUESTIONS)
        answered = (
            f"Point {1000 + len(turns)}: read the terms, keep a copy and ask in writing. " * 20
        )
        turns += [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]
    return turns


async def chunk_gaps(gateway, seconds, earlier):
    """Milliseconds between chunks, while each second brings a long conversation and a scrape."""
    # Built beforehand, so that the generator's own work is not taken for a stall.
    requests = [chat(False, earlier, MODELS[0]) for _ in range(seconds)]
    asker, *streams = [await Caller.to(gateway.port) for _ in range(STREAMS + 1)]
    for stream in streams:
        stream.ask(paced(PACE))
        await asyncio.sleep(PACE / STREAMS)
    for request in requests:
        status, *_ = await asyncio.gather(
            asker.ask(request), asyncio.to_thread(gateway.scrape), asyncio.sleep(1)
        )
        assert status == 200, f"a long conversation got {status}"
    assert not any(stream.reply.done() for stream in streams), "a stream was cut"
    for caller in [asker, *streams]:
        caller.transport.close()
    await asyncio.sleep(0.1)
    await gateway.settled()
    return np.concatenate([np.diff(stream.arrivals) for stream in streams]) * 1e3


async def main(options):
    print(tables.machine(), f"{options.rounds} rounds of {options.seconds} s.")
    earlier, models = conversation(200_000), cycle(MODELS)
    detection = {"bucket": "1s"}  # so that statistics are refreshed every second
    with (
        contenders.provider() as upstream,
        contenders.whoasks(upstream, sampling={"rate": 0}, detection=detection) as off,
        contenders.whoasks(upstream, sampling={"rate": 1}, detection=detection) as on,
    ):
        gaps = {"Probing off": [], "Probing every request": []}
        for _ in range(10):  # some history, so that there is something to refresh and scrape
            await load(on.port, 1, 0.1, lambda: chat(False, model=next(models)))
            await on.settled()
        before = on.counts()
        for _, (name, gateway) in product(range(options.rounds), zip(gaps, [off, on], strict=True)):
            gaps[name].extend(await chunk_gaps(gateway, options.seconds, earlier))
        counts = on.counts() - before
        del counts["skipped client_left"]  # the streams, which are endless
        series = on.scrape().count("\nwhoasks_gap{")

    figures = {name: np.percentile(values, [50, 99, 99.9, 100]) for name, values in gaps.items()}
    tables.table(
        "Gaps between chunks",
        ["", "p50, ms", "p99, ms", "p99.9, ms", "Longest, ms"],
        [[name, *(f"{value:.1f}" for value in row)] for name, row in figures.items()],
    )
    without, probing = (row[1] for row in figures.values())
    ratio, sent = probing / without, options.rounds * options.seconds
    probed = f"Long conversations probed (skipped: {contenders.skips(counts)})"
    return tables.targets(
        "Stalls against their target",
        [
            [f"p99 gap, on ÷ off ({series} series)", f"{ratio:.2f}", "at most 1.5", ratio <= 1.5],
            [probed, counts["probes"], f"all {sent}", counts["probes"] == sent],
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=15, help="of each round")
    parser.add_argument("--rounds", type=int, default=3)
    sys.exit(not run(main(parser.parse_args())))
