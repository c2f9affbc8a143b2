from pathlib import Path

import pytest

from whoasks.store import open_store
from whoasks.store.redis_url import parse
from whoasks.vocabulary import UserError


def test_each_form():
    plain = parse(" REDIS://me:p%40ss@word@[::1]/3\n")
    assert (plain.nodes, plain.db, plain.tls) == ([("::1", 6379)], 3, {})
    assert plain.login == {"username": "me", "password": "p@ss@word"}

    sentinel = parse("rediss+sentinel://:hunter2@a,b:1/main/2?sentinel_password=hunter+3")
    assert sentinel.nodes == [("a", 26379), ("b", 1)]
    assert (sentinel.master, sentinel.db, sentinel.tls) == ("main", 2, {"ssl": True})
    assert sentinel.sentinel_login == {"username": None, "password": "hunter+3"}
    assert "hunter" not in f"{sentinel} {sentinel!r}"

    assert parse("redis+cluster://a:1,b:2").nodes == [("a", 1), ("b", 2)]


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
        ("rediss://host?password=hunter2", "does not take"),
        ("rediss://:hunter2@host?ssl_ca_certs=missing.pem", "No such file"),
    ],
)
def test_a_mistake_is_named_without_the_password(url, advice):
    with pytest.raises(UserError, match=advice) as caught:
        open_store(url, Path())
    assert "hunter2" not in str(caught.value)
