"""One bet spread over five stakes, for a test that is fixed before its pairs are drawn.

It wins sooner than the best of ten separate bets (interval.py), which pays for each of them. Of
`n` pairs, `u` went the way that is bet on and `d` the other way.
"""

from functools import lru_cache
from math import exp, inf, log, log1p

STAKES = (0.85, 0.6, 0.35, 0.15, 0.05)
WEIGHTS = (0.25, 0.3, 0.25, 0.15, 0.05)

_BETS = [(s, log1p(s), log1p(-s), log(w)) for s, w in zip(STAKES, WEIGHTS, strict=True)]


def log_evidence(n: float, u: float, d: float, gap: float) -> float:
    """ln E. If the average gap is at most `gap`, E ever reaches k with a chance of at most 1/k."""
    wealth = [weight + u * gain + d * loss - n * stake * gap for stake, gain, loss, weight in _BETS]
    top = max(wealth)
    return top + log(sum([exp(each - top) for each in wealth]))


@lru_cache(maxsize=2**10)
def lower_bound(n: int, u: int, d: int, a: float) -> float:
    """The largest gap that is ruled out, with a chance `a` of ever being wrong."""
    low, high = -1.0, 1.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if log_evidence(n, u, d, middle) >= -log(a) else (low, middle)
    return low


def pairs_to_reach(
    target: float, gap: float, up: float, down: float, held: tuple[int, int, int] = (0, 0, 0)
) -> float:
    """Roughly how many more pairs at these rates take ln E from `held` (n, u, d) to `target`."""
    n, u, d = held
    fewest = inf
    for stake, gain, loss, weight in _BETS:
        if (growth := up * gain + down * loss - stake * gap) > 0:
            # The stakes beside the best one about double its wealth.
            wealth = weight + log(2) + u * gain + d * loss - n * stake * gap
            fewest = min(fewest, max(1.0, (target - wealth) / growth))
    return fewest
