from collections import Counter

from whoasks.relay.sampler import Sampler
from whoasks.vocabulary import Skip

MB = 2**20


class Rig:
    def __init__(self):
        self.counts, self.handed, self.refusal = Counter(), [], None
        self.sampler = Sampler(self.counts, self._hand_over)
        self.sampler.rate = 1

    def _hand_over(self, exchange, is_whole):
        self.handed.append((exchange.status, len(exchange.request_body), is_whole))
        return self.refusal

    def upload(self, size):
        copy = self.sampler("POST", "/v1/chat/completions")
        copy.request_chunk(bytes(size))
        return copy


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
