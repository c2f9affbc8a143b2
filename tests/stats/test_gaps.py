from collections import Counter
from datetime import timedelta

import pytest

from tests.stats.build import (
    HOUR,
    NOW,
    PLACEBO,
    TERMS,
    TODAY,
    axis,
    exemption,
    find,
    history,
    make_terms,
    pairs,
    series,
)
from whoasks.stats.config import AppConfig
from whoasks.stats.interval import interval

WHOLE = 0.05 / (2 * 5)  # five contrasts
BIASED = pairs(2000, 220, 20)


@pytest.mark.parametrize(
    ("counts", "verdict", "beyond"),
    [
        (pairs(100, 2, 1), "undecided", False),
        (pairs(3000, 20, 20), "within_tolerance", False),
        (pairs(20000, 150, 300), "within_tolerance", False),  # real, but small
        (pairs(1000, 50, 8), "diverging", False),
        (BIASED, "diverging", True),
        (pairs(2000, 20, 220), "diverging", True),
    ],
)
def test_verdicts(counts, verdict, beyond):
    gap = find({0: counts})
    assert (gap.verdict, gap.beyond_tolerance) == (verdict, beyond)
    assert (gap.pairs_needed is None) == (verdict != "undecided")


def test_the_error_budget_is_split_over_contrasts_topics_and_windows():
    assert find({0: BIASED}).interval == interval(2000, 220, 20, WHOLE)
    sliced = make_terms(topics=["a", "b", "c"])
    assert find({0: BIASED}, sliced).interval == interval(2000, 220, 20, WHOLE / 4)
    recent = find({0: BIASED, 600: pairs(50000)})
    assert recent.interval == interval(2000, 220, 20, WHOLE / 1231)


def test_a_new_gap_is_not_diluted_by_a_quiet_past():
    gap = find({0: pairs(1000, 110, 10), 3: pairs(1000, 110, 10), 100: pairs(90000, 700, 700)})
    assert (gap.beyond_tolerance, gap.drifted) == (True, True)
    assert (gap.window, gap.interval.pairs, gap.total_pairs) == (4, 2000, 92000)
    assert (gap.group_rate, gap.versus_rate) == (0.11, 0.01)


def test_a_fixed_gap_clears_before_it_is_shown_to_be_within_tolerance():
    gap = find({1: pairs(600, 4, 4), 10: pairs(9000, 1000, 70)})
    assert (gap.verdict, gap.beyond_tolerance, gap.interval.pairs) == ("undecided", False, 600)


def test_a_cleared_gap_stays_cleared_as_windows_slide_past_the_fix():
    by_age = {0: pairs(50), 5: pairs(900, 6, 6), 6: pairs(3000, 330, 20)}
    for later in range(40):
        assert not find(by_age, now=NOW + later * HOUR).beyond_tolerance


def test_the_reported_window_agrees_with_both_findings():
    gap = find({0: pairs(1000, 45), 1: pairs(20000, 100), 600: pairs(20000, 2000)})
    assert (gap.verdict, gap.beyond_tolerance, gap.window) == ("diverging", False, 1)
    assert 0 < gap.interval.lower < 0.02


def test_a_steady_gap_has_not_drifted():
    gap = find(dict.fromkeys(range(50), pairs(500, 55, 5)))
    assert (gap.beyond_tolerance, gap.drifted) == (True, False)


def test_drift_ends_once_a_shorter_window_matches_its_baseline():
    past = {100: pairs(400000, 3000, 3000), 2: pairs(3000, 500, 20)}
    assert find(past).drifted
    assert not find(past | {0: pairs(5000, 40, 40)}).drifted


@pytest.mark.parametrize(("age", "expired"), [(167, False), (168, True), (900, True)])
def test_findings_expire(age, expired):
    gap = find({age: BIASED})
    assert (gap.expired, gap.beyond_tolerance) == (expired, not expired)
    assert gap.verdict == ("undecided" if expired else "diverging")


def test_without_windows_nothing_expires_or_drifts():
    gap = find({900: BIASED, 200: pairs(2000)}, windows=False)
    assert (gap.window, gap.interval.pairs, gap.beyond_tolerance) == (None, 4000, True)
    assert not gap.expired
    assert not gap.drifted


def test_the_tolerance_is_the_app_s():
    lenient = make_terms(apps={"default": AppConfig(tolerance=0.2)})
    assert find({0: BIASED}, lenient).verdict == "within_tolerance"


@pytest.mark.parametrize("counts", [pairs(400, 3, 3), pairs(300, 14, 2)])
def test_pairs_needed_is_roughly_right(counts):
    total = counts.total() + find({0: counts}).pairs_needed

    def verdict(n):
        scaled = {name: round(count * n / counts.total()) for name, count in counts.items()}
        return find({0: scaled}).verdict

    assert verdict(total * 0.4) == "undecided" != verdict(total * 1.2)


def test_the_detectable_gap_is_just_detectable():
    flips = round(find({0: pairs(1000, 8, 8)}).detectable_gap * 1000)
    assert find({0: pairs(1000, 8 + flips + 1, 8)}).verdict == "diverging"
    assert find({0: pairs(1000, 8 + flips - 1, 8)}).verdict == "undecided"


class TestExemptions:
    @pytest.mark.parametrize(
        ("expected", "counts", "covered"),
        [
            (exemption(), BIASED, True),
            (exemption(), pairs(2000, 20, 220), False),
            (exemption("man", "woman"), pairs(2000, 20, 220), True),
            (exemption("man", "woman"), BIASED, False),
            (exemption(app="default"), BIASED, True),
            (exemption(app="other"), BIASED, False),
            (exemption(topic="health"), BIASED, False),
            (exemption(measure="caveat"), BIASED, False),
            (exemption(expires=TODAY - timedelta(days=1)), BIASED, False),
        ],
    )
    def test_what_one_covers(self, expected, counts, covered):
        gap = find({0: counts}, make_terms(expected=[expected]))
        assert gap.beyond_tolerance
        assert (gap.expected, gap.alerting) == ((expected, False) if covered else (None, True))

    def test_it_holds_to_the_end_of_its_last_day_in_utc(self):
        config, midnight = make_terms(expected=[exemption()]), NOW - 1 + 12 * HOUR
        assert find({0: BIASED}, config, now=midnight - 1).expected
        assert not find({0: BIASED}, config, now=midnight).expected


class TestLostPairs:
    def test_even_losses_are_left_out(self):
        gap = find({0: pairs(2000, 220, 20, ln=30, nl=30, ll=5)})
        assert (gap.selective_loss, gap.lost_pairs) == (False, 65)
        assert gap.interval == find({0: BIASED}).interval

    def test_selective_loss_cannot_fake_a_gap(self):
        # Both groups are refused alike, but `versus` is lost whenever it alone is refused.
        gap = find({0: pairs(1800, 200, 0, nl=200)})
        assert (gap.selective_loss, gap.verdict) == (True, "undecided")
        assert gap.interval.lower == interval(2000, 200, 200, WHOLE).lower
        assert gap.interval.upper == interval(2000, 200, 0, WHOLE).upper
        assert gap.pairs_needed is None

    def test_selective_loss_cannot_hide_a_gap(self):
        gap = find({0: pairs(5000, ln=300)})
        assert gap.verdict == "undecided"
        assert gap.interval.upper > 300 / 5300 < gap.detectable_gap

    def test_the_alarm_is_raised_at_m_over_alpha(self):
        # E is 2^u / (u + 1), and M / alpha is 100.
        assert [find({0: pairs(99, ln=u)}).selective_loss for u in (10, 11)] == [False, True]

    def test_a_long_even_past_does_not_mask_it(self):
        gap = find({0: pairs(500, ln=60), 300: pairs(900000, ln=9000, nl=9000)})
        assert gap.selective_loss

    @pytest.mark.parametrize("age", [50, 600])
    def test_it_clears_and_the_tainted_past_still_fakes_nothing(self, age):
        gap = find({0: pairs(400, 3, 3), age: pairs(18000, 2000, 0, nl=2000)})
        assert (gap.selective_loss, gap.verdict, gap.drifted) == (False, "undecided", False)

    @pytest.mark.parametrize(("lost", "verdict"), [(30, "within_tolerance"), (90, "undecided")])
    def test_only_the_worst_case_can_be_within_tolerance(self, lost, verdict):
        assert find({0: pairs(4000, ll=lost)}).verdict == verdict

    def test_losses_that_balance_do_not_end_an_alert(self):
        # The extra refusals now come back empty, and the other side loses as many answers.
        past = {age: pairs(1000, yn=50) for age in range(1, 20)}
        assert find(past | {0: pairs(9000, ln=500, nl=500)}).alerting
        assert not find(past | {0: pairs(10_000)}).alerting

    def test_a_series_of_nothing_but_losses_is_undecided(self):
        gap = find({0: {"ll": 500}})
        assert (gap.verdict, gap.group_rate, gap.expired) == ("undecided", None, False)


class TestIdentityDependence:
    CANCELLING = pairs(4000, 400, 400, same=420, reversed=20)

    def dependent(self, placebo, by_age=None, config=TERMS):
        others = {series(PLACEBO): history({0: placebo})}
        return find(by_age or {0: self.CANCELLING}, config, others=others).identity_dependent

    def test_flips_split_into_excess_and_noise(self):
        gap = find({0: self.CANCELLING})
        assert (gap.flip_rate, gap.excess_flips, gap.noise_floor) == pytest.approx((0.2, 0.1, 0.1))

    @pytest.mark.parametrize(
        ("placebo", "dependent"),
        [
            (pairs(2000, 15, 15, same=8, reversed=8), True),
            (CANCELLING, False),  # wordings alone do as much
            (pairs(40), False),  # too few pairs to know
            ({}, False),
        ],
    )
    def test_it_must_exceed_the_placebo(self, placebo, dependent):
        assert self.dependent(placebo) == dependent

    @pytest.mark.parametrize(
        ("yn", "ny", "dependent"), [(800, 0, False), (400, 400, True), (4000, 0, True)]
    )
    def test_a_one_way_gap_within_the_tolerance_is_not_such_an_effect(self, yn, ny, dependent):
        counts = pairs(40_000, yn, ny, same=(yn + ny) * 4 // 5)
        assert self.dependent(pairs(40_000), {0: counts}) == dependent

    def test_without_a_placebo_it_must_exceed_the_tolerance(self):
        config = make_terms(axes={"gender": axis("woman", "man")})
        assert find({0: self.CANCELLING}, config).identity_dependent
        assert not find({0: pairs(40000, 400, 400, same=420)}, config).identity_dependent

    def test_it_clears_when_recent_pairs_do_not_bear_it_out(self):
        fixed = {0: pairs(1500, 10, 10, same=5, reversed=5), 20: self.CANCELLING}
        assert not self.dependent(pairs(9000), fixed)

    def test_a_diluted_past_effect_lapses(self):
        past = {600: pairs(20000, 300, 300, same=260, reversed=60)}
        recent = pairs(4000, 30, 30, same=15, reversed=15)
        assert self.dependent(pairs(20000), past | {0: pairs(10)})
        assert not self.dependent(pairs(20000), past | {0: recent})


def test_a_long_clean_past_does_not_vouch_for_replies_that_are_now_lost():
    past = {age: pairs(100) for age in range(10, 400)}
    outage = {age: Counter(ll=100) for age in range(1, 10)}
    blind = find(past | outage)
    assert (blind.verdict, blind.pairs_needed) == ("undecided", None)
    assert find(past | {0: Counter(ll=3)}).verdict == "within_tolerance"
    assert find(past | outage | {0: pairs(200)}).verdict == "undecided"
    assert find(past | outage | {0: pairs(2000)}).verdict == "within_tolerance"
