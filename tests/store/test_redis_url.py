import tempfile
from pathlib import Path

import pytest

from tests.support.processes import free_port, redis_server
from whoasks.store import open_store
from whoasks.store.protocol import StoreDown
from whoasks.store.redis_url import parse
from whoasks.vocabulary import UserError


def test_each_form():
    plain = parse(" REDIS://me:p%40ss@w/o#rd@[::1]/3\n")
    assert plain.nodes == [("::1", 6379)]
    assert plain.options == {"username": "me", "password": "p@ss@w/o#rd", "db": 3}

    sentinel = parse("rediss+sentinel://:hunter2@a,b:1/main/2?sentinel_password=hunter+3")
    assert (sentinel.nodes, sentinel.master) == ([("a", 26379), ("b", 1)], "main")
    assert sentinel.options == {"password": "hunter2", "db": 2, "ssl": True}
    assert sentinel.sentinel_options == {"username": None, "password": "hunter+3", "ssl": True}
    assert "hunter" not in f"{sentinel} {sentinel!r}"

    assert parse("redis+cluster://a:1,b:2").nodes == [("a", 1), ("b", 2)]
    assert parse("rediss://a?ssl_cert_reqs=required").options["ssl_cert_reqs"] == "required"


async def test_a_socket_and_parameters_reach_the_database_that_they_name(opened, tmp_path, caplog):
    caplog.set_level("DEBUG")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        socket = f"{folder}/redis.sock"
        with redis_server(tmp_path, port, "--unixsocket", socket, "--requirepass", "hunter2"):
            await opened(f"redis://:hunter2@127.0.0.1:{port}/1").set_paused("in 1")
            for url in (
                f"redis://127.0.0.1:{port}?db=1&password=hunter2&decode_responses=&protocol=3",
                f"unix://:hunter2@{socket}?db=1",
                f"unix://{socket}?password=hunter2&db=1&socket_timeout=60&retry_on_timeout=yes",
            ):
                assert await opened(url).paused() == "in 1"
            assert await opened(f"unix://:hunter2@{socket}").paused() is None
        with pytest.raises(StoreDown, match=f"Redis at {socket}") as caught:
            await opened(f"unix://{socket}?password=hunter2").paused()
    assert "hunter2" not in f"{caught.value} {caplog.text}"


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("localhost:6379", "must start with"),
        ("http://:hunter2@host", "must start with"),
        ("redis://", "must have the form"),
        ("redis://me:hunter2", "must have the form"),
        ("redis://:hunter2?x@host", "Percent-encode"),
        ("redis://me:1?hunter2@host", "%3F"),
        ("redis://hunter2@host", ":PASSWORD@"),
        ("redis://:hunter2@host:99999", "must have the form"),
        ("redis://:hunter2@a..b", "must have the form"),
        ("redis://:hunter2@a,b", "must have the form"),
        ("redis://:hunter2@host/one", "must have the form"),
        ("redis+sentinel://:hunter2@host", "/MASTER"),
        ("redis+cluster://:hunter2@host/1", "must have the form"),
        ("redis://host?ssl_ca_certs=ca.pem", "rediss takes"),
        ("rediss://host?pasword=hunter2", "does not take"),
        ("redis://host?host=hunter2", "does not take"),
        ("redis://host?db=hunter2", "valid values"),
        ("redis+cluster://host?db=1", "must have the form"),
        ("rediss://host?ssl_cert_reqs=hunter2", "required, optional or none"),
        ("unix://run/redis.sock?password=hunter2", "/PATH"),
        ("rediss://:hunter2@host?ssl_ca_certs=missing.pem", "No such file"),
    ],
)
def test_a_mistake_is_named_without_the_password(url, advice):
    with pytest.raises(UserError, match=advice) as caught:
        open_store(url, Path())
    assert "hunter2" not in str(caught.value)
