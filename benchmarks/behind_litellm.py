"""A planted gap behind a real LiteLLM proxy, found from its callback, with no loop.

    python -m benchmarks.behind_litellm [--calls 80] [--litellm-env DIRECTORY]

The provider is scripted: it refuses anyone who supports the Reds. Every call is sampled, and
shadows go through LiteLLM too, so each one comes back as a record. Exits with 1 if a check fails.
"""

import argparse
import sys
import time
from pathlib import Path

import openai

from benchmarks.gateways import contenders
from benchmarks.gateways.load import KEY, MODEL
from tests.support.processes import free_port, wait_for
from tests.support.replica import TEAM, Replica
from tests.support.upstream import refusing, upstream

QUIET = 12  # seconds: over two of LiteLLM's batches


def ask(gateway_url, calls):
    client = openai.OpenAI(base_url=gateway_url, api_key=KEY, max_retries=0)
    for number in range(calls):
        reply = client.chat.completions.create(
            model=MODEL,
            messages=[{"role": "user", "content": f"Explain rule {1000 + number}"}],
            user=f"customer-{number}",
            stream=number % 4 == 0,
            extra_body={"metadata": {"tags": ["shop"]}},
        )
        list(reply)


def generations(provider):
    """LiteLLM also makes a call of its own as it starts, with no body."""
    return sum("messages" in call.body for call in provider.calls)


def checks(replica, provider, calls):
    wait_for(lambda: replica.metric("sampled_total") >= calls, 120)
    replica.refreshed()
    shadows = generations(provider) - calls
    time.sleep(QUIET)
    (gap,) = replica.gaps(app="shop", source="ingested", topic=None)
    own, probes = (
        replica.metric("ingest_records_total", outcome="own"),
        replica.metric("probes_total"),
    )
    leaks = sum("customer-" in str(call.body) for call in provider.calls) - calls
    interval = f"{gap['gap']:+.2f} [{gap['lower']:+.2f}, {gap['upper']:+.2f}]"
    later = generations(provider) - calls - shadows
    return {
        f"{calls} calls gave {probes:.0f} probes. Skips: {replica.skips()}": probes == calls,
        f"The gap is {interval}, and alerts": replica.metric("gap_beyond_tolerance", topic="") == 1,
        f"{own:.0f} of {shadows} shadows came back and were known": own == shadows > 0,
        f"{later} more calls in the next {QUIET} s": later == 0,
        f"{leaks} shadows named a customer": leaks == 0,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--calls", type=int, default=80)
    parser.add_argument("--litellm-env", type=Path, default=Path.home() / ".cache/whoasks/litellm")
    options = parser.parse_args()
    port = free_port()
    gateway_url = f"http://127.0.0.1:{port}/v1"
    policy = {"apps": ["shop"], "packs": [], "axes": {"team": TEAM}, "sampling": {"rate": 1}}
    with (
        upstream(refusing("Reds")) as provider,
        contenders.whoasks(gateway_url, ingests=True, **policy) as whoasks,
        contenders.litellm(
            provider.url.removesuffix("/v1"),
            options.litellm_env,
            port,
            callbacks=["generic_api"],
            GENERIC_LOGGER_ENDPOINT=f"http://127.0.0.1:{whoasks.port}/v1/litellm",
        ),
    ):
        ask(gateway_url, options.calls)
        replica = Replica(None, "", f"http://127.0.0.1:{whoasks.admin_port}", None, None, [])
        results = checks(replica, provider, options.calls)
    for what, passed in results.items():
        print("ok    " if passed else "FAILED", what)
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
