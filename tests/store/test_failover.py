"""Sentinel and Cluster, with real servers."""

import subprocess
from contextlib import ExitStack
from functools import partial

import pytest
import trustme
from redis import Redis

from tests.store.support import AGE, GENDER, HOUR, everything, histories, once_up, probe
from tests.support.processes import free_port, program, redis_server, running, wait_for
from whoasks.store.cache import CountsCache
from whoasks.store.protocol import Cost, Reservation, StoreDown


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, tmp_path):
    def start(*options):
        port = free_port()
        folder = tmp_path / str(port)
        folder.mkdir()
        login = ["--requirepass", "hunter2", "--masterauth", "hunter2"]
        process = stack.enter_context(
            redis_server(folder, port, *login, "--repl-diskless-sync-delay", 0, *options)
        )
        client = Redis("127.0.0.1", port, password="hunter2", decode_responses=True)
        return port, process, stack.enter_context(client)

    return start


async def test_a_sentinel_failover(start, stack, opened, tmp_path):
    port, process, master = start()
    _, _, replica = start("--replicaof", "127.0.0.1", port)
    wait_for(lambda: replica.info("replication")["master_link_status"] == "up")
    sentinel_port, config = free_port(), tmp_path / "sentinel.conf"
    config.write_text(
        f"port {sentinel_port}\nbind 127.0.0.1\ndir {tmp_path}\nrequirepass watcher\n"
        f"sentinel monitor main 127.0.0.1 {port} 1\nsentinel auth-pass main hunter2\n"
        "sentinel down-after-milliseconds main 1500\nsentinel failover-timeout main 3000\n"
    )
    command = [program("redis-server"), config, "--sentinel"]
    stack.enter_context(running(command, sentinel_port, stdout=subprocess.DEVNULL))
    sentinel = stack.enter_context(Redis("127.0.0.1", sentinel_port, password="watcher"))
    wait_for(lambda: sentinel.info("sentinel")["master0"]["slaves"])

    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{sentinel_port}"  # the first is down
    store = opened(f"redis+sentinel://:hunter2@{hosts}/main?sentinel_password=watcher")
    cache, replicated = CountsCache(store, 1), probe(bucket=1)
    await store.record(replicated)
    wait_for(lambda: replica.dbsize() == master.dbsize())

    # With replication cut, the master acknowledges a record that dies with it.
    replica.config_set("masterauth", "wrong")
    master.client_kill_filter(_type="replica")
    await store.record(probe(GENDER, bucket=1))
    await cache.refresh()
    assert GENDER in cache.histories
    process.kill()
    process.wait()

    during = probe(bucket=1)
    with pytest.raises(StoreDown):
        await store.record(during)
    await once_up(lambda: store.record(during))
    await store.record(replicated)  # the new master remembers its id
    await cache.refresh()
    assert replica.info("replication")["role"] == "master"
    assert cache.histories == await histories(store, 1)
    assert {series: each.whole for series, each in cache.histories.items()} == {AGE: {"nn": 2}}


async def test_a_cluster_of_three_moves_the_slot_and_then_loses_its_owner(start, opened):
    buses = [free_port() for _ in range(4)]  # the last node will be a replica
    nodes = [start("--cluster-enabled", "yes", "--cluster-port", bus) for bus in buses]
    ports, processes, clients = zip(*nodes, strict=True)
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports[:3])
    store = opened(f"redis+cluster://:hunter2@{hosts}")
    with pytest.raises(StoreDown):  # it has not formed yet
        await store.paused()

    def cluster(client, *words):
        return client.execute_command("CLUSTER", *words)

    for n, client in enumerate(clients[:3]):
        cluster(client, "SET-CONFIG-EPOCH", n + 1)
        cluster(client, "ADDSLOTSRANGE", n * 5462, min(16383, n * 5462 + 5461))
    for n, client in enumerate(clients):
        for other in range(n):
            cluster(client, "MEET", "127.0.0.1", ports[other], buses[other])
    wait_for(lambda: all("cluster_state:ok" in cluster(client, "INFO") for client in clients))

    await once_up(lambda: store.record(probe()))
    await store.reserve(Reservation(Cost(2, 2), Cost(9, 9)))
    await store.publish_config("terms")
    await store.register("scopes", "a", 1, 60)
    before = await everything(store)
    (owner,) = [n for n, client in enumerate(clients) if client.dbsize()]
    heir = (owner + 1) % 3
    with pytest.raises(StoreDown, match=r"redis\+cluster://"):
        await opened(f"redis://:hunter2@127.0.0.1:{ports[heir]}").paused()

    old, new, slot = clients[owner], clients[heir], cluster(clients[0], "KEYSLOT", "whoasks")
    cluster(new, "SETSLOT", slot, "IMPORTING", cluster(old, "MYID"))
    cluster(old, "SETSLOT", slot, "MIGRATING", cluster(new, "MYID"))
    during = probe()
    for keys in (["{whoasks}:1:whole"], ["whoasks"], None):
        old.migrate("127.0.0.1", ports[heir], keys or old.keys(), 0, 9000, auth="hunter2")
        with pytest.raises(StoreDown):
            await store.record(during)
    for client in (new, old):
        cluster(client, "SETSLOT", slot, "NODE", cluster(new, "MYID"))

    assert await once_up(lambda: everything(store)) == before
    await store.record(during)
    assert (await histories(store))[AGE].whole == {"nn": 2}
    assert (await store.read(HOUR, None)).spent == Cost(2, 2)

    replica = clients[3]
    cluster(replica, "REPLICATE", cluster(new, "MYID"))
    wait_for(lambda: replica.dbsize() == new.dbsize())
    wait_for(lambda: f"{slot}" in cluster(replica, "NODES").split())
    processes[heir].kill()
    processes[heir].wait()
    after = probe()
    with pytest.raises(StoreDown):
        await store.record(after)
    cluster(replica, "FAILOVER", "TAKEOVER")
    await once_up(lambda: store.record(after))
    assert (await histories(store))[AGE].whole == {"nn": 3}


async def test_sentinel_and_cluster_over_tls(stack, opened, tmp_path):
    authority, ca, cert = trustme.CA(), tmp_path / "ca.pem", tmp_path / "cert.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(cert)

    def start(name, *lines):
        port, config = free_port(), tmp_path / f"{name}.conf"
        config.write_text(
            f"port 0\ntls-port {port}\nbind 127.0.0.1\ndir {tmp_path}\n"
            f"tls-cert-file {cert}\ntls-key-file {cert}\ntls-ca-cert-file {ca}\n"
            + "\n".join(["tls-auth-clients no", "tls-replication yes", *lines])
        )
        command = [program("redis-server"), config, *["--sentinel"] * (name == "sentinel")]
        stack.enter_context(running(command, port, stdout=subprocess.DEVNULL))
        return port

    lines = ("cluster-enabled yes", "tls-cluster yes", "cluster-announce-ip 127.0.0.1")
    node = start("node", *lines, f"cluster-port {free_port()}")
    with Redis("127.0.0.1", node, ssl=True, ssl_ca_certs=str(ca)) as client:
        client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    sentinel = start("sentinel", f"sentinel monitor main 127.0.0.1 {start('master')} 1")
    for place in (f"sentinel://127.0.0.1:{sentinel}/main", f"cluster://127.0.0.1:{node}"):
        store = opened(f"rediss+{place}?ssl_ca_certs={ca}")
        await once_up(partial(store.record, probe()))
        assert (await histories(store))[AGE].whole == {"nn": 1}
