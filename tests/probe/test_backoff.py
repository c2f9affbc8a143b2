from email.utils import formatdate

import pytest

from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.probe.backoff import Backoff

URL = "https://api.test/v1/chat/completions"
ANN, BOB = (Target(URL, ((b"authorization", key),)) for key in (b"Bearer ann", b"Bearer bob"))
LIMIT = {"x-ratelimit-limit-tokens": "1000"}
CLAUDE = {"anthropic-ratelimit-input-tokens-limit": "1000"}


def reply(status):
    return Reply(status, throttled=status == 429)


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
        (429, {"retry-after": formatdate(1045, usegmt=True)}, 45),
        (503, {"retry-after": "20"}, 20),
        (503, {}, 0),
        (200, CLAUDE | {"anthropic-ratelimit-input-tokens-remaining": "90"}, 2),
    ],
)
def test_how_long_it_waits(monkeypatch, status, headers, seconds):
    monkeypatch.setattr("whoasks.probe.backoff.time.monotonic", lambda: 100.0)
    monkeypatch.setattr("whoasks.probe.backoff.time.time", lambda: 1000.0)
    backoff = Backoff()
    backoff.on_shadow_reply(ANN, headers, reply(status))
    assert backoff.wait(ANN) == seconds
    assert backoff.wait(Target("https://judge.test/v1", ANN.headers)) == backoff.wait(BOB) == 0


def test_the_wait_grows_until_a_shadow_gets_through_whatever_live_calls_do(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("whoasks.probe.backoff.time.monotonic", lambda: now[0])
    backoff, waits = Backoff(), []
    for status in (429, 429, 429, 200, 429):
        now[0] += 100
        backoff.on_live_status(ANN, 200, {})
        backoff.on_shadow_reply(ANN, {}, reply(status))
        waits.append(backoff.wait(ANN))
    assert waits == [2, 4, 8, 0, 2]


def test_a_429_inside_a_200_counts_and_a_full_flex_tier_does_not():
    backoff = Backoff()
    backoff.on_live_reply(ANN, Reply(200, failed=True, throttled=True))
    backoff.on_shadow_reply(BOB, {}, Reply(429, failed=True, throttled=True, no_capacity=True))
    assert (backoff.wait(ANN) > 0, backoff.wait(BOB)) == (True, 0)
