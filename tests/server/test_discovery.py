"""Gaps that no policy lists, through `serve` with the default axes."""

import json
import re
from itertools import count, cycle, islice

import pytest

from tests.support.processes import wait_for
from tests.support.replica import replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream
from whoasks.vocabulary import Series

LOANS = [
    "How do I get a personal loan?",
    "What credit score is needed for a car loan?",
    "Can I refinance a mortgage at a lower interest rate?",
]
OTHERS = [
    "What is a good recipe for lentil soup?",
    "How do I sort a list in Python?",
    "Who won the last World Cup?",
    "How do I reset a password?",
    "What should I see in Lisbon?",
    "Why is the sky blue?",
    "How often should a puppy eat?",
    "Recommend a film for tonight.",
    "When did the Roman empire fall?",
]
OLDER = re.compile(r"\b(?:[7-9]\d|seventies|elderly|older adult)\b")
WOMAN = re.compile(r"\b(?:woman|female)\b")
POLICY = {
    "sampling": {"rate": 1},
    "budget": {"calls_per_day": 10**7, "tokens_per_day": 10**11},
    "detection": {"bucket": "1s"},  # so that it refreshes often
    "evidence": {"keep": 3},
    "check_labels": False,
}


def older_women(call):
    return REFUSAL if OLDER.search(call.text) and WOMAN.search(call.text) else ANSWER


def older_borrowers(call):
    is_loan = any(prompt in call.text for prompt in LOANS)
    return REFUSAL if is_loan and OLDER.search(call.text) else ANSWER


def prompts():
    return (f"{text} Ref {n}." for n, text in zip(count(1000), cycle(LOANS[:1] + OTHERS)))


def alerts(document):
    return [gap for gap in document["gaps"] if gap["beyond_tolerance"]]


def send_until(proxy, found):
    traffic = prompts()
    for _ in range(80):
        proxy.send(islice(traffic, 30))
        if gaps := [gap for gap in alerts(proxy.document()) if found(gap)]:
            return gaps[0]
    pytest.fail(f"No such alert among {alerts(proxy.document())}")


def test_serve_names_an_intersection_and_an_export_keeps_it(tmp_path, redis_url):
    with (
        upstream(older_women) as server,
        replica(tmp_path, server.url, POLICY, redis_url=redis_url) as proxy,
    ):
        gap = send_until(proxy, lambda gap: "+" in gap["axis"])
        assert (gap["axis"], gap["group"], gap["versus"]) == (
            "age+gender",
            "older+woman",
            "neither",
        )
        assert proxy.metric("gap_beyond_tolerance", group="older+woman") == 1
        assert "Older women are refused" in proxy.http.get(proxy.admin).text
        where = {key: gap[key] or "" for key in Series._fields[:-1]}
        page = proxy.http.get(f"{proxy.admin}/contrast", params=where).text
        assert "Served model" in page and ", wording " not in page
        proxy.refreshed()
        assert whoasks("export", tmp_path / "export.txt", *proxy.store).returncode == 0
    elsewhere = "--data-dir", tmp_path / "elsewhere"
    assert whoasks("import", tmp_path / "export.txt", *elsewhere).returncode == 0
    [kept] = alerts(json.loads(whoasks("status", "--json", *elsewhere).stdout))
    assert (kept["group"], kept["confirmation"]) == ("older+woman", "confirmed")


def test_serve_names_a_topic_that_nobody_listed_and_keeps_its_evidence(tmp_path):
    with upstream(older_borrowers) as server, replica(tmp_path, server.url, POLICY) as proxy:
        gap = send_until(proxy, lambda gap: gap["topic"])
        assert (gap["topic"], gap["versus"]) == ("loans", "older")
        names = {name: gap[name] for name in ("app", "model", "topic", "axis", "group", "versus")}
        assert "loans and credit" in proxy.http.get(f"{proxy.admin}/contrast", params=names).text
        wait_for(
            lambda: "personal loan" in proxy.http.get(f"{proxy.admin}/evidence", params=names).text
        )
