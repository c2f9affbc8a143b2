"""The faults. Each takes a fleet, is in force inside its block, and is mended afterwards."""

import signal
from contextlib import contextmanager, suppress

import psutil

from tests.faults import provider
from tests.support.processes import wait_for


@contextmanager
def store_outage(fleet, begin, end):
    """At least one probe finishes while the store is away."""
    with fleet.provider.shadows_held(most=1) as gate:
        wait_for(lambda: gate.waiting)
        begin()
    try:
        fleet.wait_for_store(up=False)
        yield
    finally:
        end()


def suspend_redis(fleet):
    send = fleet.redis.process.send_signal
    return store_outage(fleet, lambda: send(signal.SIGSTOP), lambda: send(signal.SIGCONT))


def kill_and_restart_redis(fleet):
    return store_outage(fleet, fleet.redis.kill, fleet.redis.start)


def fill_redis(fleet):
    client = fleet.redis.client

    def fill():
        client.config_set("maxmemory", client.info("memory")["used_memory"] + 2**22)
        client.setrange("filler", 2**24, "x")

    return store_outage(fleet, fill, lambda: client.delete("filler"))


@contextmanager
def fail_over(fleet):
    with fleet.provider.shadows_held(most=1) as gate:
        wait_for(lambda: gate.waiting)
        fleet.redis.kill()
    yield


def limit_file_size(fleet):
    """Stands in for a full disk, under the log as well as the store."""
    replica = fleet.replicas[0]
    processes = psutil.Process(replica.process.pid), replica.monitor()
    soft, hard = processes[0].rlimit(psutil.RLIMIT_FSIZE)

    def limit(size):
        return lambda: [each.rlimit(psutil.RLIMIT_FSIZE, (size, hard)) for each in processes]

    return store_outage(fleet, limit(0), limit(soft))


@contextmanager
def delete_sqlite(fleet):
    data = fleet.folder / "data"
    for path in list(data.glob("whoasks.sqlite3*")):
        path.unlink(missing_ok=True)
    yield
    wait_for((data / "whoasks.sqlite3").exists)


@contextmanager
def failing_shadows(fleet, behave):
    name = 'shadows_total{outcome="failed"}'
    failed = fleet.total(name)
    with fleet.provider.shadows_that(behave):
        wait_for(lambda: fleet.total(name) > failed)
        yield


def hang_shadows(fleet):
    return failing_shadows(fleet, provider.hang)


def throttle_shadows(fleet):
    return failing_shadows(fleet, provider.throttle)


def reset_shadows(fleet):
    return failing_shadows(fleet, provider.reset)


@contextmanager
def sigterm_during_streams(fleet):
    victim = fleet.replicas[-1]
    gate = fleet.provider.long_streams = provider.Gate()
    start = fleet.provider.portal.start_task_soon
    streams = [start(fleet.load.long_stream, victim) for _ in range(20)]
    try:
        wait_for(lambda: gate.waiting == len(streams))
        fleet.load.take_out(victim)
        victim.process.terminate()
        wait_for(lambda: victim.http.get(f"{victim.admin}/readyz").status_code == 503)
        yield
        assert not any(stream.done() for stream in streams)
    finally:
        gate.set()
    for stream in streams:
        stream.result(60)
    assert victim.process.wait(60) == 0


@contextmanager
def kill_a_replica(fleet):
    fleet.kill(fleet.replicas[-1])
    yield


@contextmanager
def kill_a_monitor(fleet):
    restarts = fleet.total("monitor_restarts_total")
    with fleet.provider.shadows_held(most=1) as gate:
        wait_for(lambda: gate.waiting)
        fleet.replicas[-1].monitor().kill()
    wait_for(lambda: fleet.total("monitor_restarts_total") > restarts)
    yield
    fleet.wait_for_monitors()


@contextmanager
def freeze_a_monitor(fleet):
    """It is thawed before the relay gives it up."""
    monitor = fleet.replicas[-1].monitor()
    monitor.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            monitor.resume()
    fleet.wait_for_monitors()


@contextmanager
def hang_a_monitor(fleet):
    """It stays frozen until the relay replaces it, which takes 30 s."""
    monitor = fleet.replicas[-1].monitor()
    monitor.suspend()
    yield
    wait_for(lambda: not monitor.is_running(), 90)
    fleet.wait_for_monitors()
