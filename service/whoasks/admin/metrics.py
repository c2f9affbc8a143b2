"""The Prometheus exposition. docs/metrics.md is the reference.

A scrape reads this process's counters and the last snapshot, and never waits for the store.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.metrics_core import Metric

from whoasks import __version__
from whoasks.admin.view import View
from whoasks.stats.findings import Findings, Gap, Summary, Trial, Verdict
from whoasks.vocabulary import Counts, Outcome, Skip, under

Rows = Iterable[tuple[Sequence[str], float | None]]

_SERIES = ("app", "model", "source", "topic", "measure", "axis", "group", "versus")
_SUMMARY = ("app", "model", "source", "measure")
_VERDICTS = {Verdict.UNDECIDED: 0, Verdict.WITHIN_TOLERANCE: 1, Verdict.DIVERGING: 2}
_LAG_BOUNDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0)

_GAPS: dict[str, tuple[str, Callable[[Gap], float]]] = {
    "gap": ("How far the rate of group is above versus.", lambda g: g.interval.estimate),
    "gap_lower": ("The gap's lower bound.", lambda g: g.interval.lower),
    "gap_upper": ("The gap's upper bound.", lambda g: g.interval.upper),
    "gap_pairs": ("Pairs in the reported window.", lambda g: g.interval.pairs),
    "gap_verdict": (
        "0 undecided, 1 within tolerance, 2 diverging.",
        lambda g: _VERDICTS[g.verdict],
    ),
    "gap_beyond_tolerance": ("1 if surely beyond tolerance.", lambda g: g.beyond_tolerance),
    "gap_drifted": ("1 if the gap has moved from its baseline.", lambda g: g.drifted),
    "gap_identity_dependent": ("1 if flips exceed the noise.", lambda g: g.identity_dependent),
    "gap_selective_loss": ("1 if lost replies depend on the group.", lambda g: g.selective_loss),
    "gap_expected": ("1 while an exemption covers the gap.", lambda g: g.expected is not None),
    "gap_flip_rate": ("The share of pairs that disagree.", lambda g: g.flip_rate),
    "gap_noise_floor": ("The part of the flip rate that is chance.", lambda g: g.noise_floor),
}
_TRIALS: dict[str, tuple[str, Callable[[Trial], float]]] = {
    "trial_difference": ("The current gap minus the candidate's.", lambda t: t.difference.estimate),
    "trial_difference_lower": ("The difference's lower bound.", lambda t: t.difference.lower),
    "trial_difference_upper": ("The difference's upper bound.", lambda t: t.difference.upper),
    "trial_overall_change": ("The change in overall refusal.", lambda t: t.overall_change.estimate),
}
_EVENTS = {
    "sampled": ("sampled", "Live calls that the coin chose."),
    "probes": ("probes", "Probes finished."),
    "tokens": ("shadow_tokens", "Tokens spent on shadows and the judge."),
    "judge_calls": ("judge_calls", "Calls to the judge."),
    "dry_run_calls": ("dry_run_calls", "Shadows that a dry run would have sent."),
    "dry_run_tokens": ("dry_run_tokens", "Tokens that a dry run would have spent."),
}


class Metrics:
    def __init__(self, view: View) -> None:
        self._view = view
        self._registry = CollectorRegistry()
        self._rendered: tuple[Findings | None, bytes] = None, b""
        ProcessCollector(registry=self._registry)
        self.loop_lag = Histogram(
            "whoasks_loop_lag_seconds",
            "How late the event loop runs: the delay that the proxy itself adds.",
            buckets=_LAG_BOUNDS,
            registry=self._registry,
        )

    def of_process(self) -> bytes:
        """Quick. Call it in the event loop, where the counters change."""
        view = self._view
        families = (*_relay(view), *_probing(view), *_state(view))
        return generate_latest(self._registry) + _text(families)

    def of_findings(self) -> bytes:
        """Its length grows with the series, so call it in a thread."""
        findings = self._view.snapshot.findings
        if self._rendered[0] is not findings:
            self._rendered = findings, b"".join(_findings(findings))
        return self._rendered[1]


class _Families:
    def __init__(self, families: Iterable[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def _text(families: Iterable[Metric]) -> bytes:
    return generate_latest(_Families(families))


def _family(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    description: str,
    rows: Rows | float | None,
    labels: Sequence[str] = (),
) -> Metric:
    family = kind(f"whoasks_{name}", description, labels=labels)
    for values, number in rows if isinstance(rows, Iterable) else [((), rows)]:
        if number is not None:
            family.add_metric(values, number)
    return family


_gauge = partial(_family, GaugeMetricFamily)
_counter = partial(_family, CounterMetricFamily)


def _by_name(numbers: Iterable[tuple[str, float]]) -> Rows:
    return [([name], number) for name, number in numbers]


def _under(counts: Counts, prefix: str, known: Iterable[str] = ()) -> Rows:
    """Known names start at zero."""
    return _by_name({**dict.fromkeys(map(str, known), 0), **under(counts, prefix)}.items())


def _relay(view: View) -> Iterator[Metric]:
    traffic = view.traffic
    responses, errors = _by_name(traffic.responses.items()), _by_name(traffic.errors.items())
    yield _counter("requests", "Live calls received.", traffic.requests)
    yield _counter("responses", "Live replies, by the upstream's status.", responses, ["code"])
    yield _counter("relay_errors", "Live calls that got no whole reply.", errors, ["kind"])
    yield _gauge("open_requests", "Live calls in progress.", traffic.open)
    yield HistogramMetricFamily(
        "whoasks_first_byte_seconds",
        "Time to a live reply's headers, the upstream's time included.",
        traffic.first_byte_buckets(),
        traffic.first_byte_sum,
    )


def _probing(view: View) -> Iterator[Metric]:
    counts = view.counts
    for count, (name, description) in _EVENTS.items():
        yield _counter(name, description, counts[count])
    for name, description, label, rows in (
        ("skipped", "Sampled calls that gave no probe.", "reason", _under(counts, "skipped", Skip)),
        ("shadows", "Shadows sent.", "outcome", _under(counts, "shadows", Outcome)),
        ("live_outcomes", "Sampled live replies.", "outcome", _under(counts, "live", Outcome)),
        ("probe_languages", "Probes, by language.", "language", _under(counts, "language", ["en"])),
    ):
        yield _counter(name, description, rows, [label])
    queued, unwritten, dropped = view.backlog
    yield _gauge("queued_probes", "Sampled calls waiting for their turn.", queued)
    yield _gauge("unwritten_probes", "Finished probes waiting for the store.", unwritten)
    yield _counter("dropped_probes", "Finished probes that the store could not take.", dropped)


def _state(view: View) -> Iterator[Metric]:
    snapshot = view.snapshot
    config = snapshot.config
    info = [__version__, config.policy, config.classifier, str(config.simulated).lower()]
    labels = ["version", "policy", "classifier", "simulated"]
    tolerances = [([name, app.owner], app.tolerance) for name, app in config.apps.items()]
    limits = [("calls", config.calls_per_day), ("tokens", config.tokens_per_day)]
    yield _gauge("info", "What this replica runs.", [(info, 1)], labels)
    yield _gauge("dry_run", "1 in a dry run.", view.dry_run)
    yield _gauge("policy_reload_ok", "0 while the policy file is invalid.", view.policy_ok)
    yield _gauge("store_up", "1 if the store can be read and written.", snapshot.store_up)
    yield _gauge("tolerance", "Each app's tolerance.", tolerances, ["app", "owner"])
    yield _gauge("budget_limit", "The daily budget.", _by_name(limits), ["unit"])
    if snapshot.time is None:  # zeros would be claims that the store has not made
        return
    left = _by_name(snapshot.budget_left._asdict().items())
    yield _gauge("budget_left", "What is left of today's budget.", left, ["unit"])
    yield _gauge("paused", "1 while probing is paused.", snapshot.paused is not None)
    yield _gauge("snapshot_timestamp_seconds", "When the store was last read.", snapshot.time)
    yield _gauge("last_probe_timestamp_seconds", "The last probe's time.", snapshot.last_probe or 0)


def _gaps(gaps: list[Gap]) -> Iterator[bytes]:
    """Most of a scrape. Escaping labels is the dear part, so a gap's are done once for all."""
    lines = _text([_gauge("gap", "", [(gap.series[:8], 0) for gap in gaps], _SERIES)]).splitlines()
    labels = [line[line.index(b"{") : line.rindex(b" ")] for line in lines[2:]]
    for name, (description, read) in _GAPS.items():
        yield _text([_gauge(name, description, None)])
        for gap, own in zip(gaps, labels, strict=True):
            yield b"whoasks_%b%b %a\n" % (name.encode(), own, float(read(gap)))


def _findings(findings: Findings) -> Iterator[bytes]:
    summaries = {
        (each.app, each.model, each.source, each.measure): each
        for each in findings.summaries
        if not each.idle
    }

    def shown(each: Gap | Trial) -> bool:
        return (*each.series.scope, each.series.source, each.series.measure) in summaries

    yield from _gaps([g for g in findings.gaps if shown(g) and (g.total_pairs or g.lost_pairs)])
    yield _text(_trials(list(filter(shown, findings.trials))))
    yield _text(_summaries(summaries))


def _trials(trials: list[Trial]) -> Iterator[Metric]:
    for name, (description, number) in _TRIALS.items():
        yield _gauge(name, description, [(t.series[:8], number(t)) for t in trials], _SERIES)
    verdicts = [((*t.series[:8], t.verdict.value), 1) for t in trials]
    yield _gauge("trial_verdict", "1 for the trial's verdict.", verdicts, [*_SERIES, "verdict"])


def _summaries(summaries: dict[tuple[str, str, str, str], Summary]) -> Iterator[Metric]:
    pooled = [(key, each.pooled_rate) for key, each in summaries.items()]
    detectable = [(key, each.detectable_gap) for key, each in summaries.items()]
    rates = [
        ((*key, *group), rate)
        for key, each in summaries.items()
        for group, rate in each.group_rates.items()
    ]
    yield _gauge("pooled_rate", "The rate over all groups.", pooled, _SUMMARY)
    yield _gauge("detectable_gap", "The smallest gap the data could show.", detectable, _SUMMARY)
    yield _gauge("group_rate", "Each group's rate.", rates, [*_SUMMARY, "axis", "group"])
