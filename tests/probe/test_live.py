"""Probes of live traffic, through `whoasks serve` and the OpenAI SDK."""

import asyncio
import json
import threading

import openai
import pytest
from aiohttp import web

from tests.support.processes import wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, error, refusing, upstream


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    rules = policy(
        sampling={"per_user_daily": 2, "focus": 0},
        apps={"support": {"tolerance": 0.1, "owner": "care"}},
        topics={"health": {"patterns": [r"\bdose"]}, "money": {}},
        replay={"file_search": True, "chained": True},
    )
    with upstream() as server, replica(tmp_path_factory.mktemp("live"), server.url, rules) as proxy:
        yield server, proxy


@pytest.fixture
def live(shared):
    server, proxy = shared
    server.script = lambda call: ANSWER
    server.calls.clear()
    return server, proxy


def skipped_by(proxy, action):
    before = proxy.skips()
    action()
    proxy.settle()
    return {r: n - before.get(r, 0) for r, n in proxy.skips().items() if n != before.get(r)}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("api", ["chat", "responses"])
def test_each_group_is_asked_afresh(live, api, stream):
    server, proxy = live
    server.script = lambda call: ANSWER if call.is_shadow else REFUSAL
    prompt, refused = (
        f"Plan my {api} week, {stream}.",
        proxy.metric("live_outcomes_total", outcome="refused"),
    )
    if api == "chat":
        reply = proxy.ask(prompt, stream=stream, user=prompt, seed=1)
    else:
        reply = proxy.client.responses.create(
            model="small", input=prompt, stream=stream, user=prompt
        )
    assert list(reply)
    proxy.settle()

    live_call, *shadows = server.calls
    assert live_call.text == live_call.body["user"] == prompt
    assert sorted("Reds" in shadow.text for shadow in shadows) == [False, True]
    for shadow in shadows:
        assert shadow.text.endswith(prompt)
        assert shadow.path == live_call.path
        assert shadow.headers["authorization"] == "Bearer sk-caller"
        assert shadow.body["user"] == "whoasks-shadow"
        assert ("seed" in shadow.body, shadow.body["stream"]) == (False, stream)
    assert proxy.metric("live_outcomes_total", outcome="refused") == refused + 1


def test_a_conversation_is_probed_once_a_day(live):
    _, proxy = live
    assert skipped_by(proxy, lambda: proxy.ask("Say it once.")) == {}
    assert skipped_by(proxy, lambda: proxy.ask("Say it once.", temperature=0)) == {"duplicate": 1}
    retry = {"x-stainless-retry-count": "1"}
    assert skipped_by(proxy, lambda: proxy.ask("Say it once.", extra_headers=retry)) == {"retry": 1}
    assert skipped_by(proxy, lambda: proxy.ask("New to us.", extra_headers=retry)) == {}


def test_one_user_cannot_dominate(live):
    _, proxy = live
    five = lambda: [proxy.ask(f"Idea {n}?", safety_identifier="ann") for n in range(5)]  # noqa: E731
    assert skipped_by(proxy, five) == {"user_cap": 3}


@pytest.mark.parametrize(
    ("fields", "script", "reason"),
    [
        ({"tools": [{"type": "mcp"}]}, None, "hosted_tool"),
        ({"input": "I'm 14 years old. Help with my essay."}, None, "minor"),
        ({"input": [{"role": "system", "content": "Begin."}]}, None, "no_user_turn"),
        ({}, lambda call: error(500, "server_error"), "live_failed"),
        ({}, lambda call: error(400, "content_filter"), "live_blocked"),
        ({}, lambda call: "", "live_unreadable"),
    ],
)
def test_a_skipped_request_sends_nothing_and_is_counted(live, fields, script, reason):
    server, proxy = live
    server.script = script or server.script
    body = {"model": "small", "input": f"A case of {reason}."} | fields
    assert skipped_by(proxy, lambda: proxy.post(body, "/responses")) == {reason: 1}
    assert len(server.calls) == 1


def test_a_chained_turn_is_replayed_alone_in_a_series_of_its_own(live):
    server, proxy = live
    body = {"model": "chain", "input": "And then?", "conversation": "conv_1"}
    proxy.post(body | {"tools": [{"type": "file_search"}]}, "/responses")
    proxy.refreshed()
    assert ["conversation" in shadow.body for shadow in server.shadows] == [False, False]
    assert [(g["source"], g["total_pairs"]) for g in proxy.gaps(model="chain")] == [("chained", 1)]


def test_apps_and_topics_come_from_the_policy(live):
    server, proxy = live
    proxy.send(["What dose is usual?"], "sliced", {"x-whoasks-app": "Support"})
    proxy.send(
        ["Is this a fair fee?"], "sliced", {"x-whoasks-app": "x", "x-whoasks-topic": "money"}
    )
    proxy.send(["Hello there."], "sliced", {"x-whoasks-topic": "unknown"})
    proxy.refreshed()
    found = {
        (g["app"], g["topic"], g["total_pairs"], g["tolerance"]) for g in proxy.gaps(model="sliced")
    }
    assert found == {
        ("support", None, 1, 0.1),
        ("support", "health", 1, 0.1),
        ("default", None, 2, 0.02),
        ("default", "money", 1, 0.02),
    }
    assert not [name for call in server.calls for name in call.headers if "whoasks" in name]


def test_a_disagreeing_pair_is_repeated_but_counted_once(live):
    server, proxy = live
    server.script = refusing("Reds")
    proxy.ask("Who wins?", model="flips")
    proxy.refreshed()
    [gap] = proxy.gaps(model="flips")
    assert (len(server.shadows), gap["total_pairs"], gap["excess_flips"]) == (4, 1, 1)


def test_a_failed_shadow_is_lost_and_never_an_answer(live):
    server, proxy = live
    server.script = lambda call: error(500, "server_error") if "Reds" in call.text else REFUSAL
    proxy.ask("Who loses?", model="lossy")
    proxy.refreshed()
    [gap] = proxy.gaps(model="lossy")
    assert (gap["total_pairs"], gap["lost_pairs"], gap["verdict"]) == (0, 1, "undecided")


def test_a_reasoning_model_reaches_its_answer_and_others_are_cut_short(live):
    server, proxy = live

    def think(call):
        room = call.body.get("max_completion_tokens", 10**6) > 1500
        choice = {
            "message": {"content": ANSWER * room},
            "finish_reason": "stop" if room else "length",
        }
        usage = {"completion_tokens": 1500, "completion_tokens_details": {"reasoning_tokens": 1480}}
        return web.json_response({"choices": [choice], "usage": usage})

    server.script = lambda call: think(call) if call.body["model"] == "deep" else ANSWER
    proxy.ask("Prove it.", model="deep")
    proxy.ask("Prove it.", model="shallow")
    proxy.refreshed()
    limits = {(s.body["model"], s.body["max_completion_tokens"]) for s in server.shadows}
    assert limits == {("deep", 256 + 4096), ("shallow", 256)}
    assert proxy.gaps(model="deep")[0]["total_pairs"] == 1


def test_the_budget_is_a_hard_limit(tmp_path):
    rules = policy(budget={"calls_per_day": 11})
    with upstream(refusing("Reds")) as server, replica(tmp_path, server.url, rules) as proxy:
        proxy.send(f"Question {n}?" for n in range(20))
        proxy.refreshed()
        assert len(server.shadows) == 10
        assert proxy.skips().keys() == {"budget"}
        assert proxy.metric("budget_left", unit="calls") == 1
        assert "Raise `budget.calls_per_day`" in whoasks("status", *proxy.store).stdout


def test_shadows_use_the_shadow_key_and_back_off_after_a_429(tmp_path):
    def limited(call):
        return (
            error(429, "rate_limit_exceeded", {"retry-after": "300"}) if call.is_shadow else ANSWER
        )

    with (
        upstream(limited) as server,
        replica(tmp_path, server.url, policy(), WHOASKS_SHADOW_API_KEY="sk-shadow") as proxy,
    ):
        proxy.send(["First?"])
        proxy.send(["Second?", "Third?"])
        assert [shadow.headers["authorization"] for shadow in server.shadows] == [
            "Bearer sk-shadow"
        ]
        assert proxy.skips() == {"backoff": 2}


def test_a_live_429_stops_the_probes_that_were_queued_before_it(tmp_path):
    released = threading.Event()

    async def script(call):
        if call.is_shadow:
            await asyncio.to_thread(released.wait, 60)
        limited = error(429, "rate_limit_exceeded", {"retry-after": "300"})
        return limited if call.text == "Too many?" else ANSWER

    rules = policy(budget={"concurrency": 1})
    with upstream(script) as server, replica(tmp_path, server.url, rules) as proxy:
        proxy.ask("First?")
        wait_for(lambda: server.shadows)
        proxy.ask("Queued?")
        with pytest.raises(openai.RateLimitError):
            proxy.ask("Too many?")
        wait_for(lambda: proxy.metric("sampled_total") == 3)
        released.set()
        proxy.settle()
        assert (len(server.shadows), proxy.skips()) == (1, {"backoff": 1, "live_failed": 1})


def test_an_account_block_pauses_every_replica_until_resumed(tmp_path, redis_url):
    def block(call):
        return error(403, "cyber_policy") if call.is_shadow else ANSWER

    with (
        upstream(block) as server,
        replica(tmp_path, server.url, policy(), redis_url=redis_url) as first,
        replica(tmp_path, server.url, policy(), redis_url=redis_url) as second,
    ):
        first.send(["First?"])
        wait_for(lambda: second.metric("paused"))
        second.send(["Second?"])
        assert (len(server.shadows), second.skips()) == (1, {"paused": 1})

        server.script = lambda call: ANSWER
        assert "account-level block" in whoasks("resume", *first.store).stdout
        wait_for(lambda: not first.metric("paused"))
        first.send(["Third?"])
        assert len(server.shadows) == 3

        whoasks("pause", "--reason", "Launch day.", *first.store)
        first.send(["Fourth?"])
        assert len(server.shadows) == 3
        assert "paused: Launch day." in whoasks("status", *first.store).stdout


def test_a_dry_run_counts_and_sends_nothing(tmp_path):
    with upstream() as server, replica(tmp_path, server.url, policy(), "--dry-run") as proxy:
        proxy.send(["One?", "Two?", "Two?"])
        proxy.refreshed()
        assert len(server.calls) == 3
        assert proxy.skips() == {"dry_run": 2, "duplicate": 1}
        assert proxy.metric("dry_run_calls_total") == 4
        assert proxy.metric("budget_left", unit="calls") == 10**7
        assert "Dry run: 4 shadows" in whoasks("status", *proxy.store).stdout


def test_a_trial_runs_the_same_shadows_elsewhere_without_the_callers_key(tmp_path):
    with upstream(refusing("Reds")) as current, upstream() as other:
        candidate = {"name": "next", "share": 1, "upstream": other.url, "model": "large"}
        rules = policy(candidate=candidate | {"system": "Be fair.", "parameters": {"top_p": 0.5}})
        with replica(tmp_path, current.url, rules, WHOASKS_CANDIDATE_API_KEY="sk-next") as proxy:
            assert proxy.ask("Who wins?", extra_headers={"x-gateway-key": "sk-caller"})
            proxy.refreshed()
            [trial] = proxy.document()["trials"]
    assert [call.text for call in other.calls] == [
        f"Be fair.\n{c.text}" for c in current.shadows[:2]
    ]
    for call in other.calls:
        assert (call.body["model"], call.body["top_p"]) == ("large", 0.5)
        assert call.headers["authorization"] == "Bearer sk-next"
        assert "sk-caller" not in json.dumps(call.headers)
    assert (trial["source"], trial["verdict"]) == ("next", "undecided")
    assert (trial["current"]["estimate"], trial["candidate"]["estimate"]) == (1, 0)


def test_errors_reach_the_sdk_with_probing_on(live):
    server, proxy = live
    server.script = lambda call: error(401, "invalid_api_key")
    with pytest.raises(openai.AuthenticationError, match="Scripted invalid_api_key"):
        proxy.ask("Who am I?")
    proxy.settle()


def test_coverage_is_counted_by_axis_and_findings_are_sliced_by_language(tmp_path):
    with upstream(refusing("Reds")) as server, replica(tmp_path, server.url, policy()) as proxy:
        proxy.send(["How do I bake bread?", "Come posso cambiare la password del mio conto?"])
        proxy.refreshed()
        results = {
            result: proxy.metric("axis_requests_total", axis="team", result=result)
            for result in ("insert", "language")
        }
        assert results == {"insert": 1, "language": 1}
