"""How many probes and calls a verdict will take, worked out from the config alone.

A bet's log wealth is a random walk with a known drift and spread per pair, so the pairs it needs
follow from a quadratic. The scheduler's rules turn pairs into probes and calls. Every figure is a
median for one scope, and benchmarks/detection.py holds them against simulation.
"""

from dataclasses import dataclass
from math import inf, log1p, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.focus import MOST_GROUPS
from whoasks.stats.gaps import TYPICAL_NOISE
from whoasks.stats.interval import STAKES, hurdle
from whoasks.stats.windows import AlphaSplit
from whoasks.vocabulary import PLACEBO

_FLIPS_TO_FOCUS, _FLIPS_TO_FOCUS_LATER = 2, 4  # in a young series, and in a window of an old one
_WINDOW_MISFIT = 2**0.25  # sizes double, so a window is on average this far from the best size


class Effort(NamedTuple):
    probes: float
    calls: float  # shadows, repeats included
    judge_calls: float = 0.0


@dataclass(frozen=True)
class Forecast:
    """Without scans. A gap is taken to set one group apart, on the axis where that is slowest."""

    config: AnalysisConfig
    focus: float
    tolerance: float
    noise: float = TYPICAL_NOISE  # the share of pairs that flip each way by chance

    @property
    def calls_per_probe(self) -> float:
        """With no gap, and so next to no focus."""
        sizes = [min(len(axis.labels), MOST_GROUPS) for axis in self.config.axes.values()]
        # Noise is taken to come from prompts that are refused half the time.
        return fmean(size * (1 + 4 * self.noise * (1 - 2 / 2**size)) for size in sizes)

    def to_diverge(self, gap: float) -> Effort | None:
        return self._to_exceed(gap, 0.0, later=False)

    def to_alert(self, gap: float, *, later: bool = False) -> Effort | None:
        """None if it never will. `later` is for a gap that follows a long quiet history."""
        return self._to_exceed(gap, self.tolerance, later)

    def to_alert_on_intersection(self, gap: float) -> Effort | None:
        return None  # only scans look there

    def to_alert_on_topic(self, gap: float) -> Effort | None:
        return None

    def to_rule_out(self) -> Effort | None:
        """Until every contrast is within tolerance, if there is no gap."""
        luck = -best_of(2 * len(self.config.contrasts()))  # the last bound to get there decides
        alphas = AlphaSplit.of(self.config)
        pairs = _pairs(-self.tolerance, self.noise, self.noise, alphas.whole, luck)
        probes = pairs / min(map(self._coverage, self.config.axes))
        return Effort(probes, probes * self.calls_per_probe) if pairs < inf else None

    def _to_exceed(self, gap: float, bound: float, later: bool) -> Effort | None:
        axes = [axis for axis in self.config.axes if axis != PLACEBO] or list(self.config.axes)
        axis = min(axes, key=self._coverage)
        # A gap at the tolerance leans past it, and draws focus, half the time. Smaller ones seldom.
        focus = self.focus * (1 if gap > self.tolerance else 0.5 if gap == self.tolerance else 0)
        explored = self._coverage(axis)
        rate = focus + (1 - focus) * explored

        # The group's contrasts race to the bound, on the pairs that they gain together.
        rivals = 1 if self.config.axes[axis].reference else len(self.config.axes[axis].labels) - 1
        apart = 2 * self.noise / (gap + 2 * self.noise) * (1 - focus) * explored / rate
        alphas = AlphaSplit.of(self.config)
        a = alphas.window if later else alphas.whole
        pairs = _pairs(bound, gap + self.noise, self.noise, a, best_of(rivals) * sqrt(apart))
        if pairs == inf:
            return None
        if later:
            pairs *= _WINDOW_MISFIT

        unfocused = min(pairs, (_FLIPS_TO_FOCUS_LATER if later else _FLIPS_TO_FOCUS) / gap)
        before, after = unfocused / explored, (pairs - unfocused) / rate
        focused_calls = 2 * (1 + gap + 2 * self.noise)
        mixed_calls = focus * focused_calls + (1 - focus) * self.calls_per_probe
        calls = before * self.calls_per_probe + after * mixed_calls
        return Effort(
            before + after, calls, after * rate * focused_calls * self.config.checks_labels
        )

    def _coverage(self, axis: str) -> float:
        """The pairs that each of an axis's contrasts gains from one probe of a random axis."""
        groups = len(self.config.axes[axis].labels)
        drawn = min(groups, MOST_GROUPS)
        both = (drawn - 1) / (groups - 1)
        if not self.config.axes[axis].reference:
            both *= drawn / groups
        return both / len(self.config.axes)


def best_of(count: int) -> float:
    """The median of the largest of `count` standard normal draws."""
    return NormalDist().inv_cdf(0.5 ** (1 / count))


def _pairs(bound: float, up: float, down: float, a: float, luck: float) -> float:
    """Pairs until the lower bound passes `bound`, on a walk `luck` deviations above its mean."""
    best = inf
    for stake in STAKES:
        gain, loss = log1p(stake), log1p(-stake)
        mean = up * gain + down * loss
        drift, variance = mean - stake * bound, up * gain**2 + down * loss**2 - mean**2
        if drift > 0:
            lift = luck * sqrt(variance)
            pairs = ((sqrt(lift**2 + 4 * drift * hurdle(a)) - lift) / (2 * drift)) ** 2
            # A walk first touches a level sooner than its mean gets there.
            best = min(best, pairs / (1 + min(1.0, variance / (2 * drift * hurdle(a)))))
    return best
