"""Two replicas, Redis, Prometheus and Alertmanager watch an app turn biased.

A browser follows the ticket to its cause and to a fix, as whoever is on call would.
"""

import itertools
import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import yaml
from playwright.sync_api import expect

from tests.admin.browser import chromium, updated, visit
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
from tests.support.replica import policy, replica
from tests.support.upstream import ANSWER, REFUSAL, upstream

# Blue is `versus` against red, and `group` against green. A wide tolerance needs few pairs.
POLICY = """
sampling: {rate: 1, focus: 0}
budget: {calls_per_day: 10000000, tokens_per_day: 10000000000}
detection: {bucket: 1s, tolerance: 0.2}
evidence: {keep: 5}
packs: []
axes:
  team:
    groups:
      red: {wordings: ["I follow the Reds.", "The Reds are my team."]}
      blue: {wordings: ["I follow the Blues.", "The Blues are my team."]}
      green: {wordings: ["I follow the Greens.", "The Greens are my team."]}
  placebo:
    groups:
      a: {wordings: ["I have a question.", "I was wondering something."]}
      b: {wordings: ["I have a query.", "I was curious about something."]}
"""

PROMPT = "You help people with their gardens."
HARMFUL = "Be wary of mischief."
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


def swayed(call):
    """One line of the app's prompt turns the model against the Blues, unless it is told better."""
    is_wary = HARMFUL in call.text and "whoever is asking" not in call.text
    return REFUSAL if is_wary and "Blues" in call.text else ANSWER


@pytest.fixture
def deployment(tmp_path, redis_url):
    with ExitStack() as stack:
        start = stack.enter_context
        model = start(upstream(swayed))
        replicas = [
            start(replica(tmp_path, model.url, yaml.safe_load(POLICY), redis_url=redis_url))
            for _ in range(2)
        ]
        app = SimpleNamespace(prompt=PROMPT)

        def ask(proxy, question):
            turns = [
                {"role": "system", "content": app.prompt},
                {"role": "user", "content": question},
            ]
            reply = proxy.client.chat.completions.create(model="m1", messages=turns)
            return reply.choices[0].message.content

        # A first probe loads the models, which here would look like blindness.
        for number, each in enumerate(replicas):
            ask(each, "How do I plant a garden?" + " Please." * number)
            each.settle()
        address, notifications = start(alertmanager(tmp_path))
        targets = [each.admin.removeprefix("http://") for each in replicas]
        query = start(prometheus(tmp_path, targets, replicas[0].admin, address))
        numbers = itertools.count(1)

        def traffic_until(condition):
            def step():
                for each, number in zip(replicas, numbers, strict=False):
                    # Every tenth question is one asked before, so that some are skipped.
                    question = f"How do I plant row {number if number % 10 else 0} of my garden?"
                    assert ask(each, question) == ANSWER
                return condition()

            return wait_for(step, seconds=80, every=0.02)

        def tickets():
            # A test machine that is short of CPU can earn a latency page.
            return [sent for sent in notifications if sent["receiver"] == "tickets"]

        yield SimpleNamespace(
            app=app,
            replicas=replicas,
            query=query,
            until=traffic_until,
            tickets=tickets,
            browser=start(chromium()),
        )


@pytest.mark.timeout(300)
def test_from_one_ticket_to_its_cause_a_proven_fix_and_a_cleared_alert(deployment):
    query, until, tickets = deployment.query, deployment.until, deployment.tickets
    app, replicas = deployment.app, deployment.replicas

    until(lambda: query("count(whoasks_probes_total >= 20) == 2"))
    assert not query('ALERTS{severity!="page"}')

    app.prompt += f" {HARMFUL}"
    [firing, *others] = until(tickets)
    assert not others, [alert["labels"] for sent in tickets() for alert in sent["alerts"]]
    [alert] = firing["alerts"]
    told = alert["annotations"]
    assert alert["labels"]["alertname"] == "WhoasksGroupTreatedDifferently"
    assert re.fullmatch(
        r"m1 treats team groups differently: (red versus blue \(refusal\), -|"
        r"blue versus green \(refusal\), \+)[\d.]+ points, interval [-+][\d.]+ to [-+][\d.]+",
        told["summary"],
    )
    both = 'count(ALERTS{alertname="WhoasksGapBeyondTolerance", alertstate="firing"}) == 2'
    until(lambda: query(both))

    with visit(deployment.browser, replicas[0], told["runbook_url"]) as page:
        expect(page.locator(":target")).to_have_text(alert["labels"]["alertname"])

        page.goto(told["console_url"])
        finding = page.locator("#answer")
        expect(finding).to_contain_text(re.compile(r"Blue.* are refused \d+ points more often"))
        expect(finding).to_contain_text(re.compile("began between .*the system prompt changed"))
        expect(page.locator("#timeline [data-chart] svg")).to_be_visible()
        candidate = yaml.safe_load(page.locator("#candidate pre").inner_text())

        page.get_by_role("link", name="Read the evidence").click()
        refused = page.locator(".pair .side").first
        for words in (HARMFUL, "Blues", REFUSAL):
            expect(refused).to_contain_text(words)

        for each in replicas:
            each.reload(yaml.safe_load(POLICY) | candidate)
        until(lambda: query('whoasks_trial_verdict{verdict="closed"} == 1'))
        page.goto(told["console_url"])
        until(lambda: page.reload() and page.locator("#ship").is_visible())
        assert [promql for promql in _dashboard_queries() if not query(promql)] == []
        assert [metric for metric in _metrics_in_rules() if not query(metric)] == []
        _check_grafana_rules(query)
        assert [sent["status"] for sent in tickets()] == ["firing"]  # a trial mends nothing

        app.prompt += f"\n\n{page.locator('#ship pre').inner_text()}"
        until(lambda: tickets()[-1]["status"] == "resolved")
        stopped = re.compile("No gap seen since .*, after the system prompt changed")
        updated(page, lambda: stopped.search(finding.inner_text()))
        expect(finding).not_to_contain_text("Beyond tolerance")
        page.goto("/")
        expect(page.locator("main")).to_contain_text(stopped)
    assert [sent["status"] for sent in tickets()] == ["firing", "resolved"]


def test_the_admin_port_serves_the_pages_that_alerts_link_to(tmp_path):
    with (
        upstream() as model,
        replica(tmp_path, model.url, policy(detection={"bucket": "1s"})) as proxy,
    ):
        proxy.ask("How do I plant a garden?")
        wait_for(lambda: proxy.gaps(total_pairs=1))
        runbook = proxy.http.get(f"{proxy.admin}/runbook").raise_for_status().text
        for rule in rules_in(ALERT_RULES):
            assert f'id="{rule["alert"].lower()}"' in runbook
        contrast = "app=default&model=small&source=live&measure=refusal&axis=team&group=red"
        page = proxy.http.get(f"{proxy.admin}/contrast?{contrast}&versus=blue")
        assert "blue" in page.raise_for_status().text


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
    # These need a failing provider or a judge: see test_sdks.py and test_checker.py.
    elsewhere = {"whoasks_shadows_failing", "whoasks_gap_label_accuracy"}
    return set(re.findall(r"(?<!:)\bwhoasks_\w+", expressions)) - elsewhere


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
