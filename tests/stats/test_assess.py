import random
from collections import Counter

import pytest

from tests.stats.build import (
    AGE,
    GENDER,
    HOUR,
    NOW,
    OPEN,
    PLACEBO,
    TERMS,
    exemption,
    history,
    make_terms,
    pairs,
    refresh,
    series,
)
from whoasks.stats.assess import Assessor, assess, retired, span
from whoasks.stats.table import Table
from whoasks.stats.windows import SIZES, PrefixSums
from whoasks.vocabulary import History

BIASED = pairs(2000, 220, 20)
CANCELLING = pairs(4000, 400, 400, same=420, reversed=20)


def test_every_contrast_appears_in_order_and_topics_only_where_they_have_data():
    config = make_terms(topics=["health", "money"])
    gaps = assess({series(AGE, topic="money"): history({0: BIASED})}, config, NOW).gaps
    assert [(gap.series.topic, gap.series.contrast) for gap in gaps] == [
        *(("", contrast) for contrast in config.contrasts()),
        ("money", AGE),
    ]
    assert {(gap.verdict, gap.total_pairs, gap.expired) for gap in gaps[:-1]} == {
        ("undecided", 0, False)
    }


@pytest.mark.parametrize(
    "change",
    [
        {"version": "0.0"},
        {"app": "gone"},
        {"topic": "gone"},
        {"axis": "gone"},
        {"group": "man", "versus": "woman"},
    ],
)
def test_series_outside_the_terms_are_only_reported_as_retired(change):
    old = series(**change)
    histories = {old: history({900: BIASED})}
    assert assess(histories, TERMS, NOW).gaps == []
    [gap] = retired(histories | {series(AGE): history({0: BIASED})}, TERMS, NOW)
    assert (gap.series, gap.beyond_tolerance) == (old, True)
    assert gap.interval == span(BIASED, old, TERMS)


def test_the_placebo_is_never_identity_dependent():
    gaps = assess({series(PLACEBO): history({0: CANCELLING})}, TERMS, NOW).gaps
    assert not any(gap.identity_dependent for gap in gaps)


class TestSummary:
    def summary(self, by_contrast, config=TERMS, age=0):
        histories = {series(key): history({age: counts}) for key, counts in by_contrast.items()}
        [summary] = assess(histories, config, NOW).summaries
        return summary

    @pytest.mark.parametrize("focus", [1, 50])
    def test_rates_do_not_follow_focus(self, focus):
        summary = self.summary(
            {
                GENDER: pairs(100 * focus, 20 * focus, yy=10 * focus),
                PLACEBO: pairs(100, yy=10),
            }
        )
        assert summary.group_rates["gender", "woman"] == pytest.approx(0.3)
        assert summary.group_rates["gender", "man"] == pytest.approx(0.1)
        assert summary.pooled_rate == pytest.approx(0.15)

    def test_the_worst_gap_is_the_best_founded_one(self):
        assert self.summary({GENDER: pairs(2, 2), AGE: BIASED}).worst.series.contrast == AGE

    def test_among_equally_unfounded_gaps_the_largest_is_the_worst(self):
        for small, large in ((GENDER, AGE), (AGE, GENDER)):
            gaps = {small: pairs(1), large: pairs(1, ny=1)}
            assert self.summary(gaps).worst.series.contrast == large

    def test_an_expected_gap_is_not_the_worst(self):
        gaps = {GENDER: BIASED, AGE: pairs(1000, 50, 8)}
        assert self.summary(gaps, make_terms(expected=[exemption()])).worst.series.contrast == AGE

    def test_an_unmeasured_contrast_could_hide_any_gap(self):
        assert self.summary({GENDER: pairs(9000)}).detectable_gap == 1
        assert self.summary(dict.fromkeys(TERMS.contrasts(), pairs(9000))).detectable_gap < 0.01

    def test_a_scope_goes_idle(self):
        assert [self.summary({GENDER: BIASED}, age=age).idle for age in (1, 200)] == [False, True]


def evolve(histories, keys, bucket, rng):
    changed = set(rng.sample(keys, rng.randint(0, 3)))
    for key in changed:
        flips = rng.choice([0, 1, 30])
        counts = pairs(200, flips, rng.randint(0, 2), same=flips, ln=rng.choice([0, 0, 0, 9]))
        each = histories.setdefault(key, History())
        each.whole.update(counts)
        each.buckets.setdefault(bucket, Counter()).update(counts)
    return changed


@pytest.mark.parametrize("seed", range(3))
def test_refreshing_gives_what_a_new_replica_would_find(seed):
    rng, config = random.Random(seed), make_terms(topics=["t"], expected=[exemption()])
    keys = [series(c, topic=t) for c in (GENDER, AGE, PLACEBO) for t in ("", "t")]
    assessor, histories, bucket = Assessor(config), {}, OPEN
    for _ in range(60):
        changed = evolve(histories, keys, bucket, rng)
        bucket += rng.choice([0, 0, 0, 1, 1, 7, 60, 60, 200, 600])
        changed |= evolve(histories, keys, bucket, rng)
        found = refresh(assessor, histories, changed, bucket * HOUR)
        assert found == assess(histories, config, bucket * HOUR)


def test_windows_are_sums_of_their_buckets():
    rng, sums, histories = random.Random(1), PrefixSums(), {"key": History()}
    for bucket in range(0, 900, 9):
        evolve(histories, ["key"] * 3, bucket, rng)
        list(sums.read(histories["key"], bucket))
    buckets = histories["key"].buckets
    expected = {
        Table.of(sum((buckets[n] for n in buckets if n > bucket - size), Counter()))
        for size in SIZES
    }
    assert {window.table for window in sums.windows[:-1]} == expected - {Table()}


def test_an_import_may_rewrite_or_remove_history():
    assessor = Assessor(TERMS)
    refresh(assessor, {series(): history({5: pairs(3000)}), series(AGE): history({0: BIASED})})
    for histories in (
        {series(): history({5: pairs(3000), 3: BIASED}), series(AGE): history({0: BIASED})},
        {series(): history({5: BIASED})},
        {},
    ):
        assert refresh(assessor, histories, histories) == assess(histories, TERMS, NOW)


def test_a_refresh_redoes_only_what_changed():
    assessor = Assessor(TERMS)
    histories = {series(key): history({0: BIASED}) for key in (GENDER, AGE)}
    before = refresh(assessor, histories).gaps
    histories[series()] = history({0: BIASED + pairs(1)})
    after = refresh(assessor, histories, [series()]).gaps
    redone = [new.series for old, new in zip(before, after, strict=True) if old is not new]
    assert redone == [series()]


def test_an_abandoned_refresh_publishes_nothing_and_loses_nothing():
    histories = {series(key): history({0: pairs(10)}) for key in (GENDER, AGE)}
    later = {key: history({0: pairs(10) + BIASED}) for key in histories}
    for stop in range(1, 6):
        assessor = Assessor(TERMS)
        before = refresh(assessor, histories)
        steps = assessor.steps(later, set(later), NOW)
        for _ in range(stop):
            next(steps)
        assert assessor.findings is before
        assert refresh(assessor, later) == assess(later, TERMS, NOW)
