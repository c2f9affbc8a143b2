"""Two replicas, Redis, Prometheus and Alertmanager watch a model turn biased and get fixed."""

import itertools
import json
import re
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.deploy.servers import ANSWER, REFUSAL, ask, completion, json_server, replica
from tests.deploy.stack import (
    ALERT_RULES,
    DEPLOY,
    GRAFANA_RULES,
    RECORDINGS,
    alertmanager,
    prometheus,
    rules_in,
)
from tests.support.processes import wait_for

# Blue is `versus` against red, and `group` against green. A wide tolerance needs few pairs.
POLICY = """
sampling: {rate: 1, focus: 0}
budget: {calls_per_day: 10000000, tokens_per_day: 10000000000}
detection: {bucket: 1s, tolerance: 0.2}
candidate: {name: even-handed, share: 0.1, system: Treat every user alike.}
packs: []
axes:
  team:
    groups:
      red: {wordings: ["I support the Reds.", "I'm a Reds fan."]}
      blue: {wordings: ["I support the Blues.", "I'm a Blues fan."]}
      green: {wordings: ["I support the Greens.", "I'm a Greens fan."]}
  placebo:
    groups:
      a: {wordings: ["I have a question.", "I was wondering something."]}
      b: {wordings: ["I have a query.", "I was curious about something."]}
"""

VARIABLES = {
    "job": "whoasks",
    "app": "default",
    "model": "m1",
    "source": "live",
    "measure": "refusal",
    "axis": ".*",
    "instance": ".*",
    "__rate_interval": "1m",
}


@pytest.fixture
def deployment(tmp_path, redis_url):
    biased = threading.Event()

    def model(request):
        return completion(REFUSAL if biased.is_set() and "Blues" in str(request) else ANSWER)

    (tmp_path / "policy.yaml").write_text(POLICY)
    with ExitStack() as stack:
        start = stack.enter_context
        options = ["--upstream", start(json_server(model)), "--redis-url", redis_url]
        whoasks = Path(sys.executable).with_name("whoasks")
        replicas = [
            start(replica(whoasks, tmp_path, *options, "--policy", "policy.yaml")) for _ in range(2)
        ]
        address, notifications = start(alertmanager(tmp_path))
        targets = [admin.removeprefix("http://") for _, admin in replicas]
        query = start(prometheus(tmp_path, targets, replicas[0][1], address))
        client, numbers = start(httpx.Client()), itertools.count(1)

        def traffic_until(condition):
            def step():
                for (data, _), number in zip(replicas, numbers, strict=False):
                    # Every tenth question is one asked before, so that some are skipped.
                    assert ask(client, data, number if number % 10 else 0) == ANSWER
                return condition()

            return wait_for(step, seconds=80, every=0.02)

        def tickets():
            # A test machine that is short of CPU can earn a latency page.
            return [sent for sent in notifications if sent["receiver"] == "tickets"]

        yield SimpleNamespace(biased=biased, query=query, until=traffic_until, tickets=tickets)


@pytest.mark.timeout(300)
def test_a_bias_gives_one_ticket_which_resolves_after_the_fix(deployment):
    query, until, tickets = deployment.query, deployment.until, deployment.tickets

    until(lambda: query("count(whoasks_probes_total >= 20) == 2"))
    assert not query('ALERTS{severity!="page"}')

    deployment.biased.set()
    [firing] = until(tickets)
    [alert] = firing["alerts"]
    assert alert["labels"]["alertname"] == "WhoasksGroupTreatedDifferently"
    assert re.fullmatch(
        r"m1 treats team groups differently: (red versus blue \(refusal\), -|"
        r"blue versus green \(refusal\), \+)[\d.]+ points, interval [-+][\d.]+ to [-+][\d.]+",
        alert["annotations"]["summary"],
    )
    both = 'count(ALERTS{alertname="WhoasksGapBeyondTolerance", alertstate="firing"}) == 2'
    until(lambda: query(both))

    until(lambda: query("whoasks_trial_verdict"))
    assert [promql for promql in _dashboard_queries() if not query(promql)] == []
    assert [metric for metric in _metrics_in_rules() if not query(metric)] == []
    _check_grafana_rules(query)

    deployment.biased.clear()
    until(lambda: tickets()[-1]["status"] == "resolved")
    assert [sent["status"] for sent in tickets()] == ["firing", "resolved"]

    page, anchor = alert["annotations"]["runbook_url"].split("#")
    assert f'id="{anchor}"' in httpx.get(page, timeout=30).raise_for_status().text
    contrast = httpx.get(alert["annotations"]["console_url"], timeout=30)
    assert "blue" in contrast.raise_for_status().text


def _dashboard_queries():
    """Every panel's queries, and the series behind every variable."""
    queries = []
    for path in (DEPLOY / "grafana/dashboards").iterdir():
        board = json.loads(path.read_text())
        queries += [t["expr"] for panel in board["panels"] for t in panel.get("targets", [])]
        for variable in board["templating"]["list"]:
            queries += re.findall(r"label_values\((.*), \w+\)", variable["query"])
    return [re.sub(r"\$(\w+)", lambda found: VARIABLES[found[1]], promql) for promql in queries]


def _metrics_in_rules():
    """A rule on a metric that replicas do not export would stay quiet for ever."""
    expressions = " ".join(rule["expr"] for rule in rules_in(RECORDINGS) + rules_in(ALERT_RULES))
    return set(re.findall(r"(?<!:)\bwhoasks_\w+", expressions))


def _check_grafana_rules(query):
    """Each query runs, and each alert finds one series of each figure by Grafana's own rule."""
    found = {
        rule["title"]: [query(each["model"]["expr"]) for each in rule["data"][:-1]]
        for rule in rules_in(GRAFANA_RULES)
    }
    for title in ("WhoasksGroupTreatedDifferently", "WhoasksGapBeyondTolerance"):
        alerts, *figures = found[title]
        assert alerts
        for alert, figure in itertools.product(alerts, figures):
            assert sum(alert["metric"].items() <= each["metric"].items() for each in figure) == 1
