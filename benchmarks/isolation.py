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
# Each has a request, and whether calls follow one another without a pause.
CASES = {
    "Plain": (lambda: chat(False), False),
    "Streamed": (lambda: chat(True), False),
    "Streamed, after 20 KB of history": (lambda: chat(True, conversation(20_000)), False),
    "Plain, in a burst": (lambda: chat(False), True),
    "Streamed, in a burst": (lambda: chat(True), True),
}


async def relay_cpu(gateway, case, calls, rate):
    """Microseconds for each call, in the relay's process alone, until the last probe has ended."""
    loop, caller = asyncio.get_running_loop(), await Caller.to(gateway.port)
    request, is_burst = case
    requests = [request() for _ in range(calls)]
    before, started = gateway.own_cpu(), loop.time()
    for number, data in enumerate(requests):
        if not is_burst:
            await asyncio.sleep(started + number / rate - loop.time())
        assert await caller.ask(data) == 200, "a call failed"
    caller.transport.close()
    await gateway.settled(every=2)  # seldom, since the relay's process answers scrapes
    return (gateway.own_cpu() - before) / calls * 1e6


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
        for _, case, gateway in product(range(options.rounds), CASES, (off, on)):
            cpu = await relay_cpu(gateway, CASES[case], options.calls, options.rate)
            rounds[case, gateway is on].append(cpu)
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
