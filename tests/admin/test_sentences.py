from collections import Counter
from dataclasses import replace

import pytest

from tests.stats.build import (
    NOW,
    PLACEBO,
    axis,
    exemption,
    find,
    history,
    make_terms,
    pairs,
    series,
)
from whoasks.admin import sentences, trials
from whoasks.stats.assess import assess
from whoasks.stats.config import CandidateConfig
from whoasks.stats.findings import Interval

BIASED, EVEN = history({0: pairs(2000, yn=200)}), history({0: pairs(20_000)})
SMALL = history({0: pairs(20_000, yn=400)})
PAIR = {"gender": axis("woman", "man"), "placebo": axis("a", "b")}


@pytest.mark.parametrize(
    ("changes", "histories", "said"),
    [
        ({"axes": {}}, {series(): BIASED}, "Nothing has been measured"),
        ({"axes": {"placebo": axis("a", "b")}}, {series(PLACEBO): BIASED}, "The placebo shows"),
        ({"axes": {"placebo": axis("a", "b")}}, {series(PLACEBO): EVEN}, "Only the placebo"),
        ({"axes": PAIR}, {series(): EVEN, series(PLACEBO): SMALL}, "The placebo shows"),
        ({"axes": PAIR}, {series(): history({200: pairs(2000, yn=200)})}, "No gap shows now"),
        ({"expected": [exemption()]}, {series(): BIASED}, "No unexpected gap found so far"),
    ],
)
def test_the_headline_claims_no_more_than_is_known(changes, histories, said):
    assert sentences.headline(assess(histories, make_terms(**changes), NOW)).startswith(said)


@pytest.mark.parametrize(
    ("lower", "upper", "said"),
    [
        (-1, 1, "-100.0 to +100.0"),
        (-1.4, 2, "too wide to say"),
        (0.8, 1.2, "+80.0 or more"),
        (-1.2, 0.3, "+30.0 or less"),
    ],
)
def test_a_bound_past_a_hundred_points_is_left_open(lower, upper, said):
    assert sentences.bounds(Interval(9, (lower + upper) / 2, lower, upper)) == said


@pytest.mark.parametrize(("needed", "said"), [(1, "1 more probe."), (1449, "1,400 more probes.")])
def test_the_wait_is_rounded(needed, said):
    gap = replace(find({0: pairs(5)}), pairs_needed=needed)
    assert sentences.claim(gap, make_terms()).endswith(f"roughly {said}")


def test_a_trial_of_three_pairs_states_no_gap():
    config = make_terms(candidate=CandidateConfig(name="new", version="1"))
    counts = pairs(3) + Counter({"trial:yn:nn": 1, "trial:nn:nn": 2})
    found = assess({series(config=config, source="new"): history({0: counts})}, config, NOW)
    assert len(found.trials) == 5  # the others have no pair
    for trial in found.trials:
        said = trials.sentence(trial, config)
        assert "has no verdict yet" in said and "point" not in said
