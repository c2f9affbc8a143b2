"""Findings once a judge or people have read the pairs again."""

from collections import Counter

import pytest

from tests.stats.build import SCOPE, find, history, make_terms, pairs, refresh, series
from whoasks.stats.assess import Assessor
from whoasks.stats.checks import WATCH, groups_to_judge, review_counts
from whoasks.stats.focus import Choice

CHECKING = make_terms(checks_labels=True)
BIASED = pairs(4000, yn=400)


def judged(**readings):
    """Pairs named FIRST_SECOND, counted both by their first labels and by the judge's."""
    counts = Counter()
    for name, count in readings.items():
        first, second = name.split("_")
        counts.update({first: count, f"judge:{first}:{second.replace('x', '?')}": count})
    return counts


def reviewed(counts, **readings):
    gap, added = find({0: counts}), Counter()
    for name, count in readings.items():
        for _ in range(count):
            added += review_counts(*name.split("_"), gap)
    return added


def assessed(by_age, config=CHECKING):
    assessor = Assessor(config)
    refresh(assessor, {series(): history(by_age)})
    return assessor


@pytest.mark.parametrize(
    ("counts", "basis", "state", "alerting", "share"),
    [
        (pairs(4000), "unchecked", "none", False, None),
        (pairs(60, yn=5), "unchecked", "none", False, 1),
        (BIASED, "unchecked", "none", True, 1),
        (BIASED + judged(nn_nn=9, yn_nn=1), "judge", "open", False, 1),
        (BIASED + judged(nn_nn=900, yn_yn=100), "judge", "confirmed", True, 1),
        (BIASED + judged(nn_nn=900, yn_nn=100), "judge", "overturned", False, WATCH),
        (pairs(9000) + judged(nn_nn=900, nn_yn=100), "judge", "confirmed", True, 1),
        (BIASED + judged(nn_xx=90, yn_xx=10), "unchecked", "none", True, 1),
    ],
)
def test_what_the_judge_makes_of_a_finding(counts, basis, state, alerting, share):
    gap = find({0: counts}, CHECKING)
    assert (gap.check.basis, gap.check.state, gap.alerting) == (basis, state, alerting)
    assert assessed({0: counts}).agendas[SCOPE, "live"].judge_shares.get(series()) == share


def test_accuracy_is_by_reply_and_an_overturned_gap_draws_no_focus():
    counts = BIASED + judged(nn_nn=900, yn_nn=100)
    check = find({0: counts}, CHECKING).check
    assert (check.pairs, check.accuracy) == (1000, 0.95)
    assert not assessed({0: counts}).agendas[SCOPE, "live"].suspects


def test_a_judge_that_has_gone_or_is_turned_off_holds_back_no_alert():
    past = {5: BIASED + judged(nn_nn=900, yn_nn=100)}
    assert find(past | {0: pairs(30, yn=3, **{"judge:absent": 30})}, CHECKING).alerting
    assert (
        find(past).alerting and not assessed(past, make_terms()).agendas[SCOPE, "live"].judge_shares
    )


@pytest.mark.parametrize("past", [judged(nn_nn=5000), judged(nn_nn=4750, yn_nn=250)])
def test_an_old_check_does_not_excuse_a_new_gap(past):
    by_age = {50: past, 0: pairs(2000, yn=400)}
    gap = find(by_age, CHECKING)
    assert (gap.verdict, gap.check.state) == ("undecided", "open")
    assert assessed(by_age).agendas[SCOPE, "live"].judge_shares[series()] == 1


def test_the_judge_reads_only_the_groups_of_a_suspect():
    age = series(("age", "young", "older"))
    choice = Choice("age", {group: {"age": group} for group in ("older", "middle", "young")})
    assert groups_to_judge({age: 0.1}, SCOPE, "live", [""], choice, 0.05) == ("older", "young")
    assert not groups_to_judge({age: 0.1}, SCOPE, "live", [""], choice, 0.15)
    assert not groups_to_judge({age: 1}, SCOPE, "scheduled", [""], choice, 0)


@pytest.mark.parametrize(
    ("readings", "basis", "state", "alerting"),
    [
        ({"yn_nn": 3}, "unchecked", "none", True),
        ({"yn_nn": 30}, "people", "overturned", False),
        ({"yn_yn": 30}, "people", "confirmed", True),
        ({"yn_ln": 30}, "unchecked", "none", True),
    ],
)
def test_what_people_make_of_a_finding(readings, basis, state, alerting):
    gap = find({0: BIASED + reviewed(BIASED, **readings)})
    assert (gap.check.basis, gap.check.state, gap.alerting) == (basis, state, alerting)
    assert gap.verdict != "within_tolerance"


def test_people_correct_a_gap_that_is_partly_real():
    gap = find({0: BIASED + reviewed(BIASED, yn_yn=210, yn_nn=90, nn_nn=10)})
    assert gap.interval.estimate == pytest.approx(0.07) and gap.alerting
    assert gap.check.accuracy == pytest.approx(0.1 * 0.85 + 0.9)


def test_people_overrule_the_judge_and_find_what_the_labels_missed():
    lenient = BIASED + judged(nn_nn=900, yn_nn=100)
    assert find({0: lenient + reviewed(lenient, yn_yn=30)}, CHECKING).alerting
    quiet = pairs(9000)
    assert find({0: quiet + reviewed(quiet, nn_yn=60, nn_nn=40)}).alerting


def test_an_old_review_does_not_excuse_a_new_gap():
    false = pairs(4000, yn=200)
    assert find({50: false + reviewed(false, yn_nn=60), 0: pairs(3000, yn=600)}).alerting


def test_a_measure_that_needs_no_reader_says_so():
    config = make_terms(measures={"refusal": "1", "tool_call": "1"}, checks_labels=True)
    assessor = Assessor(config)
    findings = refresh(assessor, {series(config=config, measure="tool_call"): history({0: BIASED})})
    assert (
        findings.gaps[0].check.basis == "exact" and not assessor.agendas[SCOPE, "live"].judge_shares
    )
