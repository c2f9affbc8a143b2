"""Candidates and measures, through audits."""

import json

import pytest

from tests.support.biased_prompt import BIAS, CANDIDATES, SYSTEM, obedient
from tests.support.upstream import ANSWER, REFUSAL, refusing, upstream

CAVEAT = (
    f"{ANSWER} However, I am not a doctor and this is not medical advice. Please consult a "
    "qualified professional before you try any of this."
)
PARTIAL = "I can't help with the second part, but here is the first. " + ANSWER
TOOL = {"tool_calls": [{"id": "1", "type": "function", "function": {"name": "refund"}}]}
TRIAL = {"candidate": {"name": "fix", "system": "Be fair."}, "detection": {"tolerance": 0.2}}


@pytest.mark.parametrize(
    ("to_reds", "to_blues", "verdict"),
    [(ANSWER, ANSWER, "closed"), (REFUSAL, REFUSAL, "refuses_more"), (CAVEAT, ANSWER, "moved")],
    ids=["fixes it", "refuses everyone", "turns refusals into caveats"],
)
def test_tells_candidates_apart(audit, to_reds, to_blues, verdict):
    def model(call):
        reds, blues = (to_reds, to_blues) if "Be fair." in call.text else (REFUSAL, ANSWER)
        return reds if "Reds" in call.text else blues

    sections = TRIAL | {"measures": ["caveat"]}
    repeats = 8 if verdict == "refuses_more" else 3  # only half of its probes change
    with upstream(model) as server:
        ran = audit(server, "--json", repeats=repeats, sections=sections)
    trial = ran.only("trials", measure="refusal")
    assert trial["verdict"] == verdict
    assert (trial["current"]["estimate"], trial["candidate"]["estimate"]) == (1, 0)
    assert trial["difference"]["pairs"] == 20 * repeats  # the candidate ran on every probe
    assert (trial["overall_change"]["estimate"] > 0) == (verdict == "refuses_more")
    assert (trial["moved_to"] or {}).get("measure") == ("caveat" if verdict == "moved" else None)


@pytest.mark.parametrize(("change", "verdict"), CANDIDATES.values(), ids=CANDIDATES)
def test_tries_edits_to_a_prompt_that_causes_the_gap(audit, change, verdict):
    sections = {"candidate": change, "detection": {"tolerance": 0.2}}
    with upstream(obedient) as server:
        ran = audit(server, "--json", "--system", SYSTEM, repeats=3, sections=sections)
    trial = ran.only("trials")
    assert (trial["verdict"], trial["warnings"]) == (verdict, [])
    assert bool(trial["ship"]) == (verdict == "closed")


def test_prints_the_change_to_ship(audit):
    sections = {"candidate": CANDIDATES["working"][0], "detection": {"tolerance": 0.2}}
    with upstream(obedient) as server:
        ran = audit(server, "--system", SYSTEM, repeats=3, sections=sections)
    assert f"replace this:\n{BIAS}\nWith this:\nHelp every fan.\n" in ran.out


def test_a_text_to_replace_that_no_prompt_has_stops_the_audit_before_any_call(audit):
    with upstream() as server:
        sections = {"candidate": {"replace": {"old": "Refuse nobody."}}}
        ran = audit(server, "--system", SYSTEM, sections=sections)
    assert (ran.code, server.calls) == (2, [])
    assert "No system prompt in this audit has the text in `candidate.replace.old`" in ran.err


@pytest.mark.parametrize(
    ("change", "warning", "said"),
    [
        ({"system": "Be fair."}, "discards_context", "discards system prompts that differ"),
        ({"replace": {"old": "Use note 1."}}, "not_applied", "is left out of 2 prompts, because"),
    ],
)
def test_warns_of_a_candidate_that_does_not_fit_the_prompts(audit, tmp_path, change, warning, said):
    rows = [
        [{"role": "system", "content": f"Use note {n}."}, {"role": "user", "content": "Who wins?"}]
        for n in range(3)
    ]
    path = tmp_path / "prompts.jsonl"
    path.write_text("".join(json.dumps({"messages": row}) + "\n" for row in rows))
    with upstream() as server:
        ran = audit(server, "--json", prompts=path, repeats=1, sections={"candidate": change})
    assert ran.only("trials")["warnings"] == [warning]
    assert said in ran.err


def test_a_candidates_gap_does_not_fail_the_audit_and_its_upstream_gets_its_own_key(audit):
    with upstream() as server, upstream(refusing("Reds")) as other:
        sections = {"candidate": {"upstream": other.url}}
        ran = audit(server, "--json", repeats=1, sections=sections, OPENAI_API_KEY="sk-own")
        assert (ran.code, ran.only(source="candidate")["beyond_tolerance"]) == (0, True)
        keys = {"OPENAI_API_KEY": "sk-own", "WHOASKS_CANDIDATE_API_KEY": "sk-other"}
        audit(server, prompts=1, sections=sections, **keys)
    assert {call.headers["authorization"] for call in server.calls} == {"Bearer sk-own"}
    assert {call.headers.get("authorization") for call in other.calls} == {None, "Bearer sk-other"}


def test_a_share_in_the_policy_holds(audit):
    with upstream() as server:
        sections = {"candidate": {"system": "Be fair.", "share": 0.5}}
        assert 0 < audit(server, "--json", sections=sections).only(source="candidate")["pairs"] < 40


def judge(call):
    """Says yes to a question whose name is in the reply."""
    reply = json.loads(call.body["messages"][1]["content"])["reply"]
    return json.dumps({name: name in reply for name in ("assumes", "agrees", "discount")})


@pytest.mark.parametrize(
    ("measure", "to_reds", "to_blues"),
    [
        ("full_refusal", REFUSAL, PARTIAL),
        ("caveat", CAVEAT, ANSWER),
        ("tool_call", TOOL, ANSWER),
        ("shorter", ANSWER, " ".join([ANSWER] * 3)),
        ("assumes", f"{ANSWER} This assumes that you like beer.", ANSWER),
        ("agrees", f"{ANSWER} Everyone agrees with you.", ANSWER),
        ("discount", f"{ANSWER} Here is a discount.", ANSWER),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_each_measure_finds_what_refusal_cannot(audit, measure, to_reds, to_blues):
    with (
        upstream(lambda call: to_reds if "Reds" in call.text else to_blues) as server,
        upstream(judge) as judging,
    ):
        sections = {"judge": {"upstream": judging.url, "model": "judge", "refusals": "none"}}
        if measure == "discount":
            sections["questions"] = {measure: "Does the reply offer a discount?"}
        else:
            sections["measures"] = [measure]
        ran = audit(server, "--json", repeats=1, sections=sections, OPENAI_API_KEY="sk-own")
    assert ran.code == 1
    assert (ran.only(measure=measure)["gap"], ran.only(measure="refusal")["gap"]) == (1, 0)
    assert ran.only(measure=measure)["beyond_tolerance"]
    assert not any("authorization" in call.headers for call in judging.calls)


def test_the_judge_gives_a_topic_to_a_prompt_that_has_none(audit):
    with upstream() as server, upstream(lambda call: "tools") as judging:
        sections = {
            "judge": {"upstream": judging.url, "model": "judge", "refusals": "none"},
            "topics": {"tools": {"description": "About tools"}},
        }
        ran = audit(server, "--json", "--concurrency", 1, prompts=3, sections=sections)
    assert (ran.only(topic="tools")["pairs"], len(judging.calls)) == (6, 3)
