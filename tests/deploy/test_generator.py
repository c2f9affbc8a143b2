import json
import re

import pytest
import yaml

from deploy.generator.files import generated
from tests.deploy.stack import ALERT_RULES, DEPLOY, GRAFANA_RULES, ROOT, check, load, rules_in
from tests.support.processes import program

NAMES = [rule["alert"] for rule in rules_in(ALERT_RULES)]


def test_the_shipped_files_are_what_the_generator_writes():
    stale = [name for name, text in generated().items() if (DEPLOY / name).read_text() != text]
    assert not stale, "run: python -m deploy.generator"


def test_each_alert_has_the_runbook_section_that_it_links_to():
    headings = re.findall(r"^#+ (Whoasks\w+)$", (ROOT / "docs/alerts.md").read_text(), re.M)
    assert headings == NAMES
    for rule in rules_in(ALERT_RULES):
        assert rule["annotations"]["runbook_url"].endswith(f"/runbook#{rule['alert'].lower()}")


def test_the_routing_names_only_alerts_that_exist():
    routing = (DEPLOY / "alertmanager/alertmanager.yml").read_text()
    assert set(re.findall(r"Whoasks\w+", routing)) <= set(NAMES)


def test_either_switch_leaves_one_engine_with_the_same_alerts():
    assert [
        (rule["title"], rule["data"][0]["model"]["expr"], rule["for"], rule["labels"])
        for rule in rules_in(GRAFANA_RULES)
    ] == [
        (rule["alert"], rule["expr"], rule["for"], rule["labels"]) for rule in rules_in(ALERT_RULES)
    ]
    assert rules_in(DEPLOY / "alerts/by-grafana/prometheus.yml") == []
    withdrawn = load(DEPLOY / "alerts/by-prometheus/grafana.yml")
    assert "groups" not in withdrawn
    uids = [rule["uid"] for rule in rules_in(GRAFANA_RULES)]
    assert [rule["uid"] for rule in withdrawn["deleteRules"]] == uids
    assert max(map(len, uids)) <= 40  # Grafana's limit


def test_a_ticket_stays_open_as_long_in_grafana_as_in_prometheus():
    for grafana, prometheus in zip(rules_in(GRAFANA_RULES), rules_in(ALERT_RULES), strict=True):
        evaluations = grafana.get("missing_series_evals_to_resolve")  # one a minute
        assert grafana.get("keepFiringFor") == prometheus.get("keep_firing_for")
        assert grafana.get("keepFiringFor") == (evaluations and f"{evaluations}m")


def test_grafana_rules_use_only_what_is_provisioned():
    [datasource] = load(DEPLOY / "grafana/datasources.yml")["datasources"]
    [contact] = load(GRAFANA_RULES)["contactPoints"]
    for rule in rules_in(GRAFANA_RULES):
        assert {query["datasourceUid"] for query in rule["data"]} == {datasource["uid"], "__expr__"}
        assert rule["notification_settings"]["receiver"] == contact["name"]
        texts = " ".join(rule["annotations"].values())
        assert "$" not in texts
        used = {rule["condition"], *re.findall(r"\.Values\.(\w+)", texts)}
        assert used <= {query["refId"] for query in rule["data"]}


def test_grafana_templates_and_queries_parse(tmp_path):
    """Grafana expands annotations with Prometheus's own template library."""
    rules = [
        {
            "alert": rule["title"] + query["refId"],
            "expr": query["model"]["expr"],
            "annotations": rule["annotations"],
        }
        for rule in rules_in(GRAFANA_RULES)
        for query in rule["data"][:-1]
    ]
    (tmp_path / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "g", "rules": rules}]}))
    check(program("promtool"), "check", "rules", tmp_path / "rules.yml")


@pytest.mark.parametrize("name", ["fairness", "operations"])
def test_panels_are_described_do_not_overlap_and_show_one_deployment(name):
    board = json.loads((DEPLOY / f"grafana/dashboards/{name}.json").read_text())
    cells = [
        (x, y)
        for place in (panel["gridPos"] for panel in board["panels"])
        for x in range(place["x"], place["x"] + place["w"])
        for y in range(place["y"], place["y"] + place["h"])
    ]
    assert len(cells) == len(set(cells)) == 24 * (1 + max(y for _, y in cells))
    [job] = [variable for variable in board["templating"]["list"] if variable["name"] == "job"]
    assert not job["multi"] and not job["includeAll"]
    for panel in (panel for panel in board["panels"] if panel["type"] != "row"):
        assert panel["description"]
        for target in panel["targets"]:
            selectors = re.findall(r"(?:whoasks_|process_)[\w:]+(\{[^}]*)?", target["expr"])
            assert all('job="$job"' in selector for selector in selectors), target["expr"]
