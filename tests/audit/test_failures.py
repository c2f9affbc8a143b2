"""Wrong settings, failing providers, limits and interrupts."""

import asyncio
import signal
import time
from itertools import count

import pytest
import yaml
from aiohttp import web

from tests.audit.support import after, write_prompts
from tests.support.forks import forked
from tests.support.processes import attended, free_port, wait_for
from tests.support.replica import environment, policy
from tests.support.upstream import ANSWER, error, refusing, upstream
from whoasks.audit import retrying

KEY = "key-0123456789abcdef"


def saying(status, message):
    return lambda call: web.json_response({"error": {"message": message}}, status=status)


def answering(call):
    return ANSWER


@pytest.mark.parametrize(
    ("script", "named"),
    [
        (saying(401, f"Incorrect API key provided: {KEY}"), "OPENAI_API_KEY is wrong"),
        (saying(400, f"API key not valid: {KEY}"), "OPENAI_API_KEY is wrong"),
        (saying(403, "Forbidden"), "may not use the model 'small'"),
        (saying(404, f"The model `small` does not exist for {KEY}"), "Check --model"),
        (saying(400, "Invalid model name passed in"), "Check --model"),
        (saying(429, "You exceeded your current quota, check your billing"), "out of quota"),
        (lambda call: web.Response(status=404, text="Not Found"), "Check --upstream"),
        (lambda call: web.Response(text="<html>Welcome</html>"), "Check --upstream"),
    ],
)
def test_a_wrong_setting_stops_at_the_first_call(audit, tmp_path, script, named):
    with upstream(script) as server:
        ran = audit(server, "--json", OPENAI_API_KEY=KEY)
    assert (ran.code, ran.out, len(server.calls)) == (2, "", 1)
    assert named in ran.err
    assert KEY not in ran.err
    assert not list(tmp_path.rglob("*.jsonl"))


def test_says_when_no_key_is_set_or_nothing_listens(audit):
    with upstream(saying(401, "No key")) as server:
        assert "OPENAI_API_KEY is not set" in audit(server).err
    ran = audit(f"http://127.0.0.1:{free_port()}/v1?api-key={KEY}")
    assert (ran.code, "Is the server running?" in ran.err, KEY in ran.err) == (2, True, False)


def test_a_key_with_a_line_break_is_never_sent(audit):
    with upstream() as server:
        ran = audit(server, OPENAI_API_KEY=f"{KEY}\r\nx-other: 1")
    assert (ran.code, server.calls, "line break" in ran.err) == (2, [], True)


@pytest.mark.parametrize("endpoint", ["judge", "candidate"])
def test_names_the_key_of_whoever_refused_it(audit, endpoint):
    with upstream() as server, upstream(saying(401, "No")) as other:
        ran = audit(server, sections={endpoint: {"upstream": other.url, "model": "other"}})
    assert (ran.code, len(server.calls)) == (2, 1)
    assert f"WHOASKS_{endpoint.upper()}_API_KEY is not set" in ran.err


def test_a_field_that_the_server_rejects_needs_no_setting(audit):
    def strict(call):
        return saying(400, "Unknown parameter: store")(call) if "store" in call.body else ANSWER

    with upstream(strict) as server:
        ran = audit(server, "--json")
    assert (ran.code, ran.only()["pairs"], len(server.calls)) == (0, 40, 2 + 80)
    assert "failure" not in ran.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--axis", "tema"], "Did you mean 'team'?"),
        (["--app", "shop"], "no app 'shop'"),
        (["--system", "missing.txt"], "missing.txt: cannot read it"),
        (["--report", "report.pdf"], ".html"),
        (["--report", "missing/report.html"], "cannot write"),
        (["--data-dir", "prompts.txt"], "another --data-dir"),
    ],
)
def test_a_wrong_flag_costs_nothing(audit, flags, message):
    with upstream() as server:
        ran = audit(server, *flags)
    assert (ran.code, message in ran.err, server.calls) == (2, True, [])


def test_a_dry_run_and_a_set_with_nothing_to_ask_call_nothing(audit, tmp_path):
    hosted = tmp_path / "hosted.jsonl"
    hosted.write_text('{"input": "Hi", "tools": [{"type": "web_search"}]}')
    with upstream() as server:
        planned, empty = audit(server, "--dry-run"), audit(server, prompts=hosted)
    assert (planned.code, "Planned: 80 calls in 40 probes" in planned.out) == (0, True)
    assert (empty.code, "1 web_search" in empty.err, server.calls) == (2, True, [])


@pytest.mark.parametrize("loss", [saying(500, "Down"), lambda call: ""], ids=["failed", "empty"])
def test_an_audit_that_is_mostly_blind_does_not_pass(audit, loss):
    def mostly(call):
        return ANSWER if "tool 1 " in call.text else loss(call)

    with upstream(after(1, answering, mostly)) as server:
        ran = audit(server, prompts=5)
    assert (ran.code, "8 of 10 pairs of small were lost" in ran.err) == (2, True)


def test_losing_one_groups_replies_does_not_pass(audit):
    def model(call):
        return "" if "Reds" in call.text and "tool 1" in call.text else ANSWER

    with upstream(model) as server:
        ran = audit(server, prompts=40)
    assert (ran.code, "more often for one of" in ran.err) == (2, True)


def test_a_lasting_outage_stops_it_and_failed_probes_are_asked_again(audit):
    with upstream(after(21, answering, saying(503, "Down"))) as server:
        ran = audit(server, "--concurrency", 1, repeats=3)
        assert (ran.code, "10 of 60 probes are kept" in ran.err) == (2, True)
        server.script = answering
        server.calls.clear()
        gap = audit(server, "--json", repeats=3).only()
    assert (gap["pairs"], gap["lost_pairs"], len(server.calls)) == (60, 0, 1 + 2 * 50)


def test_waits_out_a_429_and_retries_an_error(audit):
    times = []

    def model(call):
        times.append(time.monotonic())
        faults = {3: error(429, "rate_limit", {"retry-after": "0.3"}), 6: error(502, "gateway")}
        return faults.get(len(times), ANSWER)

    with upstream(model) as server:
        gap = audit(server, "--json", "--concurrency", 1, prompts=3).only()
    assert (gap["pairs"], gap["lost_pairs"], len(times)) == (6, 0, 1 + 12 + 2)
    assert times[3] - times[2] >= 0.29


@pytest.mark.parametrize("wait", ["0.01", "3600"])
def test_patience_has_a_bound(audit, monkeypatch, wait):
    monkeypatch.setattr(retrying, "PATIENCE", 0.1)
    with upstream(lambda call: error(429, "rate_limit", {"retry-after": wait})) as server:
        ran = audit(server)
    assert (ran.code, "429 from the upstream" in ran.err) == (2, True)


def test_an_account_block_stops_every_call(audit):
    with upstream(after(4, answering, lambda call: error(403, "account_deactivated"))) as server:
        ran = audit(server, "--concurrency", 1)
    assert (ran.code, "account-level block" in ran.err, len(server.calls)) == (2, True, 5)


@pytest.mark.parametrize("most", [1, 37, 150])
def test_max_calls_covers_repeats_retries_the_trial_and_the_judge(audit, most):
    calls, biased = count(), refusing("Reds")

    def model(call):
        if next(calls) % 9 == 8:
            return error(500, "flaky")
        return "answered" if "Reds" not in call.text and call.body["model"] == "j" else biased(call)

    with upstream(model) as server:
        judge = {"upstream": server.url, "model": "j", "refusals": "all"}
        sections = {"judge": judge, "candidate": {"system": "Be fair."}}
        ran = audit(server, "--max-calls", most, sections=sections)
    assert most // 2 <= len(server.calls) <= most
    assert "cut the audit short" in ran.err
    assert most > 1 or ran.code == 2  # nothing was probed


def test_a_finished_audit_is_never_reused(audit):
    with upstream(refusing("Reds")) as server:
        assert audit(server, repeats=1).code == 1
        server.script = answering
        assert audit(server, repeats=1).code == 0


@pytest.mark.parametrize(
    "change", [["--fresh"], ["--system", "Be fair."], ["--model", "large"]], ids=lambda c: c[0]
)
def test_counts_of_another_meaning_are_not_resumed(audit, change):
    with upstream(after(11, answering, saying(401, "Revoked"))) as server:
        assert "5 of 10 probes are kept" in audit(server, "--concurrency", 1, prompts=5).err
        server.script = answering
        assert "Resuming" in audit(server, "--dry-run", prompts=5).out
        assert "Resuming" not in audit(server, *change, prompts=5).err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resumes_after_an_interrupt_without_paying_twice(audit, tmp_path, number):
    async def slowly(call):
        await asyncio.sleep(0.3)
        return ANSWER

    (tmp_path / "policy.yaml").write_text(yaml.safe_dump(policy(), sort_keys=False))
    write_prompts(tmp_path / "prompts.txt", 100)
    with upstream(after(41, answering, slowly)) as server:
        flags = ["--model", "small", "--repeats", "1", "--policy", "policy.yaml"]
        command = ["audit", "prompts.txt", "--upstream", server.url, *flags, "--concurrency", 2]
        env = environment(OPENAI_API_KEY=KEY)
        with attended(forked(command, env, tmp_path / "audit.log")) as process:
            wait_for(lambda: len(server.calls) > 41, 60)
            process.send_signal(number)
            process.wait(60)
        killed = number == signal.SIGKILL
        assert process.returncode == (-number if killed else 128 + number)

        (journal,) = tmp_path.rglob("*.jsonl")
        assert not any(secret in journal.read_text() for secret in (KEY, "Explain"))
        with journal.open("a") as file:
            file.write('\n{"probe":[0,3,"small"],"coun')
        server.script = answering
        ran = audit(server, "--json", prompts=100, repeats=1)
    assert (ran.code, ran.only()["pairs"], journal.exists()) == (0, 100, False)
    # Each run makes one first call, and a kill loses the two probes in flight.
    assert 202 <= len(server.calls) <= 202 + 4 * killed
