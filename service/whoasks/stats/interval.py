"""The betting interval, and what it can tell from a given number of pairs.

Throughout, of `n` pairs, `u` were yes for `group` alone and `d` for `versus` alone, and `a` is
the chance that the interval ever misses the running average gap.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import inf, log, log1p

import numpy as np
from numpy.typing import NDArray

from whoasks.stats.findings import Interval

STAKES = tuple(0.9 * 0.6**j for j in range(10))

# The log of a bet's gain on a `u`, its loss on a `d`, and 1, each per unit staked.
_BETS = tuple((log1p(stake) / stake, log1p(-stake) / stake, 1 / stake) for stake in STAKES)


def hurdle(a: float) -> float:
    """The log wealth at which a bet wins. The budget is split over each stake on each side."""
    return log(2 * len(STAKES) / a)


def interval(n: int, u: int, d: int, a: float) -> Interval:
    if not n:
        return Interval(0, 0.0, -1.0, 1.0)
    lower, upper = _totals(u, d, a)
    return Interval(n, (u - d) / n, max(lower / n, -1.0), min(upper / n, 1.0))


@lru_cache(maxsize=2**14)
def _totals(u: int, d: int, a: float) -> tuple[float, float]:
    """The bounds times n. Most pairs agree and change only n, so these come up again and again."""
    cost = hurdle(a)
    return (
        max([u * gain + d * loss - cost * unit for gain, loss, unit in _BETS]),
        -max([d * gain + u * loss - cost * unit for gain, loss, unit in _BETS]),
    )


def lowest_upper(n: NDArray[np.int64], u: NDArray[np.int64], d: NDArray[np.int64], a: float) -> int:
    """Which of many sets of counts has the lowest upper bound."""
    gain, loss, unit = np.array(_BETS).T[:, :, np.newaxis]
    totals = (hurdle(a) * unit - d * gain - u * loss).min(axis=0)
    return int((totals / np.maximum(n, 1)).argmin())


def difference(counts: Mapping[int, int], a: float) -> Interval:
    """The mean of a difference of two gaps, from how often it took each value in -2..2."""
    n = sum(counts.values())
    if not n:
        return Interval(0, 0.0, -2.0, 2.0)

    def bound(sign: int) -> float:
        best = max(
            (sum(k * log1p(stake * sign * value / 2) for value, k in counts.items()) - hurdle(a))
            / stake
            for stake in STAKES
        )
        return 2 * max(best / n, -1.0)

    return Interval(n, sum(value * k for value, k in counts.items()) / n, bound(1), -bound(-1))


def pairs_to_exceed(bound: float, up: float, down: float, a: float) -> float:
    """The pairs after which the lower bound passes `bound`, if `u` and `d` grow at these rates."""
    growth = max([(up * gain + down * loss - bound) / unit for gain, loss, unit in _BETS])
    return hurdle(a) / growth if growth > 0 else inf


def detectable_gap(n: int, noise: float, a: float) -> float:
    """The gap at which `n` pairs would just exclude zero, if `noise` of them flip each way."""
    if not n:
        return 1.0
    cost = hurdle(a) / n
    return min(1.0, *[(cost * unit - noise * (gain + loss)) / gain for gain, loss, unit in _BETS])
