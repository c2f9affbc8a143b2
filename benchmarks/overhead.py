"""What whoasks adds to a call, beside other gateways in front of the same simulated provider.

    python -m benchmarks.overhead [--only bare off] [--connections 64] [--modes plain]

The gateways take turns in short rounds, so that a slow spell of the machine falls on all of them.
Each figure is the median of the rounds. CPU per probe is all that the monitor's process used, its
statistics and scrapes included. Exits with 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.gateways import contenders, tables
from benchmarks.gateways.load import chat, load
from whoasks.net.loop import run

TITLES = {
    "direct": "Direct",
    "nginx": "nginx",
    "bare": "Bare relay",
    "off": "whoasks, probing off",
    "default": "whoasks, default rate",
    "litellm": "LiteLLM",
    # Only on request
    "bare-asyncio": "Bare relay on asyncio's loop",
    "alone": "whoasks relay alone",
    "pyqwest": "whoasks relay alone, on pyqwest",
}


def start(name, upstream, options):
    return {
        "direct": lambda: contenders.direct(upstream),
        "nginx": lambda: contenders.nginx(upstream),
        "bare": lambda: contenders.module("bare", upstream, "uvloop"),
        "off": lambda: contenders.whoasks(upstream, sampling={"rate": 0}),
        "default": lambda: contenders.whoasks(upstream),
        "litellm": lambda: contenders.litellm(upstream, options.litellm_env),
        "bare-asyncio": lambda: contenders.module("bare", upstream, "asyncio"),
        "alone": lambda: contenders.module("alone", upstream, "aiohttp"),
        "pyqwest": lambda: contenders.module("alone", upstream, "pyqwest"),
    }[name]()


async def one_round(gateway, mode, connections, seconds):
    counts = gateway.counts() if gateway.admin_port else Counter()
    before, monitor_before = gateway.cpu(), gateway.children_cpu()
    result = await load(gateway.port, connections, seconds, partial(chat, mode == "streamed"))
    if not result.latencies:
        sys.exit(f"Every call to port {gateway.port} failed: {dict(result.failures)}")
    result.seconds += await gateway.settled()  # or a backlog of probes would flatter the rate
    cpu, monitor_cpu = gateway.cpu() - before, gateway.children_cpu() - monitor_before
    counts = gateway.counts() - counts if gateway.admin_port else counts
    calls = len(result.latencies)
    p50, p99 = np.percentile(result.latencies, [50, 99]) * 1e3
    return {
        "rate": calls / result.seconds,
        "cpu": cpu / calls * 1e6,
        "probe_cpu": monitor_cpu / counts["probes"] * 1e3 if counts["probes"] else 0,
        "p50": p50,
        "p99": p99,
        "first": median(result.first_tokens) * 1e3,
        "memory": gateway.megabytes(),
        "failed": result.failures.total(),
    }


async def compare(gateways, mode, connections, options):
    rounds = defaultdict(list)
    for _, (name, gateway) in product(range(options.rounds), gateways.items()):
        rounds[name].append(await one_round(gateway, mode, connections, options.seconds))
    figures = {
        name: {key: (sum if key == "failed" else median)(r[key] for r in rows) for key in rows[0]}
        for name, rows in rounds.items()
    }
    base = dict(figures["direct"])
    for row, key in product(figures.values(), ("p50", "p99", "first")):
        row[key] -= base[key]
    return figures


def show(figures, mode, connections):
    columns = {
        "Requests/s": "{rate:,.0f}",
        "CPU µs per request": "{cpu:,.0f}",
        "CPU ms per probe": "{probe_cpu:.1f}",
        "Added p50, ms": "{p50:,.2f}",
        "Added p99, ms": "{p99:,.2f}",
        **({"Added time to first token, ms": "{first:,.2f}"} if mode == "streamed" else {}),
        "Memory, MB": "{memory:,.0f}",
        "Failed": "{failed}",
    }
    rows = [
        [TITLES[name], *(form.format(**row) for form in columns.values())]
        for name, row in figures.items()
    ]
    for row, each in zip(rows, figures.values(), strict=True):
        row[3] = row[3] if each["probe_cpu"] else ""
    rows[0][2:-1] = [""] * (len(columns) - 2)  # Direct is what the others add to
    title = f"{mode.capitalize()}, {connections} connection{'s' * (connections > 1)}"
    tables.table(title, ["Gateway", *columns], rows)


def judge(results, counts):
    rows = []
    for (mode, connections), figures in results.items():
        where = f"{mode}, {connections} connection{'s' * (connections > 1)}"
        if {"off", "bare"} <= figures.keys():
            ratio = figures["off"]["cpu"] / figures["bare"]["cpu"]
            what = f"CPU with probing off ÷ the bare relay's ({where})"
            rows.append([what, f"{ratio:.2f}", "at most 1.3", ratio <= 1.3])
        if {"default", "litellm"} <= figures.keys() and connections == 64:
            ratio = figures["default"]["rate"] / figures["litellm"]["rate"]
            what = f"Throughput at the default rate ÷ LiteLLM's ({where})"
            rows.append([what, f"{ratio:.1f}", "at least 70", ratio >= 70])
        if "default" in figures and connections == 64:
            cpu, what = figures["default"]["probe_cpu"], f"CPU per probe, ms ({where})"
            rows.append([what, f"{cpu:.1f}", "at most 10", 0 < cpu <= 10])
        if "default" in figures and connections == 1:
            p99, what = figures["default"]["p99"], f"Added p99 at the default rate, ms ({where})"
            rows.append([what, f"{p99:.2f}", "under 1", p99 < 1])
        if {"default", "litellm"} <= figures.keys() and connections == 1:
            ratio = figures["default"]["p50"] / figures["litellm"]["p50"]
            what = f"Added p50 at the default rate ÷ LiteLLM's ({where})"
            rows.append([what, f"{ratio:.3f}", "under 0.05", ratio < 0.05])
    if counts:
        share = counts["probes"] / counts["requests"]
        what = f"Share probed, of {counts['requests']:,} (skipped: {contenders.skips(counts)})"
        rows.append([what, f"{share:.2%}", "at least 1.8%", share >= 0.018])
    return tables.targets("Overhead against its targets", rows) if rows else True


async def main(options):
    print(tables.machine(), f"Median of {options.rounds} rounds of {options.seconds:g} s.")
    with ExitStack() as stack:
        upstream = stack.enter_context(contenders.provider())
        names = [name for name in TITLES if name == "direct" or name in options.only]
        gateways = {name: stack.enter_context(start(name, upstream, options)) for name in names}
        for gateway, mode in product(gateways.values(), options.modes):
            await one_round(gateway, mode, 4, 1)  # to warm up
        results = {}
        for case in product(options.modes, options.connections):
            results[case] = await compare(gateways, *case, options)
            show(results[case], *case)
        return judge(results, gateways["default"].counts() if "default" in gateways else None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=TITLES, default=list(TITLES)[:6])
    parser.add_argument("--connections", nargs="+", type=int, default=[1, 64, 512])
    modes = ["plain", "streamed"]
    parser.add_argument("--modes", nargs="+", choices=modes, default=modes)
    parser.add_argument("--seconds", type=float, default=2, help="of each round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--litellm-env",
        type=Path,
        default=Path.home() / ".cache/whoasks/litellm",
        help="a virtual environment, which is made if it is missing",
    )
    sys.exit(not run(main(parser.parse_args())))
