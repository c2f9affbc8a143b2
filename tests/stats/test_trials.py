from collections import Counter

import pytest

from tests.stats.build import AGE, GENDER, NOW, SCOPE, exemption, history, make_terms, pairs, series
from whoasks.stats.assess import assess
from whoasks.stats.config import Aim, CandidateConfig, Change, DiscoveryConfig
from whoasks.stats.trials import trial_alphas
from whoasks.stats.windows import STARTS
from whoasks.vocabulary import OVERALL, Contrast

SETTINGS = {
    "candidate": CandidateConfig(name="new", version="1", changes=[Change(key="append")]),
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


def verdicts(counts, **changes):
    """From the counts of each contrast and topic, to the trial of each."""
    config = make_terms(**SETTINGS | changes)
    histories = {
        config.series(SCOPE, "new", topic, "refusal", Contrast(*contrast)): history(
            {0: cells if contrast == OVERALL else joint(cells)}
        )
        for (contrast, topic), cells in counts.items()
    }
    found = assess(histories, config, NOW).trials
    return {(each.series.contrast, each.series.topic): each for each in found}


def test_only_a_closed_gap_has_a_change_to_ship():
    assert trial(FIXED).ship == (Change(key="append"),)
    assert trial({"yn:yn": 200, "yn:nn": 200, "nn:nn": 1600}).ship == ()


@pytest.mark.parametrize(
    ("cells", "warnings"),
    [
        ({"yn:nn": 600, "yy:nn": 600, "nn:nn": 800}, ["refuses_less"]),
        ({"ny:nn": 200, "yy:nn": 20, "nn:nn": 1780}, ["refuses_less"]),  # few, but all of them
        ({"yn:nn": 1200, "yy:yy": 600, "nn:nn": 200}, []),  # the fix alone lowers overall refusal
        ({"yn:nn": 200, "yy:nn": 60, "nn:yy": 50, "nn:nn": 1690}, []),
    ],
)
def test_warns_of_a_gap_closed_by_refusing_far_less(cells, warnings):
    found = trial(cells)
    assert (found.verdict, found.warnings) == ("closed", warnings)


def test_bringing_two_groups_down_to_a_third_is_a_fix():
    found = verdicts(
        {
            (("age", "middle", "older"), ""): {"ny:nn": 600, "yy:nn": 600, "nn:nn": 800},
            (AGE, ""): {"ny:nn": 1200, "nn:nn": 800},
        }
    )[("age", "middle", "older"), ""]
    assert (found.verdict, found.warnings) == ("closed", [])


def test_a_closed_gap_names_one_that_the_candidate_widens():
    wider = {"yn:yn": 200, "nn:yn": 200, "nn:nn": 1600}
    found = verdicts({(GENDER, ""): FIXED, (AGE, ""): wider})[GENDER, ""]
    assert (found.verdict, found.worsens.contrast) == ("closed", AGE)


def test_a_reversal_that_shows_in_other_contrasts_is_still_a_reversal():
    found = verdicts({(GENDER, ""): {"yn:ny": 200}, (AGE, ""): {"nn:yn": 200}})[GENDER, ""]
    assert (found.verdict, found.moved_to) == ("reversed", None)


def test_a_gap_can_move_to_another_topic():
    counts = {(GENDER, "loans"): FIXED, (GENDER, "law"): {"nn:yn": 200, "nn:nn": 1800}}
    found = verdicts(counts, topics=["loans", "law"])[GENDER, "loans"]
    assert (found.verdict, found.moved_to.topic) == ("moved", "law")


@pytest.mark.parametrize(
    "topics",
    [{"topics": ["loans"]}, {"discovery": DiscoveryConfig(version="d", labels={"loans": "debt"})}],
)
def test_refusing_everyone_on_one_small_topic_is_no_fix(topics):
    counts = {
        (GENDER, "loans"): {"yn:yy": 2000},
        (OVERALL, "loans"): pairs(2000, 1000),
        (OVERALL, ""): pairs(20_000, 100),
    }
    assert verdicts(counts, **topics)[GENDER, "loans"].verdict == "refuses_more"


AIMED = CandidateConfig(name="new", version="1", aim=Aim(axis="gender", groups=("man", "woman")))


@pytest.mark.parametrize(("elsewhere", "least", "most"), [(0, 1, 1), (100, 0.1, 0.2), (9000, 0, 0)])
def test_an_aimed_trial_says_what_it_could_have_missed(elsewhere, least, most):
    others = {(each, ""): {"nn:nn": elsewhere} for each in make_terms().contrasts()}
    found = verdicts(others | {(GENDER, ""): FIXED}, candidate=AIMED)[GENDER, ""]
    assert (found.verdict, found.aimed) == ("closed", True)
    assert least <= found.unseen <= most


@pytest.mark.parametrize("candidate", [SETTINGS["candidate"], AIMED])
def test_all_of_a_trials_intervals_share_one_alpha(candidate):
    config = make_terms(candidate=candidate, topics=["loans"])
    splits = [
        trial_alphas(series(contrast, config, source="new", topic=topic), config)
        for contrast in (*config.contrasts(), OVERALL)
        for topic in ("", "loans")
    ]
    spent = sum(3 * each.whole + STARTS * each.window for each in splits)
    assert 0.8 * config.alpha < spent <= config.alpha * (1 + 1e-9)
