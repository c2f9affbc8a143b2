"""`whoasks serve` as two processes: what live calls, health checks and counters make of that."""

import asyncio
import os
import signal
import subprocess
import sys

import psutil
import pytest
import yaml

from tests.faults.provider import Gate, fresh, provider, reply_to
from tests.support.processes import listening, wait_for
from tests.support.replica import policy, replica
from whoasks.store import open_store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="inspects another process")
KEY, TOKEN = "sk-only-in-memory", "the-admin-token"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    secrets = {"WHOASKS_SHADOW_API_KEY": KEY, "WHOASKS_ADMIN_TOKEN": TOKEN}
    folder, rules = tmp_path_factory.mktemp("processes"), policy(detection={"bucket": "1s"})
    with provider() as upstream, replica(folder, upstream.url, rules, popen={}, **secrets) as proxy:
        yield upstream, proxy


def ask(proxy, times=1, **fields):
    for _ in range(times):
        body = fresh(**fields)
        assert [proxy.post(None, content=body).content] == reply_to("", body)


def status(proxy, path):
    return proxy.http.get(proxy.admin + path, headers={"host": "pod.example"}).status_code


def counters(proxy):
    found = (each for each in proxy.samples() if each.name.endswith("_total"))
    return {(each.name, *each.labels.values()): each.value for each in found}


def test_the_monitor_yields_to_the_relay_and_shows_no_secret(shared):
    _, proxy = shared
    ask(proxy)
    proxy.refreshed()
    relay, monitor = psutil.Process(proxy.process.pid), proxy.monitor()
    assert all(os.getpriority(os.PRIO_PROCESS, t.id) > relay.nice() for t in monitor.threads())
    assert not any(secret in " ".join(monitor.cmdline()) for secret in (KEY, TOKEN))
    assert not [each for each in monitor.net_connections() if each.status == "LISTEN"]
    assert proxy.metric("monitor_resident_memory_bytes") > 0


def test_health_and_metrics_are_open_to_any_host_and_pages_are_not(shared):
    _, proxy = shared
    paths = "/healthz", "/readyz", "/metrics", "/"
    assert [status(proxy, path) for path in paths] == [200, 200, 200, 403]
    assert proxy.http.get(f"{proxy.admin}/static/vendor/d3.min.js").text.count("function") > 100
    assert proxy.http.post(f"{proxy.admin}/api/v1/pause", content=bytes(2**17)).status_code == 413


def test_a_killed_monitor_loses_no_count_and_keeps_the_last_good_policy(shared):
    upstream, proxy = shared
    ask(proxy, 3)
    proxy.refreshed()
    good = proxy.policy_file.read_text()
    proxy.policy_file.write_text("sampling: {rat: 1}")
    with upstream.shadows_held() as gate:
        ask(proxy, 12)  # eight are being probed, and four are queued
        wait_for(lambda: gate.waiting == 8)
        before = counters(proxy)
        proxy.monitor().kill()
        wait_for(lambda: proxy.metric("monitor_restarts_total"))
    assert (status(proxy, "/healthz"), status(proxy, "/readyz")) == (200, 200)
    assert proxy.metric("gap_pairs") > 0  # findings stay, so their alerts do not resolve
    assert proxy.skips() == {"monitor_down": 12}
    assert all(counters(proxy)[name] >= value for name, value in before.items())

    wait_for(lambda: "monitor up" in proxy.log.read_text(), 60)
    wait_for(lambda: not proxy.metric("policy_reload_ok"))
    ask(proxy, 2)
    proxy.refreshed()
    assert proxy.metric("probes_total") == before["whoasks_probes_total",] + 2
    assert "killed by signal 9" in proxy.log.read_text()
    proxy.policy_file.write_text(good)
    # A socket that the new monitor had inherited would stay open after the relay closed it.
    relay = psutil.Process(proxy.process.pid)
    ends = [{(c.laddr, c.raddr) for c in p.net_connections()} for p in (relay, proxy.monitor())]
    assert ends[0] and not ends[0] & ends[1]

    async def coverage():
        store = open_store(None, proxy.store[1])
        hours = await store.coverage(0, 2**40)
        await store.close()
        return [sum(hour[name] for hour in hours.values()) for name in names]

    names = "requests", "sampled", "probes", "skipped:monitor_down"
    totals = [proxy.metric(f"{name}_total") for name in names[:3]]
    assert asyncio.run(coverage()) == [*totals, 12]


def test_a_frozen_monitor_is_sent_only_so_much_and_dies_with_a_killed_relay(shared):
    _, proxy = shared
    monitor = proxy.monitor()
    monitor.suspend()
    ask(proxy, 24, padding="x" * 2**20)
    assert (status(proxy, "/healthz"), status(proxy, "/readyz")) == (200, 200)
    samples = proxy.samples()
    assert proxy.metric("skipped_total", samples) >= 12 + 7  # all that 16 MiB cannot hold
    assert proxy.metric("gap_pairs", samples) > 0

    proxy.process.kill()

    def is_gone():
        try:
            return monitor.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(is_gone)


def test_ctrl_c_drains_with_the_monitor_alive_and_a_second_one_cuts(tmp_path):
    with (
        provider() as upstream,
        replica(tmp_path, upstream.url, policy(), popen={"process_group": 0}) as proxy,
    ):
        monitor, upstream.long_streams = proxy.monitor(), Gate()
        url, body = proxy.url + "/chat/completions", fresh(stream=True, long=True)
        with proxy.http.stream("POST", url, content=body):
            os.killpg(proxy.process.pid, signal.SIGINT)
            wait_for(lambda: status(proxy, "/readyz") == 503)
            wait_for(lambda: not listening(int(proxy.url.split(":")[2].removesuffix("/v1"))))
            proxy.policy_file.write_text(yaml.safe_dump(policy(budget={"calls_per_day": 7})))
            os.killpg(proxy.process.pid, signal.SIGHUP)
            wait_for(lambda: proxy.metric("budget_limit", unit="calls") == 7)
            assert proxy.monitor() == monitor
            os.killpg(proxy.process.pid, signal.SIGTERM)
            assert proxy.process.wait(60) == 0
    assert not monitor.is_running()
    assert "Traceback" not in proxy.log.read_text()


def test_the_relays_process_imports_nothing_heavy():
    program = "import sys, whoasks.cli, whoasks.server.app, whoasks.server.logs\n"
    program += "whoasks.cli.commands('serve'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {"numpy", "pydantic", "fastapi", "redis", "sqlite3", "jinja2", "yaml", "re2"}
    assert "whoasks.relay.sampler" in loaded
    assert heavy.isdisjoint(loaded)
