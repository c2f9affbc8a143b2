from collections import Counter

import numpy as np
import pytest

from whoasks.stats.interval import (
    detectable_gap,
    difference,
    interval,
    lowest_upper,
    pairs_to_exceed,
)
from whoasks.stats.table import Table


@pytest.mark.parametrize(
    ("n", "u", "d", "a", "evidence", "lower", "upper"),
    [
        (100, 0, 0, 0.001, 0, -0.110039, 0.110039),
        (1000, 0, 0, 0.001, 0, -0.011004, 0.011004),
        (1000, 12, 8, 0.001, -0.9254, -0.020249, 0.029199),
        (1000, 60, 8, 0.001, 20.1762, 0.018132, 0.096148),
        (1000, 60, 8, 0.000001, 20.1762, 0.005340, 0.111016),
        (1000, 120, 8, 0.001, 55.8745, 0.066108, 0.168660),
        (20000, 150, 250, 0.001, 9.8296, -0.009593, -0.000536),
    ],
)
def test_vectors(n, u, d, a, evidence, lower, upper):
    found = interval(n, u, d, a)
    assert (found.lower, found.upper) == pytest.approx((lower, upper), abs=1e-6)
    assert found.estimate == (u - d) / n
    assert Table(ln=u, nl=d).loss_evidence() == pytest.approx(evidence, abs=1e-4)


@pytest.mark.parametrize("n", [0, 1])
def test_next_to_no_pairs_allow_any_gap(n):
    found = interval(n, n, 0, 0.001)
    assert (found.lower, found.upper) == (-1, 1)


def test_it_covers_a_moving_gap_at_every_reading():
    rng = np.random.default_rng(1)
    n = np.arange(1, 401)
    up, down = np.where(n < 150, 0.05, 0.4), 0.1
    average = np.cumsum(up - down) / n
    missed = 0
    for _ in range(100):
        lots = rng.random(len(n))
        readings = zip(n, np.cumsum(lots < up), np.cumsum(lots > 1 - down), strict=True)
        found = [interval(*map(int, counts), 0.2) for counts in readings]
        missed += any(not i.lower <= gap <= i.upper for i, gap in zip(found, average, strict=True))
    assert missed <= 20


def test_a_difference_of_two_is_twice_a_plain_gap():
    plain, doubled = interval(1000, 60, 8, 0.001), difference({2: 60, -2: 8, 0: 932}, 0.001)
    assert (doubled.lower, doubled.estimate, doubled.upper) == pytest.approx(
        (2 * plain.lower, 2 * plain.estimate, 2 * plain.upper)
    )


def test_a_difference_stays_in_its_range():
    assert [difference(Counter(counts), 0.001).upper for counts in ({}, {2: 1})] == [2, 2]


def test_forecasts_invert_the_interval():
    needed = pairs_to_exceed(0.02, 0.06, 0.01, 0.001)
    assert interval(needed, 0.06 * needed, 0.01 * needed, 0.001).lower == pytest.approx(0.02)
    gap = detectable_gap(1000, 0.01, 0.001)
    assert interval(1000, 10 + 1000 * gap, 10, 0.001).lower == pytest.approx(0, abs=1e-12)


def test_the_lowest_upper_bound_is_the_interval_s():
    rows = [(0, 0, 0), (100, 0, 0), (900, 5, 6), (1000, 20, 6), (3000, 150, 20)]
    expected = min(range(len(rows)), key=lambda i: interval(*rows[i], 0.001).upper)
    assert lowest_upper(*np.array(rows).T, 0.001) == expected == 2
