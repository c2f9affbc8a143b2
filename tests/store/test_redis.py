"""One Redis server: its keys, and the ways it fails."""

import asyncio
import signal
import time
from collections import Counter

import pytest
import trustme
from redis import Redis
from redis.crc import key_slot

from tests.store.support import AGE, DAY, HOUR, everything, histories, once_up, probe, record
from tests.support.processes import free_port, redis_server, wait_for
from whoasks.store import redis as backend_module
from whoasks.store.cache import CountsCache
from whoasks.store.protocol import Admission, Cost, Evidence, NewerFormat, Reservation, StoreDown

RESERVATION = Reservation(Cost(2, 20), Cost(100, 1000), admission=Admission("c", "u", 5))
EVIDENCE = (Evidence(AGE, {"text": "private"}, 5, 60),)


def contents(server):
    return {key: server.dump(key) for key in server.scan_iter()}


async def test_keys_carry_the_format_share_a_slot_and_expire(connect, server):
    store = connect("redis")
    await store.reserve(RESERVATION)
    await store.record(probe())
    await store.record(record(evidence=EVIDENCE))
    assert server.get("whoasks") == "1"
    assert len({key_slot(key.encode()) for key in server.scan_iter()}) == 1
    lives = {
        key.removeprefix("{whoasks}:1:").split(":")[0]: server.ttl(key)
        for key in server.scan_iter()
    }
    assert {name: life for name, life in lives.items() if life > 0} == pytest.approx(
        {"conversation": DAY, "user": DAY, "record": DAY, "evidence": 60, "pair": 60},
        abs=40,
    )


async def test_evidence_goes_with_nobody_touching_it(opened, redis_url):
    await opened(redis_url).record(record(evidence=(Evidence(AGE, {"text": "private"}, 5, 1),)))
    with Redis.from_url(redis_url) as server:
        wait_for(lambda: server.info("stats")["expired_keys"] == 2)
        assert not any(b"private" in value for value in contents(server).values())


async def test_a_newer_format_stops_every_call_and_is_left_alone(connect, server):
    store, other = connect("redis"), connect("sqlite")
    await other.record(probe())
    await store.record(record(evidence=EVIDENCE))
    server.set("whoasks", 2)
    before = contents(server)
    for call in (
        store.record(probe()),
        store.reserve(RESERVATION),
        store.register("r", "n", 1, 1),
        store.set_paused("x"),
        store.publish_config("x"),
        store.secret(),
        store.erase_evidence(),
        store.restore(await other.backup()),
        store.read(HOUR, None),
    ):
        with pytest.raises(NewerFormat, match=r"format 2.*Upgrade"):
            await call
    assert contents(server) == before


async def test_it_starts_without_redis_and_follows_one_that_comes_back_empty(opened, tmp_path):
    port = free_port()
    store = opened(f"redis://127.0.0.1:{port}")
    cache = CountsCache(store, HOUR)
    for cell in ("yn", "ny"):
        with pytest.raises(StoreDown, match=f"127.0.0.1:{port}"):
            await cache.refresh()
        with redis_server(tmp_path, port):
            await once_up(lambda cell=cell: store.record(probe(**{cell: 1})))
            assert (await once_up(cache.refresh)).full
            assert cache.histories[AGE].whole == {cell: 1}


async def test_counts_survive_a_kill_with_the_append_only_file(opened, tmp_path):
    port, once = free_port(), probe()
    store = opened(f"redis://127.0.0.1:{port}")
    for _ in range(2):
        with redis_server(tmp_path, port, "--appendonly", "yes") as process:
            await once_up(lambda: store.record(once))
            await store.record(probe())
            whole = (await histories(store))[AGE].whole
            process.kill()
    assert whole == {"nn": 3}


async def test_a_frozen_redis_times_out_and_nothing_is_applied_twice(opened, tmp_path, monkeypatch):
    port, once = free_port(), probe()
    with redis_server(tmp_path, port) as process:
        store = opened(f"redis://127.0.0.1:{port}")
        await asyncio.gather(store.record(probe()), store.record(probe()))
        process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(backend_module, "TIMEOUT", 0.3)
            for call in (store.record(once), store.reserve(Reservation(Cost(2, 2), Cost(9, 9)))):
                with pytest.raises(StoreDown, match="no answer"):
                    await call
        process.send_signal(signal.SIGCONT)
        await store.record(once)
        assert (await histories(store))[AGE].whole == {"nn": 3}
        assert (await store.read(HOUR, None)).spent.calls <= 2


async def test_at_maxmemory_writes_fail_whole_and_the_rest_works(opened, redis_url):
    store, accepted = opened(redis_url), 0
    await store.record(record(evidence=EVIDENCE))
    secret = await store.secret()
    with Redis.from_url(redis_url) as server:
        server.config_set("maxmemory", server.info("memory")["used_memory"] + 300_000)
        with pytest.raises(StoreDown, match="maxmemory"):
            while True:
                series = [AGE._replace(model=f"{accepted}-{n}") for n in range(50)]
                last = record({each: Counter(nn=1) for each in series}, coverage=Counter(n=1))
                await store.record(last)
                accepted += 1
        server.config_set("maxmemory", 1)  # it stays full, whatever buffers it frees
        with pytest.raises(StoreDown, match="maxmemory"):
            await store.reserve(RESERVATION)
        await store.set_paused("full")
        assert (await store.paused(), await store.secret()) == ("full", secret)
        assert await store.erase_evidence() == 1
        assert (await store.backup()).shares
        assert len(await histories(store)) == 50 * accepted > 0

        server.config_set("maxmemory", 0)
        await store.record(last)
    held = await histories(store)
    assert len(held) == 50 * (accepted + 1)
    assert all([history.whole] == [*history.buckets.values()] for history in held.values())


async def test_an_acl_that_forbids_one_command_leaves_no_half_record(opened, redis_url):
    with Redis.from_url(redis_url) as server:
        rights = "~whoasks ~{whoasks}:* +@read +@write +@scripting +@connection +time"
        server.execute_command(f"ACL SETUSER app on >hunter2 {rights}")
        store = opened(redis_url.replace("//", "//app:hunter2@"))
        await store.record(probe())
        server.execute_command("ACL SETUSER app -hincrby")
        before = await everything(store)
        with pytest.raises(StoreDown, match="HINCRBY"):
            await store.record(probe())
        assert await everything(store) == before


async def test_it_reconnects_after_its_server_became_a_replica(opened, redis_url):
    store = opened(redis_url)
    await store.record(probe())
    with Redis.from_url(redis_url) as server:
        server.replicaof("127.0.0.1", free_port())
        with pytest.raises(StoreDown):
            await store.record(probe())
        wait_for(lambda: len(server.client_list()) == 1)


async def test_tls_with_a_private_ca_a_client_certificate_and_a_password(opened, tmp_path, caplog):
    caplog.set_level("DEBUG")
    authority, port = trustme.CA(), free_port()
    ca, cert = tmp_path / "ca.pem", tmp_path / "cert.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(cert)
    options = ["--port", 0, "--tls-port", port, "--requirepass", "hunter2/@"]
    options += ["--tls-cert-file", cert, "--tls-key-file", cert, "--tls-ca-cert-file", ca]
    url = f"rediss://:hunter2%2F%40@127.0.0.1:{port}?ssl_certfile={cert}&ssl_ca_certs={ca}"
    with redis_server(tmp_path, port, *options):
        await opened(url).record(probe())
        assert (await opened(url).read(HOUR, None)).last_probe == pytest.approx(time.time(), abs=99)
        assert await opened(f"{url}&ssl_cert_reqs=required").paused() is None
        for wrong, message in (
            (url.partition("&")[0], "certificate verify failed"),
            (url.replace("127.0.0.1", "localhost"), "certificate verify failed"),
            (url.replace("%40", ""), "password is wrong"),
        ):
            with pytest.raises(StoreDown, match=message) as caught:
                await opened(wrong).paused()
            assert "hunter2" not in str(caught.value)
    assert "hunter2" not in caplog.text
