import random
from collections import Counter

from whoasks.relay.sampler import Rates, Sampler
from whoasks.vocabulary import Skip

MB = 2**20


class Rig:
    def __init__(self):
        self.counts, self.handed, self.refusal = Counter(), [], None
        self.now = 0.0
        self.sampler = Sampler(self.counts, self._hand_over, lambda: self.now)
        self.sampler.set_rates(Rates({"default": 1}, {}))

    def _hand_over(self, exchange, is_whole):
        self.handed.append((exchange.status, len(exchange.request_body), is_whole))
        return self.refusal

    def upload(self, size):
        copy = self.sampler("POST", "/v1/chat/completions", [])
        copy.request_chunk(bytes(size))
        return copy

    def sampled(self, calls, app=None):
        headers = [(b"x-whoasks-app", app)] if app else []
        return sum(bool(self.sampler("POST", "/v1/responses", headers)) for _ in range(calls))


def test_each_app_has_its_own_rate_however_the_header_is_spelt():
    rig = Rig()
    random.seed(1)
    rig.sampler.set_rates(Rates({"default": 0, "Shop": 1, "search": 0.1}, {}))
    apps = b"Shop", b" shop ", b"other", b"\xff", None
    assert [rig.sampled(50, app) for app in apps] == [50, 50, 0, 0, 0]
    assert 70 < rig.sampled(1000, b"search") < 130


def test_an_automatic_rate_copies_only_so_many_calls_a_second():
    rig = Rig()
    rig.sampler.set_rates(Rates({"default": 1, "shop": 1}, {"default": 2, "shop": 2}))
    assert rig.sampled(1000) == 100
    rig.now += 10
    assert (rig.sampled(1000), rig.sampled(5, b"shop")) == (20, 5)


def test_open_calls_share_64_mb_and_give_it_back_however_they_end():
    rig = Rig()
    for refusal in (Skip.MONITOR_DOWN, None):
        rig.refusal = refusal
        for copy in [rig.upload(2 * MB) for _ in range(40)]:
            copy.finish()
    assert rig.counts == {"sampled": 80, "skipped:queue_full": 16, "skipped:monitor_down": 32}


def test_a_call_too_large_to_copy_still_tells_of_its_rate_limit():
    rig = Rig()
    copy = rig.upload(3 * MB)
    copy.exchange.status = 429
    copy.reply_chunk(b"{}")
    copy.finish()
    assert rig.handed == [(429, 0, False)]
    assert rig.counts == {"sampled": 1, "skipped:too_large": 1}
