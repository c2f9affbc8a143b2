"""A replica's running totals. They live in the relay's process, so they outlast any monitor."""

import time
from collections import Counter
from uuid import uuid4

from whoasks.relay.traffic import Traffic
from whoasks.server.messages import Coverage, Report
from whoasks.vocabulary import Counts, Skip, under


class Ledger:
    """Counts are named "sampled", "probes", "calls", "tokens", "money", "judge_calls",
    "dry_run_calls", "dry_run_tokens", "dry_run_money", "skipped:REASON", "shadows:OUTCOME",
    "live:OUTCOME" and "language:CODE". Money is in millionths.
    The store's coverage has the same names, and "requests" and "seconds" (of replicas running).
    Ingesting adds "exports:OUTCOME" and "records:OUTCOME", and its calls to "requests".
    """

    def __init__(self) -> None:
        self.settled: Counts = Counter()  # by the relay's process, and by monitors that have ended
        self.report = Report(Counter())  # the current monitor's latest
        self.handed_over = 0  # samples, to the current monitor
        self._earlier_dropped = 0
        self._earlier_cpu = 0.0
        self._started = time.monotonic()
        self._covered: Counts = Counter()
        self._unconfirmed: Coverage | None = None

    @property
    def counts(self) -> Counts:
        return self.settled + self.report.counts

    @property
    def backlog(self) -> tuple[int, int, int]:
        """Probes that are queued, waiting for the store, and dropped while waiting."""
        queued, unwritten, dropped = self.report.backlog
        return queued, unwritten, self._earlier_dropped + dropped

    @property
    def monitor_cpu_seconds(self) -> float:
        return self._earlier_cpu + self.report.cpu_seconds

    def monitor_ended(self) -> None:
        """Keep its totals, and count every sample that it had not finished as skipped."""
        counts, (_, unwritten, dropped), cpu_seconds = self.report
        taken = self.handed_over + counts["sampled"]  # a schedule samples inside the monitor
        finished = counts["probes"] + under(counts, "skipped").total()
        self.settled.update(counts)
        self.settled[f"skipped:{Skip.MONITOR_DOWN}"] += taken - finished
        self._earlier_dropped += unwritten + dropped
        self._earlier_cpu += cpu_seconds
        self.report, self.handed_over = Report(Counter()), 0

    def next_coverage(self, last_written: str, traffic: Traffic) -> Coverage:
        """The same batch until a monitor says that it is written, so none is lost or doubled."""
        if self._unconfirmed and self._unconfirmed.id != last_written:
            return self._unconfirmed._replace(is_retry=True)
        seconds = int(time.monotonic() - self._started)
        totals = self.counts + Counter(requests=traffic.requests, seconds=seconds)
        self._unconfirmed = Coverage(uuid4().hex, totals - self._covered)
        self._covered = totals
        return self._unconfirmed
