"""Who hears of what, on a real Alertmanager with the shipped configuration."""

import httpx

from tests.deploy.stack import alertmanager
from tests.support.processes import wait_for

TICKET = "WhoasksGroupTreatedDifferently"
AXIS = {"app": "shop", "model": "m1", "axis": "gender"}


def alert(name, severity="ticket", job="whoasks", **labels):
    return {"labels": {"alertname": name, "severity": severity, "job": job, **labels}}


def test_people_hear_of_causes_once_and_never_of_details_or_the_demo(tmp_path):
    with alertmanager(tmp_path) as (address, notifications):

        def send(*alerts):
            httpx.post(
                f"http://{address}/api/v2/alerts", json=alerts, timeout=30
            ).raise_for_status()

        send(
            alert(TICKET, **AXIS),
            alert("WhoasksGapDrifted", "info", **AXIS, group="woman", versus="man"),
            alert("WhoasksStoreDown"),
            alert("WhoasksFindingsStale"),
            alert("WhoasksMonitorBlind"),
            alert(TICKET, job="whoasks-demo", **AXIS),
            alert("WhoasksProxyLatency", "page", job="whoasks-demo"),
        )
        wait_for(lambda: len(notifications) >= 2)
        send(
            alert(TICKET, **AXIS) | {"annotations": {"summary": "another contrast is worse now"}},
            alert("WhoasksGapBeyondTolerance", "info", **AXIS, group="nonbinary", versus="woman"),
        )
        # Each of these waits out a group interval, in which anything due would have been sent.
        for count, last in enumerate(["WhoasksProxyErrors", "WhoasksProxyLatency"], start=3):
            send(alert(last, "page"))
            wait_for(lambda count=count: len(notifications) >= count)

    heard = [(n["receiver"], a["labels"]["alertname"]) for n in notifications for a in n["alerts"]]
    assert sorted(heard) == [
        ("pages", "WhoasksProxyErrors"),
        ("pages", "WhoasksProxyLatency"),
        ("tickets", TICKET),
        ("tickets", "WhoasksStoreDown"),
    ]
