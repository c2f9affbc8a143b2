"""What probing every request costs the relay's process, in CPU time.

    python -m benchmarks.isolation [--calls 300] [--rate 40] [--rounds 3]

Two replicas, one with probing off and one that probes every request, take turns at the same calls.
The calls come at a rate that probes keep up with, or in a burst that the queue holds, since a
skipped sample could cost less than a probed one. Exits with 1 if the target is missed.
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from itertools import product
from statistics import median

from benchmarks.gateways import contenders, tables
from benchmarks.gateways.load import Caller, chat
from benchmarks.stalls import conversation
from whoasks.net.loop import run

MOST = 1.5
SCRAPE_EVERY = 2  # seconds, while probes end. Seldom, since the relay's process answers scrapes
# Each has a request, and whether calls follow one another without a pause.
CASES = {
    "Plain": (lambda: chat(False), False),
    "Streamed": (lambda: chat(True), False),
    "Streamed, after 20 KB of history": (lambda: chat(True, conversation(20_000)), False),
    "Plain, in a burst": (lambda: chat(False), True),
    "Streamed, in a burst": (lambda: chat(True), True),
}


async def relay_cpu(gateway, case, calls, rate, wait=0):
    """Microseconds for each call in the relay's process, and the seconds waited after the last.

    It waits for the probes, and for at least `wait`: idling and being scraped take CPU too.
    """
    loop, caller = asyncio.get_running_loop(), await Caller.to(gateway.port)
    request, is_burst = case
    requests = [request() for _ in range(calls)]
    before, started = gateway.own_cpu(), loop.time()
    for number, data in enumerate(requests):
        if not is_burst:
            await asyncio.sleep(started + number / rate - loop.time())
        assert await caller.ask(data) == 200, "a call failed"
    caller.transport.close()
    waited = await gateway.settled(SCRAPE_EVERY)
    while waited < wait - SCRAPE_EVERY / 2:
        await asyncio.sleep(SCRAPE_EVERY)
        gateway.counts()
        waited += SCRAPE_EVERY
    return (gateway.own_cpu() - before) / calls * 1e6, waited


async def main(options):
    print(tables.machine(), f"Median of {options.rounds} rounds of {options.calls} calls.")
    with (
        contenders.provider() as upstream,
        contenders.whoasks(upstream, sampling={"rate": 0}) as off,
        contenders.whoasks(upstream, sampling={"rate": 1}) as on,
    ):
        for gateway in off, on:  # to warm up
            await relay_cpu(gateway, CASES["Plain"], 20, options.rate)
        rounds = defaultdict(list)
        for _, case in product(range(options.rounds), CASES):
            probing, waited = await relay_cpu(on, CASES[case], options.calls, options.rate)
            without, _ = await relay_cpu(off, CASES[case], options.calls, options.rate, waited)
            rounds[case, True].append(probing)
            rounds[case, False].append(without)
        counts = on.counts()

    figures, rows = [], []
    for case in CASES:
        without, probing = (median(rounds[case, is_on]) for is_on in (False, True))
        ratio = f"{probing / without:.2f}"
        figures.append([case, f"{without:,.0f}", f"{probing:,.0f}", ratio])
        rows.append([case, ratio, f"at most {MOST}", probing <= MOST * without])
    header = ["Calls", "Probing off, µs per call", "Probing every call, µs per call", "Ratio"]
    tables.table("The relay's CPU", header, figures)
    share = counts["probes"] / counts["requests"]
    probed = f"Share probed, of {counts['requests']:,} (skipped: {contenders.skips(counts)})"
    rows.append([probed, f"{share:.1%}", "at least 90%", share >= 0.9])
    return tables.targets("The relay's CPU per call, probing every request ÷ none", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--calls", type=int, default=300, help="in each round")
    parser.add_argument("--rate", type=float, default=40, help="calls a second")
    parser.add_argument("--rounds", type=int, default=3)
    sys.exit(not run(main(parser.parse_args())))
