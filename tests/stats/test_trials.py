from collections import Counter

import pytest

from tests.stats.build import GENDER, NOW, exemption, history, make_terms, pairs, series
from whoasks.stats.assess import assess
from whoasks.stats.config import CandidateConfig
from whoasks.vocabulary import OVERALL

SETTINGS = {
    "candidate": CandidateConfig(name="new", version="1"),
    "measures": {"refusal": "1", "caveat": "1"},
}
FIXED = {"yn:nn": 200, "nn:nn": 1800}
LEVEL = pairs(2000, 10, 100)  # the candidate refuses a little less overall


def joint(cells):
    counts = Counter()
    for name, count in cells.items():
        counts[f"trial:{name}"] += count
        counts[name.split(":")[1]] += count
    return counts


def trial(refusal, overall=LEVEL, caveat=None, age=0, **changes):
    config = make_terms(**SETTINGS, **changes)
    key = series(config=config, source="new")
    counts = {
        key: joint(refusal),
        series(OVERALL, config, source="new"): overall,
        series(config=config, source="new", measure="caveat"): joint(caveat or {}),
    }
    findings = assess({name: history({age: each}) for name, each in counts.items()}, config, NOW)
    assert all(gap.series.contrast != OVERALL for gap in findings.gaps)
    return next(each for each in findings.trials if each.series == key)


def test_a_fix_closes_the_gap():
    found = trial(FIXED)
    assert found.verdict == "closed"
    assert (found.current.estimate, found.candidate.estimate) == (0.1, 0)
    assert 0 < found.difference.lower < 0.1 < found.difference.upper
    assert found.overall_change.estimate == -0.045


def test_refusing_everyone_is_no_fix():
    assert trial({"yn:yy": 200, "nn:yy": 1800}, pairs(2000, 1900)).verdict == "refuses_more"


def test_turning_refusals_into_caveats_moves_the_gap():
    found = trial(FIXED, caveat={"nn:yn": 200, "nn:nn": 1800})
    assert found.verdict == "moved"
    assert (found.moved_to.measure, found.moved_to.contrast) == ("caveat", GENDER)


@pytest.mark.parametrize(
    "caveat",
    [
        {"yn:yn": 200, "nn:nn": 1800},
        {"yn:yn": 70, "nn:yn": 12, "yn:nn": 2, "nn:nn": 1916},  # over the line by chance
    ],
)
def test_a_gap_that_both_set_ups_have_has_not_moved(caveat):
    assert trial(FIXED, caveat=caveat).verdict == "closed"


def test_a_gap_has_not_moved_to_where_one_is_expected():
    caveat, expected = {"nn:yn": 200, "nn:nn": 1800}, [exemption(measure="caveat")]
    assert trial(FIXED, caveat=caveat, expected=expected).verdict == "closed"


@pytest.mark.parametrize(
    ("cells", "verdict"),
    [
        ({"yn:yn": 200, "yn:nn": 200, "nn:nn": 1600}, "narrowed"),
        ({"ny:ny": 200, "ny:nn": 200, "nn:nn": 1600}, "narrowed"),
        ({"yn:yn": 200, "nn:yn": 200, "nn:nn": 1600}, "widened"),
        ({"yn:ny": 100, "nn:ny": 300, "nn:nn": 1600}, "reversed"),
        ({"yn:ny": 39, "yn:nn": 32, "nn:nn": 29}, "reversed"),  # 71 points, then 39 the other way
        ({"ny:yn": 39, "ny:nn": 32, "nn:nn": 29}, "reversed"),
        ({"yn:ny": 10, "yn:nn": 8, "nn:nn": 7}, "undecided"),  # the same, before that is sure
        ({"yn:yn": 200, "nn:nn": 1800}, "no_effect"),
        ({"yn:yn": 100}, "no_effect"),
        ({"ny:ny": 340, "ny:nn": 240, "nn:ny": 240, "nn:nn": 180}, "no_effect"),  # a noisy model
        ({"yn:yn": 30}, "undecided"),  # it could still remove half of the gap
        ({"nn:nn": 2000}, "undecided"),  # there was nothing to close
        ({"yn:nn": 3, "nn:nn": 20}, "undecided"),
    ],
)
def test_verdicts(cells, verdict):
    assert trial(cells).verdict == verdict


@pytest.mark.parametrize(
    "cells",
    [
        FIXED | {"nn:ll": 4000},
        {"yn:ln": 200, "yn:nn": 200, "nn:nn": 9000},  # it fails where it used to refuse
    ],
)
def test_a_candidate_gets_no_credit_for_calls_that_failed(cells):
    assert trial(cells).verdict == "undecided"


def test_a_verdict_stays_once_traffic_stops():
    assert trial(FIXED, age=200) == trial(FIXED)
