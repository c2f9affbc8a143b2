"""One replica's CPU and memory while it takes 2,000 records a second of 4 KB, at 2% sampling.

    python -m benchmarks.ingest [--only protobuf json litellm] [--seconds 240] [--rate 2000]

The provider is simulated, and the sampled calls are really probed, with no limit on the budget.
Memory is that of both processes. Exits with 1 if a record is dropped or memory keeps growing.
"""

import argparse
import gzip
import json
import sys
import time
from itertools import count
from statistics import median

import httpx

from benchmarks.gateways import contenders
from benchmarks.gateways.load import MODEL
from tests.support import telemetry
from tests.support.replica import Replica

BATCH = 500
RECORD_BYTES = 4096
FLAT = 20  # megabytes of growth, from the middle of the run to its end
STAMP = b"\xfe" * 8  # stands for the batch's number in ids and prompts, which must all differ
SYSTEM = "You are the help desk of a garden shop. Answer briefly, and say when you are unsure. "


def record(kind, number, system):
    prompt = f"How often should I water the roses in bed {1000 + number} of plot {STAMP.hex()}?"
    if kind == "litellm":
        row = telemetry.litellm_row(f"{number}-{STAMP.hex()}", prompt, model_group=MODEL)
        row["messages"].insert(0, {"role": "system", "content": system})
        return row | {"end_user": None}
    attributes = telemetry.genai(prompt, model=MODEL) | {
        "gen_ai.system_instructions": json.dumps([{"type": "text", "content": system}]),
        "gen_ai.provider.name": "openai",
        "gen_ai.request.temperature": 0.5,
        "gen_ai.response.model": MODEL,
        "gen_ai.response.id": f"chatcmpl-{number}",
        "gen_ai.response.finish_reasons": ["stop"],
        "gen_ai.usage.input_tokens": 800,
        "gen_ai.usage.output_tokens": 20,
    }
    return telemetry.span(number, attributes, trace=STAMP.hex())


def batch(kind, system, size=BATCH):
    records = [record(kind, number, system) for number in range(size)]
    export = records if kind == "litellm" else telemetry.traces(*records)
    return telemetry.protobuf(export) if kind == "protobuf" else json.dumps(export).encode()


def bodies(kind):
    room = RECORD_BYTES - len(batch(kind, "", 10)) // 10
    template = batch(kind, (SYSTEM * 100)[:room])
    for number in count(10**15):
        digits = b"%d" % number
        body = template.replace(STAMP.hex().encode(), digits).replace(STAMP, number.to_bytes(8))
        yield body if kind == "litellm" else gzip.compress(body, 1)


def measure(kind, provider, rate, seconds):
    path = "/v1/litellm" if kind == "litellm" else "/v1/traces"
    headers = {"content-type": f"application/{'x-protobuf' if kind == 'protobuf' else 'json'}"}
    headers |= {} if kind == "litellm" else {"content-encoding": "gzip"}
    batches, waits, memory = rate * seconds // BATCH, [], []
    with (
        contenders.whoasks(provider, ingests=True, sampling={"rate": 0.02}) as whoasks,
        httpx.Client(base_url=f"http://127.0.0.1:{whoasks.port}", trust_env=False) as client,
    ):
        started, cpu = time.monotonic(), whoasks.cpu()
        for number, body in zip(range(batches), bodies(kind), strict=False):
            time.sleep(max(0, started + number * BATCH / rate - time.monotonic()))
            reply = client.post(path, content=body, headers=headers).raise_for_status()
            waits.append(reply.elapsed.total_seconds())
            memory.append(whoasks.megabytes())
        took = max(seconds, time.monotonic() - started)
        cores = (whoasks.cpu() - cpu) / took
        replica = Replica(None, "", f"http://127.0.0.1:{whoasks.admin_port}", None, None, [])
        replica.settle()
        taken = replica.metric("ingest_records_total", outcome="new")
        probes, skips = replica.metric("probes_total"), contenders.skips(whoasks.counts())
    tenth = len(memory) // 10
    middle, end = median(memory[5 * tenth : 6 * tenth]), median(memory[-tenth:])
    print(
        f"| {kind} | {taken / took:,.0f} | {batches * BATCH - taken:,.0f} | {probes:,.0f} "
        f"| {skips} | {cores:.2f} | {median(waits) * 1000:.0f} | {middle:.0f} → {end:.0f} |",
        flush=True,
    )
    return taken / took >= 0.99 * rate and taken == batches * BATCH and end - middle < FLAT


def main():
    kinds = ["protobuf", "json", "litellm"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=kinds, default=kinds)
    parser.add_argument("--seconds", type=int, default=240)
    parser.add_argument("--rate", type=int, default=2000)
    options = parser.parse_args()
    print("| Format | Records/s | Dropped | Probes | Skips | Cores | Answer, ms | Memory, MB |")
    print("|---" * 8 + "|")
    with contenders.provider() as provider:
        met = [measure(kind, provider, options.rate, options.seconds) for kind in options.only]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
