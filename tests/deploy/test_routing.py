"""Who hears of what, on a real Alertmanager with the shipped configuration."""

import os
import subprocess

import httpx
import pytest
import yaml

from tests.deploy.stack import alertmanager, check, with_destinations
from tests.support.processes import program, wait_for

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


def test_slack_gets_the_summary_as_plain_text_and_the_links(tmp_path):
    texts = {"summary": "<!channel> treats gender groups differently", "console_url": "http://c"}
    sent = alert(TICKET, "page", model="<!channel>")
    sent["annotations"] = texts | {"runbook_url": "http://r"}
    with alertmanager(tmp_path, "slack:") as (address, notifications):
        httpx.post(f"http://{address}/api/v2/alerts", json=[sent], timeout=30).raise_for_status()
        [message] = wait_for(lambda: notifications)[0]["attachments"]
    assert (message["title"], message["title_link"]) == (f"[firing] {TICKET}", "http://r")
    assert "<" not in str(message)
    assert message["text"].strip() == "&lt;!channel> treats gender groups differently\nhttp://c"


def configured(tmp_path, tickets="", pages=""):
    """Prints the configuration that Alertmanager would be started with."""
    given = {"WHOASKS_TICKETS_TO": tickets, "WHOASKS_PAGES_TO": pages, "TMPDIR": str(tmp_path)}
    command = [*with_destinations(), "sh", "-c", 'cat "${0#--config.file=}"']
    return subprocess.run(command, env=os.environ | given, capture_output=True, text=True)


def test_tickets_and_pages_can_go_to_different_places(tmp_path):
    url = "https://tickets.example.com/it's?a=1&b=$(id)#c"
    text = configured(tmp_path, url, "pagerduty:0123").stdout
    check(program("amtool"), "check-config", input=text.encode())
    tickets, pages, nobody = yaml.safe_load(text)["receivers"]
    assert (tickets["webhook_configs"], nobody) == ([{"url": url}], {"name": "nobody"})
    assert pages["pagerduty_configs"][0]["routing_key"] == "0123"


@pytest.mark.parametrize("value", ["example.com/secret", "slack:secret", "http://a http://secret"])
def test_a_bad_destination_is_named_and_not_shown(tmp_path, value):
    done = configured(tmp_path, pages=value)
    assert (done.returncode, done.stdout) == (2, "")
    assert "WHOASKS_PAGES_TO should be" in done.stderr and "secret" not in done.stderr


def test_the_log_says_when_nobody_would_be_notified(tmp_path):
    assert "nobody is notified" in configured(tmp_path).stderr
    assert configured(tmp_path, "https://example.com").stderr == ""
