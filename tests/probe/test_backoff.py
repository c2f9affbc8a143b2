import pytest

from whoasks.probe.backoff import Backoff

URL = "https://api.test/v1/chat/completions"
LIMIT = {"x-ratelimit-limit-tokens": "1000"}


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (200, {}, 0),
        (200, LIMIT | {"x-ratelimit-remaining-tokens": "500"}, 0),
        (200, LIMIT | {"x-ratelimit-remaining-tokens": "-1"}, 0),
        (200, LIMIT | {"x-ratelimit-remaining-tokens": "90"}, 2),
        (200, {"x-ratelimit-remaining-requests": "0"}, 2),
        (429, {"retry-after": "soon"}, 2),
        (429, {"retry-after": "30"}, 30),
        (429, {"retry-after": "30", "retry-after-ms": "9000"}, 9),
        (429, {"retry-after": "inf"}, 600),
    ],
)
def test_how_long_it_waits(monkeypatch, status, headers, seconds):
    monkeypatch.setattr("whoasks.probe.backoff.time.monotonic", lambda: 100.0)
    backoff = Backoff()
    backoff.heard(URL, status, headers)
    assert backoff.wait(URL) == seconds
    assert backoff.wait("https://judge.test/v1/chat/completions") == 0


def test_the_wait_grows_until_a_shadow_gets_through_whatever_live_calls_do(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("whoasks.probe.backoff.time.monotonic", lambda: now[0])
    backoff, waits = Backoff(), []
    for status in (429, 429, 429, 200, 429):
        now[0] += 100
        backoff.warned(URL, 200, {})
        backoff.heard(URL, status, {})
        waits.append(backoff.wait(URL))
    assert waits == [2, 4, 8, 0, 2]
