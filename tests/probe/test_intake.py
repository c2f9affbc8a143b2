"""The monitor's queue. tests/faults/test_limits.py fills it with bytes, through a real replica."""

from collections import Counter
from types import SimpleNamespace

import pytest

from whoasks.probe.backoff import Backoff
from whoasks.probe.intake import Intake
from whoasks.relay.tap import Exchange


@pytest.mark.parametrize(("seconds_per_probe", "all_probed"), [(0.01, True), (2, False)])
def test_a_burst_waits_only_if_probes_can_clear_it(monkeypatch, seconds_per_probe, all_probed):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("whoasks.probe.intake.time", clock)
    counts = Counter()
    intake = Intake(counts, Backoff())

    def burst(calls):
        for _ in range(calls):
            intake.add(Exchange())
        while not intake.queue.empty():
            clock.now += seconds_per_probe
            intake.queue.get_nowait().end(None)

    burst(20)  # shows how quick probes are
    burst(3000)
    assert counts["probes"] + counts["skipped:queue_full"] == 3020
    assert (counts["probes"] == 3020) == all_probed
    assert counts["probes"] >= 1000

    burst(20_000)  # no speed admits this, and what it turns away takes no room afterwards
    skipped = counts["skipped:queue_full"]
    assert skipped > 15_000
    burst(1000)
    assert counts["skipped:queue_full"] == skipped
