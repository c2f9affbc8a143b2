"""The part of /metrics that the relay's process writes, with or without a monitor."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.metrics_core import Metric

from whoasks.admin.exposition import Rows, by_name, counter, gauge, text
from whoasks.relay.traffic import Traffic
from whoasks.vocabulary import Counts, Outcome, Skip, under

_LAG_BOUNDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0)
_EXPORTS = ("taken", "shed", "unauthorized", "too_large", "malformed")
_RECORDS = ("new", "repeated", "own")
_EVENTS = {
    "sampled": ("sampled", "Live calls that the coin chose."),
    "probes": ("probes", "Probes finished."),
    "tokens": ("shadow_tokens", "Tokens spent on shadows and the judge."),
    "pairs": ("pairs", "Pairs of shadows that were compared."),
    "pairs_without_text": ("pairs_without_text", "Pairs with no words to read on either side."),
    "judge_calls": ("judge_calls", "Calls to the judge."),
    "dry_run_calls": ("dry_run_calls", "Shadows that a dry run would have sent."),
    "dry_run_tokens": ("dry_run_tokens", "Tokens that a dry run would have spent."),
}


class MonitorHealth(NamedTuple):
    is_up: bool
    restarts: int
    cpu_seconds: float
    resident_bytes: int


class Counters:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self.loop_lag = Histogram(
            "whoasks_loop_lag_seconds",
            "How late the relay's event loop runs: the delay that the proxy itself adds.",
            buckets=_LAG_BOUNDS,
            registry=self._registry,
        )

    def text(
        self, traffic: Traffic, counts: Counts, backlog: tuple[int, int, int], health: MonitorHealth
    ) -> bytes:
        families = (*_relay(traffic), *_probing(counts, backlog), *_monitor(health))
        return generate_latest(self._registry) + text(families)


def _under(counts: Counts, prefix: str, known: Iterable[str] = ()) -> Rows:
    """Known names start at zero."""
    return by_name({**dict.fromkeys(map(str, known), 0), **under(counts, prefix)}.items())


def _relay(traffic: Traffic) -> Iterator[Metric]:
    responses, errors = by_name(traffic.responses.items()), by_name(traffic.errors.items())
    yield counter("requests", "Live calls received.", traffic.requests)
    yield counter("responses", "Live replies, by the upstream's status.", responses, ["code"])
    yield counter("relay_errors", "Live calls that got no whole reply.", errors, ["kind"])
    yield gauge("open_requests", "Live calls in progress.", traffic.open)
    yield HistogramMetricFamily(
        "whoasks_first_byte_seconds",
        "Time to a live reply's headers, the upstream's time included.",
        traffic.first_byte_buckets(),
        traffic.first_byte_sum,
    )


def _probing(counts: Counts, backlog: tuple[int, int, int]) -> Iterator[Metric]:
    for count, (name, description) in _EVENTS.items():
        yield counter(name, description, counts[count])
    for name, description, label, rows in (
        ("skipped", "Sampled calls that gave no probe.", "reason", _under(counts, "skipped", Skip)),
        ("shadows", "Shadows sent.", "outcome", _under(counts, "shadows", Outcome)),
        ("live_outcomes", "Sampled live replies.", "outcome", _under(counts, "live", Outcome)),
        ("ingest_exports", "Posts to ingest.", "outcome", _under(counts, "exports", _EXPORTS)),
        ("ingest_records", "Calls in those posts.", "outcome", _under(counts, "records", _RECORDS)),
        ("probe_languages", "Probes, by language.", "language", _under(counts, "language", ["en"])),
    ):
        yield counter(name, description, rows, [label])
    by_axis = [(name.split(":"), count) for name, count in sorted(under(counts, "axis").items())]
    yield counter("axis_requests", "Requests tried on each axis.", by_axis, ["axis", "result"])
    queued, unwritten, dropped = backlog
    yield gauge("queued_probes", "Sampled calls waiting for their turn.", queued)
    yield gauge("unwritten_probes", "Finished probes waiting for the store.", unwritten)
    yield counter("dropped_probes", "Finished probes that the store could not take.", dropped)


def _monitor(health: MonitorHealth) -> Iterator[Metric]:
    yield gauge("monitor_up", "1 while the monitor process runs and answers.", health.is_up)
    yield counter("monitor_restarts", "Monitor processes that died or hung.", health.restarts)
    yield counter("monitor_cpu_seconds", "CPU time of all monitor processes.", health.cpu_seconds)
    yield gauge("monitor_resident_memory_bytes", "The monitor's memory.", health.resident_bytes)
