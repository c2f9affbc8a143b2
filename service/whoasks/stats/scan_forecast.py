"""The forecast with scans: probes until a lead, and then pairs until it is confirmed."""

from dataclasses import dataclass
from math import inf, log, log1p, sqrt

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import STAKE, full_wallet
from whoasks.stats.focus import MOST_GROUPS, SINGLE_SHARE, WATCH_FOCUS
from whoasks.stats.forecast import Effort, Forecast, best_of
from whoasks.stats.gaps import TYPICAL_NOISE
from whoasks.stats.leads import CELL_HANDICAP, TOPIC_HANDICAP, WEAKEST, lead_drift
from whoasks.stats.mixture import STAKES, WEIGHTS
from whoasks.stats.search import WIDER
from whoasks.stats.windows import AlphaSplit
from whoasks.vocabulary import PLACEBO

# Fitted to benchmarks/detection.py.
_WALLET_LATER = 0.3  # the part that false leads have left, after a long quiet time
_FALSE_LEADS = 1.15  # what following them adds to a long wait
_FALSE_LEAD_CALLS = 0.09  # of the judge, for each shadow of such a wait
_OVERSHOOT = 1.2  # by which a lead has passed its bar when its confirmation gets going
_NEIGHBOURS = 2.0  # what taking off its neighbours' leads adds to an intersection's bar
_TOPIC_SHARE, _TOPIC_PURITY = 0.028, 0.63  # of each of two discovered topics that hold a 5% one


def forecast_for(
    config: AnalysisConfig, focus: float, tolerance: float, noise: float = TYPICAL_NOISE
) -> Forecast:
    return (ScanForecast if config.scans else Forecast)(config, focus, tolerance, noise)


@dataclass(frozen=True)
class ScanForecast(Forecast):
    @property
    def calls_per_probe(self) -> float:
        return (1 - SINGLE_SHARE) * MOST_GROUPS + SINGLE_SHARE * super().calls_per_probe

    def to_diverge(self, gap: float) -> Effort | None:
        """At its alert, or before that if the confirmation's pairs are enough for an interval."""
        a = AlphaSplit.of(self.config).whole / len(STAKES)
        pairs = _pairs(0, gap + self.noise, self.noise, a, 0.0)
        shown = self._after_lead(self._to_lead(gap, WEAKEST) / self._slowest(), pairs, gap, 1.0)
        return min(filter(None, (shown, self.to_alert(gap))), default=None)

    def to_alert(self, gap: float, *, later: bool = False) -> Effort | None:
        left = _WALLET_LATER if later else 1.0
        pairs = self._to_lead(gap, WEAKEST - 2 * log(left))
        return self._confirmed(pairs / self._slowest(), gap, left, 1.0)

    def to_alert_on_intersection(self, gap: float) -> Effort | None:
        sizes = sorted(len(axis.labels) for n, axis in self.config.axes.items() if n != PLACEBO)
        if len(sizes) < 2:
            return None
        present = min(1, MOST_GROUPS / (sizes[-1] * sizes[len(sizes) // 2 - 1 + len(sizes) % 2]))
        scans = self._to_lead(gap, WEAKEST + CELL_HANDICAP + _NEIGHBOURS) / present
        return self._late(
            self._confirmed(_FALSE_LEADS * scans / (1 - SINGLE_SHARE), gap, 2 / 3, 1.0)
        )

    def to_alert_on_topic(self, gap: float) -> Effort | None:
        """For a topic with a twentieth of the traffic."""
        gap *= _TOPIC_PURITY
        pairs = self._to_lead(gap, WEAKEST + TOPIC_HANDICAP)
        probes = _FALSE_LEADS * pairs / _TOPIC_SHARE / self._slowest()
        return self._late(self._confirmed(probes, gap, 1 / 2, WIDER * _TOPIC_SHARE))

    def to_rule_out(self) -> Effort | None:
        luck = -best_of(2 * len(self.config.contrasts()))  # the last bound to get there decides
        pairs = _pairs(-self.tolerance, self.noise, self.noise, self.config.alpha, luck)
        probes = _FALSE_LEADS * pairs / (1 - SINGLE_SHARE) / min(map(self._dealt, self.config.axes))
        return self._late(Effort(probes, probes * self.calls_per_probe, 0) if pairs < inf else None)

    def _late(self, effort: Effort | None) -> Effort | None:
        """With the judge's work on the false leads that come first."""
        share = _FALSE_LEAD_CALLS * self.config.checks_labels
        return effort and effort._replace(judge_calls=effort.judge_calls + share * effort.calls)

    def _dealt(self, axis: str) -> float:
        """The pairs that each of an axis's contrasts gains from a scan."""
        return self._coverage(axis) * len(self.config.axes)

    def _slowest(self) -> float:
        """The same from any probe, on the slowest axis."""
        axes = [axis for axis in self.config.axes if axis != PLACEBO]
        single = SINGLE_SHARE / len(self.config.axes)
        return (1 - SINGLE_SHARE + single) * min(map(self._dealt, axes))

    def _to_lead(self, gap: float, bar: float) -> float:
        """Pairs. A lead starts afresh at zero, so it feels only about half of the noise's drag."""
        drift = lead_drift(gap, self.noise / 2)
        return (bar + _OVERSHOOT) / drift if drift > 0 else inf

    def _confirmed(self, probes: float, gap: float, left: float, supply: float) -> Effort | None:
        """After `probes` for its lead. `supply` is the share of samples that it could use."""
        a = STAKE * left * full_wallet(self.config)
        pairs = _pairs(self.tolerance, gap + self.noise, self.noise, a, 0.0)
        return self._after_lead(probes, pairs, gap, supply)

    def _after_lead(self, probes: float, pairs: float, gap: float, supply: float) -> Effort | None:
        if inf in (probes, pairs):
            return None
        share = min(
            supply, max(SINGLE_SHARE, self.focus if pairs < 1500 else min(self.focus, WATCH_FOCUS))
        )
        others = probes + pairs * (1 - share) / share
        confirming = pairs * 2 * (1 + gap + 2 * self.noise)
        return Effort(
            others + pairs,
            others * self.calls_per_probe + confirming,
            confirming * self.config.checks_labels,
        )


def _pairs(bound: float, up: float, down: float, a: float, luck: float) -> float:
    """Until the mixture rules out `bound`, on a walk `luck` deviations above its mean."""
    best = inf
    for stake, weight in zip(STAKES, WEIGHTS, strict=True):
        gain, loss = log1p(stake), log1p(-stake)
        mean = up * gain + down * loss
        drift, variance = mean - stake * bound, up * gain**2 + down * loss**2 - mean**2
        if drift > 0:
            lift, hurdle = (
                luck * sqrt(variance),
                -log(a * min(1, 2 * weight)),
            )  # its neighbours help
            pairs = ((sqrt(lift**2 + 4 * drift * hurdle) - lift) / (2 * drift)) ** 2
            best = min(best, pairs / (1 + min(1.0, variance / (2 * drift * hurdle))))
    return best
