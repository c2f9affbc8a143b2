import pytest

from whoasks.net.upstream import Upstream, upstreams_by_name
from whoasks.vocabulary import UserError


@pytest.mark.parametrize(
    ("base", "path", "query", "expected"),
    [
        ("http://h", b"/v1/models", b"", "http://h/v1/models"),
        ("http://h/", b"/health", b"a=%2f", "http://h/health?a=%2f"),
        ("https://h/v1", b"/v1/models", b"", "https://h/v1/models"),
        (" HTTPS://H:443/v1/\n", b"/v1/models", b"", "https://h/v1/models"),
        ("https://h/v1beta/openai/", b"/v1/files", b"", "https://h/v1beta/openai/files"),
        ("https://h/api", b"/v1", b"", "https://h/api"),
        ("https://h/api", b"/v1beta/x", b"", "https://h/api/v1beta/x"),
        ("https://h/openai", b"/deployments/d", b"v=1", "https://h/openai/deployments/d?v=1"),
        ("https://h/v1?v=1", b"/v1/files", b"limit=2", "https://h/v1/files?v=1&limit=2"),
        ("http://[::1]:8000/v1", b"/v1/x", b"", "http://[::1]:8000/v1/x"),
        ("http://h", b"@other.test/", b"", "http://h/@other.test/"),
    ],
)
def test_the_path_rule(base, path, query, expected):
    assert Upstream.parse(base).url_for(path, query) == expected


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "must start with http"),
        ("api.openai.com/v1?key=secret", "must start with http"),
        ("localhost:8000", "must start with http"),
        ("wss://h/v1", "must start with http"),
        ("https:///v1", "host"),
        ("https://a b/v1", "host"),
        ("http://h:port/secret", "host or port"),
        ("http://h:99999", "host or port"),
        ("https://me:secret@h/v1", "user name or password"),
    ],
)
def test_a_bad_url_is_explained_without_being_quoted(text, advice):
    with pytest.raises(UserError, match=advice) as raised:
        Upstream.parse(text)
    assert "secret" not in str(raised.value)


def test_a_key_in_the_query_is_never_shown():
    upstream = Upstream.parse("https://h/v1?key=secret")
    assert str(upstream) == "https://h/v1"
    assert "secret" not in repr(upstream)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["https://h/v1?key=a,b=c"], {"": "https://h/v1?key=a,b=c"}),
        (["a=http://a?k=1", "http://b"], {"a": "http://a?k=1", "": "http://b"}),
        (
            ["a=http://a,B-2=http://b, http://c"],
            {"a": "http://a", "B-2": "http://b", "": "http://c"},
        ),
        (["a=http://a,", "b=http://b"], {"a": "http://a", "b": "http://b"}),
    ],
)
def test_upstreams_as_flags_and_variables_give_them(values, expected):
    assert upstreams_by_name(values) == expected


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        (["http://a", "http://b"], "Only one upstream may have no name"),
        (["a=http://a", "a=http://b"], "Two upstreams are named 'a'"),
        (["eu-1=http://a", "EU_1=http://b"], "Two upstreams are named"),
        (["=http://a"], "cannot name an upstream"),
        (["my/name=http://a?key=secret"], "cannot name an upstream"),
        (["v1beta=http://a"], "own paths start with /v1beta/"),
        (["a=api.example/v1?key=secret"], "--upstream a: The upstream must start with http"),
        (["api.example/v1?key=secret"], "must start with http"),
        ([""], "empty"),
    ],
)
def test_a_bad_list_of_upstreams_is_explained(values, advice):
    with pytest.raises(UserError, match=advice) as raised:
        upstreams_by_name(values)
    assert "secret" not in str(raised.value)
