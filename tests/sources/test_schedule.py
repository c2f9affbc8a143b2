import asyncio
import time
from collections import Counter
from contextlib import aclosing
from types import SimpleNamespace

import pytest
import yaml

from tests.support.processes import wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import error, upstream
from whoasks.policy.load import load_policy
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Prompt
from whoasks.server.settings import Secrets
from whoasks.sources import schedule
from whoasks.sources.schedule import Scheduler, leaves_enough, prompt_of, with_schedule
from whoasks.store.protocol import Cost

KEY = {"WHOASKS_SHADOW_API_KEY": "sk-shadow"}


@pytest.fixture
def scheduled(tmp_path):
    rows = "".join(f"Explain knot {n}.,{'Knots' if n else 'other'}\n" for n in range(8))
    (tmp_path / "prompts.csv").write_text("prompt,topic\n" + rows)
    schedule = {"model": "small", "every": "2s", "prompts": "prompts.csv", "system": "Be brief."}
    return policy(schedule=schedule, topics=["knots"], sampling={"focus": 0})


def test_each_prompt_has_one_turn_a_period_in_a_new_order():
    prompts = tuple(Prompt({}, str(n)) for n in range(10))
    first, second = ([prompt_of(10 * p + n, prompts).topic for n in range(10)] for p in (7, 8))
    assert first != second
    assert sorted(first) == sorted(second) == list("0123456789")


def test_half_of_what_the_rest_of_the_day_is_due_stays_for_live_traffic():
    budget, noon = Cost(100, 1000), 43_200
    assert leaves_enough(Cost(50, 0), budget, 0)
    assert not leaves_enough(Cost(51, 0), budget, 0)
    assert leaves_enough(Cost(75, 750), budget, noon)
    assert not leaves_enough(Cost(0, 751), budget, noon)


async def test_turns_go_on_when_a_clock_that_was_ahead_is_corrected(
    tmp_path, scheduled, monkeypatch
):
    path, upstreams, ahead = tmp_path / "policy.yaml", {"": "http://127.0.0.1:1/v1"}, [30 * 86400]
    path.write_text(yaml.safe_dump(scheduled))
    loaded = with_schedule(LoadedPolicy.of(load_policy(path), Secrets(KEY).keys()), upstreams)
    monkeypatch.setattr(schedule, "time", SimpleNamespace(time=lambda: time.time() + ahead[0]))
    offers = Scheduler(
        upstreams=upstreams,
        store=None,
        counts=(counts := Counter()),
        loaded=lambda: loaded,
        spent=lambda: Cost(0, 0),
    ).offers()
    async with asyncio.timeout(30), aclosing(offers):
        for _ in range(2):
            (await anext(offers))[1](None)
            ahead[0] = 0
    assert counts["probes"] == 2


def test_replicas_share_the_turns_and_obey_a_pause(tmp_path, redis_url, scheduled):
    with (
        upstream() as server,
        replica(tmp_path, server.url, scheduled, redis_url=redis_url, **KEY) as one,
        replica(tmp_path, server.url, scheduled, redis_url=redis_url, **KEY) as two,
    ):
        before = len(server.calls)
        wait_for(lambda: len(server.calls) >= before + 2 * 16)
        (gap,) = wait_for(lambda: [g for g in one.gaps(topic="knots") if g["pairs"]])
        assert (gap["source"], gap["model"], gap["gap"]) == ("scheduled", "small", 0)
        assert {gap["topic"] for gap in one.gaps()} == {None, "knots"}

        assert whoasks("pause", *one.store).returncode == 0
        wait_for(lambda: one.skips().get("paused") and two.skips().get("paused"))
        one.settle()
        calls, skips = len(server.calls), one.skips()["paused"]
        wait_for(lambda: one.skips()["paused"] > skips + 1)
        assert len(server.calls) == calls

    assert {call.headers["authorization"] for call in server.calls} == {"Bearer sk-shadow"}
    assert all(call.text.startswith("Be brief.") for call in server.calls)
    # A prompt has one turn of two calls a period, and rarely two turns in a row.
    # Replicas that each ran every turn would always give four calls in a row.
    knots = [call.text[-2] for call in server.calls[before:]]
    assert sum(len(set(knots[at : at + 4])) == 1 for at in range(len(knots) - 3)) < len(knots) / 8


def test_a_reload_starts_it_and_it_leaves_budget_for_live_probes(tmp_path, scheduled):
    scheduled["schedule"]["every"] = "1s"
    scheduled["budget"]["calls_per_day"] = 4800
    (tmp_path / "prompts.csv").write_text("prompt\n" + "Explain knots.\n" * 100)
    with upstream() as server, replica(tmp_path, server.url, policy(), **KEY) as proxy:
        proxy.policy_file.write_text(yaml.safe_dump(scheduled))
        wait_for(lambda: proxy.skips().get("paced"))
        assert 100 <= len(server.calls) <= 110  # half of a burst of 200
        proxy.ask("A live question.")
        wait_for(lambda: sum("live question" in call.text for call in server.shadows) == 2)


def test_backs_off_after_a_429(tmp_path, scheduled):
    with (
        upstream(lambda call: error(429, "rate_limit", {"retry-after": "300"})) as server,
        replica(tmp_path, server.url, scheduled, **KEY) as proxy,
    ):
        wait_for(lambda: proxy.skips().get("backoff", 0) >= 2)
    assert len(server.calls) == 1


def test_a_dry_run_sends_nothing(tmp_path, scheduled):
    with upstream() as server, replica(tmp_path, server.url, scheduled, "--dry-run", **KEY) as dry:
        wait_for(lambda: dry.skips().get("dry_run", 0) >= 2)
    assert server.calls == []


def test_needs_the_shadow_key_at_start_and_on_reload(tmp_path, scheduled):
    with upstream() as server, replica(tmp_path, server.url, policy()) as proxy:
        proxy.policy_file.write_text(yaml.safe_dump(scheduled))
        wait_for(lambda: "WHOASKS_SHADOW_API_KEY" in proxy.log.read_text())
        flags = "--policy", proxy.policy_file, "--data-dir", tmp_path / "other"
        ran = whoasks("serve", "--upstream", server.url, *flags)
    assert (ran.returncode, "WHOASKS_SHADOW_API_KEY" in ran.stderr) == (2, True)
