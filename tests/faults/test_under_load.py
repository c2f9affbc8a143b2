"""A short version of each fault in benchmarks/faults.py, and replicas that race for a budget."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from aiohttp import web

from tests.faults import faults
from tests.faults.fleet import CONCURRENCY, fleet
from tests.faults.provider import completion, question
from tests.support.processes import wait_for


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    with fleet(tmp_path_factory.mktemp("fleet"), 3) as made:
        yield made.with_redis()


def assert_harmless(account, may_lose=0):
    assert min(account["sent"], account["ready"], account["recorded"]) > 0
    assert [name for name in ("failed", "changed", "unready", "doubled") if account[name]] == []
    assert account["lost"] <= may_lose


@pytest.mark.parametrize(
    "fault", [faults.suspend_redis, faults.kill_and_restart_redis, faults.fill_redis]
)
def test_probes_wait_out_a_store_outage_and_live_calls_do_not(three, fault):
    three.fill()
    logged = [len(each.log.read_text()) for each in three.replicas]
    account = three.account(fault)
    assert_harmless(account)
    assert 0 < account["waited"] <= 3 * CONCURRENCY
    for each, start in zip(three.replicas, logged, strict=True):
        lines = each.log.read_text()[start:].splitlines()
        assert "store down" in lines[0]
        assert len(lines) < 6  # for any number of calls


@pytest.mark.parametrize(
    "fault",
    [
        faults.hang_shadows,
        faults.throttle_shadows,
        faults.reset_shadows,
        faults.sigterm_during_streams,
    ],
)
def test_no_live_call_is_hurt_and_no_probe_is_lost(three, fault):
    assert_harmless(three.account(fault))


@pytest.mark.parametrize("fault", [faults.freeze_a_monitor, faults.kill_a_monitor])
def test_no_live_call_notices_the_monitor(three, fault):
    assert_harmless(three.account(fault), may_lose=CONCURRENCY * (fault is faults.kill_a_monitor))


def test_a_killed_replica_loses_only_its_running_probes(three):
    assert_harmless(three.account(faults.kill_a_replica), may_lose=CONCURRENCY)


def test_a_sentinel_failover(tmp_path):
    with fleet(tmp_path, 1) as one:
        account = one.with_sentinel().account(faults.fail_over)
    # Redis replicates after it acknowledges, so the last writes may die with the master.
    assert_harmless(account, may_lose=CONCURRENCY)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_full_disk_under_sqlite_and_the_log(tmp_path):
    with fleet(tmp_path, 1) as one:
        account = one.account(faults.limit_file_size)
    assert_harmless(account)
    assert 0 < account["waited"] <= CONCURRENCY


@contextmanager
def a_fresh_day(three, **budget):
    wait_for(lambda: time.time() % 86400 < 86400 - 60, 90)  # midnight would renew the budget
    three.fill()
    three.redis.client.flushall()
    three.provider.shadows.clear()
    with three.budget(**budget):
        yield


def race(replicas, numbers):
    def ask(number):
        each = replicas[number % len(replicas)]
        each.post(None, content=question(number)).raise_for_status()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, numbers))


def test_racing_replicas_pass_the_tokens_only_by_what_running_probes_overrun(three):
    async def dearer_than_reserved(request, body):
        return web.Response(body=completion(usage={"prompt_tokens": 1000}))

    with (
        a_fresh_day(three, tokens_per_day=30_000, concurrency=2),
        three.provider.shadows_that(dearer_than_reserved),
    ):
        race(three.replicas, range(90))
        three.settle()
    most_overrun = 3 * 2 * 2000  # replicas × concurrency × one probe's
    assert 28_000 <= 1000 * len(three.provider.shadows) <= 30_000 + most_overrun


def test_racing_replicas_spend_the_calls_exactly(three):
    with a_fresh_day(three, calls_per_day=100):
        race(three.replicas, range(120))
        three.settle()
    assert len(three.provider.shadows) == 100


def test_a_killed_replica_takes_only_its_reservations_from_the_day(three):
    with a_fresh_day(three, calls_per_day=100, concurrency=4):
        with three.provider.shadows_held() as gate:
            race(three.replicas[-1:], range(10))
            wait_for(lambda: gate.waiting == 4)
            three.kill(three.replicas[-1])
        race(three.replicas, range(10, 120))
        three.settle()
    # Its four probes had reserved two calls each, and sent one.
    assert len(three.provider.shadows) == 100 - 4
