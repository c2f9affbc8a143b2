"""Writing metrics in Prometheus's text format."""

from collections.abc import Iterable, Sequence
from functools import partial

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.metrics_core import Metric

Rows = Iterable[tuple[Sequence[str], float | None]]


class _Families:
    def __init__(self, families: Iterable[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def text(families: Iterable[Metric]) -> bytes:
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


gauge = partial(_family, GaugeMetricFamily)
counter = partial(_family, CounterMetricFamily)


def by_name(numbers: Iterable[tuple[str, float]]) -> Rows:
    return [([name], number) for name, number in numbers]
