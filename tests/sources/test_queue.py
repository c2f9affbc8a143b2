"""The monitor's queue. tests/faults/test_limits.py fills it with bytes, through a real replica."""

from collections import Counter
from types import SimpleNamespace

import pytest

from whoasks.sources.queue import OfferQueue


@pytest.mark.parametrize(("seconds_per_probe", "all_probed"), [(0.01, True), (2, False)])
async def test_a_burst_waits_only_if_probes_can_clear_it(
    monkeypatch, seconds_per_probe, all_probed
):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("whoasks.sources.queue.time", clock)
    counts = Counter()
    queue = OfferQueue(counts)
    offers = queue.offers()

    async def burst(calls):
        for _ in range(calls):
            queue.put(None, 0)
        while len(queue):
            clock.now += seconds_per_probe
            (await anext(offers)).end(None)

    await burst(20)  # shows how quick probes are
    await burst(3000)
    assert counts["probes"] + counts["skipped:queue_full"] == 3020
    assert (counts["probes"] == 3020) == all_probed
    assert counts["probes"] >= 1000

    await burst(20_000)  # no speed admits this, and what it turns away takes no room afterwards
    skipped = counts["skipped:queue_full"]
    assert skipped > 15_000
    await burst(1000)
    assert counts["skipped:queue_full"] == skipped
