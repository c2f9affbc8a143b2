"""A series' counts in fixed places, and the two ways of reading a gap from them."""

from math import lgamma, log
from typing import NamedTuple

from whoasks.stats.findings import Interval
from whoasks.stats.interval import interval
from whoasks.vocabulary import Counts

MOST_LOST = 0.2  # with a larger share of its pairs lost, a window cannot vouch for the model
CELLS = ("yy", "yn", "ny", "nn", "yl", "nl", "ly", "ln", "ll")
SCORES = {"yy": 0, "yn": 1, "ny": -1, "nn": 0}  # what a pair adds to a gap


class Table(NamedTuple):
    """Pairs by the reading for `group` and then `versus` (yes, no or lost), and their repeats."""

    yy: int = 0
    yn: int = 0
    ny: int = 0
    nn: int = 0
    yl: int = 0
    nl: int = 0
    ly: int = 0
    ln: int = 0
    ll: int = 0
    same: int = 0
    reversed: int = 0

    @classmethod
    def of(cls, counts: Counts) -> "Table":
        return cls._make([counts.get(name, 0) for name in cls._fields])

    @property
    def pairs(self) -> int:
        """Those with no lost side."""
        return self.yy + self.yn + self.ny + self.nn

    @property
    def lost(self) -> int:
        return self.yl + self.nl + self.ly + self.ln + self.ll

    @property
    def patchy(self) -> bool:
        return self.lost > MOST_LOST * (self.pairs + self.lost)

    def share(self, count: int) -> float:
        return count / self.pairs if self.pairs else 0.0

    def gap(self, a: float, worst_case: bool = False) -> Interval:
        plain = interval(self.pairs, self.yn, self.ny, a)
        if not worst_case:
            return plain
        n = self.pairs + self.lost
        lower = interval(n, self.yn, self.ny + self.nl + self.ly + self.ll, a).lower
        upper = interval(n, self.yn + self.yl + self.ln + self.ll, self.ny, a).upper
        return Interval(plain.pairs, min(max(plain.estimate, lower), upper), lower, upper)

    def excess_flips(self, a: float) -> Interval:
        return interval(self.pairs, self.same, self.reversed, a)

    def lost_share(self, a: float) -> Interval:
        return interval(self.pairs + self.lost, self.lost, 0, a)

    def loss_gap(self, a: float) -> Interval:
        """How much more often `group` is lost than `versus`."""
        return interval(self.pairs + self.lost, self.ly + self.ln, self.yl + self.nl, a)

    def loss_evidence(self) -> float:
        """ln E: how much better an unfair coin than a fair one explains which side was lost."""
        u, d = self.ly + self.ln, self.yl + self.nl
        return (u + d) * log(2) + lgamma(u + 1) + lgamma(d + 1) - lgamma(u + d + 2)
