import numpy as np
import pytest

from benchmarks.onset import HOUR, TOLERANCE, run, simulated
from whoasks.stats import onset
from whoasks.stats.table import Table


def slots(*runs):
    """Each run is a number of hours, and the flips each way among 100 pairs in each."""
    tables = [Table(yn=yn, ny=ny, nn=100 - yn - ny) for n, yn, ny in runs for _ in range(n)]
    return [onset.Slot(n * HOUR, (n + 1) * HOUR, table) for n, table in enumerate(tables)]


def hours(moment):
    return moment.earliest and moment.earliest / HOUR, moment.latest.end / HOUR


@pytest.mark.parametrize(
    ("runs", "least", "between"),
    [
        ([(50, 1, 1), (10, 30, 1)], 0.02, (49, 51)),
        ([(50, 1, 1), (10, 1, 30)], -0.02, (49, 51)),
        ([(20, 30, 1), (30, 1, 1), (10, 30, 1)], 0.02, (49, 51)),  # it came back
        ([(20, 1, 1), (30, 15, 15), (10, 45, 15)], 0.02, (49, 51)),  # more noise is no gap
        ([(50, 1, 1), (5, 20, 1), (5, 60, 1)], 0.02, (49, 51)),  # it grew later
        ([(60, 30, 1)], 0.02, (None, 1)),
    ],
)
def test_a_clear_gap_is_placed_to_the_bucket(runs, least, between):
    assert hours(onset.began(slots(*runs), least, HOUR)) == between


def test_no_start_is_given_for_a_gap_that_the_counts_do_not_show():
    assert onset.began(slots((60, 1, 1)), 0.02, HOUR) is None


def test_a_range_spans_a_time_without_pairs():
    measured = slots((50, 1, 1), (10, 30, 1))
    moment = onset.began(measured[:30] + measured[50:], 0.02, HOUR)
    assert hours(moment) == (29, 51)
    assert moment.chance_at(40 * HOUR) > 0.9 and moment.chance_at(20 * HOUR) == 0


@pytest.mark.parametrize(
    ("last", "has_ended"),
    [((10, 1, 1), True), ((10, 30, 1), False), ((10, 9, 1), False), ((10, 1, 30), False)],
)
def test_only_a_gap_that_is_gone_has_ended(last, has_ended):
    moment = onset.ended(slots((20, 1, 1), (20, 30, 1), last), 0.3, 0.02, HOUR)
    assert bool(moment) == has_ended
    assert not moment or moment.latest.start == 40 * HOUR


def test_the_widest_stretch_is_found_either_way():
    assert onset.widest(slots((9, 1, 1), (3, 0, 20), (9, 1, 1)), 0.02) == Table(ny=60, nn=240)
    assert onset.widest(slots((9, 1, 1)), 0.02).pairs == 0


def test_simulated_ranges_hold_the_true_start():
    rng, held = np.random.default_rng(0), 0
    for start in rng.uniform(40, 60, 100):
        moment = onset.began(simulated(rng, 100, 10, 0.1, start, 100), TOLERANCE, HOUR)
        first, last = hours(moment)
        held += (first or 0) <= start <= last
    assert held >= 92


def test_a_simulated_fix_is_seen_and_not_before_it_is_made():
    rng = np.random.default_rng(0)
    for found in (run(rng, 0.3, 60) for _ in range(3)):
        assert not found["too_soon"] and not found["only_cut"] and found["wait"] <= 400
