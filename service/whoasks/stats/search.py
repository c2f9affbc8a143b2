"""Finding enough requests of one topic to confirm a lead in it.

A topic may be a thirtieth of traffic. So while one is suspected, more calls are sampled and only
that topic's are probed. Each takes the place of an ordinary probe, so no more are sent.
"""

import random
from collections import Counter
from collections.abc import Hashable, Iterable

from whoasks.stats.suspects import Suspect

WIDER = 10  # times the sampling rate
_MOST_OWED = 5  # probes


def needs_search(suspects: Iterable[Suspect]) -> bool:
    return any(each.topic for each in suspects)


def search_rate(rate: float) -> float:
    return min(1.0, WIDER * rate)


class TopicSearch:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._owed: Counter[Hashable] = Counter()

    def is_extra(self, rate: float) -> bool:
        """Whether a call that was sampled at `search_rate(rate)` would not have been at `rate`."""
        return self._rng.random() * search_rate(rate) >= rate

    def borrow(self, scope: Hashable) -> bool:
        """Whether an extra sample of the topic may be probed."""
        is_allowed = self._owed[scope] < _MOST_OWED
        self._owed[scope] += is_allowed
        return is_allowed

    def repay(self, scope: Hashable, focus: float) -> bool:
        """Whether an ordinary sample gives up its probe. That does not depend on its topic."""
        gives_way = self._owed[scope] > 0 and self._rng.random() < focus
        self._owed[scope] -= gives_way
        return gives_way
