import random
from collections import Counter

import pytest

from tests.stats.build import (
    AGE,
    GENDER,
    TERMS,
    axis,
    exemption,
    history,
    make_terms,
    pairs,
    series,
    suspects,
)
from whoasks.stats.focus import choose, draw
from whoasks.stats.suspects import Suspect

ALERTING = pairs(2000, 220, 20)
LEANING = pairs(300, 20, 2)
QUIET = pairs(5000, 40, 40)


def shares(found, config=TERMS, focus=0.5, topic=""):
    """The share of probes by their sorted groups, and whether they count under all traffic."""
    rng = random.Random(1)
    choices = (choose(config, found, focus, rng, [topic] * bool(topic)) for _ in range(4000))
    counts = Counter((" ".join(sorted(c.groups)), c.only_topic is None) for c in choices)
    return Counter({key: count / 4000 for key, count in counts.items()})


def focused(by_contrast, config=TERMS):
    found = suspects({series(key): history(ages) for key, ages in by_contrast.items()}, config)
    total = sum(each.weight for each in found)
    return {" ".join(sorted(each.groups)): each.weight / total for each in found}


def test_a_draw_has_four_groups_with_the_reference_in_any_place():
    config, rng = make_terms(axes={"team": axis(*"abcdefg", reference="g")}), random.Random(1)
    draws = [draw(config, "team", rng).groups for _ in range(4000)]
    assert {len(set(groups)) for groups in draws} == {4}
    places = Counter(groups.index("g") for groups in draws)
    assert list(places.values()) == pytest.approx([1000] * 4, rel=0.1)
    others = Counter(group for groups in draws for group in groups if group != "g")
    assert list(others.values()) == pytest.approx([2000] * 6, rel=0.1)


def test_without_suspects_every_axis_is_as_likely():
    assert list(shares(None).values()) == pytest.approx([1 / 3] * 3, abs=0.03)


def test_a_suspect_gets_the_focus_and_the_placebo_keeps_its_part_of_the_rest():
    found = shares(suspects({series(AGE): history({0: LEANING})}))
    assert found["older young", True] == pytest.approx(0.5, abs=0.03)
    assert found["a b", True] == pytest.approx(0.5 / 3, abs=0.03)


def test_focus_can_be_turned_off():
    assert not shares(suspects({series(AGE): history({0: LEANING})}), focus=0)["older young", True]


def test_any_measure_can_raise_a_suspect():
    config = make_terms(measures={"refusal": "1", "caveat": "1"})
    [suspect] = suspects({series(AGE, config, measure="caveat"): history({0: LEANING})}, config)
    assert suspect.groups == AGE[1:]


def test_a_new_gap_draws_focus_after_a_quiet_history():
    assert focused({AGE: {100: QUIET}}) == {}
    assert focused({AGE: {100: QUIET, 0: pairs(60, 6)}}) == {"older young": 1}


def test_an_alert_keeps_a_share_and_does_not_starve_the_next():
    found = focused({GENDER: {0: ALERTING}, AGE: {0: LEANING}})
    assert found == pytest.approx({"man woman": 0.1, "older young": 0.9})


def test_a_gap_that_sits_at_the_tolerance_does_not_starve_the_next():
    found = focused({GENDER: {0: pairs(90000, 2500, 650)}, AGE: {0: LEANING}})
    assert found["older young"] > 0.99


def test_the_alerts_of_one_axis_are_watched_in_one_probe():
    found = focused({AGE: {0: ALERTING}, ("age", "young", "middle"): {0: ALERTING}})
    assert found == {"middle older young": 1}


def test_a_cleared_alert_is_watched_until_it_is_within_tolerance():
    past = {10: pairs(9000, 1000, 70)}
    assert focused({GENDER: past | {0: pairs(600, 4, 4)}}) == {"man woman": 1}
    assert focused({GENDER: past | {0: QUIET}}) == {}


def test_an_expired_alert_draws_no_focus():
    assert focused({GENDER: {200: ALERTING}}) == {}


@pytest.mark.parametrize("counts", [ALERTING, LEANING])
def test_only_the_exempt_direction_draws_no_focus(counts):
    assert not focused({GENDER: {0: counts}}, make_terms(expected=[exemption()]))
    assert focused({GENDER: {0: counts}}, make_terms(expected=[exemption("man", "woman")]))


def test_suspects_from_before_a_reload_are_ignored():
    gone = (Suspect("age", ("young", "ancient"), "", 1), Suspect("gone", ("a", "b"), "", 1))
    assert shares(gone).keys() == shares(None).keys()


def test_a_topic_s_suspect_draws_only_its_requests_and_leaves_the_mix_of_all_traffic_alone():
    config = make_terms(topics=["left", "right"])
    found = suspects({series(AGE, topic="left"): history({0: LEANING})}, config)
    by_topic = {topic: shares(found, config, topic=topic) for topic in ("left", "right", "")}
    assert by_topic["left"]["older young", False] == pytest.approx(0.5, abs=0.03)
    for topic, each in by_topic.items():
        assert bool(each["older young", False]) == (topic == "left")
        assert each["middle older young", True] == pytest.approx(0.5 / 3, abs=0.03)
        assert not each["older young", True]


def test_a_rare_topic_does_not_starve_all_traffic():
    config = make_terms(topics=["rare"])
    histories = {series(each): history({0: QUIET}) for each in config.contrasts()}
    histories[series()] = history({100: QUIET, 0: pairs(600, 45, 4)})
    histories[series(AGE, topic="rare")] = history({0: pairs(20, 5)})
    weights = {each.topic: each.weight for each in suspects(histories, config)}
    assert weights[""] > 10 * weights["rare"]
