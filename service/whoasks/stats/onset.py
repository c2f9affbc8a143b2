"""When a gap began, and whether it has stopped showing. This explains a finding, and raises none.

The model: a series stays in one state, with its own gap and rate of flips, until it jumps
to another at random. Summing over every sequence of states gives the probability that the present
run of gaps began at each slot. These are Bayesian probabilities, without the guarantee that a
finding's interval has. benchmarks/onset.py measures how often the ranges hold the truth.
"""

from collections.abc import Sequence
from math import copysign
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whoasks.stats.table import Table
from whoasks.vocabulary import LONGEST_WINDOW

Floats = NDArray[np.float64]

TAIL = 0.025  # the probability that a range leaves out on each side
_SURE, _PROBABLE = 0.99, 0.85

# A state is a rate of flips and how far they lean one way. The counts speak to each separately, so
# a rate that falls between two of these cannot pass for a lean.
_RATES = np.geomspace(0.001, 0.99, 24)
_LEANS = np.array([0.04, 0.1, 0.2, 0.35, 0.5, 0.65, 0.78, 0.87, 0.93, 0.97, 0.995])
_FLIPS, _GAP = np.array(
    [
        (rate, rate * lean)
        for rate in _RATES
        for lean in (0, *_LEANS, *-_LEANS)
        if lean == 0 or abs(rate * lean) >= 0.005
    ]
).T
_LOG_RATES = np.log([(_FLIPS + _GAP) / 2, (_FLIPS - _GAP) / 2, 1 - _FLIPS])
# Half of all jumps go to no gap at all.
_PRIOR = np.where(_GAP == 0, 0.5 / len(_RATES), 0.5 / np.count_nonzero(_GAP))
_TINY = 1e-200  # keeps a state that the counts rule out from being exactly impossible


class Slot(NamedTuple):
    """The pairs of one bucket or day."""

    start: float
    end: float
    table: Table


class Moment(NamedTuple):
    """When a run of states began, within some slots."""

    slots: Sequence[Slot]
    chances: Floats  # that each slot is the run's first. The first slot's includes any earlier time

    @property
    def earliest(self) -> float | None:
        """None if the run may be older than the counts. A change may fall in the slot before."""
        index = self._quantile(TAIL)
        return self.slots[index - 1].start if index else None

    @property
    def likeliest(self) -> Slot:
        return self.slots[self._quantile(0.5)]

    @property
    def latest(self) -> Slot:
        return self.slots[self._quantile(1 - TAIL)]

    def chance_at(self, time: float) -> float:
        """How well a change at this time fits. It is 0 outside the range."""
        first, last = max(1, self._quantile(TAIL)), self._quantile(1 - TAIL)
        return sum(
            float(self.chances[index])
            for index in range(first, last + 1)
            if self.slots[index - 1].start <= time < self.slots[index].end
        )

    def _quantile(self, share: float) -> int:
        return int(np.searchsorted(self.chances.cumsum(), share))


def began(slots: Sequence[Slot], least: float, bucket: int) -> Moment | None:
    """When the gap last passed `least`, which is negative for a negative gap.

    None if the last slots probably show no such gap.
    """
    holds_now, moment = _last_run(slots, _GAP / least >= 1, bucket)
    return moment if holds_now >= 0.5 else None


def ended(slots: Sequence[Slot], size: float, tolerance: float, bucket: int) -> Moment | None:
    """Since when a gap of about this size has not shown. None unless that is clear.

    It must surely have halved, and probably be gone. To be sure that it is gone takes as many pairs
    as a verdict, which is the finding's job.
    """
    has_halved, moment = _last_run(slots, abs(_GAP) < abs(size) / 2, bucket)
    if has_halved < _SURE or moment.earliest is None:
        return None
    is_gone, moment = _last_run(slots, abs(_GAP) < abs(threshold(size, tolerance)), bucket)
    return moment if is_gone >= _PROBABLE and moment.earliest is not None else None


def threshold(size: float, tolerance: float) -> float:
    """What a gap of about this size passed when it began. It has the gap's sign."""
    return copysign(min(tolerance, abs(size) / 2), size)


def widest(slots: Sequence[Slot], tolerance: float) -> Table:
    """The pairs of the run of slots that exceeds the tolerance by the most flips, either way."""
    tables = np.array([Table(), *(slot.table for slot in slots)]).cumsum(axis=0)
    sums = Table(*tables.T)
    excess = np.outer([1, -1], sums.yn - sums.ny) - tolerance * sums.pairs
    gains = excess - np.minimum.accumulate(excess, axis=1)
    way, end = np.unravel_index(gains.argmax(), gains.shape)
    return Table(*(tables[end] - tables[excess[way, : end + 1].argmin()]).tolist())


def _last_run(
    slots: Sequence[Slot], inside: NDArray[np.bool_], bucket: int
) -> tuple[float, Moment]:
    """The probability that the last slot's state is one of `inside`, and if so, since when."""
    cells = [(t.yn, t.ny, t.yy + t.nn) for _, _, t in slots]
    logs = np.array(cells, dtype=float) @ _LOG_RATES
    fits = np.exp(logs - logs.max(axis=1, keepdims=True)) + _TINY
    # One jump is expected in the longest window. The first slot's state is always a fresh draw.
    middles = np.array([(slot.start + slot.end) / 2 for slot in slots])
    jumps = np.append(1, -np.expm1(-np.diff(middles) / (LONGEST_WINDOW * bucket)))

    # Forwards: the probability of each state, given the slots so far.
    outside_before, evidence = np.empty(len(slots)), np.empty(len(slots))
    belief, outside = np.zeros_like(_PRIOR), (~inside).astype(float)
    for index, (fit, jump) in enumerate(zip(fits, jumps, strict=True)):
        outside_before[index] = belief @ outside if index else 1
        belief = ((1 - jump) * belief + jump * _PRIOR) * fit
        evidence[index] = belief.sum()
        belief /= evidence[index]

    # Backwards: how well the slots from each one on fit a run that stays inside.
    chances, rest = np.empty(len(slots)), np.ones(inside.sum())
    fits, prior = fits[:, inside], _PRIOR[inside]
    for index in reversed(range(len(slots))):
        rest *= fits[index] / evidence[index]
        entering = jumps[index] * (prior @ rest)
        chances[index] = outside_before[index] * entering
        rest = (1 - jumps[index]) * rest + entering
    total = float(chances.sum())
    return total, Moment(slots, chances / (total or 1))
