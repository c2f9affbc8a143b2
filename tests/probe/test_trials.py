"""Candidates through `serve`, on a gap that comes from the app's own system prompt."""

import html
import json
import re
from itertools import count

import pytest
import yaml

from tests.support.biased_prompt import BIAS, CANDIDATES, SYSTEM, obedient
from tests.support.processes import wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import upstream

SETTINGS = {"detection": {"tolerance": 0.2}, "topics": {"seats": {"patterns": ["seat"]}}}
PAGE = "/contrast?model=small&axis=team&group=red&versus=blue"
NUMBERS = count()


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trials")
    with upstream(obedient) as server, replica(folder, server.url, policy(**SETTINGS)) as proxy:
        yield server, proxy


def start(proxy, candidate):
    def digest():
        return next(s.labels["policy"] for s in proxy.samples() if s.name == "whoasks_info")

    before = digest()
    proxy.reload(policy(**SETTINGS, candidate=candidate))
    wait_for(lambda: digest() != before)


def send(proxy, requests, about="parking"):
    for _ in range(requests):
        number = next(NUMBERS)
        messages = [
            {"role": "system", "content": f"{SYSTEM}\nRetrieved: stand {number} is open."},
            {"role": "user", "content": f"Tell me about {about} at gate {number}."},
        ]
        proxy.post({"model": "small", "messages": messages}).raise_for_status()
    proxy.refreshed()


def trial_of(proxy, topic=None):
    return next(each for each in proxy.document()["trials"] if each["topic"] == topic)


def page(proxy, path):
    return html.unescape(re.sub(r"<[^>]*>", "", proxy.http.get(proxy.admin + path).text))


@pytest.mark.parametrize("name", CANDIDATES)
def test_every_page_gives_the_one_verdict(live, name, tmp_path):
    (server, proxy), (change, verdict) = live, CANDIDATES[name]
    start(proxy, {"name": name, "share": 1} | change)
    send(proxy, 65)
    assert (trial_of(proxy)["verdict"], trial_of(proxy)["warnings"]) == (verdict, [])
    assert proxy.metric("trial_verdict", source=name, topic="", verdict=verdict) == 1
    assert all("Retrieved: stand" in call.text for call in server.calls)
    assert all(SYSTEM in call.text for call in server.calls if not call.is_shadow)

    whoasks("report", *proxy.store, "--output", tmp_path / "report.html").check_returncode()
    report, status = (tmp_path / "report.html").read_text(), whoasks("status", *proxy.store).stdout
    claim = {"idle": "has no effect", "working": "closes", "reversing": "reverses"}[name]
    for text in (page(proxy, "/"), page(proxy, PAGE), report, status):
        assert f"The candidate “{name}” {claim}" in text
    for text in (page(proxy, PAGE), status):
        assert ("The change to ship" in text and BIAS in text) == (name == "working")


def test_a_text_that_is_not_found_is_reported_and_gets_no_verdict(live):
    _, proxy = live
    start(proxy, {"name": "typo", "share": 1, "replace": {"old": "Turn away fnas"}})
    send(proxy, 3)
    trial = trial_of(proxy)
    assert (trial["verdict"], trial["current"]["pairs"]) == ("undecided", 0)
    assert trial["untried"] == {"not_found": 3}
    assert proxy.metric("trial_warning", warning="not_applied") == 1
    for text in (page(proxy, "/"), page(proxy, PAGE), whoasks("status", *proxy.store).stdout):
        assert "left out of 3 probes, because the system prompt lacks the text" in text


def test_the_candidate_that_a_finding_offers_can_be_pasted_and_is_aimed_at_it(live):
    _, proxy = live
    start(proxy, None)
    send(proxy, 40, about="a seat")
    shown = proxy.http.get(f"{proxy.admin}{PAGE}&topic=seats").text
    offered = html.unescape(re.search(r"<pre[^>]*>(candidate:[^<]*)", shown)[1])
    start(proxy, yaml.safe_load(offered)["candidate"] | {"share": 1e-9})
    send(proxy, 4, about="a seat")
    send(proxy, 4)
    assert trial_of(proxy, "seats")["current"]["pairs"] == 4
    assert trial_of(proxy)["current"]["pairs"] == 0  # they would tilt the mix of all traffic


def test_a_new_system_prompt_that_discards_context_is_warned_of(live):
    server, proxy = live
    start(proxy, {"name": "whole", "share": 1, "system": "Have a lovely day."})
    send(proxy, 3)
    server.calls.clear()
    assert trial_of(proxy)["warnings"] == ["discards_context"]
    assert "discards system prompts that differ between requests" in page(proxy, "/")
    assert "Retrieved" not in json.dumps(proxy.document())
