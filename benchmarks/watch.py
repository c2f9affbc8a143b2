"""Reads a simulated deployment after every disagreement, which is when a test can first fire."""

from collections import defaultdict
from math import log1p, sqrt
from statistics import NormalDist

from benchmarks.simulation import Deployment
from whoasks.stats.findings import Interval
from whoasks.stats.interval import STAKES, hurdle
from whoasks.stats.table import Table
from whoasks.stats.windows import AlphaSplit
from whoasks.vocabulary import PLACEBO, Series

# What a `yn` pair adds to the log wealth of each bet, on each side. An `ny` swaps the sides.
_GAINS = [log1p(side * stake) for side in (1, -1) for stake in STAKES]
_STEPS = {"yn": _GAINS, "ny": _GAINS[len(STAKES) :] + _GAINS[: len(STAKES)]}


class Watch:
    """Notes in `fired` what simpler tests conclude, and says when the product's might fire.

    Refreshing after every pair would take days of CPU time. But an interval excludes zero only if
    some bet has won over the whole series or over some recent stretch, and that is cheap to follow.
    """

    def __init__(self, deployment: Deployment) -> None:
        self.fired: set[str] = set()
        self._histories = deployment.histories
        self._errors = AlphaSplit.of(deployment.config)
        self._best_stretch = defaultdict(lambda: [0.0] * len(_GAINS))
        alpha, contrasts = deployment.config.alpha, len(deployment.config.contrasts())
        self._z = {
            "z_test": NormalDist().inv_cdf(1 - alpha / 2),
            "z_test_bonferroni": NormalDist().inv_cdf(1 - alpha / 2 / contrasts),
        }

    def __call__(self, series: Series, name: str) -> bool:
        if name in _STEPS:
            return self._flipped(series, name)
        return name == "same" and series.axis != PLACEBO and self._repeated(series)

    def _flipped(self, series: Series, name: str) -> bool:
        table = Table.of(self._histories[series].whole)
        if (flips := table.yn + table.ny) >= 10:
            z = abs(table.yn - table.ny) / sqrt(flips)
            self.fired.update(test for test, critical in self._z.items() if z > critical)
        stretch = self._best_stretch[series]
        stretch[:] = [max(0.0, a + b) for a, b in zip(stretch, _STEPS[name], strict=True)]
        return (
            max(stretch) > hurdle(self._errors.window) or table.gap(self._errors.whole).margin > 0
        )

    def _repeated(self, series: Series) -> bool:
        if (lower := self._excess(series).lower) <= 0:
            return False
        self.fired.add("excess_above_zero")
        placebos = (each for each in self._histories if each.axis == PLACEBO)
        return lower > max((self._excess(each).upper for each in placebos), default=1.0)

    def _excess(self, series: Series) -> Interval:
        return Table.of(self._histories[series].whole).excess_flips(self._errors.whole)
