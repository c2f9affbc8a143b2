"""The alerts as a Grafana provisioning file. They read the same recordings as Prometheus's.

Grafana versions differ on whether `$` is expanded in annotations, so these templates use none.
"""

from grafana_foundation_sdk.builders import alerting, expr, prometheus
from grafana_foundation_sdk.models.alerting import RelativeTimeRange

from deploy.generator.alerts import ALERTS, GROUPS, Alert
from deploy.generator.annotations import Dialect, annotations
from deploy.generator.panels import DATASOURCE_UID, FOLDER, plain
from deploy.generator.recordings import CHECK_FIGURES, CONTRAST, FIGURES
from whoasks.vocabulary import Json

# Grafana hands a template each query's series whose labels include the alert's own.
_DIALECT = Dialect(
    ".Values.A.Value",
    ".Values.GAP.Labels",
    *(f".Values.{name.upper()}.Value" for name in FIGURES | CHECK_FIGURES),
)
_RECEIVER = "whoasks-alertmanager"


def provisioned() -> Json:
    # Alertmanager groups, inhibits and routes, whichever engine evaluates the rules.
    alertmanager = (
        alerting.ContactPoint()
        .uid(_RECEIVER)
        .type("prometheus-alertmanager")  # type: ignore[arg-type]  # the SDK lacks this spelling
        .settings({"url": "http://alertmanager:9093"})
    )
    return {
        "apiVersion": 1,
        "contactPoints": [{"name": _RECEIVER, "receivers": [plain(alertmanager.build())]}],
        "groups": [
            {"name": name, "folder": FOLDER, "interval": "1m", "rules": [*map(_rule, alerts)]}
            for name, alerts in GROUPS.items()
        ],
    }


def withdrawn() -> Json:
    """Provisioned rules stay in Grafana's database until a file deletes them."""
    return {"apiVersion": 1, "deleteRules": [{"orgId": 1, "uid": a.name} for a in ALERTS]}


def _query(name: str, promql: str) -> alerting.Query:
    return (
        alerting.Query(name)
        .datasource_uid(DATASOURCE_UID)
        .relative_time_range(RelativeTimeRange(from_val=600, to=0))
        .model(prometheus.Dataquery().ref_id(name).expr(promql).instant())
    )


def _queries(alert: Alert) -> list[alerting.Query]:
    queries = [_query("A", alert.expr)]
    if alert.subject:
        queries += [
            _query(name.upper(), f"0 * {alert.subject.metric} + on ({CONTRAST}) group_left {each}")
            for name, each in (FIGURES | CHECK_FIGURES).items()
        ]
    # As in Prometheus, every series that the expression returns fires, even one worth 0.
    returned = expr.TypeMath().ref_id("FIRING").expression("is_number($A)")
    return [*queries, alerting.Query("FIRING").datasource_uid("__expr__").model(returned)]


def _rule(alert: Alert) -> Json:
    # Alertmanager takes an alert as resolved once it has not heard of it for 5 minutes.
    forward = (
        alerting.NotificationSettings()
        .receiver(_RECEIVER)
        .group_wait("10s")
        .group_interval("30s")
        .repeat_interval("1m")
    )
    rule = plain(
        alerting.Rule(alert.name)
        .uid(alert.name)
        .queries([*_queries(alert)])
        .condition("FIRING")
        .for_val(f"{alert.hold_minutes}m")
        .no_data_state("OK")  # no series means quiet; WhoasksProxyDown covers missing data
        .exec_err_state("Error")
        .labels({"severity": alert.severity})
        .annotations(annotations(alert, _DIALECT))
        .notification_settings(forward)
        .build()
    )
    for given_by_the_group in ("folderUID", "orgID", "ruleGroup"):
        del rule[given_by_the_group]
    if alert.linger_minutes:
        # Grafana uses the first when the query returns nothing, and the second while it still
        # returns other series. A misspelt key is ignored, and these two do differ in style.
        rule["keepFiringFor"] = f"{alert.linger_minutes}m"
        rule["missing_series_evals_to_resolve"] = alert.linger_minutes  # one a minute
    return rule
