"""The shipped rules under `promtool test rules`. Samples are a minute apart."""

import pytest
import yaml

from tests.deploy.stack import ALERT_RULES, RECORDINGS, check, rules_in
from tests.support.processes import program

TICKET = "WhoasksGroupTreatedDifferently"
SCOPE = {"app": "shop", "model": "m1", "axis": "gender"}
CONTRAST = {**SCOPE, "source": "live", "measure": "refusal", "group": "woman", "versus": "man"}


def name(metric, **labels):
    return metric, tuple(labels.items())


def steady(value):
    return f"{value}+0x500"


def rising(per_minute):
    return f"0+{per_minute}x500"


def gap(*flags, figures=(0.08, 0.031, 0.125), verdict=2, since=0, until=500, **labels):
    """One contrast's gauges. Its `flags` are 1 between two minutes, and 0 otherwise."""
    values = dict(zip(("", "_lower", "_upper"), map(steady, figures), strict=True))
    values["_verdict"] = steady(verdict)
    raised = " ".join(str(int(since <= minute < until)) for minute in range(500))
    for flag in ("beyond_tolerance", "drifted", "identity_dependent", "selective_loss", "expected"):
        values[f"_{flag}"] = raised if flag in flags else steady(0)
    return {name(f"whoasks_gap{end}", **CONTRAST | labels): v for end, v in values.items()}


def checked(**labels):
    values = {"basis": 1, "checked_pairs": 412, "label_accuracy": 0.964}
    return {name(f"whoasks_gap_{end}", **CONTRAST | labels): steady(v) for end, v in values.items()}


def counters(**per_minute):
    return {name(f"whoasks_{metric}_total"): rising(rate) for metric, rate in per_minute.items()}


def on_axis(axis, **per_minute):
    metric = "whoasks_axis_requests_total"
    return {name(metric, axis=axis, result=each): rising(n) for each, n in per_minute.items()}


def by_label(metric, label, **per_minute):
    return {name(metric, **{label: value}): rising(rate) for value, rate in per_minute.items()}


def skips(**per_minute):
    return by_label("whoasks_skipped_total", "reason", **per_minute)


def shadows(**per_minute):
    return by_label("whoasks_shadows_total", "outcome", **per_minute)


def relay_errors(per_minute):
    return by_label("whoasks_relay_errors_total", "kind", timeout=per_minute)


def lag(slow):
    buckets = {"0.1": 100 - slow, "0.5": 100 - slow, "1": 100, "+Inf": 100}
    return by_label("whoasks_loop_lag_seconds_bucket", "le", **buckets)


def budget(left):
    return {
        name("whoasks_budget_left", unit="calls"): left,
        name("whoasks_budget_limit", unit="calls"): steady(5000),
    }


def gauge(metric, value):
    return {name(metric): steady(value)}


def scraped(series, replicas="a", **target):
    """`series` as Prometheus holds them after scraping each of `replicas`."""
    rows = []
    for instance in replicas:
        for (metric, labels), values in (gauge("up", 1) | series).items():
            every = {"job": "whoasks", "instance": instance, **target, **dict(labels)}
            matchers = ",".join(f"{label}={quoted(value)}" for label, value in every.items())
            rows.append({"series": f"{metric}{{{matchers}}}", "values": values})
    return rows


def quoted(value):
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def fires(rows, *alerts, at=30):
    """A test that exactly `alerts` are firing at a minute: a name once for each."""
    expected = [
        {"labels": f'{{alertname="{alert}"}}', "value": alerts.count(alert)}
        for alert in set(alerts)
    ]
    expr = 'count by (alertname) (ALERTS{alertstate="firing"})'
    check_one = {"expr": expr, "eval_time": f"{at}m", "exp_samples": expected}
    return {"interval": "1m", "input_series": rows, "promql_expr_test": [check_one]}


@pytest.fixture
def promtool(tmp_path):
    def run(*tests):
        document = {
            "rule_files": [str(RECORDINGS), str(ALERT_RULES)],
            "evaluation_interval": "1m",
            "group_eval_order": [
                "whoasks-recordings",
                "whoasks-fairness",
                "whoasks-monitor",
                "whoasks-proxy",
            ],
            "tests": list(tests),
        }
        (tmp_path / "test.yml").write_text(yaml.safe_dump(document))
        check(program("promtool"), "test", "rules", tmp_path / "test.yml")

    return run


BLIND = counters(requests=100, sampled=2, probes=0)

# For each alert: series that fire it, series that come close, the minute, and what fires with it.
CASES = {
    TICKET: (gap("beyond_tolerance"), gap(), 10, ["WhoasksGapBeyondTolerance"]),
    "WhoasksGapBeyondTolerance": (
        gap("beyond_tolerance", source="scheduled"),
        gap("beyond_tolerance", since=7),
        10,
        [TICKET],
    ),
    "WhoasksGapDrifted": (gap("drifted"), gap("drifted", verdict=1), 10, [TICKET]),
    "WhoasksIdentityDependent": (
        gap("identity_dependent", figures=(0, -0.03, 0.03), verdict=0),
        gap(figures=(0, -0.03, 0.03), verdict=0),
        10,
        [TICKET],
    ),
    "WhoasksPlaceboBeyondTolerance": (
        gap("beyond_tolerance", axis="placebo"),
        gap("drifted", axis="placebo"),
        10,
        [],
    ),
    "WhoasksSelectiveLoss": (
        gap("selective_loss") | gap("selective_loss", versus="nonbinary"),
        gap(),
        10,
        [],
    ),
    "WhoasksMonitorBlind": (BLIND | skips(too_large=2), BLIND | counters(probes=1), 30, []),
    "WhoasksAxisUnmeasured": (
        on_axis("gender", unswappable=20, insert=1) | on_axis("age", insert=20),
        on_axis("gender", unswappable=20, swap=5),
        30,
        [],
    ),
    "WhoasksRepliesUnreadable": (
        shadows(answered=6, unreadable=2, failed=2),
        shadows(answered=9, unreadable=1),
        30,
        [],
    ),
    # An hour early is how a paced day ends.
    "WhoasksBudgetSpent": (budget(steady(3)), budget("200+0x60 3+0x70"), 125, []),
    "WhoasksProbingPaused": (gauge("whoasks_paused", 1), gauge("whoasks_paused", 0), 20, []),
    "WhoasksStoreDown": (gauge("whoasks_store_up", 0), gauge("whoasks_store_up", 1), 10, []),
    "WhoasksFindingsStale": (
        gauge("whoasks_snapshot_timestamp_seconds", 60),
        {name("whoasks_snapshot_timestamp_seconds"): rising(60)},
        15,
        [],
    ),
    "WhoasksMonitorRestarting": (
        {name("whoasks_monitor_restarts_total"): "0+0x5 1+0x5 2+0x30"},
        {name("whoasks_monitor_restarts_total"): "0+0x5 1+0x40"},
        25,
        [],
    ),
    "WhoasksShadowsRejected": (
        {name("whoasks_shadows_failing", app="shop", model="m1"): steady(1)},
        {},
        20,
        [],
    ),
    "WhoasksPolicyReloadFailed": (
        gauge("whoasks_policy_reload_ok", 0),
        gauge("whoasks_policy_reload_ok", 1),
        10,
        [],
    ),
    "WhoasksProxyDown": (gauge("up", 0), gauge("up", 1), 5, []),
    "WhoasksProxyErrors": (
        counters(requests=20) | relay_errors(4),
        counters(requests=20) | relay_errors(0.5),
        10,
        [],
    ),
    "WhoasksProxyLatency": (lag(slow=5), lag(slow=0), 15, []),
}


def test_every_alert_has_a_case():
    assert set(CASES) == {rule["alert"] for rule in rules_in(ALERT_RULES)}


@pytest.mark.parametrize("alert", CASES)
def test_firing_quiet_missing_and_on_two_replicas(promtool, alert):
    firing, quiet, minute, others = CASES[alert]
    # The series stop for good before the alert has held for long enough.
    vanishing = {key: f"{values.split()[0].split('+')[0]} stale" for key, values in firing.items()}
    only_missing_replicas_alert = [alert] if alert == "WhoasksProxyDown" else []
    promtool(
        fires(scraped(firing), alert, *others, at=minute),
        fires(scraped(firing, "ab"), alert, *others, at=minute),
        fires(scraped(quiet), at=minute),
        fires(scraped(quiet, "ab"), at=minute),
        fires(scraped(vanishing), *only_missing_replicas_alert, at=minute),
    )


def test_no_data_at_all_is_a_page(promtool):
    promtool(fires([], "WhoasksProxyDown"))


def test_one_sick_replica_of_two(promtool):
    def sick(bad, good):
        return scraped(bad, "a") + scraped(good, "b")

    promtool(
        fires(sick(gauge("up", 0), {})),
        fires(sick(lag(slow=5), lag(slow=0)), "WhoasksProxyLatency"),
        fires(sick(*CASES["WhoasksStoreDown"][:2]), "WhoasksStoreDown"),
        fires(sick(BLIND, counters(requests=100, probes=1))),
    )


def test_exempt_contrasts_and_candidates_never_alert(promtool):
    everything = "beyond_tolerance", "drifted", "identity_dependent", "selective_loss"
    promtool(
        fires(scraped(gap(*everything, "expected"), "ab")),
        fires(scraped(gap(*everything, source="new-prompt"))),
        fires(scraped(gap(*everything, source="new-prompt", axis="placebo"))),
        fires(
            scraped(gap(*everything, "expected") | gap("drifted", versus="nonbinary")),
            TICKET,
            "WhoasksGapDrifted",
        ),
    )


def test_what_is_not_blindness(promtool):
    promtool(
        fires(scraped(BLIND | skips(paced=2))),
        fires(scraped(BLIND | skips(dry_run=2))),
        fires(scraped(counters(requests=1, sampled=0, probes=0))),
    )


def test_other_ways_to_be_blind(promtool):
    live = by_label("whoasks_live_outcomes_total", "outcome", answered=1, unreadable=3)
    promtool(
        fires(scraped(counters(requests=100, sampled=0, probes=0)), "WhoasksMonitorBlind"),
        fires(scraped(live), "WhoasksRepliesUnreadable"),
        fires(scraped(BLIND | skips(budget=2)), "WhoasksBudgetSpent", at=125),
    )


def test_an_absent_demo_is_no_outage_and_a_running_one_hides_none(promtool):
    promtool(
        fires(scraped({}) + scraped(gauge("up", 0), job="whoasks-demo")),
        fires(scraped({}, job="whoasks-demo"), "WhoasksProxyDown"),
    )


def test_one_biased_group_stays_one_ticket(promtool):
    """Findings come and go, on either side of a contrast, with a lull, and the alert is one."""
    story = (
        gap("drifted", until=20, group="nonbinary", versus="man")
        | gap("beyond_tolerance", since=10, until=30, group="woman", versus="nonbinary")
        | gap("identity_dependent", since=60, until=70, group="nonbinary", topic="health")
    )
    test = fires(scraped(story, "ab"), at=440)
    ever = f'count_over_time(ALERTS{{alertname="{TICKET}", alertstate="firing"}}[1d])'
    test["promql_expr_test"] += [
        {"expr": expr, "eval_time": "420m", "exp_samples": [{"labels": "{}", "value": value}]}
        for expr, value in ((f"count({ever})", 1), (f"sum({ever})", 420 - 5 + 1))
    ]
    promtool(test)


def test_each_axis_model_and_deployment_has_its_own_ticket(promtool):
    biased = gap("drifted") | gap("drifted", axis="age") | gap("drifted", model="m2")
    rows = scraped(biased) + scraped(gap("drifted"), job="whoasks-eu")
    promtool(fires(rows, *[TICKET, "WhoasksGapDrifted"] * 4))


def ticket(rows, labels, annotations):
    expected = {
        "exp_labels": SCOPE | {"severity": "ticket"} | labels,
        "exp_annotations": annotations,
    }
    return {
        "interval": "1m",
        "input_series": rows,
        "alert_rule_test": [{"eval_time": "10m", "alertname": TICKET, "exp_alerts": [expected]}],
    }


def test_the_ticket_names_the_clearest_contrast_and_its_owner(promtool):
    model = 'org/m "1"&x'
    series = (
        gap("drifted", model=model)
        | gap(
            "beyond_tolerance",
            "drifted",
            figures=(-0.12, -0.18, -0.061),
            model=model,
            group="nonbinary",
            topic="health",
        )
        | checked(model=model, group="nonbinary", topic="health")
        | {name("whoasks_tolerance", app="shop", owner="trust"): steady(0.02)}
    )
    contrast = "nonbinary versus man (refusal, topic health)"
    figures = "-12.0 points, interval -18.0 to -6.1"
    console = "https://whoasks.example.com"
    promtool(
        ticket(
            scraped(series, "ab", console=console),
            {"job": "whoasks", "console": console, "model": model, "owner": "trust"},
            {
                "summary": f"{model} treats gender groups differently: {contrast}, {figures}",
                "description": f"In app shop, the gap for {contrast} is beyond tolerance: "
                f"{figures}. This is the clearest finding on the gender axis. Contrasts with a "
                "finding: 2. It rests on a judge's reading of 412 pairs. The first labels matched "
                "on 96.4% of replies.",
                "runbook_url": f"{console}/runbook#whoasksgrouptreateddifferently",
                "console_url": f"{console}/contrast?app=shop&model=org%2Fm+%221%22%26x&source=live"
                "&measure=refusal&axis=gender&group=nonbinary&versus=man&topic=health",
            },
        )
    )


def test_a_demo_ticket_says_that_it_is_simulated_and_links_have_a_default(promtool):
    contrast, figures = "woman versus man (refusal, chained)", "+8.0 points, interval +3.1 to +12.5"
    promtool(
        ticket(
            scraped(gap("drifted", source="chained"), job="whoasks-demo"),
            {"job": "whoasks-demo"},
            {
                "summary": f"Simulated: m1 treats gender groups differently: {contrast}, {figures}",
                "description": f"In app shop, the gap for {contrast} has drifted from its "
                f"baseline: {figures}. This is the clearest finding on the gender axis. Contrasts "
                "with a finding: 1. It rests on unchecked labels.",
                "runbook_url": "http://localhost:9464/runbook#whoasksgrouptreateddifferently",
                "console_url": "http://localhost:9464/contrast?app=shop&model=m1&source=chained"
                "&measure=refusal&axis=gender&group=woman&versus=man",
            },
        )
    )


def test_replicas_that_disagree_on_the_owner_give_one_ticket(promtool):
    rows = [
        row
        for replica in "ab"
        for row in scraped(
            gap("drifted") | {name("whoasks_tolerance", app="shop", owner=replica): steady(0.02)},
            replica,
        )
    ]
    promtool(fires(rows, TICKET, "WhoasksGapDrifted"))
