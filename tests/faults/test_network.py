"""One replica in a corporate network: a proxy, a private CA, and Redis with TLS and a password."""

import ssl
import subprocess

import trustme

from tests.faults.provider import fresh, provider, reply_to
from tests.relay.rig import listening
from tests.relay.test_network import tunnel_to
from tests.support.processes import free_port, program, running, wait_for
from tests.support.replica import policy, replica

# It reaches a server on loopback, but unlike 127.0.0.1 it is not exempt from the proxy.
HOST = "0.0.0.0"


def test_shadows_take_the_way_of_live_calls_and_redis_may_start_late(tmp_path):
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "cert.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert(HOST, "127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    port, tunnels = free_port(), []
    redis = [program("redis-server"), "--port", 0, "--tls-port", port, "--bind", "127.0.0.1"]
    redis += ["--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    redis += ["--requirepass", "hunter2", "--dir", tmp_path]

    with (
        provider(ssl=tls) as outside,
        provider(ssl=tls) as inside,
        outside.portal.wrap_async_context_manager(
            listening(tunnel_to(outside.port, tunnels))
        ) as gateway,
        replica(
            tmp_path,
            f"https://{HOST}:{outside.port}/v1",
            policy(candidate={"upstream": f"https://{HOST}:{inside.port}/v1", "share": 1}),
            *("--ca-file", ca),
            redis_url=f"rediss://:hunter2@127.0.0.1:{port}?ssl_ca_certs={ca}",
            https_proxy=f"http://me:p%40ss@127.0.0.1:{gateway}",
            no_proxy=f"{HOST}:{inside.port}",
            WHOASKS_CANDIDATE_API_KEY="sk-candidate",
        ) as proxy,
    ):

        def ask():
            body = fresh()
            assert [proxy.post(None, content=body).content] == reply_to("", body)
            proxy.settle()

        for _ in range(20):
            ask()
        assert proxy.http.get(f"{proxy.admin}/readyz").status_code == 200
        assert (proxy.skips(), outside.shadows) == ({"store_down": 20}, [])

        with running(redis, port, stdout=subprocess.DEVNULL):
            wait_for(lambda: proxy.metric("store_up"))
            live_tunnels = len(tunnels)
            ask()
            proxy.refreshed()
            assert [gap["total_pairs"] for gap in proxy.gaps(source="live")] == [1]

        assert proxy.metric("shadows_total", outcome="answered") == 4
        assert len(outside.shadows) == len(inside.shadows) == 2
        assert len(tunnels) > live_tunnels > 0
        assert {head.split()[1].decode() for head in tunnels} == {f"{HOST}:{outside.port}"}
        log = proxy.log.read_text()
        assert "store down" in log
        assert not any(secret in log for secret in ("hunter2", "p%40ss", "p@ss", "sk-candidate"))
