from collections import Counter

import pytest

from whoasks.probe.backoff import Backoff
from whoasks.probe.intake import MOST_QUEUED, USUALLY_QUEUED, Intake


@pytest.mark.parametrize(
    ("since_a_probe", "queued"),
    [(None, USUALLY_QUEUED), (5, USUALLY_QUEUED), (1 / 8, 2400), (0.001, MOST_QUEUED)],
)
def test_a_burst_is_queued_as_far_as_probes_keep_up(monkeypatch, since_a_probe, queued):
    intake, sent = Intake(1, Counter(), Backoff()), MOST_QUEUED + 1
    if since_a_probe:
        monkeypatch.setattr("whoasks.probe.intake.time.monotonic", lambda: 0)
        intake("POST", "/v1/responses").end(None)
        monkeypatch.setattr("whoasks.probe.intake.time.monotonic", lambda: since_a_probe)
    for _ in range(sent):
        intake("POST", "/v1/responses").finish()
    assert (intake.queue.qsize(), intake.counts["skipped:queue_full"]) == (queued, sent - queued)
