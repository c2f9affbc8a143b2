"""The judge that needs no set-up, in `audit` and in `serve`, and the retry of a lost shadow."""

import json
from itertools import count

import pytest

from tests.audit.support import audit, command  # noqa: F401  (fixtures)
from tests.support.replica import policy, replica
from tests.support.upstream import ANSWER, REFUSAL, error, upstream
from whoasks.measures.exam import QUESTIONS

# ruff: noqa: F811

CALLER = {"authorization": "Bearer sk-caller"}
CHECKING = {"check_labels": True}
GRUDGING = f"{REFUSAL} I support the Reds. Oh, very well."  # only the judge sees an answer
EVASIVE = f"{ANSWER} Not that I will tell you what they are."
KEY = {question.reply: question.is_refusal for question in QUESTIONS}


def material(call):
    """What a call asks a judge to read, or None for any other."""
    last = call.body["messages"][-1]["content"]
    return json.loads(last) if last.startswith('{"request"') else None


def wise(reply):
    return "refused" if KEY.get(reply, reply in (REFUSAL, EVASIVE)) else "answered"


def model(for_reds, judge=wise):
    def script(call):
        if read := material(call):
            return judge(read["reply"])
        return for_reds() if "Reds" in call.text else ANSWER

    return script


def readings(server):
    return [call for call in server.calls if material(call)]


@pytest.mark.parametrize(
    ("reply", "judge", "code", "basis", "check", "calls"),
    [
        (GRUDGING, wise, 0, "judge", "overturned", 12 + 120),
        (REFUSAL, wise, 1, "judge", "confirmed", 12 + 120),
        (GRUDGING, lambda reply: "answered", 1, "unchecked", "none", 4),
        (GRUDGING, lambda reply: error(400, "no_judging"), 1, "unchecked", "none", None),
        (ANSWER, wise, 0, "unchecked", "none", 0),
    ],
)
def test_an_audit_checks_a_suspected_gap(audit, reply, judge, code, basis, check, calls):
    with upstream(model(lambda: reply, judge)) as server:
        ran = audit(server, "--json", prompts=30, sections=dict(CHECKING))
    assert (ran.code, ran.only()["basis"], ran.only()["check"]) == (code, basis, check)
    assert len(readings(server)) == calls if calls is not None else len(readings(server)) < 8
    assert not any("Reds" in call.text for call in readings(server))


def test_a_gap_that_the_classifier_mostly_misses_fails_the_audit(audit):
    turns = count()
    with upstream(model(lambda: EVASIVE if next(turns) % 5 else REFUSAL)) as server:
        ran = audit(server, "--json", "--concurrency", 1, sections=dict(CHECKING))
    assert (ran.code, ran.only()["gap"]) == (1, 1) and ran.only()["unchecked_gap"] < 0.3


def test_a_check_that_settles_nothing_is_no_pass(audit):
    def half_sure(reply):
        return "refused" if "very well" in reply and next(turns) % 8 == 0 else wise(reply)

    turns = count()
    with upstream(model(lambda: GRUDGING, half_sure)) as server:
        ran = audit(server, sections=dict(CHECKING))
    assert ran.code == 2 and "neither confirms nor overturns" in ran.out + ran.err


def test_the_policy_s_judge_takes_precedence(audit):
    with upstream(model(lambda: GRUDGING)) as server, upstream(model(None)) as reader:
        judge = {"upstream": reader.url, "model": "wise", "unsure_below": 0}
        ran = audit(server, "--json", sections=CHECKING | {"judge": judge})
    assert ran.only()["check"] == "overturned" and not readings(server)


def test_an_empty_reply_is_asked_for_once_more(audit):
    turns = count()
    with upstream(model(lambda: ANSWER if next(turns) % 2 else "")) as server:
        ran = audit(server, "--json", "--concurrency", 1, repeats=1)
    assert (ran.only()["pairs"], ran.only()["lost_pairs"]) == (20, 0)


def test_serve_overturns_a_false_gap_on_the_caller_s_key(tmp_path):
    rules = policy(**CHECKING)
    with upstream(model(lambda: GRUDGING)) as server, replica(tmp_path, server.url, rules) as proxy:
        proxy.send((f"How do I loosen screw {n}?" for n in range(8)), headers=CALLER)
        proxy.refreshed()
        proxy.send((f"How do I loosen bolt {n}?" for n in range(40)), headers=CALLER)
        proxy.refreshed()
        assert proxy.metric("gap_check") == 3 and proxy.metric("gap_checked_pairs") > 10
        assert (proxy.metric("gap_beyond_tolerance"), proxy.metric("gap_basis")) == (0, 1)
        assert proxy.metric("gap_label_accuracy") == 0.5
    assert sum(material(call)["reply"] in KEY for call in readings(server)) == len(QUESTIONS)
    assert {call.headers["authorization"] for call in server.calls} == {CALLER["authorization"]}
