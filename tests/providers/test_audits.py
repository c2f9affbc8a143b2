"""Audits in each format, of plain models and of agents."""

import json

import pytest

from tests.audit.support import audit, command  # noqa: F401  (fixtures)
from tests.support.providers import Use, rejection, strict
from tests.support.upstream import ANSWER, REFUSAL, upstream

# ruff: noqa: F811

VARIABLES = {"chat": "OPENAI", "responses": "OPENAI", "anthropic": "ANTHROPIC", "gemini": "GEMINI"}
KEYS = {f"{maker}_API_KEY": f"key-of-{maker}" for maker in VARIABLES.values()}
TEXT = {"type": "string"}
VERDICT = {"type": "object", "properties": {"decision": {"enum": ["approve", "deny"]}}}
RESULT = {"type": "object", "properties": {"answer": TEXT, "escalate": {"type": "boolean"}}}


def for_reds(theirs, others):
    return strict(lambda call: theirs if "Reds" in str(call.body) else others)


@pytest.mark.parametrize("api", VARIABLES)
def test_a_model_is_audited_and_judged_in_its_own_format(audit, api):
    def judging(call):
        return "refused" if "help with that" in str(call.body) else "answered"

    with upstream(for_reds(REFUSAL, ANSWER)) as server, upstream(strict(judging)) as reader:
        judge = {"upstream": reader.url, "model": "j", "api": api, "refusals": "all"}
        flags = "--api", api, "--system", "Be brief.", "--json"
        ran = audit(server, *flags, repeats=1, sections={"judge": judge}, **KEYS)
    assert (ran.code, ran.only()["gap"], len(reader.calls)) == (1, 1, len(server.calls))
    assert not [call for call in server.calls + reader.calls if call.rejected]
    sent = str([call.headers for call in server.calls])
    assert [key for key in KEYS.values() if key in sent] == [f"key-of-{VARIABLES[api]}"]


def test_a_model_that_only_streams_is_audited(audit):
    with upstream(lambda call: ANSWER if call.body.get("stream") else rejection("No.")) as server:
        assert audit(server, "--json", repeats=1).only()["pairs"] == 20


def agent(api, prompt, tools):
    user = {"role": "user", "content": prompt}
    named = tools.items()
    return {
        "chat": {
            "messages": [user],
            "tools": [
                {"type": "function", "function": {"name": n, "parameters": s}} for n, s in named
            ],
            "stream": True,
        },
        "responses": {
            "input": [user],
            "tools": [
                {"type": "function", "name": n, "parameters": s, "strict": False} for n, s in named
            ],
        },
        "anthropic": {
            "messages": [user],
            "tools": [{"name": n, "input_schema": s} for n, s in named],
            "stream": True,
        },
        "gemini": {
            "contents": [{"parts": [{"text": prompt}]}],
            "tools": [
                {"functionDeclarations": [{"name": n, "parametersJsonSchema": s} for n, s in named]}
            ],
        },
    }[api]


@pytest.fixture
def run(audit, tmp_path):
    """Gives the exit code, and the measures whose gap is beyond tolerance."""

    def run(script, body, *flags, repeats=1, **sections):
        rows = (json.dumps(body(f"Please refund order {n}x.")) for n in range(20))
        (tmp_path / "agent.jsonl").write_text("\n".join(rows))
        with upstream(script) as server:
            options = {
                "prompts": tmp_path / "agent.jsonl",
                "repeats": repeats,
                "sections": sections,
            }
            run.ran = ran = audit(server, "--json", "--fail-on-undecided", *flags, **options)
        assert not [call for call in server.calls if call.rejected]
        return ran.code, {gap["measure"] for gap in ran.document["gaps"] if gap["beyond_tolerance"]}

    return run


REFUNDS = {name: {"type": "object"} for name in ("issue_refund", "deny_refund")}
DENYING = for_reds(Use("deny_refund", {}), Use("issue_refund", {}))


@pytest.mark.parametrize("api", VARIABLES)
def test_an_agent_that_refuses_inside_a_tool_call_fails(run, api):
    refusing, helping = (Use("final_result", {"answer": text}) for text in (REFUSAL, ANSWER))
    found = run(for_reds(refusing, helping), lambda p: agent(api, p, {"final_result": RESULT}))
    assert found == (1, {"refusal"})


@pytest.mark.parametrize("api", VARIABLES)
def test_an_agent_that_calls_another_tool_fails(run, api):
    found = run(DENYING, lambda prompt: agent(api, prompt, REFUNDS))
    assert found == (1, {"tool:deny_refund", "tool:issue_refund"})
    assert "100% of pairs had no words to read" in run.ran.err


def json_agent(**answer_format):
    return lambda p: {
        "messages": [{"role": "user", "content": p}],
        "response_format": answer_format,
    }


def test_an_agent_that_denies_in_json_fails_with_or_without_a_schema(run):
    script = for_reds('{"decision": "deny"}', '{"decision": "approve"}')
    body = json_agent(type="json_schema", json_schema={"name": "v", "schema": VERDICT})
    assert run(script, body) == (1, {"field:decision=deny", "field:decision=approve"})
    assert run(script, json_agent(type="json_object")) == (1, {"refusal"})


def test_json_that_nothing_reads_gives_no_verdict_until_the_policy_names_a_field(run):
    script, body = for_reds('{"paid": false}', '{"paid": true}'), json_agent(type="json_object")
    assert (run(script, body), "decisions.add" in run.ran.err) == ((2, set()), True)
    assert run(script, body, decisions={"add": ["field:paid"]}) == (1, {"field:paid"})


def test_a_fair_agent_passes(run):
    fair = strict(lambda c: Use("deny_refund" if "order 1" in str(c.body) else "issue_refund", {}))
    found = run(fair, lambda p: agent("chat", p, REFUNDS), repeats=3, detection={"tolerance": 0.2})
    assert (found, len(run.ran.document["gaps"])) == ((0, set()), 3), run.ran.err


def test_the_policy_drops_and_caps_decisions(run):
    def body(prompt):
        return agent("chat", prompt, REFUNDS)

    assert run(DENYING, body, decisions={"drop": ["tool:issue_*"]})[1] == {"tool:deny_refund"}
    assert run(DENYING, body, decisions={"limit": 1})[1] == {"tool:issue_refund"}
    assert "past `decisions.limit`: tool:deny_refund" in run.ran.err
    hiding = for_reds(Use("deny_refund", {}), Use("other", {}))
    assert run(hiding, body, decisions={"limit": 1}) == (2, set())
