"""Which file each generated thing goes in."""

import json

import yaml

from deploy.generator import grafana_rules
from deploy.generator.fairness import fairness
from deploy.generator.operations import operations
from deploy.generator.prometheus_rules import alert_groups, recording_groups
from whoasks.vocabulary import Json

_HEADER = "# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.\n"


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _yaml(document: Json) -> str:
    return _HEADER + yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=1000)


def generated() -> dict[str, str]:
    """Each file's text, by its path under deploy/."""
    operator_rules = {
        "apiVersion": "monitoring.coreos.com/v1",
        "kind": "PrometheusRule",
        "metadata": {"name": "whoasks"},
        "spec": {"groups": recording_groups() + alert_groups()},
    }
    return {
        "prometheus/recordings.yml": _yaml({"groups": recording_groups()}),
        # A folder of alerts/ has a file for each engine, and only one of the two holds rules.
        "alerts/by-prometheus/prometheus.yml": _yaml({"groups": alert_groups()}),
        "alerts/by-prometheus/grafana.yml": _yaml(grafana_rules.withdrawn()),
        "alerts/by-grafana/prometheus.yml": _yaml({"groups": []}),
        "alerts/by-grafana/grafana.yml": _yaml(grafana_rules.provisioned()),
        "grafana/dashboards/fairness.json": json.dumps(fairness(), indent=1) + "\n",
        "grafana/dashboards/operations.json": json.dumps(operations(), indent=1) + "\n",
        "kubernetes/monitoring/rules.yaml": _yaml(operator_rules),
    }
